// What code knows as `Space`: distances and neighbours, across the seam of a torus too.
import { cosDeg, shortWay, sinDeg, wrap } from '../../math/angles.ts';
import type { Random } from '../../math/random.ts';
import type { Scan, SlotStack } from '../../spatial/scan.ts';
import { Fault } from '../common/fault.ts';
import type { Located, Sighting, SpaceModel } from '../common/space-model.ts';
import type { EntityHost } from '../entities/entity.ts';
import type { AorObject } from '../entities/object.ts';
import type { PhysicalObject } from '../entities/physical-object.ts';
import { Changed, type PhysicalState } from '../entities/physical-state.ts';
import type { Population } from '../entities/population.ts';
import type { Property } from '../entities/types.ts';
import { BodyIndex } from './body-index.ts';
import { Grid, type Cell, type CellHost } from './grid.ts';

export interface SpaceDefinition {
  readonly model: Omit<SpaceModel, 'xMax' | 'yMax' | 'zMax' | 'gravity'>;
  readonly place: number;
  /** Whether it is seen from the side. */
  readonly isLateral: boolean;
  /** Whether positions count cells, in any number of dimensions. */
  readonly isDiscrete: boolean;
  /** Evaluated once, after the globals. */
  readonly size: (run: EntityHost) => readonly [xMax: number, yMax: number, zMax: number];
  /** Evaluated in every step. */
  readonly gravity: (run: EntityHost) => number;
  readonly maxOccupancy: number;
  readonly cellProperties: readonly Property[];
  /** The fields of bodies that loops over neighbours read from columns. */
  readonly columnFields?: readonly string[];
  /** Absent unless it is a grid. */
  readonly buildCell?: (run: CellHost, x: number, y: number) => Cell;
}

/** For whoever keeps something that follows from where certain bodies are. */
export interface BodyWatcher {
  /** It has moved or turned. With null, any body may have. */
  noteMove(body: PhysicalState | null): void;
  /** It has come or gone, or changed its shape or its solidity. */
  noteChange(body: PhysicalState): void;
}

/** An object, or a point. */
interface Centre extends Located {
  readonly $state?: PhysicalState | null;
}

/** So many bodies are quicker to go through than to search. */
const FEW = 12;

// Faults are made in functions of their own, which keeps the checks small enough to be inlined.
function refusePosition(): never {
  throw new Fault('wrong-value', 'Expected an object with a position, or { x, y }');
}

function refuseRadius(radius: number): never {
  throw new Fault('wrong-value', `A radius must be at least 0, but is ${radius}`);
}

function refuseWithoutGrid(): never {
  throw new Fault('no-grid', 'This needs a grid', { hint: 'Declare a <TwoDimensionalGrid> in <SpaceModel>.' });
}

function demandPosition(x: number, y: number): void {
  if (!Number.isFinite(x + y)) refusePosition();
}

function demandSearch(x: number, y: number, radius: number): void {
  demandPosition(x, y);
  if (!(radius >= 0)) refuseRadius(radius);
}

export class Space {
  /** The bodies that have come or changed their shapes since the last ray was cast; null before the first. */
  reshaped: Set<PhysicalState> | null = null;
  readonly model: { -readonly [K in keyof SpaceModel]: SpaceModel[K] };
  /** Null unless it is a grid that has its size. */
  grid: Grid | null = null;
  private readonly host: CellHost;
  readonly definition: SpaceDefinition;
  private readonly population: Population;
  private readonly random: Random;
  /** Infinite along an axis that does not wrap. */
  private periodX = Infinity;
  private periodY = Infinity;
  /** The least coordinate. */
  private readonly origin: number;
  private readonly index: BodyIndex;
  private watchers: BodyWatcher[] | null = null;

  constructor(host: CellHost, definition: SpaceDefinition, population: Population, random: Random) {
    this.host = host;
    this.definition = definition;
    this.population = population;
    this.random = random;
    // V8 gives a new layout to each object that starts as a spread and then grows, so the spread comes last.
    const model = (this.model = { xMax: 0, yMax: 0, zMax: 0, gravity: 0, ...definition.model });
    this.index = new BodyIndex(model, population, definition.columnFields ?? []);
    this.origin = model.kind === 'grid' ? model.origin : 0;
  }

