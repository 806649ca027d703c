// A slip of the hand is named, and before whatever follows from it.
import { problemsOf, scenario } from '../support/scenario.ts';

describe('a missing closing quote', () => {
  const text = scenario({
    statistics: `<Variable name="a" expr='1 > 0 ? 1 : 0'/>\n<Variable name="b"><Source><ValueExpr language="Java">1</ValueExpr></Source></Variable>`,
    types: '<ObjectType name="Box"\n  superType="Box" />',
  });
  const values = [...text.matchAll(/(\w+)=(["']).*?\2/g)].map((found) => [found[0], found[1], found.index]);

  test.each(values)('of %s is named at its attribute', async (whole, name, at) => {
    const end = at + whole.length;
    const [first] = await problemsOf(text.slice(0, end - 1) + text.slice(end));
    expect(first).toMatchObject({
      message: `The value of ${name} has no closing quote`,
      source: expect.stringMatching(`^${name}=`),
    });
  });

  test.each(['a < b', 'a > 1 &amp;&amp; b<c'])('is not blamed for the bare mark in "%s"', async (expr) => {
    const [first] = await problemsOf({ statistics: `<Variable name="a" expr="${expr}"/>` });
    expect(first.hint).toContain('&lt;');
  });
});

test.each([
  ['<ObjektType name="Box"/>', '<Object type="Box"/>', 'ObjektType'],
  ['<ObjectType nome="Box"/>', '<Object type="Box"/>', 'nome'],
])('the misspelling in %s comes first', async (types, initial, word) => {
  const statistics = '<Variable name="n"><Source><ObjectTypeExtensionSize objectType="Box"/></Source></Variable>';
  const problems = await problemsOf({ statistics, types, initial });
  expect(problems.length).toBeGreaterThan(1);
  expect(problems[0].message).toContain(word);
});
