// Gets a body out that lies inside several fixed pieces, whose pushes would cancel or be hidden.
import { bodies } from '../body';
import { finds, search } from '../broadphase/grid';
import { planes } from '../broadphase/pairs';
import { Flag } from '../layout';
import { NONE, scratch } from '../pool';
import { Box, shapes } from '../shape';
import { lesser, world } from '../world';
import { Status, contactAt } from './contact';
import { distanceTo } from './distance';
import { responseOf } from './filter';

const DIRECTIONS = 16;
/** The search starts at half the body's size, and goes this much farther in each of so many rounds. */
const GROWTH: f64 = 1.1;
const MOST_ROUNDS = 200;
/** As a share of its size, the room that a body needs around its centre. */
const ROOM: f64 = 0.9;

const around = scratch<Box>();

function distanceToObstacle(shapeIndex: i32, body: i32, x: f64, y: f64): f64 {
  const shape = shapes.at(shapeIndex);
  const owner = bodies.at(shape.body);
  if (!owner.is(Flag.fixed) || !(responseOf(shape.body, body) & (Status.solid | Status.halting))) return Infinity;
  return distanceTo(shape, owner, x - owner.x, y - owner.y, bodies.at(body).size);
}

/** From a point to the nearest fixed shape that is solid to the body, if that is within the body's size. */
function roomAt(body: i32, x: f64, y: f64): f64 {
  const size = bodies.at(body).size;
  let least: f64 = Infinity;
  around.set(x - size, y - size, x + size, y + size);
  search(around);
  for (let index = 0; index < finds.length; index++) {
    const find = finds.at(index);
    const imageX = x - <f64>find.imageX * world.periodX;
    least = lesser(least, distanceToObstacle(find.shape, body, imageX, y - <f64>find.imageY * world.periodY));
  }
  for (let index = 0; index < planes.length; index++)
    least = lesser(least, distanceToObstacle(planes.get(index), body, x, y));
  return least;
}

/** One piece alone pushes a body out by itself, unless a neighbour hides the face that it would leave by. */
function isTrapped(body: i32): bool {
  let count = 0;
  for (let index = bodies.at(body).firstContact; index !== NONE; index = contactAt(index).next(body)) {
    const contact = contactAt(index);
    if (!contact.is(Status.solid) || contact.manifold.gap >= 0 || !bodies.at(contact.other(body)).is(Flag.fixed))
      continue;
    if (++count > 1 || contact.manifold.count === 0) return true;
  }
  return false;
}

/** Puts it at about the nearest free place. */
export function rescue(index: i32): void {
  const body = bodies.at(index);
  if (!isTrapped(index) || roomAt(index, body.x, body.y) > 0) return;
  let distance = 0.5 * body.size;
  for (let round = 0; round < MOST_ROUNDS; round++, distance *= GROWTH) {
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      NativeMath.sincos((2 * NativeMath.PI * direction) / DIRECTIONS);
      const x = body.x + distance * NativeMath.sincos_sin;
      const y = body.y + distance * NativeMath.sincos_cos;
      if (roomAt(index, x, y) < ROOM * body.size) continue;
      body.x = x;
      body.y = y;
      body.flags |= Flag.moved;
      return;
    }
  }
}
