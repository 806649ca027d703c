// Finds bodies by where their centres are now. Rules move bodies between queries, so each move is filed at once.
import type { SpaceModel } from './modules.ts';
import type { PhysicalState } from './physical-state.ts';

/** One side of the space, cut into strips. What lies outside falls in the nearest strip, or wraps on a torus. */
class Axis {
  readonly count: number;
  private readonly origin: number;
  private readonly stripsPerUnit: number;
  private readonly wraps: boolean;

  constructor(origin: number, length: number, stripWidth: number, wraps: boolean) {
    this.count = length > 0 ? Math.max(1, Math.floor(length / stripWidth)) : 1;
    this.origin = origin;
    this.stripsPerUnit = length > 0 ? this.count / length : 0;
    this.wraps = wraps;
  }

  /** Not yet wrapped. */
  stripOf(coordinate: number): number {
    const strip = Math.floor((coordinate - this.origin) * this.stripsPerUnit) || 0;
    return this.wraps ? strip : Math.max(0, Math.min(this.count - 1, strip));
  }

  wrap(strip: number): number {
    return strip >= 0 && strip < this.count ? strip : ((strip % this.count) + this.count) % this.count || 0;
  }

  /** How many strips, each counted once, lie from `first` to the one that holds `end`. */
  span(first: number, end: number): number {
    return Math.min(this.count, this.stripOf(end) - first + 1);
  }
}

const BODIES_PER_BUCKET = 2;

export class PositionIndex {
  private readonly xs: Axis;
  private readonly ys: Axis;
  private readonly buckets: PhysicalState[][];
  /** Past this many bodies the buckets are too crowded, and a new index is due. */
  private readonly capacity: number;
  private size = 0;

  constructor(space: SpaceModel, bodies: readonly PhysicalState[]) {
    const isGrid = space.kind === 'grid';
    // Nearness on lanes goes by x alone.
    const height = space.kind === 'lanes' ? 0 : space.yMax;
    const bucketCount = Math.max(1, bodies.length / BODIES_PER_BUCKET);
    const even = Math.max(Math.sqrt((space.xMax * height) / bucketCount), Math.max(space.xMax, height) / bucketCount);
    const width = isGrid ? Math.max(1, Math.floor(even / 2)) : even;
    const origin = isGrid ? space.origin - 0.5 : 0;
    const wraps = space.geometry === 'Toroidal';
    this.xs = new Axis(origin, space.xMax, width, wraps);
    this.ys = new Axis(origin, height, width, wraps);
    this.buckets = Array.from({ length: this.xs.count * this.ys.count }, () => []);
    this.capacity = 4 * bodies.length + 16;
    for (const body of bodies) this.add(body);
  }

  get isCrowded(): boolean {
    return this.size > this.capacity;
  }

  add(body: PhysicalState): void {
    body.bucket = this.bucketOf(body);
    this.buckets[body.bucket].push(body);
    this.size++;
  }

  remove(body: PhysicalState): void {
    const bucket = this.buckets[body.bucket];
    bucket[bucket.indexOf(body)] = bucket[bucket.length - 1];
    bucket.pop();
    body.bucket = -1;
    this.size--;
  }

  refile(body: PhysicalState): void {
    if (this.bucketOf(body) === body.bucket) return;
    this.remove(body);
    this.add(body);
  }

  /** The bodies within `reach` of a point along both axes that pass `test`, in no order. `test` sees others too. */
  search(x: number, y: number, reach: number, test: (body: PhysicalState) => boolean): PhysicalState[] {
    const { xs, ys, buckets } = this;
    const found: PhysicalState[] = [];
    // Any larger reach covers every strip as well, and would lose the point's own position in rounding.
    const limited = Math.min(reach, 1e15);
    const [firstColumn, firstRow] = [xs.stripOf(x - limited), ys.stripOf(y - limited)];
    const [columns, rows] = [xs.span(firstColumn, x + limited), ys.span(firstRow, y + limited)];
    const [startColumn, startRow] = [xs.wrap(firstColumn), ys.wrap(firstRow)];
    for (let row = 0; row < rows; row++) {
      const rowStart = ys.wrap(startRow + row) * xs.count;
      for (let column = 0; column < columns; column++) {
        for (const body of buckets[rowStart + xs.wrap(startColumn + column)]) if (test(body)) found.push(body);
      }
    }
    return found;
  }

  private bucketOf({ x, y }: PhysicalState): number {
    const { xs, ys } = this;
    return ys.wrap(ys.stripOf(y)) * xs.count + xs.wrap(xs.stripOf(x));
  }
}
