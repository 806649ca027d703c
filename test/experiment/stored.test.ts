// Folders that hold runs of another release, or of another text of the scenario.
import { cpSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { RELEASE } from '../../src/diagnostics/release.ts';
import { spreadOver } from '../../src/experiment/recheck.ts';
import { scratchFolder } from '../support/command.ts';
import { dice, journalIn, rowsOf, tablesIn } from '../support/sweep.ts';

jest.setTimeout(240_000);
const folder = scratchFolder();
const aorsim = (text) => folder.run(...text.split(' '));
const sweep = (text) => aorsim(`sweep dice.xml ${text}`);
const edit = (path, from, to) => folder.write(path, folder.read(path).replace(from, to));
const journalFiles = (name) => readdirSync(folder.path(`${name}/journal`)).map((file) => `${name}/journal/${file}`);
const everythingIn = (name) =>
  readdirSync(folder.path(name), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => [entry.name, readFileSync(join(entry.parentPath, entry.name), 'utf8')]);

// Never make these fixtures anew: release 0.1.0 wrote them, and every later one must open them as they are.
const STORED = 'test/experiment/format-1';

/** The last digits of an interval depend on how Student's t is computed. */
function expectStoredTables(name) {
  const [runs, summary] = tablesIn(`${STORED}/${name}`);
  const rounded = (table) =>
    rowsOf(table).map((row) =>
      Object.entries(row).map(([column, cell]) => (column.endsWith('.ci95') ? Number(cell).toPrecision(12) : cell)),
    );
  const made = tablesIn(folder.path(name));
  expect([made[0], rounded(made[1])]).toEqual([runs, rounded(summary)]);
}

describe('a folder of format 1', () => {
  const COMMAND = '--vary p=0:1 --vary q=10:40:10 --vary word=a,b --sample 6 --seeds 2 --set 1.size=3 -o out';
  const MORE = COMMAND.replace('--seeds 2', '--seeds 3');
  beforeEach(() => {
    cpSync(STORED, folder.path('.'), { recursive: true });
    for (const name of ['out/runs.csv', 'out/summary.csv', 'valley/runs.csv']) folder.write(name, '');
  });

  test('gives its tables again, with no run done', () => {
    expect(sweep(COMMAND).stderr).toContain('12 already done, 0 to do');
    expectStoredTables('out');
  });

  test('does so after its scenario has been upgraded, and says whose runs they are', () => {
    edit('dice.xml', 'simulationSteps="1"', 'simulationSteps="3"');
    edit('dice.xml', '<Statistics>', '<Statistics><Variable name="added" expr="1"/>');
    const made = 'made by aorsim 0.1.0 before the scenario was changed';
    expect([sweep(COMMAND).stdout, folder.read('out/report.html')]).toEqual(
      Array(2).fill(expect.stringContaining(made)),
    );
    expectStoredTables('out');
    expect([sweep(MORE).status, sweep(`${COMMAND} --steps 3`).status]).toEqual([2, 2]);
  });

  test('opens by the name of a shipped scenario whose text and steps have changed, and takes no more runs', () => {
    expect(aorsim('sweep valley --seeds 2 -o valley').status).toBe(0);
    expectStoredTables('valley');
    const before = everythingIn('valley');
    for (const command of ['valley --seeds 3', 'valley --seeds 3 --steps 6000', 'queue --seeds 2'])
      expect(aorsim(`sweep ${command} -o valley`).status).toBe(2);
    expect(everythingIn('valley')).toEqual(before);
  });

  test('takes more runs once its own have come out the same, which is checked once', () => {
    expect(sweep(MORE).stderr).toMatch(/Checking 8 stored runs[^]*12 already done, 6 to do/);
    expect(sweep(`${MORE} --retry`).stderr).not.toContain('Checking');
    expect(folder.read('out/report.html')).toContain('Some runs were made by aorsim 0.1.0.');
  });

  test.each([MORE, `${MORE} --shard 1/2`, `${COMMAND} --retry`])('stays as it is if one differs: %s', (command) => {
    edit(journalFiles('out')[0], '21.35395740023305', '21.35395740023306');
    const before = everythingIn('out');
    const reason = /0\.1\.0.*q=20, word=a, seed 2], draw was 21.35395740023306, and is now 21.35395740023305/;
    expect(sweep(command)).toMatchObject({ status: 2, stderr: expect.stringMatching(reason) });
    expect(everythingIn('out')).toEqual(before);
  });

  test('with a damaged line, has that run done again', () => {
    edit(journalFiles('out')[0], '"ok",1,', '"ok",\0');
    expect(sweep(COMMAND).stderr).toMatch(/damaged lines[^]*11 already done, 1 to do/);
  });

  test.each([
    ['"format": 1', '"format": 3', 'newer aorsim'],
    ['"vary"', '', 'damaged'],
  ])('with %s turned into %j, is refused with the reason', (from, to, reason) => {
    edit('out/sweep.json', from, to);
    expect(sweep(COMMAND)).toMatchObject({ status: 1, stderr: expect.stringContaining(reason) });
  });

  test("its journal is refused in another sweep's folder", () => {
    sweep('-o other');
    cpSync(folder.path('out/journal'), folder.path('other/journal'), { recursive: true });
    expect(sweep('-o other')).toMatchObject({ status: 1, stderr: expect.stringContaining('belongs to another sweep') });
  });

  test('opens though it has a Boolean of an object as text', () => {
    expect(aorsim('sweep coin.xml --vary 1.fair=true,false -o coin').stderr).toContain('2 already done, 0 to do');
  });
});

