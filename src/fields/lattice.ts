// The cells of a field: where they lie, and which of their sides are closed. They are numbered row by row from below.
import { Fault } from '../aor/common/fault.ts';
import { clamp } from '../aor/entities/entity.ts';
import type { Area } from '../outlines/area.ts';
import type { Piece } from '../outlines/piece.ts';
import { PieceIndex } from '../outlines/piece-index.ts';

export const MAX_FIELD_CELLS = 25_000_000;
export const TOO_MANY_CELLS = {
  message: `A field may have at most ${MAX_FIELD_CELLS} cells`,
  hint: 'Make cellSize larger.',
};

/** Bits of `Lattice.closed`. */
export const Side = { left: 1, right: 2, below: 4, above: 8, isNearWall: 16 } as const;

/** A length that is a whole number of cells but for rounding gets no more. */
export const cellsAlong = (length: number, cellSize: number): number => Math.ceil((length / cellSize) * (1 - 1e-12));

export class Lattice {
  readonly area: Area;
  readonly columns: number;
  readonly rows: number;
  /** Both are the stated size, unless a torus has no room for a whole number of such cells. */
  readonly cellWidth: number;
  readonly cellHeight: number;
  readonly closed: Uint8Array;
  private irregular: number[] | null = null;
  private walls: PieceIndex | null = null;
  private pieces: readonly Piece[] | null = null;

  constructor(area: Area, cellSize: number) {
    this.area = area;
    [this.columns, this.rows] = [cellsAlong(area.width, cellSize), cellsAlong(area.height, cellSize)];
    if (this.columns * this.rows > MAX_FIELD_CELLS) throw new Fault('limit', TOO_MANY_CELLS.message, TOO_MANY_CELLS);
    this.cellWidth = area.isTorus ? area.width / this.columns : cellSize;
    this.cellHeight = area.isTorus ? area.height / this.rows : cellSize;
    this.closed = new Uint8Array(this.columns * this.rows);
    this.closeBorders();
  }

  centreX(column: number): number {
    return this.area.left + (column + 0.5) * this.cellWidth;
  }

  centreY(row: number): number {
    return this.area.bottom + (row + 0.5) * this.cellHeight;
  }

  /** In cells, from the left. */
  across(x: number): number {
    return (x - this.area.left) / this.cellWidth;
  }

  up(y: number): number {
    return (y - this.area.bottom) / this.cellHeight;
  }

  /** Past a border it is the cell at that border; a torus wraps. */
  cell(column: number, row: number): number {
    const { columns, rows } = this;
    if (column >= 0 && column < columns && row >= 0 && row < rows) return row * columns + column;
    if (!this.area.isTorus) return clamp(row, 0, rows - 1) * columns + clamp(column, 0, columns - 1);
    return (((row % rows) + rows) % rows) * columns + (((column % columns) + columns) % columns);
  }

  /** Whether no wall stands between a point and the centre of a cell. */
  sees(x: number, y: number, column: number, row: number): boolean {
    return this.walls?.isClear(x, y, this.centreX(column), this.centreY(row), this.area.hair) ?? true;
  }

  /** A side is closed where a wall, however thin, lies between the centres of its two cells. */
  setWalls(pieces: readonly Piece[]): void {
    if (pieces === this.pieces) return;
    this.pieces = pieces;
    this.walls = new PieceIndex(this.area, pieces, this.area.hair);
    this.irregular = null;
    this.closed.fill(0);
    this.closeBorders();
    for (const piece of this.walls.pieces) this.closeAround(piece);
  }

  /** Those at an edge of the lattice, or with a closed side. */
  irregularCells(): readonly number[] {
    if (this.irregular !== null) return this.irregular;
    const { closed, columns, rows } = this;
    const cells: number[] = [];
    for (let row = 0, cell = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++, cell++) {
        const isAtEdge = row === 0 || column === 0 || row === rows - 1 || column === columns - 1;
        if (isAtEdge || closed[cell] & ~Side.isNearWall) cells.push(cell);
      }
    }
    return (this.irregular = cells);
  }

  private closeBorders(): void {
    const { closed, columns, rows } = this;
    if (this.area.isTorus) return;
    for (let row = 0; row < rows; row++) {
      closed[row * columns] |= Side.left;
      closed[(row + 1) * columns - 1] |= Side.right;
    }
    for (let column = 0; column < columns; column++) {
      closed[column] |= Side.below;
      closed[(rows - 1) * columns + column] |= Side.above;
    }
  }

  private closeAround(piece: Piece): void {
    const { closed, cellWidth, cellHeight, area } = this;
    const span = (from: number, to: number, count: number): number[] => [
      Math.max(0, Math.floor(from) - 2),
      Math.min(count - 1, Math.floor(to) + 2),
    ];
    const [firstColumn, lastColumn] = span(this.across(piece.left), this.across(piece.right), this.columns);
    const [firstRow, lastRow] = span(this.up(piece.bottom), this.up(piece.top), this.rows);
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const [x, y, cell] = [this.centreX(column), this.centreY(row), this.cell(column, row)];
        if (!piece.isNear(x, y, cellWidth + cellHeight)) continue;
        closed[cell] |= Side.isNearWall;
        if (!(closed[cell] & Side.right) && piece.blocks(x, y, x + cellWidth, y, area.hair)) {
          closed[cell] |= Side.right;
          closed[this.cell(column + 1, row)] |= Side.left;
        }
        if (!(closed[cell] & Side.above) && piece.blocks(x, y, x, y + cellHeight, area.hair)) {
          closed[cell] |= Side.above;
          closed[this.cell(column, row + 1)] |= Side.below;
        }
      }
    }
  }
}
