import { expectNear, G, Scene, seededUniform, speedOf, type BodySpec } from '../support/physics-scene.ts';

describe('resting contact', () => {
  test.each([
    [10, 1 / 60],
    [20, 1 / 60],
    [10, 0.05],
  ])('a stack of %d equal boxes stands with steps of %d s, and each contact starts once', (height, dt) => {
    const scene = new Scene({ gravity: G, dt });
    scene.wall({ y: -0.5, width: 20, height: 1 });
    const boxes = Array.from({ length: height }, (_, i) => scene.add({ y: 0.5 + i, width: 1, height: 1 }));
    expect(scene.countStarts(30 / dt)).toBe(height);
    const top = boxes[height - 1];
    expectNear(top.x, 0, 0.02);
    expectNear(top.y, height - 0.5, 0.003 * height);
    expectNear(speedOf(top), 0, 1e-3);
  });

  test('a pyramid of 210 boxes stands', () => {
    const scene = new Scene({ gravity: G, dt: 1 / 60 });
    scene.wall({ shape2D: 'plane' });
    for (let row = 0; row < 20; row++) {
      for (let i = 0; i < 20 - row; i++) scene.add({ x: 1.1 * (i + row / 2), y: 0.5 + row, width: 1, height: 1 });
    }
    scene.run(600);
    expectNear(scene.bodies().at(-1)!.y, 19.5, 0.06);
    expectNear(Math.max(...scene.bodies().map(speedOf)), 0, 0.005);
  });

  test('a light box carries one a hundred times as heavy, and the floor carries both', () => {
    const scene = new Scene({ gravity: G, dt: 1 / 60 });
    scene.wall({ shape2D: 'plane' });
    scene.add({ y: 0.5, width: 1, height: 1, m: 1 });
    const heavy = scene.add({ y: 1.5, width: 1, height: 1, m: 100 });
    scene.run(300);
    expectNear(heavy.y, 1.5, 0.005);
    expectNear(scene.physics.contacts()[0].impulse, (101 * G) / 60, 1e-4);
  });

  test.each([0.016, 0.2])('large balls poured into a bin settle with steps of %d s', (dt) => {
    const scene = new Scene({ gravity: G, dt });
    const uniform = seededUniform(4);
    scene.wall({ width: 40, height: 0.5 });
    for (const x of [-15, 15]) scene.wall({ x, y: 100, width: 0.5, height: 200 });
    const balls = Array.from({ length: 60 }, (_, i) =>
      scene.ball({ x: (i % 5) * 5 - 10 + uniform(-0.4, 0.4), y: 20 + Math.floor(i / 5) * 5, width: 4 }),
    );
    scene.run(90 / dt);
    expect(scene.countStarts(100)).toBe(0);
    expectNear(Math.max(...balls.map(speedOf)), 0, 0.05);
    expect(Math.min(...balls.map(({ y }) => y))).toBeGreaterThan(2.2);
  });

  test('a box slides over the joints of a tiled floor', () => {
    const scene = new Scene({ gravity: G });
    for (let x = 0; x < 40; x++) scene.wall({ x, y: -0.5, width: 1, height: 1 });
    const box = scene.add({ y: 0.5, vx: 3.1, width: 1, height: 1, friction: 0 });
    scene.run(1000);
    expectNear(box.vx, 3.1, 1e-6);
  });

  test('a ball comes to rest in the hollow of a concave polygon', () => {
    const scene = new Scene({ gravity: G });
    scene.wall({ shape2D: 'polygon', points: '-3,0 -3,3 -2,3 -2,1 2,1 2,3 3,3 3,0' });
    const ball = scene.ball({ y: 5, restitution: 0 });
    expect(scene.countStarts(400)).toBe(1);
    expectNear(ball.y, 1.5, 1e-3);
  });
});

describe('friction', () => {
  const [sin, cos] = [0.5, Math.sqrt(0.75)];
  const BOX = { width: 2, height: 1 };
  const DISC = { shape2D: 'circle', width: 1 } as const;

  test.each<[string, BodySpec, number]>([
    ['a smooth box slides freely', { ...BOX, friction: 0 }, sin],
    ['a rough box slides by the law of Coulomb', { ...BOX, friction: 0.3, m: 50 }, sin - 0.3 * cos],
    ['a rougher box holds', { ...BOX, friction: 0.7 }, 0],
    ['a disc rolls', { ...DISC, friction: 1 }, sin / 1.5],
    ['a smoother disc slips', { ...DISC, friction: 0.1 }, sin - 0.1 * cos],
  ])('on a slope of 30 degrees %s', (_name, spec, shareOfGravity) => {
    const scene = new Scene({ gravity: G });
    scene.wall({ shape2D: 'plane', rotZ: -30 });
    const body = scene.add({ x: sin / 2, y: cos / 2, rotZ: -30, ...spec });
    expect(scene.countStarts(200)).toBe(1);
    expectNear(speedOf(body), 2 * G * shareOfGravity, 1e-6);
  });
});
