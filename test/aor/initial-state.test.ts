// What exists at step 0, and in which order it is made.
import {
  MANY,
  attribute,
  enumeration,
  global,
  log,
  output,
  problemOf,
  slot,
  snippet,
  value,
} from '../support/parts.ts';
import { faultOf, play, printedBy, problemsOf, start } from '../support/scenario.ts';

const THING = `<ObjectType name="Thing">${attribute('n')}</ObjectType>`;
const PLANE = '<TwoDimensional xMax="10" yMax="10"/>';
const column = ({ sim }, property) => sim.objects().map((object) => object[property]);

test('automatic ids count down from -1, also for the id 0 and for a count', async () => {
  const run = await start({
    types: THING,
    initial: [
      '<Object type="Thing"/>',
      '<Object type="Thing" id="7"/>',
      '<Object type="Thing" id="0"/>',
      `<Objects type="Thing" count="2">${slot('n', 'i')}</Objects>`,
      `<Object type="Thing">${snippet('ObjectID', '4 * 5')}</Object>`,
    ],
  });
  expect(column(run, 'id')).toEqual([-1, 7, -2, -3, -4, 20]);
  expect(column(run, 'n').slice(3, 5)).toEqual([0, 1]);
});

test('an object whose id is in use is left out with a warning', async () => {
  const run = await start({
    types: THING,
    initial: [1, 2].map((n) => `<Object type="Thing" id="5">${slot('n', n)}</Object>`),
  });
  expect(column(run, 'n')).toEqual([1]);
  expect(run.sim.warnings).toMatchObject([{ code: 'not-created' }]);
});

test('a name that two objects share finds neither', async () => {
  const initial = ['twin', 'twin', 'only'].map((name) => `<Object type="Thing" name="${name}"/>`);
  expect(await output('Sim.log(Sim.get("twin"), Sim.get("only").id)', undefined, { types: THING, initial })).toEqual([
    'null -3',
  ]);
});

test.each([
  ['', 'i'],
  ['creationLoopVar="k"', 'k'],
  ['objectVariable="t"', 't.getId()'],
  ['', '__thing.getId()'],
  ['', 'thing.getId()'],
])('a range with %j makes each id, and knows it as %s', async (attributes, id) => {
  const initial = `<Objects type="Thing" rangeStartID="3" ${attributes}>${snippet('RangeEndID', '2 + 3')}${slot('n', `${id} * 2`, 'Java')}</Objects>`;
  expect(column(await start({ types: THING, initial }), 'n')).toEqual([6, 8, 10]);
});

test("an object's name does not hide a name of the library", async () => {
  const initial = `<Object type="Thing" name="Random">${slot('n', 'Random.uniformInt(4, 4)', 'Java')}</Object>`;
  expect(column(await start({ types: THING, initial }), 'n')).toEqual([4]);
});

test('each kind of property has its default, and each instance a list of its own', async () => {
  const properties = [
    ...['Integer', 'Float', 'Boolean', 'String', 'Date'].map((type) => attribute(`a${type}`, type)),
    attribute('list', 'Integer', MANY),
    '<ReferenceProperty name="other" type="T"/>',
    '<EnumerationProperty name="way" type="Way"/>',
  ];
  const { object } = await play({
    dataTypes: enumeration('Way', 'UP'),
    types: `<ObjectType name="T">${properties.join('')}</ObjectType>`,
    initial: [
      '<Objects type="T" count="2"/>',
      `<InitializationRule name="R"><Code>Sim.get(-1).list.push(1)</Code></InitializationRule>`,
    ],
  });
  expect(object(-2)).toMatchObject({
    aInteger: 0,
    aFloat: 0,
    aBoolean: false,
    aString: '',
    aDate: null,
    list: [],
    other: null,
    way: null,
  });
});

test('declarations, settings of subtypes, attributes and slots override each other in that order', async () => {
  const setting = (name, initial) => `<InheritedAttributeSettings attribute="${name}" initialValue="${initial}"/>`;
  const { object } = await start({
    space: PLANE,
    types: [
      `<PhysicalObjectType name="Base">${['a', 'b'].map((name) => attribute(name, 'Integer', 'initialValue="1"')).join('')}${['m', 'x', 'y', 'vx'].map((name) => setting(name, 2)).join('')}</PhysicalObjectType>`,
      `<PhysicalObjectType name="Sub" superType="Base">${setting('b', 3)}${setting('vx', 3)}</PhysicalObjectType>`,
    ],
    initial: `<PhysicalObject type="Sub" id="1" objectVariable="o" pos="4 4">${slot('y', 5)}${slot('vy', 'o.y + 1')}</PhysicalObject>`,
  });
  expect(object(1)).toMatchObject({ a: 1, m: 2, b: 3, vx: 3, x: 4, y: 5, vy: 6 });
});

test('a random position overwrites a stated one, and lies in the space', async () => {
  const run = await start({
    space: PLANE,
    types: '<PhysicalObjectType name="B"/>',
    initial: '<PhysicalObjects type="B" count="50" x="99" hasRandomPosition="true"/>',
  });
  expect(new Set(column(run, 'x')).size).toBe(50);
  expect([...column(run, 'x'), ...column(run, 'y')].every((each) => each >= 0 && each < 10)).toBe(true);
});

