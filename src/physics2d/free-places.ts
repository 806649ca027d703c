// Whether a body can start where it is on a plane: inside the borders, and clear of the bodies that it would collide with.
import { isGround, isSolid, type PhysicalState } from '../aor/entities/physical-state.ts';
import type { ModuleHost } from '../aor/modules.ts';
import type { FreePlaces } from '../aor/space/placement.ts';
import { circleCollider, type Collider } from '../engine/collider.ts';
import { Separation } from '../engine/measurable.ts';
import { Disc, Hull, isCompact, type AnyShape } from '../engine/shapes.ts';
import { cosDeg, sinDeg } from '../math/angles.ts';
import type { Point } from '../math/points.ts';
import { hypot } from '../math/portable.ts';
import { firstImage } from '../math/topology.ts';
import type { ColliderExtent, ColliderIndex } from './collider-index.ts';

/** Where one collider lies in the frame of another: the turn between them, and where its centre of mass is. */
interface Pose {
  readonly x: number;
  readonly y: number;
  readonly cos: number;
  readonly sin: number;
}

const CENTRE: ColliderExtent = { collider: circleCollider(0), radius: 0 };
/** In space units. A point that is meant to lie on an outline may be this far inside it. */
const ROUNDING = 1e-9;
const separation = new Separation();

function placed({ x, y, cos, sin }: Pose, [localX, localY]: readonly number[]): Point {
  return [x + cos * localX - sin * localY, y + sin * localX + cos * localY];
}

function inverse({ x, y, cos, sin }: Pose): Pose {
  return { x: -cos * x - sin * y, y: sin * x - cos * y, cos, sin: -sin };
}

/** Whether a disc, or the outline of a hull, enters another shape. */
function enters(shape: Disc | Hull, pose: Pose, other: AnyShape): boolean {
  if (shape instanceof Disc) {
    other.separate(...placed(pose, shape.offset), separation);
    return separation.distance < shape.radius;
  }
  const corners = shape.vertices.map((vertex) => placed(pose, vertex));
  return corners.some(([x, y], index) => {
    const [toX, toY] = corners[(index + 1) % corners.length];
    const length = hypot(toX - x, toY - y);
    return other.rayEntry(x, y, (toX - x) / length, (toY - y) / length) < length;
  });
}

/** `point` is in the collider's frame. */
function holds({ shapes }: Collider, [x, y]: Point): boolean {
  return shapes.some((shape) => {
    shape.separate(x, y, separation);
    return separation.distance < -ROUNDING;
  });
}

function overlap(collider: Collider, pose: Pose, other: Collider): boolean {
  return collider.shapes.filter(isCompact).some((shape) =>
    other.shapes.some(
      // A hull may hold the whole of the other.
      (each) =>
        enters(shape, pose, each) || (shape instanceof Hull && isCompact(each) && enters(each, inverse(pose), shape)),
    ),
  );
}

/** The pose of a collider whose origin is at (x, y), in a frame that it is turned in by `angleDeg`. */
function poseOf({ centroid }: Collider, x: number, y: number, angleDeg: number): Pose {
  const origin = { x, y, cos: cosDeg(angleDeg), sin: sinDeg(angleDeg) };
  const [centreX, centreY] = placed(origin, centroid);
  return { ...origin, x: centreX, y: centreY };
}

/** A curve is given in the coordinates of the space. */
const frameOf = (body: PhysicalState): Pick<PhysicalState, 'x' | 'y' | 'rotZ'> =>
  body.traits.shape2D === 'curve' ? { x: 0, y: 0, rotZ: 0 } : body;

export class PlaneFreePlaces implements FreePlaces {
  private readonly host: ModuleHost;
  private readonly index: ColliderIndex;

  constructor(host: ModuleHost, index: ColliderIndex) {
    this.host = host;
    this.index = index;
  }

  /** Of a body that pushes nothing, only the centre must be outside the others. */
  isFree(body: PhysicalState): boolean {
    const { index } = this;
    index.catchUp();
    const extent = isSolid(body.traits) ? index.extentOf(body) : CENTRE;
    const meets = (other: PhysicalState): boolean => other !== body && this.meets(body, extent, other);
    if (!this.isInside(body, extent) || [...index.large].some(meets)) return false;
    return !this.host.space.near(body.owner, extent.radius + index.smallRadius).some(({ $state }) => meets($state));
  }

  bodiesInside(obstacle: PhysicalState): PhysicalState[] {
    const { index } = this;
    const { space, population } = this.host;
    index.catchUp();
    const { collider, radius } = index.extentOf(obstacle);
    const isUnbounded = isGround(obstacle.traits.shape2D);
    const { x, y, rotZ } = frameOf(obstacle);
    const pose = inverse(poseOf(collider, 0, 0, rotZ));
    const holdsCentre = (body: PhysicalState): boolean => {
      const offset = isUnbounded ? [body.x - x, body.y - y] : [space.dx(obstacle, body), space.dy(obstacle, body)];
      return holds(collider, placed(pose, offset));
    };
    // A ring may lie around a peg.
    const overlaps = (body: PhysicalState): boolean => {
      const extent = index.extentOf(body);
      return this.meets(body, extent.collider.size > 0 ? extent : CENTRE, obstacle);
    };
    const candidates = isUnbounded ? population.bodies() : space.bodiesNear(obstacle, radius);
    return candidates.filter((body) => body !== obstacle && holdsCentre(body) && overlaps(body));
  }

  private isInside({ x, y, rotZ }: PhysicalState, { collider, radius }: ColliderExtent): boolean {
    const { geometry, border, xMax, yMax } = this.host.spaceModel;
    const fits = ([atX, atY]: Point, margin: number): boolean =>
      atX >= margin && atY >= margin && atX <= xMax - margin && atY <= yMax - margin;
    if (geometry === 'Toroidal' || border === 'open' || fits([x, y], radius)) return true;
    const pose = poseOf(collider, x, y, rotZ);
    return collider.shapes
      .filter(isCompact)
      .every((shape) =>
        shape instanceof Disc
          ? fits(placed(pose, shape.offset), shape.radius)
          : shape.vertices.every((vertex) => fits(placed(pose, vertex), 0)),
      );
  }

  private meets(body: PhysicalState, { collider, radius }: ColliderExtent, other: PhysicalState): boolean {
    if (!isSolid(other.traits) || other.traits.layer !== body.traits.layer) return false;
    const obstacle = this.index.extentOf(other);
    if (obstacle.collider.size === 0) return false;
    const { geometry, xMax, yMax } = this.host.spaceModel;
    const { x, y, rotZ } = frameOf(other);
    const meetsImage = (dx: number, dy: number): boolean => {
      const [cos, sin] = [cosDeg(rotZ), sinDeg(rotZ)];
      const [centroidX, centroidY] = obstacle.collider.centroid;
      const pose = poseOf(collider, cos * dx + sin * dy - centroidX, cos * dy - sin * dx - centroidY, body.rotZ - rotZ);
      return overlap(collider, pose, obstacle.collider);
    };
    if (other.traits.shape2D === 'plane') return meetsImage(body.x - x, body.y - y);
    const reach = radius + obstacle.radius;
    const [periodX, periodY] = geometry === 'Toroidal' ? [xMax, yMax] : [Infinity, Infinity];
    for (let dx = firstImage(body.x - x, reach, periodX); dx <= reach; dx += periodX) {
      for (let dy = firstImage(body.y - y, reach, periodY); dy <= reach; dy += periodY)
        if (dx * dx + dy * dy < reach * reach && meetsImage(dx, dy)) return true;
    }
    return false;
  }
}
