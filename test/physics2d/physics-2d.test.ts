import { Changed } from '../../src/aor/entities/physical-state.ts';
import { ELASTIC, expectNear, G, Scene, seededUniform, type SceneSpec } from '../support/physics-scene.ts';

function headOn(spec: SceneSpec = {}) {
  const scene = new Scene(spec);
  return { scene, a: scene.ball({ x: 10, vx: 2, ...ELASTIC }), b: scene.ball({ x: 12.005, m: 3, ...ELASTIC }) };
}

describe('the step', () => {
  test.each([1, 4])(
    'by the Euler method, free flight is exactly v += a dt, x += v dt, in each of %d substeps',
    (substeps) => {
      const scene = new Scene({ gravity: G, substeps, integrator: 'euler' });
      const ball = scene.ball({ y: 3, vy: 7, ay: 0.3, m: 13 });
      let [y, vy] = [3, 7];
      for (let i = 0; i < 100 * substeps; i++) y += (vy += (0.3 - G) * (0.01 / substeps)) * (0.01 / substeps);
      scene.run(100);
      expect([ball.y, ball.vy]).toEqual([y, vy]);
    },
  );

  test('a scene gives the same bits in any power of two of the length and mass units', () => {
    const play = (unitsPerMetre: number, m: number): number[] => {
      const side = 8 * unitsPerMetre;
      const scene = new Scene({
        gravity: G,
        metresPerUnit: 1 / unitsPerMetre,
        xMax: side,
        yMax: side,
        border: 'bounce',
      });
      const uniform = seededUniform(5);
      for (let i = 0; i < 16; i++) {
        const [x, y, width, height] = [1 + (i % 4) * 2, 1 + (i >> 2) * 2, 1, 0.6].map(
          (metres) => metres * unitsPerMetre,
        );
        scene.add({ shape2D: i % 2 ? 'circle' : 'rectangle', x, y, width, height, m, vx: uniform(-9, 9), omegaZ: 50 });
      }
      scene.run(500);
      return scene.bodies().flatMap(({ x, y, vx, rotZ }) => [x / unitsPerMetre, y / unitsPerMetre, vx, rotZ]);
    };
    expect(play(1024, 2 ** -20)).toEqual(play(1, 1));
    expect(play(1 / 1024, 2 ** 30)).toEqual(play(1, 1));
  });

  test('motion that overflows stops the run and names the object', () => {
    const scene = new Scene({ dt: 1e10 });
    scene.ball({ vx: 1e300 });
    expect(() => scene.run()).toThrow('object 1 is no longer a finite number');
  });
});

