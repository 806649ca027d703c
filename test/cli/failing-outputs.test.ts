// A full disk, a closed pipe, a path that cannot be written and Ctrl-C, for each command that writes.
import { spawn, spawnSync } from 'node:child_process';
import { chmodSync, linkSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { CLI, scratchFolder } from '../support/command.ts';
import { scenario } from '../support/scenario.ts';

const folder = scratchFolder();

const BELLS = scenario({
  steps: 400,
  space: '<TwoDimensional xMax="20" yMax="10"/>',
  statistics: '<Variable name="luck" expr="Math.random()"/>',
  types: ['<ExogenousEventType name="Bell" periodicity="1"/>', '<xi:include href="ball.xml"/>'],
  initial: ['<ExogenousEvent type="Bell" occurrenceTime="1"/>', '<PhysicalObjects type="Ball" count="30"/>'],
  root: 'xmlns:xi="http://www.w3.org/2001/XInclude"',
});
beforeEach(() => {
  folder.write('bells.xml', BELLS);
  folder.write('ball.xml', '<PhysicalObjectType name="Ball" radius="1"/>');
});

const WRITERS = [
  ['run bells.xml --events', 'out.jsonl'],
  ['run bells.xml --stats', 'out.csv'],
  ['run bells.xml --checkpoint', 'out.bin'],
  ['build bells.xml -o', 'out.html'],
  ['render bells.xml -o', 'out.png'],
];

/** `AORSIM` in `script` is the command. */
function shell(script) {
  const prelude = 'AORSIM() { "$NODE" "$CLI" "$@"; }; set -o pipefail;';
  const env = { ...process.env, NODE: process.execPath, CLI };
  return spawnSync('bash', ['-c', prelude + script], { cwd: folder.path('.'), encoding: 'utf8', env });
}

const areWholeLines = (text) =>
  text.endsWith('\n') &&
  text
    .trimEnd()
    .split('\n')
    .every((line) => JSON.parse(line));

// A limit on the size of files fails a write halfway, as a full disk does.
describe('a full disk', () => {
  test.each(WRITERS)('ends "%s" plainly, and the earlier file is still there', (command, file) => {
    folder.write(file, 'earlier');
    const { status, stderr } = shell(`ulimit -f ${file === 'out.jsonl' ? 0 : 1}; AORSIM ${command} ${file}`);
    expect([status, stderr]).toEqual([
      1,
      `error: ${file} cannot be written: the file would be larger than is allowed\n`,
    ]);
    expect([folder.read(file), folder.list()]).toEqual(['earlier', ['ball.xml', 'bells.xml', file]]);
  });

  test('leaves nothing of a new scenario, so that init can be tried again', () => {
    expect(shell('ulimit -f 1; AORSIM init new')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/allowed\n$/),
    });
    expect(readdirSync(folder.path('new'))).toEqual([]);
  });

  test('leaves whole lines in a log', () => {
    expect(shell('ulimit -f 100; AORSIM run bells.xml --steps 1e6 --events out.jsonl').status).toBe(1);
    expect(areWholeLines(folder.read('out.jsonl'))).toBe(true);
  });

  test("leaves whole lines in a sweep's journal", () => {
    const { status, stderr } = shell('ulimit -f 1; AORSIM sweep bells.xml --steps 1 --seeds 99 --jobs 1 -o out');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/error: .* cannot be written: .*allowed\n$/)]);
    const [journal] = readdirSync(folder.path('out/journal'));
    expect(areWholeLines(folder.read(`out/journal/${journal}`))).toBe(true);
  });
});

describe('a closed pipe', () => {
  /** The reader is gone before the command starts. */
  const unread = (command) => shell(`exec 3> >(true); wait $!; AORSIM ${command} >&3`);

  test('says nothing, and leaves the exit status as it would have been', () => {
    folder.write('bad.xml', '<SimulationScenario><Oops/></SimulationScenario>');
    const results = ['--help', 'run bells.xml', 'validate bad.xml --json'].map(unread);
    expect(results.map(({ status, stderr }) => [status, stderr])).toEqual([0, 0, 1].map((status) => [status, '']));
  });

  test('does not end a run that has files to write too', () => {
    expect(unread('run bells.xml --events - --stats out.csv').status).toBe(0);
    expect(folder.read('out.csv')).toMatch(/\n400,400,.*\r\n$/);
  });
});

test('Ctrl-C leaves whole lines in a pipe whose reader lags', async () => {
  const flags = 'run bells.xml --steps 1e9 --events - --timeout 600'.split(' ');
  const child = spawn(process.execPath, [CLI, ...flags], { cwd: folder.path('.') });
  const status = new Promise((resolve) => child.on('close', resolve));
  let log = '';
  for await (const chunk of child.stdout) {
    const wasShort = log.length < 300_000;
    log += chunk;
    await new Promise((resolve) => setTimeout(resolve, 30));
    if (wasShort && log.length >= 300_000) child.kill('SIGINT');
  }
  expect([await status, areWholeLines(log)]).toEqual([130, true]);
});

test.each([...WRITERS, ['sweep bells.xml -o', 'out']])('"%s" names a path that cannot be written', (command, file) => {
  const { status, stderr } = folder.run(...command.split(' '), `bells.xml/${file}`);
  expect(status).toBe(1);
  expect(stderr).toContain(`error: bells.xml/${file} cannot be written: a part of its path is not a folder\n`);
});

test.each(WRITERS)('"%s" refuses the scenario and its includes under any name', (command, file) => {
  linkSync(folder.path('bells.xml'), folder.path(`hard-${file}`));
  symlinkSync('ball.xml', folder.path(`soft-${file}`));
  for (const name of [`hard-${file}`, `soft-${file}`]) {
    const { status, stderr } = folder.run(...command.split(' '), name);
    expect([status, stderr]).toEqual([2, `error: ${name} is the scenario itself, so it cannot be an output.\n`]);
  }
  expect(folder.read('bells.xml')).toBe(BELLS);
});

test('a file that is replaced stays as private as it was', () => {
  folder.write('out.csv', 'earlier');
  chmodSync(folder.path('out.csv'), 0o600);
  folder.run('run', 'bells.xml', '--stats', 'out.csv');
  expect([statSync(folder.path('out.csv')).mode & 0o777, folder.read('out.csv').slice(0, 4)]).toEqual([0o600, 'step']);
});
