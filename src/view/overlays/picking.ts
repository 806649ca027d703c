// From a point of the stage to the body that is drawn there, and to the point of the space.
import type { PhysicalState } from '../../aor/entities/physical-state.ts';
import type { Run } from '../../aor/run.ts';
import { parsePoints, type Point } from '../../math/points.ts';
import { curvePoints, outlinesOfParts } from '../objects/lines.ts';
import { rectangle } from '../objects/outline.ts';
import type { Layout, Placeable } from '../space/layout.ts';
import { canMove } from './motion.ts';

function distanceToEdge([x, y]: Point, [ax, ay]: Point, [bx, by]: Point): number {
  const [dx, dy] = [bx - ax, by - ay];
  const share = Math.min(1, Math.max(0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(x - ax - share * dx, y - ay - share * dy);
}

function distanceToLine(point: Point, line: readonly Point[]): number {
  return line.slice(1).reduce((least, to, index) => Math.min(least, distanceToEdge(point, line[index], to)), Infinity);
}

function encloses(outline: readonly Point[], [x, y]: Point): boolean {
  const crossings = outline.filter(([ax, ay], index) => {
    const [bx, by] = outline[(index + 1) % outline.length];
    return ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
  });
  return crossings.length % 2 === 1;
}

const distanceToOutline = (outline: readonly Point[], point: Point): number =>
  encloses(outline, point) ? 0 : distanceToLine(point, [...outline, outline[0]]);

/** On the stage; 0 inside. */
function distanceTo(layout: Layout, body: PhysicalState, [x, y]: Point): number {
  const { shape2D, points, profile, parts } = body.traits;
  const { scale } = layout;
  const pose = layout.poseOf(body);
  const [dx, dy, cos, sin] = [x - pose.x, y - pose.y, Math.cos(pose.angle), Math.sin(pose.angle)];
  const local: Point = [dx * cos + dy * sin, dy * cos - dx * sin];
  if (parts)
    return Math.min(
      ...outlinesOfParts(parts).map((outline) =>
        distanceToOutline(
          outline.map(([px, py]) => [px * scale, py * scale]),
          local,
        ),
      ),
    );
  if (shape2D === 'circle') return Math.max(0, Math.hypot(dx, dy) - pose.width / 2);
  if (shape2D === 'plane') return Math.abs(local[1]);
  if (shape2D === 'curve') return scale * distanceToLine([x / scale, y / scale], curvePoints(profile));
  const stated = shape2D === 'polygon' || shape2D === 'segment' ? (parsePoints(points) ?? []) : [];
  const outline =
    stated.length > 0 ? stated.map(([px, py]): Point => [px * scale, py * scale]) : rectangle(pose.width, pose.height);
  return distanceToOutline(outline, local);
}

/** The nearest body within `reach`. What can move comes before what cannot, and then what is drawn on top. */
export function bodyAt(run: Run, layout: Layout, point: Point, reach: number): PhysicalState | null {
  let [best, least]: [PhysicalState | null, number] = [null, Infinity];
  for (const body of run.population.bodies()) {
    const distance = distanceTo(layout, body, point);
    const rank = distance + (canMove(body) ? 0 : reach / 2);
    if (distance > reach || rank > least || (rank === least && body.traits.z < (best?.traits.z ?? 0))) continue;
    [best, least] = [body, rank];
  }
  return best;
}

/** The place of the space at which `body` would be drawn nearest to a point of the stage. */
export function placeAt({ spaceModel }: Run, layout: Layout, { traits }: Placeable, [x, y]: Point): Point {
  const { kind, origin, xMax, yMax } = spaceModel;
  const shift = kind === 'grid' ? origin - 0.5 : 0;
  if (kind !== 'lanes') return [x / layout.scale + shift, y / layout.scale + shift];
  // Lanes may bend, so each is searched, a unit of the stage at a time.
  let [best, least]: [Point, number] = [[0, origin], Infinity];
  for (let lane = origin; lane < origin + yMax; lane++) {
    for (let along = 0; along <= xMax; along += 1 / layout.scale) {
      const pose = layout.poseOf({ x: along, y: lane, rotZ: 0, traits });
      const distance = Math.hypot(pose.x - x, pose.y - y);
      if (distance < least) [best, least] = [[along, lane], distance];
    }
  }
  return best;
}
