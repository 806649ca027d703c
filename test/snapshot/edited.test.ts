// `edited: true`: the saved state under a changed text.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from '../../src/index.ts';
import { scratchFolder } from '../support/command.ts';
import { doing, eachStep, reaction, scenario, start } from '../support/scenario.ts';

const folder = scratchFolder();

const TOWN = scenario({
  steps: 6,
  space: '<TwoDimensionalGrid xMax="3" yMax="3"><GridCellProperty name="soil" type="Float"/></TwoDimensionalGrid>',
  dataTypes:
    '<Enumeration name="Health"><EnumerationLiteral>S</EnumerationLiteral><EnumerationLiteral>I</EnumerationLiteral></Enumeration>',
  globals: '<GlobalVariable name="total"/><GlobalVariable name="spare"/>',
  statistics: '<Variable name="luck" expr="Math.random()"/>',
  model: '<SimulationParameterDeclaration name="gain" type="Float"/>',
  types: [
    '<ObjectType name="Person"><Attribute name="age" type="Integer"/><Attribute name="code" type="String" initialValue="30"/>',
    '<EnumerationProperty name="health" type="Health" initialValue="I"/></ObjectType>',
    `<AgentType name="Mayor"><SelfBeliefAttribute name="mood" type="Float"/>${reaction(null, doing('me.mood++'))}</AgentType>`,
    '<ExogenousEventType name="Bell" periodicity="2"></ExogenousEventType>',
  ],
  initial: [
    '<Object type="Person" id="1"/><Agent type="Mayor" id="2"/>',
    '<ExogenousEvent type="Bell" occurrenceTime="2"/>',
  ],
  rules: eachStep('Sim.get(1).age += 1; Global.total += Math.random();'),
}).replace('randomSeed="1" />', 'randomSeed="1"><Parameter name="gain" value="1"/></SimulationParameters>');

async function saved(text = TOWN, options = {}) {
  const { sim } = await start(text, options);
  sim.run(3);
  return sim.snapshot();
}

const replaced = (text, edits) => edits.reduce((result, [from, to]) => result.replaceAll(from, to), text);

async function reopen(edits, text = TOWN, options = {}) {
  const printed = [];
  const model = await compile(replaced(text, edits));
  const sim = model.restore(await saved(text, options), { edited: true, onLog: (line) => printed.push(line) });
  return { model, sim, printed, notes: sim.warnings.map(({ message }) => message) };
}

test('without it the refusal names it, and with it a changed comment changes nothing', async () => {
  const { model, sim, notes } = await reopen([['<Globals>', '<!-- Mended. -->\n<Globals>']]);
  const bytes = await saved();
  expect(() => model.restore(bytes)).toThrow(/--edited, or edited: true/);
  const whole = model.createSimulation();
  for (const each of [sim, whole]) each.run();
  expect([sim.summary(), notes]).toEqual([whole.summary(), []]);
});

test('the new rules go on from the saved state, and the next checkpoint belongs to the new text', async () => {
  const { model, sim } = await reopen([['age += 1', 'age += 100']]);
  sim.run(1);
  const again = model.restore(sim.snapshot());
  again.run();
  expect(again.objects()[0].age).toBe(303);
});

test('new properties of objects, cells, beliefs and events, and new globals, have their initial values', async () => {
  const added = (tag, value) => `<${tag} name="fresh" type="Float" initialValue="${value}"/>`;
  const { sim, printed } = await reopen([
    ['<Attribute name="age"', `${added('Attribute', 1)}$&`],
    ['<GridCellProperty', `${added('GridCellProperty', 2)}$&`],
    ['<SelfBeliefAttribute', `${added('SelfBeliefAttribute', 3)}$&`],
    ['</ExogenousEventType>', `${added('Attribute', 4)}$&`],
    ['</Globals>', '<GlobalVariable name="fresh" initialValue="5"/>$&'],
    ['me.mood++', 'Sim.log(me.mood, Sim.get(1).fresh, Space.cell(2, 2).fresh, me.fresh, Global.fresh)'],
  ]);
  sim.onEvent(({ fresh }) => printed.unshift(fresh), { types: ['Bell'] });
  sim.run(1);
  expect(printed).toEqual([4, '3 1 2 3 5']);
});

test('a value follows its declaration where it can, and a statistic may come or go', async () => {
  const { sim } = await reopen([
    ['"code" type="String"', '"code" type="Integer"'],
    ['"age" type="Integer"', '$& maxValue="2"'],
    ['name="luck"', 'name="chance"'],
  ]);
  expect([sim.objects()[0], sim.summary().statistics]).toMatchObject([{ code: 30, age: 2 }, { chance: 0 }]);
});

