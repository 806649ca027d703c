// Activities: what starts and ends them, their effects and successors, and the use of resources.
import { attribute, events, log, problemOf, slot, snippet, then } from '../support/parts.ts';
import { doing, play, printedBy, rule } from '../support/scenario.ts';

const effects = (operands = '') =>
  ['Start', 'End']
    .map(
      (side) =>
        `<Activity${side}Effect>${log(`Sim.step, "${side.toLowerCase()}"${operands && `, ${operands}`}`)}</Activity${side}Effect>`,
    )
    .join('');
const signal = (name) => `<CausedEventType name="${name}">${attribute('job')}</CausedEventType>`;
const at = (step, type, job = 0) =>
  `<CausedEvent type="${type}" occurrenceTime="${step}">${slot('job', job)}</CausedEvent>`;
const inStep = (step, expression) => rule(null, `<IF>Sim.step === ${step}</IF>${then(events(expression))}`);
const WORKERS = '<Objects type="Worker" rangeStartID="1" rangeEndID="2"/>';
const works = (attributes, children, { types = [], initial = [at(1, 'Go')], ...parts } = {}) => ({
  steps: 8,
  types: [
    signal('Go'),
    signal('Halt'),
    `<ObjectType name="Worker">${attribute('n')}</ObjectType>`,
    `<ActivityType name="Work" ${attributes}>${children}</ActivityType>`,
    ...types,
  ],
  initial: [WORKERS, ...initial],
  ...parts,
});

test('an activity starts and ends before the rules see those events', async () => {
  const rules = [
    rule('Go', doing('Sim.log("rule")')),
    rule(
      'ActivityEndEvent',
      doing('Sim.log(e.getActivity().getName(), e.getActivity().getDuration())'),
      'activityType="Work"',
    ),
    rule('ActivityStartEvent', doing('Sim.log("never")')),
  ];
  expect(await printedBy(works('startEventType="Go" duration="3"', effects(), { rules }))).toEqual([
    '1 start',
    'rule',
    '4 end',
    'Work 3',
  ]);
});

test('a duration is computed at the start, is at least 1, and ends that instance only', async () => {
  const parts = works('startEventType="Go" startEventVariable="go"', `<Duration expr="go.job"/>${effects('go.job')}`, {
    initial: [at(1, 'Go', 4), at(2, 'Go', 0)],
  });
  expect(await printedBy(parts)).toEqual(['1 start 4', '2 start 0', '3 end 0', '5 end 4']);
});

test('an end event ends the instances that it is paired with, or all that have no value', async () => {
  const ends = async (correlation) => {
    const attributes = `startEventType="Go" startEventVariable="go" endEventType="Halt" ${correlation}`;
    return (
      await printedBy(
        works(attributes, effects('go.job'), { initial: [at(1, 'Go', 5), at(1, 'Go', 6), at(3, 'Halt', 6)] }),
      )
    ).slice(2);
  };
  expect(await ends('startEventCorrelationProperty="job" endEventCorrelationProperty="job"')).toEqual(['3 end 6']);
  expect(await ends('')).toEqual(['3 end 5', '3 end 6']);
});

test('a correlation property must be one of the event', async () => {
  expect(await problemOf(works('startEventType="Go" startEventCorrelationProperty="jobb"', ''))).toMatchObject({
    severity: 'error',
    hint: expect.stringContaining('job'),
  });
});

test('actions are paired by their actor, whom the effects can update', async () => {
  const attributes =
    'startEventType="Sit" endEventType="Halt Rise" startEventCorrelationProperty="actor" endEventCorrelationProperty="actor"';
  const children = [
    ['Start', 1],
    ['End', 10],
  ].map(
    ([side, amount]) =>
      `<Activity${side}Effect><UpdateActor actorType="Worker"><Increment property="n" value="${amount}"/></UpdateActor></Activity${side}Effect>`,
  );
  const acting = rule(
    null,
    doing(
      'if (Sim.step === 1) for (const [type, actor] of [["Sit", 1], ["Sit", 2], ["Rise", 2]]) Sim.schedule(type, { actor })',
    ),
  );
  const { object } = await play(
    works(attributes, children.join(''), {
      types: ['<ActionEventType name="Sit"/><ActionEventType name="Rise"/>'],
      rules: acting,
    }),
  );
  expect([object(1).n, object(2).n]).toEqual([1, 11]);
});

