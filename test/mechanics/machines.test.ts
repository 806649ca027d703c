// Sliders, welds, gears, compound bodies, energy and border events. Their closed forms are in textbook/machines.ts.
import fc from 'fast-check';
import { runOf } from '../../src/aor/simulation.ts';
import { ball, body, ELASTIC, FLOOR, G, outcome, partsOf, radians, trace, wall } from '../support/mechanics.ts';
import { differences } from '../support/same-state.ts';
import { doing, eachStep, faultOf, play, printedBy, problemsOf, rule, start } from '../support/scenario.ts';

const BOX = 'width="1" height="1"';
const once = (code) => eachStep(`if (Sim.step === 1) { ${code} }`);
const axle = (id, more = '') =>
  `<Slider id="${id + 5}" a="${id}" b="1" axis="0 1" stiffness="5000" damping="600" turns="true" ${more}/>`;
const car = (more) => [
  FLOOR,
  body(1, 'x="10" y="1.2" width="4" height="0.4" m="100"'),
  ball(2, 'x="8.5" y="0.5" m="5"'),
  ball(3, 'x="11.5" y="0.5" m="5"'),
  axle(2, more),
  axle(3, more),
];
const TABLE =
  '<PhysicalObjectType name="Table" density="2" restitution="0"><Part width="4" height="0.5" y="1"/><Part width="0.5" height="1.5" x="-1.75"/><Part width="0.5" height="1.5" x="1.75"/></PhysicalObjectType>';
const DUMBBELL =
  '<PhysicalObjectType name="Dumbbell" m="3"><Part x="-1" radius="0.5"/><Part x="1" radius="0.3"/><Part width="2" height="0.1"/></PhysicalObjectType>';

describe.each([
  ['', 1e-4],
  ['engine="p2"', 0.05],
])('with the engine [%s]', (engine, tolerance) => {
  const switches = `physics="true" border="open" ${engine}`;
  const expectNear = (actual, expected) =>
    expect(Math.abs(actual - expected)).toBeLessThan(tolerance * Math.max(1, Math.abs(expected)));

  test.each([
    ['min="-2"', '0 1', -2],
    ['max="2"', '0 -3', 2],
  ])('a slider with %s bears its load at that stop', async (stop, axis, travel) => {
    const find = await outcome({
      switches,
      seconds: 2,
      gravity: G,
      initial: [body(1, `${BOX} m="3" rotZ="20"`), `<Slider id="5" a="1" axis="${axis}" ${stop}/>`],
    });
    expectNear(find(5).position, travel);
    expectNear(find(1).rotZ, 20);
    if (!engine) expectNear(find(5).force, 3 * G);
  });

  test("a slider's motor lifts what it can, and gives way to more", async () => {
    const lift = (m) =>
      outcome({
        switches,
        gravity: G,
        initial: [body(1, `${BOX} m="${m}"`), '<Slider id="5" a="1" axis="0 1" motorSpeed="2" maxMotorForce="30"/>'],
      });
    const [light, heavy] = [await lift(1), await lift(6)];
    expectNear(light(1).vy, 2);
    expectNear(light(5).force, G);
    expectNear(heavy(1).vy, 5 - G);
  });

  test('a car sags on its springs, and drives at the speed of its rims', async () => {
    const find = await outcome({
      switches,
      seconds: 8,
      gravity: G,
      initial: car('motorSpeed="-360" maxMotorTorque="60"'),
    });
    expectNear(find(1).vx, Math.PI);
    expectNear(10 * find(7).position, (10 * 100 * G) / 10_000);
    expectNear((await outcome({ switches, seconds: 4, gravity: G, initial: car() }))(7).force, 50 * G);
  });

  test('welded bodies that overlap turn as one, and keep their angle', async () => {
    const initial = [body(1, `${BOX} rotZ="30"`), body(2, `${BOX} x="0.5" m="2"`), '<Weld a="2" b="1"/>'];
    const find = await outcome({ switches, initial, rules: once('Sim.get(1).applyImpulse(0, 1)') });
    expectNear(find(1).rotZ - find(2).rotZ, 30);
    expectNear(radians(find(2).omegaZ), -(1 / 3) / (3 / 6 + 1 / 9 + 2 / 36));
  });

  test('a gear reports its torque, and takes a new ratio from where it is', async () => {
    const initial = [
      ball(1, 'inertia="2"'),
      ball(2, 'x="3" inertia="1" rotZ="40"'),
      '<Pivot a="1"/><Pivot a="2"/><Gear id="5" a="1" b="2" ratio="-2"/>',
    ];
    const driven = await outcome({ switches, initial, rules: eachStep('Sim.get(1).applyTorque(1)') });
    expectNear(driven(5).force, -1 / 3);
    expectNear(driven(2).rotZ, 40 - 2 * driven(1).rotZ);
    const rules = eachStep('if (Sim.step === 30) Sim.get(5).ratio = 3;');
    const angles = await trace(
      { switches, initial: initial.join('').replace('a="1"/>', 'a="1" motorSpeed="60"/>'), rules },
      (find) => find(2).rotZ,
    );
    expectNear(angles[59] - angles[29], 90);
  });

  test('a table stands on its legs, over what lies between them', async () => {
    const find = await outcome({
      switches,
      seconds: 2,
      gravity: G,
      types: TABLE,
      initial: [FLOOR, wall(8, 'radius="0.4" y="0.5"'), body(1, 'y="1"', 'Table')],
    });
    expect(find(1).m).toBe(7);
    expectNear(find(1).y, 0.75);
  });

  test('a dumbbell comes to lie on both its discs', async () => {
    const find = await outcome({
      switches,
      seconds: 6,
      gravity: G,
      types: DUMBBELL,
      initial: [FLOOR, body(1, 'y="1" restitution="0"', 'Dumbbell')],
    });
    expectNear(Math.sin(radians(find(1).rotZ)), -0.1);
    expect(Math.abs(find(1).y - 0.4)).toBeLessThan(Math.max(tolerance, 0.003));
  });
});

