// The rectangle that a plane or a grid covers, and its images on a torus.
import { Fault } from '../aor/common/fault.ts';
import type { Located, SpaceModel } from '../aor/common/space-model.ts';
import { wrap } from '../math/angles.ts';
import type { Point } from '../math/points.ts';
import type { Bounds, Piece } from './piece.ts';

export function demandPlace(place: Located): void {
  if (!Number.isFinite(place?.x) || !Number.isFinite(place.y))
    throw new Fault('wrong-value', 'Expected an object with a position, or { x, y }');
}

export class Area implements Bounds {
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly isTorus: boolean;
  /** From the area to itself and, on a torus, to the eight images around it. */
  readonly shifts: readonly Point[];
  /** A length that counts as none: far above rounding, and far below anything that is modelled. */
  readonly hair: number;

  constructor({ kind, origin, xMax, yMax, geometry }: SpaceModel) {
    if (!(xMax > 0)) {
      const hint = 'Use it in the initial state or in a rule.';
      throw new Fault('no-space', 'The space has no size yet, since the globals come before it', { hint });
    }
    // The coordinates of a cell are those of its centre.
    this.left = this.bottom = kind === 'grid' ? origin - 0.5 : 0;
    [this.width, this.height] = [xMax, yMax];
    [this.right, this.top] = [this.left + xMax, this.bottom + yMax];
    this.isTorus = geometry === 'Toroidal';
    const steps = this.isTorus ? [0, -1, 1] : [0];
    this.shifts = steps.flatMap((across) => steps.map((up): Point => [across * xMax, up * yMax]));
    this.hair = 1e-8 * Math.max(xMax, yMax);
  }

  wrapX(x: number): number {
    return this.isTorus && (x < this.left || x >= this.right) ? this.left + wrap(x - this.left, this.width) : x;
  }

  wrapY(y: number): number {
    return this.isTorus && (y < this.bottom || y >= this.top) ? this.bottom + wrap(y - this.bottom, this.height) : y;
  }

  /** Whether a point is at least `margin` inside the borders, of which a torus has none. */
  holds(x: number, y: number, margin = 0): boolean {
    const { left, bottom, right, top } = this;
    return this.isTorus || (x >= left + margin && x <= right - margin && y >= bottom + margin && y <= top - margin);
  }

  /** The shares of the way between two points at which it enters the area and leaves it. */
  sharesInside(from: Point, to: Point): [first: number, last: number] {
    let [first, last] = [0, 1];
    const limits = this.isTorus
      ? []
      : [
          [this.left, this.right],
          [this.bottom, this.top],
        ];
    limits.forEach(([least, most], axis) => {
      const shares = [least - this.hair, most + this.hair].map(
        (limit) => (limit - from[axis]) / (to[axis] - from[axis]),
      );
      [first, last] = [Math.max(first, Math.min(...shares)), Math.min(last, Math.max(...shares))];
    });
    return [first, last];
  }

  withImages(pieces: readonly Piece[]): readonly Piece[] {
    return this.isTorus ? this.shifts.flatMap(([dx, dy]) => pieces.map((piece) => piece.shifted(dx, dy))) : pieces;
  }
}
