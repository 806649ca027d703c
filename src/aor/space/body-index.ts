// Finds bodies by where their centres are now. Rules move bodies between searches, so each move is noted at once.
//
// A search returns bodies bucket by bucket, and in creation order within one. The buckets depend only on the space and
// on the radius that is asked for, so the order is a matter of the present state, never of earlier searches.
import { Columns } from '../../spatial/columns.ts';
import type { CellTest } from '../../spatial/free-cells.ts';
import { BY_CELL_RADIUS, GridHierarchy } from '../../spatial/grid-hierarchy.ts';
import { PointTable } from '../../spatial/point-table.ts';
import { QueryCircle } from '../../spatial/query-circle.ts';
import { Scan, SlotStack } from '../../spatial/scan.ts';
import type { Stencil } from '../../spatial/stencil.ts';
import { NONE, type UniformGrid } from '../../spatial/uniform-grid.ts';
import { Fault } from '../common/fault.ts';
import type { SpaceModel } from '../common/space-model.ts';
import type { Extent } from '../entities/extent.ts';
import type { AorObject } from '../entities/object.ts';
import type { PhysicalObject } from '../entities/physical-object.ts';
import type { PhysicalState } from '../entities/physical-state.ts';
import type { Population } from '../entities/population.ts';
import { demandSearch, type Centre } from './centres.ts';
import type { Grid } from './grid.ts';

/** At most 0 unless it is a body that has a slot. */
const slotOf = ({ $state }: Centre): number => ($state == null ? NONE : $state.indexSlot);

export class BodyIndex {
  /** A block that keeps a scan in a variable puts the top back when it ends. */
  readonly stack = new SlotStack();
  private readonly slots: PointTable;
  /** The bodies' objects, in the slots of their points, which rise with the order of creation. */
  private columns: Columns<PhysicalObject>;
  private readonly columnFields: readonly string[];
  private readonly space: SpaceModel;
  private readonly population: Population;
  private readonly isGrid: boolean;
  private readonly isPlane: boolean;
  private readonly circle = new QueryCircle();
  private readonly hierarchies: GridHierarchy[] = [];

  /** The few type names that have been asked for, each with its hierarchy. Comparing them beats hashing. */
  private readonly names: string[] = [];
  private readonly hierarchyOfName: GridHierarchy[] = [];
  private lastName = '';
  private lastHierarchy: GridHierarchy | null = null;
  /** A mask of the types in any hierarchy. Only their bodies get slots. */
  private sought = new Uint8Array(0);
  /** The objects of those types. Null before the first search. */
  private members: Extent<AorObject> | null = null;
  /** False until a search needs the slots, and again once the physics, or rules that do not search, have changed many bodies. */
  private isCurrent = false;

  /** What serves searches like the last one, while it holds. Bodies mostly take turns at the same search. */
  private stencil: Stencil | null = null;
  private stencilHierarchy: GridHierarchy | null = null;
  private stencilRadius = 0;
  private stencilTypeName = '';

  constructor(space: SpaceModel, population: Population, columnFields: readonly string[]) {
    this.space = space;
    this.population = population;
    this.isGrid = space.kind === 'grid';
    this.isPlane = !this.isGrid && space.kind !== 'lanes';
    this.slots = new PointTable(space);
    this.columnFields = columnFields;
    this.columns = new Columns<PhysicalObject>(columnFields, [], null);
  }

  /** Closes the scans that a fault has left open, if code has caught it. */
  closeScans(): void {
    this.stack.top = 0;
    this.columns.forgetEarlier();
  }

  forget(): void {
    this.stencil = null;
    this.isCurrent = false;
  }

  noteBirth(body: PhysicalState): void {
    if (this.isCurrent === true && this.sought[body.type.index + 1] === 1) this.enrol(body);
  }

  noteDeath(body: PhysicalState): void {
    const slot = body.indexSlot;
    body.indexSlot = 0 - slot;
    if (slot !== NONE && this.isCurrent === true) this.remove(slot);
  }

  noteMove(body: PhysicalState): void {
    if (body.indexSlot > NONE && this.isCurrent === true) this.move(body);
  }

  /** Of the dead too, whom a scan may still hold. */
  noteWrite(body: PhysicalState, column: number, value: unknown): void {
    this.columns.write(body.owner, Math.abs(body.indexSlot), column, value);
  }

  /** Finds the bodies within `radius` of a point, without its own, and returns how many there are. */
  search(centre: Centre, radius: number, typeName = 'Physical'): number {
    const { stencil } = this;
    const isRepeated = stencil !== null && radius === this.stencilRadius && typeName === this.stencilTypeName;
    const count = isRepeated ? stencil.collect(centre.x, centre.y, radius | 0, slotOf(centre), this.stack) : -1;
    return count >= 0 ? count : this.searchAnew(centre, radius, typeName);
  }

