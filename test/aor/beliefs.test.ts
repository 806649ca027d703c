// The subjective side of agents: self-beliefs, belief entities, their exchange, and memory.
import {
  agentUpdates,
  always,
  attribute,
  declaredFunction,
  events,
  log,
  problemOf,
  slot,
  snippet,
  then,
} from '../support/parts.ts';
import { doing, play, printedBy, reaction, rule } from '../support/scenario.ts';

const selfBelief = (name, more = '') => `<SelfBeliefAttribute name="${name}" type="Integer" ${more}/>`;
const beliefSlot = (property, text) => `<BeliefSlot property="${property}" expr="${text}"/>`;
const belief = (type, id, price) =>
  `<BeliefEntity type="${type}" idRef="${id}">${beliefSlot('price', price)}</BeliefEntity>`;
const SHOPS =
  '<BeliefEntityType name="Shop"><BeliefAttribute name="price" type="Integer"/></BeliefEntityType><BeliefEntityType name="Mall" superType="Shop"/>';
const agent = (members, children = '') => ({
  types: `<AgentType name="A">${members.join('\n')}</AgentType>`,
  initial: `<Agent type="A" id="1">${children}</Agent>`,
});

test('a self-belief and a property of the same name never touch', async () => {
  const thinking = reaction(
    null,
    always(
      agentUpdates('<SelfBeliefSlot property="cash" expr="me.cash + 1"/>'),
      log('me.getCash(), me.getAgentObject().cash'),
    ),
  );
  const printed = await printedBy({
    ...agent(
      [attribute('cash'), selfBelief('cash'), thinking],
      `${slot('cash', 100)}<SelfBeliefSlot property="cash" value="5"/>`,
    ),
    rules: rule(null, doing('Sim.get(1).cash += 100')),
  });
  expect(printed).toEqual(['6 200']);
});

test('other names fall back to the object, for reading and for writing', async () => {
  const writing = agentUpdates(slot('a', 'me.b + me.id'), '<SelfBeliefSlot property="b" expr="me.a * 2"/>');
  const { object } = await play(
    agent([
      attribute('a'),
      attribute('b', 'Integer', 'initialValue="3"'),
      selfBelief('secret'),
      reaction(null, always(writing)),
    ]),
  );
  expect(object(1)).toEqual({ id: 1, type: 'A', name: '', a: 4, b: 8 });
});

test('a subtype can give an inherited self-belief another initial value and bounds', async () => {
  const printed = await printedBy({
    types: [
      `<AgentType name="A">${selfBelief('hope', 'initialValue="1"')}${reaction(null, doing('Sim.log(me.hope); me.hope = 99; Sim.log(me.hope)'))}</AgentType>`,
      '<AgentType name="B" superType="A"><InheritedAttributeSettings attribute="hope" initialValue="2" maxValue="5"/></AgentType>',
    ],
    initial: '<Agent type="B"/>',
  });
  expect(printed).toEqual(['2', '5']);
});

test("an agent's rules call its subjective function, and the environment's the objective one", async () => {
  const functions = ['Function', 'SubjectiveFunction'].map((tag) =>
    declaredFunction('worth():Integer', `return getCash() * ${tag.length};`, 'Java', tag),
  );
  const printed = await printedBy({
    ...agent([
      attribute('cash', 'Integer', 'initialValue="1"'),
      selfBelief('cash', 'initialValue="10"'),
      ...functions,
      reaction(null, doing('Sim.log(me.worth())')),
    ]),
    rules: rule(null, doing('Sim.log(Sim.get(1).worth())')),
  });
  expect(printed).toEqual(['8', '180']);
});

test('an agent that puts itself into an action hands on its object, not its beliefs', async () => {
  const act = events(
    '<ActionEventExpr actionEventType="Show"><Slot property="who"><ObjectValueExpr objectVariable="me"/></Slot></ActionEventExpr>',
  );
  const { types, initial } = agent([selfBelief('secret'), reaction(null, always(act))]);
  const show = '<ActionEventType name="Show"><ReferenceProperty name="who" type="A"/></ActionEventType>';
  expect(
    await printedBy({
      steps: 2,
      types: [show, types],
      initial,
      rules: rule('Show', doing('Sim.log(e.who === e.actor)')),
    }),
  ).toEqual(['true']);
});

