import { ELASTIC, expectNear, G, Scene, seededUniform, speedOf, type BodySpec } from '../support/physics-scene.ts';

/** The height of a ball's flight. Its positions lie on a parabola whose velocity is that of half a step later. */
function apexOf({ y, vy }: { y: number; vy: number }): number {
  return y - 0.5 + vy ** 2 / (2 * G);
}

describe('impacts', () => {
  test.each([0, 0.4, 1])('a head-on impact at restitution %d follows the textbook', (restitution) => {
    const scene = new Scene();
    const light = scene.ball({ x: 10, vx: 2, m: 1, restitution });
    const heavy = scene.ball({ x: 12.005, m: 3, restitution });
    expect(scene.countStarts(100)).toBe(1);
    expectNear(light.vx, (2 - restitution * 3 * 2) / 4, 1e-12);
    expectNear(heavy.vx, (2 + restitution * 2) / 4, 1e-12);
  });

  test.each([
    ['a spin', { omegaZ: 6 * (180 / Math.PI) }],
    ['a belt', { belt: -3 }],
  ])('a rough disc whose rim runs at 3 m/s by %s gives a sixth of that to the disc that it hits', (_, rim) => {
    const scene = new Scene();
    const rough = { restitution: 0, friction: 10 };
    const [runner, struck] = [scene.ball({ x: 10, vx: 2, ...rough, ...rim }), scene.ball({ x: 11, ...rough })];
    scene.run();
    expectNear(struck.vy, 0.5, 1e-9);
    expectNear(runner.vy, -0.5, 1e-9);
  });

  test.each([0.001, 0.016, 0.2])('a ball returns to e squared of its height with steps of %d s', (dt) => {
    const scene = new Scene({ gravity: G, dt });
    scene.wall({ shape2D: 'plane' });
    const ball = scene.ball({ y: 20.5, restitution: 0.8 });
    const before = apexOf(ball);
    scene.run(Math.round(3 / dt));
    expectNear(apexOf(ball) / before, 0.64, 1e-6);
  });

  test.each([0.016, 0.2])('an elastic ball keeps its height over 100 bounces with steps of %d s', (dt) => {
    const scene = new Scene({ gravity: G, dt });
    scene.wall({ shape2D: 'plane' });
    const ball = scene.ball({ y: 5.5, ...ELASTIC });
    const before = apexOf(ball);
    scene.run(200 / dt);
    expectNear(apexOf(ball) / before, 1, 1e-6);
  });

  test.each([0.002, 0.02, 0.2, 1])('a bouncing ball comes to rest with steps of %d s', (dt) => {
    const scene = new Scene({ gravity: G, dt });
    scene.wall({ width: 10, height: 0.05 });
    const ball = scene.ball({ y: 4, width: 0.3, restitution: 0.9 });
    scene.run(30 / dt);
    expectNear(ball.vy, 0, 1e-9);
    expectNear(ball.y, 0.175, 0.001);
  });

  test.each([
    [0.16, 22],
    [0.5, 12.5],
  ])('an elastic gas that fills %d of its box keeps its energy', (_fill, side) => {
    const scene = new Scene({ xMax: side, yMax: side, border: 'bounce' });
    const uniform = seededUniform(1);
    const place = (index: number): number => ((index + 0.5) * side) / 10;
    for (let i = 0; i < 100; i++) {
      scene.ball({
        x: place(i % 10),
        y: place(Math.floor(i / 10)),
        vx: uniform(-5, 5),
        vy: uniform(-5, 5),
        ...ELASTIC,
      });
    }
    const energy = (): number => scene.bodies().reduce((sum, ball) => sum + speedOf(ball) ** 2, 0);
    const before = energy();
    scene.run(3000);
    expectNear(energy() / before, 1, 1e-6);
  });

  test('tumbling elastic boxes keep their energy and momentum on a torus', () => {
    const scene = new Scene({ xMax: 12, yMax: 12, geometry: 'Toroidal' });
    const uniform = seededUniform(2);
    for (let i = 0; i < 25; i++) {
      const motion = { vx: uniform(-3, 3), vy: uniform(-3, 3), omegaZ: uniform(-200, 200) };
      scene.add({ x: (i % 5) * 2.4, y: Math.floor(i / 5) * 2.4, width: 1.5, height: 0.7, ...motion, ...ELASTIC });
    }
    const inertia = (1.5 ** 2 + 0.7 ** 2) / 12;
    const total = (of: (box: BodySpec & { vx: number; vy: number; omegaZ: number }) => number): number =>
      scene.bodies().reduce((sum, box) => sum + of(box), 0);
    const energy = (): number => total((b) => b.vx ** 2 + b.vy ** 2 + inertia * ((b.omegaZ * Math.PI) / 180) ** 2);
    const [energyBefore, momentumBefore] = [energy(), total((box) => box.vx)];
    expect(scene.countStarts(2000)).toBeGreaterThan(300);
    expectNear(energy() / energyBefore, 1, 1e-4);
    expectNear(
      total((box) => box.vx),
      momentumBefore,
      1e-9,
    );
  });

  test('bodies created on one spot are moved apart and gain no speed', () => {
    const scene = new Scene();
    const [first, second] = [scene.ball({ x: 5 }), scene.ball({ x: 5 })];
    scene.run(50);
    expectNear(second.x - first.x, 1, 0.005);
    expect([speedOf(first), speedOf(second)]).toEqual([0, 0]);
  });

  test('two bars that cross, with no corner inside the other, are in contact', () => {
    const scene = new Scene({ autoKinematics: false });
    scene.add({ width: 10, height: 1 });
    scene.add({ width: 1, height: 10 });
    expect(scene.countStarts(1)).toBe(1);
  });
});

