import { readdirSync } from 'node:fs';
import { scratchFolder } from '../support/command.ts';

jest.setTimeout(120_000);
const folder = scratchFolder();

const line = (
  expr = 'Global.a * Sim.step',
  code = 'for (const each of Sim.all()) each.size++',
) => `<SimulationScenario scenarioName="L">
  <SimulationParameters simulationSteps="10" stepDuration="2" timeUnit="s"/><SimulationModel>
  <SpaceModel><TwoDimensional xMax="2" yMax="1"/><Field name="heat" cellSize="1" initialValue="3"/></SpaceModel>
  <Globals><GlobalVariable name="a" dataType="Float"/><GlobalVariable name="b" dataType="Float"/></Globals>
  <Statistics><Variable name="y" expr="${expr}"/></Statistics>
  <EntityTypes><ObjectType name="Thing"><Attribute name="size" type="Float"/></ObjectType></EntityTypes>
  <EnvironmentRules><EnvironmentRule name="R"><ON-EACH-SIMULATION-STEP/><DO><Code>${code}</Code></DO></EnvironmentRule></EnvironmentRules>
  </SimulationModel><InitialState><Object type="Thing" id="1" name="=A1"/></InitialState></SimulationScenario>`;

const run = (words) => folder.run(...words.split(' '));
function succeed(words, text?) {
  if (text) folder.write('s.xml', text);
  expect(run(words)).toMatchObject({ status: 0 });
}
const rows = (name) => folder.read(name).trim().split('\r\n');

describe('run', () => {
  test('writes objects at every nth step and the last, and fields', () => {
    succeed('run s.xml --table Thing=t.csv --field heat=f.csv --every 4', line());
    expect(rows('t.csv')).toEqual([
      'step,time,id,type,name,size',
      ...[4, 8, 10].map((step) => `${step},${2 * step},1,Thing,'=A1,${step}`),
    ]);
    expect(rows('f.csv')).toEqual(['x,y,value', '0.5,0.5,3', '1.5,0.5,3']);
  });

  test('goes on in a table after a checkpoint', () => {
    succeed('run s.xml --table Thing=whole.csv --every 4', line());
    succeed('run s.xml --table Thing=t.csv --every 4 --steps 5 --checkpoint c');
    succeed('run s.xml --table Thing=t.csv --every 4 --steps 10 --resume c');
    expect(rows('t.csv')).toEqual(rows('whole.csv'));
  });

  test('names a misspelt type, and writes nothing', () => {
    folder.write('s.xml', line());
    expect(run('run s.xml --stats s.parquet --table thing=t.csv')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"Thing"'),
    });
    expect(folder.list()).toEqual(['s.xml']);
  });
});

describe('sweep', () => {
  test('counts only the runs that got so far, and adds seeds to a series', () => {
    const words = 'sweep s.xml --vary a=1,2 --series 5 --table Thing -o out --seeds';
    succeed(`${words} 1`, line(undefined, 'if (Global.a > 1 &amp;&amp; Sim.step > 6) Sim.stop()'));
    succeed(`${words} 2`);
    expect(rows('out/series-summary.csv').slice(1)).toEqual(['1,5,10,2,5,0,0', '1,10,20,2,10,0,0', '2,5,10,2,10,0,0']);
    expect(rows('out/Thing.csv').at(-1)).toBe("2,2,7,14,1,Thing,'=A1,0");
    expect(run('sweep s.xml --vary a=1,2 -o out --seeds 2').stderr).toContain('it has --series 5 --table Thing');
  });

  test('tells the share of chance in the variance', () => {
    // The variance of a is 1, and so is that of the noise, which differs between points.
    const noise =
      'for (let i = Math.floor(Global.a * 1e6) % 500; i > 0; i--) Math.random(); Global.b = Random.normal(0, 1)';
    succeed(
      `sweep s.xml --sobol 200 --vary a=0:${Math.sqrt(12)} --seeds 4 --steps 1 -o out`,
      line('Global.a + Global.b', noise),
    );
    expect(
      Number(/([\d.]+)% of the variance between runs is chance/.exec(folder.read('out/report.html'))[1]) / 100,
    ).toBeCloseTo(0.5, 1);
  });
});

describe('fit', () => {
  const errors = [1, -1, -1, 1, 1, -1, -1, 1];
  const data = `step,y\n${errors.map((error, index) => `${index + 1},${3 * (index + 1) + error}`).join('\n')}\n`;
  const found = (name = 'out') => JSON.parse(folder.read(`${name}/fit.json`));

  test('gives noisy data the interval of least squares, and says what they leave open', () => {
    folder.write('o.csv', data);
    succeed('fit s.xml --vary a=0:10 --vary b=0:1 --to o.csv -o out', line());
    // The errors are orthogonal to the steps, whose squares add up to 204.
    const halfWidth = 1.645 * Math.sqrt(8 / 7 / 204);
    const { best, interval, cautions } = found();
    expect(best.a).toBeCloseTo(3, 1);
    expect((interval.a[1] - interval.a[0]) / 2 / halfWidth).toBeGreaterThan(0.9);
    expect((interval.a[1] - interval.a[0]) / 2 / halfWidth).toBeLessThan(1.4);
    expect(cautions).toEqual([expect.stringContaining('do not determine b')]);
  });

  test('says when the best value lies at a bound', () => {
    folder.write('o.csv', data);
    succeed('fit s.xml --vary a=0:2.5 --to o.csv --runs 200 -o out', line());
    expect(found().cautions).toEqual([expect.stringContaining('at the bound 2.5')]);
  });

  test('gives the same bytes after a lost part, for other threads, and for data as a spreadsheet saves them', () => {
    const words = 'fit s.xml --vary a=0:10 --to o.csv --runs 120 --seeds 2';
    folder.write('o.csv', data);
    succeed(`${words} --jobs 1 -o one`, line('Global.a * Sim.step + Math.random()'));
    folder.write(
      'o.csv',
      `\ufeffMy data\r\n\r\nTime;Y\r\n${errors.map((error, index) => `${2 * index + 2},1;${3 * (index + 1) + error},0`).join('\r\n')}`,
    );
    succeed(`${words} --jobs 2 -o two`);
    const journal = `two/journal/${readdirSync(folder.path('two/journal'))[0]}`;
    folder.write(journal, folder.read(journal).slice(0, 9000));
    succeed(`${words} -o two`);
    for (const name of ['fit.json', 'runs.csv', 'report.html'])
      expect(folder.read(`two/${name}`)).toBe(folder.read(`one/${name}`));
  });

  test.each([
    ['step,yy\n1,2', 'a=0:1', /o\.csv:1:6: error: The column yy matches no statistic/],
    ['time,y\n2,1\n23,2', 'a=0:1', /o\.csv:3:1: error: The time 23 lies beyond the run/],
    ['step,y\n1,2', 'a=1:1', /--vary a=1:1: FROM must be less than TO/],
    ['step,y\n1,2', 'a=1,2', /needs a range/],
  ])('refuses %j with %s', (text, range, message) => {
    folder.write('o.csv', text);
    folder.write('s.xml', line());
    expect(run(`fit s.xml --vary ${range} --to o.csv -o out`).stderr).toMatch(message);
    expect(folder.list()).toEqual(['o.csv', 's.xml']);
  });
});
