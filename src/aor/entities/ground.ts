// Planes, segments and curves: the shapes that no force can move.
import { parsePoints, type Point } from '../../math/points.ts';
import { ProfileFlaw, fitProfile } from '../../math/profile-fitting.ts';
import type { Profile } from '../../math/profile.ts';
import { Fault } from '../common/fault.ts';
import { isGround, type PhysicalState, type Traits } from './physical-state.ts';

export const MASS_ON_GROUND_HINT = 'Leave out m, or make the body a thin rectangle if it should move.';

/** The ends of a segment, around its position. */
export function endsOf({ points }: Readonly<Traits>): [Point, Point] {
  const ends = parsePoints(points) ?? [];
  if (ends.length === 2 && (ends[0][0] !== ends[1][0] || ends[0][1] !== ends[1][1])) return [ends[0], ends[1]];
  throw new Fault('wrong-value', 'A segment needs two different points', { hint: 'Write points="0,0 4,1".' });
}

/** The expression of a curve is evaluated here, once, and again only if it or its range is written. */
export function profileOf(state: PhysicalState): Profile {
  const { shape2D, curve, x0, x1, profile } = state.traits;
  if (shape2D !== 'curve') throw new Fault('wrong-kind', `${state.owner.toString()} is a ${shape2D}, not a curve`);
  if (profile !== null) return profile;
  if (curve?.saved?.x0 === x0 && curve.saved.x1 === x1) return (state.ownTraits().profile = curve.saved);
  if (curve === null || !(x0 < x1)) {
    const hint = 'Write, for example, curve="0.05 * x * x" x0="-10" x1="10".';
    throw new Fault('wrong-value', 'A curve needs its expression, and an x0 below its x1', { hint });
  }
  try {
    return (state.ownTraits().profile = fitProfile(curve, x0, x1));
  } catch (error) {
    throw error instanceof ProfileFlaw ? new Fault('curve-not-finite', `The curve ${error.message}`) : error;
  }
}

export function demandNoMass({ shape2D, shapeIsStated, m }: Readonly<Traits>): void {
  // Old scenarios make a plane by naming a body so, whatever mass it has.
  if (m > 0 && isGround(shape2D) && (shapeIsStated || shape2D !== 'plane'))
    throw new Fault('mass-on-ground', `A ${shape2D} cannot be moved, so it has no mass`, { hint: MASS_ON_GROUND_HINT });
}

/** For a body that is about to be created. */
export function checkGround(state: PhysicalState): void {
  const { traits } = state;
  demandNoMass(traits);
  if (traits.shape2D === 'segment') endsOf(traits);
  if (traits.shape2D === 'curve' || traits.curve !== null) profileOf(state);
}
