import { Changed, type PhysicalState } from '../../src/aor/entities/physical-state.ts';
import { ELASTIC, expectNear, Scene, seededUniform, type BodySpec } from '../support/physics-scene.ts';

const TRIANGLE = { shape2D: 'polygon', points: '0,0 3,0 0,3' } as const;

test('velocities and impulses are in metres per second whatever the space unit', () => {
  const scene = new Scene({ metresPerUnit: 0.01, dt: 0.05 });
  const ball = scene.ball({ vx: 0.2, m: 2, ...ELASTIC });
  scene.wall({ x: 11.5, width: 1, height: 9 });
  scene.run(10);
  expectNear(ball.x, 10, 1e-9);
  scene.run();
  expectNear(scene.physics.contacts()[0].impulse, 2 * 2 * 0.2, 1e-12);
});

test('a value that nobody changed keeps its exact bits', () => {
  const scene = new Scene({ metresPerUnit: 0.01 });
  const coasting = Array.from({ length: 50 }, (_, i) => ({ y: 9 * i, vx: 0.07 * i, omegaZ: 1.1 * i }));
  const resting = Array.from({ length: 50 }, (_, i) => ({ x: -99.1 - 9.7 * i, y: 0.1 * i, rotZ: 7.3 * i }));
  coasting.forEach((spec) => scene.ball(spec));
  resting.forEach((spec) => scene.add({ ...TRIANGLE, ...spec }));
  scene.run(10);
  expect(scene.bodies()).toMatchObject([...coasting, ...resting]);
});

test('a polygon spins about its centre of mass, and its angle is never wrapped', () => {
  const scene = new Scene();
  const triangle = scene.add({ ...TRIANGLE, omegaZ: 540 });
  scene.run(100);
  expectNear(triangle.rotZ, 540, 1e-9);
  expectNear(triangle.x, 2, 1e-9);
  expectNear(triangle.y, 2, 1e-9);
});

test('a polygon that is struck off centre turns as its true inertia says', () => {
  const scene = new Scene();
  const triangle = scene.add({ ...TRIANGLE, m: 2 });
  scene.ball({ x: -1, y: 2, vx: 1, ...ELASTIC });
  scene.run(60);
  const [inertia, lever] = [(2 * (3 * 3 + 3 * 3)) / 18, 1];
  const impulse = 2 / (1 + 1 / 2 + lever ** 2 / inertia);
  expectNear(triangle.vx, impulse / 2, 1e-9);
  expectNear((triangle.omegaZ * Math.PI) / 180, (-impulse * lever) / inertia, 1e-9);
});

test('a wall that a rule moves and resizes is met at its new surface', () => {
  const scene = new Scene();
  const wall = scene.wall({ x: 50, vx: 3, width: 1, height: 9 });
  const ball = scene.ball({ vx: 10, restitution: 0 });
  scene.run();
  wall.ownTraits().width = 4;
  Object.assign(wall, { x: 7 }).note(Changed.position | Changed.shape);
  scene.run(100);
  expectNear(ball.x, 4.5, 1e-3);
  expect(wall).toMatchObject({ x: 7, vx: 3, changed: 0 });
});

test('among many walls, those that rules move, create and destroy are found where they are', () => {
  const scene = new Scene({ autoKinematics: false });
  const uniform = seededUniform(7);
  const post = (): unknown => scene.wall({ x: uniform(-10, 10) });
  Array.from({ length: 100 }, post);
  const eye = scene.add({ senses: {}, perceptionRadius: 5 });
  scene.run(60, () => {
    const posts = scene.bodies().filter((body) => body !== eye);
    expect(scene.percepts.of(eye)).toEqual(posts.filter(({ x }) => Math.abs(x) <= 5));
    Object.assign(posts[Math.floor(uniform(0, 100))], { x: uniform(-10, 10) }).note(Changed.position);
    scene.destroy(posts[Math.floor(uniform(0, 100))]);
    post();
  });
});

test('a body is perceived where its bounds have put it', () => {
  const scene = new Scene({ dt: 1 });
  const eye = scene.add({ senses: {}, perceptionRadius: 5 });
  const runner = scene.add({ vx: 50, clamp: (state) => Object.assign(state, { x: 4 }).note(Changed.position) });
  scene.run();
  expect(scene.sighting(eye, runner).distance).toBe(4);
  expect(scene.percepts.of(eye)).toEqual([runner]);
});

test.each<[BodySpec, BodySpec, number]>([
  [{}, {}, 0.5],
  [{ materialType: 'Stone' }, { materialType: 'Rubber' }, 0.63],
  [{ restitution: 0.1 }, { materialType: 'Rubber' }, 0.1],
  [{ restitution: 0.1 }, { restitution: 0.2 }, 0.2],
])('%j on %j bounces with restitution %d', (ballSurface, wallSurface, restitution) => {
  const scene = new Scene();
  const ball = scene.ball({ vx: 1, ...ballSurface });
  scene.wall({ x: 1.5, width: 1, height: 9, ...wallSurface });
  scene.run(100);
  expectNear(ball.vx, -restitution, 1e-12);
});

test('an outline that crosses itself is refused only where it would collide', () => {
  const bowTie = { shape2D: 'polygon', points: '0,0 2,2 2,0 0,2', vx: 1 } as const;
  const solid = new Scene();
  solid.add(bowTie);
  expect(() => solid.run()).toThrow('The outline of object 1 crosses itself.');
  const drifting = new Scene({ autoCollisionDetection: false, autoCollisionHandling: false });
  const body = drifting.add(bowTie);
  drifting.run(100);
  expectNear(body.x, 1, 1e-9);
});

test('a write reaches its body although others before it are destroyed in the same step', () => {
  const scene = new Scene({ dt: 1 });
  const balls = Array.from({ length: 9 }, (_, i) => scene.ball({ y: 3 * i }));
  scene.run();
  for (const index of [5, 8]) Object.assign(balls[index], { vx: index }).note(Changed.velocity);
  for (const index of [0, 2, 8]) scene.destroy(balls[index]);
  scene.run(2);
  expect(scene.bodies().map(({ x }) => x)).toEqual([0, 0, 0, 10, 0, 0]);
});

test('contacts are those of the discs that overlap, while many are destroyed, resized and created', () => {
  const scene = new Scene({ autoCollisionHandling: false });
  const uniform = seededUniform(11);
  const add = (): unknown => scene.ball({ x: uniform(0, 9), y: uniform(0, 9), vx: uniform(-5, 5), vy: uniform(-5, 5) });
  const pick = (): PhysicalState => scene.bodies()[Math.floor(uniform(0, scene.bodies().length))];
  const overlap = (a: PhysicalState, b: PhysicalState): boolean =>
    Math.hypot(a.x - b.x, a.y - b.y) < (a.traits.width + b.traits.width) / 2;
  Array.from({ length: 80 }, add);
  scene.run(150, () => {
    const discs = scene.bodies();
    const pairs = discs.flatMap((a, i) =>
      discs.slice(i + 1).flatMap((b) => (overlap(a, b) ? [[a.serial, b.serial]] : [])),
    );
    expect(scene.physics.contacts().map(({ a, b }) => [a.serial, b.serial])).toEqual(pairs);
    for (let change = 0; change < 3; change++) {
      const resized = pick();
      resized.ownTraits().width = uniform(0.3, 2);
      resized.note(Changed.shape);
      scene.destroy(pick());
      add();
    }
  });
});
