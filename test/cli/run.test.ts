import { scratchFolder } from '../support/command.ts';
import { eachStep, scenario } from '../support/scenario.ts';

const folder = scratchFolder();

// A puck slides at `speed` toward a wall that it meets after 4 m, and a bell rings in every second step.
const RINK = {
  steps: 10,
  space: '<TwoDimensional xMax="20" yMax="10" physics="true"/>',
  globals: '<GlobalVariable name="speed" initialValue="1" minValue="0" maxValue="5"/>',
  statistics: ['<Variable name="x" expr="Sim.get(1).x"/>', '<Variable name="time" expr="-1"/>'],
  types: [
    '<PhysicalObjectType name="Puck" radius="0.5" restitution="1"/>',
    '<PhysicalObjectType name="Wall" physicsType="INFINITE_MASS"/>',
    '<ExogenousEventType name="Bell" periodicity="2">',
    '<Attribute name="note" type="String" initialValue="=1,&quot;2&quot;"/><Attribute name="time" type="Float" initialValue="-3"/>',
    '</ExogenousEventType>',
  ],
  initial: [
    '<PhysicalObject type="Puck" id="1" x="5" y="5" vx="Global.speed"/>',
    '<PhysicalObject type="Wall" id="2" x="10.25" y="5" width="1" height="4"/>',
    '<ExogenousEvent type="Bell" occurrenceTime="2"/>',
  ],
};
const write = (changes = {}) => folder.write('rink.xml', scenario({ ...RINK, ...changes }));
const run = (...flags) => folder.run('run', 'rink.xml', ...flags);
beforeEach(() => write());

describe('results', () => {
  test('the report names the steps, the seed, and each object type, event type and statistic', () => {
    const { stdout, stderr, status } = run('--steps', '3', '--seed', '7');
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/^rink\n3 steps, 3 s of simulated time.*\nSeed 7, state hash [\da-f]{16}\n/);
    for (const row of [/Puck +1\n/, /Bell +1\n/, / x +8\n/]) expect(stdout).toMatch(row);
  });

  test('with --json, what the scenario prints goes to standard error', () => {
    write({ rules: eachStep('Sim.log("step", Sim.step, [1, 2])') });
    const { stdout, stderr } = run('--json', '--objects', '--steps', '1', '--set', 'speed=2', '--set', '1.y=6');
    expect(JSON.parse(stdout).objects[0]).toMatchObject({ id: 1, type: 'Puck', x: 7, y: 6 });
    expect(stderr).toBe('step 1 [1,2]\n');
  });

  test('a drawn seed is reported, and repeats the run', () => {
    folder.write('rink.xml', scenario({ rules: eachStep('Math.random()') }).replace('randomSeed="1"', ''));
    const first = JSON.parse(run('--json').stdout);
    expect(JSON.parse(run('--json').stdout).stateHash).not.toBe(first.stateHash);
    expect(JSON.parse(run('--json', '--seed', String(first.seed)).stdout)).toEqual(first);
  });

  test('a folder stands for its scenario.xml', () => {
    folder.write('ice/scenario.xml', scenario(RINK));
    expect(JSON.parse(folder.run('run', 'ice', '--json').stdout).scenario).toBe('ice');
  });
});

