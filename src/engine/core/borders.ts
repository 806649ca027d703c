// The four edges of a bounded space, as planes that face inward, and what a halting one does to a body.
import { Body, bodies } from './body';
import { addShape, finishShapes } from './colliders';
import { Contact, Point } from './contacts/contact';
import { BorderHitField, Flag, Reserved, ShapeKind } from './layout';
import { Pool, persistent } from './pool';
import { shapes, vertices } from './shape';
import { ROUNDING } from './tolerances';
import { lesser } from './world';

const FIRST_BORDER = 1;

/** `BorderHitField` describes it. */
@unmanaged
class BorderHit {
  slot: f64;
  side: f64;
  x: f64;
  y: f64;
  impulse: f64;
}

/** Of this step, in the order of time. */
export const borderHits = persistent(new Pool<BorderHit>());

export function noteBorderHit(contact: Contact, point: Point, impulse: f64): void {
  if (offsetof<BorderHit>() !== 8 * BorderHitField.count) ERROR('BorderHitField.count is wrong');
  const hit = borderHits.addUnset();
  hit.slot = contact.b - Reserved.bodies;
  hit.side = contact.a - FIRST_BORDER;
  hit.x = contact.bodyA.x + point.armX;
  hit.y = contact.bodyA.y + point.armY;
  hit.impulse = impulse;
}

/** Counter-clockwise from the bottom. A restitution or friction of NaN is not stated. */
export function raiseBorders(width: f64, height: f64, restitution: f64, friction: f64): void {
  const stated = (isNaN(restitution) ? 0 : Flag.statesRestitution) | (isNaN(friction) ? 0 : Flag.statesFriction);
  for (let side = 0; side < 4; side++) {
    const border = bodies.at(FIRST_BORDER + side);
    border.x = side === 1 || side === 2 ? width : 0;
    border.y = side < 2 ? 0 : height;
    border.cos = side === 0 ? 1 : side === 2 ? -1 : 0;
    border.sin = side === 1 ? 1 : side === 3 ? -1 : 0;
    border.flags |= Flag.border | Flag.solid | stated;
    border.restitution = isNaN(restitution) ? 1 : restitution;
    border.friction = isNaN(friction) ? 0 : friction;
    border.firstShape = shapes.length;
    addShape(FIRST_BORDER + side, ShapeKind.plane, 0);
    finishShapes(FIRST_BORDER + side);
  }
}

/** Stops a body, and makes it immovable until the host releases it. */
export function halt(body: Body): void {
  body.vx = body.vy = body.spin = body.ax = body.ay = body.spinRate = 0;
  body.lastingX = body.lastingY = body.lastingSpin = body.loadX = body.loadY = body.loadSpin = 0;
  body.kickX = body.kickY = body.kickSpin = body.reactionX = body.reactionY = body.reactionSpin = 0;
  body.invMass = body.invInertia = 0;
  body.flags = (body.flags | Flag.halted | Flag.newlyHalted) & ~(Flag.bulk | Flag.held | Flag.shifted | Flag.intact);
}

function inward(border: Body, x: f64, y: f64): f64 {
  return y * border.cos - x * border.sin;
}

export function speedInto(border: Body, body: Body): f64 {
  return -inward(border, body.vx, body.vy);
}

function gapTo(border: Body, body: Body): f64 {
  let least: f64 = Infinity;
  for (let index = body.firstShape; index < body.firstShape + body.shapeCount; index++) {
    const shape = shapes.at(index);
    for (let at = shape.firstVertex; at < shape.firstVertex + shape.vertexCount; at++) {
      const vertex = vertices.at(at);
      const height = inward(border, body.turnedX(vertex.x, vertex.y), body.turnedY(vertex.x, vertex.y));
      least = lesser(least, height - shape.radius);
    }
  }
  return inward(border, body.x - border.x, body.y - border.y) + least;
}

/** Whether the body touches a border and is not on its way back in, by its own velocity or acceleration. */
export function isStranded(body: Body): bool {
  let touches = false;
  let leaves = false;
  for (let index = FIRST_BORDER; index < Reserved.bodies; index++) {
    const border = bodies.at(index);
    if (gapTo(border, body) > ROUNDING * body.size) continue;
    const speed = inward(border, body.vx, body.vy);
    const heading = speed !== 0 ? speed : inward(border, body.lastingX, body.lastingY);
    if (heading < 0) return true;
    touches = true;
    leaves = leaves || heading > 0;
  }
  return touches && !leaves;
}
