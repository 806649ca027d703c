// engine="p2": every feature of a space reaches p2's solver, and its results come back.
import {
  ELASTIC,
  FLOOR,
  G,
  ball,
  body,
  outcome,
  partsOf,
  periodOf,
  radians,
  speedOf,
  trace,
  wall,
} from '../support/mechanics.ts';
import { expectNear } from '../support/physics-scene.ts';
import { eachStep, faultOf, play, problemsOf } from '../support/scenario.ts';

const withP2 = (setup, switches = 'border="open"') => ({
  ms: 10,
  ...setup,
  switches: `physics="true" engine="p2" ${switches}`,
});
const after = (setup, switches?: string) => outcome(withP2(setup, switches));
const played = (setup, switches?: string) => play(partsOf(withP2(setup, switches)));
const box = (id, attributes) => body(id, `width="1" height="1" ${attributes}`);
const pairsOf = (events) => events('CollisionStartEvent').map(({ a, b }) => [a, b]);

describe('free motion', () => {
  test.each([1, 4])('a fall in %d substeps is that of the semi-implicit Euler method', async (substeps) => {
    const find = await after(
      { gravity: G, initial: ball(1, 'y="50" ax="2" alphaZ="30" m="3"') },
      `border="open" substeps="${substeps}"`,
    );
    const distance = (1 + 0.01 / substeps) / 2;
    expectNear(find(1).y, 50 - G * distance, 1e-9);
    expectNear(find(1).x, 2 * distance, 1e-9);
    expectNear(find(1).rotZ, 30 * distance, 1e-9);
  });

  test('a force and a torque of a rule act through all substeps of the next step', async () => {
    const rules = eachStep('if (Sim.step === 1) { Sim.get(1).applyForce(200, 0); Sim.get(1).applyTorque(25); }');
    const find = await after({ rules, initial: ball(1, 'm="2"') }, 'border="open" substeps="3"');
    expectNear(find(1).vx, (200 * 0.01) / 2, 1e-12);
    expectNear(radians(find(1).omegaZ), (25 * 0.01) / 0.25, 1e-12);
  });

  test('a force and a drag give the terminal speed', async () => {
    const forces = '<Force fx="6"/><Drag coefficient="4"/>';
    const find = await after({ seconds: 12, gravity: G, forces, initial: ball(1, 'm="2"') });
    expectNear(find(1).vx, 6 / 4, 1e-6);
    expectNear(find(1).vy, (-2 * G) / 4, 1e-6);
  });

  test('maxSpeed caps the speed and the distance', async () => {
    const find = await after({ initial: ball(1, 'vx="3" vy="4" ax="3" ay="4" maxSpeed="2"') });
    expectNear(speedOf(find(1)), 2, 1e-12);
    expectNear(find(1).y, 1.6, 1e-9);
  });
});

