// Scripts: the forms of a module, its faults, and its state.
import { link, translate } from '../../src/compiler/compile.ts';
import { loggedBy, modelWith, problemsWith, sourceWith } from '../support/files.ts';
import { eachStep } from '../support/scenario.ts';

const calling = (code, more = {}) => ({
  model: '<Script src="a.ts" as="A"/>',
  globals:
    '<GlobalVariable name="n" dataType="Integer"/><GlobalVariable name="kept" dataType="String" upperMultiplicity="unbounded"/>',
  rules: eachStep(code),
  ...more,
});
const valueOf = (files, code = 'A.f()') => loggedBy(modelWith(calling(`Sim.log([${code}])`), files))[0][0];

test('modules import and export in all forms', () => {
  const files = {
    'a.ts': `import twice, { count, raise as up, type Shape } from './lib/b';
      import * as c from './lib/c.js';
      import data from './d.json';
      import * as api from 'aorsim/script';
      import { Sim as S, Field, Route } from 'aorsim/script';
      enum Kind { one = 1, two }
      class Box { constructor(readonly side: number) {} }
      export * from './lib/c.js';
      export { default as double } from './lib/b';
      export const f = (shape?: Shape) => (up(), [twice(2), count, c.three(), data.k, api.Sim.step, S.dt, Kind.two, new Box(5).side]);`,
    'lib/b.ts': `import { three } from './c.js';
      export interface Shape {}
      export let count = 0;
      export function raise(): void { count += three(); }
      export default (x: number) => 2 * x`,
    'lib/c.js': `import twice from './b.js';\nconst three = () => twice(1) + 1, text = \`a\n  b\`;\nexport { three, text };`,
    'd.json': '{ "k": "v" }',
  };
  expect(valueOf(files, '[A.f(), A.three(), A.double(4), A.text]')).toEqual([
    [4, 3, 3, 'v', 1, 1, 2, 5],
    3,
    8,
    'a\n  b',
  ]);
});

test('its Math is that of snippets, and each simulation has its own instance', () => {
  const code = '[Math.random(), Math.sin(1e9), 1.1 ** 7.3]';
  const files = { 'a.ts': `let calls = 0;\nexport const f = () => ${code}, count = () => ++calls;` };
  expect(valueOf(files)).toEqual(valueOf(files, code));
  const model = modelWith(calling('Sim.log(A.count())', { steps: 2 }), files);
  expect([loggedBy(model), loggedBy(model)]).toEqual([
    [1, 2],
    [1, 2],
  ]);
});

test('a global may start from a script, and a script from a table', () => {
  const parts = calling('Sim.log(Global.n)', {
    model: '<Script src="a.ts" as="A"/><Table name="t" file="t.csv"/>',
    globals: '<GlobalVariable name="n" initialValue="A.rows"/>',
  });
  const files = {
    'a.ts': "import { Table } from 'aorsim/script';\nexport const rows = Table.t.length;",
    't.csv': 'a\n1\n2\n',
  };
  expect(loggedBy(modelWith(parts, files))).toEqual([2]);
});

test.each([false, true])('searches of neighbours work in a script (with guards: %s)', (guardLoops) => {
  const code = `export const near = (me) => Space.near(me, 1.5).filter((o) => o.size > 0).length;
    export function sum(me) {
      let total = 0;
      Space.near(me, 1.5).forEach((o) => { total += o.size; });
      for (const o of Space.near(me, 1.5)) { if (o.size > 1) total++; const get = () => o; get(); }
      return total;
    }
    export default class { static none() {} }`;
  const parts = calling('Sim.log([A.near(Sim.get(2)), A.sum(Sim.get(2))])', {
    space: '<TwoDimensional xMax="9" yMax="9"/>',
    types: '<PhysicalObjectType name="T"><Attribute name="size" type="Float"/></PhysicalObjectType>',
    initial:
      '<PhysicalObjects type="T" rangeStartID="1" rangeEndID="4" x="i" y="1"><Slot property="size" expr="i"/></PhysicalObjects>',
  });
  expect(loggedBy(link(translate({ ...sourceWith(parts, { 'a.ts': code }), guardLoops })))).toEqual([[2, 1 + 3 + 1]]);
});

