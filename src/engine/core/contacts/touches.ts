// Which bodies touched in this step and in the one before: one entry a pair, whatever its shapes, points and ticks.
import { Pose } from '../body';
import { Flag, Option, Reserved, TouchField } from '../layout';
import { NONE, Pool, persistent } from '../pool';
import { add, scaled, xOf, yOf } from '../vectors';
import { world } from '../world';
import { Contact, Point, Status, contactAt } from './contact';

/** `TouchField` describes it. */
@unmanaged
export class Touch {
  a: f64;
  b: f64;
  x: f64;
  y: f64;
  normalX: f64;
  normalY: f64;
  impulse: f64;
  hardestImpulse: f64;
}

export const touches = persistent(new Pool<Touch>());
export const earlierTouches = persistent(new Pool<Touch>());

export function beginTouches(): void {
  if (offsetof<Touch>() !== 8 * TouchField.count) ERROR('TouchField.count is wrong');
  touches.swapWith(earlierTouches);
  touches.length = 0;
}

/** The entry that another contact of the same two bodies has made. */
function touchOfSibling(contact: Contact): i32 {
  const body = contact.bodyB.is(Flag.fixed) ? contact.a : contact.b;
  const partner = contact.other(body);
  const first = body === contact.a ? contact.bodyA.firstContact : contact.bodyB.firstContact;
  for (let index = first; index !== NONE; index = contactAt(index).next(body)) {
    const sibling = contactAt(index);
    if (sibling.is(Status.touching) && sibling.other(body) === partner) return sibling.touch;
  }
  return NONE;
}

function joinSibling(contact: Contact): bool {
  contact.touch = touchOfSibling(contact);
  if (contact.touch !== NONE) contact.status |= Status.touching;
  return contact.touch !== NONE;
}

// @inline
function addTouch(contact: Contact, point: Point, place: v128, impulse: f64): void {
  const a = contact.a;
  const b = contact.b;
  contact.status |= Status.touching;
  contact.touch = touches.length;
  const touch = touches.addUnset();
  touch.a = min(a, b) - Reserved.bodies;
  touch.b = max(a, b) - Reserved.bodies;
  v128.store(changetype<usize>(touch), place, offsetof<Touch>('x'));
  v128.store(changetype<usize>(touch), scaled(point.normal, <f64>(2 * i32(a < b) - 1)), offsetof<Touch>('normalX'));
  touch.impulse = impulse;
  touch.hardestImpulse = impulse;
}

/** `a` is the pose of A that the point was found with. */
export function noteTouch(contact: Contact, point: Point, a: Pose, impulse: f64): void {
  noteTouchAt(contact, point, add(a.position, point.arm), impulse);
}

/** With the normal of `point`. Borders are not recorded. */
// @inline
export function noteTouchAt(contact: Contact, point: Point, place: v128, impulse: f64): void {
  if (contact.a < Reserved.bodies || !world.has(Option.detect)) return;
  const isKnown = contact.is(Status.touching) || (contact.is(Status.compound) && joinSibling(contact));
  if (isKnown) addToTouch(contact, point, xOf(place), yOf(place), impulse);
  else addTouch(contact, point, place, impulse);
}

function addToTouch(contact: Contact, point: Point, x: f64, y: f64, impulse: f64): void {
  const touch = touches.at(contact.touch);
  const isFirst = touch.impulse === 0;
  touch.impulse += impulse;
  const share = isFirst ? 1 : impulse / touch.impulse;
  touch.x = isFirst ? x : touch.x + (x - touch.x) * share;
  touch.y = isFirst ? y : touch.y + (y - touch.y) * share;
  if (impulse <= touch.hardestImpulse) return;
  touch.hardestImpulse = impulse;
  touch.normalX = contact.a < contact.b ? point.normalX : -point.normalX;
  touch.normalY = contact.a < contact.b ? point.normalY : -point.normalY;
}