describe('contacts', () => {
  test.each([1e-6, 1, 1e4])('an impact of %d kg follows the restitution, and reports its impulse', async (m) => {
    const material = `restitution="0.5" friction="0"`;
    const { object, events } = await played({
      initial: [ball(1, `vx="2" m="${m}" ${material}`), ball(2, `x="2.005" m="${3 * m}" ${material}`)],
    });
    expectNear(object(2).vx, (1.5 * 2) / 4, 1e-6);
    expect(events('CollisionStartEvent')).toMatchObject([{ a: 1, b: 2, nx: 1, ny: 0 }]);
    expectNear(events('CollisionStartEvent')[0].impulse / m, 3 * 0.75, 1e-6);
    expectNear(events('CollisionStartEvent')[0].x, 1.505, 0.01);
  });

  test.each([
    [0.2, G * (Math.sin(radians(30)) - 0.2 * Math.cos(radians(30)))],
    [1, 0],
  ])('a block on a slope with a friction of %d gains %d m/s in a second', async (friction, speed) => {
    const initial = [
      wall(99, 'shape2D="plane" rotZ="30"'),
      box(1, `x="${-0.495 / 2}" y="${0.495 * Math.cos(radians(30))}" rotZ="30" friction="${friction}"`),
    ];
    expectNear(speedOf((await after({ gravity: G, initial }))(1)), speed, 0.01);
  });

  test('a belt brings a sphere to 2/7 of its speed', async () => {
    const initial = [wall(99, 'shape2D="plane" belt="2"'), ball(1, 'y="0.495" inertia="sphere" friction="0.5"')];
    expectNear((await after({ gravity: G, initial }))(1).vx, (2 * 2) / 7, 1e-6);
  });

  test('a bouncing ball comes to rest', async () => {
    const find = await after({ seconds: 4, gravity: G, initial: [FLOOR, ball(1, 'y="1.5" restitution="0.5"')] });
    expectNear(find(1).vy, 0, 1e-6);
    expectNear(find(1).y, 0.5, 0.006);
  });

  test.each([
    ['a ball on a segment', wall(9, 'shape2D="segment" points="-3,0 3,0"'), ball(1, 'y="1"')],
    ['a box on a segment', wall(9, 'shape2D="segment" points="-3,0 3,0"'), box(1, 'y="1"')],
    [
      'a capsule on a box',
      wall(9, 'y="-1" width="9" height="2"'),
      body(1, 'shape2D="capsule" width="3" height="1" y="1"'),
    ],
    ['a box in a cup', wall(9, 'shape2D="polygon" points="-3,-1 3,-1 3,9 2,9 2,0 -2,0 -2,9 -3,9"'), box(1, 'y="1"')],
  ])('%s rests', async (_, ground, load) => {
    const find = await after({ seconds: 3, gravity: G, initial: [ground, load] });
    expectNear(find(1).y, 0.5, 0.01);
    expectNear(speedOf(find(1)), 0, 1e-3);
  });

  test('a kinematic body accelerates by itself, strikes a ball, and reports the wall that it crosses', async () => {
    const initial = [
      body(1, 'width="1" height="4" vx="2" ay="1"', 'Paddle'),
      ball(2, `x="2.005" ${ELASTIC}`),
      wall(3, 'x="2" y="2" width="1" height="1"'),
    ];
    const { object, events } = await played({ initial });
    expectNear(object(2).vx, 4, 1e-6);
    expectNear(object(1).vy, 1, 1e-9);
    expect(pairsOf(events).sort()).toEqual([
      [1, 2],
      [1, 3],
    ]);
  });

  test.each([
    ['another layer', 'layer="1"', '', []],
    ['a phantom', 'physicsType="PHANTOM"', '', []],
    ['a sensor', 'sensor="true"', '', [[1, 2]]],
    ['a body without handling', '', 'autoCollisionHandling="false"', [[1, 2]]],
  ])('a ball passes through %s', async (_, attributes, switches, pairs) => {
    const { object, events } = await played(
      { initial: [ball(1, 'vx="5"'), ball(2, `x="2" y="0.1" ${attributes}`)] },
      `border="open" ${switches}`,
    );
    expect([object(1).vx, object(2).vx, pairsOf(events)]).toEqual([5, 0, pairs]);
  });

  test('without autoKinematics nothing moves, and overlaps are found', async () => {
    const { object, events } = await played(
      { gravity: G, initial: [ball(1, 'vx="5" ax="1"'), ball(2, 'x="0.5"')] },
      'autoKinematics="false"',
    );
    expect(object(1)).toMatchObject({ x: 0, y: 0, vx: 5, vy: 0 });
    expect(pairsOf(events)).toEqual([[1, 2]]);
  });

  test.each([
    [1, [[1, 2]]],
    [0.1, []],
  ])('an agent that collides with what it perceives, within %d', async (radius, pairs) => {
    const types = `<PhysicalAgentType name="Bug" radius="0.5" perceptionRadius="${radius}" perceptionAngle="90" collidesWith="perceived"/>`;
    const initial = ['<PhysicalAgent type="Bug" id="1" vx="2"/>', ball(2, 'x="1.5" y="0.7"')];
    expect(pairsOf((await played({ types, initial })).events)).toEqual(pairs);
  });

  test('bodies that come and go meet those that stay', async () => {
    const rules = eachStep(
      `if (Sim.step === 5) { Sim.destroy(Sim.get(1)); Sim.create('Body', { radius: 0.5, x: 4, vx: -5, restitution: 1 }); }`,
    );
    const { object } = await played({ rules, initial: [ball(1, 'x="2"'), ball(2)] });
    expectNear(object(2).vx, -5, 1e-6);
  });
});

