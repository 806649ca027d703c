// The older JavaScript dialect and its run-time API.
import { ASTAR } from '../../src/legacy/astar.ts';
import { attribute, declaredFunction, global, output, problemOf } from '../support/parts.ts';
import { doing, eachStep, play, printedBy, reaction, rule } from '../support/scenario.ts';

const WORLD = {
  root: 'version="0.9" scenarioName="Farm"',
  space: '<TwoDimensional xMax="10" yMax="8"/>',
  statistics: '<Variable name="v" initialValue="6"/>',
  globals: [
    global('g', 'Integer', 'initialValue="4"'),
    declaredFunction('twice():Integer', 'return 2 * getG();', 'JavaScript', 'GlobalFunction'),
  ],
  types: `<PhysicalAgentType name="Hen">${attribute('eggs')}</PhysicalAgentType><ObjectType name="Barn"/>`,
  initial:
    '<PhysicalAgent type="Hen" id="1" name="Ada" x="3" y="4" vx="5" width="2" rotZ="30"/><Object type="Barn" id="2"/>',
};
const old = async (statements, parts) =>
  (
    await output(`var env = Simulator.envSim, hen = env.getObjectById(1); ${statements}`, 'JavaScript', {
      ...WORLD,
      ...parts,
    })
  ).join(' ');

test.each([
  ['sim.controller.Global.getG(), __Global.g, Global.twice()', '4 4 8'],
  ['sim.controller.Simulator.getCurrentSimulationStep(), __Simulator === farm.controller.Simulator', '1 true'],
  ['sim.controller.SimStatistics.v.getValue(), SimParameter.SIMULATION_STEPS', '6 1'],
  ['js.util.Random.uniformInt(2, 2), __Random.uniform(3, 3), typeof aors.util.Random.uniformBoolean()', '2 3 boolean'],
  [
    'this.getEnvironmentSimulator() === env, getEnvironmentSimulator() === Simulator.getEnvironmentSimulator()',
    'true true',
  ],
  [
    'env.getObjectById(9), env.getPhysAgentById(1).id, env.getAgentById(2), env.getObjectByName("Ada").id',
    'null 1 null 1',
  ],
  ['env.getObjectsByType("Hen").size(), env.getInstancesNumberForType("Barn")', '1 1'],
  ['hen.getId(), hen.getName(), hen.getType(), hen.__typeName, hen.getAgentObject() === hen', '1 Ada Hen Hen true'],
  [
    'hen.get_x(), hen.getRotationAngleZ(), hen.getPos(), hen.getV().x, (hen.setVy(2), hen.vy)',
    '3 30 {"x":3,"y":4,"z":0} 5 2',
  ],
  [
    'Simulator.spaceModel.getYMax(), Simulator.spaceModel.newX(hen, 1), Simulator.spaceModel.newX(hen, 50), Simulator.spaceModel.newY(hen, -50), hen.x',
    '8 4 9 0 3',
  ],
  ['new aors.util.reftypes.Position(1, 2).getY(), physEngine.PhysicsHelper.degToRad(180) === Math.PI', '2 true'],
  ['7 / 2, 010, parseInt("12px"), Number.NEGATIVE_INFINITY', '3.5 8 12 -Infinity'],
])('%s gives %s', async (operands, expected) => {
  expect(await old(`Sim.log(${operands})`)).toBe(expected);
});

test('newX wraps on a torus and keeps to the cells of a grid', async () => {
  const moves =
    'Sim.log(Simulator.spaceModel.newX(hen, 7), Simulator.spaceModel.newX(hen, -3), Simulator.spaceModel.newX(hen, 8))';
  const space = '<TwoDimensionalGrid xMax="10" yMax="8"/>';
  expect([
    await old(moves, { geometry: 'Toroidal' }),
    await old(moves, { space, geometry: 'Toroidal' }),
    await old(moves, { space }),
  ]).toEqual(['0 0 1', '10 10 1', '10 1 10']);
});

test('a list is made of its arguments, and a number that is removed is an index', async () => {
  const statements = `var list = new js.util.ArrayList(5, 1, "x"); list.remove("x"); list.add(0, 3); list.sort(function (a, b) { return a - b; });
    simConsole.message(list.remove(1) + " " + list.getFirst() + " " + list.length + " " + new js.util.ArrayList(4).size())`;
  expect(await old(statements)).toBe('3 1 2 1');
});

