// The variables of a rule, and the order of its parts.
import {
  MANY,
  always,
  attribute,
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
import { doing, printedBy, reaction, rule } from '../support/scenario.ts';

const WORLD = {
  space: '<TwoDimensional xMax="9" yMax="9"/>',
  globals: [global('list', 'Integer', MANY), global('n')],
  types: [
    `<ObjectType name="Box">${attribute('n')}</ObjectType><ObjectType name="Crate" superType="Box"/>`,
    '<AgentType name="Clerk"/><PhysicalObjectType name="Rock"/><PhysicalAgentType name="Dog"/>',
    `<CausedEventType name="E">${attribute('n')}</CausedEventType>`,
  ],
  initial: [
    '<Object type="Box" id="3" name="lid"/><Object type="Crate" id="1"/><Object type="Box" id="2"/>',
    '<Agent type="Clerk" id="4"/><PhysicalObject type="Rock" id="5"/><PhysicalAgent type="Dog" id="6"/>',
    `<GlobalVariable name="list">${value('[7, 8]')}</GlobalVariable>`,
  ],
};
const run = async (body, parts = {}) => (await printedBy({ ...WORLD, rules: rule(null, body), ...parts })).join(' ');
const object = (attributes, children = '', name = 'o') =>
  `<FOR-ObjectVariable variable="${name}" ${attributes}>${children}</FOR-ObjectVariable>`;

test.each([
  ['objectIdRef="2"', '', '2'],
  ['objectName="lid"', '', '3'],
  ['objectName="lid"', snippet('ObjectRef', 'Sim.get(1)'), '1'],
  ['objectName="lid"', snippet('ObjectRef', 'Sim.get(1)') + snippet('ObjectIdRef', '1 + 1'), '2'],
  ['objectType="Box"', '', '3 1 2'],
  ['objectType="Box" rangeStartID="2" rangeEndID="9"', '', '2 3'],
  ['objectType="Box"', snippet('SelectionCondition', 'o.id !== 1'), '3 2'],
  ['objectType="Objekt"', '', '3 1 2 4 5 6'],
  ['objectType="Agent"', '', '4 6'],
  ['objectType="PhysicalAgent"', '', '6'],
  ['objectType="PhysicalObject"', '', '5'],
])('an object variable with %s %s binds %s, in both spellings', async (attributes, children, ids) => {
  expect(await run(object(attributes, children) + doing('Sim.log(o.id)'))).toBe(ids);
  expect(await run(`<FOR objectVariable="o" ${attributes}>${children}</FOR>${doing('Sim.log(o.id)')}`)).toBe(ids);
});

test('a declared type wins over the built-in one of its name', async () => {
  const types = [...WORLD.types, '<ObjectType name="Agent"/>'];
  const initial = [...WORLD.initial, '<Object type="Agent" id="9"/>'];
  expect(await run(object('objectType="Agent"') + doing('Sim.log(o.id)'), { types, initial })).toBe('9');
});

test('a missing object skips the whole rule, but a literal null only declares the variable', async () => {
  const body = `${always(log('"do"'))}<IF>false</IF>${otherwise(log('o'))}`;
  expect(await run(object('objectIdRef="99"') + body)).toBe('');
  expect(await run(object('objectType="Box"', snippet('ObjectRef', ' null ', 'Java')) + body)).toBe('do null');
});

test('loops nest with the first outermost, and each variable may use those before it', async () => {
  const variables = `<FOR-ListItemVariable variable="k" listValuedGlobalVariable="list"/><FOR dataVariable="d">${value('k * 10')}</FOR>
    <FOR-ListItemVariable variable="m">${snippet('ListExpr', '[d + 1, d + 2]')}</FOR-ListItemVariable>`;
  expect(await run(variables + doing('Sim.log(m)'))).toBe('71 72 81 82');
});

test('a loop over a type visits those that are destroyed meanwhile, and not those that are created', async () => {
  expect(
    await run(object('objectType="Box"') + doing('Sim.log(o.id); Sim.destroy(Sim.get(2)); Sim.create("Box")')),
  ).toBe('3 1 2');
});

test('an inner loop too keeps to the objects that were there when the rule started', async () => {
  const loops = object('objectType="Agent"') + object('objectType="Crate"', '', 'c');
  expect(await run(loops + doing('Sim.log(c.id); Sim.create("Crate")'))).toBe('1 1');
});

test('a loop over a list goes over a copy', async () => {
  expect(
    await run(
      `<FOR-ListItemVariable variable="k" listValuedGlobalVariable="list"/>${doing('Sim.log(k); Global.list.length = 0')}`,
    ),
  ).toBe('7 8');
});

test("an agent's rule loops over a list of the agent", async () => {
  const looping = reaction(
    null,
    `<FOR-ListItemVariable variable="k" listItemType="Integer" listValuedAgentProperty="marks"/>${doing('System.out.println(k / 2);', 'Java')}`,
  );
  const types = `<AgentType name="A">${attribute('marks', 'Integer', MANY)}${looping}</AgentType>`;
  expect(await printedBy({ types, initial: `<Agent type="A">${slot('marks', '[3, 9]')}</Agent>` })).toEqual(['1', '4']);
});

test('a selection is tested when the loop reaches the object', async () => {
  expect(
    await run(
      object('objectType="Box"', snippet('SelectionCondition', 'Global.n < 2')) + doing('Global.n++; Sim.log(o.id)'),
    ),
  ).toBe('3 1');
});

test('a random order differs from step to step, and skips the destroyed', async () => {
  const loop = object('objectType="Objekt" order="random"');
  const orders = (await run(loop + doing('Sim.log(o.id)'), { steps: 2 })).split(' ');
  expect(orders.slice(0, 6)).not.toEqual(orders.slice(6));
  expect(orders.slice(6).sort().join('')).toBe('123456');
  expect(await run(loop + doing('Sim.log("x"); for (const each of Sim.all()) Sim.destroy(each)'))).toBe('x');
});

test.each(['Seed', 'Bird', 'Physical', 'Objekt'])('a random order gives each of many a turn: %s', async (type) => {
  const floats = [
    '<Attribute name="age" type="Float" minValue="0" initialValue="0.5"/>',
    '<Attribute name="kin" type="Float" isStatic="true"/>',
    `<Attribute name="past" type="Float" ${MANY}/>`,
  ].join('');
  const printed = await printedBy({
    space: '<TwoDimensionalGrid xMax="9" yMax="9"/>',
    types: [
      `<ObjectType name="Seed">${floats}</ObjectType>`,
      `<PhysicalObjectType name="Bird">${floats}</PhysicalObjectType>`,
    ],
    initial: [
      '<Objects type="Seed" count="777"/>',
      '<PhysicalObjects type="Bird" count="777" hasRandomPosition="true"/>',
    ],
    rules: rule(null, object(`objectType="${type}" order="random"`) + doing('Sim.log(o.id)')),
  });
  const count = type === 'Objekt' ? 2 * 777 : 777;
  expect([printed.length, new Set(printed).size]).toEqual([count, count]);
});

test('a data variable holds one value for the whole body', async () => {
  const [first, second] = (
    await run(`<FOR-DataVariable variable="r" expr="Math.random()"/>${always(log('r'))}<IF/>${then(log('r'))}`)
  ).split(' ');
  expect(first).toBe(second);
});

test('a reference variable that is null makes the condition false', async () => {
  expect(
    await run(
      `<FOR-DataVariable variable="r" refDataType="Box" expr="Sim.get(99)"/>${always(log('"do"'))}<IF>r.n > 0</IF>${otherwise(log('"else"'))}`,
    ),
  ).toBe('do else');
});

test('the condition sees the effects of DO, and events see the updates of their branch', async () => {
  const increment = updates('<IncrementGlobalVariable name="n" value="1"/>');
  const expression = (condition) =>
    `<CausedEventExpr eventType="E">${snippet('Condition', condition)}${slot('n', 'Global.n')}</CausedEventExpr>`;
  const body = `${always(increment)}<IF>Global.n === 1</IF>${then(events(expression('false'), expression('true')), increment)}`;
  expect(await run('', { steps: 2, rules: [rule(null, body), rule('E', doing('Sim.log(e.n)'))] })).toBe('2');
});