test('free machines keep their momentum, angular momentum and energy', async () => {
  const speed = fc.double({ min: -2, max: 2, noNaN: true });
  const joint = fc.constantFrom(
    '<Slider a="1" b="2" axis="2 1" stiffness="4"/>',
    '<Slider a="1" b="2" axis="0 1" turns="true" stiffness="9"/>',
    '<Weld a="1" b="2"/>',
  );
  const check = async (link, [vx, vy, spin]) => {
    const initial = [
      body(1, `${BOX} m="2" vx="${vx}" vy="${vy}" omegaZ="${60 * spin}"`),
      body(2, `${BOX} x="2" y="0.5"`),
      link,
    ];
    const rules = eachStep(`const sum = (of) => Sim.all('Body').reduce((total, b) => total + b.m * of(b), 0);
      Sim.log(sum((b) => b.vx), sum((b) => b.x * b.vy - b.y * b.vx + (b.omegaZ * Math.PI) / 180 / 6), Sim.energy.total);`);
    const rows = (await printedBy(partsOf({ seconds: 3, initial, rules }))).map((line) => line.split(' ').map(Number));
    [1e-9, 2e-3, 5e-3].forEach((most, column) =>
      expect(Math.abs(rows.at(-1)[column] - rows[0][column])).toBeLessThan(most * (1 + rows[0][2])),
    );
  };
  await fc.assert(fc.asyncProperty(joint, fc.tuple(speed, speed, speed), check), { seed: 5, numRuns: 12 });
});

test.each([
  '<Slider id="5" a="1" breakForce="FORCE"/>',
  '<Slider id="5" a="1" axis="0 1" min="0" breakForce="FORCE"/>',
  '<Weld id="5" a="1" breakForce="FORCE"/>',
  '<Slider id="5" a="1" axis="0 1" stiffness="100" damping="30" breakForce="FORCE"/>',
])('%s breaks under a weight above that', async (link) => {
  const holds = async (force) =>
    (await outcome({ seconds: 2, gravity: G, initial: [body(1, BOX), link.replace('FORCE', force)] }))(5) !== undefined;
  expect([await holds(12), await holds(9)]).toEqual([true, false]);
});

test('a heap holds welds and sliders too', async () => {
  const boxes = Array.from({ length: 120 }, (_, i) =>
    body(i + 100, `${BOX} x="${i % 12}" y="${0.5 + Math.floor(i / 12)}" restitution="0"`),
  );
  const find = await outcome({
    gravity: G,
    initial: [
      FLOOR,
      ...boxes,
      body(1, `${BOX} x="10" y="10.5"`),
      body(2, `${BOX} x="0" y="12"`),
      '<Weld a="1" b="218"/><Slider id="5" a="2" b="208" axis="0 1" min="-1"/>',
    ],
  });
  expect(find(1).y - find(218).y).toBeCloseTo(1, 2);
  expect(find(5).position).toBeCloseTo(-1, 2);
});