  /** Once the globals stand, which its size may read. */
  build(): void {
    const { size, buildCell, cellProperties, place } = this.definition;
    const [xMax, yMax, zMax] = size(this.host);
    const isSize = (length: number): boolean =>
      (buildCell ? Number.isInteger(length) : length < Infinity) && length > 0;
    if (this.model.kind !== 'none' && !(isSize(xMax) && isSize(yMax))) {
      const needed = buildCell ? 'whole numbers' : 'numbers';
      const message = `The size of the space must be ${needed} above 0, but is ${xMax} by ${yMax}`;
      throw new Fault('wrong-value', message, { place });
    }
    this.setSize([xMax, yMax, zMax]);
    // Initial values may be random, so such cells are built now, and not in the order in which code asks for them.
    if (cellProperties.length > 0) this.grid?.region();
  }

  /** A grid has no cells yet afterwards. */
  setSize(size: readonly number[]): void {
    const { model, host } = this;
    const { buildCell, place } = this.definition;
    [model.xMax, model.yMax, model.zMax] = size;
    if (buildCell) this.grid = new Grid(model, (x, y) => buildCell(host, x, y), place);
    if (model.geometry !== 'Toroidal' || model.kind === 'none') return;
    this.periodX = model.xMax;
    if (model.kind !== 'lanes') this.periodY = model.yMax;
  }

  updateGravity(): void {
    this.model.gravity = this.definition.gravity(this.host);
  }

  /** Cells are left out unless they can hold something. Reading a snapshot puts them back. */
  save(): { cells: Cell[]; gravity: number } {
    return { cells: (this.cellsHoldData && this.grid?.built()) || [], gravity: this.model.gravity };
  }

  load({ gravity }: { readonly gravity: number }): void {
    this.model.gravity = gravity;
  }

  get xMax(): number {
    return this.model.xMax;
  }

  get yMax(): number {
    return this.model.yMax;
  }

  dx(from: Located, to: Located): number {
    return shortWay(to.x - from.x, this.periodX);
  }

  dy(from: Located, to: Located): number {
    return shortWay(to.y - from.y, this.periodY);
  }

