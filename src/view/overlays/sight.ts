// How far an eye at the origin sees in each direction of its sector, among things that block the view.
import { wrap } from '../../math/angles.ts';
import type { Point } from '../../math/points.ts';

export type Edge = readonly [from: Point, to: Point];

export interface Sector {
  readonly radius: number;
  /** Radians, counter-clockwise. */
  readonly from: number;
  readonly sweep: number;
}

/** Radians between two rays where no corner asks for more. */
const RAY_SPACING = Math.PI / 90;
/** A ray passes each corner this closely on either side, so that shadows have sharp edges. */
const GRAZE = 1e-4;

/** The distance along a unit vector to an edge, or Infinity. */
function distanceTo(edge: Edge, dx: number, dy: number): number {
  // Indexed, because destructuring would take most of the time of a frame here.
  const ax = edge[0][0];
  const ay = edge[0][1];
  const ex = edge[1][0] - ax;
  const ey = edge[1][1] - ay;
  const cross = dx * ey - dy * ex;
  const distance = (ax * ey - ay * ex) / cross;
  const share = (ax * dy - ay * dx) / cross;
  return distance >= 0 && share >= 0 && share <= 1 ? distance : Infinity;
}

/** The far ends of the lines of sight, counter-clockwise. */
export function horizon({ radius, from, sweep }: Sector, edges: readonly Edge[]): Point[] {
  const rays = Math.max(1, Math.ceil(sweep / RAY_SPACING));
  const even = Array.from({ length: rays + 1 }, (_, ray) => (sweep * ray) / rays);
  const grazing = edges
    .flat()
    .filter(([x, y]) => Math.hypot(x, y) < radius)
    .map(([x, y]) => wrap(Math.atan2(y, x) - from, 2 * Math.PI))
    .flatMap((turn) => [turn - GRAZE, turn + GRAZE])
    .filter((turn) => turn > 0 && turn < sweep);
  return [...new Set([...even, ...grazing])]
    .sort((a, b) => a - b)
    .map((turn) => {
      const [dx, dy] = [Math.cos(from + turn), Math.sin(from + turn)];
      const reach = edges.reduce((least, edge) => Math.min(least, distanceTo(edge, dx, dy)), radius);
      return [dx * reach, dy * reach];
    });
}