describe('the ends of a connector', () => {
  const named = [
    body(1, `${BOX} name="front wheel"`),
    body(2, `${BOX} name="Body" x="3"`),
    body(3, `${BOX} name="axle" x="6"`),
  ];

  test('may be names, also with a space or like a type', async () => {
    const find = await outcome({ initial: [...named, '<Rod id="5" a="front wheel" b="Body"/>'] });
    expect([find(5).a, find(5).b]).toEqual([1, 2]);
  });

  test('are a variable before they are a name', async () => {
    const find = await outcome({
      initial: [...named, body(4, `${BOX} objectVariable="axle" x="9"`), '<Rod id="5" a="axle" b="1"/>'],
    });
    expect(find(5).a).toBe(4);
  });
});

test('a force or an impulse at a point turns a body about its centre of mass, in any unit of length', async () => {
  const setup = {
    spaceModel: 'spatialDistanceUnit="cm"',
    initial: body(1, 'shape2D="polygon" points="0,0 60,0 60,80 0,80" m="3"'),
  };
  const inertia = (3 * (0.36 + 0.64)) / 12;
  const struck = await outcome({ ...setup, rules: once('Sim.get(1).applyImpulse(0, 2, 60, 0)') });
  expect(radians(struck(1).omegaZ)).toBeCloseTo((2 * 0.3) / inertia, 9);
  const pushed = await outcome({ ...setup, rules: once('Sim.get(1).applyForce(60, 0, 0, 0)') });
  expect(radians(pushed(1).omegaZ)).toBeCloseTo(0.4 / inertia, 9);
});

test('density follows the shape, and gives way to m', async () => {
  const rules = once('const b = Sim.get(1); Sim.log(b.m); b.radius = 1; Sim.log(b.m); b.m = 5; Sim.log(b.m);');
  const printed = await printedBy(partsOf({ initial: ball(1, 'density="4"'), rules }));
  expect(printed.map(Number)).toEqual([Math.PI, 4 * Math.PI, 5]);
});

test('static friction holds a block on a slope, and again once it has stopped', async () => {
  const [sin, cos] = [Math.sin(radians(30)), Math.cos(radians(30))];
  const block = (speed) =>
    body(
      1,
      `width="4" height="1" x="${-sin / 2}" y="${cos / 2}" vx="${speed * cos}" vy="${speed * sin}" rotZ="30" friction="0.3" staticFriction="0.6" restitution="0"`,
    );
  for (const speed of [0, 2]) {
    const { x } = (
      await outcome({ seconds: 2, gravity: G, initial: [wall(9, 'shape2D="plane" rotZ="30"'), block(speed)] })
    )(1);
    expect((x + sin / 2) / cos).toBeCloseTo(speed ** 2 / (2 * G * (sin + 0.3 * cos)), 2);
  }
});

test('rays and sight meet each part, and pass between them', async () => {
  const types = [TABLE, '<PhysicalAgentType name="Eye" radius="0.1" perceptionRadius="1.3"/>'].join('');
  const rules =
    once(`Sim.log(Space.raycast({ x: 0, y: -3 }, 90, 9, 'Table').distance, Space.raycast({ x: 1.75, y: -3 }, 90, 9).distance,
    Space.raycast({ x: 0, y: -3 }, 90, 9).object.id, Sim.get(2).perceived.length, Sim.get(3).perceived.length)`);
  const initial = [
    body(1, '', 'Table'),
    '<PhysicalAgent type="Eye" id="2" y="-0.7"/><PhysicalAgent type="Eye" id="3" x="3" y="1"/>',
  ];
  expect(await printedBy(partsOf({ types, initial, rules }))).toEqual(['3.75 2.25 2 0 1']);
});

