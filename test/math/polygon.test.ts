import fc from 'fast-check';
import { parsePoints, type Point } from '../../src/math/points.ts';
import { convexPieces, laminaOf } from '../../src/math/polygon.ts';
import { contains, edgesOf, stars } from '../support/plane-geometry.ts';

const shoelace = (outline: readonly Point[]): number =>
  edgesOf(outline).reduce((sum, [[ax, ay], [bx, by]]) => sum + (ax * by - ay * bx) / 2, 0);

test('the pieces of an outline are convex, counter-clockwise, inside it, and add up to its area', () => {
  fc.assert(
    fc.property(stars, (outline) => {
      const pieces = convexPieces(outline);
      expect(laminaOf(pieces).area).toBeCloseTo(Math.abs(shoelace(outline)), 9);
      for (const piece of pieces) {
        const turns = edgesOf(piece).map((edge, i) => shoelace([...edge, piece[(i + 2) % piece.length]]));
        expect(Math.min(...turns)).toBeGreaterThan(0);
        expect(contains(outline, laminaOf([piece]).centroid)).toBe(true);
      }
    }),
    { seed: 12, numRuns: 300 },
  );
});

test('a convex outline stays in one piece, without its repeated and straight corners', () => {
  const pieces = convexPieces(parsePoints('0,0 2,0 4,0 4,2 4,2 0,2 0,0')!);
  expect(pieces.map((piece) => piece.length)).toEqual([4]);
  expect(laminaOf(pieces)).toEqual({ area: 8, centroid: [2, 1], inertiaPerMass: expect.closeTo((16 + 4) / 12, 12) });
});

test('an outline without an area has no pieces', () => {
  expect([convexPieces([]), convexPieces(parsePoints('0,0 1,1 2,2')!)]).toEqual([[], []]);
});
