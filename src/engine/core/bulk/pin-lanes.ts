// The pins of the bulk's pivots, two at a time, as soft constraints whose arms turn with each substep.
import { Body } from '../body';
import { Joint, joints } from '../joints/joint';
import { Pool, scratch } from '../pool';
import { velocities } from '../solver/rows';
import { add, cross, dot, lefts, mul, reciprocal, rights, sub } from '../vectors';
import { hypot, shortWay, world } from '../world';
import { COLOURS, Colouring, Pass, Seat, Softness, Wide, shifts, starts } from './lanes';
import { addXY, gatherThird, gatherX, gatherY, scatterThird, subtractXY } from './lanes';

@unmanaged
class WidePin extends Wide {
  /** As the step began: the arms, and the offset of B's centre from A's. */
  firstArmAX: v128;
  firstArmAY: v128;
  firstArmBX: v128;
  firstArmBY: v128;
  apartX: v128;
  apartY: v128;
  armAX: v128;
  armAY: v128;
  armBX: v128;
  armBY: v128;
  errorX: v128;
  errorY: v128;
  /** The inverse of the matrix that gives the pin's relative velocity for an impulse. */
  massXX: v128;
  massXY: v128;
  massYY: v128;
  /** Of one substep, and the sum over all. */
  impulseX: v128;
  impulseY: v128;
  totalX: v128;
  totalY: v128;
}

/** A joint is a spring that swings by this many radians a substep. */
export const JOINT_TURN: f64 = NativeMath.PI / 2;
export const JOINT_DAMPING_RATIO: f64 = 2;
/** The series for an arm's turn hold up to this many radians a step. */
const GREATEST_TURN: f64 = 1.5;

const pins = Colouring.of(offsetof<WidePin>());
const seats = new Pool<Seat>();
const softness = scratch<Softness>();
let substep: f64 = 0;

export function clearPinLanes(length: f64): void {
  substep = length;
  softness.set(JOINT_TURN, JOINT_DAMPING_RATIO, length);
  seats.length = 0;
  pins.clear();
}

export function closePinLanes(): void {
  pins.close();
}

// @inline
export function addPinLane(index: i32, joint: Joint, a: Body, b: Body): void {
  const lane = pins.take(index, a, b, seats.addUnset());
  const armAX = a.turnedX(joint.anchorAX, joint.anchorAY);
  const armAY = a.turnedY(joint.anchorAX, joint.anchorAY);
  const armBX = b.turnedX(joint.anchorBX, joint.anchorBY);
  const armBY = b.turnedY(joint.anchorBX, joint.anchorBY);
  lane.set(offsetof<WidePin>('firstArmAX'), armAX);
  lane.set(offsetof<WidePin>('firstArmAY'), armAY);
  lane.set(offsetof<WidePin>('firstArmBX'), armBX);
  lane.set(offsetof<WidePin>('firstArmBY'), armBY);
  lane.set(offsetof<WidePin>('apartX'), shortWay(b.x + armBX - a.x - armAX, world.periodX) - (armBX - armAX));
  lane.set(offsetof<WidePin>('apartY'), shortWay(b.y + armBY - a.y - armAY, world.periodY) - (armBY - armAY));
  lane.set(offsetof<WidePin>('impulseX'), joint.firstForce * substep);
  lane.set(offsetof<WidePin>('impulseY'), joint.secondForce * substep);
}

// @inline
function cosine(turn: v128): v128 {
  const square = mul(turn, turn);
  return sub(f64x2.splat(1), mul(square, sub(f64x2.splat(0.5), mul(square, f64x2.splat(1.0 / 24)))));
}

// @inline
function sine(turn: v128): v128 {
  const square = mul(turn, turn);
  return mul(turn, sub(f64x2.splat(1), mul(square, sub(f64x2.splat(1.0 / 6), mul(square, f64x2.splat(1.0 / 120))))));
}

// @inline
function turnAt(first: usize, second: usize): v128 {
  return f64x2.pmin(f64x2.pmax(gatherThird(first, second), f64x2.splat(-GREATEST_TURN)), f64x2.splat(GREATEST_TURN));
}

/** Sets the arms and the errors from how far the bodies have moved. */
// @inline
function measure(pin: WidePin): void {
  const a0 = shifts.base + pin.firstA;
  const a1 = shifts.base + pin.secondA;
  const b0 = shifts.base + pin.firstB;
  const b1 = shifts.base + pin.secondB;
  const turnA = turnAt(a0, a1);
  const cosA = cosine(turnA);
  const sinA = sine(turnA);
  pin.armAX = cross(cosA, pin.firstArmAX, sinA, pin.firstArmAY);
  pin.armAY = dot(sinA, pin.firstArmAX, cosA, pin.firstArmAY);
  const turnB = turnAt(b0, b1);
  const cosB = cosine(turnB);
  const sinB = sine(turnB);
  pin.armBX = cross(cosB, pin.firstArmBX, sinB, pin.firstArmBY);
  pin.armBY = dot(sinB, pin.firstArmBX, cosB, pin.firstArmBY);
  pin.errorX = add(add(pin.apartX, sub(pin.armBX, pin.armAX)), sub(gatherX(b0, b1), gatherX(a0, a1)));
  pin.errorY = add(add(pin.apartY, sub(pin.armBY, pin.armAY)), sub(gatherY(b0, b1), gatherY(a0, a1)));
}

