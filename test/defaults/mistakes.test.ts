// Mistakes that JavaScript, or a default, would let pass in silence.
import { compile } from '../../src/index.ts';
import { doing, eachStep, faultOf, play, printedBy, problemsOf, reaction, scenario } from '../support/scenario.ts';

const AORSL = 'version="0.9"';
const MEMBERS = `<Attribute name="age" type="Integer"/><Attribute name="immune" type="Boolean"/><EnumerationProperty name="health" type="Health"/>`;
const TOWN = {
  space: '<TwoDimensionalGrid xMax="2" yMax="2"><GridCellProperty name="grass" type="Float"/></TwoDimensionalGrid>',
  dataTypes: [
    '<Enumeration name="Health"><EnumerationLiteral>S</EnumerationLiteral><EnumerationLiteral>I</EnumerationLiteral></Enumeration>',
    '<ComplexDataType name="Pair"><Attribute name="first" type="Float"/><Attribute name="second" type="Float"/></ComplexDataType>',
  ],
  globals: [
    '<GlobalVariable name="rate"/><GlobalVariable name="word" dataType="String" initialValue="30"/>',
    '<GlobalFunction name="twice"><Parameter name="v"/><Body>return 2 * v;</Body></GlobalFunction>',
  ],
  types: [
    `<PhysicalObjectType name="Person">${MEMBERS}<Attribute name="born" type="Integer" isStatic="true"/>
      <Function name="grow"><Body>this.age++;</Body></Function></PhysicalObjectType>`,
    '<CausedEventType name="Visit"><Attribute name="fee" type="Float"/></CausedEventType>',
  ],
  initial: '<PhysicalObject type="Person" id="1" x="1" y="1"/>',
};
const inRule = (code, more = {}) => ({
  ...TOWN,
  rules: eachStep(`const [p] = Sim.all(); const text = Global.word;\n${code}`),
  ...more,
});
const lineOf = (parts, text) => scenario(parts).split(text)[0].split('\n').length;

describe('a value of the wrong type', () => {
  test.each([
    'p.age = text',
    'p.age += text',
    'p.age ||= text',
    'p.age = p.nothing',
    'p.age = p',
    'p.immune = text',
    'p.immune = 0.3',
    'p.health = text',
    'p.setAge(text)',
    `p['a' + 'ge'] = text`,
    '[p.age] = [text]',
    '({ text: p.age } = { text })',
    'for (p.age of [text]);',
    'Object.assign(p, { age: text })',
    'Sim.all()[0].age = text',
    'Global.rate = text',
    'Person.born = text',
    'Space.cell(1, 1).grass = text',
    'new Pair(1, 2).first = text',
    `Sim.create('Person', { age: text })`,
    `Sim.create('Person', { ...{ health: text } })`,
    `Sim.schedule('Visit', { fee: text })`,
  ])('is an error at its line: %s', async (code) => {
    const parts = inRule(code);
    expect(await faultOf(parts)).toMatchObject({ code: 'wrong-value', line: lineOf(parts, code) });
  });

  test.each([
    `Sim.get(1).age = '30'`,
    'Global.rate = `${1}`',
    `Sim.get(1).health = 'Infected'`,
    `Sim.create('Person', { immune: 'no' })`,
  ])('is found without a run: %s', async (code) =>
    expect(await problemsOf(inRule(code))).toMatchObject([{ severity: 'error', code: 'wrong-value' }]),
  );

  test.each([
    ['a slot', { initial: '<PhysicalObject type="Person"><Slot property="age" expr="Global.word"/></PhysicalObject>' }],
    ['a cell', { initial: '<GridCells><Slot property="grass" value="Global.word"/></GridCells>' }],
    ['a global', { initial: '<GlobalVariable name="rate" expr="Global.word"/>' }],
    ['an event', { initial: '<CausedEvent type="Visit"><Slot property="fee" expr="Global.word"/></CausedEvent>' }],
    [
      'an initial value',
      {
        types: '<ObjectType name="T"><Attribute name="n" type="Float" initialValue="Global.word"/></ObjectType>',
        initial: '<Object type="T"/>',
      },
    ],
    [
      'a self-belief',
      {
        types: `<AgentType name="T"><SelfBeliefAttribute name="n" type="Float"/>${reaction(null, doing('me.n = Global.word'))}</AgentType>`,
        initial: '<Agent type="T"/>',
      },
    ],
  ])('is an error in %s', async (_, more) => {
    const parts = { ...TOWN, ...more };
    expect(await faultOf(parts)).toMatchObject({ code: 'wrong-value', line: lineOf(parts, 'Global.word') });
  });

  test('is no obstacle where the meaning is plain, or the target is no entity', async () => {
    const code = `p.age = 2 > 1; p.immune = p.name && true || null; p.health = Health.I;
      const note = { age: 0 }; note.age = text; [note.immune] = [text]; note['health'] = text;
      Sim.log(p.age, p.immune, p.health, note);`;
    expect(await printedBy(inRule(code))).toEqual(['1 false I {"age":"30","immune":"30","health":"30"}']);
  });

  test('evaluates its target once', async () => {
    const code = `let calls = 0; const next = () => (calls++, p); const key = () => (calls++, 'age');
      next().age = Number(text); next()[key()] += Number(text); [next().age] = [p.age + 1]; Sim.log(calls, p.age);`;
    expect(await printedBy(inRule(code))).toEqual(['4 61']);
  });

  test('may still be written by old JavaScript', async () => {
    const rules = eachStep('Global.rate = "3"; Sim.log(Global.rate + 1);', 'JavaScript');
    expect(await printedBy({ ...TOWN, rules })).toEqual(['31']);
  });

  test.each([`if (p.health === 'Infected') p.age++`, `switch (Sim.get(1).health) { case 'Infected': }`])(
    'is warned of in %s',
    async (code) => {
      expect(await problemsOf(inRule(code))).toMatchObject([
        { severity: 'warning', source: expect.stringMatching(/^'Infected'/) },
      ]);
    },
  );
});

