// An agent's turn: its rules, messages and time events.
import { runOf } from '../../src/aor/simulation.ts';
import {
  agentUpdates,
  always,
  attribute,
  events,
  log,
  otherwise,
  slot,
  snippet,
  then,
  updates,
} from '../support/parts.ts';
import { doing, faultOf, play, printedBy, reaction, rule, start } from '../support/scenario.ts';

const parameters = 'randomOrderAgentSimulation="false"';
const agentType = (...members) => `<AgentType name="A">${members.join('\n')}</AgentType>`;
const when = (condition, ...body) => snippet('IF', condition) + then(...body);
const note = (type, filters) => reaction(type, doing(`Sim.log(Sim.step, ${type ? 'e.type' : '"tick"'})`), filters);

test('perceptions come first, then initial time events, each-step rules, and later time events', async () => {
  const perception = (type, delay) =>
    events(`<PerceptionEventExpr eventType="${type}" perceiverIdRefs="1" delay="${delay}"/>`);
  const printed = await printedBy({
    steps: 2,
    types: [
      '<PerceptionEventType name="Old"/><PerceptionEventType name="New"/>',
      agentType(
        '<TimeEventType name="Alarm"/>',
        ...['ReminderEvent', null, 'Alarm', 'New', 'Old'].map((type) => note(type)),
        reaction(null, always(events('<ReminderEventExpr/>'))),
      ),
    ],
    rules: rule(null, when('Sim.step === 1', perception('Old', 1)) + otherwise(perception('New', 0))),
    initial: '<Agent type="A" id="1"><TimeEvent type="Alarm" occurrenceTime="2"/></Agent>',
  });
  expect(printed).toEqual(['1 tick', '2 Old', '2 New', '2 Alarm', '2 tick', '2 ReminderEvent']);
});

test('inherited rules fire first, and are not overridden by one of the same name', async () => {
  const printed = await printedBy({
    types: [
      `<AgentType name="B" superType="A">${reaction(null, doing('Sim.log("own")'))}</AgentType>`,
      agentType(reaction(null, doing('Sim.log("inherited")'))),
    ],
    initial: '<Agent type="B"/>',
  });
  expect(printed).toEqual(['inherited', 'own']);
});

test('an agent without beliefs changes its real object at once', async () => {
  const { object } = await play({
    steps: 2,
    space: '<TwoDimensional xMax="9" yMax="9"/>',
    types: `<PhysicalAgentType name="A">${attribute('n')}${reaction(null, always(agentUpdates(slot('x', 'me.x + 1'), slot('n', 'getX() * 10', 'Java'))))}</PhysicalAgentType>`,
    initial: '<PhysicalAgent type="A" id="1"/>',
  });
  expect(object(1)).toMatchObject({ x: 2, n: 20 });
});

test('a created agent has its turn in the same step, and its times count from there', async () => {
  const printed = await printedBy({
    steps: 5,
    types: agentType(note('ReminderEvent'), reaction(null, when('Sim.step <= 3', log('Sim.step')))),
    rules: rule(
      null,
      when('Sim.step === 3', updates('<Create><Agent type="A"><ReminderEvent occurrenceTime="2"/></Agent></Create>')),
    ),
  });
  expect(printed).toEqual(['3', '5 ReminderEvent']);
});

test('the actions of a destroyed agent still occur, and perceptions for it are dropped', async () => {
  const printed = await printedBy({
    steps: 4,
    types: [
      '<ActionEventType name="Will"/><PerceptionEventType name="Call"/>',
      agentType(note('Call'), reaction(null, always(events('<ActionEventExpr actionEventType="Will" delay="2"/>')))),
    ],
    rules: [
      rule(
        null,
        when(
          'Sim.step === 2',
          updates('<DestroyObject objectIdRef="1"/>'),
          events('<PerceptionEventExpr eventType="Call" perceiverIdRefs="1"/>'),
        ),
      ),
      rule('Will', doing('Sim.log(Sim.step, e.actor.id)')),
    ],
    initial: '<Agent type="A" id="1"/>',
  });
  expect(printed).toEqual(['3 1']);
});

