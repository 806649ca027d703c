// The pairs of a crowd that are near each other, each listed once, by a cell list.
import { Fault } from '../aor/common/fault.ts';
import type { Area } from '../outlines/area.ts';
import type { Crowd } from './crowd.ts';

/** The cells of a row lie together in memory, so narrow ones cost nothing, and fit the reach better. */
const COLUMNS_IN_REACH = 4;
const MAX_PAIRS = 20_000_000;

function rangeOf(values: Float64Array, count: number): [least: number, most: number] {
  let least = Infinity;
  let most = -Infinity;
  for (let index = 0; index < count; index++) {
    if (values[index] < least) least = values[index];
    if (values[index] > most) most = values[index];
  }
  return [least, most];
}

export class Pairs {
  count = 0;
  /** Two indexes in the crowd for each pair, and the x and y from the first to the second. */
  members = new Int32Array(0);
  offsets = new Float64Array(0);

  private readonly area: Area;
  private reach = 0;
  private columns = 1;
  private rows = 1;
  /** The crowd's indexes and positions, cell by cell, and where each cell starts among them. */
  private order = new Int32Array(0);
  private x = new Float64Array(0);
  private y = this.x;
  private starts = this.order;
  /** By index in the crowd. */
  private cells = this.order;

  constructor(area: Area) {
    this.area = area;
  }

  /** Those whose centres are within `reach`, and do not coincide. */
  find(crowd: Crowd, reach: number): void {
    this.reach = reach;
    this.count = 0;
    this.sort(crowd);
    for (let at = 0; at < crowd.count; at++) this.lookOnFrom(at);
  }

  /** To the right in its own row, and to both sides in the next. */
  private lookOnFrom(at: number): void {
    const { columns, rows, starts } = this;
    const { isTorus, width, height } = this.area;
    const cell = this.cells[this.order[at]];
    const row = (cell / columns) | 0;
    const first = row * columns;
    const from = cell - first - COLUMNS_IN_REACH;
    const to = cell - first + COLUMNS_IN_REACH + 1;
    this.scan(at, 0, 0, at + 1, starts[first + Math.min(columns, to)]);
    if (isTorus && to > columns) this.scanRow(at, width, 0, row, 0, to - columns);
    if (row + 1 === rows && !isTorus) return;
    const next = row + 1 < rows ? row + 1 : 0;
    const shiftY = next === 0 ? height : 0;
    this.scanRow(at, 0, shiftY, next, from, to);
    if (isTorus && to > columns) this.scanRow(at, width, shiftY, next, 0, to - columns);
    if (isTorus && from < 0) this.scanRow(at, -width, shiftY, next, from + columns, columns);
  }

  private scanRow(at: number, shiftX: number, shiftY: number, row: number, from: number, to: number): void {
    const { columns, starts } = this;
    this.scan(
      at,
      shiftX,
      shiftY,
      starts[row * columns + Math.max(0, from)],
      starts[row * columns + Math.min(columns, to)],
    );
  }

  private scan(at: number, shiftX: number, shiftY: number, from: number, to: number): void {
    if (2 * (this.count + to - from) > this.members.length) this.grow(this.count + to - from);
    const { x, y, order, members, offsets } = this;
    const self = order[at];
    const ownX = x[at] - shiftX;
    const ownY = y[at] - shiftY;
    const limit = this.reach * this.reach;
    let end = 2 * this.count;
    for (let other = from; other < to; other++) {
      const dx = (offsets[end] = x[other] - ownX);
      const dy = (offsets[end + 1] = y[other] - ownY);
      const squared = dx * dx + dy * dy;
      members[end] = self;
      members[end + 1] = order[other];
      // Without a branch, which could not be foreseen.
      end += (Number(squared < limit) & Number(squared > 0)) << 1;
    }
    this.count = end >> 1;
  }

  private grow(needed: number): void {
    if (needed > MAX_PAIRS) {
      const hint = 'Look for walkers that start on one spot, or for a very large radius, walkSpeed or timeGap.';
      throw new Fault('limit', `At most ${MAX_PAIRS} pairs of walkers may be within reach of each other`, { hint });
    }
    const { members, offsets } = this;
    [this.members, this.offsets] = [new Int32Array(3 * needed), new Float64Array(3 * needed)];
    this.members.set(members);
    this.offsets.set(offsets);
  }

  /** Within a cell, they keep their order. */
  private sort(crowd: Crowd): void {
    const { count, x, y } = crowd;
    if (this.order.length < count) {
      [this.order, this.cells] = [new Int32Array(2 * count), new Int32Array(2 * count)];
      [this.x, this.y] = [new Float64Array(2 * count), new Float64Array(2 * count)];
    }
    this.findCells(crowd);
    const { cells, order } = this;
    const starts = (this.starts = new Int32Array(this.columns * this.rows + 1));
    for (let index = 0; index < count; index++) starts[cells[index]]++;
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    for (let index = count - 1; index >= 0; index--) {
      const at = --starts[cells[index]];
      order[at] = index;
      this.x[at] = x[index];
      this.y[at] = y[index];
    }
  }

  /** A crowd that is spread thin gets larger cells, so that their number follows its size. */
  private findCells({ count, x, y }: Crowd): void {
    const { area, reach, cells } = this;
    const [left, right] = area.isTorus ? [area.left, area.right] : rangeOf(x, count);
    const [bottom, top] = area.isTorus ? [area.bottom, area.top] : rangeOf(y, count);
    const [width, height] = [right - left || reach, top - bottom || reach];
    const side = Math.max(reach, Math.sqrt((width * height) / count / 2), Math.max(width, height) / count / 2);
    const columns = (this.columns = Math.floor((COLUMNS_IN_REACH * width) / side) || 1);
    const rows = (this.rows = Math.floor(height / side) || 1);
    const [across, up] = [columns / width, rows / height];
    for (let index = 0; index < count; index++) {
      const row = Math.min(rows - 1, ((y[index] - bottom) * up) | 0);
      cells[index] = row * columns + Math.min(columns - 1, ((x[index] - left) * across) | 0);
    }
  }
}
