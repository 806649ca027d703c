// Fits a profile to a function, halving each piece until it is true to the function and nearly straight.
import { cubicAt, cubicSlopeAt, Profile, type Cubic } from './profile.ts';

/** Why a function has no profile. */
export class ProfileFlaw extends Error {}

const FIRST_PIECES = 64;
const MOST_PIECES = 50_000;
const MOST_HALVINGS = 32;
/** Shares of the range: how far a piece may lie from the function, and the rise of a last piece that is a jump. */
const TOLERANCE = 1e-10;
const JUMP = 1e-3;
/** The tangent of the angle by which a piece may turn. */
const GREATEST_TURN = 0.1;
/** Where a piece is compared with the function, as shares of its width. */
const PROBES = [0.1, 0.5, 0.9];

type Height = (x: number) => number;

const rounded = (x: number): number => Number(x.toPrecision(6));

/** Through the function at 0, 1/4, 3/4 and 1 of the width, by divided differences. */
function cubicThrough(height: Height, from: number, to: number): Cubic {
  const [x1, x2] = [from + (to - from) / 4, to - (to - from) / 4];
  const [u1, u2, u3] = [x1 - from, x2 - from, to - from];
  const [y0, y1, y2, y3] = [from, x1, x2, to].map(height);
  const [d01, d12, d23] = [(y1 - y0) / u1, (y2 - y1) / (u2 - u1), (y3 - y2) / (u3 - u2)];
  const d012 = (d12 - d01) / u2;
  const d0123 = ((d23 - d12) / (u3 - u1) - d012) / u3;
  return [y0, d01 - d012 * u1 + d0123 * u1 * u2, d012 - d0123 * (u1 + u2), d0123];
}

function isGood(piece: Cubic, height: Height, from: number, width: number, tolerance: number): boolean {
  const [slopeIn, slopeOut] = [piece[1], cubicSlopeAt(piece, width)];
  if (Math.abs(slopeOut - slopeIn) > GREATEST_TURN * (1 + slopeIn * slopeOut)) return false;
  // The distance from a steep graph is less than the difference in height; but a jump is not just steep.
  const steepness = Math.min(Math.abs(slopeIn), Math.abs(slopeOut));
  const allowed = tolerance + steepness * Math.min(tolerance, JUMP * width);
  return PROBES.every((share) => Math.abs(cubicAt(piece, share * width) - height(from + share * width)) <= allowed);
}

/** Throws a `ProfileFlaw`, whose message completes "The curve ...". */
export function fitProfile(rawHeight: (x: number) => unknown, x0: number, x1: number): Profile {
  const [knots, pieces, range] = [[x0], [] as Cubic[], x1 - x0];
  const height = (x: number): number => {
    const y = rawHeight(x);
    if (typeof y === 'number' && Number.isFinite(y)) return y;
    throw new ProfileFlaw(`is ${String(y)} at x = ${rounded(x)}, but must be a finite number`);
  };
  const fit = (from: number, to: number, halvings: number): void => {
    const [piece, width] = [cubicThrough(height, from, to), to - from];
    const isLast = halvings === MOST_HALVINGS || width < 1e3 * Number.EPSILON * Math.abs(to);
    if (!isLast && !isGood(piece, height, from, width, TOLERANCE * range)) {
      fit(from, from + width / 2, halvings + 1);
      fit(from + width / 2, to, halvings + 1);
      return;
    }
    const rise = height(to) - piece[0];
    if (isLast && Math.abs(rise) > JUMP * range)
      throw new ProfileFlaw(`jumps or is not finite near x = ${rounded(from)}`);
    if (pieces.length === MOST_PIECES) throw new ProfileFlaw(`is too rough to follow near x = ${rounded(from)}`);
    pieces.push(isLast ? [piece[0], rise / width, 0, 0] : piece);
    knots.push(to);
  };
  for (let i = 1; i <= FIRST_PIECES; i++)
    fit(knots[pieces.length], i < FIRST_PIECES ? x0 + (range * i) / FIRST_PIECES : x1, 0);
  return new Profile(knots, pieces);
}