describe('messages', () => {
  const send = (attributes, children = '') =>
    `<OutMessageEventExpr messageType="Note" ${attributes}>${children}${slot('n', 7)}</OutMessageEventExpr>`;
  const mail = (expression, rules, filters = 'messageType="Note"') => ({
    steps: 4,
    parameters,
    types: [
      `<MessageType name="Note">${attribute('n')}</MessageType><MessageType name="Memo" superType="Note"/>`,
      agentType(
        reaction(null, when('Sim.step === 1 && me.id === 1', events(expression))),
        reaction(
          'InMessageEvent',
          doing('Sim.log(Sim.step, e.senderIdRef, me.id, m.n++)'),
          `${filters} messageVariable="m"`,
        ),
      ),
    ],
    rules,
    initial: '<Agents type="A" rangeStartID="1" rangeEndID="3"/>',
  });
  const intercept = (body) => rule('OutMessageEvent', body, 'messageType="Note" messageVariable="m"');

  test('arrive in the next step, and all receivers share one', async () => {
    expect(await printedBy(mail(send('receiverIdRefs="2"', snippet('ReceiverIdRef', 'me.id + 2'))))).toEqual([
      '2 1 2 7',
      '2 1 3 8',
    ]);
  });

  test('match their exact type, or any if the rule names none', async () => {
    const memo = '<OutMessageEventExpr messageType="Memo" receiverIdRefs="2" delay="2"/>';
    expect(await printedBy(mail(memo))).toEqual([]);
    expect(await printedBy(mail(memo, [], ''))).toEqual(['3 1 2 0']);
  });

  test('are not delivered once an environment rule takes their type, even one that does nothing', async () => {
    expect(await printedBy(mail(send('receiverIdRefs="2"'), intercept(when('false', log('0')))))).toEqual([]);
  });

  test('are forwarded at once, as a new message with only the listed slots', async () => {
    const forward = (slots) =>
      intercept(always(events(`<InMessageEventExpr messageType="Note">${slots}</InMessageEventExpr>`)));
    expect(await printedBy(mail(send('receiverIdRefs="3"'), forward(slot('n', 'm.n + 1'))))).toEqual(['2 1 3 8']);
    expect(await printedBy(mail(send('receiverIdRefs="3"'), forward('')))).toEqual(['2 1 3 0']);
  });

  test('that the environment addresses itself take a step, and come from sender 0', async () => {
    const relay = intercept(
      always(
        events(
          `<InMessageEventExpr messageType="Note">${snippet('ReceiverIdRef', 'e.getReceiverIdRef()', 'Java')}</InMessageEventExpr>`,
        ),
      ),
    );
    expect(await printedBy(mail(send('receiverIdRefs="3"'), relay))).toEqual(['3 0 3 0']);
  });

  test.each(['Sim.get(2)', '"2"'])('reach a receiver that is given as %s', async (receiver) => {
    expect(await printedBy(mail(send('', snippet('ReceiverIdRef', receiver))))).toEqual(['2 1 2 7']);
  });

  test('with a receiver that is no id stop the run', async () => {
    expect((await faultOf(mail(send('', snippet('ReceiverIdRef', '"Bob"'))))).source).toMatch(/^"Bob"/);
  });
});

test('a reminder fires the rules for its text and those for any', async () => {
  const remind = events(
    '<ReminderEventExpr reminderMsg="tea" delay="2"/>',
    `<ReminderEventExpr>${snippet('ReminderMsg', '"b" + "ed"')}</ReminderEventExpr>`,
  );
  const printed = await printedBy({
    steps: 3,
    types: agentType(
      reaction(null, when('Sim.step === 1', remind)),
      reaction('ReminderEvent', doing('Sim.log(Sim.step, e.reminderMsg)')),
      reaction('ReminderEvent', doing('Sim.log("pour")'), 'reminderMsg="tea"'),
    ),
    initial: '<Agent type="A"><ReminderEvent type="ReminderEvent" occurrenceTime="1" reminderMsg="wake"/></Agent>',
  });
  expect(printed).toEqual(['1 wake', '2 bed', '3 tea', 'pour']);
});

