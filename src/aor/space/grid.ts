// The cells of a grid.
import { wrap } from '../../math/angles.ts';
import type { Random } from '../../math/random.ts';
import { FreeCells, type CellTest } from '../../spatial/free-cells.ts';
import { Fault, mindMemory } from '../common/fault.ts';
import type { SpaceModel } from '../common/space-model.ts';
import { Entity, addAccessors, reserveFields, type EntityHost } from '../entities/entity.ts';

export const MAX_CELLS = 25_000_000;
/** Blind draws before the free cells are counted; enough unless nearly all are unfit. */
const BLIND_DRAWS = 200;

export interface CellHost extends EntityHost {
  readonly space: { readonly grid: Grid | null };
}

export type CellFactory = (x: number, y: number) => Cell;

export class Cell extends Entity {
  declare readonly $run: CellHost;
  readonly $x: number;
  readonly $y: number;

  constructor(run: CellHost, x: number, y: number) {
    super(run);
    this.$x = x;
    this.$y = y;
  }

  get x(): number {
    return this.$x;
  }

  get y(): number {
    return this.$y;
  }

  get posX(): number {
    return this.$x;
  }

  get posY(): number {
    return this.$y;
  }

  /** The other cells within `reach` along both axes, each once. */
  near(reach: number): Cell[] {
    return (this.$run.space.grid as Grid).around(this, reach);
  }
}

// A search asks its centre for `$state`, and reading what an entity lacks is slow.
reserveFields(Cell.prototype, ['$x', '$y', '$state']);
addAccessors(Cell.prototype, ['x', 'y', 'posX', 'posY']);

export class Grid {
  /** Told of each write to a cell, while code runs in a synchronous loop. */
  watcher: { note(cell: Cell, field: string): void } | null = null;
  private readonly model: SpaceModel;
  private readonly build: CellFactory;
  private readonly place: number;
  /** Column by column. Cells with no properties are built when first asked for. */
  private readonly cells: (Cell | undefined)[];
  private isAllBuilt = false;
  // Copies of the model's, which are whole numbers here whatever other runs have stored there.
  private readonly origin: number;
  private readonly columns: number;
  private readonly rows: number;
  /** How many bits the row takes in the number of a cell. */
  private readonly rowBits: number;

  /** `place` is that of the space element. */
  constructor(model: SpaceModel, build: CellFactory, place: number) {
    const count = model.xMax * model.yMax;

    if (count > MAX_CELLS) throw new Fault('limit', `A grid may have at most ${MAX_CELLS} cells`, { place });
    this.place = place;
    this.model = model;
    this.build = build;
    this.origin = model.origin | 0;
    this.columns = model.xMax | 0;
    this.rows = model.yMax | 0;
    this.rowBits = 32 - Math.clz32(this.rows);
    this.cells = new Array<Cell | undefined>(count);
  }

  /** Counts column by column; -1 outside the grid. A position between cells counts as the cell below it. */
  indexOf(x: number, y: number): number {
    const { origin, columns, rows } = this;
    const column = Math.floor(x) - origin;
    const row = Math.floor(y) - origin;
    return column >= 0 && column < columns && row >= 0 && row < rows ? (column * rows + row) | 0 : -1;
  }

  /** Null outside the grid, even on a torus. */
  cell(x: number, y: number): Cell | null {
    const index = this.indexOf(x, y);
    return index < 0 ? null : this.cellAt(index);
  }

  /** As `indexOf`, but -1 between cells too. */
  indexOfCell(x: number, y: number): number {
    const column = x - this.origin;
    const row = y - this.origin;
    const isCell = (x | 0) === x && (y | 0) === y && (column | row) >= 0 && column < this.columns && row < this.rows;
    return isCell ? column * this.rows + row : -1;
  }

  /** As `cell`, but wrapped on a torus. It is short, so that it is inlined into rules. */
  wrappedCell(x: number, y: number): Cell | null {
    const index = this.indexOfCell(x, y);
    return (index < 0 ? undefined : this.cells[index]) ?? this.findCell(x, y);
  }

  private findCell(x: number, y: number): Cell | null {
    const index = this.findIndex(x, y);
    return index < 0 ? null : this.cellAt(index);
  }

  /**
   * As `wrappedCell`, but gives the cell's number: its column in the high bits, and its row from 1 in the low ones. So it is
   * never 0, and tells both without a division.
   */
  wrappedNumber(x: number, y: number): number | null {
    if (this.indexOfCell(x, y) < 0) return this.numberAt(this.findIndex(x, y));
    return ((x - this.origin) << this.rowBits) | (y - this.origin + 1);
  }

