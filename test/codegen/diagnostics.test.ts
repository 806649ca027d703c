// Mistakes are reported where they stand, and no name that a scenario chooses breaks the generated code.
import { translate } from '../../src/compiler/compile.ts';
import {
  always,
  attribute,
  declaredFunction,
  enumeration,
  global,
  problemOf,
  slot,
  snippet,
  updates,
} from '../support/parts.ts';
import {
  FILE,
  code,
  doing,
  eachStep,
  faultOf,
  printedBy,
  problemsOf,
  reaction,
  rule,
  scenario,
} from '../support/scenario.ts';

const TYPES = `<AgentType name="Sheep">${attribute('energy')}</AgentType><CausedEventType name="Rain"/>`;
const withSheep = (body) => ({ rules: rule(null, `<FOR objectVariable="sheep" objectType="Sheep"/>${body}`) });

test.each([
  ['an element', { initial: '<Agnet type="Sheep"/>' }, '<Agnet', 'Agent'],
  ['an attribute', { initial: '<Agents type="Sheep" count="1" nmae="x"/>' }, 'nmae', 'name'],
  [
    'the place of an attribute',
    { space: '<TwoDimensional xMax="1" yMax="1" geometry="Toroidal"/>' },
    'geometry',
    '<SpaceModel>',
  ],
  ['an object type', { initial: '<Agent type="Shep"/>' }, 'type=', 'Sheep'],
  ['an event type', { rules: rule('Rian', '') }, 'eventType', 'Rain'],
  ['a fixed value', { space: '<TwoDimensional xMax="1" yMax="1" border="bounse"/>' }, 'border', 'bounce'],
  ['a number', { space: '<TwoDimensional xMax="1,5" yMax="1"/>' }, 'xMax', '1.5'],
  ['a variable', withSheep(always(updates('<UpdateObject objectVariable="shep"/>'))), 'objectVariable', 'sheep'],
  [
    'a property',
    withSheep(always(updates(`<UpdateObject objectVariable="sheep">${slot('enrgy', 1)}</UpdateObject>`))),
    'property',
    'energy',
  ],
  ['a name in code', withSheep(doing('1;\n  shep.energy++')), 'shep', 'sheep'],
  ['a member in code', withSheep(doing('sheep.enrgy++')), 'enrgy', 'energy'],
  ['a method in Java', withSheep(doing('sheep.getEnrgy();', 'Java')), 'getEnrgy', 'getEnergy'],
  ['a type in code', withSheep(doing('Sim.count("Shep")')), '"Shep"', 'Sheep'],
  ['the name of a type', withSheep(doing('Sim.count(Sheep)')), 'Sheep)', '"Sheep"'],
  ['a name after an entity', withSheep('<IF>1 &lt; 2 &amp;&amp; shep</IF><THEN/>'), 'shep', 'sheep'],
])('a mistake in %s is reported at its column, with the nearest right name', async (_, parts, source, nearest) => {
  const problem = await problemOf({ types: TYPES, ...parts });
  expect(problem).toMatchObject({ severity: 'error', file: FILE, hint: expect.stringContaining(nearest) });
  expect(problem.source.slice(0, source.length)).toBe(source);
});

test('mistakes of every phase are reported at once, in the order of the file', async () => {
  const problems = await problemsOf({
    types: [TYPES, '<ObjectType name="Loop" superType="Loop"/>'],
    rules: [eachStep('1 +'), eachStep('nothing();', 'Java')],
    initial: '<Agent type="Sheep" colour="red"/>',
  });
  expect(problems.map((each) => each.code)).toEqual([
    'inheritance-cycle',
    'syntax',
    'unknown-name',
    'unknown-attribute',
  ]);
});

test('a fault in a run names its line, its rule and its step, also inside a function', async () => {
  const members =
    declaredFunction('graze()', 'let grass = null;\nreturn grass.height;') +
    reaction(null, doing('if (Sim.step === 3) me.graze()'));
  const fault = await faultOf({
    steps: 5,
    types: `<AgentType name="A">${members}</AgentType>`,
    initial: '<Agent type="A"/>',
  });
  expect(fault).toMatchObject({ step: 3, rule: 'OnStep', source: expect.stringMatching(/^return grass/) });
});

