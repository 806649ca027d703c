// How the mass of a body is spread.
import { cosDeg, sinDeg } from '../../math/angles.ts';
import { laminaOfFigure, laminaOfParts } from '../../math/figures.ts';
import { circleInertia } from '../../math/inertia.ts';
import type { Point } from '../../math/points.ts';
import type { Lamina } from '../../math/polygon.ts';
import { massOf, type PhysicalState, type Traits } from './physical-state.ts';

export const laminaOfBody = (traits: Readonly<Traits>): Lamina =>
  traits.parts ? laminaOfParts(traits.parts) : laminaOfFigure(traits);

/** About the centre of mass, in space units squared; 0 for a body that cannot turn. */
export function inertiaPerMass(traits: Readonly<Traits>, metresPerUnit: number): number {
  const { shape2D, width, inertia, fixedRotation } = traits;
  if (fixedRotation) return 0;
  if (typeof inertia === 'number') return inertia / (massOf(traits) * metresPerUnit * metresPerUnit);
  return shape2D === 'circle' ? circleInertia(width / 2, inertia) : laminaOfBody(traits).inertiaPerMass;
}

export function centreOfMass({ x, y, rotZ, traits }: PhysicalState): Point {
  if (traits.parts === null && traits.shape2D !== 'polygon') return [x, y];
  const [[along, left], cos, sin] = [laminaOfBody(traits).centroid, cosDeg(rotZ), sinDeg(rotZ)];
  return [x + cos * along - sin * left, y + sin * along + cos * left];
}
