// The four edges of a bounded space, as half-planes that face inward.
import { cosDeg, RADIANS_PER_DEGREE, sinDeg } from '../math/angles.ts';
import { Field } from './body-table.ts';
import { Share } from './contact-law.ts';
import { planeFigure } from './figure.ts';
import { RigidBody } from './rigid-body.ts';
import { isCompact } from './shapes.ts';
import type { TunedWorld } from './world.ts';

export function createBorders(world: TunedWorld, width: number, height: number, restitution: number): RigidBody[] {
  const corners = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
  return corners.map(([x, y], side) => {
    const border = new RigidBody(world, -1 - side, null);
    const angleDeg = 90 * side;
    border.isBorder = true;
    border.surface = { ...border.surface, restitution };
    border.setFigure(planeFigure(), 'fixed', true);
    border.setAngle(angleDeg * RADIANS_PER_DEGREE, cosDeg(angleDeg), sinDeg(angleDeg));
    border.position[0] = x;
    border.position[1] = y;
    return border;
  });
}

/** Whether the body touches a border and is not on its way back in, by its own velocity or acceleration. */
export function isStranded(body: RigidBody, borders: readonly RigidBody[]): boolean {
  let touches = false;
  let leaves = false;
  for (const border of borders) {
    if (clearance(body, border) > Share.rounding * body.grain) continue;
    const { cos, sin } = border;
    const inward =
      body.velocityY * cos - body.velocityX * sin ||
      body.record[Field.accelerationY] * cos - body.record[Field.accelerationX] * sin;
    if (inward < 0) return true;
    touches = true;
    leaves ||= inward > 0;
  }
  return touches && !leaves;
}

/** Exact where it is not positive. */
function clearance(body: RigidBody, { position, cos, sin }: RigidBody): number {
  const height = (body.position[1] - position[1]) * cos - (body.position[0] - position[0]) * sin;
  if (height > 2 * body.boundingRadius) return height;
  body.orient();
  return height - Math.max(...body.shapes.map((shape) => (isCompact(shape) ? shape.extent(sin, -cos) : 0)));
}
