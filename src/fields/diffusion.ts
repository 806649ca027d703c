// Diffusion and decay on a lattice. Both methods only add shares of what is there, so no value becomes negative, and
// what one cell loses another gains.
import { exp } from '../math/portable.ts';
import { Side, type Lattice } from './lattice.ts';

/** The most that a cell gives to one neighbour in a pass. At a sixth, the leading errors in time and space cancel. */
const MOST_SHARE = 1 / 6;
/** Past this, implicit passes cost less. */
const MOST_EXPLICIT_PASSES = 1000;
/** The peak of a drop is then off by 0.75 / 100. */
const IMPLICIT_PASSES = 100;

/** What a cell gives to a neighbour in its row and in its column, and what decay leaves of it. */
interface Shares {
  readonly across: number;
  readonly up: number;
  readonly kept: number;
}

/** For a cell at an edge of the lattice, or with a closed side. */
function inflow(lattice: Lattice, from: Float64Array, column: number, row: number, { across, up }: Shares): number {
  const cell = row * lattice.columns + column;
  const closed = lattice.closed[cell];
  const own = from[cell];
  const left = closed & Side.left ? own : from[lattice.cell(column - 1, row)];
  const right = closed & Side.right ? own : from[lattice.cell(column + 1, row)];
  const below = closed & Side.below ? own : from[lattice.cell(column, row - 1)];
  const above = closed & Side.above ? own : from[lattice.cell(column, row + 1)];
  return across * (left + right - 2 * own) + up * (below + above - 2 * own);
}

/** Forward in time and centred in space, as if no side were closed. It leaves out the edges. */
function openPass({ columns, rows }: Lattice, from: Float64Array, to: Float64Array, shares: Shares): void {
  const across = shares.kept * shares.across;
  const up = shares.kept * shares.up;
  const stay = shares.kept - 2 * (across + up);
  for (let row = 1; row < rows - 1; row++) {
    for (let cell = row * columns + 1, end = cell + columns - 2; cell < end; cell++) {
      const sides = from[cell - 1] + from[cell + 1];
      to[cell] = stay * from[cell] + across * sides + up * (from[cell - columns] + from[cell + columns]);
    }
  }
}

function explicitPass(lattice: Lattice, from: Float64Array, to: Float64Array, shares: Shares): void {
  const { columns } = lattice;
  openPass(lattice, from, to, shares);
  for (const cell of lattice.irregularCells()) {
    const row = Math.floor(cell / columns);
    to[cell] = shares.kept * (from[cell] + inflow(lattice, from, cell - row * columns, row, shares));
  }
}

/** Backward Euler along one row or column, which may be a ring. It is Gaussian elimination without a subtraction. */
class Line {
  private readonly length: number;
  private readonly stride: number;
  /** The side toward the next cell. */
  private readonly side: number;
  /** By place in the line, the shares of the next cell and of the last one in a cell's new value. */
  private readonly ofNext: Float64Array;
  private readonly ofLast: Float64Array;

  constructor(length: number, stride: number, side: number) {
    [this.length, this.stride, this.side] = [length, stride, side];
    [this.ofNext, this.ofLast] = [new Float64Array(length), new Float64Array(length)];
  }

  solve(values: Float64Array, closed: Uint8Array, first: number, share: number): void {
    const { length, stride, side, ofNext, ofLast } = this;
    const last = first + (length - 1) * stride;
    let toLast = closed[last] & side ? 0 : share;
    let weight = 1;
    let lastWeight = 0;
    for (let at = 0, cell = first; cell < last; at++, cell += stride) {
      const toNext = closed[cell] & side ? 0 : share;
      const sum = weight + toNext + toLast;
      ofNext[at] = toNext / sum;
      ofLast[at] = toLast / sum;
      values[cell + stride] += ofNext[at] * values[cell];
      values[last] += ofLast[at] * values[cell];
      values[cell] /= sum;
      lastWeight += ofLast[at] * weight;
      weight = 1 + ofNext[at] * weight;
      toLast *= ofNext[at];
    }
    values[last] /= weight + lastWeight;
    for (let at = length - 2, cell = last - stride; at >= 0; at--, cell -= stride)
      values[cell] += ofNext[at] * values[cell + stride] + ofLast[at] * values[last];
  }
}

function diffuseImplicitly({ columns, rows, closed }: Lattice, values: Float64Array, across: number, up: number): void {
  const [alongRow, alongColumn] = [new Line(columns, 1, Side.right), new Line(rows, columns, Side.above)];
  for (let pass = 0; pass < IMPLICIT_PASSES; pass++) {
    for (let row = 0; row < rows; row++) alongRow.solve(values, closed, row * columns, across / IMPLICIT_PASSES);
    for (let column = 0; column < columns; column++) alongColumn.solve(values, closed, column, up / IMPLICIT_PASSES);
  }
}

export class Diffusion {
  private spare = new Float64Array(0) as Float64Array;

  /** `spread` is the coefficient of diffusion times the time, and `decay` likewise. Returns the new values. */
  advance(lattice: Lattice, values: Float64Array, spread: number, decay: number): Float64Array {
    const { cellWidth, cellHeight } = lattice;
    const [across, up] = [spread / (cellWidth * cellWidth), spread / (cellHeight * cellHeight)];
    const passes = Math.ceil(Math.max(across, up) / MOST_SHARE);
    if (passes > 0 && passes <= MOST_EXPLICIT_PASSES) {
      const shares = { across: across / passes, up: up / passes, kept: exp(-decay / passes) };
      if (this.spare.length === 0) this.spare = new Float64Array(values.length);
      for (let pass = 0; pass < passes; pass++) {
        explicitPass(lattice, values, this.spare, shares);
        [values, this.spare] = [this.spare, values];
      }
      return values;
    }
    if (passes > 0) diffuseImplicitly(lattice, values, across, up);
    const kept = exp(-decay);
    if (kept < 1) for (let cell = 0; cell < values.length; cell++) values[cell] *= kept;
    return values;
  }
}
