// A run that is stopped and resumed goes on in its log and tables, and ends with the files of one run.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { scratchFolder } from '../support/command.ts';
import { eachStep, scenario } from '../support/scenario.ts';

const folder = scratchFolder();

const RINK = {
  steps: 1e9,
  space: '<TwoDimensional xMax="20" yMax="10" physics="true" border="bounce"/>',
  globals: '<GlobalVariable name="trap"/>',
  statistics: [
    '<Variable name="luck" expr="Math.random()"/>',
    '<Variable name="end"><Source computeOnlyAtEnd="true"><ObjectProperty objectType="Puck" objectIdRef="1" property="x"/></Source></Variable>',
  ],
  types: ['<PhysicalObjectType name="Puck" radius="0.5"/>', '<ExogenousEventType name="Bell" periodicity="1"/>'],
  initial: [
    '<PhysicalObject type="Puck" id="1" x="5" y="5" vx="1"/>',
    '<ExogenousEvent type="Bell" occurrenceTime="1"/>',
  ],
  rules: eachStep('if (Sim.step === 12) Sim.log("running"); while (Sim.step === Global.trap);'),
};
beforeEach(() => folder.write('rink.xml', scenario(RINK)));

const filesOf = (name) => [`${name}-stats.csv`, `${name}-trace.csv`, `${name}.jsonl`];
const outputs = (name) => ['--stats', '--trace', '--events'].flatMap((flag, i) => [flag, filesOf(name)[i]]);
const run = (...flags) => folder.run('run', 'rink.xml', ...flags);
const start = (...flags) => folder.start('run', 'rink.xml', ...outputs('split'), '--checkpoint', 'a.bin', ...flags);
const savedStep = () => Number(/"step":(\d+)/.exec(folder.read('a.bin'))[1]);
const stepsIn = (file) => Array.from(folder.read(file).matchAll(/^(?:\{"step":)?(\d+)/gm), ([, step]) => Number(step));

async function signalled(signal, ...flags) {
  const { child, said, status } = start(...flags);
  await said(/running/);
  child.kill(signal);
  await status;
}

test.each([
  ['--steps', () => start('--steps', '12').status],
  ['--timeout', () => start('--set', 'trap=12', '--timeout', '2').status],
  ['Ctrl-C', () => signalled('SIGINT', '--set', 'trap=12')],
  ['SIGTERM', () => signalled('SIGTERM')],
  ['kill -9', () => signalled('SIGKILL', '--set', 'trap=12', '--checkpoint-every', '5')],
])('stopped by %s, it has every row up to the saved step, and goes on in the same files', async (_, stop) => {
  await stop();
  const step = savedStep();
  for (const file of filesOf('split')) expect(new Set(stepsIn(file).filter((each) => each <= step)).size).toBe(step);
  const steps = ['--steps', String(step + 7)];
  expect(run(...outputs('split'), '--resume', 'a.bin', '--set', 'trap=0', ...steps).status).toBe(0);
  run(...outputs('whole'), ...steps);
  expect(filesOf('split').map((file, i) => folder.read(file) === folder.read(filesOf('whole')[i]))).toEqual([
    true,
    true,
    true,
  ]);
  expect(folder.list().filter((name) => /part|earlier/.test(name))).toEqual([]);
});

test('rows after the saved step give way, so a checkpoint can be resumed twice, and in parts', () => {
  const flags = ['--every', '2', '--stats', 'split.csv', '--events', 'log.csv'];
  run(...flags, '--steps', '4', '--checkpoint', 'a.bin');
  run(...flags, '--steps', '9', '--resume', 'a.bin', '--seed', '2');
  run(...flags, '--steps', '7', '--resume', 'a.bin', '--checkpoint', 'b.bin');
  run(...flags, '--steps', '10', '--resume', 'b.bin');
  run('--every', '2', '--stats', 'whole.csv', '--events', 'whole-log.csv', '--steps', '10');
  expect(['split.csv', 'log.csv'].map(folder.read)).toEqual(['whole.csv', 'whole-log.csv'].map(folder.read));
});

test.each([
  ['of another run', () => run('--stats', 'a.csv', '--steps', '6', '--seed', '2'), []],
  ['that has lost a row', () => folder.write('a.csv', folder.read('a.csv').replace(/\n2,.*\r/, '')), []],
  ['with another --every', () => {}, ['--every', '2']],
])('a table %s is neither mixed in nor lost', (_, change, flags) => {
  run('--stats', 'a.csv', '--steps', '5', '--checkpoint', 'a.bin');
  change();
  const before = folder.read('a.csv');
  const { status, stderr } = run('--stats', 'a.csv', '--steps', '6', '--resume', 'a.bin', ...flags);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/a\.csv starts anew after step 5.*a\.earlier-1\.csv/)]);
  expect([stepsIn('a.csv'), folder.read('a.earlier-1.csv')]).toEqual([[6], before]);
});

test("an earlier branch's table is replaced, as any output is", () => {
  run('--steps', '5', '--checkpoint', 'a.bin');
  for (const steps of ['8', '6']) run('--stats', 'b.csv', '--steps', steps, '--resume', 'a.bin');
  expect([stepsIn('b.csv'), folder.list()]).toEqual([[6], ['a.bin', 'b.csv', 'rink.xml']]);
});

test('a fault before the first checkpoint leaves an earlier table, and one after it keeps the rows', () => {
  folder.write('rink.xml', scenario({ ...RINK, rules: eachStep('if (Sim.step === 4) null.x') }));
  folder.write('a.csv', 'earlier');
  run('--stats', 'a.csv', '--checkpoint', 'a.bin');
  expect(folder.read('a.csv')).toBe('earlier');
  run('--stats', 'a.csv', '--checkpoint', 'a.bin', '--checkpoint-every', '2');
  expect([stepsIn('a.csv'), savedStep()]).toEqual([[1, 2, 3], 2]);
});

test('a table that cannot be renamed is kept and named, and the other files are written', async () => {
  const { child, said, status } = start('--set', 'trap=12');
  await said(/running/);
  mkdirSync(folder.path('split-stats.csv'));
  writeFileSync(folder.path('split-stats.csv/in the way'), '');
  child.kill('SIGINT');
  expect(await status).toBe(1);
  const [, draft] = await said(/split-stats\.csv cannot be written: .* kept as (.*\.part)/);
  expect([stepsIn(draft).length, stepsIn('split-trace.csv').length]).toEqual([11, 11]);
  expect(existsSync(folder.path('a.bin'))).toBe(true);
});