  /** Gives every body the `indexSlot` by which `search` leaves it on the stack, and returns a number above all of them. */
  slotsOfAll(): number {
    this.hierarchyOf('Physical');
    return this.slots.length;
  }

  /**
   * Holds the `count` that the last search found. Where its list is only gone through, `Space.near` is compiled to
   * `scan(search(...))`. Apart from the search, this is short enough for V8 to inline, and the scan is then never allocated.
   */
  scan(count: number): Scan<PhysicalObject> {
    const { stack } = this;
    const base = stack.top;
    const top = (stack.top = (base + count) | 0);
    return new Scan(stack, this.columns, stack.slots, (top - 1) | 0, count, base);
  }

  /** Tells whether no body stands on a cell, until a body changes. */
  vacancy(grid: Grid): CellTest {
    const hierarchy = this.hierarchyOf('Physical');
    return this.slots.irregulars === 0 ? hierarchy.vacancy() : this.vacancyBySearch(grid);
  }

  private vacancyBySearch(grid: Grid): CellTest {
    return { isFree: (index) => this.search({ x: grid.xAt(index), y: grid.yAt(index) }, 0, 'Physical') === 0 };
  }

  /** The objects at a point of a grid. `index` is that of its cell, or -1 if it is none. */
  listAt(index: number, x: number, y: number, typeName: string): PhysicalObject[] {
    const table = this.hierarchyOf(typeName).tableFor(0);
    if (index < 0 || this.slots.irregulars > 0) return this.list(this.search({ x, y }, 0, typeName));
    return table.ownersIn(index, this.columns.owners as PhysicalObject[]);
  }

  /** How many `listAt` lists. */
  countAt(index: number, x: number, y: number, typeName: string): number {
    const table = this.hierarchyOf(typeName).tableFor(0);
    return index < 0 || this.slots.irregulars > 0 ? this.search({ x, y }, 0, typeName) : table.countIn(index);
  }

  /** The `count` objects that the last search found. */
  list(count: number): PhysicalObject[] {
    const { slots: found, top } = this.stack;
    const { owners } = this.columns;
    const last = top + count - 1;
    const objects = new Array<PhysicalObject>(count);
    for (let index = 0; index < count; index++) objects[index] = owners[found[last - index]] as PhysicalObject;
    return objects;
  }

  /** The nearest, with its equals, of the `count` that the last search found. None if it is beyond `radius`. */
  nearestFound(count: number, x: number, y: number, radius: number): PhysicalObject[] {
    const { slots: found, top } = this.stack;
    return this.list(this.slots.keepNearest(found, top, top + count, x, y, radius) - top);
  }

  private searchAnew(centre: Centre, radius: number, typeName: string): number {
    const { x, y } = centre;
    demandSearch(x, y, radius);
    const hierarchy = this.hierarchyOf(typeName);
    const table = hierarchy.tableFor(radius);
    const start = this.stack.top;
    // A search writes one entry past what it finds.
    const found = this.stack.reserve(this.slots.length);
    const skipped = hierarchy.memberOrNone(Math.max(NONE, slotOf(centre)));
    if (!this.isAmongCells(x, y, radius)) {
      this.circle.x = x;
      this.circle.y = y;
      return this.collectNear(table, radius, skipped) - start;
    }
    const { origin } = this.space;
    const reach = radius | 0;
    if (reach === 0) return table.collectOne((x - origin) | 0, (y - origin) | 0, skipped, found, start) - start;
    this.stencil = table.stencilFor(reach);
    this.stencilHierarchy = hierarchy;
    this.stencilRadius = radius;
    this.stencilTypeName = typeName;
    const count = this.stencil === null ? -1 : this.stencil.collect(x, y, reach, skipped, this.stack);
    return count >= 0 ? count : table.collectAround(x, y, reach, skipped, found, start) - start;
  }

  /** Around the centre of `circle`. Returns where the slots that it finds end. */
  private collectNear(table: UniformGrid, radius: number, skipped: number): number {
    const { slots, circle } = this;
    const { slots: found, top: start } = this.stack;
    const { x, y } = circle;
    circle.setRadius(radius, this.space.xMax + this.space.yMax);
    if (this.isPlane === true && slots.irregulars === 0 && slots.isRegular(x, y)) {
      const { positions } = slots;
      const skippedX = positions[2 * skipped];
      positions[2 * skipped] = positions[2 * NONE] = NaN;
      const end = table.collectWithin(circle, positions, found, start);
      positions[2 * skipped] = skippedX;
      if (end >= 0) return end;
    }
    const end = table.collectAround(x, y, circle.reach, skipped, found, start);
    return slots.keepWithin(found, start, end, x, y, radius);
  }

