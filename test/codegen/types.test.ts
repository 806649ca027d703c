// What declarations generate: accessors, static and multi-valued properties, enumerations and complex datatypes.
import {
  MANY,
  agentUpdates,
  always,
  attribute,
  declaredFunction,
  enumeration,
  global,
  output,
  problemOf,
  slot,
  snippet,
  value,
} from '../support/parts.ts';
import { play, reaction } from '../support/scenario.ts';

const one = (members, more = {}) => ({
  types: `<ObjectType name="T">${members}</ObjectType>`,
  initial: '<Object type="T" id="1"/><Object type="T" id="2"/>',
  ...more,
});
const withObject = (statements, parts) => output(`const o = Sim.get(1); ${statements}`, undefined, parts);

test('fields and accessors are one storage, and a setter with no argument does nothing', async () => {
  const parts = one(attribute('INIT_PRICE') + attribute('hasEggs', 'Boolean'));
  expect(
    await withObject(
      'o.setINIT_PRICE(3); o.setINIT_PRICE(); o.hasEggs = true; Sim.log(o.INIT_PRICE, o.isHasEggs(), o.getHasEggs())',
      parts,
    ),
  ).toEqual(['3 true true']);
});

test('a function named like an accessor wins in code, also in a subtype, and a slot still writes the property', async () => {
  const types = [
    `<ObjectType name="T">${attribute('angle')}${declaredFunction('getAngle():Integer', 'return this.angle * 2')}</ObjectType>`,
    '<ObjectType name="S" superType="T"/>',
  ];
  expect(
    await withObject('Sim.log(o.getAngle())', {
      types,
      initial: `<Object type="S" id="1">${slot('angle', 4)}</Object>`,
    }),
  ).toEqual(['8']);
});

test('a property and a function may share a name', async () => {
  const parts = one(
    attribute('size', 'Integer', 'initialValue="3"') + declaredFunction('size():Integer', 'return size + 1;', 'Java'),
  );
  expect(await withObject('Sim.log(o.size(), o.getSize())', parts)).toEqual(['4 3']);
});

test.each(['pos', 'v', 'a', 'speed', 'radius', 'type'])(
  'a declared property %s wins over what a body has built in',
  async (name) => {
    const parts = {
      space: '<TwoDimensional xMax="9" yMax="9"/>',
      types: `<PhysicalObjectType name="T">${attribute(name)}</PhysicalObjectType>`,
      initial: `<PhysicalObject type="T" id="1">${slot(name, 6)}</PhysicalObject>`,
    };
    expect(
      await withObject(`Sim.log(o.${name}, o.get${name[0].toUpperCase()}${name.slice(1)}(), o.width)`, parts),
    ).toEqual(['6 6 0']);
  },
);

test("a subtype's bounds hold only for it", async () => {
  const types = [
    `<ObjectType name="T">${attribute('n')}</ObjectType>`,
    '<ObjectType name="S" superType="T"><InheritedAttributeSettings attribute="n" maxValue="5"/></ObjectType>',
  ];
  const { sim } = await play({
    types,
    initial: ['T', 'S'].map((type) => `<Object type="${type}">${slot('n', 9)}</Object>`),
  });
  expect(sim.objects().map(({ n }) => n)).toEqual([9, 5]);
});

test("an inherited property starts within the subtype's bounds", async () => {
  const types = [
    `<ObjectType name="T">${attribute('n')}</ObjectType>`,
    '<ObjectType name="S" superType="T"><InheritedAttributeSettings attribute="n" minValue="5"/></ObjectType>',
  ];
  const { sim } = await play({ types, initial: '<Object type="T"/><Object type="S"/>' });
  expect(sim.objects().map(({ n }) => n)).toEqual([0, 5]);
});

test('no type can take the name Physical, by which searches mean every body', async () => {
  expect(await problemOf({ types: '<ObjectType name="Physical"/>' })).toMatchObject({ code: 'reserved-name' });
});

test('a static property has one value for its type, and for each run its own', async () => {
  const members =
    attribute('total', 'Integer', 'isStatic="true" initialValue="1" maxValue="7"') +
    declaredFunction('twice():Integer', 'return 2 * getTotal();', 'Java', 'Function', 'isStatic="true"');
  const rules =
    '<EnvironmentRule name="R"><ON-EACH-SIMULATION-STEP/><DO><Code>Sim.get(1).total++; Sim.log(T.getTotal()); T.setTotal(99); Sim.log(Sim.get(2).total, T.twice())</Code></DO></EnvironmentRule>';
  const { model, printed } = await play(one(members, { rules }));
  model.createSimulation({ onLog: (line) => printed.push(line) }).run();
  expect(printed).toEqual(['2', '7 14', '2', '7 14']);
});

test('the initial value of a static property may use a global', async () => {
  const parts = one(attribute('total', 'Integer', 'isStatic="true" initialValue="2 * Global.g"'), {
    globals: global('g', 'Integer', 'initialValue="4"'),
  });
  expect(await withObject('Sim.log(o.total)', parts)).toEqual(['8']);
});

