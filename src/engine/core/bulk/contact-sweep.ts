// One pass of the vector solver over the contacts of the bulk.
import { Buffer } from '../pool';
import { velocities } from '../solver/rows';
import { add, cross, dot, lefts, mul, reciprocal, rights, sub } from '../vectors';
import { HEAD, POINT, Touching, WideContact, WidePoint, centrals, doubles, singles } from './contact-lanes';
import { COLOURS, Pass, addXY, gatherThird, scatterThird, shifts, subtractXY } from './lanes';

/** The inverse of the substep, and the fastest that an overlap is undone, negated. */
let perSubstep = f64x2.splat(0);
let steepestPush = f64x2.splat(0);

/** No overlap is undone faster than `pushSpeed`. */
export function setPace(substep: f64, pushSpeed: f64): void {
  perSubstep = f64x2.splat(1 / substep);
  steepestPush = f64x2.splat(-pushSpeed);
}

// @inline
function pointOf(wide: WideContact, index: usize): WidePoint {
  return changetype<WidePoint>(changetype<usize>(wide) + HEAD + index * POINT);
}

// @inline
function gapAfter(point: WidePoint, shift: v128, turnA: v128, turnB: v128): v128 {
  return add(add(point.firstGap, shift), cross(turnB, point.normalB, turnA, point.normalA));
}

/** Updates the gaps to first order in how far the bodies have moved. */
// @inline
function measureGaps(wide: WideContact, kind: i32): void {
  const a0 = shifts.base + wide.firstA;
  const a1 = shifts.base + wide.secondA;
  const b0 = shifts.base + wide.firstB;
  const b1 = shifts.base + wide.secondB;
  const firstApart = sub(v128.load(b0), v128.load(a0));
  const secondApart = sub(v128.load(b1), v128.load(a1));
  const shift = dot(lefts(firstApart, secondApart), wide.normalX, rights(firstApart, secondApart), wide.normalY);
  const first = pointOf(wide, 0);
  if (kind === Touching.centrally) first.gap = add(first.firstGap, shift);
  else {
    const turnA = gatherThird(a0, a1);
    const turnB = gatherThird(b0, b1);
    first.gap = gapAfter(first, shift, turnA, turnB);
    if (kind === Touching.twice) pointOf(wide, 1).gap = gapAfter(pointOf(wide, 1), shift, turnA, turnB);
  }
}

// @inline
function massAlong(wide: WideContact, leverA: v128, leverB: v128): v128 {
  const turning = dot(wide.invInertiaA, mul(leverA, leverA), wide.invInertiaB, mul(leverB, leverB));
  return reciprocal(add(add(wide.invMassA, wide.invMassB), turning));
}

// @inline
function weighPoint(wide: WideContact, point: WidePoint, kind: i32): void {
  if (kind === Touching.centrally) point.normalMass = reciprocal(add(wide.invMassA, wide.invMassB));
  else point.normalMass = massAlong(wide, point.normalA, point.normalB);
  point.tangentMass = massAlong(wide, point.tangentA, point.tangentB);
  point.gap = point.firstGap;
  point.totalImpulse = f64x2.splat(0);
}

/** Keeps an open gap from closing by more than it has and, in the push, an overlap shrinking. Returns the impulse that this adds. */
// @inline
function solveNormal(wide: WideContact, point: WidePoint, speed: v128, pass: i32): v128 {
  const old = point.normalImpulse;
  if (pass === Pass.begin) return old;
  const zero = f64x2.splat(0);
  const gap = point.gap;
  let bias = mul(f64x2.pmax(gap, zero), perSubstep);
  if (pass === Pass.push) bias = add(bias, f64x2.pmax(mul(f64x2.pmin(gap, zero), wide.rate), steepestPush));
  let impulse = sub(old, mul(point.normalMass, add(speed, bias)));
  if (pass === Pass.push) impulse = mul(impulse, v128.bitselect(f64x2.splat(1), wide.scale, f64x2.gt(gap, zero)));
  impulse = f64x2.pmax(impulse, zero);
  point.normalImpulse = impulse;
  if (pass === Pass.relax) point.totalImpulse = add(point.totalImpulse, impulse);
  return sub(impulse, old);
}

// @inline
function solveTangent(wide: WideContact, point: WidePoint, speed: v128, pass: i32): v128 {
  const old = point.tangentImpulse;
  if (pass === Pass.begin) return old;
  const limit = mul(wide.friction, point.normalImpulse);
  const impulse = f64x2.pmin(f64x2.pmax(sub(old, mul(point.tangentMass, speed)), f64x2.neg(limit)), limit);
  point.tangentImpulse = impulse;
  return sub(impulse, old);
}