test.each([
  ['', (r) => -6 / r],
  ['minDistance="5"', (r) => -6 / 5 - (6 * (5 - r)) / 25],
  ['maxDistance="2"', (r) => -6 / 2 + (6 * (r - 2)) / 4],
])('the potential of an attraction with [%s] is the work of its force', async (limits, potential) => {
  const setup = {
    forces: `<Attraction G="1" ${limits}/>`,
    initial: [ball(1, 'm="2"'), ball(2, 'x="4" m="3"')],
    statistics: '<Variable name="u" expr="Sim.energy.potential"/>',
  };
  const { statistics, object } = await play(partsOf({ ...setup, seconds: 0.5 }));
  expect(statistics().u).toBeCloseTo(potential(object(2).x - object(1).x), 12);
});

describe('a BorderEvent', () => {
  const hits = async (switches, attributes, parts = {}) =>
    (
      await play(partsOf({ switches: `physics="true" ${switches}`, initial: ball(1, `m="2" ${attributes}`), ...parts }))
    ).events('BorderEvent');

  test.each([
    ['left', 2, 50, -4, 0, 0, 50],
    ['right', 98, 50, 4, 0, 100, 50],
    ['bottom', 50, 2, 0, -4, 50, 0],
    ['top', 50, 98, 0, 4, 50, 100],
  ])('tells of the %s', async (side, x, y, vx, vy, atX, atY) => {
    const near = (value) => expect.closeTo(value, 6);
    const motion = `x="${x}" y="${y}" vx="${vx}" vy="${vy}"`;
    expect(await hits('', motion)).toMatchObject([{ body: 1, side, x: near(atX), y: near(atY), impulse: near(16) }]);
    expect(await hits('border="halt"', motion)).toMatchObject([{ side, x: near(atX), impulse: near(8) }]);
  });

  test('comes once for each of many impacts in a step, and never for a body that rests', async () => {
    expect(await hits('', `x="50" y="50" vx="990" ${ELASTIC}`, { ms: 1000 })).toHaveLength(10);
    expect(await hits('', 'x="50" y="0.5" restitution="0"', { gravity: G })).toEqual([]);
  });

  test('goes to rules, unless the scenario has an event of that name', async () => {
    const parts = { switches: 'physics="true"', initial: ball(1, 'x="98" y="50" vx="4"') };
    expect(
      await printedBy(partsOf({ ...parts, rules: rule('BorderEvent', doing('Sim.log(e.body.id, e.side)')) })),
    ).toEqual(['1 right']);
    const own = {
      types: '<CausedEventType name="BorderEvent"/>',
      rules: [rule('BorderEvent', doing('Sim.log(Sim.step)')), once("Sim.schedule('BorderEvent')")],
    };
    expect(await printedBy(partsOf({ ...parts, ...own }))).toEqual(['2']);
  });
});

test('a run of machines that is restored before every step stays the same', async () => {
  const more = [
    body(20, 'x="13.5" y="3" rotZ="20" staticFriction="1.5"', 'Dumbbell'),
    ball(21, 'x="20" y="5" density="3"'),
    ball(22, 'x="22" y="5"'),
    ball(23, 'x="22" y="7"'),
    '<Pivot a="21" motorSpeed="90"/><Pivot a="22"/><Gear id="30" a="21" b="22" ratio="2"/><Weld a="23" b="22"/>',
  ];
  const rules = eachStep(
    'if (Sim.step === 9) Sim.get(30).ratio = -1; if (Sim.step === 20) Sim.get(7).stiffness = 9000;',
  );
  const { model, sim } = await start(
    partsOf({
      gravity: G,
      types: DUMBBELL,
      initial: [...car('motorSpeed="-360" maxMotorTorque="60"'), ...more],
      rules,
    }),
  );
  let restored = model.restore(sim.snapshot());
  while (sim.step()) {
    restored = model.restore(restored.snapshot());
    restored.step();
  }
  // The record of a pair that is apart keeps points that nothing reads.
  expect(differences(runOf(sim), runOf(restored)).filter((path) => !path.startsWith('CoreState'))).toEqual([]);
  expect(restored.summary()).toEqual(sim.summary());
});