describe('beside a rule in old JavaScript', () => {
  const withOld = (code) => ({
    ...TOWN,
    rules: [eachStep('Sim.get(1).note = 1;', 'JavaScript'), eachStep(`const [p] = Sim.all();\n${code}`)],
  });

  test.each([
    'p.aeg = 3',
    'p.aeg++',
    'p.aeg -= 1',
    '[p.aeg] = [3]',
    `Sim.create('Person', { aeg: 3 })`,
    'Object.assign(p, { aeg: 3 })',
  ])('a misspelt write is still an error: %s', async (code) => {
    expect(await faultOf(withOld(code))).toMatchObject({ code: 'unknown-property', line: lineOf(withOld(code), code) });
  });

  test('modern code can change what the old has stored', async () => {
    expect(await printedBy(withOld('p.note++; p.age++; Sim.log(p.note, p.age)'))).toEqual(['2 1']);
  });
});

describe('a surplus argument', () => {
  test.each([
    ['Random.uniformBoolean(0.01)', '0.01'],
    ['Random.exponential(1, 2)', '2'],
    ['Math.round(1.25, 1)', '1)'],
    ['Math.random(10)', '10'],
    [`Sim.count('Person', 7)`, '7'],
    ['Global.twice(1, 2)', '2'],
    ['Sim.get(1).grow(5)', '5'],
    ['Sim.get(1).forward(1, 90)', '90'],
    ['new Pair(1, 2, 3)', '3'],
  ])('is found without a run: %s', async (code, surplus) => {
    const [problem, ...others] = await problemsOf(inRule(code));
    expect([problem.code, problem.source.slice(0, surplus.length), others]).toEqual([
      'too-many-arguments',
      surplus,
      [],
    ]);
  });

  test('is an error when it happens, where the object is not known', async () => {
    expect(await faultOf(inRule('p.turn(1, 2)'))).toMatchObject({
      code: 'too-many-arguments',
      source: expect.stringMatching(/^p.turn/),
    });
  });

  test('is none for a function that only shares a name, or takes any number', async () => {
    expect(
      await printedBy(inRule('const own = { turn: (a, b) => a + b }; Sim.log(own.turn(1, 2), Math.max(1, 2, 3))')),
    ).toEqual(['3 3']);
  });
});

describe('arithmetic as on paper', () => {
  const withMass = (text) => ({ ...TOWN, initial: `<PhysicalObject type="Person" x="1" y="1" m="${text}"/>` });

  test.each([
    ['1,250.5', /write 1250\.5/],
    ['1.250,5', /write 1250\.5/],
    ['1,000', /1000 .* or 1\.000/],
    ['2 * 1,000', /1000 .* or 1\.000/],
    ['1,000,000', /write 1000000/],
    ['Global.rate * 0,5', /write 0\.5/],
    ['(1,5 + 2) * 3', /write 1\.5/],
    ['Math.sqrt(0,5)', /write 0\.5/],
    ['10^3', /\*\*/],
    ['2 * Global.rate^2', /\*\*/],
  ])('m="%s" is an error', async (text, hint) => {
    const parts = withMass(text);
    expect(await problemsOf(parts)).toMatchObject([
      { severity: 'error', line: lineOf(parts, ' m='), hint: expect.stringMatching(hint) },
    ]);
  });

  test.each([
    ['p.age = 0,5;', 'error'],
    ['if (p.age > 0,5) p.age = 1;', 'error'],
    ['p.age = p.age^2;', 'warning'],
  ])('in code, %s is of severity %s', async (code, severity) => {
    expect(await problemsOf(inRule(code))).toMatchObject([{ severity }]);
  });

  test('commas and exclusive or pass where they are meant', async () => {
    const code = `for (let i = 0, j = 9; i < j; i++, j--) p.age += 1, p.age ^= 1; p.age = p.age ^ (p.age >> 1); Math.max(0,5);`;
    expect(await problemsOf(inRule(code))).toEqual([]);
  });

  test('a setting gets both readings of 1,000', async () => {
    const model = await compile(scenario(TOWN));
    expect(() => model.createSimulation({ set: { rate: '1,000' } })).toThrow(/1000 .* or 1\.000/);
  });
});

