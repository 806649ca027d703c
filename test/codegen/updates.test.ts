// The statements of UPDATE-ENV.
import {
  MANY,
  always,
  attribute,
  declaredFunction,
  events,
  global,
  log,
  otherwise,
  slot,
  snippet,
  then,
  updates,
  value,
} from '../support/parts.ts';
import { doing, faultOf, play, printedBy, rule } from '../support/scenario.ts';

const BOX = [
  attribute('a'),
  attribute('b', 'Integer', 'minValue="0" maxValue="10"'),
  attribute('list', 'Integer', MANY),
  '<ReferenceProperty name="other" type="Box"/>',
  declaredFunction('mix(tens:Integer, ones:Integer)', 'this.a = 10 * tens + ones'),
];
const world = (body, more = {}) => ({
  globals: [global('g', 'Integer', 'initialValue="4" maxValue="9"'), global('all', 'String', MANY)],
  types: [
    `<ObjectType name="Box">${BOX.join('')}</ObjectType><ObjectType name="Crate" superType="Box"/><ObjectType name="Bag"/>`,
    `<CausedEventType name="E">${attribute('n')}</CausedEventType>`,
  ],
  initial: [
    `<Object type="Crate" id="1">${slot('list', '[1, 2, 3]')}</Object>`,
    '<Object type="Box" id="2"/><Object type="Bag" id="3"/>',
  ],
  rules: rule(null, `<FOR objectVariable="o" objectType="Box" objectIdRef="1"/>${body}`),
  ...more,
});
const updating = (...statements) => world(always(updates(...statements)));
const editing = (...children) => updating(`<UpdateObject objectVariable="o">${children.join('')}</UpdateObject>`);
const edited = async (...children) => (await play(editing(...children))).object(1);
const ids = ({ sim }) => sim.objects().map(({ id }) => id);

test('the children of an update run in document order, each seeing the one before', async () => {
  expect(
    await edited(
      '<Increment property="a" value="5"/>',
      slot('a', 'o.a * 2'),
      '<Decrement property="a" value="3"/>',
      slot('b', 'o.a'),
    ),
  ).toMatchObject({ a: 7, b: 7 });
});

test('a slot takes its value from a property, a global or an object variable', async () => {
  const slots = [
    ['a', '<PropertyValueExpr entityVariable="o" property="id"/>'],
    ['b', '<GlobalVariableValueExpr variable="g"/>'],
    ['other', '<ObjectValueExpr objectVariable="o"/>'],
  ];
  expect(await edited(...slots.map(([name, child]) => `<Slot property="${name}">${child}</Slot>`))).toMatchObject({
    a: 1,
    b: 4,
    other: 1,
  });
});

test('a literal is read as the type of its property', async () => {
  expect(await edited('<Slot property="other" value="2"/>', '<Slot property="list" value=" 5 "/>')).toMatchObject({
    other: 2,
    list: [5],
  });
  expect(await edited('<Slot property="other" value="null"/>')).toMatchObject({ other: null });
});

test("a slot's literal wins over its expression, with a warning", async () => {
  const { object, model } = await play(editing(`<Slot property="a" value="1">${value('2')}</Slot>`));
  expect([object(1).a, model.warnings]).toMatchObject([1, [{ code: 'no-effect' }]]);
});

test('every write beyond a bound stores the bound', async () => {
  expect((await edited('<Decrement property="b" value="1"/>')).b).toBe(0);
  expect(
    await printedBy(
      updating(
        '<IncrementGlobalVariable name="g" value="50"/>',
        log('Global.g, (o.setB(11), o.b), (o.b = -1, o.getB())'),
      ),
    ),
  ).toEqual(['9 10 0']);
});

test('an object is updated through an expression', async () => {
  const { object } = await play(
    updating(
      `<UpdateObject>${snippet('ObjectRef', 'Sim.get(2)', undefined, 'objectType="Box"')}${slot('a', 6)}</UpdateObject>`,
    ),
  );
  expect(object(2).a).toBe(6);
});

test.each([
  ['<AddFirst itemValue="9"/>', [9, 1, 2, 3]],
  [`<AddLast>${snippet('ItemExpr', '4 + 5')}</AddLast>`, [1, 2, 3, 9]],
  [`<AddAll>${snippet('ListExpr', 'o.list')}</AddAll>`, [1, 2, 3, 1, 2, 3]],
  ['<AddLast itemValue="2"/><Remove itemValue="2"/>', [1, 3, 2]],
  ['<Set indexValue="1" itemValue="9"/>', [1, 9, 3]],
  ['<Insert indexValue="3" itemValue="9"/>', [1, 2, 3, 9]],
  ['<RemoveFirst itemVariable="taken"/><AddLast itemVariable="taken"/>', [2, 3, 1]],
  ['<RemoveLast/>', [1, 2]],
])('the list edit %s gives %j', async (edits, list) => {
  expect((await edited(`<MultiValuedSlot property="list">${edits}</MultiValuedSlot>`)).list).toEqual(list);
});

