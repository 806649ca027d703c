import { Changed, type PhysicalState } from '../../src/aor/entities/physical-state.ts';
import { VerletLists } from '../../src/perception/verlet-lists.ts';
import { Scene, seededUniform, type BodySpec, type SceneSpec } from '../support/physics-scene.ts';

const SIDE = 40;
const SPACES: [string, SceneSpec][] = [
  ['between walls', { border: 'bounce' }],
  ['with borders that halt', { border: 'halt' }],
  ['on a torus', { geometry: 'Toroidal' }],
];

const make = jest.spyOn(VerletLists.prototype as never, 'make');
const timesMade = (): number => make.mock.calls.length;
const rowsOf = (scene: Scene): number[][] =>
  scene.bodies().map((body) => scene.percepts.of(body).map(({ slot }) => slot));

beforeEach(() => make.mockClear());

/** From a point to the agent's sector, by angles. */
function distanceToSector({ rotZ, traits }: PhysicalState, dx: number, dy: number): number {
  const distance = Math.hypot(dx, dy);
  const offAxis = Math.acos(Math.cos(Math.atan2(dy, dx) - (rotZ * Math.PI) / 180));
  const offEdge = Math.max(0, offAxis - (traits.perceptionAngle * Math.PI) / 360);
  const along = Math.min(Math.max(distance * Math.cos(offEdge), 0), traits.perceptionRadius);
  return Math.hypot(distance * Math.cos(offEdge) - along, distance * Math.sin(offEdge));
}

describe.each(SPACES)('%s', (_, space) => {
  const spec = { xMax: SIDE, yMax: SIDE, ...space };
  const short = (delta: number): number => (space.geometry ? delta - SIDE * Math.round(delta / SIDE) : delta);

  test('a calm crowd of discs perceives what brute force says, also after a jump, a turn or a birth', () => {
    const uniform = seededUniform(3);
    const scene = new Scene({ ...spec, autoCollisionHandling: false });
    const bear = (_: unknown, i: number): PhysicalState =>
      scene.ball({
        ...{ senses: { perceives: i % 3 === 0 ? [true, false] : null }, typeIndex: i % 2 },
        ...{ x: uniform(2, SIDE - 2), y: uniform(2, SIDE - 2), width: 0.1 * 30 ** uniform(0, 1) },
        ...{ vx: uniform(-3, 3), vy: uniform(-3, 3), rotZ: uniform(0, 360), omegaZ: uniform(-15, 15) },
        ...{ perceptionRadius: uniform(3, 9), perceptionAngle: Math.min(360, uniform(0, 450)) },
      });
    const [jumper, turner, squinter] = Array.from({ length: 120 }, bear);
    const upsets = new Map<number, () => unknown>([
      [20, () => Object.assign(jumper, { x: SIDE - jumper.x }).note(Changed.position)],
      [40, () => Object.assign(turner, { rotZ: turner.rotZ + 90 }).note(Changed.rotZ)],
      [60, () => [squinter.ownTraits().perceptionRadius++, squinter.note(Changed.sensor)]],
      [80, () => bear(null, 1)],
      [100, () => scene.destroy(jumper)],
    ]);
    for (let step = 0; step < 140; step++) {
      upsets.get(step)?.();
      scene.run();
      const perceives = (agent: PhysicalState, other: PhysicalState): boolean =>
        other !== agent &&
        (agent.type.senses!.perceives?.[other.type.index] ?? true) &&
        distanceToSector(agent, short(other.x - agent.x), short(other.y - agent.y)) <= other.traits.width / 2;
      const all = scene.bodies();
      expect(rowsOf(scene)).toEqual(all.map((a) => all.filter((b) => perceives(a, b)).map(({ slot }) => slot)));
    }
    expect(timesMade()).toBeGreaterThan(10);
    expect(timesMade()).toBeLessThan(70);
  });

  // Each moves in one way alone, so that no other motion renews the lists for it.
  test.each<[string, BodySpec]>([
    ['a driven bar that turns', { physicsType: 'KINEMATIC', width: 16, height: 0.3, omegaZ: 40 }],
    ['a driven bar that slides', { physicsType: 'KINEMATIC', width: 16, height: 0.3, vy: 6 }],
    ['a free bar that turns', { width: 16, height: 0.3, omegaZ: 40 }],
    ['a narrow sector that turns', { senses: {}, perceptionRadius: 12, perceptionAngle: 20, omegaZ: 30 }],
    [
      'an agent whose eye is far from its outline',
      { senses: {}, perceptionRadius: 5, shape2D: 'polygon', points: '8,0 9,0 9,1', omegaZ: 40 },
    ],
  ])('with %s, all perceive what a first search from the same poses finds', (_, mover) => {
    const uniform = seededUniform(4);
    const specs: BodySpec[] = Array.from({ length: 150 }, (_, i) => ({
      ...{ x: uniform(1, SIDE - 1), y: uniform(1, SIDE - 1), rotZ: uniform(0, 360), width: 0.8, height: 0.3 },
      ...{ senses: {}, perceptionRadius: 5, perceptionAngle: uniform(30, 200) },
      physicsType: i % 5 === 0 ? 'INFINITE_MASS' : i % 7 === 0 ? 'PHANTOM' : 'NORMAL',
      shape2D: i % 2 === 0 ? 'circle' : 'rectangle',
    }));
    specs.push({ x: SIDE / 2, y: SIDE / 2, ...mover });
    const scene = new Scene({ ...spec, autoCollisionHandling: false });
    const bodies = specs.map((body) => scene.add(body));
    scene.run(60, () => {
      const fresh = new Scene({ ...spec, autoKinematics: false, autoCollisionDetection: false });
      bodies.forEach(({ x, y, rotZ }, i) => fresh.add({ ...specs[i], x, y, rotZ }));
      fresh.run();
      expect(rowsOf(scene)).toEqual(rowsOf(fresh));
    });
  });
});

