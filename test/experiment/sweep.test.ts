import { appendFileSync, existsSync, readdirSync } from 'node:fs';
import { csvLines } from '../../src/record/table.ts';
import { scratchFolder } from '../support/command.ts';
import { global } from '../support/parts.ts';
import { quartered, withViews } from '../support/pictures.ts';
import { SLOW, dice, journalIn, lineOf, rowsOf, tablesIn, until, withEnvironment } from '../support/sweep.ts';

jest.setTimeout(240_000);
const folder = scratchFolder();
const words = (text) => ['sweep', 'dice.xml', ...text.split(' ')];
const sweep = (text) => folder.run(...words(text));
const tables = (name) => tablesIn(folder.path(name));
const journal = (name) => journalIn(folder.path(name));
const runs = (name) => rowsOf(folder.read(`${name}/runs.csv`));

test('the tables are the same for any threads and shards, and a row can be repeated alone', async () => {
  folder.write('dice.xml', dice('if (Global.p === 0.2) Sim.log("hello")'));
  const grid = '--vary p=0.1:0.3:0.1 --vary word=a,=b --seeds 3 --set q=10 --steps 2';
  const { status, stderr } = sweep(`${grid} --jobs 1 -o one`);
  expect([status, stderr.split('\n')[0]]).toEqual([0, '18 runs: 6 parameter sets with 3 seeds']);
  expect(stderr).toContain('[p=0.2, word=a, seed 3] hello');
  expect(tables('one').map((table) => table.split('\r\n')[0])).toEqual([
    'p,word,seed,steps,status,draw,stateHash',
    'p,word,n,draw.mean,draw.sd,draw.ci95',
  ]);

  const others = ['--jobs 3 -o three', '--shard 1/2 -o shards', '--shard 2/2 -o shards'];
  const statuses = others.map((flags) => folder.start(...words(`${grid} ${flags}`)).status);
  expect(await Promise.all(statuses)).toEqual([0, 0, 0]);
  expect(existsSync(folder.path('shards/runs.csv'))).toBe(false);
  expect(sweep(`${grid} -o shards`).stderr).toContain('18 already done, 0 to do');
  expect([tables('three'), tables('shards')]).toEqual([tables('one'), tables('one')]);
  expect(folder.read('shards/report.html')).toBe(folder.read('one/report.html'));

  const rows = runs('one').slice(15);
  expect(rows[1]).toMatchObject({ p: '0.3', word: "'=b", seed: '2', steps: '2', status: 'ok' });
  const alone = folder.run(...'run dice.xml --json --seed 2 --set p=0.3 --set word==b --set q=10 --steps 2'.split(' '));
  expect(JSON.parse(alone.stdout)).toMatchObject({ stateHash: rows[1].stateHash, statistics: { draw: +rows[1].draw } });

  const draws = rows.map(({ draw }) => Number(draw));
  const mean = (draws[0] + draws[1] + draws[2]) / 3;
  const sd = Math.hypot(...draws.map((draw) => draw - mean)) / Math.SQRT2;
  const summary = rowsOf(tables('one')[1])[5];
  expect(['n', 'draw.mean', 'draw.sd', 'draw.ci95'].map((name) => Number(summary[name]))).toEqual(
    [3, mean, sd, (4.30265273 * sd) / Math.sqrt(3)].map((value) => expect.closeTo(value, 7)),
  );
});

test('names that clash are told apart, and a figure that is no number is kept', () => {
  const globals = ['seed', 'n', 'ratio'].map((name) => global(name));
  const statistics = ['<Variable name="steps" expr="-1 / 0"/>', '<Variable name="ratio" expr="0 / 0"/>'];
  folder.write('dice.xml', dice('', { globals, statistics, rules: undefined }));
  sweep('--vary seed=7 --vary n=8 --vary ratio=9 -o out');
  expect(tables('out')).toEqual([
    expect.stringMatching(
      /^set.seed,n,set.ratio,seed,steps,status,statistic.steps,ratio,stateHash\r\n7,8,9,1,1,ok,-Infinity,NaN,\w+\r\n$/,
    ),
    'seed,set.n,ratio,n,steps.mean,steps.sd,steps.ci95,ratio.mean,ratio.sd,ratio.ci95\r\n7,8,9,1,-Infinity,,,NaN,,\r\n',
  ]);
});

test("an object's property can be varied, and a wrong one is a wrong command line", () => {
  const parts = {
    types: '<ObjectType name="Die"><Attribute name="sides" type="Integer"/></ObjectType>',
    initial: '<Object type="Die" id="1"/>',
    statistics: '<Variable name="draw"/><Variable name="sides" expr="Sim.get(1).sides"/>',
  };
  folder.write('dice.xml', dice('', parts));
  for (const flag of ['--vary 1.sdies=1,2', '--vary 1.sides=4,4.5', '--set 2.sides=1'])
    expect(sweep(`${flag} -o out`).status).toBe(2);
  expect(folder.list()).toEqual(['dice.xml']);
  sweep('--vary 1.sides=-2:6:4 -o out');
  expect(runs('out').map((row) => `${row['1.sides']} ${row.sides}`)).toEqual(['-2 -2', '2 2', '6 6']);
});

