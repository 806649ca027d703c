// Tables, scripts and networks in the commands, in a page and in the editor.
/* global aorsim */
import { symlinkSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { TraceMap, allGeneratedPositionsFor } from '@jridgewell/trace-mapping';
import ts from 'typescript';
import { describeInBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/command.ts';
import { button, downloadOf, openFiles, problem, sceneTitled } from '../support/editor.ts';
import { eachStep, scenario } from '../support/scenario.ts';

const folder = scratchFolder();
const town = (file = 'people.csv', rule = '\nGlobal.sum = Logic.total();') =>
  scenario({
    root: 'scenarioTitle="Town"',
    model: `<Table name="people" file="${file}"/><Script src="logic.ts" as="Logic"/><Network name="net" of="Person" groupBy="age"/>`,
    globals: '<GlobalVariable name="sum"/>',
    statistics: '<Variable name="sum" expr="Global.sum"/>',
    types: '<ObjectType name="Person"><Attribute name="age" type="Integer"/></ObjectType>',
    rules: eachStep(rule),
    initial: '<Objects type="Person" from="people"/>',
  });
const LOGIC = `import { Network, Sim, Table } from 'aorsim/script';
export function total(): number {
  return Sim.all('Person').reduce((sum, person) => sum + person.age, Network.net.size + Table.people.length);
}`;
const write = (files) => Object.entries(files).forEach(([name, text]) => folder.write(name, text));
const TOWN = { 'm/s.xml': town(), 'm/people.csv': 'age\n10\n10\n30\n', 'm/logic.ts': LOGIC };
const WITH_PACKAGE = {
  ...TOWN,
  'm/logic.ts': "import draw from 'dice';\nexport const total = (): number => draw();",
  'node_modules/dice/index.js': 'module.exports = () => Math.random() + 1.1 ** Math.sin(1e9);',
};
const sumOf = (...words) => JSON.parse(folder.run('run', 'm/s.xml', '--json', ...words).stdout).statistics.sum;

test("a package has the run's Math, and travels to the threads of a sweep with the other files", () => {
  write({ ...TOWN, 'm/s.xml': town(undefined, 'Global.sum = Math.random() + 1.1 ** Math.sin(1e9);') });
  const expected = sumOf();
  write(WITH_PACKAGE);
  expect(sumOf()).toBe(expected);
  expect(folder.run('sweep', 'm/s.xml', '-o', 'out', '--jobs', '1').status).toBe(0);
  expect(folder.read('out/runs.csv')).toContain(String(expected));
});

test.each([
  ['node:fs', /logic.ts:2:1: error: node:fs cannot be imported: it is one of Node's own/],
  ['reader', /logic.ts:2:1: error: reader cannot be imported: it imports fs/],
  ['absent', /logic.ts:2:1: error: absent cannot be imported: it is not installed/],
  ['../outside.js', /logic.ts:2:1: error: .* outside the scenario's folder/],
])('an import of %s is refused there', (specifier, expected) => {
  const others = { 'outside.js': '', 'node_modules/reader/index.js': "require('fs');" };
  write({ ...TOWN, ...others, 'm/logic.ts': `\nimport '${specifier}';\n${LOGIC}` });
  expect(folder.run('validate', 'm/s.xml').stderr).toMatch(expected);
});

test('a table outside the folder, also behind a link, needs --root', () => {
  write({ ...TOWN, 'data/p.csv': 'age\n7\n', 'm/s.xml': town('link.csv') });
  symlinkSync(folder.path('data/p.csv'), folder.path('m/link.csv'));
  for (const words of [['run'], ['sweep', '-o', 'out'], ['build', '-o', 'p.html']])
    expect(folder.run(...words, 'm/s.xml').stderr).toMatch(/link.csv cannot be read: it lies outside[^]*--root/);
  expect(sumOf('--root', 'data')).toBe(7 + 1);
});

test('an output does not replace a table', () => {
  write(TOWN);
  expect(folder.run('run', 'm/s.xml', '--stats', 'm/people.csv').status).toBe(2);
  expect(folder.read('m/people.csv')).toBe(TOWN['m/people.csv']);
});

test('init copies the epidemic with its table', () => {
  folder.run('init', 'mine', '--from', 'epidemic');
  expect(JSON.parse(folder.run('run', 'mine', '--json', '--steps', '1').stdout).counts).toEqual({ Person: 500 });
});

test('with the declarations, TypeScript accepts a script and finds its mistakes', () => {
  write({
    ...TOWN,
    'm/wrong.ts': "import { Global, Sim } from 'aorsim/script';\nSim.all('Person')[0].aeg;\nGlobal.sum = 'x';",
  });
  expect(folder.run('types', 'm/s.xml').status).toBe(0);
  const names = ['aorsim.d.ts', 'logic.ts', 'wrong.ts'].map((name) => folder.path(`m/${name}`));
  const program = ts.createProgram(names, { strict: true, types: [], lib: ['lib.es5.d.ts'] });
  const found = names.map((name) => ts.getPreEmitDiagnostics(program, program.getSourceFile(name)));
  expect(found.map((each) => each.map(({ messageText }) => messageText))).toEqual([
    [],
    [],
    [expect.stringContaining('aeg'), expect.stringContaining("'string' is not assignable")],
  ]);
});

test('under a debugger, a line of a script and one of a snippet map to the code that runs them', () => {
  write(TOWN);
  const program = `const inspector = require('node:inspector'), session = new inspector.Session();
    session.connect();
    session.on('Debugger.scriptParsed', ({ params: { url, sourceMapURL, scriptId } }) => url.endsWith('s.xml.js') &&
      session.post('Debugger.getScriptSource', { scriptId }, (_, { scriptSource }) => console.log(JSON.stringify([sourceMapURL, scriptSource]))));
    session.post('Debugger.enable');
    require(${JSON.stringify(`${__dirname}/../../dist/index.js`)}).compileFile('m/s.xml');`;
  const { stdout } = spawnSync(process.execPath, ['--inspect=127.0.0.1:0', '-e', program], { cwd: folder.path('') });
  const [address, code] = JSON.parse(stdout);
  const map = new TraceMap(Buffer.from(address.split(',')[1], 'base64').toString());
  const codeAt = (file, line) => {
    const needle = { source: pathToFileURL(folder.path(file)).href, line, column: 0, bias: -1 };
    return code.split('\n')[allGeneratedPositionsFor(map, needle)[0].line - 1];
  };
  expect(codeAt('m/logic.ts', 3)).toContain('.reduce(');
  const ruleLine = town()
    .split('\n')
    .findIndex((line) => line.includes('Logic.total'));
  expect(codeAt('m/s.xml', ruleLine + 1)).toContain('.total()');
});

describeInBrowser('in a browser', (open) => {
  const hashIn = (page) => page.evaluate(() => (aorsim.simulation.run(), aorsim.simulation.summary().stateHash));
  const hashInNode = () => JSON.parse(folder.run('run', 'm/s.xml', '--json').stdout).stateHash;

  test('a page with a package runs as the command does', async () => {
    write(WITH_PACKAGE);
    folder.run('build', 'm/s.xml', '-o', 'page.html');
    expect(await hashIn(await open(folder.path('page.html')))).toBe(hashInNode());
  });

  test('the editor runs tables, scripts and networks, and says that it has no packages', async () => {
    write({ ...TOWN, 'other/s.xml': town(), 'other/logic.ts': WITH_PACKAGE['m/logic.ts'] });
    folder.run('build', 'm', '--editor', '-o', 'site.html');
    const page = await open(folder.path('site.html'));
    await page.getByRole('link', { name: 'Town' }).click();
    await sceneTitled(page, 'Town');
    folder.write('town.html', (await downloadOf(page, () => button(page, 'Export page').click())).text);
    expect(await hashIn(await open(folder.path('town.html')))).toBe(hashInNode());
    await openFiles(page, ...['other/s.xml', 'other/logic.ts', 'm/people.csv'].map(folder.path));
    await problem(page, 'the editor has neither npm packages').waitFor();
  });
});