test('angles are degrees, except those named 2D, which are radians', async () => {
  const initial = `<PhysicalObject type="B" id="1" rot2D="${Math.PI}" omegaZinDegrees="30" alpha="0 0 5"/>`;
  const { object } = await start({ space: PLANE, types: '<PhysicalObjectType name="B"/>', initial });
  expect(object(1)).toMatchObject({ rotZ: 180, omegaZ: 30, alphaZ: 5 });
});

test('globals are set first, wherever they stand', async () => {
  const run = await start({
    globals: [global('a', 'Integer', 'initialValue="1"'), global('b')],
    types: THING,
    initial: [
      `<Object type="Thing">${slot('n', 'Global.b')}</Object>`,
      `<GlobalVariable name="b">${value('Global.a + 1')}</GlobalVariable>`,
      '<GlobalVariable name="a" value="9"/>',
    ],
  });
  expect(column(run, 'n')).toEqual([2]);
});

test('a slot that the type lacks is refused, even if a subtype has it; with a version, it is left out', async () => {
  const parts = {
    types: [THING, `<ObjectType name="Sub" superType="Thing">${attribute('extra')}</ObjectType>`],
    initial: '<Object type="Thing" id="1"><Slot property="extra" value="1"/></Object>',
  };
  const old = { ...parts, root: 'version="0.9"' };
  expect(await problemOf(parts)).toMatchObject({ severity: 'error', code: 'unknown-property' });
  expect(await problemOf(old)).toMatchObject({ severity: 'warning', code: 'unknown-property' });
  expect((await play(old)).object(1)).not.toHaveProperty('extra');
});

test('self-beliefs are set once all objects exist, each for its own agent', async () => {
  const self =
    '<SelfBeliefAttribute name="sum" type="Integer"/><ReactionRule name="R" agentVariable="me"><ON-EACH-SIMULATION-STEP/>';
  const printed = await printedBy({
    parameters: 'randomOrderAgentSimulation="false"',
    types: [THING, `<AgentType name="A">${self}<DO>${log('me.sum')}</DO></ReactionRule></AgentType>`],
    initial: [
      `<Agents type="A" rangeStartID="1" rangeEndID="2" objectVariable="a"><SelfBeliefSlot property="sum" expr="100 * a.id + 10 * i + Sim.get(9).n"/></Agents>`,
      `<Object type="Thing" id="9">${slot('n', 7)}</Object>`,
    ],
  });
  expect(printed).toEqual(['117', '227']);
});

test('an initialisation rule runs once for each binding that passes, and sees the variables before it', async () => {
  const run = await play({
    steps: 3,
    types: THING,
    initial: [
      `<Object type="Thing" id="1" objectVariable="first">${slot('n', 5)}</Object>`,
      '<Objects type="Thing" rangeStartID="2" rangeEndID="3"/>',
      `<InitializationRule name="R"><FOR objectVariable="t" objectType="Thing"/><IF>t.id === 3</IF>
        <UpdateObjects objectType="Thing" objectVariable="o" rangeStartID="3" rangeEndID="3">${slot('n', 'o.n * 2')}</UpdateObjects>
        <UpdateObject objectVariable="t">${slot('n', 't.n + first.n')}</UpdateObject>
      </InitializationRule>`,
    ],
  });
  expect(column(run, 'n')).toEqual([5, 0, 10]);
});

describe('simulation parameters', () => {
  const withParameters = (statements, language, name = 'rate') => `<SimulationScenario>
    <SimulationParameters simulationSteps="1" stepDuration="20" timeUnit="ms" randomSeed="8"><Parameter name="${name}" value="7"/></SimulationParameters>
    <SimulationModel>
      <SimulationParameterDeclaration name="rate" type="Integer"/><SimulationParameterDeclaration name="isOn" type="Boolean"/>
      <EnvironmentRules><EnvironmentRule name="R"><ON-EACH-SIMULATION-STEP/><DO>${snippet('Code', statements, language)}</DO></EnvironmentRule></EnvironmentRules>
    </SimulationModel></SimulationScenario>`;

  test('have their value or the default, beside the built-in ones', async () => {
    const names = ['rate', 'isOn', 'SIMULATION_STEPS', 'STEP_DURATION', 'TIME_UNIT', 'RANDOM_SEED'];
    expect(await printedBy(withParameters(`Sim.log(${names.map((name) => `SimParameter.${name}`)})`))).toEqual([
      '7 false 1 20 ms 8',
    ]);
  });

  test('are typed in Java', async () => {
    expect(await printedBy(withParameters('System.out.println(SimulationParameters.rate / 2);', 'Java'))).toEqual([
      '3',
    ]);
  });

  test('are constants', async () => {
    expect((await faultOf(withParameters('SimParameter.rate = 1'))).source).toMatch(/^SimParameter.rate = 1/);
  });

  test('must be declared', async () => {
    expect(await problemsOf(withParameters('', undefined, 'rat'))).toMatchObject([
      { hint: expect.stringContaining('rate') },
    ]);
  });
});
