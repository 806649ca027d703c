// Which pairs of bodies meet, what they do then, and with what material.
import { Body, bodies } from '../body';
import { mayOverlap } from '../joints/joint';
import { Flag, Option } from '../layout';
import { List, persistent } from '../pool';
import { greater, lesser, world } from '../world';
import { Contact, Status } from './contact';

/** For this step, ascending: a selective body's index in the upper half, and in the lower one that it collides with. */
export const admitted = persistent(new List<i64>());

function admits(selective: i32, other: i32): bool {
  if (!bodies.at(selective).is(Flag.selective)) return true;
  const key = ((<i64>selective) << 32) | other;
  let low = 0;
  for (let high = admitted.length; low < high;) {
    const middle = (low + high) >> 1;
    if (admitted.get(middle) < key) low = middle + 1;
    else high = middle;
  }
  return low < admitted.length && admitted.get(low) === key;
}

/** `Status.solid`, `reported`, `halting` or 0. A border is always `indexA`. Selective bodies have no say here. */
export function responseOf(indexA: i32, indexB: i32): i32 {
  const a = bodies.at(indexA);
  const b = bodies.at(indexB);
  if (a.is(Flag.border)) return b.is(Flag.fixed) ? 0 : world.has(Option.haltingBorders) ? Status.halting : Status.solid;
  if (!a.is(Flag.solid) || !b.is(Flag.solid) || a.layer !== b.layer || mayOverlap(indexA, indexB)) return 0;
  const areFixed = a.is(Flag.fixed) && b.is(Flag.fixed);
  if (areFixed && !a.is(Flag.kinematic) && !b.is(Flag.kinematic)) return 0;
  if (world.has(Option.collide) && !areFixed && !a.is(Flag.sensor) && !b.is(Flag.sensor)) return Status.solid;
  return world.has(Option.detect) ? Status.reported : 0;
}

/** A border's value holds if it is stated, or if the body has none of its own. */
function borderPrevails(border: Body, body: Body, stated: i32): bool {
  return border.is(stated) || !body.is(stated | Flag.hasMaterial);
}

function restitutionOf(a: Body, b: Body): f64 {
  const isStatedByA = a.is(Flag.statesRestitution);
  if (a.is(Flag.border)) return borderPrevails(a, b, Flag.statesRestitution) ? a.restitution : b.restitution;
  if (isStatedByA === b.is(Flag.statesRestitution)) return greater(a.restitution, b.restitution);
  return isStatedByA ? a.restitution : b.restitution;
}

function frictionOf(a: Body, b: Body, restitution: f64): f64 {
  const isStatedByA = a.is(Flag.statesFriction);
  const isStatedByB = b.is(Flag.statesFriction);
  if (!isStatedByA && !isStatedByB && restitution >= 1 && world.has(Option.elasticPairsSlide)) return 0;
  if (a.is(Flag.border)) return borderPrevails(a, b, Flag.statesFriction) ? a.friction : b.friction;
  if (isStatedByA === isStatedByB) return sqrt(a.friction * b.friction);
  return isStatedByA ? a.friction : b.friction;
}

function staticFrictionOf(body: Body): f64 {
  return isNaN(body.staticFriction) ? body.friction : body.staticFriction;
}

/** For a pair of which at least one states it. */
function staticFrictionOfPair(a: Body, b: Body): f64 {
  const isStatedByA = a.is(Flag.statesFriction) || !isNaN(a.staticFriction);
  const isStatedByB = b.is(Flag.statesFriction) || !isNaN(b.staticFriction);
  if (a.is(Flag.border)) return staticFrictionOf(isStatedByA ? a : b);
  if (isStatedByA === isStatedByB) return sqrt(staticFrictionOf(a) * staticFrictionOf(b));
  return staticFrictionOf(isStatedByA ? a : b);
}

/** Sets all that a contact takes from the settings of its bodies. */
export function assess(contact: Contact): void {
  const a = contact.bodyA;
  const b = contact.bodyB;
  const isSelective = (a.is(Flag.selective) || b.is(Flag.selective)) && !a.is(Flag.border);
  const isAdmitted = !isSelective || (admits(contact.a, contact.b) && admits(contact.b, contact.a));
  contact.status &= ~(Status.solid | Status.reported | Status.halting | Status.selective);
  if (isSelective) contact.status |= Status.selective;
  if (isAdmitted) contact.status |= responseOf(contact.a, contact.b);
  if (!contact.is(Status.solid)) contact.status &= ~(Status.resting | Status.deferred);
  contact.size = lesser(a.size, b.size);
  if (contact.size === Infinity) contact.size = b.reach;
  contact.restitution = restitutionOf(a, b);
  contact.friction = contact.staticFriction = frictionOf(a, b, contact.restitution);
  if (isNaN(a.staticFriction) && isNaN(b.staticFriction)) return;
  contact.staticFriction = staticFrictionOfPair(a, b);
  contact.friction = lesser(contact.friction, contact.staticFriction);
}
