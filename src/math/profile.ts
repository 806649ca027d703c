// The graph of a function of x over a range, as cubic pieces that are each nearly straight.

/** A quantity along the graph, from a point on it and the slope there. */
export type Measure = (x: number, y: number, slope: number) => number;

/** The coefficients of a piece, by rising powers of the distance from its first knot. */
export type Cubic = readonly [number, number, number, number];

const MOST_REFINEMENTS = 30;
/** A root is found once the guess moves by less than this share of its piece. */
const ROOT_TOLERANCE = 1e-13;

export const cubicAt = ([c0, c1, c2, c3]: Cubic, u: number): number => c0 + u * (c1 + u * (c2 + u * c3));
export const cubicSlopeAt = ([, c1, c2, c3]: Cubic, u: number): number => c1 + u * (2 * c2 + 3 * u * c3);

export class Profile {
  /** Ascending; one more than there are pieces. */
  readonly knots: readonly number[];
  readonly pieces: readonly Cubic[];
  readonly x0: number;
  readonly x1: number;
  /** No part lies below or above these. */
  readonly minY: number = Infinity;
  readonly maxY: number = -Infinity;
  /** The same for each piece. */
  readonly lows: number[] = [];
  readonly highs: number[] = [];

  constructor(knots: readonly number[], pieces: readonly Cubic[]) {
    this.knots = knots;
    this.pieces = pieces;
    this.x0 = knots[0];
    this.x1 = knots[pieces.length];
    for (const [i, piece] of pieces.entries()) {
      // A cubic stays within the hull of its four Bézier points.
      const width = knots[i + 1] - knots[i];
      const end = cubicAt(piece, width);
      const hull = [piece[0], piece[0] + (piece[1] * width) / 3, end - (cubicSlopeAt(piece, width) * width) / 3, end];
      this.lows.push(Math.min(...hull));
      this.highs.push(Math.max(...hull));
      this.minY = Math.min(this.minY, this.lows[i]);
      this.maxY = Math.max(this.maxY, this.highs[i]);
    }
  }

  heightAt(x: number): number {
    const i = this.pieceAt(x);
    return cubicAt(this.pieces[i], x - this.knots[i]);
  }

  slopeAt(x: number): number {
    const i = this.pieceAt(x);
    return cubicSlopeAt(this.pieces[i], x - this.knots[i]);
  }

  /** False if no part is within `reach` of (x, y) along both axes. It is far quicker than a search. */
  mayReach(x: number, y: number, reach: number): boolean {
    if (x + reach < this.x0 || x - reach > this.x1) return false;
    for (let i = this.pieceAt(x - reach); i < this.pieces.length && this.knots[i] <= x + reach; i++) {
      if (this.lows[i] <= y + reach && this.highs[i] >= y - reach) return true;
    }
    return false;
  }

  /** Visits the local minima, from about `from` to `to`, of the quantity whose derivative by x is `gradient`. */
  minima(from: number, to: number, gradient: Measure, visit: (x: number) => void): void {
    const { knots } = this;
    const [first, last] = [this.pieceAt(from), this.pieceAt(to)];
    let wasFalling = first === 0;
    for (let i = first; i <= last; i++) {
      const [atStart, atEnd] = [this.measure(i, knots[i], gradient), this.measure(i, knots[i + 1], gradient)];
      if (wasFalling && atStart >= 0) visit(knots[i]);
      if (atStart < 0 && atEnd >= 0) visit(this.root(i, gradient, atStart, atEnd));
      wasFalling = atEnd < 0;
    }
    if (wasFalling && last === this.pieces.length - 1) visit(this.x1);
  }

  /** Visits the x of each point that is nearer to (x, y) than its neighbours, at least those within `reach`. */
  feet(x: number, y: number, reach: number, visit: (footX: number) => void): void {
    if (!this.mayReach(x, y, reach)) return;
    this.minima(x - reach, x + reach, (atX, atY, slope) => atX - x + (atY - y) * slope, visit);
  }

  /** The x of the point that is nearest to (x, y), if any is within `reach`; else of one that is not. */
  nearest(x: number, y: number, reach = Infinity): number {
    const squaredDistance = (footX: number): number => {
      const dy = this.heightAt(footX) - y;
      return (footX - x) * (footX - x) + dy * dy;
    };
    let best = Math.min(Math.max(x, this.x0), this.x1);
    let least = squaredDistance(best);
    this.feet(x, y, Math.min(Math.sqrt(least), reach), (footX) => {
      const squared = squaredDistance(footX);
      if (squared < least) [best, least] = [footX, squared];
    });
    return best;
  }

  /** How far a ray with a unit direction runs before it crosses the graph; infinite if not within `reach`. */
  rayEntry(x: number, y: number, directionX: number, directionY: number, reach = Infinity): number {
    const { knots } = this;
    const side: Measure = (atX, atY) => (atY - y) * directionX - (atX - x) * directionY;
    const endX = directionX === 0 ? x : x + reach * directionX;
    let entry = Infinity;
    for (let i = this.pieceAt(Math.min(x, endX)), last = this.pieceAt(Math.max(x, endX)); i <= last; i++) {
      const [atStart, atEnd] = [this.measure(i, knots[i], side), this.measure(i, knots[i + 1], side)];
      if (atStart * atEnd > 0) continue;
      const crossing = this.root(i, side, atStart, atEnd);
      const along = (crossing - x) * directionX + (this.heightAt(crossing) - y) * directionY;
      if (along >= 0 && along <= reach && along < entry) entry = along;
    }
    return entry;
  }

  /** The first or the last, for an x outside the range. */
  private pieceAt(x: number): number {
    let [low, high] = [0, this.pieces.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.knots[middle] <= x) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** A knot has one height for both of its pieces, so that nothing slips between them. */
  private measure(i: number, x: number, quantity: Measure): number {
    const u = x - this.knots[i];
    const y = x === this.knots[i + 1] && x < this.x1 ? this.pieces[i + 1][0] : cubicAt(this.pieces[i], u);
    return quantity(x, y, cubicSlopeAt(this.pieces[i], u));
  }

  /** The Illinois method, on a piece at whose ends the quantity differs in sign. */
  private root(i: number, quantity: Measure, atStart: number, atEnd: number): number {
    let [kept, atKept, guess, atGuess] = [this.knots[i], atStart, this.knots[i + 1], atEnd];
    const tolerance = ROOT_TOLERANCE * (guess - kept);
    for (let round = 0; round < MOST_REFINEMENTS && atGuess !== 0; round++) {
      const next = guess - (atGuess * (guess - kept)) / (atGuess - atKept);
      if (Math.abs(next - guess) <= tolerance) return next;
      const atNext = this.measure(i, next, quantity);
      if (atNext * atGuess < 0) [kept, atKept] = [guess, atGuess];
      else atKept /= 2;
      [guess, atGuess] = [next, atNext];
    }
    return guess;
  }
}
