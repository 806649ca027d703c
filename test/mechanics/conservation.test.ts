import { ball, body, ELASTIC, G, outcome, partsOf, radians, trace, wall, type Setup } from '../support/mechanics.ts';
import { seededUniform } from '../support/physics-scene.ts';
import { start } from '../support/scenario.ts';

const SEEDS = [1, 2, 3];
const IDS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** The moment of inertia of a capsule of 1.4 by 0.6, from a fine grid of points. */
function capsuleInertia(): number {
  let [sum, count] = [0, 0];
  for (let x = 0.0005; x < 0.7; x += 0.001) {
    for (let y = 0.0005; y < 0.3; y += 0.001) {
      if (Math.hypot(Math.max(0, x - 0.4), y) < 0.3) [sum, count] = [sum + x * x + y * y, count + 1];
    }
  }
  return sum / count;
}

const SHAPES = [
  ['radius="0.5" inertia="sphere"', 0.1],
  ['radius="0.4" inertia="hoop"', 0.16],
  ['width="1.2" height="0.6"', 0.15],
  ['shape2D="capsule" width="1.4" height="0.6"', capsuleInertia()],
] as const;

/** Nine bodies of all shapes on a lattice, heading roughly for its middle. */
function swarm(seed: number, attributes: (id: number) => string): string[] {
  const uniform = seededUniform(seed);
  return IDS.map((id) => {
    const [x, y] = [2 * ((id - 1) % 3) - 2, 2 * Math.floor((id - 1) / 3) - 2];
    const motion = `vx="${uniform(-1, 1) - x}" vy="${uniform(-1, 1) - y}" omegaZ="${uniform(-200, 200)}"`;
    const pose = `x="${x}" y="${y}" rotZ="${uniform(0, 360)}"`;
    return body(id, `${SHAPES[id % 4][0]} m="${uniform(0.5, 5)}" ${pose} ${motion} ${attributes(id)}`);
  });
}

/** The totals after the first step and after the last. */
async function totalsOf(setup: Setup) {
  const totals = await trace(setup, (find) => {
    const sum = (term) => IDS.reduce((total, id) => total + find(id).m * term(find(id), SHAPES[id % 4][1]), 0);
    return {
      momentum: [sum(({ vx }) => vx), sum(({ vy }) => vy)],
      angularMomentum: sum(({ x, y, vx, vy, omegaZ }, inertia) => x * vy - y * vx + inertia * radians(omegaZ)),
      energy: sum(({ vx, vy, omegaZ }, inertia) => (vx * vx + vy * vy + inertia * radians(omegaZ) ** 2) / 2),
    };
  });
  return [totals[0], totals.at(-1)];
}

const closeTo = (values: number[], digits: number) => values.map((value) => expect.closeTo(value, digits));
const apart = (id: number): string => `layer="${id}"`;

describe.each(SEEDS)('in a random scene with seed %i', (seed) => {
  test('elastic impacts keep energy, momentum and angular momentum', async () => {
    const [before, after] = await totalsOf({ seconds: 2, initial: swarm(seed, () => ELASTIC) });
    expect(after.energy / before.energy).toBeCloseTo(1, 4);
    expect(after.momentum).toEqual(closeTo(before.momentum, 9));
    expect(after.angularMomentum).toBeCloseTo(before.angularMomentum, 1);
  });

  test('rough impacts lose energy and keep both momenta', async () => {
    const [before, after] = await totalsOf({ seconds: 2, initial: swarm(seed, () => 'restitution="0.4"') });
    expect(after.energy).toBeLessThan(0.7 * before.energy);
    expect(after.momentum).toEqual(closeTo(before.momentum, 9));
    expect(after.angularMomentum).toBeCloseTo(before.angularMomentum, 1);
  });

  test('a chain of rods and pivots keeps energy and both momenta', async () => {
    const links = IDS.slice(1).map((id) =>
      id % 2 ? `<Pivot a="${id}" b="${id - 1}" anchorA="0.3 0"/>` : `<Rod a="${id}" b="${id - 1}" anchorB="0.2 0.1"/>`,
    );
    const [before, after] = await totalsOf({ seconds: 4, initial: [...swarm(seed, apart), ...links] });
    expect(after.energy / before.energy).toBeCloseTo(1, 3);
    expect(after.momentum).toEqual(closeTo(before.momentum, 9));
    expect(after.angularMomentum).toBeCloseTo(before.angularMomentum, 3);
  });

  test('dampers, ropes and attraction keep both momenta', async () => {
    const links = IDS.slice(1).map((id) =>
      id % 2 ? `<Rope a="${id}" b="1" anchorA="0.3 0"/>` : `<Spring a="${id}" b="1" stiffness="9" damping="1"/>`,
    );
    const forces = '<Attraction G="2" minDistance="0.5"/>';
    const [before, after] = await totalsOf({ seconds: 3, forces, initial: [...swarm(seed, apart), ...links] });
    expect(after.momentum).toEqual(closeTo(before.momentum, 9));
    expect(after.angularMomentum).toBeCloseTo(before.angularMomentum, 3);
  });

  test('kineticEnergy is that of the motion and the spin', async () => {
    const statistics = `<Variable name="energy" expr="Sim.all().reduce((sum, each) => sum + each.kineticEnergy, 0)"/>`;
    const setup = { seconds: 0.002, statistics, initial: swarm(seed, apart) };
    const run = await start(partsOf(setup));
    run.sim.run();
    expect(run.statistics().energy).toBeCloseTo((await totalsOf(setup))[0].energy, 2);
  });
});

