// The circle that a search on a plane asks about. Its numbers are fields because V8 reads a field as a raw double,
// while it unpacks an argument anew in every round of a loop.

/** Times this, any normal number gives just over half of its last place. */
const JUST_OVER_HALF_ULP = (Number.EPSILON / 2) * (1 + Number.EPSILON);

/** The largest number whose root is at most `radius`, so that comparing squares agrees with `Space.distance` to the bit. */
function largestSquareWithin(radius: number): number {
  for (let square = radius * radius; ;) {
    const next = square + square * JUST_OVER_HALF_ULP;
    if (!(next > square && Math.sqrt(next) <= radius)) return square;
    square = next;
  }
}

export class QueryCircle {
  x = NaN;
  y = NaN;
  /** How far to look for buckets. */
  reach = NaN;
  squaredRadius = NaN;
  private radius = NaN;

  /** `extent` is the size of the coordinates in the space. */
  setRadius(radius: number, extent: number): void {
    if (radius === this.radius) return;
    this.radius = radius;
    this.squaredRadius = largestSquareWithin(radius);
    // A little more than the radius, or rounding could leave out a bucket whose edge lies just that far away.
    // Any reach above 1e15 covers every bucket as well, and would lose the point's own position in rounding.
    this.reach = Math.min(radius, 1e15) + 1e-12 * extent;
  }
}
