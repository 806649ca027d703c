// Moves a small island by the RATTLE method. At the start of a tick, its forces are solved so that the tick ends on
// every constraint. At the end, they are solved again so that the velocities fit there.
import { Body, accelerateFreely, advance, bodies, capSpeed } from '../body';
import { Status, contactAt } from '../contacts/contact';
import { clearance, forgetForces } from '../contacts/manifold';
import { refreshExactly, rests } from '../contacts/resting';
import { noteTouch } from '../contacts/touches';
import { addToSums } from '../joints/geometry';
import { JointRow, joints } from '../joints/joint';
import { Flag, Option } from '../layout';
import { NONE } from '../pool';
import { addEvent } from '../queue';
import { SKIN } from '../tolerances';
import { world } from '../world';
import { addContactRowsForInstant, addContactRowsForTick, aimContacts, breakAway } from './contact-rows';
import { Links, addIsland, links, markPending, memberAt, members } from './island';
import {
  addJointRowsForInstant,
  addJointRowsForTick,
  aimJoints,
  breakWeakest,
  isFirstOfJoint,
  pullAt,
} from './joint-rows';
import { RowKind, addVelocity, clearVelocities, rows, velocityOf } from './rows';
import { beginRows, solveSoundly } from './soundness';
import { endOfTick } from './tick';

/** A tick is planned again if its joints carry this many times what it was chosen for. */
const SURPRISE: f64 = 2.5;
/** The mean velocities of a tick run along chords, and may have this share more energy than those of its start. */
const GAIN_OF_AIMING: f64 = 0.1;

/** Of the tick that is being solved. */
let tick: f64 = 0;
let isWithinStops = true;

/** Adds the impulses of the rows to what their contacts and joints report. */
export function reportImpulses(): void {
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.kind === RowKind.normal && row.impulse > 0) {
      const contact = contactAt(row.source);
      noteTouch(contact, contact.manifold.point(row.part), contact.bodyA, row.impulse);
    } else if (isFirstOfJoint(row) && joints.at(row.source).hasPin) joints.at(row.source).carried += pullAt(index);
    else if (row.kind === RowKind.joint) addToSums(joints.at(row.source), row.part, row.impulse);
  }
}

export function takeVelocities(from: i32): void {
  for (let index = from; index < members.length; index++) {
    const body = memberAt(index);
    const velocity = velocityOf(body);
    body.vx = velocity.x;
    body.vy = velocity.y;
    body.spin = velocity.spin;
    if (body.is(Flag.capped)) capSpeed(body);
  }
}

/** Keeps the forces of the rows, which have acted for `span`, for the next solutions to start from. */
function keepForces(span: f64): void {
  for (let index = 0; index < links.length; index++)
    if (links.get(index) >= 0) forgetForces(contactAt(links.get(index)));
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    const force = row.impulse / span;
    if (row.kind === RowKind.normal) contactAt(row.source).manifold.point(row.part).force = force;
    else if (row.kind === RowKind.friction) contactAt(row.source).manifold.point(row.part).friction = force;
    else if (row.kind === RowKind.joint) joints.at(row.source).setForce(row.part, force);
  }
}

function aim(): void {
  isWithinStops = aimJoints(tick);
  aimContacts(tick);
}

/** The Euler method applies all of a tick's forces before the move, and RATTLE half. */
function spanOfTick(): f64 {
  return world.has(Option.euler) ? tick : 0.5 * tick;
}

function solveMeanVelocities(mayOmitStops: bool): void {
  const span = spanOfTick();
  clearVelocities();
  for (let index = 0; index < members.length; index++) {
    const body = memberAt(index);
    accelerateFreely(body, tick);
    addVelocity(body, body.vx + body.ax * span, body.vy + body.ay * span, body.spin + body.spinRate * span);
  }
  beginRows(0);
  for (let index = 0; index < links.length; index++) {
    const link = links.get(index);
    if (link < 0) addJointRowsForTick(~link, tick, span, mayOmitStops);
    else addContactRowsForTick(link, tick, span, !world.has(Option.euler));
  }
  do solveSoundly(GAIN_OF_AIMING, aim);
  while (breakAway());
}

/** Solves for the mean velocities from now until `until`. False if that breaks a joint. */
function solveTick(until: f64): bool {
  tick = until - world.now;
  solveMeanVelocities(true);
  if (!isWithinStops) solveMeanVelocities(false);
  return !breakWeakest(spanOfTick());
}