describe('files', () => {
  test('the CSV log quotes text, defuses formulas, and keeps a property apart from a built-in column', () => {
    run('--events', 'new/folder/log.csv', '--event-types', 'Bell', '--steps', '2');
    expect(folder.read('new/folder/log.csv')).toBe('step,time,type,note,property.time\r\n2,2,Bell,"\'=1,""2""",-3\r\n');
  });

  test('the log on standard output is nothing but records, and the report moves aside', () => {
    const { stdout, stderr } = run('--events', '-', '--event-types', 'CollisionStartEvent');
    expect(JSON.parse(stdout)).toMatchObject({ step: 5, a: 1, b: 2, nx: 1, impulse: 2 });
    expect(stderr).toContain('10 steps');
  });

  test('--every thins the statistics and the trace', () => {
    run('--stats', 'stats.csv', '--trace', 'trace.csv', '--every', '2', '--steps', '4');
    expect(folder.read('stats.csv')).toBe('step,time,x,statistic.time\r\n2,2,7,-1\r\n4,4,9,-1\r\n');
    expect(folder.read('trace.csv').split('\r\n').slice(0, 3)).toEqual([
      'step,time,id,type,x,y,vx,vy,rotZ,omegaZ',
      '2,2,1,Puck,7,5,1,0,0,0',
      '2,2,2,Wall,10.25,5,0,0,0,0',
    ]);
  });

  test('after a fault the log has what led up to it, and an earlier table is still there', () => {
    write({ rules: eachStep('if (Sim.step === 3) Sim.get(9).x') });
    folder.write('stats.csv', 'earlier');
    const { status, stderr } = run('--events', 'log.jsonl', '--stats', 'stats.csv');
    expect(status).toBe(1);
    expect(stderr).toMatch(/^rink\.xml:\d+:\d+: error: .* \(in rule OnStep, at step 3\)\n[^]*> \d+ \| .*Sim\.get\(9\)/);
    expect(JSON.parse(folder.read('log.jsonl')).step).toBe(2);
    expect([folder.read('stats.csv'), folder.list()]).toEqual(['earlier', ['log.jsonl', 'rink.xml', 'stats.csv']]);
  });

  test('Ctrl-C gets through an endless loop, and leaves whole lines', async () => {
    write({ rules: eachStep('if (Sim.step === 3) { Sim.log("stuck"); for (;;); }') });
    const { child, said, status } = folder.start('run', 'rink.xml', '--events', 'log.jsonl', '--stats', 'stats.csv');
    await said(/stuck/);
    child.kill('SIGINT');
    expect(await status).toBe(130);
    expect([JSON.parse(folder.read('log.jsonl')).type, folder.list()]).toEqual(['Bell', ['log.jsonl', 'rink.xml']]);
  });

  test('a reader that stops reading ends the run quietly', async () => {
    const { child, said, status } = folder.start('run', 'rink.xml', '--events', '-', '--steps', '1000000000');
    await said(/Bell/);
    child.stdout.destroy();
    expect(await status).toBe(0);
  });

  test('an output that cannot be written is named with the reason', () => {
    const { status, stderr } = run('--stats', 'rink.xml/stats.csv');
    expect([status, stderr]).toEqual([
      1,
      'error: rink.xml/stats.csv cannot be written: a part of its path is not a folder\n',
    ]);
  });
});

test.each([
  [['--set', 'sped=1'], /Did you mean "speed"/],
  [['--set', 'speed=6'], /from 0 to 5/],
  [['--set', 'speed=1,5'], /decimal comma; write 1\.5/],
  [['--set', 'speed'], /NAME=VALUE/],
  [['--set', '3.x=1'], /No initial object has the id 3/],
  [['--set', '1.vxx=1'], /Did you mean "vx"/],
  [['--set', '1.m=-1'], /1\.m must be at least 0/],
  [['--steps', '-1'], /at least 0/],
  [['--seed', '1.5'], /whole number/],
  [['--events', 'log.txt'], /\.jsonl or \.csv/],
  [['--events', 'log.csv', '--event-types', 'Bel'], /Did you mean "Bell"/],
  [['--events', '-', '--json'], /both go to standard output/],
  [['--stats', 'a.csv', '--trace', './a.csv'], /both go to/],
  [['--stats', './rink.xml'], /scenario itself/],
  [['--every', '2'], /needs --stats, --trace or --table/],
  [['--stpes', '2'], /--steps/],
])('%j is a wrong command line, and writes nothing', (flags, message) => {
  const { status, stdout, stderr } = run(...flags);
  expect([status, stdout, folder.list()]).toEqual([2, '', ['rink.xml']]);
  expect(stderr).toMatch(message);
});

test('a slip on the command line gets a way forward', () => {
  folder.write('flu.xml', '<SimulationScenario/>');
  expect(folder.run('flu.xml').stderr).toContain('"aorsim run FILE"');
  expect(folder.run('run', 'flu').stderr).toContain('Did you mean "flu.xml"?');
  expect(folder.run('--help').stdout).toMatch(/Shipped scenarios:\n {2}ants, [^]*wolfsheep/);
  const saving = folder.run('run', 'queue', '--steps', '1', '--stats', 'a.xlsx', '--checkpoint', 'a.bin');
  expect([saving.status, saving.stderr]).toEqual([0, 'warning: a.xlsx will hold CSV, despite its name.\n']);
  expect(folder.run('run', 'a.bin').stderr).toMatch(/This is a checkpoint[^]*--resume/);
});

test('a rule that breeds without end meets the limit, which a flag moves', () => {
  write({
    types: '<ObjectType name="Germ"/>',
    statistics: '',
    initial: '',
    rules: eachStep('for (;;) Sim.create("Germ")'),
  });
  expect(run('--max-objects', '50').stderr).toMatch(/at most 50 live objects \(in rule OnStep, at step 1\)/);
});

test('a misspelt shipped scenario gets the right name', () => {
  const { status, stderr } = folder.run('run', 'galtom');
  expect(status).toBe(1);
  expect(stderr).toContain('Did you mean "galton"?');
});