describe('borders', () => {
  test.each([
    [-3, 0, 1, 50],
    [3, 0, 99, 50],
    [0, -3, 50, 1],
    [0, 3, 50, 99],
  ])('bounce and halt a body with a velocity of %d, %d, and raise no events', async (vx, vy, x, y) => {
    const initial = box(1, `x="${x}" y="${y}" vx="${vx}" vy="${vy}" physicsType="PHANTOM"`);
    const bounced = await played({ initial }, 'border="bounce" borderRestitution="0.5"');
    expectNear(Math.hypot(bounced.object(1).vx + vx / 2, bounced.object(1).vy + vy / 2), 0, 1e-4);
    expect(pairsOf(bounced.events)).toEqual([]);
    const halted = (await after({ initial }, 'border="halt"'))(1);
    expectNear(Math.hypot(halted.x - x - vx / 6, halted.y - y - vy / 6) + speedOf(halted), 0, 1e-9);
  });

  test('a halted body stays against gravity until a rule sends it back in', async () => {
    const rules = eachStep('if (Sim.step === 90) Sim.get(1).vx = 1;');
    const find = await after({ gravity: G, rules, initial: ball(1, 'x="0.5" y="50" ay="-1"') }, 'border="halt"');
    expectNear(find(1).x, 0.6, 1e-9);
    expectNear(find(1).vy, -G * 0.1, 1e-9);
  });
});