test('dragging keeps a body on its slider, and turns its gears', async () => {
  const initial = [
    body(1, BOX),
    '<Slider a="1" axis="1 1" max="2"/>',
    ball(2, 'x="9"'),
    ball(3, 'x="12"'),
    ball(4, 'x="9" y="2"', 0.2),
    '<Pivot a="2"/><Pivot a="3"/><Gear a="2" b="3" ratio="-2"/><Weld a="4" b="2"/>',
  ];
  const { sim, object } = await start(partsOf({ initial }));
  for (const action of [
    { id: 1, x: 9, y: 0 },
    { id: 4, x: 7, y: 0 },
  ])
    runOf(sim).user.apply({ kind: 'hold', ...action });
  expect([object(1).x, object(1).y]).toEqual([expect.closeTo(Math.SQRT2, 3), expect.closeTo(Math.SQRT2, 3)]);
  expect(object(2).rotZ).toBeGreaterThan(60);
  expect(object(3).rotZ).toBeCloseTo(-2 * object(2).rotZ, 3);
});

const typeWith = (attributes, children) => ({
  types: `<PhysicalObjectType name="T" ${attributes}>${children}</PhysicalObjectType>`,
});
const joined = (link) => ({ initial: [body(1, `${BOX} name="box"`), ball(2, 'x="3"'), link] });
const P2 = { switches: 'physics="true" engine="p2"' };

test.each([
  [joined('<Slider a="1" axis="0 0"/>'), '0 0"', 'axis of length 0'],
  [joined('<Slider a="1" min="2" max="1"/>'), '2" max', 'min above its max'],
  [joined('<Slider a="1" maxMotorTorque="2"/>'), '2"/>', 'takes maxMotorForce'],
  [joined('<Gear a="1" b="2" ratio="0"/>'), '0"/>', 'ratio of 0'],
  [joined('<Weld a="bax" b="2"/>'), 'bax', 'no such object'],
  [typeWith('', '<Part width="2"/>'), '<Part', 'no size'],
  [typeWith('', '<Part points="0,0 1,1 2,2"/>'), /<Part|0,0/, /no size|crosses/],
  [typeWith('', '<Part radius="0"/>'), '0"', 'above 0'],
  [typeWith('', '<Part radius="1" height="2"/>'), '2"', 'no use for height'],
  [typeWith('radius="1"', '<Part radius="1"/>'), '1">', 'shape of its parts'],
  [typeWith('radius="1" inertia="dsic"', ''), 'dsic', 'one of disc'],
  [{ ...P2, ...typeWith('radius="1" staticFriction="2"', '') }, '2">', 'has no static friction'],
  [{ ...P2, rules: rule('BorderEvent', doing('')) }, '<WHEN', 'no events at borders'],
  [{ switches: '', rules: eachStep('Sim.log(Sim.energy)') }, 'nergy', 'needs a two-dimensional space'],
])('bad input %# is an error at its place', async (setup, source, message) => {
  const errors = (await problemsOf(partsOf(setup))).filter(({ severity }) => severity === 'error');
  expect(errors).toMatchObject([{ source: expect.stringMatching(source), message: expect.stringMatching(message) }]);
});

test.each([
  ["Sim.create('Slider', { a: 1, axis: [0, 0] })", 'axis of length 0'],
  ["Sim.create('Gear', { a: 1, b: 3 }).ratio = 0", 'ratio of 0'],
  ["Sim.create('Slider', { a: 1 }).axis = [0, 1]", 'cannot change its axis'],
  ['Sim.get(3).width = 2', 'shape of its parts'],
  ['Sim.get(1).inertia = 0', 'above 0'],
  ['Sim.get(1).applyForce(1, 0, 5)', 'y must be a finite number'],
])('%s is a fault of its statement', async (code, message) => {
  const fault = await faultOf(
    partsOf({ types: TABLE, initial: [body(1, BOX), body(3, 'x="9"', 'Table')], rules: eachStep(code) }),
  );
  expect([fault.source.slice(0, code.length), fault.message]).toEqual([code, expect.stringContaining(message)]);
});

test.each([
  ['its own speed', 'vx="600"', ''],
  ['a pull through a rod', '', [body(2, 'radius="0.2" x="53" y="50" m="99" vx="600"'), '<Rod a="1" b="2"/>']],
])('a slider halts at a stop that %s brings it to from afar within one tick', async (_, speed, others) => {
  const initial = [body(1, `radius="0.2" x="50" y="50" ${speed}`), '<Slider id="5" a="1" axis="1 0" max="2"/>', others];
  const travels = await trace({ seconds: 0.1, initial: initial.flat() }, (find) => find(5).position);
  expect(Math.max(...travels)).toBeCloseTo(2, 6);
});
