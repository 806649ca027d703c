// How long a small island may move with constant accelerations: its tick.
import { Body } from '../body';
import { Contact, Point, contactAt } from '../contacts/contact';
import { isClosed, measureSlide, partingSpeed, slide, stillSpeed, weightOf } from '../contacts/law';
import { isStriking } from '../contacts/resting';
import { endA, endB, locate, pullOf } from '../joints/geometry';
import { Joint, joints } from '../joints/joint';
import { Sway, describeSway, speedOfSway, swayCount, swungInertia } from '../joints/sway';
import { JointKind, Option } from '../layout';
import { scratch } from '../pool';
import { clamp, greater, hypot, lesser, world } from '../world';
import { tickOfLittleDamping } from './damping';
import { links, memberAt, members } from './island';
import { Row } from './rows';

/** Radians a tick. A period is then wrong by the square of this over 24. */
const TURN: f64 = 0.04;
/** A driven body runs along chords, which are too long by the square of this over 24. */
const DRIVEN_TURN: f64 = 0.1;
/** The motion of a heap is chaotic, so with every few contacts they may turn by as much again, up to this. */
const CONTACTS_PER_TURN: f64 = 3;
const COARSEST_TURN: f64 = 0.25;
/** The square of the radians that a loaded joint may vibrate by in a tick. */
const VIBRATION: f64 = 0.4;
/** In a step: the most ticks for the sake of joints and of contacts, and the ticks times links that are affordable. */
const MOST_JOINT_TICKS: f64 = 1000;
const MOST_CONTACT_TICKS: f64 = 32;
const MOST_WORK: f64 = 4000;
const MOST_CONTACT_WORK: f64 = 64;
/** Shares of the size by which a disc, and any other shape, may slide past the end of a face in a tick. */
const DISC_OVERRUN: f64 = 0.01;
const OVERRUN: f64 = 0.1;

const sway = scratch<Row>();

function square(value: f64): f64 {
  return value * value;
}

function loadOn(body: Body): f64 {
  return body.isMovable ? hypot(body.loadX, body.loadY) : 0;
}

/** The squared frequency of the body as a pendulum about an anchor, or as a torque spins it up. */
function swingAbout(body: Body, arm: f64): f64 {
  if (body.invInertia === 0) return 0;
  const inertiaPerMass = body.invMass / body.invInertia;
  return (loadOn(body) * arm + abs(body.loadSpin) * inertiaPerMass) / (inertiaPerMass + arm * arm);
}

/** The square of the ticks a second that one sway of a located joint needs. */
function needOfSway(joint: Joint, which: i32): f64 {
  const a = joint.bodyA;
  const b = joint.bodyB;
  const stiffness = describeSway(joint, which, sway);
  if (stiffness === 0) return 0;
  sway.weigh(a, b, 0);
  const isTurn = which <= Sway.turnOfB;
  const turning = square(speedOfSway(sway, joint) * (isTurn ? 1 : stiffness));
  const swing = isTurn
    ? swingAbout(which === Sway.turnOfA ? a : b, stiffness)
    : greater(loadOn(a), loadOn(b)) * stiffness;
  const tension = abs(pullOf(joint, joint.firstForce, joint.secondForce));
  const vibration = (tension * stiffness) / (1 / sway.mobility + swungInertia(joint, which));
  return greater(vibration / VIBRATION, greater(turning, swing) / (TURN * TURN));
}

/** The longest tick in which no sway of the joint turns or vibrates by too much, and a winch changes little. */
function tickOfJoint(joint: Joint): f64 {
  if (joint.lengthRate !== 0 || swayCount(joint) > 0) locate(joint, joint.bodyA, joint.bodyB);
  let need = joint.lengthRate === 0 ? 0 : square(joint.lengthRate / (TURN * (endA.span + endB.span)));
  if (joint.kind === JointKind.drive) need = square(joint.bodyA.spin / DRIVEN_TURN);
  for (let which = 0; which < swayCount(joint); which++) need = greater(needOfSway(joint, which), need);
  return 1 / sqrt(need);
}

function spinOf(body: Body): f64 {
  return body.swing > 0 ? abs(body.spin) : 0;
}

/** The tick ends where the point strikes or leaves its face, and before its surfaces have turned by more than `turn`. */
function tickOfPoint(contact: Contact, point: Point, turn: f64): f64 {
  const a = contact.bodyA;
  const b = contact.bodyB;
  if (!isClosed(contact, point))
    return isStriking(contact, point) ? point.gap / -partingSpeed(contact, point, a, b) : Infinity;
  measureSlide(point, a, b, contact.offsetX, contact.offsetY);
  const rate = greater(abs(slide.turnRate), greater(spinOf(a), spinOf(b)));
  if (abs(slide.speed) <= stillSpeed(contact)) return turn / rate;
  const overrun = (b.swing > 0 ? OVERRUN : DISC_OVERRUN) * contact.size;
  const room = greater(slide.speed > 0 ? point.roomAhead : point.roomBehind, overrun);
  return lesser(turn / greater(rate, sqrt(abs(point.curvature) * weightOf(contact))), room / abs(slide.speed));
}

/** It is shorter than is `affordable` only to keep the energy. */
function tickOfJoints(affordable: f64): f64 {
  let tick: f64 = Infinity;
  for (let index = 0; index < links.length; index++)
    if (links.get(index) < 0) tick = lesser(tickOfJoint(joints.at(~links.get(index))), tick);
  if (tick < affordable) tick = greater(tick, lesser(affordable, tickOfLittleDamping(world.duration)));
  return greater(tick, world.duration / MOST_JOINT_TICKS);
}

function tickOfContacts(): f64 {
  let count: f64 = 0;
  for (let index = 0; index < links.length; index++) if (links.get(index) >= 0) count++;
  const turn = clamp((TURN * count) / CONTACTS_PER_TURN, TURN, COARSEST_TURN);
  let tick: f64 = Infinity;
  for (let index = 0; index < links.length; index++) {
    if (links.get(index) < 0) continue;
    const contact = contactAt(links.get(index));
    for (let part = 0; part < contact.manifold.count; part++)
      tick = lesser(tickOfPoint(contact, contact.manifold.point(part), turn), tick);
  }
  return greater(tick, world.duration / clamp(MOST_CONTACT_WORK / count, 1, MOST_CONTACT_TICKS));
}

/** When the tick of the island in hand ends. It ends no later than any load of its members. */
export function endOfTick(): f64 {
  let limit = world.duration;
  for (let index = 0; index < members.length; index++) limit = lesser(limit, memberAt(index).loadEnd);
  const left = limit - world.now;
  const affordable = (world.duration * links.length) / MOST_WORK;
  if (world.has(Option.euler)) return limit;
  // Ticks of even length keep energy best, but what a contact asks for may be the instant of a strike.
  const even = left / greater(1, ceil(left / tickOfJoints(affordable)));
  const tick = affordable >= even ? even : lesser(even, greater(tickOfContacts(), affordable));
  return tick > 0.999 * left ? limit : world.now + tick;
}