describe('sweeping', () => {
  const SHAPES: BodySpec[] = [
    { shape2D: 'circle', width: 0.2 },
    { width: 0.4, height: 0.1, omegaZ: 900 },
    { shape2D: 'polygon', points: '0,0 0.4,0 0.4,0.1 0.1,0.1 0.1,0.4 0,0.4', omegaZ: -500 },
  ];

  test.each(SHAPES)('no speed takes %j out of a room with thin walls', (shape) => {
    const uniform = seededUniform(3);
    for (const speed of [10, 100, 1000, 100_000]) {
      const scene = new Scene({ dt: 0.016, gravity: G });
      for (const side of [-5, 5]) {
        scene.wall({ x: side, width: 0.01, height: 10 });
        scene.wall({ y: side, width: 10, height: 0.01 });
      }
      const body = scene.add({ ...shape, vx: speed * uniform(0.5, 1), vy: speed * uniform(-1, 1), restitution: 0.9 });
      let farthest = 0;
      scene.run(300, () => (farthest = Math.max(farthest, Math.abs(body.x), Math.abs(body.y))));
      expect(farthest).toBeLessThan(5.2);
    }
  });

  test('a fast ball ends the step where its mirror image would', () => {
    const scene = new Scene({ dt: 0.1 });
    scene.wall({ x: 10.5, width: 1, height: 50 });
    const ball = scene.ball({ vx: 150, vy: 20, ...ELASTIC });
    scene.run();
    expectNear(ball.x, 2 * 9.5 - 15, 1e-9);
    expectNear(ball.y, 2, 1e-9);
    expect(scene.physics.contacts()).toMatchObject([{ x: 10, nx: -1, ny: 0, impulse: 300, isNew: true }]);
  });

  test('a fast ball that just misses a corner flies straight on', () => {
    const scene = new Scene({ dt: 0.1 });
    scene.wall({ x: 10, y: -5.51, width: 1, height: 10 });
    const ball = scene.ball({ vx: 150 });
    expect(scene.countStarts(2)).toBe(0);
    expect([ball.x, ball.y, ball.vx]).toEqual([30, 0, 150]);
  });

  test('a heavy ball does not press a light one through a thin floor', () => {
    const scene = new Scene({ gravity: G, dt: 0.05 });
    scene.wall({ width: 100, height: 0.01 });
    const light = scene.ball({ y: 0.505, m: 0.001 });
    scene.ball({ y: 10, m: 1000 });
    scene.run(100, () => expect(light.y).toBeGreaterThan(0));
  });

  test('a bullet elsewhere changes no bit of a heap', () => {
    const heap = (hasBullet: boolean): number[] => {
      const scene = new Scene({ gravity: G, border: 'bounce' });
      const balls = Array.from({ length: 30 }, (_, i) => scene.ball({ x: 5 + Math.sin(i), y: 1 + 1.1 * i }));
      scene.wall({ x: 50, y: 50, width: 0.1, height: 100 });
      if (hasBullet) scene.ball({ x: 70, y: 70, vx: 5000, vy: 300, width: 0.1, ...ELASTIC });
      scene.run(400);
      return balls.flatMap(({ x, y }) => [x, y]);
    };
    expect(heap(true)).toEqual(heap(false));
  });

  test('a wall is met across the seam of a torus', () => {
    const scene = new Scene({ geometry: 'Toroidal', dt: 1 });
    scene.wall({ x: 3, y: 50, width: 1, height: 100 });
    const ball = scene.ball({ x: 90, y: 99.9, vx: 20, ...ELASTIC });
    scene.run();
    expectNear(ball.x, 2 * 102 - 110, 1e-9);
  });
});