describe('contacts', () => {
  test.each([1, 5])('an impact is reported once and then ends, with %d substeps', (substeps) => {
    const { scene, a, b } = headOn({ substeps });
    const [touching, ended] = [[], []] as unknown[][];
    scene.run(100, () => {
      touching.push(...scene.physics.contacts());
      ended.push(...scene.physics.endedContacts());
    });
    expect(touching).toMatchObject([
      { a, b, x: expect.closeTo(11.505, 1), nx: 1, ny: 0, impulse: expect.closeTo(3, 9) },
    ]);
    expect(ended).toMatchObject([{ a, b, impulse: 0 }]);
  });

  test('a contact ends when one of its bodies is destroyed, and the others go on', () => {
    const scene = new Scene({ gravity: G });
    const first = scene.ball({ y: 0.5 });
    const floor = scene.wall({ y: -1, width: 20, height: 2 });
    const second = scene.ball({ x: 3, y: 0.5 });
    scene.run(5);
    scene.destroy(first);
    scene.run();
    expect(scene.physics.endedContacts()).toMatchObject([{ a: first, b: floor }]);
    expect(scene.physics.contacts()).toMatchObject([{ a: floor, b: second, ny: 1, isNew: false }]);
    scene.destroy(floor);
    scene.run();
    expectNear(second.vy, -G * 0.01, 1e-12);
  });

  test('without handling, bodies pass through and touch exactly while they overlap', () => {
    const { scene, a, b } = headOn({ autoCollisionHandling: false });
    scene.run(200, () => expect(scene.physics.contactCount).toBe(Math.abs(a.x - b.x) <= 1 ? 1 : 0));
    expect([a.vx, b.vx]).toEqual([2, 0]);
  });

  test('without detection, bodies bounce and nothing is reported', () => {
    const { scene, a } = headOn({ autoCollisionDetection: false });
    expect(scene.countStarts(100)).toBe(0);
    expectNear(a.vx, -1, 1e-12);
  });

  test('without kinematics nothing moves, and overlaps are still reported', () => {
    const scene = new Scene({ autoKinematics: false, gravity: G, border: 'halt' });
    const ball = scene.ball({ vx: 1 });
    scene.ball({ x: 0.5 });
    expect(scene.countStarts(5)).toBe(1);
    expect(ball).toMatchObject({ x: 0, y: 0, vx: 1, vy: 0 });
  });

  test('immaterial bodies, points and pairs of walls do not collide', () => {
    const scene = new Scene();
    scene.wall({ width: 2, height: 2 });
    scene.wall({ width: 2, height: 2 });
    scene.ball({ physicsType: 'IMMATERIAL' });
    scene.ball({ physicsType: 'PHANTOM' });
    scene.add({});
    expect(scene.countStarts(2)).toBe(0);
  });
});

describe('borders', () => {
  test('a body halts where it touches, loses its acceleration, and stays until a rule moves it', () => {
    const scene = new Scene({ border: 'halt', gravity: G });
    const ball = scene.ball({ x: 95, y: 50, vx: 30, ax: 1, omegaZ: 5 });
    scene.run(30);
    const { y } = ball;
    scene.run(30);
    expect(ball).toMatchObject({ x: expect.closeTo(99.5, 9), y, vx: 0, vy: 0, omegaZ: 0, traits: { ax: 0 } });
    Object.assign(ball, { vx: -1 }).note(Changed.velocity);
    scene.run(100);
    expectNear(ball.x, 98.5, 1e-9);
  });

  test('a body created across a border is halted, and carries others', () => {
    const scene = new Scene({ border: 'halt', gravity: G });
    const ceiling = scene.add({ x: 50, y: 100, width: 50, height: 2 });
    const ground = scene.add({ x: 50, y: 0, width: 50, height: 2 });
    const ball = scene.ball({ x: 50, y: 5, m: 1000, restitution: 0 });
    scene.run(200);
    expect([ceiling.y, ground.y]).toEqual([100, 0]);
    expectNear(ball.y, 1.5, 1e-3);
  });

  test.each([1, 0])('a bouncing border returns an immaterial body %d wide, and raises nothing', (width) => {
    const scene = new Scene({ border: 'bounce', borderRestitution: 0.5, autoCollisionHandling: false });
    const ball = scene.ball({ x: 95, y: 50, vx: 10, vy: 1, width, physicsType: 'IMMATERIAL' });
    expect(scene.countStarts(100)).toBe(0);
    expect([ball.vx, ball.vy, ball.omegaZ]).toEqual([-5, 1, 0]);
    expectNear(ball.x, 100 - width / 2 - (5 + width / 2) / 2, 0.06);
  });

  test('a torus wraps positions, and bodies collide across its seam', () => {
    const scene = new Scene({ geometry: 'Toroidal', xMax: 10, yMax: 10 });
    const left = scene.ball({ x: 9, y: 9.5, vx: 1, vy: 1, ...ELASTIC });
    scene.add({ x: 1.005, y: 9.5, vx: -1, vy: 1, width: 1, height: 1 });
    expect(scene.countStarts(100)).toBe(1);
    expectNear(left.vx, -1, 1e-9);
    expectNear(left.y, 0.5, 1e-9);
  });
});