test('a quantity gives at most what it holds, and refuses a negative amount', async () => {
  const statements = `var type = new aors.util.economics.ContinuousQuantityType("milk", "l"), q = new aors.util.economics.ContinuousQuantity(2, type);
    q.deposit(0.5); Sim.log(q.withdraw(9), q.getQuantity(), q.getType(), q.isDiscrete(), new aors.util.economics.DiscreteQuantity("egg").getQuantity());
    try { q.deposit(-1); } catch (error) { Sim.log("refused"); }`;
  expect(await old(statements)).toBe('2.5 0 milk false 1 refused');
});

test("`this` in a rule holds the rule's variables, and bare calls reach the agent", async () => {
  const statements =
    'var me = this.me, scope = this; setEggs(2); Sim.log(me.getEggs(), scope.me === me, this["me"].id, this.getAgentSubject() === me)';
  expect(
    await printedBy({
      ...WORLD,
      types: `<PhysicalAgentType name="Hen">${attribute('eggs')}${reaction(null, doing(statements, 'JavaScript'))}</PhysicalAgentType><ObjectType name="Barn"/>`,
    }),
  ).toEqual(['2 true 1 true']);
});

test('Java may write `this` before a variable too', async () => {
  const rules = rule(
    null,
    `<FOR objectVariable="hen" objectType="Hen"/>${doing('System.out.println(this.hen.getId() + hen.getId());', 'Java')}`,
  );
  expect(await printedBy({ ...WORLD, rules })).toEqual(['2']);
});

test('sloppy code may label loops, use reserved words and store anything on an object', async () => {
  expect(
    await old(
      'var static = 0; scan: for (;;) for (;;) if (++static > 2) break scan; hen.note = static; Sim.log(hen.note)',
    ),
  ).toBe('3');
});

test('an undeclared variable is shared by the snippets of one simulation, and by nothing else', async () => {
  const rules = [
    eachStep('tally = (typeof tally === "undefined" ? 0 : tally) + 1', 'JavaScript'),
    eachStep('Sim.log(tally)', 'JavaScript'),
  ];
  const { model, printed } = await play({ steps: 2, rules });
  model.createSimulation({ onLog: (line) => printed.push(line) }).run();
  expect([printed, 'tally' in globalThis]).toEqual([['1', '2', '1', '2'], false]);
});

test('the clock is simulated time', async () => {
  const rules = [
    eachStep('Sim.log(new Date().getTime(), Date.now())', 'JavaScript'),
    eachStep('System.out.println(System.currentTimeMillis());', 'Java'),
  ];
  expect((await printedBy({ steps: 2, parameters: 'stepDuration="40" timeUnit="ms"', rules })).slice(2)).toEqual([
    '80 80',
    '80',
  ]);
});

test('Math.random draws from the seed, in every dialect', async () => {
  const draw = (language, seed) =>
    printedBy({ rules: eachStep('System.out.println(Math.random());', language) }, { seed });
  expect(await draw('Java', 5)).toEqual(await draw('JavaScript', 5));
  expect(await draw('Java', 5)).not.toEqual(await draw('Java', 6));
});

test.each([
  ['with (Global) {}', /with/],
  ['var a; delete a;', /strict mode/],
  ['function f(a, a) {}', /name clash/],
  ['window.alert(1)', /window/],
])('%s is refused', async (statements, message) => {
  expect(await problemOf({ rules: eachStep(statements, 'JavaScript') })).toMatchObject({
    severity: 'error',
    message: expect.stringMatching(message),
  });
});

describe('ASTAR', () => {
  const MAP = [
    [0, 0, 0],
    [0, 1, 2],
    [0, 1, 0],
  ];
  const path = (passable, goal) =>
    new ASTAR(MAP, passable)
      .search({ x: 0, y: 0 }, goal)
      .map(({ x, y }) => `${x}${y}`)
      .join(' ');

  test('goes round walls, with y counted from the bottom row, and leaves the start out', () => {
    expect(path([0, 2], { x: 2, y: 0 })).toBe('01 02 12 22 21 20');
  });

  test('finds nothing where there is no way, or nowhere to go', () => {
    expect([path([0], { x: 2, y: 0 }), path([0], { x: 0, y: 0 })]).toEqual(['', '']);
  });

  test('is known to old code', async () => {
    expect(await old('Sim.log(new js.algorithms.ASTAR([[0, 0]], [0]).search({ x: 0, y: 0 }, { x: 1, y: 0 }))')).toBe(
      '[{"x":1,"y":0}]',
    );
  });
});