test('rules start and end activities by type and correlation value', async () => {
  const begin = (id) => `<ActivityStartEventExpr activityType="Work" actorIdRef="${id}" correlationValue="${id}"/>`;
  const rules = [
    inStep(1, begin(1) + begin(2)),
    inStep(
      3,
      `<ActivityEndEventExpr activityType="Work" delay="2">${snippet('CorrelationValue', '1 + 1')}</ActivityEndEventExpr>`,
    ),
  ];
  expect(await printedBy(works('actorVariable="w" actorType="Worker"', effects('w.id'), { rules }))).toEqual([
    '2 start 1',
    '2 start 2',
    '5 end 2',
  ]);
});

test('a timed end event still reaches the rules when its activity has ended', async () => {
  const parts = works('startEventType="Go" endEventType="Halt" duration="4"', effects(), {
    initial: [at(1, 'Go'), at(2, 'Halt')],
    rules: rule('ActivityEndEvent', doing('Sim.log(Sim.step)')),
  });
  expect(await printedBy(parts)).toEqual(['1 start', '2 end', '5']);
});

test('variables are bound again at the end, and one that is null does not keep the activity from ending', async () => {
  const variable = `<FOR objectVariable="w" objectType="Worker">${snippet('ObjectIdRef', 'Sim.step - 1')}</FOR>`;
  expect(await printedBy(works('startEventType="Go" duration="2"', variable + effects('w')))).toEqual([
    '1 start null',
    '3 end Worker 2',
  ]);
});

test('a loop among the variables is refused', async () => {
  expect(await problemOf(works('', '<FOR objectVariable="w" objectType="Worker"/>'))).toMatchObject({
    severity: 'error',
    source: expect.stringMatching(/^<FOR/),
  });
});

test('an activity has properties and functions of its own, under any name', async () => {
  const members = `${attribute('duration', 'Integer', 'initialValue="2"')}<Function name="twice" resultType="Integer">${snippet('Body', 'return duration * 2;', 'Java')}</Function>`;
  const children = `${members}<Duration>${snippet('ValueExpr', 'twice()', 'Java')}</Duration>${effects('twice()')}`;
  expect(await printedBy(works('startEventType="Go"', children))).toEqual(['1 start 4', '5 end 4']);
});

test('a successor starts by an event of its start type, or else with the correlation value of its predecessor', async () => {
  const successors = `<SuccessorActivityType activityName="Rest" delay="2"/><SuccessorActivityType activityName="Clean">${slot('job', 3)}</SuccessorActivityType>`;
  const types = [
    '<ActivityType name="Rest"/>',
    `<ActivityType name="Clean" startEventType="Halt" startEventVariable="h">${effects('h.job')}</ActivityType>`,
  ];
  const rules = rule('ActivityStartEvent', doing('Sim.log(Sim.step, e.activityType, e.correlationValue, e.actor)'));
  const parts = works(
    'startEventType="Go" startEventCorrelationProperty="job" actorIdRef="1" duration="1"',
    successors,
    { types, rules, initial: [at(1, 'Go', 9)] },
  );
  expect(await printedBy(parts)).toEqual(['3 start 3', '4 Rest 9 null']);
});

test('utilisation counts the steps for which resources and actors are held, running activities included', async () => {
  const meter = (name, more = '') =>
    `<Variable name="${name}"><Source><ResourceUtilization activityType="Work" resourceObjectType="Worker" ${more}/></Source></Variable>`;
  const { statistics } = await play(
    works(
      'startEventType="Go" startEventVariable="go" actorIdRef="1" duration="3"',
      snippet('ResourceIdRef', 'go.job'),
      {
        statistics: [
          meter('actor', 'resourceObjectIdRef="1"'),
          meter('helper', 'resourceObjectIdRef="2"'),
          meter('all'),
        ],
        initial: [at(1, 'Go', 2), at(6, 'Go', 0)],
        rules: rule(null, doing('if (Sim.step === 5) Sim.destroy(Sim.get(2))')),
      },
    ),
  );
  expect(statistics()).toEqual({ actor: 3 + 2, helper: 3, all: 8 });
});
