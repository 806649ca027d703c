// What code knows as `Space`: distances and neighbours, across the seam of a torus too.
import { cosDeg, shortWay, sinDeg, wrap } from '../../math/angles.ts';
import type { Random } from '../../math/random.ts';
import { Fault } from '../common/fault.ts';
import type { Located, Sighting, SpaceModel } from '../common/space-model.ts';
import type { PhysicalObject } from '../entities/physical-object.ts';
import { Changed, type PhysicalState } from '../entities/physical-state.ts';
import type { Population } from '../entities/population.ts';
import { BodyIndex } from './body-index.ts';
import { demandPosition, type Centre } from './centres.ts';
import { Grid, type Cell, type CellHost } from './grid.ts';
import { allNearest } from './nearest.ts';
import { sizeOf, type SpaceDefinition } from './space-definition.ts';

/** For whoever keeps something that follows from where certain bodies are. */
export interface BodyWatcher {
  /** It has moved or turned. With null, any body may have. */
  noteMove(body: PhysicalState | null): void;
  /** It has come or gone, or changed its shape or its solidity. */
  noteChange(body: PhysicalState): void;
}

// A `for...of` is long in bytecode, and would keep V8 from inlining each move and birth, also where nobody watches.
function tellMove(watchers: readonly BodyWatcher[], body: PhysicalState | null): void {
  for (const watcher of watchers) watcher.noteMove(body);
}

function tellChange(watchers: readonly BodyWatcher[], body: PhysicalState): void {
  for (const watcher of watchers) watcher.noteChange(body);
}

function refuseWithoutGrid(): never {
  throw new Fault('no-grid', 'This needs a grid', { hint: 'Declare a <TwoDimensionalGrid> in <SpaceModel>.' });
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
  private wraps = false;
  /** Infinite along an axis that does not wrap. */
  private periodX = Infinity;
  private periodY = Infinity;
  /** The least coordinate. */
  private readonly origin: number;
  /** Compiled searches call it directly. */
  readonly index: BodyIndex;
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
    this.setSize(sizeOf(this.definition, this.host));
    // Initial values may be random, so such cells are built now, and not in the order in which code asks for them.
    if (this.definition.cellProperties.length > 0) this.grid?.region();
  }

  /** A grid has no cells yet afterwards. */
  setSize(size: readonly number[]): void {
    const { model, host } = this;
    const { buildCell, place } = this.definition;
    [model.xMax, model.yMax, model.zMax] = size;
    if (buildCell) this.grid = new Grid(model, (x, y) => buildCell(host, x, y), place);
    if (model.geometry !== 'Toroidal' || model.kind === 'none') return;
    this.wraps = true;
    this.periodX = model.xMax;
    if (model.kind !== 'lanes') this.periodY = model.yMax;
  }

  startStep(): void {
    this.index.closeScans();
    this.updateGravity();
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
    return this.index.list(this.index.search(centre, radius, typeName));
  }

  bodiesNear(body: PhysicalState, radius: number): PhysicalState[] {
    return this.near(body.owner, radius).map(({ $state }) => $state);
  }

  /** Of several equally near, one at random. */
  nearest(centre: Centre, typeName = 'Physical'): PhysicalObject | null {
    const equals = allNearest(this, this.index, this.population, centre, typeName);
    return equals[equals.length > 1 ? this.random.below(equals.length) : 0] ?? null;
  }

  /** Wrapped on a torus; null outside any other grid. */
  cell(x: number, y: number): Cell | null {
    return this.demandGrid().wrappedCell(x, y);
  }

  /** What `cell` is compiled to where only x and y are read, since on a large grid the cell is seldom in the cache. */
  cellNumber(x: number, y: number): number | null {
    return this.demandGrid().wrappedNumber(x, y);
  }

  /** As `cell.x`, for the number of a cell too. */
  xOf(cell: Located | number): number {
    return typeof cell === 'number' ? (this.grid as Grid).xOfNumber(cell) : cell.x;
  }

  yOf(cell: Located | number): number {
    return typeof cell === 'number' ? (this.grid as Grid).yOfNumber(cell) : cell.y;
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

  /** What `randomEmptyCell` is compiled to where only x and y are read. */
  randomEmptyNumber(): number | null {
    const grid = this.demandGrid();
    return grid.numberAt(grid.randomIndex(this.index.vacancy(grid), this.random));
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
    if (this.watchers !== null) tellMove(this.watchers, body);
  }

  noteChange(body: PhysicalState): void {
    if (this.watchers !== null) tellChange(this.watchers, body);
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

  /** As `noteMove`, for a position that may lie beyond the seam of a torus, or beyond its type's bounds. */
  confine(body: PhysicalState): void {
    if (this.wraps === true) this.wrap(body);
    if (body.type.hasBounds === true) body.owner.$clamp();
    this.noteMove(body);
  }

  /** A rule has written the body's position. */
  noteMove(body: PhysicalState): void {
    body.note(Changed.position);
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

  private wrap(body: PhysicalState): void {
    const { x, y } = body;
    if (!(x > this.origin && x < this.periodX)) body.x = this.wrapX(x);
    if (!(y > this.origin && y < this.periodY)) body.y = this.wrapY(y);
  }

  private get cellsHoldData(): boolean {
    return this.definition.cellProperties.length > 0 || this.host.allowsUndeclaredWrites;
  }

  private demandGrid(): Grid {
    return this.grid ?? refuseWithoutGrid();
  }
}
