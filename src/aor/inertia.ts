// The moment of inertia of a uniform body about its centre of mass.
import { capsuleInertia, circleInertia, rectangleInertia } from '../math/inertia.ts';
import { parsePoints } from '../math/points.ts';
import { laminaOf } from '../math/polygon.ts';
import type { Traits } from './physical-state.ts';

/** In space units squared; 0 for a body that cannot turn. */
export function inertiaPerMass({ shape2D, width, height, points, inertia, fixedRotation }: Traits): number {
  if (fixedRotation) return 0;
  if (shape2D === 'circle') return circleInertia(width / 2, inertia);
  if (shape2D === 'capsule') return capsuleInertia(width, height);
  if (shape2D !== 'polygon') return shape2D === 'rectangle' ? rectangleInertia(width, height) : 0;
  const outline = parsePoints(points) ?? [];
  return (outline.length > 2 && laminaOf([outline]).inertiaPerMass) || 0;
}
