// Every source of a statistics variable, and every aggregation.
import { always, attribute, global, problemOf, slot, updates, value } from '../support/parts.ts';
import { eachStep, faultOf, play, rule } from '../support/scenario.ts';

const variable = (name, source, how = '', more = '') =>
  `<Variable name="${name}" ${more}><Source ${how}>${source}</Source></Variable>`;
const results = async (parts) => (await play({ steps: 4, ...parts })).statistics();
const SAMPLES = value('[5, 9, 2, 3][Sim.step - 1]');
const HERD = {
  types: [
    `<ObjectType name="Cow">${attribute('milk')}${attribute('call', 'String')}</ObjectType>`,
    '<ObjectType name="Calf" superType="Cow"/>',
  ],
  initial: [
    ['Cow', 1, 2],
    ['Cow', 2, 9],
    ['Calf', 3, 1],
  ].map(([type, id, milk]) => `<Object type="${type}" id="${id}">${slot('milk', milk)}</Object>`),
};
const MILK = '<ObjectProperty objectType="Cow" property="milk"/>';

test.each([
  ['', 3],
  ['min', 2],
  ['max', 9],
  ['sum', 19],
  ['avg', 4.75],
])('the aggregation %j goes over the steps, without the initial value', async (name, expected) => {
  const statistics = variable(
    'v',
    SAMPLES,
    name && `aggregationFunction="${name}"`,
    'dataType="Integer" initialValue="100"',
  );
  expect(await results({ statistics })).toEqual({ v: expected });
});

test.each([
  ['', 4],
  ['min', 1],
  ['max', 9],
  ['sum', 12],
])('the aggregation %j of a property goes across the objects, subtypes included', async (name, expected) => {
  expect(await results({ ...HERD, statistics: variable('v', MILK, name && `aggregationFunction="${name}"`) })).toEqual({
    v: expected,
  });
});

test('with no objects left, a mean is NaN and the extension is 0', async () => {
  const size = '<ObjectTypeExtensionSize objectType="Cow"/>';
  const statistics = [
    variable('mean', MILK),
    variable('size', size),
    variable('most', size, 'aggregationFunction="max"'),
  ];
  const rules = eachStep('if (Sim.step > 1) Sim.destroy(Sim.get(Sim.step - 1))');
  expect(await results({ ...HERD, statistics, rules })).toEqual({ mean: NaN, size: 0, most: 3 });
});

test("one object's property is aggregated over time, and the object is looked up once", async () => {
  const statistics = variable(
    'v',
    '<ObjectProperty objectType="Cow" property="milk" objectIdRef="2"/>',
    'aggregationFunction="sum"',
  );
  const rules = eachStep('Sim.destroy(Sim.get(2)); Sim.create("Cow", { id: 2 })');
  expect(await results({ ...HERD, statistics, rules })).toEqual({ v: 36 });
});

test('a property that is no number is refused', async () => {
  const statistics = variable('v', '<ObjectProperty objectType="Cow" property="call"/>');
  expect(await problemOf({ ...HERD, statistics })).toMatchObject({
    severity: 'error',
    source: expect.stringMatching(/^property=/),
  });
});

test('a global is sampled at the end of the step, and another variable gives its sample, not its aggregate', async () => {
  const statistics = [
    variable('sum', '<GlobalVariable name="g"/>', 'aggregationFunction="sum"'),
    variable('copy', '<StatisticsVariable name="sum"/>'),
    variable('read', value('SimStatistics.sum.getValue()')),
  ];
  expect(
    await results({ statistics, globals: global('g'), rules: eachStep('Global.g = 999; Global.g = Sim.step') }),
  ).toEqual({ sum: 10, copy: 4, read: 4 });
});

test('a variable with no source holds what a rule assigns', async () => {
  const rules = rule(null, always(updates('<UpdateStatisticsVariable variable="set" expr="Sim.step"/>')));
  expect(
    await results({
      statistics: '<Variable name="set" initialValue="50"/><Variable name="idle" initialValue="7"/>',
      rules,
    }),
  ).toEqual({ set: 4, idle: 7 });
});

test('a variable that is computed at the end is sampled once', async () => {
  const statistics = variable(
    'v',
    value('SimStatistics.v.getValue() + Sim.step'),
    'computeOnlyAtEnd="true" aggregationFunction="sum"',
    'initialValue="10"',
  );
  expect(await results({ statistics })).toEqual({ v: 14 });
});

test('an Integer is truncated toward zero, and Java divides two of them as whole numbers', async () => {
  const whole = (name, text) => variable(name, value(text), '', 'dataType="Integer"');
  const statistics = [
    whole('a', '-7.9'),
    whole('b', '2'),
    variable('ratio', value('SimStatistics.a.getValue() / SimStatistics.b.getValue()', 'Java')),
  ];
  expect(await results({ statistics })).toEqual({ a: -7, b: 2, ratio: -3 });
});

test('a sample that fails leaves the value before it in old code, and stops the run in modern code', async () => {
  const { statistics, sim } = await play({
    steps: 4,
    statistics: variable('v', value('12 / (4 - Simulator.getCurrentSimulationStep())', 'Java')),
  });
  expect([statistics().v, sim.warnings]).toMatchObject([12, [{ code: 'sample-failed', step: 4 }]]);
  expect((await faultOf({ statistics: variable('v', value('Sim.get(1).id')) })).source).toMatch(/^Sim.get/);
});

test('a statistic that draws random numbers does not change the run', async () => {
  const draws = async (statistics) =>
    (await play({ steps: 3, statistics, rules: eachStep('Sim.log(Math.random())') })).printed;
  expect(await draws(variable('v', value('Math.random()')))).toEqual(await draws(undefined));
});
