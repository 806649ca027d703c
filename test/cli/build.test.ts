import { inflateRawSync } from 'node:zlib';
import { execFileSync } from 'node:child_process';
import { TraceMap, originalPositionFor } from '@jridgewell/trace-mapping';
import { scratchFolder } from '../support/command.ts';
import { eachStep, scenario } from '../support/scenario.ts';

const folder = scratchFolder();

const WALK = {
  steps: 20,
  root: 'scenarioTitle="&lt;/title>&lt;!-- &lt;script> Walk"',
  globals: '<GlobalVariable name="position"/>',
  rules: eachStep('Global.position += Math.sin(Random.normal()) ** 3;\nif (Sim.step > 20) Sim.get(404).x = 1;'),
};
const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split('\n').length;

function runModule(statements) {
  const program = `import { model } from './walk.mjs'; ${statements}`;
  return execFileSync(process.execPath, ['--input-type=module', '-e', program], {
    cwd: folder.path(''),
    encoding: 'utf8',
  }).trim();
}

beforeEach(() => folder.write('private/walk.xml', scenario(WALK)));

test('a minified module gives the run of the command, and still names the line of a fault', () => {
  folder.run('build', 'private/walk.xml', '-o', 'walk.mjs');
  const hash = runModule('const sim = model.createSimulation(); sim.run(); console.log(sim.summary().stateHash);');
  expect(hash).toBe(JSON.parse(folder.run('run', 'private/walk.xml', '--json').stdout).stateHash);
  const fault = runModule(
    'try { model.createSimulation({ steps: 21 }).run(); } catch (error) { console.log(error.message); }',
  );
  expect(fault).toMatch(new RegExp(`^walk\\.xml:${lineOf(scenario(WALK), 'Sim.get(404)')}:20: error`));
});

test('readable code maps back to the line of the XML', () => {
  folder.run('build', 'private/walk.xml', '-o', 'walk.mjs', '--no-minify');
  const code = folder.read('walk.mjs');
  const map = new TraceMap(Buffer.from(code.split('base64,').at(-1), 'base64').toString());
  // The table of places quotes the XML before the code does.
  const line = code.split('\n').findLastIndex((text) => text.includes('get(404)')) + 1;
  const original = originalPositionFor(map, { line, column: code.split('\n')[line - 1].indexOf('get(404)') });
  expect(original).toMatchObject({ source: 'walk.xml', line: lineOf(scenario(WALK), 'Sim.get(404)') });
});

test("a page keeps the scenario's text as text, and carries neither the author's paths nor unused modules", () => {
  folder.run('build', folder.path('private/walk.xml'), '-o', 'walk.html');
  const page = folder.read('walk.html');
  expect([page.match(/<\/title>/g)?.length, page.match(/<\/script/g)?.length, page.includes('<!--')]).toEqual([
    2,
    3,
    false,
  ]);
  const all = page + inflateRawSync(Buffer.from(/"text\/plain">([^<]*)/.exec(page)[1], 'base64')).toString();
  const held = ['private/', 'postBroadphase', 'ArithmeticException', 'notifySimStepStart'].filter((text) =>
    all.includes(text),
  );
  expect(held).toEqual(['notifySimStepStart']);
  expect(page).toContain('Permission is hereby granted');
});

test("validate and build run none of the scenario's code", () => {
  folder.write('loop.xml', scenario({ globals: '<GlobalVariable name="g" initialValue="(() => { for (;;); })()"/>' }));
  expect([folder.run('validate', 'loop.xml').status, folder.run('build', 'loop.xml', '-o', 'loop.js').status]).toEqual([
    0, 0,
  ]);
});

test('a faulty scenario leaves an earlier page as it was', () => {
  folder.write('walk.html', 'earlier');
  folder.write('bad.xml', scenario({ initial: '<Object type="Nothing"/>' }));
  expect([folder.run('build', 'bad.xml', '-o', 'walk.html').status, folder.read('walk.html')]).toEqual([1, 'earlier']);
});

test('validate shows each problem of each file in a frame, with its hint', () => {
  folder.write(
    'bad.xml',
    scenario({ types: '<ObjectType name="Crate"/>', initial: '<Object type="Crat"/>\n<Objekt/>' }),
  );
  const { status, stdout, stderr } = folder.run('validate', 'private/walk.xml', 'bad.xml');
  expect([status, stdout]).toEqual([1, 'private/walk.xml: no problems\nbad.xml: 2 errors, 0 warnings\n']);
  expect(stderr).toContain('>  9 | <Object type="Crat"/>\n     |         ^\n  10 | <Objekt/>\n  Did you mean "Crate"?');
});
