// What code keeps in properties comes back as it was, or the snapshot is refused with its place.
import { ball, partsOf, wall } from '../support/mechanics.ts';
import { attribute, snippet } from '../support/parts.ts';
import { eachStep, start } from '../support/scenario.ts';

const HOLDER = {
  steps: 2,
  types: `<ObjectType name="Box">${attribute('kept', 'String')}</ObjectType>`,
  initial: '<Object type="Box" id="1"/><Object type="Box" id="2"/>',
};

async function afterStoring(expression, reading = 'null', parts = {}) {
  const store = `const box = Sim.get(1); if (Sim.step === 1) box.kept = ${expression};`;
  const run = await start({
    ...HOLDER,
    rules: eachStep(`${store} else { const v = box.kept; Sim.log(${reading}); }`),
    ...parts,
  });
  run.sim.step();
  return run;
}

function printedAfterRestoring({ model, sim }) {
  const printed = [];
  model.restore(sim.snapshot(), { onLog: (line) => printed.push(line) }).run();
  return printed;
}

test.each([
  [
    '[-0, NaN, -Infinity, 2 ** 31, -(2 ** 31), 5e-324]',
    '1 / v[0], v.slice(1).join()',
    '-Infinity NaN,-Infinity,2147483648,-2147483648,5e-324',
  ],
  [
    '["\\ud83d", "", -123456789012345678901n]',
    'v[0].charCodeAt(0), v[1].length, v[2] + 1n',
    '55357 0 -123456789012345678900',
  ],
  ['((a) => [a, a, {}])({})', 'v[0] === v[1], v[0] === v[2]', 'true false'],
  ['((m) => m.set(m, new Set([m, box])))(new Map())', 'v.get(v).has(v), v.get(v).has(box)', 'true true'],
  ['Object.assign(new Array(4), { 2: 1, best: 7 })', 'v.length, 0 in v, v[2], v.best', '4 false 1 7'],
  ['JSON.parse(\'{ "__proto__": 1, "b": 2, "a": 3 }\')', 'Object.keys(v).join()', '__proto__,b,a'],
  ['Object.create(null)', '"toString" in v', 'false'],
  ['Object.freeze({ a: 1 })', 'Object.isFrozen(v), v.a', 'true 1'],
  ['new Float32Array([0.1, 2])', 'v[0] === Math.fround(0.1), v.length', 'true 2'],
  ['((r) => (r.test("a/a"), r))(/a\\//gi)', 'v.source, v.flags, v.lastIndex', 'a\\/ gi 2'],
  [
    '[Sim, Global, Random, Math.random]',
    'v[0] === Sim, v[1] === Global, v[2] === Random, v[3] === Math.random',
    'true true true true',
  ],
  ['((other) => ((other.kept = 9), Sim.destroy(other), other))(Sim.get(2))', 'v.id, v.kept, Sim.get(2)', '2 9 null'],
])('%s', async (expression, reading, expected) => {
  expect(printedAfterRestoring(await afterStoring(expression, reading))).toEqual([expected]);
});

test('a chain of any length needs no stack', async () => {
  const chain = 'Array.from({ length: 100000 }).reduce((next) => ({ next }), null)';
  const run = await afterStoring(chain, '(() => { let n = 0; for (let at = v; at; at = at.next) n++; return n; })()');
  expect(printedAfterRestoring(run)).toEqual(['100000']);
});