/** The points in turn: normals, then tangents. One function without loops, so that the velocities stay in registers. */
// @inline
function solveWide(wide: WideContact, kind: i32, pass: i32): void {
  const a0 = velocities.base + wide.firstA;
  const a1 = velocities.base + wide.secondA;
  const b0 = velocities.base + wide.firstB;
  const b1 = velocities.base + wide.secondB;
  const firstRelative = sub(v128.load(b0), v128.load(a0));
  const secondRelative = sub(v128.load(b1), v128.load(a1));
  const x = lefts(firstRelative, secondRelative);
  const y = rights(firstRelative, secondRelative);
  const first = pointOf(wide, 0);
  const second = pointOf(wide, 1);
  let spinA = gatherThird(a0, a1);
  let spinB = gatherThird(b0, b1);

  const parting = dot(x, wide.normalX, y, wide.normalY);
  let along: v128;
  if (kind === Touching.centrally) along = solveNormal(wide, first, parting, pass);
  else {
    along = solveNormal(wide, first, add(parting, cross(spinB, first.normalB, spinA, first.normalA)), pass);
    spinA = sub(spinA, mul(mul(wide.invInertiaA, first.normalA), along));
    spinB = add(spinB, mul(mul(wide.invInertiaB, first.normalB), along));
  }
  if (kind === Touching.twice) {
    const speed = add(parting, mul(add(wide.invMassA, wide.invMassB), along));
    const change = solveNormal(wide, second, add(speed, cross(spinB, second.normalB, spinA, second.normalA)), pass);
    spinA = sub(spinA, mul(mul(wide.invInertiaA, second.normalA), change));
    spinB = add(spinB, mul(mul(wide.invInertiaB, second.normalB), change));
    along = add(along, change);
  }

  let impulseX = mul(along, wide.normalX);
  let impulseY = mul(along, wide.normalY);
  // The push only undoes overlap, and leaves friction to the pass after it.
  if (pass !== Pass.push) {
    const sliding = add(cross(y, wide.normalX, x, wide.normalY), wide.belt);
    let across = solveTangent(wide, first, add(sliding, cross(spinB, first.tangentB, spinA, first.tangentA)), pass);
    spinA = sub(spinA, mul(mul(wide.invInertiaA, first.tangentA), across));
    spinB = add(spinB, mul(mul(wide.invInertiaB, first.tangentB), across));
    if (kind === Touching.twice) {
      const speed = add(sliding, mul(add(wide.invMassA, wide.invMassB), across));
      const turning = cross(spinB, second.tangentB, spinA, second.tangentA);
      const change = solveTangent(wide, second, add(speed, turning), pass);
      spinA = sub(spinA, mul(mul(wide.invInertiaA, second.tangentA), change));
      spinB = add(spinB, mul(mul(wide.invInertiaB, second.tangentB), change));
      across = add(across, change);
    }
    impulseX = sub(impulseX, mul(across, wide.normalY));
    impulseY = add(impulseY, mul(across, wide.normalX));
  }

  if (kind !== Touching.centrally || pass !== Pass.push) {
    scatterThird(a0, a1, spinA);
    scatterThird(b0, b1, spinB);
  }
  subtractXY(a0, a1, mul(wide.invMassA, impulseX), mul(wide.invMassA, impulseY));
  addXY(b0, b1, mul(wide.invMassB, impulseX), mul(wide.invMassB, impulseY));
}

// @inline
function solveList(list: Buffer, kind: i32, pass: i32): void {
  for (let at = list.base, end = list.end; at < end; at += HEAD + (kind === Touching.twice ? 2 * POINT : POINT)) {
    const wide = changetype<WideContact>(at);
    if (pass === Pass.begin) weighPoint(wide, pointOf(wide, 0), kind);
    if (pass === Pass.begin && kind === Touching.twice) weighPoint(wide, pointOf(wide, 1), kind);
    if (pass === Pass.relax) measureGaps(wide, kind);
    solveWide(wide, kind, pass);
  }
}

// @inline
function solveColours(pass: i32): void {
  for (let colour = 0; colour <= COLOURS; colour++) {
    solveList(centrals.list(colour), Touching.centrally, pass);
    solveList(singles.list(colour), Touching.once, pass);
    solveList(doubles.list(colour), Touching.twice, pass);
  }
}

export function beginContacts(): void {
  solveColours(Pass.begin);
}

export function pushContacts(): void {
  solveColours(Pass.push);
}

export function relaxContacts(): void {
  solveColours(Pass.relax);
}
