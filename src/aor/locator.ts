// Finds bodies by where their centres are now. Rules move bodies between searches, so each move is noted at once.
//
// A search returns bodies bucket by bucket, and in creation order within one. The buckets depend only on the space and
// on the radius that is asked for, so the order is a matter of the present state, never of earlier searches.
import { BodySlots } from './body-slots.ts';
import { NONE, type Buckets } from './buckets.ts';
import type { Census } from './census.ts';
import { Censuses } from './censuses.ts';
import type { Extent } from './extent.ts';
import { Fault } from './fault.ts';
import type { CellTest, Grid } from './grid.ts';
import type { SpaceModel } from './modules.ts';
import type { AorObject } from './object.ts';
import type { PhysicalObject } from './physical-object.ts';
import type { PhysicalState } from './physical-state.ts';
import type { Population } from './population.ts';
import { BY_CELL_RADIUS, Selection } from './selection.ts';
import { Vicinity } from './vicinity.ts';

const isUpToDate = (selection: Selection): boolean => selection.isUpToDate;

/** What a search has found, for a loop that needs no array of its own. Scans end in the reverse order of their starts. */
export class Scan {
  declare readonly length: number;
  declare private readonly locator: Locator;
  declare private readonly found: Int32Array;
  declare private readonly owners: readonly (PhysicalObject | null)[];
  declare private readonly last: number;

  constructor(locator: Locator, length: number) {
    this.length = length;
    this.locator = locator;
    this.found = locator.found;
    this.owners = locator.slots.owners;
    this.last = (locator.held += length) - 1;
  }

  at(index: number): PhysicalObject {
    return this.owners[this.found[(this.last - index) | 0]] as PhysicalObject;
  }

  end(): void {
    this.locator.held -= this.length;
  }
}

export class Locator {
  /** A stack: the slots that scans hold, and above them those that the last search found, last first. */
  found = new Int32Array(0);
  held = 0;
  readonly slots: BodySlots;
  private readonly space: SpaceModel;
  private readonly population: Population;
  private readonly isGrid: boolean;
  private readonly isPlane: boolean;
  private readonly vicinity = new Vicinity();
  private readonly selections: Selection[] = [];
  private readonly censuses: Censuses;
  /** The few type names that have been asked for, each with its selection. Comparing them beats hashing. */
  private readonly names: string[] = [];
  private readonly selectionOfName: Selection[] = [];
  /** A mask of the types in any selection. Only their bodies get slots. */
  private sought = new Uint8Array(0);
  /** The objects of those types. Null before the first search. */
  private members: Extent<AorObject> | null = null;
  /** False until a search needs the slots, and again once the physics, or rules that do not search, have changed many bodies. */
  private isCurrent = false;

  constructor(space: SpaceModel, population: Population) {
    this.space = space;
    this.population = population;
    this.isGrid = space.kind === 'grid';
    this.isPlane = !this.isGrid && space.kind !== 'lanes';
    this.slots = new BodySlots(space);
    this.censuses = new Censuses(space, this.slots);
  }

  forget(): void {
    this.isCurrent = false;
  }

  noteBirth(body: PhysicalState): void {
    if (this.isCurrent === true && this.sought[body.type.index + 1] === 1) this.enrol(body);
  }

  noteDeath(body: PhysicalState): void {
    const slot = body.locatorSlot;
    body.locatorSlot = NONE;
    if (slot !== NONE && this.isCurrent === true) this.remove(slot);
  }

  noteMove(body: PhysicalState): void {
    if (body.locatorSlot !== NONE && this.isCurrent === true) this.move(body);
  }

  noteWrite(slot: number, name: string, value: unknown): void {
    if (this.isCurrent === false) return;
    this.slots.write(slot, name, value);
    this.censuses.update(slot);
  }