const TOWN_ON_A_PLANE = [/<TwoDimensionalGrid.*Grid>/g, '<TwoDimensional xMax="3" yMax="3"/>'];

test.each([
  ['the object type Person; the event type Bell', ['Person', 'Citizen'], ['Bell', 'Gong']],
  ['the property spare of Global; the property age of Person', [/\bage\b/g, 'years'], ['"spare"', '"other"']],
  ['the property soil of the cells', ['soil', 'earth']],
  ['the property mood of Mayor', ['mood', 'temper']],
  ['the value "I" in health of Person', ['>I<', '>R<'], ['initialValue="I"', '']],
  ['a Person without a body', ['ObjectType', 'PhysicalObjectType'], ['<Object ', '<PhysicalObject ']],
  ['a Person that is no agent', ['ObjectType', 'AgentType'], ['<Object ', '<Agent ']],
  ['the cells of the grid', TOWN_ON_A_PLANE],
])('the refusal names what has no place: %s', async (message, ...edits) => {
  await expect(reopen(edits, TOWN, { set: { spare: 1 } })).rejects.toThrow(`edited scenario: ${message}.`);
});

test('what stays as saved, or moves the clock, is said', async () => {
  const { notes } = await reopen([
    ['value="1"', 'value="2"'],
    ['xMax="3"', 'xMax="4"'],
    ['randomSeed="1"', '$& stepDuration="2" timeUnit="s"'],
  ]);
  expect(notes).toEqual([
    'The space keeps its saved size, 3 by 3',
    'A step was 1 s and is now 2 s, so the saved step counts as 6 s',
    'gain keeps its saved value, 1',
  ]);
});

describe('on a plane', () => {
  const rink = (attributes) =>
    scenario({
      steps: 20,
      parameters: 'stepDuration="0.5" timeUnit="s"',
      space: `<TwoDimensional xMax="9" yMax="9" ${attributes}/>`,
      types: '<PhysicalObjectType name="Puck" radius="0.5" restitution="1"/>',
      initial: '<PhysicalObject type="Puck" x="2" y="2" vx="2"/>',
    });
  const xAfter = async (steps, from, to) => {
    const { sim } = await reopen([[from, to]], rink(from));
    sim.run(steps);
    return sim.objects()[0].x;
  };

  test('physics can be switched on and off', async () => {
    expect(await xAfter(1, 'physics="false"', 'physics="true"')).toBeCloseTo(3);
    expect(await xAfter(1, 'physics="true"', 'physics="false"')).toBeCloseTo(5);
  });

  test('a new border holds', async () => {
    expect(await xAfter(6, 'physics="true" border="open"', 'physics="true" border="bounce"')).toBeCloseTo(6);
    expect(await xAfter(6, 'physics="true" border="bounce"', 'physics="true" border="open"')).toBeCloseTo(11);
  });

  test('another kind of space, or an engine that takes no saved world, is named', async () => {
    await expect(reopen([['TwoDimensional', 'TwoDimensionalGrid']], rink(''))).rejects.toThrow(/its kind of space/);
    await expect(xAfter(1, 'physics="true"', 'physics="true" engine="p2"')).rejects.toThrow(/engine="p2"/);
  });
});

describe('a snapshot of format 1', () => {
  const stored = (file) => readFileSync(join(__dirname, 'format-1', file));

  test.each(['yard', 'market', 'road', 'bytes'])('of %s opens whole after all its lines have moved', async (name) => {
    const text = String(stored(`${name}.xml`)).replace('<SimulationModel', '\n\n$&');
    const sim = (await compile(text, { fileName: `${name}.xml` })).restore(stored(`${name}.bin`), {
      edited: true,
      onLog() {},
    });
    const stateOf = () => JSON.parse(JSON.stringify({ summary: sim.summary(), objects: sim.objects() }));
    const { saved, end } = JSON.parse(stored(`${name}.json`));
    expect(stateOf()).toMatchObject(saved);
    sim.run();
    if (name !== 'yard') expect(stateOf()).toMatchObject(end);
  });

  test('is said by the command to be of another release, and takes --edited', () => {
    folder.write('road.xml', `${stored('road.xml')}\n`);
    folder.write('road.bin', stored('road.bin'));
    const run = (...flags) => folder.run('run', 'road.xml', ...flags);
    expect(run('--resume', 'road.bin')).toMatchObject({ status: 1, stderr: expect.stringContaining('--edited') });
    const { status, stderr } = run('--resume', 'road.bin', '--edited');
    expect([status, stderr]).toEqual([
      0,
      expect.stringMatching(/^warning: This checkpoint was made by aorsim 0\.1\.0.*\nend 8\n$/),
    ]);
    expect(run('--edited').status).toBe(2);
  });
});
