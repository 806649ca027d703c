import fc from 'fast-check';
import type { Point } from '../../src/math/points.ts';
import { Scene } from '../support/physics-scene.ts';
import { between, contains, distanceToOutline, outlineOf, samplesOf, shapes } from '../support/plane-geometry.ts';

const SIDE = 24;
/** Overlaps and gaps smaller than this are too fine for the sampled outlines to judge. */
const DOUBT = 0.06;

const bodies = fc.array(
  fc
    .tuple(shapes, between(0, SIDE), between(0, SIDE), between(0, 360), fc.constantFrom('NORMAL', 'INFINITE_MASS'))
    .map(([shape, x, y, rotZ, physicsType]) => ({ ...shape, x, y, rotZ, physicsType })),
  { minLength: 8, maxLength: 12 },
);

/** Negative where the outlines overlap. */
function separation(first: Point[], second: Point[]): number {
  const oneWay = (from: Point[], to: Point[]): number[] =>
    samplesOf(from, DOUBT).map((point) => distanceToOutline(to, point) * (contains(to, point) ? -1 : 1));
  return Math.min(...oneWay(first, second), ...oneWay(second, first));
}

test.each(['Euclidean', 'Toroidal'] as const)(
  'in a %s space, bodies of every shape touch when they overlap',
  (geometry) => {
    let overlaps = 0;
    fc.assert(
      fc.property(bodies, (specs) => {
        const scene = new Scene({ geometry, xMax: SIDE, yMax: SIDE, autoKinematics: false });
        specs.forEach((spec) => scene.add(spec));
        scene.run();
        const touching = scene.physics.contacts().map(({ a, b }) => `${a.serial} ${b.serial}`);
        const short = (delta: number): number =>
          geometry === 'Toroidal' ? delta - SIDE * Math.round(delta / SIDE) : delta;
        specs.forEach((a, i) =>
          specs.forEach((b, j) => {
            if (j <= i) return;
            const [x, y] = [short(b.x - a.x), short(b.y - a.y)];
            const isOut = Math.hypot(x, y) > 10 || (a.physicsType !== 'NORMAL' && b.physicsType !== 'NORMAL');
            const gap = isOut ? Infinity : separation(outlineOf({ ...a, x: 0, y: 0 }), outlineOf({ ...b, x, y }));
            if (gap < -DOUBT) overlaps++;
            if (Math.abs(gap) > DOUBT) expect([i, j, touching.includes(`${i} ${j}`)]).toEqual([i, j, gap < 0]);
          }),
        );
      }),
      { seed: 13, numRuns: 40 },
    );
    expect(overlaps).toBeGreaterThan(40);
  },
);

test('an elastic disc that is made between two posts, overlapping both, leaves without gaining speed', () => {
  const scene = new Scene({ dt: 1 / 60 });
  for (const x of [9.4, 10.6]) scene.wall({ x, y: 10, shape2D: 'circle', width: 0.4 });
  const disc = scene.ball({ x: 10, y: 10.01, vx: 3, vy: 1, restitution: 1, friction: 0 });
  scene.run(120);
  expect(Math.hypot(disc.vx, disc.vy)).toBeLessThanOrEqual(Math.hypot(3, 1) + 1e-9);
  expect(disc.y).toBeGreaterThan(10.36);
});
