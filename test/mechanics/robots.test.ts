// Range sensors and driven wheels.
import { runOf } from '../../src/aor/simulation.ts';
import { ball, body, outcome, partsOf, radians, speedOf, wall } from '../support/mechanics.ts';
import { differences } from '../support/same-state.ts';
import { doing, eachStep, faultOf, play, printedBy, problemsOf, reaction, start } from '../support/scenario.ts';

const robotType = (equipment, code = '', attributes = '') =>
  `<PhysicalAgentType name="Robot" radius="0.2" m="5" restitution="0" ${attributes}>${equipment}${code && reaction(null, doing(code))}</PhysicalAgentType>`;
const robot = (attributes = '', id = 1) => `<PhysicalAgent type="Robot" id="${id}" ${attributes}/>`;
const SCATTERED = [
  '<PhysicalObjects type="Wall" count="60" hasRandomPosition="true" width="Random.uniform(1, 6)" height="1" rotZ="Random.uniform(180)"/>',
  '<PhysicalObjects type="Body" count="150" hasRandomPosition="true" radius="Random.uniform(0.2, 1.5)" vx="1"/>',
  wall(9, 'x="50" y="50" width="60" height="0.5" rotZ="30"'),
  '<PhysicalAgents type="Robot" count="20" hasRandomPosition="true" rotZ="Random.uniform(360)" omegaZ="50"/>',
];

describe('a range sensor', () => {
  test.each([
    ['Euclidean', 8],
    ['Euclidean', 500],
    ['Toroidal', 30],
    ['Toroidal', 130],
  ])('in a space that is %s reads what single rays of %d find', async (geometry, range) => {
    const code = `me.lidar.forEach((reading, ray) => {
      const hit = Space.raycast(me, me.rotZ + 10 + 40 * (ray - 3), ${range});
      Sim.log(reading, hit?.distance ?? ${range});
    });`;
    const types = robotType(`<RangeSensor name="lidar" rays="7" spread="240" angle="10" range="${range}"/>`, code);
    const pairs = (
      await printedBy(
        partsOf({
          geometry,
          switches: `physics="true" ${geometry === 'Toroidal' ? '' : 'border="open"'}`,
          seconds: 0.05,
          types,
          initial: SCATTERED,
        }),
      )
    ).map((line) => line.split(' ').map(Number));
    expect(pairs.filter(([one, other]) => !(Math.abs(one - other) < 1e-9))).toEqual([]);
    expect(pairs.filter(([reading]) => reading < range).length).toBeGreaterThan(40);
  });

  test('looks from where it is mounted, at solid borders too, and only at what it sees', async () => {
    const sensors =
      '<RangeSensor name="front" at="0.1 0.2" range="9"/><RangeSensor name="walls" range="9" sees="Wall"/><RangeSensor name="left" angle="90" range="9"/><RangeSensor name="leftWalls" angle="90" range="9" sees="Wall"/>';
    const initial = [
      robot('x="3" y="50" rotZ="90"'),
      ball(2, 'x="2.8" y="52"'),
      ball(3, 'x="3" y="51" sensor="true"', 0.4),
      wall(4, 'x="3" y="55.5" width="4" height="1"'),
    ];
    const { sim, object } = await start(partsOf({ switches: 'physics="true"', types: robotType(sensors), initial }));
    const expected = { front: expect.closeTo(1.4, 12), walls: 5, left: 3, leftWalls: 9 };
    expect(object(1)).toMatchObject(expected);
    sim.step();
    expect(object(1)).toMatchObject(expected);
  });

  test('is read after the physics, whatever rules do then', async () => {
    const types = robotType('<RangeSensor name="front" range="9"/>', 'me.x += 1; Sim.log(me.front);');
    expect(
      await printedBy(partsOf({ seconds: 2 / 60, types, initial: [robot(), wall(2, 'x="5" width="2" height="2"')] })),
    ).toEqual(['4', '3']);
  });

  test('serves a subtype, and an agent that has beliefs', async () => {
    const types = [
      robotType('<RangeSensor name="front" range="Global.reach"/><Drive track="0.3"/>'),
      `<PhysicalAgentType name="Scout" superType="Robot"><SelfBeliefAttribute name="mood" type="Float"/>${reaction(null, doing('me.drive(1, 1); Sim.log(me.front, me.vx)'))}</PhysicalAgentType>`,
    ].join('');
    const globals = '<GlobalVariable name="reach" initialValue="7"/>';
    expect(
      await printedBy(partsOf({ seconds: 2 / 60, globals, types, initial: '<PhysicalAgent type="Scout"/>' })),
    ).toEqual(['7 0', '7 1']);
  });

  const NOISY = {
    seconds: 20,
    types: robotType('<RangeSensor name="front" range="9" noise="0.1"/>', 'Sim.log(me.front, Math.random())'),
    initial: [robot(), wall(2, 'x="5" width="2" height="2"')],
  };

  test('has the noise that is stated', async () => {
    const errors = (await printedBy(partsOf(NOISY))).map((line) => parseFloat(line) - 4);
    const mean = (of) => errors.reduce((sum, error) => sum + of(error), 0) / errors.length;
    expect(mean((error) => error)).toBeCloseTo(0, 2);
    expect(Math.sqrt(mean((error) => error * error))).toBeCloseTo(0.1, 2);
  });

  test('gives the same run whoever watches it', async () => {
    const watched = await start(
      partsOf({
        ...NOISY,
        seconds: 1,
        statistics: '<Variable name="front" expr="Sim.get(1).front + Sim.get(1).front"/>',
      }),
    );
    do watched.sim.objects();
    while (watched.sim.step());
    expect(watched.printed).toEqual(await printedBy(partsOf({ ...NOISY, seconds: 1 })));
  });
});

