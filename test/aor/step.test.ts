// The order within a step, delays, recurring events and the end of a run.
import { always, attribute, events, global, log, once, slot, snippet } from '../support/parts.ts';
import { doing, eachStep, play, printedBy, reaction, rule } from '../support/scenario.ts';

const note = (type) => rule(type, doing('Sim.log(Sim.step, e.type)'));
const inStep = (step, ...expressions) =>
  rule(null, `<IF>Sim.step === ${step}</IF><THEN>${events(...expressions)}</THEN>`);

test('initial events come first, then each-step rules, then scheduled events, then agents, then statistics', async () => {
  const [first, second] = [once('First', 1, 'periodicity="1"'), once('Second', 2)];
  const printed = await printedBy({
    steps: 2,
    types: [
      first.type,
      second.type,
      '<CausedEventType name="Later"/>',
      `<AgentType name="A">${reaction(null, doing('Sim.log(Sim.step, "agent")'))}</AgentType>`,
    ],
    statistics: `<Variable name="s" expr="(Sim.log(Sim.step, 'sample'), 0)"/>`,
    rules: [
      note('Later'),
      note('Second'),
      eachStep('Sim.log(Sim.step, "tick")'),
      note('First'),
      inStep(1, '<CausedEventExpr eventType="Later"/>'),
    ],
    initial: ['<Agent type="A"/>', first.event, second.event],
  });
  expect(printed.slice(4)).toEqual(['2 First', '2 Second', '2 tick', '2 Later', '2 agent', '2 sample']);
});

test('one event meets all its rules before the next event meets any', async () => {
  const printed = await printedBy({
    types: `<CausedEventType name="E">${attribute('n')}</CausedEventType>`,
    rules: [rule('E', doing('Sim.log("a" + e.n)')), rule('E', doing('Sim.log("b" + e.n)'))],
    initial: [1, 2].map((n) => `<CausedEvent type="E" occurrenceTime="1">${slot('n', n)}</CausedEvent>`),
  });
  expect(printed).toEqual(['a1', 'b1', 'a2', 'b2']);
});

test('a rule on a supertype does not fire for a subtype, which only inherits its properties', async () => {
  const printed = await printedBy({
    types: [
      `<CausedEventType name="Base">${attribute('n', 'Integer', 'initialValue="4"')}</CausedEventType>`,
      '<CausedEventType name="Sub" superType="Base"/>',
    ],
    rules: [note('Base'), rule('Sub', doing('Sim.log(e.n)'))],
    initial: '<CausedEvent type="Sub" occurrenceTime="1"/>',
  });
  expect(printed).toEqual(['4']);
});

test.each([
  ['no delay is one step', '', '', 2],
  ['a delay of 0 is raised to 1', 'delay="0"', '', 2],
  ['the attribute counts steps', 'delay="3"', '', 4],
  ['a child wins over the attribute, and is rounded', 'delay="1"', '<Delay expr="2.6"/>', 4],
  ['a negative delay is raised to 1', '', '<Delay expr="-4"/>', 2],
  [
    'a delay may be drawn',
    '',
    '<Delay><DiscreteRandomVariable><UniformInt lowerBound="4" upperBound="4"/></DiscreteRandomVariable></Delay>',
    5,
  ],
  ['a delay may be a global', '', '<Delay><GlobalVariableValueExpr variable="wait"/></Delay>', 3],
])('%s', async (_, attributes, child, step) => {
  const printed = await printedBy({
    steps: 6,
    globals: global('wait', 'Integer', 'initialValue="2"'),
    types: '<CausedEventType name="E"/>',
    rules: [note('E'), inStep(1, `<CausedEventExpr eventType="E" ${attributes}>${child}</CausedEventExpr>`)],
  });
  expect(printed).toEqual([`${step} E`]);
});

test('a decision, its action and the perception of its effect each take a step', async () => {
  const decide = reaction(
    null,
    `<IF>Sim.step === 5</IF><THEN>${events('<ActionEventExpr actionEventType="Knock"/>')}</THEN>`,
  );
  const printed = await printedBy({
    steps: 8,
    types: [
      '<ActionEventType name="Knock"/>',
      '<PerceptionEventType name="Echo"/>',
      `<AgentType name="A">${decide}${reaction('Echo', doing('Sim.log(Sim.step, e.perceiverIdRef)'))}</AgentType>`,
    ],
    rules: rule(
      'Knock',
      always(
        log('Sim.step, e.actor.id'),
        events(
          `<PerceptionEventExpr eventType="Echo">${snippet('PerceiverIdRef', 'e.actorIdRef')}</PerceptionEventExpr>`,
        ),
      ),
    ),
    initial: '<Agent type="A" id="3"/>',
  });
  expect(printed).toEqual(['6 3', '7 3']);
});

describe('an exogenous series', () => {
  const series = (attributes, children = '', first = 1) =>
    printedBy({
      steps: 9,
      globals: global('isDone', 'Boolean'),
      types: `<ExogenousEventType name="E" ${attributes}>${attribute('n')}${children}</ExogenousEventType>`,
      rules: rule('E', doing('Sim.log(Sim.step); e.n++; Global.isDone = e.n === 2')),
      initial: `<ExogenousEvent type="E" occurrenceTime="${first}"/>`,
    }).then((steps) => steps.map(Number));

  test('recurs at its periodicity', async () => expect(await series('periodicity="3"', '', 2)).toEqual([2, 5, 8]));
  test('has one occurrence with no periodicity', async () => expect(await series('')).toEqual([1]));
  test('has one occurrence with a constant 0', async () =>
    expect(await series('', '<Periodicity expr="0"/>')).toEqual([1]));
  test('never starts before step 1', async () => expect(await series('periodicity="1"', '', 0)).toEqual([]));
  test('computes its periodicity before the rules, and raises 0 to 1', async () => {
    expect(await series('', '<Periodicity expr="2 * this.n"/>')).toEqual([1, 2, 4, 8]);
  });
  test('loses the occurrence at which its stop condition holds', async () => {
    expect(await series('periodicity="2"', snippet('StopCondition', 'this.occurrenceTime === 5'))).toEqual([1, 3]);
  });
  test('ends if its stop condition holds at the end of the step, though it would not later', async () => {
    expect(await series('periodicity="2"', snippet('StopCondition', 'Global.isDone && Sim.step === 3'))).toEqual([
      1, 3,
    ]);
  });
});

test.each(['StopSimulationEvent', 'StopSimulation'])('%s ends the run after the whole of its step', async (name) => {
  const { sim, statistics } = await play({
    steps: 10,
    statistics: '<Variable name="last" expr="Sim.step"/>',
    rules: inStep(2, `<CausedEventExpr eventType="${name}"/>`),
  });
  expect([sim.summary().steps, statistics().last]).toEqual([3, 3]);
});

describe('the order of turns', () => {
  const turns = (parameters, root = '') =>
    printedBy({
      root,
      steps: 2,
      parameters,
      types: `<AgentType name="A">${reaction(null, doing('Sim.log(me.id)'))}</AgentType>`,
      initial: '<Agents type="A" rangeStartID="1" rangeEndID="9"/>',
    }).then((ids) => [ids.slice(0, 9).join(''), ids.slice(9).join('')]);

  test('is drawn once in AORSL, and then kept', async () => {
    const [first, second] = await turns('', 'version="0.9"');
    expect(first).not.toBe('123456789');
    expect([[...first].sort().join(''), second]).toEqual(['123456789', first]);
  });

  test('is that of creation on request', async () => {
    expect(await turns('randomOrderAgentSimulation="false"')).toEqual(['123456789', '123456789']);
  });
});
