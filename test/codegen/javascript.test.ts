import { eachStep, printedBy, problemsOf } from '../support/scenario.ts';

test.each([
  ['let a = 3; a **= 2; Sim.log(a, 2 ** /* ** */ 3 ** 2, (-2) ** (3));', '9 512 -8'],
  ['const a = [2, 3]; let i = 0; a[i++] **= 1 + 2; Sim.log(a, i);', '[8,3] 1'],
  ['const all = [{ m: 2 }, { m: 3 }], last = all[1]; Sim.log((all.pop()).m **= 2 ** 1, last.m, all.length);', '9 9 1'],
  ['Sim.log(2n ** 64n);', '18446744073709551616'],
])('%s raises as JavaScript does', async (text, expected) => {
  expect(await printedBy({ rules: eachStep(text) })).toEqual([expected]);
});

test.each([
  ['function area(a, b) { return(a + b) ** 2; } Sim.log(area(1, 2));', '9'],
  ['switch (8) { case(1 + 1) ** 3: Sim.log(typeof(Sim).step, void(Math).max(0, 1)); }', 'number undefined'],
  ['for (const n of[1 + 1][0] ** 2 > 3 ? [4] : []) Sim.log(n);', '4'],
  ['const text = (parts) => parts[0]; class A{ get b(){ return"b" } } Sim.log(text`a` + new A().b);', 'ab'],
])('a keyword needs no space after it: %s', async (text, expected) => {
  expect(await printedBy({ rules: eachStep(text) })).toEqual([expected]);
});

test.each(['Random.next', 'Random.below', 'Random.generator', 'Space.index', 'Space.countAt'])(
  '%s is no part of the language',
  async (name) => {
    expect(await problemsOf({ rules: eachStep(`${name}();`) })).toMatchObject([{ code: 'unknown-member' }]);
  },
);

test('a function of the API that is only handed on has no type argument to check', async () => {
  expect(await problemsOf({ rules: eachStep("Sim.log('count:', Sim.count);") })).toEqual([]);
});

test('functions of the API can be handed on', async () => {
  const text = `const draw = Random.uniformInt, create = Sim.create, dt = Sim.dt;
    create('Ant');
    Sim.all().forEach(Sim.destroy);
    [Sim.count() + draw(5, 5) + dt].forEach(console.log);`;
  expect(await printedBy({ types: '<ObjectType name="Ant"/>', rules: eachStep(text) })).toEqual(['6 0 [6]']);
});

test('the API can be taken apart', async () => {
  const text = `const { uniformInt } = Random, { create, count: ants, step } = Sim;
    let log;
    ({ log } = Sim);
    create('Ant');
    log(uniformInt(5, 5), ants('Ant'), step);`;
  expect(await printedBy({ types: '<ObjectType name="Ant"/>', rules: eachStep(text) })).toEqual(['5 1 1']);
});

test('a character reference may have any number of digits', async () => {
  const rules = eachStep("Sim.log('@'.codePointAt(0), '#');").replace('@', ']]>&#x10FFFD;<![CDATA[');
  expect(await printedBy({ rules: rules.replace("'#'", "']]>&#00000065;<![CDATA['") })).toEqual([`${0x10fffd} A`]);
});