test('a multi-valued property has all three generations of accessors', async () => {
  const statements =
    'o.addMark(5); o.addAllMark([6, 7]); Sim.log(o.removeMark(0), o.removeMark(9), o.getMark(1), o.getMark(9), o.getMark() === o.getAllMark(), o.getMarks())';
  expect(await withObject(statements, one(attribute('mark', 'Integer', MANY)))).toEqual(['5 null 7 null true [6,7]']);
});

test('bounds on a list leave it a list, with a warning', async () => {
  const parts = one(attribute('marks', 'Integer', `${MANY} minValue="1"`));
  expect((await play(parts)).object(1).marks).toEqual([]);
  expect(await problemOf(parts)).toMatchObject({ severity: 'warning', code: 'no-effect' });
});

describe('an enumeration', () => {
  const parts = (literal) =>
    one(`<EnumerationProperty name="way" type="compass" initialValue="${literal}"/>`, {
      dataTypes: enumeration('compass', 'EAST', 'WEST'),
    });

  test.each(['WEST', 'compass.WEST'])('has the literal %s', async (literal) => {
    expect(await withObject('Sim.log(o.way === compass.WEST, o.way === compass.EAST)', parts(literal))).toEqual([
      'true false',
    ]);
  });

  test('has no others', async () => {
    expect(await problemOf(parts('WETS'))).toMatchObject({ severity: 'error', hint: expect.stringContaining('WEST') });
  });
});

describe('a complex datatype', () => {
  const pair = (members = '') => ({
    dataTypes: `<ComplexDataType name="Pair">${attribute('a', 'Integer', 'initialValue="1"')}${attribute('b')}${members}</ComplexDataType>`,
  });
  const constructor = (body, language) =>
    `<Constructor><Parameter name="n" type="Integer"/>${snippet('Body', body, language)}</Constructor>`;

  test('takes no arguments, or its properties in order', async () => {
    expect(await output('Sim.log(new Pair(), new Pair(3, 4))', undefined, pair())).toEqual([
      '{"a":1,"b":0} {"a":3,"b":4}',
    ]);
  });

  test('runs the constructor that fits the number of arguments', async () => {
    const members = `<DefaultConstructor>${snippet('Def', 'b = 7;', 'Java')}</DefaultConstructor>${constructor('this.b = n / 2;', 'Java')}`;
    expect(await output('Sim.log(new Pair().b, new Pair(9).b)', undefined, pair(members))).toEqual(['7 4']);
  });

  test('runs only its first constructor in the older JavaScript', async () => {
    const members =
      constructor('var n = n || 5; this.b = n;', 'JavaScript') + constructor('this.b = -1;', 'JavaScript');
    const statements = 'var Pair = sim.model.dataTypes.Pair; Sim.log(new Pair().b, new Pair(2).b, new Pair(3, 4).b)';
    expect(await output(statements, 'JavaScript', pair(members))).toEqual(['5 2 3']);
  });

  test('may replace its getter and setter', async () => {
    const members = `<Getter property="a">${snippet('Body', 'return this.a * 10')}</Getter><Setter property="a">${snippet('Body', 'this.a = a + 1')}</Setter>`;
    expect(await output('const p = new Pair(); p.setA(4); Sim.log(p.getA())', undefined, pair(members))).toEqual([
      '50',
    ]);
  });

  test('is passed by reference, is null at first, and has its functions called by position', async () => {
    const call = `<UpdateComplexDataPropertyValue complexDataProperty="pair" procedure="put"><Argument>${value('2')}</Argument><Argument>${value('3')}</Argument></UpdateComplexDataPropertyValue>`;
    const properties = ['pair', 'same', 'none']
      .map((name) => `<ComplexDataProperty name="${name}" type="Pair"/>`)
      .join('');
    const { object } = await play({
      ...pair(declaredFunction('put(b:Integer, a:Integer)', 'this.a = a; this.b = b;', 'Java')),
      types: `<AgentType name="A">${properties}${reaction(null, always(agentUpdates(slot('pair', 'new Pair()'), slot('same', 'me.pair'), call)))}</AgentType>`,
      initial: '<Agent type="A" id="1"/>',
    });
    expect(object(1)).toMatchObject({ same: { a: 3, b: 2 }, none: null });
  });

  test('that a script defines inherits from its supertype, and each property starts with a fresh one', async () => {
    const script =
      'var made = 0; sim.model.dataTypes.Counter.prototype.next = function () { this.count = ++made; return this.getA() + made; };';
    const dataTypes = [
      pair().dataTypes,
      `<ComplexDataType name="Counter" superType="Pair">${snippet('ClassDef', script, 'JavaScript')}</ComplexDataType>`,
    ];
    const parts = one('<ComplexDataProperty name="counter" type="Counter"/>', { dataTypes });
    expect(await withObject('Sim.log(o.counter.next(), Sim.get(2).counter.next(), o.counter.count)', parts)).toEqual([
      '2 3 1',
    ]);
  });

  test('may share its name with an object type', async () => {
    const parts = { ...pair(), types: '<ObjectType name="Pair"/>', initial: '<Object type="Pair" id="1"/>' };
    expect(await output('Sim.log(new Pair().a, Sim.count("Pair"))', undefined, parts)).toEqual(['1 1']);
  });
});