  /** Between centres, in a straight line; on lanes, along them. */
  distance(from: Located, to: Located): number {
    const dx = this.dx(from, to);
    const dy = this.model.kind === 'lanes' ? 0 : this.dy(from, to);
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** The objects whose centres are within `radius`, edge included. `centre` is left out. */
  near(centre: Centre, radius: number, typeName?: string): PhysicalObject[] {
    return this.index.list(this.search(centre, radius, typeName));
  }

  bodiesNear(body: PhysicalState, radius: number): PhysicalState[] {
    return this.near(body.owner, radius).map(({ $state }) => $state);
  }

  /** Gives every body the `indexSlot` by which `search` leaves it in `scans`, and returns a number above all of them. */
  indexBodies(): number {
    return this.index.slotsOfAll();
  }

  /** Finds what `near` lists, and returns how many they are. */
  search(centre: Centre, radius: number, typeName = 'Physical'): number {
    const { x, y } = centre;
    demandSearch(x, y, radius);
    return this.index.search(x, y, radius, typeName, centre.$state ?? null);
  }

  /**
   * Where its list is only gone through, `near` is compiled to `scan(search(...))`. Apart from the search, this is short
   * enough for V8 to inline, and the scan is then never allocated.
   */
  scan(count: number): Scan<PhysicalObject> {
    return this.index.scan(count);
  }

  /** A block that keeps a scan in a variable puts the top back when it ends. */
  get scans(): SlotStack {
    return this.index.stack;
  }

  /** Of several equally near, one at random. */
  nearest(centre: Centre, typeName = 'Physical'): PhysicalObject | null {
    const equals = this.allNearest(centre, typeName);
    return equals[equals.length > 1 ? this.random.below(equals.length) : 0] ?? null;
  }

  /** Wrapped on a torus; null outside any other grid. */
  cell(x: number, y: number): Cell | null {
    return this.demandGrid().wrappedCell(x, y);
  }

  /** Column by column. */
  cells(): Cell[] {
    return this.demandGrid().region().slice();
  }

  /** The objects on a cell, in creation order. */
  at(x: number, y: number, typeName = 'Physical'): PhysicalObject[] {
    const cell = this.demandGrid().indexOfCell(x, y);
    if (cell < 0) demandPosition(x, y);
    return this.index.listAt(cell, x, y, typeName);
  }

  /** What `at(...).length` is compiled to. */
  countAt(x: number, y: number, typeName = 'Physical'): number {
    const cell = this.demandGrid().indexOfCell(x, y);
    if (cell < 0) demandPosition(x, y);
    return this.index.countAt(cell, x, y, typeName);
  }

  /** Null if every cell is taken. */
  randomEmptyCell(): Cell | null {
    const grid = this.demandGrid();
    const index = grid.randomIndex(this.index.vacancy(grid), this.random);
    return index < 0 ? null : grid.cellAt(index);
  }

  /** What `randomEmptyCell` is compiled to where only x and y are read. On a large grid, the cell is seldom in the cache. */
  randomEmptyPosition(): Located | null {
    // A checkpoint lists the cells that have been met, if they can hold something.
    if (this.cellsHoldData) return this.randomEmptyCell();
    const grid = this.demandGrid();
    const index = grid.randomIndex(this.index.vacancy(grid), this.random);
    return index < 0 ? null : { x: grid.xAt(index), y: grid.yAt(index) };
  }

  wrapX(x: number): number {
    return this.periodX < Infinity ? this.origin + wrap(x - this.origin, this.periodX) : x;
  }

  wrapY(y: number): number {
    return this.periodY < Infinity ? this.origin + wrap(y - this.origin, this.periodY) : y;
  }

  /** Describes where `other`'s centre lies for `agent`. */
  sightCentre(agent: PhysicalState, other: PhysicalState, result: Sighting): void {
    const [dx, dy] = [this.dx(agent, other), this.dy(agent, other)];
    const viewDeg = agent.rotZ + agent.traits.perceptionDirectionDeg;
    const [cos, sin] = [cosDeg(viewDeg), sinDeg(viewDeg)];
    result.dx = dx;
    result.dy = dy;
    result.distance = this.distance(agent, other);
    result.ahead = dx * cos + dy * sin;
    result.left = dy * cos - dx * sin;
  }

  watch(watcher: BodyWatcher): void {
    (this.watchers ??= []).push(watcher);
  }

  noteTurn(body: PhysicalState | null): void {
    if (this.watchers !== null) for (const watcher of this.watchers) watcher.noteMove(body);
  }

  noteChange(body: PhysicalState): void {
    if (this.watchers !== null) for (const watcher of this.watchers) watcher.noteChange(body);
  }

  noteShape(body: PhysicalState): void {
    this.reshaped?.add(body);
    this.noteChange(body);
  }

  noteBirth(body: PhysicalState): void {
    this.noteShape(body);
    this.index.noteBirth(body);
  }

  noteDeath(body: PhysicalState): void {
    this.reshaped?.delete(body);
    this.index.noteDeath(body);
    this.noteChange(body);
  }

  move(body: PhysicalState, x: number, y: number): void {
    body.x = x > this.origin && x < this.periodX ? x : this.wrapX(x);
    body.y = y > this.origin && y < this.periodY ? y : this.wrapY(y);
    if (body.type.hasBounds === true) body.owner.$clamp();
    this.noteMove(body);
  }

  /** A rule has written the body's position. */
  noteMove(body: PhysicalState): void {
    body.changed |= Changed.position;
    this.index.noteMove(body);
    this.noteTurn(body);
  }

  /** A rule has written one of the `columnFields`. */
  noteWrite(body: PhysicalState, column: number, value: unknown): void {
    this.index.noteWrite(body, column, value);
  }

  /** The physics has moved any number of bodies. */
  forgetPositions(): void {
    this.index.forget();
    this.noteTurn(null);
  }

  private get cellsHoldData(): boolean {
    return this.definition.cellProperties.length > 0 || this.host.allowsUndeclaredWrites;
  }

  private allNearest(centre: Centre, typeName: string): PhysicalObject[] {
    const { population } = this;
    const kin = population.count(typeName);
    if (kin <= FEW) return this.nearestOf(centre, population.ofType(typeName));
    const widest = this.model.xMax + this.model.yMax;
    for (let radius = widest / Math.sqrt(kin) / 2; ; radius = radius < widest ? 2 * radius : Infinity) {
      // On a grid the search covers a square, whose corners are farther off than what may lie just outside it.
      const best = this.index.nearestFound(this.search(centre, radius, typeName), centre.x, centre.y, radius);
      if (radius === Infinity || best.length > 0) return best;
    }
  }

  private nearestOf(centre: Centre, candidates: readonly AorObject[]): PhysicalObject[] {
    demandPosition(centre.x, centre.y);
    let best: PhysicalObject[] = [];
    let least = Infinity;
    for (const { $state: body } of candidates) {
      if (body === null || body === centre.$state) continue;
      const distance = this.distance(centre, body);
      if (distance < least) best = [body.owner];
      else if (distance === least) best.push(body.owner);
      least = Math.min(least, distance);
    }
    return best;
  }

  private demandGrid(): Grid {
    return this.grid ?? refuseWithoutGrid();
  }
}
