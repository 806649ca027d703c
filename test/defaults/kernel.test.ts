// Defaults and faults of agents, statistics, grids and values.
import { compile } from '../../src/index.ts';
import { IntList, Overflow } from '../../src/math/int-list.ts';
import { doing, eachStep, play, printedBy, problemsOf, reaction, scenario } from '../support/scenario.ts';

const AORSL = 'version="0.9"';
const grid = (side) => `<TwoDimensionalGrid xMax="${side}" yMax="${side}"/>`;
const DOT = '<PhysicalObjectType name="Dot"/>';

describe('the order of agents', () => {
  const racers = (more = {}) => ({
    steps: 1200,
    types: `<AgentType name="Racer">${reaction(null, doing('Sim.log(-me.id)'))}</AgentType>`,
    initial: '<Agents type="Racer" count="3"/>',
    ...more,
  });
  const ordersOf = async (parts) => (await printedBy(parts)).join('').match(/.../g);

  test('is each of the six equally often', async () => {
    const orders = await ordersOf(racers());
    // Four standard deviations of a binomial count.
    for (const order of ['123', '132', '213', '231', '312', '321'])
      expect(Math.abs(orders.filter((each) => each === order).length - 200)).toBeLessThan(
        4 * Math.sqrt((1200 * 5) / 36),
      );
  });

  test('is drawn once in AORSL, and is that of creation on request', async () => {
    expect(new Set(await ordersOf(racers({ root: AORSL }))).size).toBe(1);
    expect(new Set(await ordersOf(racers({ parameters: 'randomOrderAgentSimulation="false"' })))).toEqual(
      new Set(['123']),
    );
  });

  test('goes on after a checkpoint as it would have', async () => {
    const model = await compile(scenario(racers({ steps: 20 })));
    const [whole, resumed] = [[], []];
    const sim = model.createSimulation({ onLog: (line) => whole.push(line) });
    sim.run(10);
    model.restore(sim.snapshot(), { onLog: (line) => resumed.push(line) }).run();
    sim.run();
    expect(resumed).toEqual(whole.slice(30));
  });
});

test.each([
  ['', { sum: 0, avg: NaN, min: NaN, max: NaN }],
  [AORSL, { sum: 6, avg: 3, min: 3, max: 3 }],
])('statistics over a herd that has died out, in <%s>', async (root, expected) => {
  const source = '<ObjectProperty objectType="Sheep" property="weight"/>';
  const run = await play({
    root,
    steps: 3,
    types: '<ObjectType name="Sheep"><Attribute name="weight" type="Float" initialValue="3"/></ObjectType>',
    statistics: Object.keys(expected).map(
      (how) => `<Variable name="${how}"><Source aggregationFunction="${how}">${source}</Source></Variable>`,
    ),
    rules: eachStep('if (Sim.step === 2) Sim.all().forEach(Sim.destroy)'),
    initial: '<Objects type="Sheep" count="2"/>',
  });
  expect(run.statistics()).toEqual(expected);
});

test('forward on a grid goes as far one way as the other, at every heading', async () => {
  const rules = eachStep(`const dot = Sim.get(1);
    for (let heading = 0; heading < 360; heading += 15) for (const distance of [0.5, 1, 2.5, 3]) {
      dot.moveTo(10, 10); dot.rotZ = heading; dot.forward(distance); const { x, y } = dot;
      dot.turn(180); dot.forward(distance);
      dot.rotZ = 180 - heading; dot.forward(distance);
      Sim.log(dot.x + x, dot.y - y);
    }`);
  const printed = await printedBy({
    space: grid(20),
    types: DOT,
    rules,
    initial: '<PhysicalObject type="Dot" id="1"/>',
  });
  expect(new Set(printed)).toEqual(new Set(['20 0']));
});

test.each([0, 30])('Space.nearest chooses evenly among equals, beside %d others', async (others) => {
  const initial = [
    [4, 5],
    [6, 5],
    [5, 4],
    [5, 6],
  ].map(([x, y], k) => `<PhysicalObject type="Dot" id="${k + 1}" x="${x}" y="${y}"/>`);
  initial.push(`<PhysicalObjects type="Dot" count="${others}" x="1 + i" y="20"/>`);
  const parts = {
    steps: 800,
    space: grid(40),
    types: DOT,
    initial,
    rules: eachStep(`Sim.log(Space.nearest({ x: 5, y: 5 }, 'Dot').id)`),
  };
  const chosen = await printedBy(parts);
  for (const id of '1234')
    expect(Math.abs(chosen.filter((each) => each === id).length - 200)).toBeLessThan(4 * Math.sqrt(150));
  expect(await printedBy(parts)).toEqual(chosen);
});

