import { link, translate } from '../../src/compiler/compile.ts';
import { readSource, shippedScenarios } from '../../src/node/files.ts';
import { timeLimit } from '../../src/node/time-limit.ts';
import { declaredFunction, global } from '../support/parts.ts';
import { eachStep, scenario } from '../support/scenario.ts';

const guarded = (content) => link(translate({ content, fileName: 'test.xml', guardLoops: true }));

/** The diagnostic that stops it, with the text of its line. */
function stopOf(parts, seconds = 0.2) {
  const text = scenario(parts);
  const model = guarded(text);
  // On a busy machine, time could run out before the first step.
  const simulation = parts.initial ? null : model.createSimulation();
  try {
    timeLimit(model.definition, seconds)(() => (simulation ?? model.createSimulation()).run());
  } catch (error) {
    const [diagnostic] = error.diagnostics;
    return { ...diagnostic, source: text.split('\n')[diagnostic.line - 1] };
  }
  throw new Error('The run went through');
}

test.each([
  ['while (true);'],
  ['for (;;) continue'],
  ['do {} while (true)'],
  ['outer: for (let i = 0; ; i++) while (true) continue outer'],
  ['const list = [1]; for (const each of new Set(list)) while (each) {}'],
  ['while (true) try { while (true) {} } catch {}'],
  ['try { while (true) {} } catch {}'],
  ['const fib = (n) => n < 2 ? n : fib(n - 1) + fib(n - 2); fib(200)'],
  ['while (true) {}', 'JavaScript'],
  ['while (true) {}', 'Java'],
  ['for (int i = 0; i < 5; i = 0) ;', 'Java'],
  ['do { try { while (true) {} } catch (Exception x) {} } while (true);', 'Java'],
])('%s is stopped at its line, in its rule', (loop, language = undefined) => {
  const stop = stopOf({ rules: eachStep(`\n\n${loop}\n`, language) });
  expect(stop).toMatchObject({ code: 'timeout', rule: 'OnStep', step: 1, source: loop });
  expect(stop.message).toContain('0.2 s');
});

test('a loop in a function is laid at the function, and at the rule that called it', () => {
  const globals = declaredFunction('spin()', '\nwhile (true) {}\n', undefined, 'GlobalFunction');
  expect(stopOf({ globals, rules: eachStep('Global.spin()') })).toMatchObject({
    rule: 'OnStep',
    source: 'while (true) {}',
  });
});

test('the building of the initial state is stopped too', () => {
  const stop = stopOf({
    globals: [global('n'), declaredFunction('spin():Integer', '\nfor (;;) {}\n', undefined, 'GlobalFunction')],
    initial: '<GlobalVariable name="n"><ValueExpr>Global.spin()</ValueExpr></GlobalVariable>',
  });
  expect(stop).toMatchObject({ code: 'timeout', step: 0, source: 'for (;;) {}' });
});

test('so is a run of too many steps, with no code at all', () => {
  expect(stopOf({ steps: 1e15 })).toMatchObject({ code: 'timeout', step: expect.any(Number) });
});

test('code that passes no guard is terminated, and its rule named', () => {
  const stop = stopOf({ rules: eachStep("/(a+)+b/.test('a'.repeat(80))") });
  expect(stop).toMatchObject({ code: 'timeout', rule: 'OnStep', step: 1 });
});

test('the watchdog needs no termination, and a model runs again after it has barked', () => {
  const model = guarded(scenario({ globals: global('n'), rules: eachStep('while (Global.n === 1) {}') }));
  const run = (n, seconds) =>
    model.definition.watchdog.within(seconds, () => model.createSimulation({ set: { n } }).step());
  expect(() => run(1, 0.05)).toThrow('time limit');
  expect(run(0, 600)).toBe(true);
});

test.each(shippedScenarios())('guards change neither the state nor the places of %s', (name) => {
  const [plain, watched] = [false, true].map((guardLoops) => {
    const model = link(translate({ ...readSource(name), guardLoops }));
    const simulation = model.createSimulation({ seed: 1, steps: 5, onLog: () => {} });
    simulation.run();
    return [simulation.summary(), model.definition.places];
  });
  expect(watched).toEqual(plain);
});