test('merged shards of two releases make a table only if they agree, and then open in any later release', () => {
  folder.write('dice.xml', dice());
  for (const shard of [1, 2]) sweep(`--vary p=1:4:1 --shard ${shard}/2 -o out`);
  const [older] = journalFiles('out');
  edit(older, RELEASE, '0.0.1');
  const sound = folder.read(older);
  edit(older, '[3.', '[4.');
  const before = everythingIn('out');
  expect(sweep('--vary p=1:4:1 -o out')).toMatchObject({ status: 2, stderr: expect.stringContaining(older.slice(4)) });
  expect(everythingIn('out')).toEqual(before);

  folder.write(older, sound);
  expect(sweep('--vary p=1:4:1 -o out').status).toBe(0);
  for (const file of journalFiles('out')) edit(file, RELEASE, '0.0.2');
  folder.write('dice.xml', dice('Global.q++'));
  expect(sweep('--vary p=1:4:1 -o out')).toMatchObject({ status: 0, stderr: expect.not.stringContaining('Checking') });
});

test('a scenario that is mended keeps its runs, and has its failures done again', () => {
  folder.write('dice.xml', dice('if (Global.p === 2) Sim.get(9).x = 1;'));
  expect(sweep('--vary p=1:3:1 -o out').status).toBe(1);
  folder.write('dice.xml', dice());
  expect(sweep('--vary p=1:3:1 -o out')).toMatchObject({ status: 0, stderr: expect.stringContaining('1 to do') });
  expect(journalIn(folder.path('out'))).toHaveLength(4);
});

test('a folder records its shipped name, and opens by that name alone whatever becomes of the text', () => {
  aorsim('sweep valley --steps 2 -o out');
  const tables = tablesIn(folder.path('out'));
  edit(journalFiles('out')[0], /"scenario":"\w+"/, '"scenario":"earlier"');
  expect(aorsim('sweep valley --steps 2 -o out').stdout).toContain('These are stored runs');
  expect(aorsim('sweep projectile --steps 2 -o out').status).toBe(2);
  expect(tablesIn(folder.path('out'))).toEqual(tables);
});

test('few runs are all repeated, and of many a sample that meets every part and every seed', () => {
  expect([...spreadOver(5)]).toEqual([0, 1, 2, 3, 4]);
  const sample = [...spreadOver(32_000)];
  expect(sample.map((index) => Math.floor(index / 1000))).toEqual(Array.from({ length: 32 }, (_, part) => part));
  expect(new Set(sample.map((index) => index % 4)).size).toBe(4);
});
