// Every kind of node that a snapshot of one run may hold, by its name in the format.
import { fieldsOf } from '../entities/entity.ts';
import type { AorObject } from '../entities/object.ts';
import { BUILT_IN_EVENT_CLASSES } from '../events/built-in-events.ts';
import { AorEvent } from '../events/events.ts';
import type { Run } from '../run.ts';
import type { Cell } from '../space/grid.ts';
import { Bodies } from './bodies.ts';
import { DATA_KINDS, NOTHING, defineField, fieldsKind } from './data.ts';
import { entityKind, type Context } from './entities.ts';
import { Unsavable, type Kind, type Kinds } from './graph.ts';
import { originOf } from './origin.ts';
import { Places } from './places.ts';
import type { StoredClass } from './stored-parts.ts';

const EMPTY = { items: NOTHING, names: NOTHING, values: NOTHING };

/** Its enumerable fields are variables, perhaps behind accessors: those of a class, a prototype or a script. */
function variablesKind(name: string, holder: object, only?: readonly string[]): Kind {
  return {
    name,
    create: () => holder,
    save() {
      const names = only ?? Object.keys(holder);
      return { items: NOTHING, names, values: names.map((each) => fieldsOf(holder)[each]) };
    },
    load(_, { names, values }) {
      if (!only) for (const each of Object.keys(holder)) if (!names.includes(each)) delete fieldsOf(holder)[each];
      names.forEach((each, i) =>
        Object.hasOwn(holder, each) ? (fieldsOf(holder)[each] = values[i]) : defineField(holder, each, values[i]),
      );
    },
  };
}

/** For one snapshot, or one restoring. */
export class Catalog implements Kinds {
  /** What each run has once, and has contents. */
  readonly holders: object[] = [];
  readonly places: Places;
  private readonly byName = new Map<string, Kind>();
  private readonly byPrototype = new Map<object | null, Kind>();
  private readonly byNode = new Map<object, Kind>();

  constructor(run: Run) {
    this.places = new Places(run.definition.places);
    const context = { run, places: this.places, bodies: new Bodies(run) };
    const { classes, plainClasses, singletons, variables, services, functions } = run.definition.stored(run);
    for (const [prototype, kind] of DATA_KINDS) this.addClass(prototype, kind);
    for (const [name, { prototype }] of plainClasses) this.addClass(prototype, fieldsKind(name, prototype));
    for (const Class of BUILT_IN_EVENT_CLASSES)
      this.addEntities([`event ${Class.prototype.$type.name}`, Class, AorEvent, {}], context);
    for (const stored of classes) this.addEntities(stored, context);
    this.addConnectors(context);
    const named = [...services, ...servicesOf(run)].map(([name, node]) => [`service ${name}`, node] as const);
    for (const [name, node] of [...run.givenFunctions, ...named])
      this.addNode(node, { name, create: () => node, save: () => EMPTY, load() {} });
    for (const [place, create] of functions) {
      const name = `function at ${this.places.nameOf(place)}`;
      this.byName.set(name, { name, create, save: () => EMPTY, load() {} });
    }
    for (const [name, holder, stores] of singletons)
      this.addHolder(
        holder,
        entityKind(name, () => holder, stores, context),
      );
    for (const [name, holder, only] of variables) this.addHolder(holder, variablesKind(name, holder, only));
  }

  kindOf(node: object): Kind {
    const prototype = Object.getPrototypeOf(node) as object | null;
    const kind = this.byNode.get(node) ?? this.byPrototype.get(prototype) ?? this.foreignKind(prototype as object);
    if (kind) return kind;
    const origin = originOf(node);
    if (origin !== undefined) return this.named(`function at ${this.places.nameOf(origin)}`);
    const tag = (node as { [Symbol.toStringTag]?: string })[Symbol.toStringTag];
    if (typeof node === 'function') throw new Unsavable('a function');
    throw new Unsavable(
      tag ? `${/^[AEIOU]/.test(tag) ? 'an' : 'a'} ${tag}` : 'an instance of a class that is no ComplexDataType',
    );
  }

  find(name: string): Kind | undefined {
    return this.byName.get(name);
  }

  /** The names of all its kinds. */
  names(): string[] {
    return [...this.byName.keys()];
  }

  named(name: string): Kind {
    const kind = this.find(name);
    if (kind) return kind;
    throw new RangeError(`the scenario has no ${name}`);
  }

  /** The name of what each run has once. */
  nameOf(node: object): string | undefined {
    return this.byNode.get(node)?.name;
  }

  /** Arrays and objects that a module has brought from another frame have prototypes of their own. */
  private foreignKind(prototype: object): Kind | undefined {
    if (Array.isArray(prototype)) return this.named('Array');
    return Object.hasOwn(prototype, 'isPrototypeOf') ? this.named('Object') : undefined;
  }

  private addClass(prototype: object | null, kind: Kind): void {
    this.byName.set(kind.name, kind);
    this.byPrototype.set(prototype, kind);
  }

  private addNode(node: object, kind: Kind): void {
    this.byName.set(kind.name, kind);
    this.byNode.set(node, kind);
  }

  private addHolder(holder: object, kind: Kind): void {
    this.addNode(holder, kind);
    this.holders.push(holder);
  }

  /** Only the kernel's constructor runs, and the instance gets the layout that `new` would give it. */
  private addEntities([name, Class, Base, stores, operands]: StoredClass, context: Context): void {
    const create = (): object => Reflect.construct(Base, operands ?? [context.run, 0, 0], Class) as object;
    const indexOf = indexerOf(name, context.run);
    this.addClass(Class.prototype as object, { ...entityKind(name, create, stores, context), indexOf });
  }

  /** The object types that are left are built in, and their constructors run no code of the scenario. */
  private addConnectors(context: Context): void {
    for (const type of context.run.definition.objectTypes) {
      const [name, create] = [`object ${type.name}`, (): object => type.instantiate(context.run, 0)];
      if (this.byName.has(name)) continue;
      this.addClass(Object.getPrototypeOf(create()) as object, entityKind(name, create, {}, context));
    }
  }
}

/** Of a live object among `objects`, which are in creation order; -1 for one that is not there. */
function positionOf(object: AorObject, objects: readonly AorObject[]): number {
  let [low, high] = [0, objects.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (objects[middle].$birth < object.$birth) low = middle + 1;
    else high = middle;
  }
  return objects[low] === object ? low : -1;
}

/** The live objects count from 0, and the cells after them. */
function indexerOf(name: string, { population, space: { grid } }: Run): Kind['indexOf'] {
  if (name.startsWith('object ')) return (object: AorObject) => positionOf(object, population.objects());
  if (name !== 'cell' || grid === null) return undefined;
  return ({ $x, $y }: Cell) => population.objects().length + grid.indexOf($x, $y);
}

/** What code can name, and so keep in a variable. */
function servicesOf({ sim, space, random, input, draw, statistics: { byName } }: Run): [string, object][] {
  return [
    ...Object.entries({ Sim: sim, Space: space, Random: random, Input: input, SimStatistics: byName }),
    ['Math.random', draw],
    ...Object.entries(byName).map(([name, variable]): [string, object] => [`SimStatistics.${name}`, variable]),
  ];
}
