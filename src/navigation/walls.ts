// Gives a new body the place and shape of one of the `Walls`, whatever its type states or declares.
import type { PhysicalObject } from '../aor/entities/physical-object.ts';
import { isMovable } from '../aor/entities/physical-state.ts';
import { writeTrait } from '../aor/entities/traits.ts';

export function shapeWall(
  wall: PhysicalObject,
  x: number,
  y: number,
  rotZ: number,
  width: number,
  height: number,
  points?: string,
): void {
  const state = wall.$state;
  wall.$moveTo(x, y);
  wall.rotZ = rotZ;
  writeTrait(state, 'shape2D', points === undefined ? 'rectangle' : 'polygon');
  writeTrait(state, 'width', width);
  writeTrait(state, 'height', height);
  if (points !== undefined) writeTrait(state, 'points', points);
  if (isMovable(state.traits)) writeTrait(state, 'physicsType', 'INFINITE_MASS');
}