test("an initial event's property can be varied, and a wrong one is a wrong command line", () => {
  const parts = {
    types: '<ExogenousEventType name="Throw"><Attribute name="force" type="Float"/></ExogenousEventType>',
    initial: '<ExogenousEvent type="Throw" occurrenceTime="1"/>',
    rules: `<EnvironmentRule name="Land"><WHEN eventType="Throw" eventVariable="e"/>
      <DO><Code>SimStatistics.draw.value = e.force;</Code></DO></EnvironmentRule>`,
  };
  folder.write('dice.xml', dice('', parts));
  for (const flag of ['--vary Throw.1.froce=1,2', '--vary Throw.1.occurrenceTime=1,1.5', '--set Throw.2.force=1'])
    expect(sweep(`${flag} -o out`).status).toBe(2);
  expect(folder.list()).toEqual(['dice.xml']);
  sweep('--vary Throw.1.force=0.50,2 -o out');
  expect(runs('out').map((row) => `${row['Throw.1.force']} ${row.draw}`)).toEqual(['0.5 0.5', '2 2']);
});

test('a run that fails or hangs is reported with its line, and done again only on request', () => {
  const text = dice('if (Global.p === 1 && Sim.step === 3) Sim.get(9).x = 1;\nwhile (Global.p === 2);');
  folder.write('dice.xml', text);
  const grid = '--vary p=0:3:1 --steps 4 -o out';
  const { status, stderr } = sweep(`${grid} --timeout 1.5`);
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`\\[p=1, seed 1] dice.xml:${lineOf(text, 'Sim.get(9)')}:.*OnStep, at step 3`));
  expect(stderr).toMatch(new RegExp(`\\[p=2, seed 1] dice.xml:${lineOf(text, 'while')}:.*time limit.*OnStep`));
  expect(stderr).toContain('aorsim run dice.xml --seed 1 --set p=1 --steps 4');
  expect(runs('out').map((row) => `${row.status} ${row.steps}`)).toEqual(['ok 4', 'failed 2', 'timeout ', 'ok 4']);
  expect(rowsOf(tables('out')[1]).map(({ n }) => n)).toEqual(['1', '0', '0', '1']);
  expect(rowsOf(folder.read('out/failures.csv')).map(({ code }) => code)).toEqual(['snippet-failed', 'timeout']);

  expect(sweep(grid)).toMatchObject({ status: 1, stderr: expect.stringMatching(/0 to do[^]*OnStep/) });
  expect(sweep(`${grid} --timeout 1.6`).stderr).toContain('1 to do');
  expect(sweep(`${grid} --timeout 0.1 --retry`).stderr).toContain('2 to do');
});

test('a run that exhausts the memory of its thread, or of its whole process, takes no other with it', () => {
  const text = dice(`const list = [];
    while (Global.p === 1) list.push({ more: [list.length] });
    while (Global.p === 2) list.push(new Array(2e7).fill(0.5));
    ${SLOW}`);
  folder.write('dice.xml', text);
  const small = { NODE_OPTIONS: '--max-old-space-size=48' };
  expect(withEnvironment(small, () => sweep('--vary p=0:4:1 --jobs 2 -o out')).status).toBe(1);
  expect(runs('out').map(({ status }) => status)).toEqual(['ok', 'failed', 'failed', 'ok', 'ok']);
  expect(rowsOf(folder.read('out/failures.csv'))).toMatchObject(
    ['p === 1', 'p === 2'].map((part) => ({ code: 'out-of-memory', rule: 'OnStep', line: `${lineOf(text, part)}` })),
  );
});

test('killed or interrupted, the same command goes on and does no run twice', async () => {
  folder.write('dice.xml', dice(SLOW));
  const grid = '--vary p=1:12:1 --seeds 2 --jobs 1';
  sweep(`${grid} -o whole`);
  for (const [signal, status] of [
    ['SIGKILL', null],
    ['SIGINT', 130],
  ]) {
    const before = journal('out').length;
    const running = folder.start(...words(`${grid} -o out`));
    await until(() => journal('out').length > before);
    running.child.kill(signal);
    expect(await running.status).toBe(status);
  }
  expect(existsSync(folder.path('out/runs.csv'))).toBe(false);
  const [first] = readdirSync(folder.path('out/journal'));
  appendFileSync(folder.path(`out/journal/${first}`), '[11,2,"ok",1,"00');
  folder.write('out/runs.csv.123.part', 'p,se');
  expect(sweep(`${grid} -o out`).status).toBe(0);
  expect(readdirSync(folder.path('out'))).toEqual(['journal', 'report.html', 'runs.csv', 'summary.csv', 'sweep.json']);
  expect([tables('out'), journal('out').length]).toEqual([tables('whole'), 24]);
});

