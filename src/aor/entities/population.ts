// The live objects of a run, by id, by name and by type.
import { suggest } from '../../diagnostics/suggest.ts';
import { Fault, mindMemory } from '../common/fault.ts';
import { Extent, packBodies, packObjects } from './extent.ts';
import type { AorObject, ObjectType } from './object.ts';
import type { PhysicalState } from './physical-state.ts';

/** In creation order. The sort merges runs that are in order already. */
function merged(extents: readonly Extent<AorObject>[]): AorObject[] {
  const all: AorObject[] = [];
  let isSorted = true;
  for (const extent of extents) {
    const list = extent.peek();
    if (all.length > 0 && list.length > 0 && list[0].$birth < all[all.length - 1].$birth) isSorted = false;
    for (let index = 0; index < list.length; index++) all.push(list[index]);
  }
  return isSorted ? all : all.sort((a, b) => a.$birth - b.$birth);
}

/** What follows from a model's types alone, and so serves all its runs. */
interface TypeIndex {
  readonly types: ReadonlyMap<string, ObjectType>;
  readonly masks: Map<string | undefined, Uint8Array>;
}

const typeIndexes = new WeakMap<readonly ObjectType[], TypeIndex>();

function typeIndexOf(objectTypes: readonly ObjectType[]): TypeIndex {
  let index = typeIndexes.get(objectTypes);
  if (index === undefined) {
    index = { types: new Map(objectTypes.map((type) => [type.name, type])), masks: new Map() };
    typeIndexes.set(objectTypes, index);
  }
  return index;
}

export interface SavedPopulation {
  readonly objects: readonly AorObject[];
  readonly lastAutomaticId: number;
  readonly lastSerial: number;
}

export class Population {
  size = 0;
  bodiesVersion = 0;
  /** The `$birth` of the youngest object. */
  births = 0;
  private lastAutomaticId = 0;
  private lastSerial = 0;
  private readonly byId = new Map<number, AorObject>();
  /** Most runs never look up an automatic id, and entering them all would be the larger part of a birth. */
  private knowsAutomaticIds = false;
  /** A name is in the first while one object bears it, and in the second while several do. */
  private readonly byName = new Map<string, AorObject>();
  private readonly namesakes = new Map<string, Set<AorObject>>();
  /** By type index, the instances of just that type. */
  private readonly ownExtents: Extent<AorObject>[];
  /** By their masks as text, those of several types. Each costs every birth and death some time, once it is asked for. */
  private readonly unions = new Map<string, Extent<AorObject>>();
  private readonly extents = new Map<string | undefined, Extent<AorObject>>();
  /** By type index, every extent that an instance belongs to. */
  private readonly memberships: Extent<AorObject>[][];
  /** Null until it is asked for. */
  private states: Extent<PhysicalState> | null = null;
  private readonly types: ReadonlyMap<string, ObjectType>;
  private readonly typeNames: readonly string[];
  private readonly masks: TypeIndex['masks'];
  private lastMask: { readonly typeName: string | undefined; readonly mask: Uint8Array } | null = null;
  private readonly limit: number;

  /** `typeNames` are those of `objectTypes`, and the built-in ones. */
  constructor(objectTypes: readonly ObjectType[], typeNames: readonly string[], limit: number) {
    this.typeNames = typeNames;
    this.ownExtents = objectTypes.map(() => new Extent(packObjects));
    this.memberships = this.ownExtents.map((extent) => [extent]);
    ({ types: this.types, masks: this.masks } = typeIndexOf(objectTypes));
    this.limit = limit;
  }

  /** `stated`, or the next automatic id if that is absent or 0. */
  idFor(stated?: number | null): number {
    if (stated != null && !Number.isSafeInteger(stated)) {
      throw new Fault('wrong-value', `An id must be a whole number, but is ${stated}`);
    }
    if (stated && stated < 0) this.learnAutomaticIds();
    if (stated) return stated;
    do this.lastAutomaticId--;
    while (this.knowsAutomaticIds && this.byId.has(this.lastAutomaticId));
    return this.lastAutomaticId;
  }

  /** Refuses a batch that cannot fit before any of it is built. */
  demandRoomFor(count: number): void {
    if (Number.isNaN(count)) throw new Fault('wrong-value', 'The number of objects is not a number');
    if (this.size + count <= this.limit) return;
    const hint = 'If that many are meant, raise the limit with --max-objects.';
    throw new Fault('limit', `There may be at most ${this.limit} live objects`, { hint });
  }

  add(object: AorObject): void {
    if (this.size >= this.limit) this.demandRoomFor(1);
    mindMemory(this.size++, 'More objects');
    object.$birth = ++this.births;
    object.$isAlive = true;
    if (object.$id > 0 || this.knowsAutomaticIds) this.byId.set(object.$id, object);
    if (object.$name !== '') this.enrolName(object);
    const extents = this.memberships[object.$type.index];
    for (let index = 0; index < extents.length; index++) extents[index].add(object);
    const state = object.$state;
    if (state === null) return object.$attach();
    state.isAlive = true;
    state.serial = ++this.lastSerial;
    this.states?.add(state);
    this.bodiesVersion++;
  }

  remove(object: AorObject): void {
    this.size--;
    object.$isAlive = false;
    if (object.$id > 0 || this.knowsAutomaticIds) this.byId.delete(object.$id);
    if (object.$name !== '') this.dropName(object);
    const extents = this.memberships[object.$type.index];
    for (let index = 0; index < extents.length; index++) extents[index].noteDeath();
    const state = object.$state;
    if (state === null) return;
    state.isAlive = false;
    this.states?.noteDeath();
    this.bodiesVersion++;
  }

