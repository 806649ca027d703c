// A uniform grid over pieces: which lie near a point, and whether any is in the way of a straight line.
import { clamp } from '../aor/entities/entity.ts';
import type { Area } from './area.ts';
import type { Bounds, Piece } from './piece.ts';

const CELLS_PER_PIECE = 4;
const NONE: readonly Piece[] = [];

export class PieceIndex {
  /** With their images on a torus. */
  readonly pieces: readonly Piece[];
  private readonly left: number;
  private readonly bottom: number;
  private readonly side: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly cells: (Piece[] | undefined)[];
  /** What was in the way of one line is often in the way of the next. */
  private lastBlocker: Piece | null = null;

  /** No question may reach farther from a point or a line than `reach`. */
  constructor(area: Area, pieces: readonly Piece[], reach: number) {
    this.pieces = area.withImages(pieces);
    const beyond = area.isTorus ? 1 : 0;
    const [width, height] = [(1 + 2 * beyond) * area.width, (1 + 2 * beyond) * area.height];
    [this.left, this.bottom] = [area.left - beyond * area.width, area.bottom - beyond * area.height];
    const count = CELLS_PER_PIECE * this.pieces.length + 1;
    this.side = Math.max(Math.sqrt((width * height) / count), Math.max(width, height) / count, reach);
    [this.columns, this.rows] = [Math.ceil(width / this.side), Math.ceil(height / this.side)];
    this.cells = new Array<undefined>(this.columns * this.rows).fill(undefined);
    for (const piece of this.pieces) this.forCells(piece, reach, (cell) => (this.cells[cell] ??= []).push(piece));
  }

  /** All that are within reach of the point, and some more. */
  near(x: number, y: number): readonly Piece[] {
    return this.cells[this.columnOf(x) * this.rows + this.rowOf(y)] ?? NONE;
  }

  /** The same for a box. */
  nearBox(box: Bounds): Set<Piece> {
    const found = new Set<Piece>();
    this.forCells(box, 0, (cell) => this.cells[cell]?.forEach((piece) => found.add(piece)));
    return found;
  }

  isNear(x: number, y: number, reach: number): boolean {
    const near = this.near(x, y);
    for (let index = 0; index < near.length; index++) if (near[index].isNear(x, y, reach)) return true;
    return false;
  }

  /** Whether the line keeps `clearance` from every piece. Cells are visited from its start on. */
  isClear(fromX: number, fromY: number, toX: number, toY: number, clearance: number): boolean {
    if (this.lastBlocker?.blocks(fromX, fromY, toX, toY, clearance)) return false;
    const last = this.columnOf(toX);
    const across = toX > fromX ? 1 : -1;
    const up = toY > fromY ? 1 : -1;
    let row = this.rowOf(fromY);
    let tested: Piece | null = null;
    for (let column = this.columnOf(fromX); ; column += across) {
      const exitX = this.left + (across > 0 ? column + 1 : column) * this.side;
      const share = column === last ? 1 : clamp((exitX - fromX) / (toX - fromX), 0, 1);
      const lastRow = this.rowOf(fromY + share * (toY - fromY));
      for (; ; row += up) {
        const cell = this.cells[column * this.rows + row] ?? NONE;
        for (let index = 0; index < cell.length; index++) {
          if (cell[index] === tested) continue;
          tested = cell[index];
          if (!tested.blocks(fromX, fromY, toX, toY, clearance)) continue;
          this.lastBlocker = tested;
          return false;
        }
        if ((lastRow - row) * up <= 0) break;
      }
      if (column === last) return true;
    }
  }

  private forCells({ left, bottom, right, top }: Bounds, margin: number, visit: (cell: number) => unknown): void {
    const [lastColumn, lastRow] = [this.columnOf(right + margin), this.rowOf(top + margin)];
    for (let column = this.columnOf(left - margin); column <= lastColumn; column++)
      for (let row = this.rowOf(bottom - margin); row <= lastRow; row++) visit(column * this.rows + row);
  }

  private columnOf(x: number): number {
    return Math.max(0, Math.min(this.columns - 1, Math.floor((x - this.left) / this.side)));
  }

  private rowOf(y: number): number {
    return Math.max(0, Math.min(this.rows - 1, Math.floor((y - this.bottom) / this.side)));
  }
}
