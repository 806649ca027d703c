// `aorsim run` with --checkpoint, --resume and --timeout.
import { existsSync } from 'node:fs';
import { scratchFolder } from '../support/command.ts';
import { eachStep, scenario } from '../support/scenario.ts';

const folder = scratchFolder();

const write = (code = '', space = '') =>
  folder.write(
    'walk.xml',
    scenario({
      steps: 20,
      space,
      globals: [
        ...['x', 'drift', 'trap'].map((name) => `<GlobalVariable name="${name}"/>`),
        '<GlobalVariable name="plan" dataType="String"/>',
      ],
      statistics: '<Variable name="x" expr="Global.x"/>',
      rules: eachStep(`Global.x += Global.drift + Math.random(); ${code}`),
    }),
  );
const run = (...flags) => folder.run('run', 'walk.xml', ...flags);
const summary = (...flags) => JSON.parse(run('--json', ...flags).stdout);
const STUCK = 'if (Sim.step === Global.trap) { Sim.log("stuck"); for (;;); }';
beforeEach(() => write(STUCK));

test("a run in two parts writes the rows of a whole one, and goes on to the scenario's last step", () => {
  const whole = summary('--stats', 'whole.csv');
  expect(run('--steps', '8', '--checkpoint', 'new/a.bin', '--stats', '1.csv').stdout).toContain(
    'Checkpoint: new/a.bin',
  );
  expect(summary('--resume', 'new/a.bin', '--checkpoint', 'new/a.bin', '--stats', '2.csv')).toEqual(whole);
  expect(folder.read('1.csv') + folder.read('2.csv').replace(/.*\r\n/, '')).toBe(folder.read('whole.csv'));
  expect(run('--resume', 'new/a.bin')).toMatchObject({ status: 0, stderr: expect.stringContaining('is at step 20') });
});

test('--set and --seed branch', () => {
  const warm = summary('--steps', '8', '--checkpoint', 'a.bin').statistics.x;
  const { seed, statistics } = summary('--resume', 'a.bin', '--steps', '10', '--set', 'drift=100', '--seed', '4');
  expect([seed, Math.floor((statistics.x - warm) / 100)]).toEqual([4, 2]);
});

test('Ctrl-C saves the last whole step, also from inside an endless loop', async () => {
  const { child, said, status } = folder.start(...'run walk.xml --set trap=7 --steps 30 --checkpoint a.bin'.split(' '));
  await said(/stuck/);
  child.kill('SIGINT');
  expect([await status, folder.list()]).toEqual([130, ['a.bin', 'walk.xml']]);
  await said(/Step 6 is saved/);
  expect(summary('--resume', 'a.bin', '--set', 'trap=0')).toEqual(summary('--steps', '30'));
});

test('SIGTERM saves the last step, and leaves no draft of a table', async () => {
  write('if (Sim.step === 3) Sim.log("running");');
  const { child, said, status } = folder.start(
    ...'run walk.xml --steps 1e9 --checkpoint a.bin --stats a.csv --every 1000'.split(' '),
  );
  await said(/running/);
  child.kill('SIGTERM');
  expect([await status, folder.list()]).toEqual([143, ['a.bin', 'a.csv', 'walk.xml']]);
  const steps = String(Number(/"step":(\d+)/.exec(folder.read('a.bin'))[1]) + 5);
  expect(summary('--resume', 'a.bin', '--steps', steps)).toEqual(summary('--steps', steps));
});

test('a run that is killed at any moment leaves a whole checkpoint of a multiple of --checkpoint-every', async () => {
  const { child, status } = folder.start(
    ...'run walk.xml --steps 1e9 --checkpoint a.bin --checkpoint-every 7'.split(' '),
  );
  while (!existsSync(folder.path('a.bin'))) await new Promise((resolve) => setTimeout(resolve, 20));
  child.kill('SIGKILL');
  await status;
  const step = Number(/"step":(\d+)/.exec(folder.read('a.bin'))[1]);
  expect(step % 7).toBe(0);
  expect(summary('--resume', 'a.bin', '--steps', String(step + 5))).toEqual(summary('--steps', String(step + 5)));
});

test('--timeout names the rule of an endless loop, and saves the step before', () => {
  const { status, stderr } = run('--set', 'trap=3', '--timeout', '2', '--checkpoint', 'a.bin');
  expect(status).toBe(1);
  expect(stderr).toMatch(
    /Step 2 is saved[^]*walk\.xml:\d+:\d+: error: .*time limit of 2 s \(in rule OnStep, at step 3\)/,
  );
  expect(summary('--resume', 'a.bin', '--set', 'trap=0', '--timeout', '100')).toEqual(summary());
});

test.each([
  ['null.x', /error: Cannot read/],
  ['Global.plan = [() => 1]', /error: Step 20 cannot be saved: plan\[0\] of Global holds a function/],
])('after %s in the last step, the earlier checkpoint is still there', (statement, message) => {
  write(`if (Sim.step === 20) ${statement}`);
  folder.write('a.bin', 'earlier');
  expect(run('--checkpoint', 'a.bin')).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect([folder.read('a.bin'), folder.list()]).toEqual(['earlier', ['a.bin', 'walk.xml']]);
});

describe('with engine="p2"', () => {
  beforeEach(() => write(STUCK, '<TwoDimensional xMax="9" yMax="9" physics="true" engine="p2"/>'));

  test('--checkpoint is refused before any step', () => {
    const { status, stderr } = run('--checkpoint', 'a.bin', '--set', 'trap=1', '--timeout', '5');
    expect([status, folder.list()]).toEqual([1, ['walk.xml']]);
    expect(stderr).toMatch(/walk\.xml:4:\d+: error: A run with engine="p2" cannot be saved/);
    expect(stderr).not.toContain('stuck');
  });

  test('--timeout and Ctrl-C still stop a run', async () => {
    expect(run('--set', 'trap=3', '--timeout', '2').stderr).toMatch(/time limit of 2 s/);
    const { child, said, status } = folder.start(...'run walk.xml --set trap=7'.split(' '));
    await said(/stuck/);
    child.kill('SIGINT');
    expect(await status).toBe(130);
  });
});

test('a checkpoint that cannot be used is refused with the reason, before any step', () => {
  run('--steps', '8', '--checkpoint', 'a.bin');
  const refusals = [
    run('--resume', 'none.bin'),
    run('--resume', 'walk.xml'),
    folder.run('run', 'queue', '--resume', 'a.bin'),
    run('--checkpoint', 'walk.xml/a.bin', '--set', 'trap=1'),
    run('--resume', 'a.bin', '--steps', '7'),
    run('--resume', 'a.bin', '--stats', './a.bin'),
    run('--checkpoint', 'walk.xml'),
    run('--checkpoint-every', '2'),
  ];
  expect(refusals.map(({ status, stderr }) => `${status} ${stderr.split(/\. If|\n/)[0]}`)).toEqual([
    '1 error: none.bin cannot be resumed: there is no such file',
    '1 error: walk.xml cannot be resumed. This is not a checkpoint of aorsim.',
    '1 error: a.bin cannot be resumed. This checkpoint belongs to another scenario, walk',
    '1 error: walk.xml/a.bin cannot be written: a part of its path is not a folder',
    '2 error: The checkpoint is at step 8, so the last step cannot be 7.',
    '2 error: a.bin is the checkpoint to resume, so it cannot be a log or a table.',
    '2 error: walk.xml is the scenario itself, so it cannot be an output.',
    '2 error: --checkpoint-every needs --checkpoint.',
  ]);
});