test('lists are given up for a crowd that outruns them', () => {
  const scene = new Scene();
  scene.ball({ senses: {}, perceptionRadius: 5, vx: 20 });
  scene.run(60);
  expect(timesMade()).toBe(1);
});

test.each([1e150, 1e300])('a sight of %d reaches everything in every step', (perceptionRadius) => {
  const scene = new Scene();
  const [agent, ...others] = [0, 5, 70].map((x) => scene.ball({ x, senses: {}, perceptionRadius }));
  scene.run(8, () => expect(scene.percepts.of(agent)).toEqual(others));
});

test('no lists are made that would be too long, and nothing is missed', () => {
  const count = 3200;
  const scene = new Scene({ autoKinematics: false, autoCollisionDetection: false });
  for (let i = 0; i < count; i++) scene.ball({ x: i / 100, senses: {}, perceptionRadius: 50 });
  scene.run(6, () => expect(scene.percepts.present.slots.length).toBe(count * (count - 1)));
  expect(timesMade()).toBe(0);
});

test('on a torus, one very long sight among short ones reaches everything', () => {
  const scene = new Scene({ xMax: SIDE, yMax: SIDE, geometry: 'Toroidal' });
  const [agent, ...others] = [1e9, 1, 1].map((perceptionRadius, i) =>
    scene.ball({ x: 5 + 10 * i, y: 5, senses: {}, perceptionRadius }),
  );
  scene.run(8, () => expect(scene.percepts.of(agent)).toEqual(others));
});

test('an agent perceives a plane from the step in which it crosses a seam towards it', () => {
  const scene = new Scene({ xMax: SIDE, yMax: SIDE, geometry: 'Toroidal' });
  const floor = scene.add({ x: 20, y: 1, shape2D: 'plane', physicsType: 'INFINITE_MASS' });
  const agent = scene.ball({
    x: 20,
    y: SIDE - 0.1,
    vy: 0.5,
    physicsType: 'IMMATERIAL',
    senses: {},
    perceptionRadius: 5,
  });
  scene.run(60, () => expect(scene.percepts.of(agent)).toEqual(agent.y < 6 ? [floor] : []));
  expect(agent.y).toBeLessThan(6);
});

test.each([0, 1e3, 1e6])('%d from the origin, a hair decides at the rim and at an edge', (x) => {
  const scene = new Scene({ xMax: 2e6, yMax: 2e6, autoKinematics: false, autoCollisionDetection: false });
  const agent = scene.ball({ x, y: x, senses: {}, perceptionRadius: 5, perceptionAngle: 180 });
  const discsAt = (hair: number): PhysicalState[] => [
    scene.ball({ x: x + 5.5 + hair, y: x, width: 1 }),
    scene.ball({ x: x - 0.5 - hair, y: x + 3, width: 1 }),
  ];
  const [, inside] = [discsAt(1e-8), discsAt(-1e-8)];
  scene.run(8, () => expect(scene.percepts.of(agent)).toEqual(inside));
  expect(timesMade()).toBe(1);
});

test('two worlds that step in turn each keep their own views and lists', () => {
  const worlds = [3, 7].map((perceptionRadius) => {
    const scene = new Scene();
    const agent = scene.ball({ x: 10, y: 10, senses: {}, perceptionRadius });
    const others = [12, 16, 20].map((x) => scene.ball({ x, y: 10, width: 1 }));
    return { scene, agent, seen: others.filter(({ x }) => x - 10 < perceptionRadius) };
  });
  for (let step = 0; step < 10; step++)
    for (const { scene, agent, seen } of worlds) scene.run(1, () => expect(scene.percepts.of(agent)).toEqual(seen));
  expect(timesMade()).toBe(2);
});
