// The pieces of a body, from the collider that the physics gives it.
import type { SpaceModel } from '../aor/common/space-model.ts';
import type { PhysicalState } from '../aor/entities/physical-state.ts';
import type { Collider } from '../engine/collider.ts';
import { Disc, HalfPlane, Hull } from '../engine/shapes.ts';
import { cosDeg, sinDeg } from '../math/angles.ts';
import type { Point } from '../math/points.ts';
import type { Profile } from '../math/profile.ts';
import { colliderOf } from '../synchronizer/colliders.ts';
import { Piece } from './piece.ts';

const CHORDS_OF_CURVE = 256;

const rectangle = (left: number, bottom: number, right: number, top: number): Point[] => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

function chordsOf(profile: Profile): Piece[] {
  const pointAt = (index: number): Point => {
    const x = Math.min(profile.x1, profile.x0 + ((profile.x1 - profile.x0) * index) / CHORDS_OF_CURVE);
    return [x, profile.heightAt(x)];
  };
  return Array.from({ length: CHORDS_OF_CURVE }, (_, index) => new Piece([pointAt(index), pointAt(index + 1)]));
}

/** On a grid, a body fills its cell. */
export function piecesOf(body: PhysicalState, space: SpaceModel, collider?: Collider): Piece[] {
  if (space.kind === 'grid') {
    const [x, y] = [Math.floor(body.x), Math.floor(body.y)];
    return [new Piece(rectangle(x - 0.5, y - 0.5, x + 0.5, y + 0.5))];
  }
  const { shapes, centroid } = collider ?? colliderOf(body, false);
  const [cos, sin] = [cosDeg(body.rotZ), sinDeg(body.rotZ)];
  const placed = (corner: readonly number[]): Point => {
    const [x, y] = [corner[0] + centroid[0], corner[1] + centroid[1]];
    return [body.x + cos * x - sin * y, body.y + sin * x + cos * y];
  };
  const beyond = 2 * (space.xMax + space.yMax + Math.abs(body.x) + Math.abs(body.y));
  return shapes.flatMap((shape) => {
    if (shape instanceof Disc) return [new Piece([placed(shape.offset)], shape.radius)];
    if (shape instanceof Hull) return [new Piece(shape.vertices.map(placed))];
    if (shape instanceof HalfPlane) return [new Piece(rectangle(-beyond, -beyond, beyond, 0).map(placed))];
    return chordsOf(shape.profile);
  });
}