test('a removed item is known for the rest of the rule', async () => {
  const removal = updates(
    '<UpdateObject objectVariable="o"><MultiValuedSlot property="list"><RemoveLast itemVariable="last"/></MultiValuedSlot></UpdateObject>',
  );
  expect(await printedBy(world(`${always(removal)}<IF>last === 3</IF>${then(log('last'))}`))).toEqual(['3']);
});

test('removing from an empty list stops the run at that element', async () => {
  expect(
    (
      await faultOf(
        updating('<UpdateMultiValuedGlobalVariable name="all"><RemoveFirst/></UpdateMultiValuedGlobalVariable>'),
      )
    ).source,
  ).toMatch(/^<RemoveFirst/);
});

test('globals are assigned and edited, and an expression wins over a literal', async () => {
  const statements = [
    `<UpdateGlobalVariable name="g" value="1">${value('2')}</UpdateGlobalVariable>`,
    '<UpdateMultiValuedGlobalVariable name="all"><AddLast itemValue="x y"/></UpdateMultiValuedGlobalVariable>',
  ];
  expect(await printedBy(updating(...statements, log('Global.g, Global.all')))).toEqual(['2 ["x y"]']);
});

test('a call matches its arguments by name, and reaches inherited functions', async () => {
  const operands = `<Argument parameter="ones" value="2"/><Argument parameter="tens">${value('Global.g')}</Argument>`;
  expect((await edited(`<Call procedure="mix">${operands}</Call>`)).a).toBe(42);
  expect((await play(updating(`<Call procedure="mix" contextObjectVariable="o">${operands}</Call>`))).object(1).a).toBe(
    42,
  );
});

test('updates of a range come after the others, and destructions of a range last', async () => {
  const run = await play(
    updating(
      '<DestroyObjects objectType="Box" rangeStartID="2" rangeEndID="5"/>',
      `<UpdateObjects objectType="Box" objectVariable="each" rangeStartID="1" rangeEndID="3">${slot('a', '(Sim.log(i, each.a), 0)')}</UpdateObjects>`,
      `<UpdateObject objectVariable="o">${slot('a', 5)}</UpdateObject>`,
    ),
  );
  expect([run.printed, ids(run)]).toEqual([['1 5', '2 0'], [1]]);
});

test('created objects exist at once, and their variable lasts for the rest of the rule', async () => {
  const creation = `<Create><Object type="Box" objectVariable="made">${slot('a', 8)}</Object><Objects type="Bag" rangeStartID="7" rangeEndID="8"/></Create>`;
  expect(
    await printedBy(
      world(`${always(updates(creation))}<IF>made.a === 8</IF>${then(log('made.id, Sim.count("Bag")'))}`),
    ),
  ).toEqual(['-1 3']);
});

test('in each branch, the name of a created object means the one made there', async () => {
  const making = (a) =>
    updates(
      `<Create><Object type="Box" name="parcel">${slot('a', a)}${slot('b', 'parcel.getA() + 1', 'Java')}</Object></Create>`,
      log('parcel.b'),
    );
  expect(
    await printedBy(world(`<IF>Sim.step === 1</IF>${then(making(1))}${otherwise(making(5))}`, { steps: 2 })),
  ).toEqual(['2', '6']);
});

test.each([
  ['<DestroyObject objectVariable="o"/>', [2, 3]],
  ['<DestroyObject objectVariable="o" objectIdRef="2"/>', [1, 3]],
  [`<DestroyObject objectIdRef="2">${snippet('ObjectIdRef', '3')}</DestroyObject>`, [1, 2]],
  [`<DestroyObject objectIdRef="2">${snippet('ObjectRef', 'o')}</DestroyObject>`, [2, 3]],
  ['<DestroyObject objectIdRef="99"/><DestroyObject objectIdRef="2"/><DestroyObject objectIdRef="2"/>', [1, 3]],
  ['<DestroyObject objectIdRef="1"/><Create><Object type="Bag" id="1"/></Create>', [2, 3, 1]],
])('%s leaves %j', async (statements, left) => {
  expect(ids(await play(updating(statements)))).toEqual(left);
});

test('a deferred destruction waits for the events of its branch, and the object stays readable', async () => {
  const body = always(
    updates('<DestroyObject objectVariable="o" deferred="true"/>'),
    events(`<CausedEventExpr eventType="E">${slot('n', 'Sim.count("Box")')}</CausedEventExpr>`),
  );
  const parts = world(`${body}<IF/>${then(log('Sim.count("Box"), o.list'))}`, { steps: 2 });
  expect(await printedBy({ ...parts, rules: [parts.rules, rule('E', doing('Sim.log(e.n)'))] })).toEqual([
    '1 [1,2,3]',
    '2',
  ]);
});
