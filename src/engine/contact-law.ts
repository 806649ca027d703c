// What a contact asks of two bodies: its tolerances, its material, and the speed at which they must part.
import { Field, Flag } from './body-table.ts';
import type { ContactPoint } from './contact-points.ts';
import type { RigidBody } from './rigid-body.ts';
import type { Separation } from './shapes.ts';
import type { TunedWorld } from './world.ts';

/** Tolerances are shares of the smaller movable body, so that no result depends on the unit of length. */
export const Share = {
  /** Gaps below this are rounding. */
  rounding: 1e-9,
  /** A sweep stops this near to the surface. */
  arrival: 1e-4,
  /** Bodies this near have met, and may bounce. */
  skin: 2e-4,
  /** This much overlap is left alone. */
  slop: 0.004,
  /** Corners that overlap by less than this slide past each other, as a body does over the joint of two tiles. */
  graze: 0.008,
  /** The bounds of `Field.margin`. */
  leastMargin: 0.02,
  greatestMargin: 0.5,
  /** The most that one contact pushes bodies apart in a step. */
  greatestPush: 0.4,
} as const;

/** The parting speed of a contact that asks nothing. It is finite so that a mass of 0 times it is 0. */
export const UNCONSTRAINED = -Number.MAX_VALUE;

/** An impact bounces if it is at least as fast as acceleration could make it in this many steps. */
const RESTING_STEPS = 2;

export function restitutionOf(a: RigidBody, b: RigidBody): number {
  const [first, second] = [a.surface, b.surface];
  if (b.isBorder) return second.restitution;
  if (first.statesRestitution === second.statesRestitution) return Math.max(first.restitution, second.restitution);
  return first.statesRestitution ? first.restitution : second.restitution;
}

export function frictionOf(a: RigidBody, b: RigidBody): number {
  const [first, second] = [a.surface, b.surface];
  if (b.isBorder) return 0;
  if (first.statesFriction === second.statesFriction) return Math.sqrt(first.friction * second.friction);
  return first.statesFriction ? first.friction : second.friction;
}

/** Whether a disc heads for a fixed corner, `toCentre` away, on a line that would only graze it. */
export function grazesCorner(
  { velocityX, velocityY, record, grain, isDisc }: RigidBody,
  toCentre: Separation,
): boolean {
  const along = velocityX * toCentre.normalX + velocityY * toCentre.normalY;
  if (!isDisc || along >= -record[Field.restingSpeed] / 2) return false;
  const across = Math.abs(velocityY * toCentre.normalX - velocityX * toCentre.normalY);
  return toCentre.distance * across >= (1 - Share.graze) * grain * Math.sqrt(along * along + across * across);
}

/**
 * Sets the resting speed and the margin of the record at `at`. The margin is wide enough that a body which rests on
 * another cannot fall through it between two steps.
 */
export function setTolerances(numbers: Float64Array, at: number, { gravity, lastTimeStep: dt }: TunedWorld): void {
  const x = numbers[at + Field.accelerationX] + gravity[0];
  const y = numbers[at + Field.accelerationY] + gravity[1];
  const speed = numbers[at + Field.flags] & Flag.halted ? 0 : RESTING_STEPS * dt * Math.sqrt(x * x + y * y);
  const least = Share.leastMargin * numbers[at + Field.grain];
  const greatest = Share.greatestMargin * numbers[at + Field.grain];
  numbers[at + Field.restingSpeed] = speed;
  numbers[at + Field.margin] = speed * dt < least ? least : Math.min(speed * dt, greatest);
}

/**
 * Sets the least speed at which the bodies must part, from the speed at which they were parting.
 *
 * A slow contact only keeps its gap from closing by more than it has. A fast one reverses its speed times the
 * restitution, also when that speed is already outward (Moreau's law): only so do simultaneous elastic impacts
 * keep their energy. A fast one that is still open waits for the sweep, or for the next step.
 */
export function setPartingSpeed(point: ContactPoint, dt: number): void {
  const { a, b, gap } = point;
  // On a curve, the step before came in along one chord, and this one must leave along the next.
  const bend = (point.gapAcceleration * dt) / 2;
  const speed = point.normalSpeed() - bend;
  // Deep in a heap, the load on a contact accelerates its bodies far more than their own weight does.
  const loadSpeed = RESTING_STEPS * point.steadyNormalImpulse * Math.max(a.invMass, b.invMass);
  const isFast = Math.abs(speed) >= Math.max(a.record[Field.restingSpeed], b.record[Field.restingSpeed], loadSpeed);
  const restitution = isFast ? restitutionOf(a, b) : 0;
  point.isImpact = isFast;
  if (isFast && gap > Share.skin * point.grain) point.partingSpeed = UNCONSTRAINED;
  else if (restitution === 0) point.partingSpeed = (gap > 0 ? -gap / dt : 0) - bend;
  else if (gap > 0 && gap + speed * dt >= 0) point.partingSpeed = UNCONSTRAINED;
  else point.partingSpeed = -restitution * speed - bend;
}

/**
 * The speed at which a body leaves an immovable surface that it hits at `speed`, a share `elapsed` into a step.
 * `gain` is the speed toward the surface that acceleration adds in a whole step.
 *
 * A step moves at the velocity of its middle, not that of the impact. This speed puts the next positions on the
 * parabola of the true rebound, so a ball returns to the square of the restitution times its height at any step.
 */
export function reboundSpeed(speed: number, restitution: number, gain: number, elapsed: number): number {
  if (gain === 0) return restitution * speed;
  const squaredImpact = speed * speed + speed * gain * (2 * elapsed - 1) + (gain * gain) / 4;
  const square = restitution * restitution * squaredImpact - gain * gain * elapsed * (1 - elapsed);
  return square > 0 ? Math.max(0, gain * (elapsed - 0.5) + Math.sqrt(square)) : 0;
}