  /** The number of the cell with this index; null for -1. */
  numberAt(index: number): number | null {
    return index < 0 ? null : ((index / this.rows) << this.rowBits) | ((index % this.rows) + 1);
  }

  xOfNumber(number: number): number {
    return this.origin + (number >> this.rowBits);
  }

  yOfNumber(number: number): number {
    return this.origin + (number & ~(-1 << this.rowBits)) - 1;
  }

  private findIndex(x: number, y: number): number {
    const { origin, columns, rows } = this;
    if (this.model.geometry !== 'Toroidal') return this.indexOf(x, y);
    return Number.isFinite(x + y)
      ? this.indexOf(origin + wrap(x - origin, columns), origin + wrap(y - origin, rows))
      : -1;
  }

  private buildAt(index: number): Cell {
    mindMemory(index, 'More cells', this.place);
    return (this.cells[index] = this.build(this.xAt(index), this.yAt(index)));
  }

  /** Column by column, starting on the far side of a seam where there is one. */
  around(centre: Cell, reach: number): Cell[] {
    const { origin, columns, rows, cells } = this;
    const [column, row] = [centre.$x - origin, centre.$y - origin];
    const steps = Math.floor(reach);
    const isInside = column >= steps && row >= steps && column + steps < columns && row + steps < rows;
    if (!isInside || !this.isAllBuilt || steps < 0) return this.aroundAtEdge(centre, steps);
    const side = 2 * steps + 1;
    const found = new Array<Cell>(side * side - 1);
    const own = column * rows + row;
    let count = 0;
    for (let middle = own - steps * rows; middle <= own + steps * rows; middle += rows) {
      for (let index = middle - steps; index <= middle + steps; index++) {
        if (index !== own) found[count++] = cells[index] as Cell;
      }
    }
    return found;
  }

  private aroundAtEdge(centre: Cell, steps: number): Cell[] {
    const { columns, rows } = this;
    const wraps = this.model.geometry === 'Toroidal';
    const firstX = centre.$x - Math.min(steps, columns);
    const firstY = centre.$y - Math.min(steps, rows);
    const lastX = firstX + Math.min(2 * (centre.$x - firstX), wraps ? columns - 1 : Infinity);
    const lastY = firstY + Math.min(2 * (centre.$y - firstY), wraps ? rows - 1 : Infinity);
    const found: Cell[] = [];
    for (let x = firstX; x <= lastX; x++) {
      for (let y = firstY; y <= lastY; y++) {
        const cell = this.wrappedCell(x, y);
        if (cell !== null && cell !== centre) found.push(cell);
      }
    }
    return found;
  }

  /** The cells of a rectangle, bounds included, x in the outer loop. What lies outside the grid is left out. */
  region(startX?: number, endX?: number, startY?: number, endY?: number): readonly Cell[] {
    const isWhole = (startX ?? endX ?? startY ?? endY) === undefined;
    if (isWhole && this.isAllBuilt) return this.cells as Cell[];
    const { origin, xMax, yMax } = this.model;
    const cells: Cell[] = [];
    for (let x = Math.max(origin, startX ?? origin); x <= Math.min(origin + xMax - 1, endX ?? Infinity); x++) {
      for (let y = Math.max(origin, startY ?? origin); y <= Math.min(origin + yMax - 1, endY ?? Infinity); y++) {
        cells.push(this.cell(x, y) as Cell);
      }
    }
    this.isAllBuilt ||= isWhole;
    return cells;
  }

  /** Those that code has met, column by column. */
  built(): Cell[] {
    return this.cells.filter((cell) => cell !== undefined);
  }

  /** Takes a cell from a snapshot. */
  adopt(cell: Cell): void {
    this.cells[this.indexOf(cell.$x, cell.$y)] = cell;
  }

  xAt(index: number): number {
    return this.origin + ((index / this.rows) | 0);
  }

  yAt(index: number): number {
    return this.origin + (index % this.rows);
  }

  cellAt(index: number): Cell {
    return this.cells[index] ?? this.buildAt(index);
  }

  /** The index of a free cell, each equally likely; -1 if none is. */
  randomIndex(test: CellTest, random: Random): number {
    const count = this.cells.length;
    for (let draw = 0; draw < BLIND_DRAWS; draw++) {
      const index = random.below(count) | 0;
      if (test.isFree(index)) return index;
    }
    const free = test.freeCells?.() ?? new FreeCells(test, count);
    return free.at(random.below(free.count));
  }
}
