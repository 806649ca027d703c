// The moment of inertia of a uniform body about its centre of mass.
import { parsePoints, type Point } from '../math/points.ts';
import type { Traits } from './physical-state.ts';

/** Sums over the triangles that the edges make with the origin, then shifts to the centroid. */
function polygonInertia(outline: readonly Point[]): number {
  let [area, momentX, momentY, secondMoment] = [0, 0, 0, 0];
  outline.forEach(([ax, ay], index) => {
    const [bx, by] = outline[(index + 1) % outline.length];
    const triangle = (ax * by - ay * bx) / 2;
    area += triangle;
    momentX += (triangle * (ax + bx)) / 3;
    momentY += (triangle * (ay + by)) / 3;
    secondMoment += (triangle * (ax * ax + ax * bx + bx * bx + ay * ay + ay * by + by * by)) / 6;
  });
  return area === 0 ? 0 : secondMoment / area - (momentX * momentX + momentY * momentY) / (area * area);
}

/** In space units squared. */
export function inertiaPerMass({ shape2D, width, height, points }: Traits): number {
  if (shape2D === 'circle') return (width * width) / 8;
  if (shape2D === 'polygon') return polygonInertia(parsePoints(points) ?? []);
  return (width * width + height * height) / 12;
}