test('an endless run is named with its line, and those before it are already in the journal', async () => {
  const text = dice('while (Global.p === 300 && Sim.step === 2);');
  folder.write('dice.xml', text);
  const running = folder.start(...words('--vary p=1:400:1 --steps 3 --jobs 1 -o out'));
  const [line] = await running.said(/.*still going.*/);
  expect(line).toMatch(new RegExp(`^\\[p=300, seed 1] dice.xml:${lineOf(text, 'while')}:.*OnStep, at step 2`));
  expect(journal('out')).toHaveLength(299);
  running.child.kill('SIGINT');
  expect(await running.status).toBe(130);
});

test('of two sweeps in one folder, the later to finish keeps the runs of the other', async () => {
  folder.write('dice.xml', dice(SLOW));
  const first = folder.start(...words('--vary p=1:10:1 --jobs 1 -o out'));
  await until(() => journal('out').length > 0);
  first.child.kill('SIGSTOP');
  expect(sweep('--vary p=1:10:1 --seeds 2 -o out').status).toBe(0);
  const written = () => [tables('out'), folder.read('out/sweep.json'), folder.read('out/report.html')];
  const whole = written();
  first.child.kill('SIGCONT');
  expect([await first.status, written(), runs('out').length]).toEqual([0, whole, 20]);
  await first.said(/raised this folder to 2 seeds/);
});

test('Booleans are read in any case, and are Booleans in every table', () => {
  const parts = {
    globals: [global('p'), global('q'), global('on', 'Boolean')],
    types: '<ObjectType name="Die"><Attribute name="fair" type="Boolean"/></ObjectType>',
    initial: '<Object type="Die" id="1"/>',
  };
  folder.write('dice.xml', dice('if (Global.on) if (!Sim.get(1).fair) throw 1;', parts));
  sweep('--vary on=TRUE,FALSE --vary 1.fair=TRUE,False -o out');
  const cells = (name) => rowsOf(folder.read(`out/${name}.csv`)).map((row) => `${row.on} ${row['1.fair']}`);
  const [yes, no] = [true, false].map((value) => csvLines([[value]]).trim());
  const all = [`${yes} ${yes}`, `${yes} ${no}`, `${no} ${yes}`, `${no} ${no}`];
  expect(['runs', 'summary', 'failures'].map(cells)).toEqual([all, all, [all[1]]]);
  expect(sweep('--vary on=true,false --vary 1.fair=true,false -o out').stderr).toContain('4 already done');
});

test("a folder with another's results is refused untouched, and one's own takes more seeds", () => {
  folder.write('dice.xml', dice());
  sweep('--vary p=1,2 --seeds 2 -o out');
  const before = [tables('out'), journal('out')];
  for (const [flags, reason] of [
    ['--vary p=1,3 --seeds 2', '--vary p=1,2'],
    ['--vary p=1,2 --seeds 2 --set q=1', 'no --set'],
    ['--vary p=1,2 --seeds 2 --steps 5', 'steps'],
    ['--vary p=1,2', '--seeds 2'],
  ])
    expect(sweep(`${flags} -o out`)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
  folder.write('mine/runs.csv', 'precious');
  expect([sweep('-o mine').status, folder.read('mine/runs.csv')]).toEqual([2, 'precious']);
  expect([tables('out'), journal('out')]).toEqual(before);

  expect(sweep('--vary p=1.0,2 --seeds 3 -o out').stderr).toContain('4 already done, 2 to do');
  folder.write('dice.xml', dice('Global.q++'));
  expect(sweep('--vary p=1,2 --seeds 3 -o out')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('changed'),
  });
});

test.each(['--shard 0/2', '--shard 3/2', '--vary p', '--vary p=1 --vary p=2', '--seeds 0', '--seeds 10000001'])(
  '%s is a wrong command line, and writes nothing',
  (flags) => {
    folder.write('dice.xml', dice());
    expect([sweep(`${flags} -o out`).status, folder.list()]).toEqual([2, ['dice.xml']]);
  },
);

test('media files are not called missing', () => {
  const view =
    '<PhysicalObjectView physicalObjectType="Box"><PhysicalShape2D><Square texture="a.png"/></PhysicalShape2D></PhysicalObjectView>';
  folder.write('dice.xml', withViews({ types: '<PhysicalObjectType name="Box"/>' }, view));
  expect(folder.run('validate', 'dice.xml').stderr).toContain('a.png is not found');
  folder.write('a.png', quartered());
  expect(sweep('-o out')).toMatchObject({ status: 0, stderr: expect.not.stringContaining('a.png') });
});