// @inline
function weigh(pin: WidePin): void {
  const invMass = add(pin.invMassA, pin.invMassB);
  const xx = add(invMass, dot(pin.invInertiaA, mul(pin.armAY, pin.armAY), pin.invInertiaB, mul(pin.armBY, pin.armBY)));
  const yy = add(invMass, dot(pin.invInertiaA, mul(pin.armAX, pin.armAX), pin.invInertiaB, mul(pin.armBX, pin.armBX)));
  const xy = dot(pin.invInertiaA, mul(pin.armAX, pin.armAY), pin.invInertiaB, mul(pin.armBX, pin.armBY));
  const inverse = reciprocal(cross(xx, yy, xy, xy));
  pin.massXX = mul(yy, inverse);
  pin.massXY = mul(xy, inverse);
  pin.massYY = mul(xx, inverse);
}

/** The next substep starts by repeating this one's change of velocity, so it is told that the arms have turned. */
// @inline
function measureAgain(pin: WidePin): void {
  const torqueA = cross(pin.armAX, pin.impulseY, pin.armAY, pin.impulseX);
  const torqueB = cross(pin.armBX, pin.impulseY, pin.armBY, pin.impulseX);
  measure(pin);
  const changeA = mul(pin.invInertiaA, sub(cross(pin.armAX, pin.impulseY, pin.armAY, pin.impulseX), torqueA));
  const changeB = mul(pin.invInertiaB, sub(cross(pin.armBX, pin.impulseY, pin.armBY, pin.impulseX), torqueB));
  const a0 = starts.base + pin.firstA;
  const a1 = starts.base + pin.secondA;
  const b0 = starts.base + pin.firstB;
  const b1 = starts.base + pin.secondB;
  scatterThird(a0, a1, add(gatherThird(a0, a1), changeA));
  scatterThird(b0, b1, sub(gatherThird(b0, b1), changeB));
}

// @inline
function solveWide(pin: WidePin, pass: i32): void {
  const a0 = velocities.base + pin.firstA;
  const a1 = velocities.base + pin.secondA;
  const b0 = velocities.base + pin.firstB;
  const b1 = velocities.base + pin.secondB;
  const spinA = gatherThird(a0, a1);
  const spinB = gatherThird(b0, b1);
  let changeX = pin.impulseX;
  let changeY = pin.impulseY;
  if (pass !== Pass.begin) {
    const first = sub(v128.load(b0), v128.load(a0));
    const second = sub(v128.load(b1), v128.load(a1));
    let x = sub(lefts(first, second), cross(spinB, pin.armBY, spinA, pin.armAY));
    let y = add(rights(first, second), cross(spinB, pin.armBX, spinA, pin.armAX));
    if (pass === Pass.push) x = add(x, mul(f64x2.splat(softness.rate), pin.errorX));
    if (pass === Pass.push) y = add(y, mul(f64x2.splat(softness.rate), pin.errorY));
    let impulseX = sub(changeX, dot(pin.massXX, x, pin.massXY, y));
    let impulseY = sub(changeY, dot(pin.massXY, x, pin.massYY, y));
    if (pass === Pass.push) impulseX = mul(f64x2.splat(softness.scale), impulseX);
    if (pass === Pass.push) impulseY = mul(f64x2.splat(softness.scale), impulseY);
    pin.impulseX = impulseX;
    pin.impulseY = impulseY;
    changeX = sub(impulseX, changeX);
    changeY = sub(impulseY, changeY);
  }
  subtractXY(a0, a1, mul(pin.invMassA, changeX), mul(pin.invMassA, changeY));
  scatterThird(a0, a1, sub(spinA, mul(pin.invInertiaA, cross(pin.armAX, changeY, pin.armAY, changeX))));
  addXY(b0, b1, mul(pin.invMassB, changeX), mul(pin.invMassB, changeY));
  scatterThird(b0, b1, add(spinB, mul(pin.invInertiaB, cross(pin.armBX, changeY, pin.armBY, changeX))));
}

// @inline
function solveColours(pass: i32): void {
  for (let colour = 0; colour <= COLOURS; colour++) {
    for (let at = pins.list(colour).base, end = pins.list(colour).end; at < end; at += offsetof<WidePin>()) {
      const pin = changetype<WidePin>(at);
      if (pass === Pass.begin) measure(pin);
      if (pass === Pass.relax) measureAgain(pin);
      if (pass !== Pass.push) weigh(pin);
      solveWide(pin, pass);
      if (pass === Pass.push) continue;
      pin.totalX = pass === Pass.begin ? f64x2.splat(0) : add(pin.totalX, pin.impulseX);
      pin.totalY = pass === Pass.begin ? f64x2.splat(0) : add(pin.totalY, pin.impulseY);
    }
  }
}

export function beginPins(): void {
  solveColours(Pass.begin);
}

export function pushPins(): void {
  solveColours(Pass.push);
}

export function relaxPins(): void {
  solveColours(Pass.relax);
}

export function keepPinForces(): void {
  const perSubstep = 1 / substep;
  for (let index = 0; index < seats.length; index++) {
    const joint = joints.at(seats.at(index).source);
    const lane = seats.at(index).lane;
    joint.firstForce = lane.get(offsetof<WidePin>('impulseX')) * perSubstep;
    joint.secondForce = lane.get(offsetof<WidePin>('impulseY')) * perSubstep;
    joint.carried += hypot(lane.get(offsetof<WidePin>('totalX')), lane.get(offsetof<WidePin>('totalY')));
  }
}