describe('functions are values', () => {
  const square = (tag, name, more = '') =>
    `<${tag} name="${name}" ${more}><Parameter name="v"/><Body>return v * v;</Body></${tag}>`;
  const parts = {
    globals: square('GlobalFunction', 'square'),
    types: `<ObjectType name="Box"><Attribute name="side" type="Float" initialValue="3"/>${square('Function', 'ofType', 'isStatic="true"')}
      <Function name="times"><Parameter name="v"/><Body>return this.side * v;</Body></Function>
      <Function name="all"><Body>return [1, 2].map(times);</Body></Function></ObjectType>`,
    initial: '<Object type="Box" id="1"/>',
  };

  test.each([
    ['[1, 2].map(Global.square)', '[1,4]'],
    ['[1, 2].map(Box.ofType)', '[1,4]'],
    ['[1, 2].map(Sim.get(1).times)', '[3,6]'],
    ['[1, 2].map(Sim.get(1)?.times)', '[3,6]'],
    ['Sim.get(1).all()', '[3,6]'],
    ['(() => { const { square } = Global; return square(3); })()', '9'],
    ['[Global.square, Sim.get].map((f) => String(f(1)))', '["1","Box 1"]'],
    ['(true ? Random.uniform : Math.random)(2, 2)', '2'],
    ['Global.square === Global.square', 'true'],
  ])('%s', async (code, expected) => {
    expect(await printedBy({ ...parts, rules: eachStep(`Sim.log(${code})`) })).toEqual([expected]);
  });
});

test('JSON.stringify gives the records of objects, events, cells and the globals', async () => {
  const print =
    'for (const each of [me, e, Space.cell(1, 2), Global, { list: [me.friend] }]) Sim.log(JSON.stringify(each))';
  const run = await play({
    space: '<TwoDimensionalGrid xMax="2" yMax="2"><GridCellProperty name="grass" type="Float"/></TwoDimensionalGrid>',
    globals: '<GlobalVariable name="g" initialValue="2"/>',
    types: [
      DOT,
      `<AgentType name="Person"><ReferenceProperty name="friend" type="Dot"/><SelfBeliefAttribute name="hope" type="Float"/>
      ${reaction('ReminderEvent', doing(print))}</AgentType>`,
    ],
    initial: [
      '<PhysicalObject type="Dot" id="2" x="1" y="1"/>',
      '<Agent type="Person" id="1"><Slot property="friend" value="2"/><ReminderEvent reminderMsg="up"/></Agent>',
    ],
  });
  expect(run.printed.map((line) => JSON.parse(line))).toEqual([
    { id: 1, type: 'Person', name: '', friend: 2, hope: 0 },
    { step: 1, time: 1, type: 'ReminderEvent', agent: 1, reminderMsg: 'up' },
    { x: 1, y: 2, grass: 0 },
    { g: 2 },
    { list: [run.object(2)] },
  ]);
});

test.each([
  ['', 'error'],
  [AORSL, 'warning'],
])('an undeclared slot in Create, in <%s>, is of severity %s', async (root, severity) => {
  const creation = '<Create><PhysicalObject type="Dot"><Slot property="age" value="1"/></PhysicalObject></Create>';
  const rules = `<EnvironmentRule name="Make"><ON-EACH-SIMULATION-STEP/><DO><UPDATE-ENV>${creation}</UPDATE-ENV></DO></EnvironmentRule>`;
  expect(await problemsOf({ root, types: DOT, rules })).toMatchObject([{ severity, code: 'unknown-property' }]);
});

describe('a rate', () => {
  const host = (per) => ({
    steps: 3,
    parameters: 'timeUnit="D"',
    types: `<ObjectType name="Host"><Attribute name="load" type="Float" initialValue="1"/><Rate property="load" ${per} expr="-0.1 * this.load"/></ObjectType>`,
    initial: '<Object type="Host" id="1"/>',
  });

  test.each([
    ['D', 0.3],
    ['h', 7.2],
    ['W', 0.3 / 7],
  ])('may be given per %s', async (unit, exponent) => {
    expect((await play(host(`per="${unit}"`))).object(1).load / Math.exp(-exponent)).toBeCloseTo(1, 3);
  });

  test('is warned of where it has no unit and steps are days', async () => {
    expect(await problemsOf(host(''))).toMatchObject([
      { severity: 'warning', source: expect.stringMatching(/^<Rate/) },
    ]);
    expect(await problemsOf(host('per="s"'))).toEqual([]);
  });
});

test.each(['push', 'reserve', 'resize'])(
  'the list of percepts holds its limit exactly, however it grows by %s',
  (method) => {
    const list = Object.assign(new IntList(), { limit: 1000 });
    for (let count = 0; count < 1000; count++) list.push(count);
    expect(() => list[method](method === 'resize' ? 1001 : 1)).toThrow(Overflow);
  },
);
