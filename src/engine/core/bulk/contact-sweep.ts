// One pass of the vector solver over the contacts of the bulk.
import { Buffer } from '../pool';
import { velocities } from '../solver/rows';
import { add, cross, dot, mul, reciprocal, sub } from '../vectors';
import { HEAD, POINT, WideContact, WidePoint, doubles, singles } from './contact-lanes';
import { COLOURS, Pass, SPIN, gather, gatherX, gatherY, scatter, scatterXY, shifts } from './lanes';

/** The inverse of the substep, and the fastest that an overlap is undone, negated. */
let perSubstep = f64x2.splat(0);
let steepestPush = f64x2.splat(0);

/** Updates the gaps to first order in how far the bodies have moved. */
// @inline
function measureGaps(wide: WideContact, end: usize): void {
  const a0 = shifts.base + wide.firstA;
  const a1 = shifts.base + wide.secondA;
  const b0 = shifts.base + wide.firstB;
  const b1 = shifts.base + wide.secondB;
  const x = sub(gatherX(b0, b1), gatherX(a0, a1));
  const shift = dot(x, wide.normalX, sub(gatherY(b0, b1), gatherY(a0, a1)), wide.normalY);
  const turnA = gather(a0, a1, SPIN);
  const turnB = gather(b0, b1, SPIN);
  for (let at = changetype<usize>(wide) + HEAD; at < end; at += POINT) {
    const point = changetype<WidePoint>(at);
    point.gap = add(add(point.firstGap, shift), cross(turnB, point.normalB, turnA, point.normalA));
  }
}

// @inline
function massAlong(wide: WideContact, leverA: v128, leverB: v128): v128 {
  const turning = dot(wide.invInertiaA, mul(leverA, leverA), wide.invInertiaB, mul(leverB, leverB));
  return reciprocal(add(add(wide.invMassA, wide.invMassB), turning));
}

// @inline
function weighPoint(wide: WideContact, point: WidePoint): void {
  point.normalMass = massAlong(wide, point.normalA, point.normalB);
  point.tangentMass = massAlong(wide, point.tangentA, point.tangentB);
  point.gap = point.firstGap;
  point.totalImpulse = f64x2.splat(0);
}

/** The impulse that keeps an open gap from closing by more than it has and, in the push, an overlap shrinking. */
// @inline
function nextNormalImpulse(wide: WideContact, point: WidePoint, speed: v128, pass: i32): v128 {
  const zero = f64x2.splat(0);
  let bias = mul(f64x2.pmax(point.gap, zero), perSubstep);
  if (pass === Pass.push) bias = add(bias, f64x2.pmax(mul(f64x2.pmin(point.gap, zero), wide.rate), steepestPush));
  let impulse = sub(point.normalImpulse, mul(point.normalMass, add(speed, bias)));
  if (pass === Pass.push) impulse = v128.bitselect(impulse, mul(wide.scale, impulse), f64x2.gt(point.gap, zero));
  return f64x2.pmax(impulse, zero);
}

// @inline
function nextTangentImpulse(wide: WideContact, point: WidePoint, speed: v128): v128 {
  const limit = mul(wide.friction, point.normalImpulse);
  return f64x2.pmin(f64x2.pmax(sub(point.tangentImpulse, mul(point.tangentMass, speed)), f64x2.neg(limit)), limit);
}

/** One function, so that the velocities stay in registers while the points are solved in turn: normals, then tangents. */
// @inline
function solveWide(wide: WideContact, end: usize, pass: i32): void {
  const a0 = velocities.base + wide.firstA;
  const a1 = velocities.base + wide.secondA;
  const b0 = velocities.base + wide.firstB;
  const b1 = velocities.base + wide.secondB;
  const xA = gatherX(a0, a1);
  const yA = gatherY(a0, a1);
  const xB = gatherX(b0, b1);
  const yB = gatherY(b0, b1);
  const invMass = add(wide.invMassA, wide.invMassB);
  let spinA = gather(a0, a1, SPIN);
  let spinB = gather(b0, b1, SPIN);

  const parting = dot(sub(xB, xA), wide.normalX, sub(yB, yA), wide.normalY);
  let along = f64x2.splat(0);
  for (let at = changetype<usize>(wide) + HEAD; at < end; at += POINT) {
    const point = changetype<WidePoint>(at);
    let change = point.normalImpulse;
    if (pass === Pass.begin) weighPoint(wide, point);
    else {
      const speed = add(add(parting, mul(invMass, along)), cross(spinB, point.normalB, spinA, point.normalA));
      point.normalImpulse = nextNormalImpulse(wide, point, speed, pass);
      change = sub(point.normalImpulse, change);
    }
    if (pass === Pass.relax) point.totalImpulse = add(point.totalImpulse, point.normalImpulse);
    along = add(along, change);
    spinA = sub(spinA, mul(mul(wide.invInertiaA, point.normalA), change));
    spinB = add(spinB, mul(mul(wide.invInertiaB, point.normalB), change));
  }

  const sliding = add(cross(sub(yB, yA), wide.normalX, sub(xB, xA), wide.normalY), wide.belt);
  let across = f64x2.splat(0);
  // The push only undoes overlap, and leaves friction to the pass after it.
  for (let at = changetype<usize>(wide) + HEAD; at < end && pass !== Pass.push; at += POINT) {
    const point = changetype<WidePoint>(at);
    let change = point.tangentImpulse;
    if (pass !== Pass.begin) {
      const speed = add(add(sliding, mul(invMass, across)), cross(spinB, point.tangentB, spinA, point.tangentA));
      point.tangentImpulse = nextTangentImpulse(wide, point, speed);
      change = sub(point.tangentImpulse, change);
    }
    across = add(across, change);
    spinA = sub(spinA, mul(mul(wide.invInertiaA, point.tangentA), change));
    spinB = add(spinB, mul(mul(wide.invInertiaB, point.tangentB), change));
  }

  const impulseX = pass === Pass.push ? mul(along, wide.normalX) : cross(along, wide.normalX, across, wide.normalY);
  const impulseY = pass === Pass.push ? mul(along, wide.normalY) : dot(along, wide.normalY, across, wide.normalX);
  scatterXY(a0, a1, sub(xA, mul(wide.invMassA, impulseX)), sub(yA, mul(wide.invMassA, impulseY)));
  scatter(a0, a1, SPIN, spinA);
  scatterXY(b0, b1, add(xB, mul(wide.invMassB, impulseX)), add(yB, mul(wide.invMassB, impulseY)));
  scatter(b0, b1, SPIN, spinB);
}

// @inline
function solveList(list: Buffer, stride: usize, pass: i32): void {
  for (let at = list.base, end = list.end; at < end; at += stride) {
    if (pass === Pass.relax) measureGaps(changetype<WideContact>(at), at + stride);
    solveWide(changetype<WideContact>(at), at + stride, pass);
  }
}

/** Inlined for each pass, so that no test of the pass is left in the loops. */
// @inline
function solveColours(pass: i32): void {
  for (let colour = 0; colour <= COLOURS; colour++) {
    solveList(singles.list(colour), HEAD + POINT, pass);
    solveList(doubles.list(colour), HEAD + 2 * POINT, pass);
  }
}

/** No overlap is undone faster than `pushSpeed`. */
export function sweepContacts(pass: i32, substep: f64, pushSpeed: f64): void {
  perSubstep = f64x2.splat(1 / substep);
  steepestPush = f64x2.splat(-pushSpeed);
  if (pass === Pass.begin) solveColours(Pass.begin);
  else if (pass === Pass.push) solveColours(Pass.push);
  else solveColours(Pass.relax);
}
