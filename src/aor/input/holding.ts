// A body in the user's hand: where in the space it may go, and how it is kept still there.
import type { Located } from '../common/space-model.ts';
import { clamp } from '../entities/entity.ts';
import type { AorObject } from '../entities/object.ts';
import { PhysicalObject } from '../entities/physical-object.ts';
import type { PhysicalState } from '../entities/physical-state.ts';
import type { Space } from '../space/space.ts';
import { DragKinematics } from './drag-kinematics.ts';

/** A body that touches a halting border would lose its own acceleration, so it is kept a hair away. */
const CLEARANCE = 1.001;

/** Ground that runs on without end, or is given in the coordinates of the world, has nowhere to go. */
export function canHold(object: AorObject): object is PhysicalObject {
  if (!(object instanceof PhysicalObject)) return false;
  const { shape2D } = object.$state.traits;
  return shape2D !== 'plane' && shape2D !== 'curve' && object.$run.spaceModel.kind !== 'none';
}

/** The nearest place that the space has for the body: a cell, a lane, or a point within the borders. */
function placeFor({ owner, traits }: PhysicalState, { x, y }: Located): Located {
  const { kind, geometry, border, origin, xMax, yMax } = owner.$run.spaceModel;
  const counted = (at: number, count: number): number => clamp(Math.round(at), origin, origin + count - 1);
  if (kind === 'grid') return { x: counted(x, xMax), y: counted(y, yMax) };
  const isEndless = geometry === 'Toroidal' || (kind === 'plane' && border === 'open');
  const inside = (at: number, size: number, length: number): number => {
    const margin = Math.min(size * CLEARANCE, length) / 2;
    return isEndless ? at : clamp(at, margin, length - margin);
  };
  const height = traits.shape2D === 'circle' ? traits.width : traits.height;
  return { x: inside(x, traits.width, xMax), y: kind === 'lanes' ? counted(y, yMax) : inside(y, height, yMax) };
}

/** Where rules or a program of its own move the body, its velocity is theirs. */
function still({ owner, traits }: PhysicalState): void {
  const { autoKinematics, kind } = owner.$run.spaceModel;
  if (!autoKinematics || kind === 'grid' || traits.physicsType === 'KINEMATIC') return;
  owner.vx = owner.vy = owner.omegaZ = 0;
}

function bring(space: Space, body: PhysicalState, target: Located, pulls: number): void {
  const place = placeFor(body, target);
  const linkage = body.connectors && new DragKinematics(body, space);
  if (linkage?.isEmpty === false) linkage.pull(place, pulls);
  else body.owner.$moveTo(place.x, place.y);
  still(body);
}

/** The hand has moved, by any distance. */
export const moveHeld = (space: Space, body: PhysicalState, target: Located): void => bring(space, body, target, 64);

/** Takes back what one step has done to the body. */
export const keepHeld = (space: Space, body: PhysicalState, target: Located): void => bring(space, body, target, 2);
