import fc from 'fast-check';
import { outcomeOf, tries } from '../support/outcome.ts';
import { code, rule, scenario } from '../support/scenario.ts';

const SHARED = {
  atoms: [
    'a',
    'b',
    'o',
    'this',
    'null',
    'true',
    '0',
    '7',
    '1.5',
    '010',
    '"s"',
    "'c'",
    '"</script>"',
    'o.n',
    'o.getN()',
    'this.o',
    'Global.g',
    'Math.PI',
    'constructor',
    '__proto__',
    '$',
    '$at',
    'arguments',
    'yield',
    'let',
  ],
  expressions: [
    'E + E',
    'E / E',
    'E - -E',
    'E < E',
    'E == E',
    'E && E',
    'E >>> E',
    '(E)',
    '!E',
    'E ? E : E',
    'a = E',
    'a += E',
    'E = E',
    'a++',
    '--E',
    'E[E]',
    'E.length',
    'Math.pow(E, E)',
    'o.setN(E)',
    'E /* c */',
    'E // c\n',
  ],
  statements: [
    'E;',
    'E\n',
    'S S',
    '{ S }',
    'if (E) S',
    'if (E) S else S',
    'do S while (false);',
    'while (E) { S break; }',
    'l: S',
    'break;',
    'continue;',
    'break l;',
    'return;',
    'return E;',
    'throw E;',
    'switch (E) { case 1: S default: S }',
    'try { S } finally { S }',
    ';',
  ],
};
const JAVASCRIPT = {
  atoms: ['`t\n`', '/[(]/', '[]', '1n', 'Sim', 'Sim.step', 'new.target', 'undefined'],
  expressions: [
    'E ** E',
    'a **= E',
    'E ?? E',
    'E?.n',
    '(E, E)',
    '({ a, k: E })',
    '[E, ...E]',
    '`${E}`',
    '(x) => E',
    '(() => { S })()',
    'function () { S }',
    'async () => await E',
    'class { f = E; m() { S } }',
    'typeof E',
    'delete E',
    '[a, b] = E',
    '({ a = E } = E)',
    'new E',
    "Sim.create('T', { n: E })",
    "Sim.all('T').filter((x) => E).length",
  ],
  statements: [
    'let c = E;',
    'var a = E;',
    'var o;',
    'const { n, ...r } = E;',
    'function f() { S }',
    'for (const x of E) S',
    'for (var k in E) S',
    'for (let i = 0; i < 2; i++) S',
    'try { S } catch (e) { S }',
    'with (o) S',
    '"use strict";',
  ],
};
const JAVA = {
  atoms: ['1L', '2f', '0x1F', '1_000', "'\\n'", 'Integer.MAX_VALUE', 'T.class', 'super.a', 'function', 'typeof'],
  expressions: [
    '(int) E',
    '(double) E',
    '(T) E',
    'E instanceof T',
    'new int[2]',
    'new int[] { E }',
    'new ArrayList<T>()',
    'E.equals(E)',
    'E.size()',
    'String.valueOf(E)',
    'a /= E',
    'x -> E',
    'T::getN',
    'new T() { }',
  ],
  statements: [
    'int c = E;',
    'double a = E, d;',
    'int function = E;',
    'String[] s = { E };',
    'for (T x : E) S',
    'for (int i = 0; i < 2; i++) S',
    'try { S } catch (Exception e) { S }',
    'System.out.println(E);',
    'assert E;',
    'class K { }',
  ],
};

/** In a form, `E` stands for any expression and `S` for any statement. */
function grammar(own) {
  const all = (part) => [...SHARED[part], ...own[part]];
  return fc.letrec((tie) => {
    const filled = (form) =>
      fc
        .tuple(
          ...form.split(/\b([ES])\b/).map((part) => (part === 'E' || part === 'S' ? tie(part) : fc.constant(part))),
        )
        .map((parts) => parts.join(''));
    const atoms = fc.oneof(fc.constantFrom('a', 'b', '1'), fc.constantFrom(...all('atoms')));
    return {
      E: fc.oneof({ maxDepth: 2 }, atoms, fc.oneof(...all('expressions').map(filled))),
      S: fc.oneof({ maxDepth: 2 }, filled('a = E;'), {
        arbitrary: fc.oneof(...all('statements').map(filled)),
        weight: 4,
      }),
    };
  });
}

function scenarioWith(language, declarations, statement, expression) {
  const attribute = language ? ` language="${language}"` : '';
  return scenario({
    globals: '<GlobalVariable name="g" dataType="Float"/>',
    types: '<ObjectType name="T"><Attribute name="n" type="Integer"/></ObjectType>',
    initial: '<Object type="T"/>',
    rules: rule(
      null,
      `<FOR-ObjectVariable variable="o" objectType="T"/>
      <DO>${code(`${declarations}\n${statement}`, language)}</DO>
      <IF${attribute}><![CDATA[${expression.replace(/\b[ab]\b/g, 'o.n')}]]></IF><THEN/>`,
    ),
  });
}

test.each(['throw []', 'throw Object.create(null)', 'throw new Error()'])('%s ends in a message', (statement) => {
  const { errors } = outcomeOf(scenarioWith(undefined, '', statement, 'true'));
  expect(errors).toMatchObject([{ message: 'The code threw something with no message', step: 1 }]);
});

test.each([
  ['modern JavaScript', undefined, JAVASCRIPT, 'let a = 1, b = 2;'],
  ['the older JavaScript', 'JavaScript', JAVASCRIPT, 'var a = 1, b = 2;'],
  ['Java', 'Java', JAVA, 'int a = 1; double b = 2;'],
])('random %s runs or is refused at a line', (_, language, forms, declarations) => {
  const { E, S } = grammar(forms);
  const snippets = fc.oneof(fc.tuple(S, fc.constant('true')), fc.tuple(fc.constant(''), E));
  let runs = 0;
  const check = ([statement, expression]) => {
    if (outcomeOf(scenarioWith(language, declarations, statement, expression), 1).summary) runs++;
  };
  fc.assert(fc.property(fc.noBias(snippets), check), tries(300));
  // Or else only the refusals would have been tried.
  expect(runs).toBeGreaterThan(100);
});
