// Angles in degrees, as AORSL states them. Multiples of a right angle are exact, because scenarios compare them with ==.
import { atan2, cos, sin } from './portable.ts';

export const RADIANS_PER_DEGREE = Math.PI / 180;
export const DEGREES_PER_RADIAN = 180 / Math.PI;

/** `value` brought into [0, period). */
export function wrap(value: number, period: number): number {
  if (value >= 0 && value < period) return value;
  const rest = value % period;
  if (rest >= 0) return rest + 0;
  // A tiny negative rest rounds up to the period itself.
  return rest + period < period ? rest + period : 0;
}

/** The remainder of a fraction is slow. */
const isRightAngles = (angleDeg: number): boolean => Number.isInteger(angleDeg) && angleDeg % 90 === 0;

export function cosDeg(angleDeg: number): number {
  if (angleDeg === 0) return 1;
  if (!isRightAngles(angleDeg)) return cos(angleDeg * RADIANS_PER_DEGREE);
  const quarter = wrap(angleDeg / 90, 4);
  return quarter === 0 ? 1 : quarter === 2 ? -1 : 0;
}

export function sinDeg(angleDeg: number): number {
  if (angleDeg === 0) return 0;
  return isRightAngles(angleDeg) ? cosDeg(angleDeg - 90) : sin(angleDeg * RADIANS_PER_DEGREE);
}

/** The direction of a vector, in (-180, 180]; 0 for the null vector. */
export function directionDeg(x: number, y: number): number {
  if (y === 0) return x < 0 ? 180 : 0;
  if (x === 0) return y > 0 ? 90 : -90;
  const angleDeg = atan2(y, x) * DEGREES_PER_RADIAN;
  return angleDeg <= -180 ? 180 : angleDeg;
}

/** The offset `delta` along a circle of length `period`, taken the short way round. */
export function shortWay(delta: number, period: number): number {
  return Math.abs(delta) * 2 <= period ? delta : delta - period * Math.round(delta / period);
}