function isLoadSurprising(): bool {
  let before: f64 = 0;
  let after: f64 = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.kind !== RowKind.joint || row.part > JointRow.second) continue;
    before += abs(joints.at(row.source).force(row.part));
    after += abs(row.impulse);
  }
  return after > SURPRISE * before * spanOfTick();
}

function setPath(body: Body, until: f64): void {
  const velocity = velocityOf(body);
  const span = spanOfTick();
  body.reactionX = (velocity.x - body.vx) / span - body.ax;
  body.reactionY = (velocity.y - body.vy) / span - body.ay;
  body.reactionSpin = (velocity.spin - body.spin) / span - body.spinRate;
  body.ax += body.reactionX;
  body.ay += body.reactionY;
  body.spinRate += body.reactionSpin;
  body.since = world.now;
  body.until = until;
  body.flags = (body.flags | Flag.held) & ~(Flag.shifted | Flag.intact);
  if (!world.has(Option.euler)) return;
  body.vx = velocity.x;
  body.vy = velocity.y;
  body.spin = velocity.spin;
  body.ax = body.ay = body.spinRate = 0;
}

/** Gives the island in hand its paths for one tick. False, with no paths, if a joint has broken. */
export function beginTick(): bool {
  let until = endOfTick();
  if (!solveTick(until)) return false;
  if (isLoadSurprising()) {
    keepForces(spanOfTick());
    until = endOfTick();
    if (!solveTick(until)) return false;
  }
  keepForces(spanOfTick());
  reportImpulses();
  for (let index = 0; index < members.length; index++) setPath(memberAt(index), until);
  addEvent(until, ~members.get(0));
  return true;
}

/** Takes on the fixed surfaces that the body has slid onto, such as the next tile of a floor. */
function adoptSupports(index: i32): void {
  for (let link = bodies.at(index).firstContact; link !== NONE; link = contactAt(link).next(index)) {
    const contact = contactAt(link);
    const other = bodies.at(contact.other(index));
    if (!contact.is(Status.solid) || contact.is(Status.resting) || other.isMovable) continue;
    advance(other, world.now);
    if (clearance(contact, contact.bodyA, contact.bodyB) > SKIN * contact.size) continue;
    refreshExactly(contact);
    if (!rests(contact)) continue;
    contact.status |= Status.resting;
    links.push(link);
  }
}

/** Without the half of the tick's reactions that is still to be solved for, and with the kick of a load that ends. */
function addUnsettledVelocity(body: Body, elapsed: f64): void {
  const half = 0.5 * elapsed;
  addVelocity(
    body,
    body.vx - half * body.reactionX,
    body.vy - half * body.reactionY,
    body.spin - half * body.reactionSpin,
  );
  if (body.loadEnd > world.now) return;
  const velocity = velocityOf(body);
  velocity.set(velocity.x + body.kickX, velocity.y + body.kickY, velocity.spin + body.kickSpin);
  body.kickX = body.kickY = body.kickSpin = 0;
}

/** Solves for the velocities of the present instant, `elapsed` into a tick, of the members and links from these on. */
export function settle(firstMember: i32, firstLink: i32, elapsed: f64): void {
  clearVelocities();
  for (let index = firstMember; index < members.length; index++) addUnsettledVelocity(memberAt(index), elapsed);
  beginRows(firstMember);
  for (let index = firstLink; index < links.length; index++) {
    const link = links.get(index);
    if (link < 0) addJointRowsForInstant(~link, elapsed);
    else addContactRowsForInstant(link, elapsed);
  }
  do solveSoundly(1e-6, null);
  while (breakAway() || breakWeakest(0));
  reportImpulses();
  takeVelocities(firstMember);
}

/** Ends the tick of the body's island at the present instant, and adds that island to the bodies in hand. */
export function endTick(seed: i32): void {
  const firstMember = members.length;
  const firstLink = links.length;
  const elapsed = world.now - bodies.at(seed).since;
  addIsland(seed, Links.all);
  for (let index = firstLink; index < links.length; index++)
    if (links.get(index) >= 0) refreshExactly(contactAt(links.get(index)));
  for (let index = firstMember; index < members.length; index++) {
    if (elapsed > 0) adoptSupports(members.get(index));
    memberAt(index).flags &= ~Flag.held;
    markPending(members.get(index));
  }
  if (elapsed > 0 && !world.has(Option.euler)) settle(firstMember, firstLink, elapsed);
}