test.each([
  ['() => 1', 'kept of Box 1 holds a function'],
  ['{ plan: [0, { then() {} }] }', 'kept.plan[1].then of Box 1 holds a function'],
  ['new Map([["key", Symbol()]])', 'kept[key] of Box 1 holds a symbol'],
  ['new WeakMap()', 'kept of Box 1 holds a WeakMap'],
  ['[[1].values()]', 'kept[0] of Box 1 holds an Array Iterator'],
  ['new (class extends Array {})()', 'kept of Box 1 holds an instance of a class that is no ComplexDataType'],
  ['[{ get now() { return Math.random(); } }]', 'kept[0] of Box 1 holds an object whose now is computed or hidden'],
  ['new Int8Array(4).subarray(1)', 'kept of Box 1 holds a part of another Int8Array'],
])('%s is refused, and the run goes on', async (expression, message) => {
  const { sim } = await afterStoring(expression);
  expect(() => sim.snapshot()).toThrow(`Step 1 cannot be saved: ${message}.`);
  expect(sim.step()).toBe(true);
});

test('more values than a Map can number are refused, and the run goes on', async () => {
  const { sim } = await afterStoring('Array.from({ length: 2000 }, () => [])');
  // The real limit takes gigabytes to reach.
  const { set } = Map.prototype;
  Map.prototype.set = function (key, value) {
    if (this.size >= 1000) throw new RangeError('Map maximum size exceeded');
    return set.call(this, key, value);
  };
  try {
    expect(() => sim.snapshot()).toThrow('Step 1 cannot be saved: it is too large');
  } finally {
    Map.prototype.set = set;
  }
  expect(sim.step()).toBe(true);
});

test.each([
  ['Global.g = () => 1', 'g of Global'],
  ['Sim.schedule("Ping", { load: () => 1 }, 5)', 'load of a Ping'],
  ['helper = function () {}', 'helper of the undeclared variables'],
])('after %s, the refusal names %s', async (statement, place) => {
  const { sim } = await start({
    steps: 2,
    globals: '<GlobalVariable name="g"/>',
    types: `<CausedEventType name="Ping">${attribute('load', 'String')}</CausedEventType>`,
    rules: eachStep(statement, 'JavaScript'),
  });
  sim.step();
  expect(() => sim.snapshot()).toThrow(`: ${place} holds a function`);
});

test.each([
  ['(function () { var n = 0; T.prototype.f = function () { return ++n; }; })();', true],
  ['{ const n = []; T.prototype.f = () => n.push(1); }', true],
  ['for (const n of ["f", "g"]) T.prototype[n] = () => n;', false],
  ['T.prototype.f = function (xs) { var n = 0; xs.forEach((x) => (n += x)); return n; };', false],
])('the class script %s hides state: %s', async (script, isRefused) => {
  const dataTypes = `<ComplexDataType name="T">${snippet('ClassDef', script, 'JavaScript')}</ComplexDataType>`;
  const { model, sim } = await start({ dataTypes });
  if (isRefused) expect(() => sim.snapshot()).toThrow('a ClassDef keeps n inside a function or a block');
  else expect(model.restore(sim.snapshot()).summary()).toEqual(sim.summary());
});

describe('a curve whose function came from a rule', () => {
  const slope = (code) =>
    start(
      partsOf({
        ms: 50,
        gravity: 10,
        initial: [wall(1, 'curve="0" x0="0" x1="9"'), ball(2, 'x="4" y="0.5"')],
        rules: eachStep(code),
      }),
    );

  test('goes on as it would have, although it is new in every step', async () => {
    const { model, sim } = await slope(
      'const lift = Math.random() / 99; Sim.get(1).curve = (x) => lift + x * Sim.time / 9',
    );
    sim.run(7);
    const restored = model.restore(sim.snapshot());
    expect(restored.summary()).toEqual(sim.summary());
    for (const each of [sim, restored]) each.run();
    expect(restored.summary()).toEqual(sim.summary());
  });

  test('says why it cannot be made longer', async () => {
    const { model, sim } = await slope(
      'if (Sim.step === 1) Sim.get(1).curve = (x) => x / 9; if (Sim.step === 5) Sim.get(1).x1 = 10',
    );
    sim.run(3);
    expect(() => model.restore(sim.snapshot()).run()).toThrow(/holds this curve from x = 0 to 9, but not its function/);
  });
});