  /** Where buckets are cells and everything stands on one, all that the buckets hold is near enough. */
  private isAmongCells(x: number, y: number, radius: number): boolean {
    return this.isGrid === true && radius <= BY_CELL_RADIUS && this.slots.irregulars === 0 && this.slots.isCell(x, y);
  }

  /** With the slots up to date. */
  private hierarchyOf(typeName: string): GridHierarchy {
    const isRepeated = typeName === this.lastName && this.isCurrent === true;
    return isRepeated ? (this.lastHierarchy as GridHierarchy) : this.lookUp(typeName);
  }

  private lookUp(typeName: string): GridHierarchy {
    const { names } = this;
    let index = 0;
    while (index < names.length && names[index] !== typeName) index++;
    if (index === names.length) this.select(typeName);
    if (this.isCurrent === false) this.rebuild();
    this.lastName = typeName;
    return (this.lastHierarchy = this.hierarchyOfName[index]);
  }

  /** Names that mean the same bodies share one hierarchy. */
  private select(typeName: string): void {
    if (this.space.kind !== 'none' && this.space.xMax === 0) {
      const hint = 'Global variables get their initial values first. Search in an <InitializationRule>.';
      throw new Fault('no-space', 'The space cannot be searched before it has its size', { hint });
    }
    const physical = this.population.maskOf('Physical');
    const mask = this.population.maskOf(typeName).map((flag, key) => flag & physical[key]);
    let hierarchy = this.hierarchies.find((other) => other.mask.every((flag, key) => flag === mask[key]));
    if (hierarchy === undefined) {
      this.hierarchies.push((hierarchy = new GridHierarchy(this.space, this.slots, mask)));
      this.sought = mask.map((flag, key) => flag | this.sought[key]);
      this.members = this.population.extentOf(this.sought);
      this.isCurrent = false;
    }
    this.names.push(typeName);
    this.hierarchyOfName.push(hierarchy);
  }

  private rebuild(): void {
    this.stencil = null;
    const objects = this.members?.peek() as readonly PhysicalObject[];
    this.reserve(objects.length + 1);
    this.slots.clear();
    this.columns = new Columns(this.columnFields, objects, this.stack.top > 0 ? this.columns : null);
    for (let index = 0; index < objects.length; index++) this.addPoint(objects[index].$state);
    for (const hierarchy of this.hierarchies) hierarchy.outdate();
    this.isCurrent = true;
  }

  private addPoint(body: PhysicalState): void {
    body.indexSlot = this.slots.length;
    this.slots.add(body.type.index + 1, body.x, body.y);
  }

  private enrol(body: PhysicalState): void {
    this.reserve(this.slots.length + 1);
    this.addPoint(body);
    const slot = this.columns.add(body.owner);
    for (const hierarchy of this.hierarchies) if (hierarchy.follows(slot)) hierarchy.add(slot);
    this.endChange();
  }

  private remove(slot: number): void {
    for (const hierarchy of this.hierarchies) if (hierarchy.follows(slot)) hierarchy.remove(slot);
    this.slots.remove(slot);
    // The garbage collector would copy a dead object that is still held, and only a scan can ask for it.
    if (this.stack.top === 0) this.columns.owners[slot] = null;
    this.endChange();
    if (this.slots.isWasteful) this.abandon();
  }

  private move(body: PhysicalState): void {
    const slot = body.indexSlot;
    this.slots.move(slot, body.x, body.y);
    const { hierarchies } = this;
    for (let index = 0; index < hierarchies.length; index++)
      if (hierarchies[index].follows(slot)) hierarchies[index].move(slot);
    this.endChange();
  }

  /**
   * Drops the stencil unless it still holds. Once nothing follows the changes, building the table anew at the next search
   * is cheaper than keeping them.
   */
  private endChange(): void {
    if (this.stencil !== null && this.slots.irregulars === 0 && (this.stencilHierarchy as GridHierarchy).keepsStencils)
      return;
    this.stencil = null;
    const { hierarchies } = this;
    for (let index = 0; index < hierarchies.length; index++) if (hierarchies[index].isUpToDate) return;
    this.abandon();
  }

  /** Not while a scan is open, whose columns would then have to be kept up beside the new ones. */
  private abandon(): void {
    if (this.stack.top === 0) this.forget();
  }

  private reserve(needed: number): void {
    if (needed <= this.slots.capacity) return;
    const capacity = needed + (needed >> 1) + 64;
    this.slots.grow(capacity);

    for (const hierarchy of this.hierarchies) hierarchy.grow(capacity);
  }
}
