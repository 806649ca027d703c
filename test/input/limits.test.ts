import { spawnSync } from 'node:child_process';
import { CLI, scratchFolder } from '../support/command.ts';
import { eachStep, play, problemsOf, scenario } from '../support/scenario.ts';

const folder = scratchFolder();
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A small heap is soon full. */
function refusalOf(parts) {
  const text = scenario({ steps: 1000, ...parts });
  folder.write('big.xml', text);
  const command = ['--max-old-space-size=128', CLI, 'run', 'big.xml'];
  const { status, stderr } = spawnSync(process.execPath, command, { cwd: folder.path(''), encoding: 'utf8' });
  const [, line, message = stderr] = /^[\w.]+:(\d+):\d+: error: (.*)/.exec(stderr) ?? [];
  return { status, message, source: text.split('\n')[line - 1] };
}

const AGENTS = {
  space: '<TwoDimensional xMax="1e5" yMax="1e5" physics="true"/>',
  types: '<PhysicalAgentType name="A" radius="0.5" perceptionRadius="3"/>',
};
const SOMEWHERE = '{ x: Random.uniform(0, 1e5), y: Random.uniform(0, 1e5) }';

test.each([
  ['objects', { types: '<AgentType name="A"/>', rules: eachStep("for (;;) Sim.create('A')") }, 'Sim.create'],
  ['events', { types: '<CausedEventType name="E"/>', rules: eachStep("for (;;) Sim.schedule('E')") }, 'Sim.schedule'],
  [
    'bodies',
    { ...AGENTS, rules: eachStep(`for (let i = Sim.count('A'); i >= 0; i--) Sim.create('A', ${SOMEWHERE})`) },
    /Sim.create|name="A"/,
  ],
  [
    'cells',
    {
      space:
        '<TwoDimensionalGrid xMax="2000" yMax="2000"><GridCellProperty name="g" type="Float"/></TwoDimensionalGrid>',
    },
    'Grid',
  ],
  [
    'elements',
    { types: '<ObjectType name="A"/>', initial: times(100_000, () => '<Object type="A"/>') },
    'SimulationScenario',
  ],
  ['statements', { rules: eachStep(`let a = 0; ${'a++; '.repeat(100_000)}`) }, 'let a'],
])('too many %s for the heap end in a message at their line', (_, parts, source) => {
  expect(refusalOf(parts)).toEqual({
    status: 1,
    message: expect.stringContaining('would pass the memory limit of 128 MB'),
    source: expect.stringMatching(source),
  });
});

test('a crowd at one place is refused', () => {
  const initial = '<PhysicalAgents type="A" count="20000" x="5" y="5"/>';
  expect(refusalOf({ ...AGENTS, initial })).toMatchObject({ message: expect.stringContaining('so many overlap') });
});

test('includes that multiply, or that add up to a deep tree, are refused', () => {
  const including = (href) => ({ types: `<xi:include href="${href}"/>` });
  times(30, (i) => folder.write(`twice${i}.xml`, `<a>${`<xi:include href="twice${i + 1}.xml"/>`.repeat(2)}</a>`));
  folder.write('twice30.xml', '<a/>');
  expect(refusalOf(including('twice0.xml')).message).toBe('There may be at most 10000 includes');
  times(60, (i) =>
    folder.write(`deep${i}.xml`, `${'<a>'.repeat(250)}<xi:include href="deep${i + 1}.xml"/>${'</a>'.repeat(250)}`),
  );
  expect(refusalOf(including('deep0.xml')).message).toBe('Elements may be nested at most 256 deep');
});

test('batches that pass the limit together are refused before the run', async () => {
  const initial = ['<Objects type="A" count="3000000"/>', '<Objects type="A" count="2000001"/>'];
  expect(await problemsOf({ types: '<ObjectType name="A"/>', initial })).toMatchObject([
    { code: 'limit', source: initial[1] },
  ]);
});

test('a long chain of supertypes runs, and a longer one is refused', async () => {
  const type = (i) =>
    `<ObjectType name="T${i}" ${i > 0 ? `superType="T${i - 1}"` : ''}><Attribute name="a${i}" type="Integer" initialValue="${i}"/></ObjectType>`;
  const { object } = await play({ types: times(100, type), initial: '<Object type="T99" id="1"/>' });
  expect(object(1)).toMatchObject({ a0: 0, a50: 50, a99: 99 });
  expect(await problemsOf({ types: times(300, type) })).toMatchObject([{ code: 'limit' }]);
});

test('a file with more references than the heap can expand is refused', () => {
  expect(refusalOf({ types: '&#32;'.repeat(500_000) })).toMatchObject({
    status: 1,
    message: expect.stringMatching(/this much XML/),
  });
});
