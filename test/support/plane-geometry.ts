// Random bodies, and brute-force geometry on their outlines that shares no code with the engine.
import fc from 'fast-check';
import { parsePoints, type Point } from '../../src/math/points.ts';
import type { BodySpec } from './physics-scene.ts';

export const between = (min: number, max: number): fc.Arbitrary<number> =>
  fc.integer({ min: 0, max: 1_000_000 }).map((n) => min + ((max - min) * n) / 1_000_000);

/** Simple outlines, mostly concave, wound either way and not centred on the origin. */
export const stars: fc.Arbitrary<Point[]> = fc
  .tuple(fc.array(between(0.3, 3), { minLength: 3, maxLength: 14 }), fc.constantFrom(1, -1), between(-2, 2))
  .map(([radii, winding, offset]) =>
    radii.map((radius, i): Point => {
      const angle = (winding * 2 * Math.PI * i) / radii.length;
      return [offset + radius * Math.cos(angle), radius * Math.sin(angle)];
    }),
  );

export const shapes: fc.Arbitrary<BodySpec> = fc.oneof(
  fc.record({ shape2D: fc.constant('circle' as const), width: between(0.1, 5) }),
  fc.record({ width: between(0.1, 9), height: between(0.1, 3) }),
  stars.map((outline) => ({ shape2D: 'polygon' as const, points: outline.join(' ') })),
);

/** In the world's coordinates. A circle becomes a polygon that is within 0.002 of it. */
export function outlineOf({ shape2D, width = 0, height = 0, points, x = 0, y = 0, rotZ = 0 }: BodySpec): Point[] {
  const rim = (i: number): Point => [
    (width / 2) * Math.cos((i * Math.PI) / 45),
    (width / 2) * Math.sin((i * Math.PI) / 45),
  ];
  const corner = (i: number): Point => [i % 3 ? width / 2 : -width / 2, i < 2 ? -height / 2 : height / 2];
  const local =
    shape2D === 'polygon'
      ? parsePoints(points!)!
      : shape2D === 'circle'
        ? [...Array(90).keys()].map(rim)
        : [0, 1, 2, 3].map(corner);
  const [cos, sin] = [Math.cos((rotZ * Math.PI) / 180), Math.sin((rotZ * Math.PI) / 180)];
  return local.map(([u, v]) => [x + cos * u - sin * v, y + sin * u + cos * v]);
}

export function edgesOf(outline: readonly Point[]): [Point, Point][] {
  return outline.map((from, i) => [from, outline[(i + 1) % outline.length]]);
}

/** By counting the edges that a ray crosses. */
export function contains(outline: readonly Point[], [x, y]: Point): boolean {
  const crossed = edgesOf(outline).filter(
    ([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay),
  );
  return crossed.length % 2 === 1;
}

/** Points along the outline, at most `spacing` apart. */
export function samplesOf(outline: readonly Point[], spacing: number): Point[] {
  return edgesOf(outline).flatMap(([[ax, ay], [bx, by]]) => {
    const count = Math.ceil(Math.hypot(bx - ax, by - ay) / spacing);
    return Array.from({ length: count }, (_, i): Point => [ax + ((bx - ax) * i) / count, ay + ((by - ay) * i) / count]);
  });
}

export function distanceToOutline(outline: readonly Point[], [x, y]: Point): number {
  const distances = edgesOf(outline).map(([[ax, ay], [bx, by]]) => {
    const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
    const share = Math.min(Math.max(along, 0), 1);
    return Math.hypot(ax + share * (bx - ax) - x, ay + share * (by - ay) - y);
  });
  return Math.min(...distances);
}