describe('a drive', () => {
  const driven = (drive, speeds, setup = {}) =>
    outcome({
      seconds: 2,
      types: robotType(`<Drive track="0.4" ${drive}/>`, `me.drive(${speeds})`),
      initial: robot(),
      ...setup,
    });

  test('speeds a robot up with the force of two wheels, in any unit of length', async () => {
    for (const unit of ['m', 'cm'])
      expect(
        (await driven('maxForce="1"', '9, 9', { seconds: 61 / 60, spaceModel: `spatialDistanceUnit="${unit}"` }))(1).vx,
      ).toBeCloseTo(2 / 5, 9);
  });

  test('turns it on the spot', async () => {
    const find = await driven('', '-0.5, 0.5');
    expect([radians(find(1).omegaZ), speedOf(find(1))]).toEqual([expect.closeTo(2.5, 9), expect.closeTo(0, 9)]);
  });

  test.each(['', 'maxForce="10"'])('with [%s] is blocked by a wall', async (drive) => {
    for (const restitution of [0, 0.8]) {
      const find = await driven(drive, '1, 1', {
        seconds: 4,
        initial: [robot(`restitution="${restitution}"`), wall(2, 'x="1" width="0.2" height="9"')],
      });
      expect([find(1).x, find(1).vx]).toEqual([expect.closeTo(0.7, 2), expect.closeTo(0, 2)]);
    }
  });

  test('is slowed by what it pushes', async () => {
    const setup = {
      seconds: 6,
      forces: '<Drag objectType="Body" coefficient="40"/>',
      initial: [robot(), body(2, 'x="0.7" width="1" height="1"')],
    };
    expect((await driven('maxForce="10"', '1, 1', setup))(2).vx).toBeCloseTo(0.5, 3);
  });

  test('bears a sideways force up to that of both wheels, and is shoved by more', async () => {
    const slip = async (fy) => (await driven('maxForce="10"', '0, 0', { forces: `<Force fy="${fy}"/>` }))(1).vy;
    expect([await slip(19), await slip(25)]).toEqual([expect.closeTo(0, 9), expect.closeTo(2, 6)]);
  });
});

test('robots that come and go stay the same when restored before every step', async () => {
  const code = `me.drive(1, Math.min(...me.lidar) > 2 ? 1 : -1);
    if (Math.random() < 0.02) { Sim.destroy(me); Sim.create('Robot', { hasRandomPosition: true }); }`;
  const types = robotType(
    '<RangeSensor name="lidar" rays="3" spread="90" range="9" noise="0.1"/><Drive track="0.3" maxForce="30"/>',
    code,
  );
  const { model, sim } = await start(partsOf({ switches: 'physics="true"', seconds: 0.3, types, initial: SCATTERED }));
  let restored = model.restore(sim.snapshot());
  while (sim.step()) {
    restored = model.restore(restored.snapshot());
    restored.step();
  }
  expect(model.restore(restored.snapshot()).objects()).toEqual(sim.objects());
  expect(differences(runOf(sim), runOf(restored))).toEqual([]);
});

test.each([
  [{ types: robotType('', 'me.drive(1, 1)') }, 'drive', 'has no member drive'],
  [{ types: robotType('<Drive track="0"/>') }, '0"', 'above 0'],
  [{ types: robotType('<Drive track="1"/>', 'me.drive(1, 1, 1)') }, /drive|1\)/, 'at most 2'],
  [{ types: robotType('<RangeSensor name="speed" range="1"/>') }, 'speed', 'something else named speed'],
  [{ types: robotType('<RangeSensor name="fan" rays="3" range="1"/>') }, '<RangeSensor', 'need a spread'],
  [{ types: robotType('<RangeSensor name="fan" sees="Wal" range="1"/>') }, 'Wal', 'no object type Wal'],
  [{ types: robotType('<Drive track="1"/>'), switches: '' }, '<Drive', 'physics moves nothing'],
  [
    { types: robotType('<Drive track="1"/>'), switches: 'physics="true" engine="p2"' },
    '<Drive',
    'has no driven wheels',
  ],
])('bad input %# is an error at its place', async (setup, source, message) => {
  const errors = (await problemsOf(partsOf(setup))).filter(({ severity }) => severity === 'error');
  expect(errors).toMatchObject([{ source: expect.stringMatching(source), message: expect.stringMatching(message) }]);
});

test.each([
  ['me.front = 1', /front/],
  ['me.fan[0] = 1', /read only/],
  ['me.drive(1)', /right wheel must be a finite number/],
])('%s is a fault', async (code, message) => {
  const types = robotType(
    '<RangeSensor name="front" range="1"/><RangeSensor name="fan" rays="2" spread="9" range="1"/><Drive track="1"/>',
    code,
  );
  expect((await faultOf(partsOf({ types, initial: robot() }))).message).toMatch(message);
});

test('a type may have a function and a property of its own under the new names', async () => {
  const types =
    '<PhysicalObjectType name="Car" radius="1"><Attribute name="density" type="Float" initialValue="7"/><Function name="drive"><Body>Sim.log(this.density, this.m)</Body></Function></PhysicalObjectType>';
  expect(
    (await play(partsOf({ seconds: 0, types, initial: body(1, '', 'Car'), rules: eachStep('Sim.get(1).drive()') })))
      .printed,
  ).toEqual(['7 1']);
});
