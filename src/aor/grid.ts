// The cells of a grid.
import { Entity, addAccessors } from './entity.ts';
import { Fault } from './fault.ts';
import type { SpaceModel } from './modules.ts';
import type { Run } from './run.ts';

export const MAX_CELLS = 25_000_000;
/** Blind draws before all cells are searched; enough unless nearly all are unfit. */
const BLIND_DRAWS = 200;

export class Cell extends Entity {
  readonly $x: number = 0;
  readonly $y: number = 0;

  constructor(run: Run, x: number, y: number) {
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
    const { space, spaceModel } = this.$run;
    const steps = Math.floor(reach);
    const wraps = spaceModel.geometry === 'Toroidal';
    const spanOf = (at: number, size: number): [number, number] => {
      const half = Math.min(steps, size);
      return [at - half, at - half + (wraps ? Math.min(2 * half, size - 1) : 2 * half)];
    };
    const [[firstX, lastX], [firstY, lastY]] = [spanOf(this.$x, spaceModel.xMax), spanOf(this.$y, spaceModel.yMax)];
    const cells: Cell[] = [];
    for (let x = firstX; x <= lastX; x++) {
      for (let y = firstY; y <= lastY; y++) {
        const cell = space.cell(x, y);
        if (cell !== null && cell !== this) cells.push(cell);
      }
    }
    return cells;
  }
}

addAccessors(Cell.prototype, ['x', 'y', 'posX', 'posY']);

export class Grid {
  private readonly run: Run;
  private readonly model: SpaceModel;
  private readonly build: (run: Run, x: number, y: number) => Cell;
  /** Column by column. Cells with no properties are built when first asked for. */
  private readonly cells: (Cell | undefined)[];
  private isAllBuilt = false;
  // Copies of the model's, which are whole numbers here whatever other runs have stored there.
  private readonly origin: number;
  private readonly columns: number;
  private readonly rows: number;

  constructor(run: Run, model: SpaceModel, build: Grid['build']) {
    const count = model.xMax * model.yMax;
    const { place } = run.definition.space;
    if (count > MAX_CELLS) throw new Fault('limit', `A grid may have at most ${MAX_CELLS} cells`, { place });
    this.run = run;
    this.model = model;
    this.build = build;
    this.origin = model.origin | 0;
    this.columns = model.xMax | 0;
    this.rows = model.yMax | 0;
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
    return index < 0 ? null : (this.cells[index] ?? this.buildAt(index, x, y));
  }

  private buildAt(index: number, x: number, y: number): Cell {
    return (this.cells[index] = this.build(this.run, Math.floor(x) | 0, Math.floor(y) | 0));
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

  /** Each cell that fits is equally likely; null if none does. */
  randomCell(fits: (x: number, y: number) => boolean): Cell | null {
    const { random } = this.run;
    const { origin, columns, rows } = this;
    for (let draw = 0; draw < BLIND_DRAWS; draw++) {
      const index = random.below(columns * rows) | 0;
      const column = (index / rows) | 0;
      const x = origin + column;
      const y = origin + index - column * rows;
      if (fits(x, y)) return this.cell(x, y);
    }
    const fitting = this.region().filter((cell) => fits(cell.$x, cell.$y));
    return fitting[random.below(fitting.length)] ?? null;
  }
}
