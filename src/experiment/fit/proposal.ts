// Where a round of a fit draws its points: normal clouds around earlier points, within the unit cube.
import { exp } from '../../math/portable.ts';
import type { Random } from '../../math/random.ts';

export type Point = readonly number[];

/** Keeps the clouds from becoming flat. It is a variance, far below the square of the finest level. */
const LEAST_VARIANCE = 1e-20;

export function covarianceOf(points: readonly Point[]): number[][] {
  const meanOf = (term: (point: Point) => number): number =>
    points.reduce((sum, point) => sum + term(point), 0) / points.length;
  const centre = points[0].map((_, axis) => meanOf((point) => point[axis]));
  return centre.map((_, i) =>
    centre.map((_other, j) => meanOf((point) => (point[i] - centre[i]) * (point[j] - centre[j]))),
  );
}

/** The lower triangle whose product with its transpose is `matrix`, with a diagonal that is a little larger. */
function cholesky(matrix: readonly (readonly number[])[]): number[][] {
  const lower = matrix.map((row) => row.map(() => 0));
  matrix.forEach((row, i) => {
    for (let j = 0; j <= i; j++) {
      const rest = lower[j].slice(0, j).reduce((sum, value, k) => sum - value * lower[i][k], row[j]);
      lower[i][j] = i === j ? Math.sqrt(Math.max(0, rest) + 1e-6 * row[i] + LEAST_VARIANCE) : rest / lower[j][j];
    }
  });
  return lower;
}

export class Proposal {
  /** The points that it has given. */
  readonly points: Point[] = [];
  private readonly lower: number[][];
  /** In coordinates in which each cloud is a standard normal one. */
  private readonly centres: readonly Point[];
  /** Those that fell outside the cube count too. */
  private draws = 0;

  /** The clouds have twice the covariance of `parents`, as in Beaumont et al. 2009. */
  constructor(parents: readonly Point[], count: number, random: Random) {
    this.lower = cholesky(covarianceOf(parents).map((row) => row.map((value) => 2 * value)));
    this.centres = parents.map((parent) => this.standardised(parent));
    for (; this.points.length < count; this.draws++) {
      const parent = parents[random.below(parents.length)];
      const normal = parent.map(() => random.normal());
      const point = parent.map((share, i) => this.lower[i].reduce((sum, value, j) => sum + value * normal[j], share));
      if (point.every((share) => share >= 0 && share < 1)) this.points.push(point);
    }
  }

  /** How many of its points are expected in a unit of volume there. */
  intensityAt(point: Point): number {
    const own = this.standardised(point);
    let sum = 0;
    for (const centre of this.centres)
      sum += exp(-0.5 * own.reduce((squares, value, i) => squares + (value - centre[i]) * (value - centre[i]), 0));
    const volume = this.lower.reduce((product, row, i) => product * row[i] * Math.sqrt(2 * Math.PI), 1);
    return (this.draws * sum) / (this.centres.length * volume);
  }

  private standardised(point: Point): number[] {
    const solved: number[] = [];
    this.lower.forEach((row, i) =>
      solved.push(solved.reduce((rest, value, j) => rest - row[j] * value, point[i]) / row[i]),
    );
    return solved;
  }
}