describe('units', () => {
  /** Every kind of force and connector, with `kg` for a kilogram and `m` for a metre. */
  function workshop(kg: number, m: number, spaceModel = ''): Setup {
    const at = (x: number, y: number): string => `x="${x * m}" y="${y * m}"`;
    return {
      ...{ seconds: 1.5, ms: 5, gravity: G, spaceModel },
      forces: `<Force fx="${kg} * (1 - body.vy)"/><Drag coefficient="${0.3 * kg}" exponent="2"/>
        <Attraction G="${2 / kg}" minDistance="${m}"/>`,
      rules: `<EnvironmentRule name="Push"><ON-EACH-SIMULATION-STEP/>
        <DO><Code>Sim.get(1).applyForce(${kg}, 0); Sim.get(1).applyTorque(${0.2 * kg})</Code></DO></EnvironmentRule>`,
      initial: [
        wall(9, `curve="0.1 * x * x / ${m}" x0="${-5 * m}" x1="${5 * m}" belt="0.5"`),
        ball(1, `${at(-2, 1.5)} m="${kg}" maxSpeed="2.5"`, 0.5 * m),
        ball(2, `${at(2, 4)} m="${2 * kg}"`, 0.3 * m),
        body(3, `${at(6, 6)} m="${3 * kg}" shape2D="capsule" width="${2 * m}" height="${0.4 * m}"`),
        `<Spring a="2" b="3" stiffness="${20 * kg}" damping="${kg}" anchorB="${-m} 0"/>`,
        `<Rope id="5" a="2" anchorB="0 ${6 * m}"/><Pivot a="3" motorSpeed="90" maxMotorTorque="${4 * kg}"/>`,
      ],
    };
  }

  test.each([
    ['tonnes', 1000, 1, ''],
    ['milligrams', 1e-6, 1, ''],
    ['centimetres', 1, 100, 'spatialDistanceUnit="cm"'],
    ['kilometres', 1, 0.001, 'spatialDistanceUnit="km"'],
  ])('a scene in %s moves as it does in kilograms and metres', async (_unit, kg, m, spaceModel) => {
    const read = (find, mass, length) => [
      ...[1, 2, 3].flatMap((id) => [find(id).x / length, find(id).y / length, find(id).vx, radians(find(id).rotZ)]),
      find(5).force / mass,
    ];
    const plain = read(await outcome(workshop(1, 1)), 1, 1);
    expect(read(await outcome(workshop(kg, m, spaceModel)), kg, m)).toEqual(closeTo(plain, 6));
  });
});

describe('impacts on bodies that touch', () => {
  test.each([0, 1e-6, 0.002, 0.1])('two balls in give two balls out, with gaps of %d', async (gap) => {
    const initial = [1, 2, 3, 4, 5].map((id) =>
      ball(id, `x="${id * (1 + gap) - (id < 3 ? 0.31 : 0)}" vx="${id < 3 ? 2 : 0}" ${ELASTIC}`),
    );
    const find = await outcome({ ms: 10, initial });
    expect([1, 2, 3, 4, 5].map((id) => find(id).vx)).toEqual(closeTo([0, 0, 0, 2, 2], 6));
  });

  test('a ball that hits two at once sends them off alike', async () => {
    const pair = [2, 3].map((id) => ball(id, `x="${Math.sqrt(0.75)}" y="${id - 2.5}" ${ELASTIC}`));
    const find = await outcome({ seconds: 0.2, initial: [ball(1, `x="-0.1" vx="1" ${ELASTIC}`), ...pair] });
    expect([find(1).vx, find(2).vx, find(3).vx, find(2).vy + find(3).vy]).toEqual(closeTo([-0.2, 0.6, 0.6, 0], 3));
  });

  test('a light ball on a heavy one rebounds at nearly three times the speed', async () => {
    const initial = [
      wall(9, 'shape2D="plane"'),
      ball(1, `y="1" vy="-2" m="1000" ${ELASTIC}`),
      ball(2, `y="2" vy="-2" ${ELASTIC}`),
    ];
    expect((await outcome({ initial }))(2).vy).toBeCloseTo((2 * 2999) / 1001, 6);
  });
});