test('a script catches its own errors as they were thrown', () => {
  const code = `class Mine extends Error {}
    function fail() { throw new Mine(); }
    export function f() { try { fail(); } catch (error) { return error instanceof Mine; } }`;
  expect(valueOf({ 'a.ts': code })).toBe(true);
});

test.each([
  ['export function f(): void {\n  const a: any = null;\n  a.b;\n}', /^a.ts:3:/],
  ["import { g } from './b.js';\nexport const f = () => g();", /^b.js:3:.*plain/],
  ["\n\nthrow new Error('at once');\nexport const f = 1;", /^a.ts:3:.*at once/],
  ['export const f = () => {\n  Global.n = String(1);\n};', /^a.ts:2:.*must be a number/],
])('the fault in %j names its file and line', (code, expected) => {
  expect(() => valueOf({ 'a.ts': code, 'b.js': "export function g() {\n\n  throw 'plain';\n}" })).toThrow(expected);
});

test.each([
  ['export const f = (a: number) =>\n  a +* 2;', /^a.ts:2 error/],
  ["\nimport { g } from './none.js';\nexport const f = g;", /^a.ts:2 error: .\/none.js cannot be read/],
  ["\nimport { h } from './b.js';\nexport const f = h;", /^a.ts:2 error: .\/b.js does not export h/],
  ['export const f = () =>\n  process.exit();', /^a.ts:2 error: There is nothing named process/],
  ['export const f = () =>\n  Sim.cuont();', /^a.ts:2 error: Sim has no member cuont/],
  ['export const f =\n  Space.xMax;', /^a.ts:2 error: There is no space yet/],
  ['export const g = 1;', /^s.xml:\d+ error: A has no member f/],
])('%j is refused at its line', (code, expected) => {
  expect(problemsWith(calling('A.f()'), { 'a.ts': code, 'b.js': 'export const g = 1;' })).toEqual([
    expect.stringMatching(expected),
  ]);
});

describe('a checkpoint', () => {
  const afterAStep = (code, rule = 'A.f()') => {
    const model = modelWith(calling(rule, { steps: 2 }), { 'a.ts': code });
    const sim = model.createSimulation({ onLog() {} });
    sim.step();
    return { model, sim };
  };

  test.each([
    ['let n = 0;\nexport function f() {\n  n++;\n}', 3],
    ['const seen = new Map();\nexport function f() {\n  seen.set(1, 2);\n}', 3],
    ['const a = { b: [{ c: 0 }] };\nexport function f() {\n  a.b[0].c = 1;\n}', 3],
    ['const a = new Float64Array(3);\nexport function f() {\n  const b = a; b[1] = 1;\n}', 1],
    ['const counter = (n) =>\n  () => n++;\nexport const f = counter(0);', 2],
    ['class C {\n  #n = 0;\n  up() { this.#n++; }\n}\nconst c = new C();\nexport const f = () => c.up();', 3],
    ['class C { static n = 0; }\nexport const f = () => C.n++;', 2],
    ['function* all() { yield 1; }\nconst each = all();\nexport const f = () => each.next();', 2],
  ])('is refused after %j, at line %i', (code, line) => {
    expect(() => afterAStep(code).sim.snapshot()).toThrow(
      new RegExp(`^a.ts:${line}:.*cannot be saved.*GlobalVariable`),
    );
  });

  test('is made where scripts only read their own, and what objects hold of theirs keeps its identity', () => {
    const code = `const dice = Random, all = Global, squares = [];
      for (let i = 0; i < 4; i++) squares.push(i * i);
      export const HAWK = { fights: true };
      function* twice(x) { yield x; yield x; }
      export function f() { let sum = 0; [...twice(dice.pick(squares))].forEach((x) => { sum += x; }); all.n += sum; }`;
    const { model, sim } = afterAStep(code, 'A.f(); Global.kept.push(A.HAWK); Sim.log(Global.kept[0] === A.HAWK)');
    const lines = [];
    const restored = model.restore(sim.snapshot(), { onLog: (line) => lines.push(line) });
    for (const each of [sim, restored]) each.run();
    expect([lines, restored.summary()]).toEqual([['true'], sim.summary()]);
    expect(() => afterAStep(`${code} `, 'A.f()').model.restore(sim.snapshot())).toThrow(/--edited/);
  });
});