test.each([
  ['writing an undeclared property', 'Sim.get(1)["enrgy"] = 1', /no property enrgy/],
  ['a position that is not finite', 'Sim.get(1).x = 0 / 0', /finite/],
  ['endless recursion', '(function again() { again(); })()', /stack/],
  ['throwing what is no error', 'throw null', /null/],
])('%s stops the run at its line', async (_, statement, message) => {
  const parts = {
    space: '<TwoDimensional xMax="1" yMax="1"/>',
    types: '<PhysicalObjectType name="B"/>',
    initial: '<PhysicalObject type="B" id="1"/>',
    rules: eachStep(`\n${statement}`),
  };
  const line =
    scenario(parts)
      .split('\n')
      .findIndex((each) => each.startsWith(statement)) + 1;
  expect(await faultOf(parts)).toMatchObject({ line, message: expect.stringMatching(message) });
});

const AWKWARD = ['class', 'Math', 'Map', 'Error', 'arguments', 'await', 'toString', 'static', 'length', 'größe'];

test.each([...AWKWARD, 'constructor', '__proto__'])(
  '%s can name a type, a rule, a variable, a statistic and a literal',
  async (name) => {
    const body = `<FOR objectVariable="${name}" objectType="${name}"/>${always(updates(`<UpdateObject objectVariable="${name}">${slot('n', '(float) 1.5', 'Java')}</UpdateObject>`), code('Sim.log(Sim.get(1).n, Sim.get(1).type)'))}`;
    const printed = await printedBy({
      statistics: `<Variable name="${name}"><Source><ObjectTypeExtensionSize objectType="${name}"/></Source></Variable>`,
      dataTypes: enumeration('E', name),
      types: [
        `<ObjectType name="${name}">${attribute('n', 'Float')}</ObjectType>`,
        `<CausedEventType name="${name}"/>`,
      ],
      rules: `<EnvironmentRule name="${name}"><WHEN eventType="${name}"/>${body}</EnvironmentRule>`,
      initial: [`<Object type="${name}" id="1"/>`, `<CausedEvent type="${name}" occurrenceTime="1"/>`],
    });
    expect(printed).toEqual([`1.5 ${name}`]);
  },
);

test.each(AWKWARD)('%s can name a property, a global and a function', async (name) => {
  const printed = await printedBy({
    globals: global(name, 'Integer', 'initialValue="1" maxValue="5"'),
    types: [
      `<ObjectType name="T">${attribute(name)}</ObjectType>`,
      `<ObjectType name="U"><Function name="${name}">${snippet('Body', 'return 3')}</Function></ObjectType>`,
    ],
    rules: eachStep(`Sim.log(Global.${name}, Sim.get(1).${name}, Sim.get(2).${name}())`),
    initial: `<Object type="T" id="1">${slot(name, 2)}</Object><Object type="U" id="2"/>`,
  });
  expect(printed).toEqual(['1 2 3']);
});

test.each(['constructor', '__proto__'])('%s is refused as the name of a property and of a function', async (name) => {
  const problems = await problemsOf({
    types: [
      `<ObjectType name="T">${attribute(name)}</ObjectType>`,
      `<ObjectType name="U"><Function name="${name}"/></ObjectType>`,
    ],
  });
  expect(problems).toMatchObject(
    [1, 2].map(() => ({ code: 'reserved-name', source: expect.stringMatching(/^name=/) })),
  );
});

test('only a scenario with old code imports what old code needs', () => {
  const roomsOf = (language) => {
    const types = `<AgentType name="A" memorySize="3"><SelfBeliefAttribute name="n" type="Integer"/>${reaction(null, `${snippet('IF', 'me.getN() > 0', language)}<THEN/>`)}</AgentType>`;
    return new Set(translate({ content: scenario({ types }), fileName: FILE }).imports.values());
  };
  expect([roomsOf(undefined).has('legacy'), roomsOf('Java').has('legacy')]).toEqual([false, true]);
});