describe('physics that would not run as meant', () => {
  const plane = (attributes, more = {}) => ({
    parameters: 'stepDuration="20" timeUnit="ms"',
    space: `<TwoDimensional_LateralView xMax="9" yMax="9" ${attributes}/>`,
    types: '<PhysicalObjectType name="Ball" radius="1"/><PhysicalObjectType name="Dot"/>',
    initial: '<PhysicalObject type="Ball" id="1" x="5" y="5"/>',
    ...more,
  });
  const PHYSICS = 'physics="true"';

  test.each([
    ['gravity without a switch', plane('gravity="9.81"'), 'error', 'gravity='],
    ['the same in AORSL', plane('gravity="9.81"', { root: AORSL }), 'warning', 'gravity='],
    ['a lateral view without a switch', plane(''), 'warning', '<TwoDimensional_L'],
    [
      'a force without a switch',
      plane('', { space: '<TwoDimensional xMax="9" yMax="9"/><Forces><Force fx="1"/></Forces>' }),
      'error',
      '<Force ',
    ],
    [
      'a connector without a switch',
      plane('gravity="0"', { initial: '<PhysicalObject type="Ball" id="1"/><Rod a="1" anchorB="1 1"/>' }),
      'error',
      '<Rod',
    ],
    ['a step without a unit', plane(PHYSICS, { parameters: 'stepDuration="20"' }), 'error', 'stepDuration='],
    [
      'a body without a size',
      plane(PHYSICS, { initial: '<PhysicalObject type="Dot"/>' }),
      'warning',
      '<PhysicalObject type="Dot"',
    ],
    [
      'a box without a height',
      plane(PHYSICS, { initial: '<PhysicalObject type="Dot" width="1"/>' }),
      'warning',
      '<PhysicalObject type="Dot"',
    ],
    [
      'such a body that code creates',
      plane(PHYSICS, { rules: eachStep(`Sim.create('Dot', { x: 1 })`) }),
      'warning',
      '<PhysicalObjectType name="Dot"',
    ],
  ])('is named: %s', async (_, parts, severity, start) => {
    const problems = await problemsOf(parts);
    expect(problems.map((each) => [each.severity, each.source.slice(0, start.length)])).toEqual([[severity, start]]);
  });

  test.each([
    plane('gravity="9.81" physics="false"'),
    plane(PHYSICS, { parameters: 'stepDuration="0.02"' }),
    plane(PHYSICS, { parameters: 'stepDuration="20"', root: AORSL }),
    plane(PHYSICS, { initial: '<PhysicalObject type="Dot"><Slot property="radius" value="1"/></PhysicalObject>' }),
    plane(PHYSICS, { rules: eachStep(`Sim.create('Dot', { radius: 1 })`) }),
    plane(`${PHYSICS} gravity="0"`, { initial: '<PhysicalObject type="Dot"/>' }),
  ])('is not suspected where all is stated: %#', async (parts) => {
    expect(await problemsOf(parts)).toEqual([]);
  });
});

describe('the initial value of a String', () => {
  const holding = (text) => ({ globals: `<GlobalVariable name="team" dataType="String" initialValue="${text}"/>` });

  test.each([`Math.random() > 0.5 ? 'red' : 'blue'`, `'red'`, `'No. ' + 3`, 'Random.uniformInt(1, 6)', 'Global.team'])(
    '%s is warned of',
    async (text) => {
      expect(await problemsOf(holding(text))).toMatchObject([{ severity: 'warning', code: 'code-as-text' }]);
    },
  );

  test.each(['red', `it's red`, 'a + b', 'notes.txt', 'price(1.5)', '3.14', 'Sim'])('%s is text', async (text) => {
    const run = await play({ ...holding(text), rules: eachStep('Sim.log(Global.team)') });
    expect([run.model.warnings, run.printed]).toEqual([[], [text]]);
  });
});