  /** Finds the bodies within `radius` of a point, without `except`, and returns how many there are. */
  search(x: number, y: number, radius: number, typeName: string, except: PhysicalState | null): number {
    const selection = this.selectionOf(typeName);
    const table = selection.tableFor(radius);
    const { slots, held: start } = this;
    // A search writes one entry past what it finds.
    if (start + slots.length >= this.found.length) this.found = new Int32Array(2 * (start + slots.length));
    const { found } = this;
    const skipped = except === null ? NONE : selection.memberOrNone(except.locatorSlot);
    if (!this.isAmongCells(x, y, radius)) return this.collectNear(table, x, y, radius, skipped) - start;
    const column = (x - this.space.origin) | 0;
    const row = (y - this.space.origin) | 0;
    const reach = radius | 0;
    if (reach === 0) return table.collectOne(column, row, skipped, found, start) - start;
    if (table.isLoneBlock(column, row, reach))
      return table.collectLone(column, row, reach, skipped, found, start) - start;
    return table.collectAround(x, y, reach, skipped, found, start) - start;
  }

  /** How many `search` would find. Where the alike are counted, a share of them is likely to be wanted as often. */
  count(x: number, y: number, radius: number, typeName: string, except: PhysicalState | null): number {
    const census =
      !this.censuses.isEmpty && radius <= BY_CELL_RADIUS ? this.censusOf('$isAlive', true, radius, typeName) : null;
    const count = this.askAround(census, x, y, except);
    return count >= 0 ? count : this.search(x, y, radius, typeName, except);
  }

  /** How many of those that `search` would find have `value` as their property `name`. */
  tally(
    name: string,
    value: unknown,
    x: number,
    y: number,
    radius: number,
    typeName: string,
    except: PhysicalState | null,
  ): number {
    const census = this.censusOf(name, value, radius, typeName);
    if (census !== null && except !== null) this.censuses.noteAsker(except.locatorSlot, census);
    const count = this.askAround(census, x, y, except);
    return count >= 0 ? count : this.tallyFound(this.search(x, y, radius, typeName, except), name, value);
  }

  /** The commonest `tally`: around a body, of those with its own value. -1 where no census has that at hand. */
  tallyAlike(slot: number, name: string, value: unknown, radius: number, typeName: string): number {
    if (this.isCurrent === false || this.slots.strays > 0) return -1;
    return this.censuses.askAgain(slot, name, value, radius, typeName);
  }

  /** -1 if the census cannot tell. */
  private askAround(census: Census | null, x: number, y: number, except: PhysicalState | null): number {
    if (census === null || this.slots.strays > 0 || !this.slots.isCell(x, y)) return -1;
    return census.around(x, y, except === null ? NONE : except.locatorSlot);
  }

  private tallyFound(count: number, name: string, value: unknown): number {
    const { found, held } = this;
    const values = this.slots.mirrorOf(name);
    let alike = 0;
    for (let index = held; index < held + count; index++) alike += Number(values[found[index]] === value);
    return alike;
  }

  private censusOf(name: string, value: unknown, radius: number, typeName: string): Census | null {
    const known = this.isCurrent ? this.censuses.find(name, value, radius, typeName) : null;
    if (known !== null || !this.isGrid) return known;
    return this.censuses.take(this.selectionOf(typeName).mask, { name, value, radius, typeName });
  }

  /** Tells whether no body stands on a cell, until a body changes. */
  vacancy(grid: Grid): CellTest {
    const table = this.selectionOf('Physical').tableFor(0);
    return this.slots.strays === 0 ? table : this.vacancyAmongStrays(grid);
  }

  private vacancyAmongStrays(grid: Grid): CellTest {
    return { isFree: (index) => this.search(grid.xAt(index), grid.yAt(index), 0, 'Physical', null) === 0 };
  }

  /** The objects at a point of a grid. `index` is that of its cell, or -1 if it is none. */
  listAt(index: number, x: number, y: number, typeName: string): PhysicalObject[] {
    const table = this.selectionOf(typeName).tableFor(0);
    if (index < 0 || this.slots.strays > 0) return this.list(this.search(x, y, 0, typeName, null));
    return table.ownersIn(index, this.slots.owners as PhysicalObject[]);
  }

  /** The `count` objects that the last search found. */
  list(count: number): PhysicalObject[] {
    const { found } = this;
    const { owners } = this.slots;
    const last = this.held + count - 1;
    const objects = new Array<PhysicalObject>(count);
    for (let index = 0; index < count; index++) objects[index] = owners[found[last - index]] as PhysicalObject;
    return objects;
  }