describe('a periodic time event', () => {
  const beats = (attributes, children, start = '<PeriodicTimeEvent type="Beat" occurrenceTime="2"/>') =>
    printedBy({
      steps: 9,
      types: agentType(
        attribute('n'),
        `<PeriodicTimeEventType name="Beat" ${attributes}>${children}</PeriodicTimeEventType>`,
        reaction('Beat', doing('me.n++; Sim.log(Sim.step)')),
      ),
      initial: `<Agent type="A">${start}</Agent>`,
    }).then((steps) => steps.map(Number));

  test('recurs from its first time', async () => expect(await beats('periodicity="3"', '')).toEqual([2, 5, 8]));
  test('needs the agent to list it', async () => expect(await beats('periodicity="3"', '', '')).toEqual([]));
  test('occurs once with no periodicity', async () => expect(await beats('', '')).toEqual([2]));
  test("computes its periodicity after the rules, from the agent's state", async () => {
    expect(await beats('', `<Periodicity>${snippet('ValueExpr', 'getN()', 'Java')}</Periodicity>`)).toEqual([
      2, 3, 5, 8,
    ]);
  });
  test('is suppressed and ended by its stop condition', async () => {
    expect(await beats('periodicity="2"', snippet('StopCondition', 'this.getOccurrenceTime() == 6', 'Java'))).toEqual([
      2, 4,
    ]);
  });
});

test('an actual-perception rule swallows each perception, and may put another at the end of the turn', async () => {
  const distortion = `<ActualPerceptionRule name="Muffle"><WHEN perceptionEventType="Sound" eventVariable="e"/><IF>e.level > 1</IF>
    <CREATE-EVT actualPercEvtType="Heard">${slot('level', 'e.level / 2')}</CREATE-EVT></ActualPerceptionRule>`;
  const printed = await printedBy({
    types: [
      `<PerceptionEventType name="Sound">${attribute('level')}</PerceptionEventType>`,
      agentType(
        `<ActualPerceptionEventType name="Heard">${attribute('level')}</ActualPerceptionEventType>`,
        distortion,
        note('Sound'),
        note(null),
        reaction('Heard', doing('Sim.log(e.occurrenceTime, e.level)')),
      ),
    ],
    rules: rule(
      null,
      always(
        events(
          ...[1, 8].map(
            (level) =>
              `<PerceptionEventExpr eventType="Sound" perceiverIdRefs="1" delay="0">${slot('level', level)}</PerceptionEventExpr>`,
          ),
        ),
      ),
    ),
    initial: '<Agent type="A" id="1"/>',
  });
  expect(printed).toEqual(['1 tick', '1 4']);
});

test('an actual-perception rule can garble a message', async () => {
  const distortion = `<ActualPerceptionRule name="Garble"><WHEN messageType="Clear" eventVariable="e"/>
    <CREATE-EVT messageType="Garbled">${slot('n', 'e.message.n + 1')}</CREATE-EVT></ActualPerceptionRule>`;
  const printed = await printedBy({
    types: [
      ...['Clear', 'Garbled'].map((name) => `<MessageType name="${name}">${attribute('n')}</MessageType>`),
      agentType(distortion, reaction('InMessageEvent', doing('Sim.log(e.message.type, e.message.n, e.senderIdRef)'))),
    ],
    rules: rule(
      null,
      always(events('<InMessageEventExpr messageType="Clear" senderIdRef="5" receiverIdRefs="1" delay="0"/>')),
    ),
    initial: '<Agent type="A" id="1"/>',
  });
  expect(printed).toEqual(['Garbled 1 5']);
});

test('an action rule runs only when it is invoked: DO, then the first branch that holds', async () => {
  const action = `<ActionRule name="Bid" agentVariable="me"><RuleParameter name="amount" type="Integer"/>${always(log('me.id'))}
    ${when('amount > 9', log('"high"'))}<ELSE-IF>amount > 4</ELSE-IF>${then(log('"middle"'))}<ELSE-IF>amount > 2</ELSE-IF>${then(log('"low"'))}${otherwise(log('"none"'))}</ActionRule>`;
  const { sim, printed } = await start({ types: agentType(action), initial: '<Agent type="A" id="1"/>' });
  sim.run();
  const { behaviour, self } = runOf(sim).population.withId(1).$mind;
  for (const amount of [10, 5, 3, 0]) behaviour.actions.Bid(runOf(sim), self, { amount });
  expect(printed.join(' ')).toBe('1 high 1 middle 1 low 1 none');
});

test('a condition that fails is false in old code, and stops the run in modern code', async () => {
  const parts = (language) => ({
    types: agentType(
      '<ReferenceProperty name="friend" type="A"/>',
      reaction(
        null,
        snippet('IF', 'me.getFriend().getId() > 0', language) + then(log('"yes"')) + otherwise(log('"no"')),
      ),
    ),
    initial: '<Agent type="A"/>',
  });
  expect([await printedBy(parts('Java')), await printedBy(parts('JavaScript'))]).toEqual([['no'], ['no']]);
  expect((await faultOf(parts())).source).toMatch(/^me.getFriend/);
});
