// What a new user writes first, and the message that leads on from it.
import { suggest } from '../../src/diagnostics/suggest.ts';
import { doing, eachStep, play, problemsOf, rule, scenario } from '../support/scenario.ts';

const BALL = {
  space: '<TwoDimensional xMax="9" yMax="9" physics="true"/>',
  types: '<PhysicalObjectType name="Ball" radius="1"/>',
};
const hintsOf = async (parts) => (await problemsOf(parts)).map(({ hint }) => hint);

describe('a usual word', () => {
  test.each([
    ['mass', '"m"'],
    ['angle', '"rotZ"'],
    ['rotation', '"rotZ"'],
    ['velocity', '"vx" or "vy"'],
    ['elasticity', '"restitution"'],
    ['angular_velocity', '"omegaZ"'],
  ])('%s leads to %s, as an attribute, a slot and in code', async (word, names) => {
    for (const more of [
      { initial: `<PhysicalObject type="Ball" ${word}="1"/>` },
      { types: `<PhysicalObjectType name="Ball" radius="1" ${word}="1"/>` },
      { initial: `<PhysicalObject type="Ball"><Slot property="${word}" value="1"/></PhysicalObject>` },
      { rules: rule(null, `<FOR-ObjectVariable variable="b" objectType="Ball"/>${doing(`console.log(b.${word})`)}`) },
    ])
      expect(await hintsOf({ ...BALL, ...more })).toEqual([`Did you mean ${names}?`]);
  });

  test('leads on where the type of the object is not known', async () => {
    expect(await hintsOf({ ...BALL, rules: eachStep('console.log(Sim.get(1).mass)') })).toEqual(['Did you mean "m"?']);
  });

  test.each([
    ['Joint', '"Pivot" or "Rod" or "Slider" or "Weld"'],
    ['Hinge', '"Pivot"'],
  ])('<%s> leads to the connectors', async (tag, names) => {
    expect(await hintsOf({ ...BALL, initial: `<${tag} a="1"/>` })).toEqual([`Did you mean ${names}?`]);
  });

  test('leads only to a name that exists there', () => {
    expect(suggest('choice', ['pick', 'shuffle'])).toBe('Did you mean "pick"?');
    expect(suggest('mass', ['moss'])).toBe('Did you mean "moss"?');
  });
});

test('an expression for steps leads to the child element', async () => {
  const types = [
    '<ExogenousEventType name="Tick" periodicity="Random.exponential(1)"/>',
    '<CausedEventType name="Ring"/>',
  ];
  const rules = rule('Tick', '<DO><SCHEDULE-EVT><CausedEventExpr eventType="Ring" delay="2 * 3"/></SCHEDULE-EVT></DO>');
  expect(await hintsOf({ types, rules })).toEqual([
    expect.stringContaining('<Periodicity expr="Random.exponential(1)"/>'),
    expect.stringContaining('<Delay expr="2 * 3"/>'),
  ]);
});

test('a declared type in the place of a primitive one is one mistake, with its cure', async () => {
  const hints = await hintsOf({
    dataTypes: '<Enumeration name="State"><EnumerationLiteral>S</EnumerationLiteral></Enumeration>',
    globals: '<GlobalVariable name="first" dataType="State"/>',
    types:
      '<ObjectType name="Person"><Attribute name="state" type="State" initialValue="S"/><Attribute name="mate" type="Person"/></ObjectType>',
    initial: '<Object type="Person"><Slot property="state" value="S"/></Object>',
  });
  expect(hints.join()).toMatch(
    /^Write refDataType="State"\.,Write <EnumerationProperty>[^,]*,Write <ReferenceProperty>[^,]*$/,
  );
});

describe('Sim.dt', () => {
  const hintsFor = (unit, code) =>
    hintsOf({
      ...BALL,
      parameters: `stepDuration="1" timeUnit="${unit}"`,
      globals: '<GlobalVariable name="k"/>',
      rules: eachStep(code),
    });

  test.each(['Global.k *= Math.exp(-0.1 * Sim.dt)', 'Global.k += Sim.dt * 3 / Global.k', 'Global.k *= Sim.dt'])(
    'is said to be in seconds in %s',
    async (code) => {
      expect(await hintsFor('D', code)).toEqual([expect.stringContaining('Sim.dt / 86400')]);
      expect(await hintsFor('s', code)).toEqual([]);
    },
  );

  test.each([
    'Global.k *= Math.exp(-0.1 * Sim.dt / 86400)',
    'Global.k += 2 * (Sim.dt / 3600)',
    'const DAY = 86400; Global.k += 2 * Sim.dt / DAY',
    'Global.k += Sim.get(1).vx * Sim.dt',
    'Global.k = 5 / Sim.dt',
  ])('passes in %s', async (code) => expect(await hintsFor('D', code)).toEqual([]));
});

describe('rounding to steps', () => {
  async function warningsOf(parts) {
    const lines = scenario(parts).split('\n');
    return (await play(parts)).sim.warnings.map((each) => ({ ...each, source: lines[each.line - 1] }));
  }
  const RING = '<CausedEventType name="Ring"/>';
  const ringing = (delay, steps) => ({ steps, types: RING, rules: eachStep(`Sim.schedule('Ring', {}, ${delay})`) });

  test('is reported once, at the type, when it has moved the mean of 100 delays by more than 2%', async () => {
    const message = expect.stringMatching(/from 2.4 to 2 steps.*stepDuration/);
    expect(await warningsOf(ringing(2.4, 300))).toMatchObject([
      { code: 'rounded-times', step: 100, source: RING, message },
    ]);
  });

  test.each([
    [2.4, 99],
    [30.4, 200],
    [0, 200],
    ['Sim.step % 2 ? 2.4 : 2.6', 200],
  ])('passes for the delay %s in %d steps', async (delay, steps) => {
    expect(await warningsOf(ringing(delay, steps))).toEqual([]);
  });

  test('is reported for periodicities and durations too', async () => {
    const types = [
      '<ExogenousEventType name="Tick"><Periodicity expr="0.5"/></ExogenousEventType>',
      '<ActivityType name="Work" startEventType="Tick"><Duration expr="1.2"/></ActivityType>',
    ];
    const parts = { steps: 120, types, rules: rule('Tick', doing('')), initial: '<ExogenousEvent type="Tick"/>' };
    expect((await warningsOf(parts)).map(({ source }) => source)).toEqual(types);
  });
});
