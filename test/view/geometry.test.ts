// The geometry of the view: the camera, shapes, lanes and lines of sight.
import fc from 'fast-check';
import type { Point } from '../../src/math/points.ts';
import { Camera } from '../../src/view/camera.ts';
import { boundsOf, outlineOf } from '../../src/view/objects/outline.ts';
import { horizon, type Edge } from '../../src/view/overlays/sight.ts';
import { alongStadium } from '../../src/view/space/lanes.ts';

const between = (min: number, max: number): fc.Arbitrary<number> => fc.double({ min, max, noNaN: true });

describe('the camera', () => {
  const scene = { left: 0, bottom: 0, right: 200, top: 100 };
  const screen = { width: 800, height: 600 };
  const pointAt = (camera: Camera, screenX: number, screenY: number): Point => {
    const { scale, x, y } = camera.project(scene, screen);
    return [(screenX - x) / scale, (y - screenY) / scale];
  };

  test('starts with the whole scene in the middle of the screen, y up', () => {
    const camera = new Camera();
    expect(pointAt(camera, 400, 300)).toEqual([expect.closeTo(100), expect.closeTo(50)]);
    expect(pointAt(camera, 0, 0)[0]).toBeLessThan(0);
    expect(pointAt(camera, 0, 0)[1]).toBeGreaterThan(100);
  });

  test('keeps the point under the pointer in place, even at the limits of its zoom', () => {
    const property = fc.property(between(0.001, 1000), between(-400, 400), between(-300, 300), (factor, dx, dy) => {
      const camera = new Camera();
      const [x, y] = pointAt(camera, 400 + dx, 300 + dy);
      camera.zoomBy(factor, dx, dy);
      expect(pointAt(camera, 400 + dx, 300 + dy)).toEqual([expect.closeTo(x, 6), expect.closeTo(y, 6)]);
    });
    fc.assert(property, { seed: 1 });
  });

  test('moves the scene with the pointer that drags it', () => {
    const camera = new Camera();
    const [x, y] = pointAt(camera, 100, 100);
    camera.pan(30, -20);
    expect(pointAt(camera, 130, 80)).toEqual([expect.closeTo(x), expect.closeTo(y)]);
  });
});

describe('a shape', () => {
  const area = { width: 400, height: 200 };

  test('takes percentages of the whole, and hangs from the point that positioning names', () => {
    const bar = outlineOf(
      'Rectangle',
      { width: { percent: 10 }, height: { percent: 50 }, positioning: 'RightBottom' },
      area,
    );
    expect(boundsOf(bar)).toEqual({ left: -40, bottom: 0, right: 0, top: 100 });
  });

  test('has the size of its body, and its own only if the body has none', () => {
    expect(outlineOf('Circle', { r: 3 }, area, { width: 20, height: 0, points: [] })).toMatchObject({ rx: 10, ry: 10 });
    expect(outlineOf('Circle', { r: 3 }, area, { width: 0, height: 0, points: [] })).toMatchObject({ rx: 3, ry: 3 });
  });

  test('that is an equilateral triangle has its anchor a third of the way up', () => {
    const height = 30 * Math.sqrt(3);
    expect(boundsOf(outlineOf('Triangle', { width: 60, height }, area)).bottom).toBeCloseTo(-height / 3);
  });

  test('that is a regular hexagon has its side as its radius', () => {
    expect(boundsOf(outlineOf('RegularPolygon', { numberOfPoints: 6, sideLength: 25 }, area)).right).toBeCloseTo(25);
  });

  test('that is an arc runs counter-clockwise through 0 to an end below its start', () => {
    const arc = outlineOf('Arc', { r: 5, startAngle: 270, angle: 10, endAngle: 90 }, area);
    expect(arc).toMatchObject({ from: expect.closeTo(1.5 * Math.PI), to: expect.closeTo(2.5 * Math.PI) });
  });
});

test('a stadium starts at the left of its lower straight, and is travelled at an even pace and facing forward', () => {
  const lap = 2 * 100 + 2 * Math.PI * 30;
  expect(alongStadium(0, 100, 30)).toEqual({ x: -50, y: -30, angle: 0 });
  for (let share = 0; share < 1; share += 0.013) {
    const [here, next] = [alongStadium(share, 100, 30), alongStadium(share + 1e-6, 100, 30)];
    expect((next.x - here.x) / (1e-6 * lap)).toBeCloseTo(Math.cos(here.angle), 3);
    expect((next.y - here.y) / (1e-6 * lap)).toBeCloseTo(Math.sin(here.angle), 3);
  }
});

describe('what an eye sees', () => {
  const ahead = { radius: 10, from: -Math.PI / 2, sweep: Math.PI };
  const wallAt = (x: number): Edge => [
    [x, -2],
    [x, 2],
  ];
  const areaOf = (rim: Point[]): number =>
    rim.slice(1).reduce((sum, [x, y], index) => sum + (rim[index][0] * y - rim[index][1] * x) / 2, 0);

  test('is its whole sector when the only wall is behind it', () => {
    expect(areaOf(horizon(ahead, [wallAt(-2)]))).toBeCloseTo(50 * Math.PI, 1);
  });

  test('is a triangle in place of the slice that the nearest wall hides', () => {
    expect(areaOf(horizon(ahead, [wallAt(5), wallAt(2)]))).toBeCloseTo(25 * Math.PI + 4, 1);
  });
});