  /** Of the `count` that the last search found. */
  nearestFound(count: number, x: number, y: number): PhysicalObject | null {
    return this.slots.owners[this.slots.nearestAmong(this.found, this.held, this.held + count, x, y)];
  }

  /** Returns where the slots that it finds end. */
  private collectNear(table: Buckets, x: number, y: number, radius: number, skipped: number): number {
    const { slots, vicinity, found, held: start } = this;
    vicinity.setRadius(radius, this.space.xMax + this.space.yMax);
    if (this.isPlane === true && slots.strays === 0 && slots.isHome(x, y)) {
      const { positions } = slots;
      const skippedX = positions[2 * skipped];
      vicinity.x = x;
      vicinity.y = y;
      positions[2 * skipped] = positions[2 * NONE] = NaN;
      const end = table.collectWithin(vicinity, positions, found, start);
      positions[2 * skipped] = skippedX;
      if (end >= 0) return end;
    }
    const end = table.collectAround(x, y, vicinity.reach, skipped, found, start);
    return slots.keepWithin(found, start, end, x, y, radius);
  }

  /** Where buckets are cells and everything stands on one, all that the buckets hold is near enough. */
  private isAmongCells(x: number, y: number, radius: number): boolean {
    return this.isGrid === true && radius <= BY_CELL_RADIUS && this.slots.strays === 0 && this.slots.isCell(x, y);
  }

  /** With the slots up to date. */
  private selectionOf(typeName: string): Selection {
    const { names } = this;
    let index = 0;
    while (index < names.length && names[index] !== typeName) index++;
    if (index === names.length) this.select(typeName);
    if (this.isCurrent === false) this.dealSlots();
    return this.selectionOfName[index];
  }

  /** Names that mean the same bodies share one selection. */
  private select(typeName: string): void {
    if (this.space.kind !== 'none' && this.space.xMax === 0) {
      const hint = 'Global variables get their initial values first. Search in an <InitializationRule>.';
      throw new Fault('no-space', 'The space cannot be searched before it has its size', { hint });
    }
    const physical = this.population.maskOf('Physical');
    const mask = this.population.maskOf(typeName).map((flag, key) => flag & physical[key]);
    let selection = this.selections.find((other) => other.mask.every((flag, key) => flag === mask[key]));
    if (selection === undefined) {
      this.selections.push((selection = new Selection(this.space, this.slots, mask)));
      this.sought = mask.map((flag, key) => flag | this.sought[key]);
      this.members = this.population.extentOf(this.sought);
      this.isCurrent = false;
    }
    this.names.push(typeName);
    this.selectionOfName.push(selection);
  }

  private dealSlots(): void {
    const objects = this.members?.list() as readonly PhysicalObject[];
    this.censuses.clear();
    this.reserve(objects.length + 1);
    this.slots.deal(objects);
    for (const selection of this.selections) selection.outdate();
    this.isCurrent = true;
  }

  private enrol(body: PhysicalState): void {
    this.reserve(this.slots.length + 1);
    const slot = this.slots.add(body);
    for (const selection of this.selections) if (selection.follows(slot)) selection.add(slot, body.x, body.y);
    this.endChange(slot);
  }

  private remove(slot: number): void {
    for (const selection of this.selections) if (selection.follows(slot)) selection.remove(slot);
    this.slots.remove(slot);
    this.endChange(slot);
    if (this.slots.isWasteful) this.isCurrent = false;
  }

  private move({ locatorSlot: slot, x, y }: PhysicalState): void {
    this.slots.move(slot, x, y);
    const { selections } = this;
    for (let index = 0; index < selections.length; index++) {
      if (selections[index].follows(slot)) selections[index].move(slot, x, y);
    }
    this.endChange(slot);
  }

  /** Once nothing follows the changes, dealing the slots anew at the next search is cheaper than keeping them. */
  private endChange(slot: number): void {
    if (this.censuses.isEmpty) this.isCurrent = this.selections.some(isUpToDate);
    else this.censuses.update(slot);
  }

  private reserve(needed: number): void {
    if (needed <= this.slots.capacity) return;
    const capacity = needed + (needed >> 1) + 64;
    this.slots.grow(capacity);
    this.censuses.grow(capacity);
    for (const selection of this.selections) selection.grow(capacity);
  }
}