describe('connectors', () => {
  const HANGING = ball(1, 'y="8" m="2"');

  test.each(['', '<Force fx="0"/>'])('a spring swings with its period, beside the forces [%s]', async (forces) => {
    const initial = [ball(1, 'x="1" m="2"'), '<Spring a="1" anchorB="-5 0" restLength="5" stiffness="50"/>'];
    expectNear(
      periodOf(await trace(withP2({ seconds: 4, forces, initial }), (find) => find(1).x), 10),
      (2 * Math.PI) / 5,
      1e-3,
    );
  });

  test.each([
    ['Rod', '', 8],
    ['Rope', '', 8],
    ['Spring', 'stiffness="200" damping="40"', 8 - (2 * G) / 200],
    ['Spring', 'stiffness="0" damping="1e9"', null],
  ])('a %s %s carries a weight steadily', async (tag, attributes, y) => {
    const initial = [HANGING, `<${tag} id="5" a="1" anchorB="0 10" ${attributes}/>`];
    const samples = await trace(withP2({ seconds: 4, gravity: G, initial }, 'border="open" substeps="2"'), (find) => [
      find(5).force,
      find(1).y,
    ]);
    for (const [force] of samples.slice(200)) expectNear(force, 2 * G, 1e-4);
    if (y !== null) expectNear(samples.at(-1)[1], y, 1e-6);
  });

  test('a slack rope holds nothing, and a winch lifts at its speed', async () => {
    const slack = await after({
      seconds: 0.5,
      gravity: G,
      initial: [HANGING, '<Rope a="1" anchorB="0 10" length="9"/>'],
    });
    expectNear(slack(1).vy, -G / 2, 1e-9);
    const rules = eachStep('Sim.get(5).length -= 0.5 * Sim.dt;');
    const hauled = await after({ gravity: G, rules, initial: [HANGING, '<Rope id="5" a="1" anchorB="0 10"/>'] });
    expectNear(hauled(1).vy, 0.5, 1e-6);
    expectNear(hauled(1).y, 8.495, 1e-6);
  });

  test.each([
    'Rod anchorB="0 10"',
    'Rope anchorB="0 10"',
    'Pivot at="0 8"',
    'Spring anchorB="0 10" stiffness="200" damping="40"',
  ])('a %s breaks only under more than its breakForce', async (start) => {
    const hung = (limit) => after({ gravity: G, initial: [HANGING, `<${start} id="5" a="1" breakForce="${limit}"/>`] });
    expect((await hung(2 * G + 1))(5)).toBeDefined();
    const find = await hung(2 * G - 1);
    expect(find(5)).toBeUndefined();
    expect(find(1).vy).toBeLessThan(-5);
  });

  test('a motor spins up a disc with its torque, and then holds its speed', async () => {
    const initial = [HANGING, '<Pivot id="5" a="1" at="0 8" motorSpeed="360" maxMotorTorque="1"/>'];
    const early = await after({ gravity: G, initial });
    expectNear(radians(early(1).omegaZ), 1 / 0.25, 1e-9);
    expectNear(early(5).torque, 1, 1e-9);
    expectNear(early(5).force, 2 * G, 1e-6);
    expectNear((await after({ seconds: 2, initial }))(1).omegaZ, 360, 1e-6);
  });

  test.each([
    [1, -20],
    [-1, 40],
  ])('a plank on side %d of its pivot rests on the stop at %d°', async (side, stop) => {
    const initial = [
      body(1, `x="${side}" width="2" height="0.2"`),
      wall(2, 'width="1" height="1"'),
      '<Pivot a="1" b="2" at="0 0" minAngle="-20" maxAngle="40"/>',
    ];
    const angles = await trace(withP2({ seconds: 5, gravity: G, initial }), (find) => find(1).rotZ);
    for (const angle of angles.slice(300)) expectNear(angle, stop, 1e-4);
  });
});

describe('what p2 lacks', () => {
  const faultIn = (statement) =>
    faultOf(partsOf(withP2({ initial: [ball(1), ball(2, 'x="2"')], rules: eachStep(statement) })));

  test.each([
    ['curves', "Sim.create('Wall', { shape2D: 'curve', curve: (x) => x, x0: 0, x1: 1 });"],
    ['curves', "Object.assign(Sim.get(1), { curve: (x) => x, x0: 0, x1: 1, shape2D: 'curve' });"],
    ['pulleys', "Sim.create('Pulley', { a: Sim.get(1), b: Sim.get(2), wheelA: [0, 5], wheelB: [2, 5] });"],
  ])('%s that code makes are refused at its line', async (what, statement) => {
    const fault = await faultIn(statement);
    expect(fault).toMatchObject({
      code: 'unsupported',
      message: expect.stringContaining(`engine="p2" has no ${what}`),
    });
    expect(fault.source).toContain(statement);
  });

  test('a spring that is too stiff for the step stops the run', async () => {
    const initial = [ball(1), '<Spring a="1" anchorB="0 5" stiffness="1e6"/>'];
    expect(await faultOf(partsOf(withP2({ initial })))).toMatchObject({ code: 'too-stiff' });
  });

  test('saving is refused', async () => {
    const { sim } = await played({ initial: ball(1) });
    expect(() => sim.snapshot()).toThrow('cannot be saved');
  });

  test('an engine without physics has no effect', async () => {
    expect(await problemsOf({ space: '<TwoDimensional xMax="9" yMax="9" engine="p2"/>' })).toMatchObject([
      { severity: 'warning', code: 'no-effect', source: expect.stringMatching(/^(engine=")?p2/) },
    ]);
  });
});