  rename(object: AorObject, name: string): void {
    if (object.$isAlive) this.dropName(object);
    object.$name = name;
    if (object.$isAlive) this.enrolName(object);
  }

  /** For an id that `idFor` has given. */
  isTaken(id: number): boolean {
    return (id > 0 || this.knowsAutomaticIds) && this.byId.has(id);
  }

  withId(id: number): AorObject | null {
    if (id < 0) this.learnAutomaticIds();
    return this.byId.get(id) ?? null;
  }

  find(idOrName: number | string): AorObject | null {
    return typeof idOrName === 'string' ? this.withName(idOrName) : this.withId(idOrName);
  }

  /** Null too if several share the name. */
  withName(name: string): AorObject | null {
    return this.byName.get(name) ?? null;
  }

  /** The live instances of a type with ids from `first` to `last`, ascending. */
  inRange(first: number, last: number, typeName?: string): AorObject[] {
    const candidates = typeName === undefined ? this.objects() : this.ofType(typeName);
    return candidates.filter(({ $id }) => $id >= first && $id <= last).sort((a, b) => a.$id - b.$id);
  }

  objects(): readonly AorObject[] {
    return this.extent(undefined).list();
  }

  bodies(): readonly PhysicalState[] {
    if (this.states === null) {
      this.states = new Extent(packBodies);
      for (const { $state } of merged(this.ownExtents)) if ($state !== null) this.states.add($state);
    }
    return this.states.list();
  }

  /** Subtypes included. */
  ofType(typeName: string): readonly AorObject[] {
    return this.extent(typeName).list();
  }

  /** As a new array. With no name, all objects. */
  copyOf(typeName?: string): AorObject[] {
    return this.extent(typeName).peek().slice();
  }

  count(typeName: string): number {
    return this.extent(typeName).size;
  }

  typeNamed(typeName: string): ObjectType {
    return this.types.get(typeName) ?? this.refuse(typeName, this.types.keys());
  }

  /** Throws unless a type has this name. Returns false, so that it can end a test that has failed. */
  demandType(typeName: string): false {
    this.maskOf(typeName);
    return false;
  }

  /** A 0, and then by type index a 1 for that type and its subtypes; with no name, for all. */
  maskOf(typeName: string | undefined): Uint8Array {
    if (this.lastMask !== null && this.lastMask.typeName === typeName) return this.lastMask.mask;
    let mask = this.masks.get(typeName);
    if (mask === undefined) {
      if (typeName !== undefined && !this.typeNames.includes(typeName)) this.refuse(typeName, this.typeNames);
      const counts = ({ lineage }: ObjectType): number => Number(typeName === undefined || lineage.includes(typeName));
      mask = new Uint8Array([0, ...[...this.types.values()].map(counts)]);
      this.masks.set(typeName, mask);
    }
    this.lastMask = { typeName, mask };
    return mask;
  }

  /** The instances of the types in a mask. */
  extentOf(mask: Uint8Array): Extent<AorObject> {
    const parts = this.ownExtents.filter((_, index) => mask[index + 1] === 1);
    if (parts.length === 1) return parts[0];
    const key = mask.join();
    const known = this.unions.get(key);
    if (known) return known;
    const union = new Extent(packObjects);
    for (const object of merged(parts)) union.add(object);
    this.memberships.forEach((extents, index) => mask[index + 1] && extents.push(union));
    this.unions.set(key, union);
    return union;
  }

  save(): SavedPopulation {
    return { objects: [...this.objects()], lastAutomaticId: this.lastAutomaticId, lastSerial: this.lastSerial };
  }

  /** Bodies keep their serials. */
  load({ objects, lastAutomaticId, lastSerial }: SavedPopulation): void {
    for (const object of objects) {
      this.lastSerial = (object.$state?.serial ?? 0) - 1;
      this.add(object);
    }
    [this.lastAutomaticId, this.lastSerial] = [lastAutomaticId, lastSerial];
    // Automatic ids must go round a negative id that the scenario has stated.
    if (objects.some(({ $id }) => $id < lastAutomaticId)) this.learnAutomaticIds();
  }

  private extent(typeName: string | undefined): Extent<AorObject> {
    let extent = this.extents.get(typeName);
    if (extent === undefined) this.extents.set(typeName, (extent = this.extentOf(this.maskOf(typeName))));
    return extent;
  }

  private learnAutomaticIds(): void {
    if (!this.knowsAutomaticIds) for (const object of merged(this.ownExtents)) this.byId.set(object.$id, object);
    this.knowsAutomaticIds = true;
  }

  private refuse(typeName: string, known: Iterable<string>): never {
    throw new Fault('unknown-type', `There is no object type ${typeName}`, { hint: suggest(String(typeName), known) });
  }

  private enrolName(object: AorObject): void {
    const name = object.$name;
    if (name === '' || this.namesakes.get(name)?.add(object)) return;
    const other = this.byName.get(name);
    if (other === undefined) this.byName.set(name, object);
    else {
      this.byName.delete(name);
      this.namesakes.set(name, new Set([other, object]));
    }
  }

  private dropName(object: AorObject): void {
    const name = object.$name;
    if (name === '' || this.byName.delete(name)) return;
    const bearers = this.namesakes.get(name);
    if (!bearers?.delete(object) || bearers.size > 1) return;
    this.namesakes.delete(name);
    for (const last of bearers) this.byName.set(name, last);
  }
}