describe('belief entities', () => {
  const known = belief('Shop', 7, 70) + belief('Mall', 8, 80) + belief('Shop', 9, 90);
  const LIST = reaction(
    null,
    `<FOR beliefEntityVariable="b" beliefEntityType="Shop"/>${doing('Sim.log(b.id, b.price)')}`,
  );
  const after = (body) => printedBy(agent([SHOPS, reaction(null, body), LIST], known));

  test('are looped over by their exact type', async () => expect(await after('')).toEqual(['7 70', '9 90']));

  test('are found by id, and the rule is skipped if there is none', async () => {
    const byId = (id) =>
      after(
        `<FOR beliefEntityVariable="b" beliefEntityType="Shop">${snippet('BeliefEntityIdRef', id)}</FOR>${doing('Sim.log(b.price)')}`,
      );
    expect([(await byId(8))[0], await byId(6)]).toEqual(['80', ['7 70', '9 90']]);
  });

  test('are created with a given id or an unused one, unseen by the loop that creates them', async () => {
    const creation = agentUpdates(
      `<CreateBeliefEntity beliefEntityType="Shop">${snippet('BeliefEntityIdRef', 'b.id + 10')}${beliefSlot('price', 1)}</CreateBeliefEntity>`,
      `<CreateBeliefEntity>${snippet('BeliefEntityType', '"Sh" + "op"')}</CreateBeliefEntity>`,
    );
    expect(await after(`<FOR beliefEntityVariable="b" beliefEntityType="Shop"/>${always(creation)}`)).toEqual([
      '7 70',
      '9 90',
      '17 1',
      '-1 0',
      '19 1',
      '-2 0',
    ]);
  });

  test('are updated and destroyed by id', async () => {
    const changes = agentUpdates(
      `<UpdateBeliefEntity beliefEntityType="Shop" beliefEntityIdRef="9" beliefEntityVariable="s">${beliefSlot('price', 's.price / 2')}<Decrement property="price" value="5"/></UpdateBeliefEntity>`,
      '<UpdateBeliefEntity beliefEntityType="Shop" beliefEntityIdRef="6"><Increment property="price" value="5"/></UpdateBeliefEntity>',
      '<DestroyBeliefEntity beliefEntityIdRef="7"/>',
    );
    expect(await after(always(changes))).toEqual(['9 40']);
  });

  test('are updated and destroyed through their variable', async () => {
    const update = agentUpdates(
      '<UpdateBeliefEntity beliefEntityVariable="b"><Increment property="price" value="1"/></UpdateBeliefEntity>',
    );
    const destroy = agentUpdates('<DestroyBeliefEntity beliefEntityVariable="b"/>');
    expect(
      await after(
        `<FOR beliefEntityVariable="b" beliefEntityType="Shop"/>${always(update)}<IF>b.id === 9</IF>${then(destroy)}`,
      ),
    ).toEqual(['7 71']);
  });

  test('are reached by code', async () => {
    const java =
      'System.out.println(((Shop) getBeliefEntityById(7)).getPrice() / 4 + " " + me.getBeliefEntitiesByType("Mall").size() + " " + me.getBeliefEntityById(1));';
    expect((await after(doing(java, 'Java')))[0]).toBe('17 1 null');
  });
});

describe('a trustful agent', () => {
  const telling = (step, type, properties) =>
    reaction(
      null,
      `<FOR beliefEntityVariable="b" beliefEntityType="Shop"/><IF>me.id === 1 &amp;&amp; Sim.step === ${step}</IF>` +
        then(
          events(
            `<CreateDescription descriptionVariable="d" beliefEntityVariable="b" properties="${properties}"/>`,
            `<OutMessageEventExpr messageType="${type}" receiverIdRefs="2">${slot('infoSet', 'd')}</OutMessageEventExpr>`,
          ),
        ),
    );
  const gossip = (properties) => ({
    steps: 3,
    types: [
      '<MessageType name="Rumour" superType="Tell"/>',
      `<AgentType name="A" superType="TrustfulAndSincere">${SHOPS}${telling(1, 'Rumour', properties)}${telling(2, 'Untell', 'price')}
        ${reaction(null, doing('if (me.id === 2) Sim.log(me.getBeliefEntityById(7)?.price)'))}</AgentType>`,
    ],
    initial: [`<Agent type="A" id="1">${belief('Shop', 7, 70)}</Agent>`, '<Agent type="A" id="2"/>'],
  });

  test('believes what it is told, until it is untold', async () => {
    expect(await printedBy(gossip('price'))).toEqual(['undefined', '70', 'undefined']);
  });

  test('cannot be told of a property that the belief lacks', async () => {
    expect(await problemOf(gossip('prize'))).toMatchObject({
      severity: 'error',
      hint: expect.stringContaining('price'),
    });
  });
});

describe('memory', () => {
  /** In step n the agent perceives a `Ping` of strength n, and then searches. */
  const recalls = (size, search) =>
    printedBy({
      steps: 5,
      types: [
        `<PerceptionEventType name="Ping">${attribute('strength')}</PerceptionEventType>`,
        `<AgentType name="A" memorySize="${size}">${reaction(null, doing(`System.out.println(${search});`, 'Java'))}</AgentType>`,
      ],
      rules: rule(
        null,
        always(
          events(
            `<PerceptionEventExpr eventType="Ping" perceiverIdRefs="1" delay="0">${slot('strength', 'Sim.step')}</PerceptionEventExpr>`,
          ),
        ),
      ),
      initial: '<Agent type="A" id="1"/>',
    }).then((lines) => lines.map((line) => ({ true: 'y', false: 'n' })[line] ?? line).join(' '));
  const FIRST = (range) => `me.existsEventMemory("${range}", "Ping", "strength == %l", 1)`;

  test('holds an event from the next step, until newer ones push it out', async () =>
    expect(await recalls(2, FIRST('[1,*]'))).toBe('n y y n n'));
  test('may be unlimited', async () => expect(await recalls(-1, FIRST('[1,*]'))).toBe('n y y y y'));
  test('is empty with a size of 0', async () => expect(await recalls(0, FIRST('[1,*]'))).toBe('n n n n n'));
  test('is searched back from a given entry', async () => expect(await recalls(-1, FIRST('[2,2]'))).toBe('n n y y n'));
  test('gives the index of the newest match of the last search', async () => {
    const index = 'me.getFirstIndexWith("strength > %d && strength < %d || strength == %l", 1.5, 2.5, 4)';
    expect(await recalls(-1, `me.existsEventMemory("[1,*]", "Ping") ? ${index} : -9`)).toBe('-9 -1 0 1 0');
  });

  test('keeps each occurrence of a periodic event with its own time', async () => {
    const search = doing('Sim.log(me.existsEventMemory("[1,*]", "Beat", "occurrenceTime == %l", 1))');
    const printed = await printedBy({
      steps: 3,
      types: `<AgentType name="A" memorySize="9"><PeriodicTimeEventType name="Beat" periodicity="1"/>${reaction(null, search)}</AgentType>`,
      initial: '<Agent type="A"><PeriodicTimeEvent type="Beat" occurrenceTime="1"/></Agent>',
    });
    expect(printed).toEqual(['false', 'true', 'true']);
  });
});
