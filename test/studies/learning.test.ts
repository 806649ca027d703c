import { episodesOf } from '../../src/aor/model.ts';
import { compile } from '../../src/index.ts';

const walker = ({
  rule = 'me.place += me.move',
  learner = '',
  move = 'type="Float" minValue="-1" maxValue="2"',
  more = '',
} = {}) => {
  const attributes = { observe: '[this.place]', act: 'move', reward: 'this.place', ...learner };
  return `<SimulationScenario scenarioName="W"><SimulationParameters simulationSteps="4"/><SimulationModel>
    <Globals><GlobalVariable name="gain" dataType="Float"/></Globals><Statistics>${more}</Statistics>
    <EntityTypes><AgentType name="Walker"><Attribute name="move" ${move}/><Attribute name="place" type="Float"/><Attribute name="on" type="Boolean"/>
    <Learner ${Object.entries(attributes)
      .map(([name, value]) => `${name}="${value}"`)
      .join(' ')}/>
    <ReactionRule name="Go" agentVariable="me"><ON-EACH-SIMULATION-STEP/><DO><Code>${rule}</Code></DO></ReactionRule>
    </AgentType></EntityTypes></SimulationModel><InitialState><Agent type="Walker" id="1"/></InitialState></SimulationScenario>`;
};

async function begun(parts?) {
  const environment = (await compile(walker(parts))).createEnvironment();
  environment.reset(1);
  return environment;
}

describe('an environment', () => {
  test('is truncated when the last step is reached, and then wants a reset', async () => {
    const environment = await begun();
    const steps = [1, 2, -1].map((move) => environment.step({ 1: [move] }));
    expect(steps.map(({ observations, truncated }) => [...observations[1], truncated[1]])).toEqual([
      [1, false],
      [3, false],
      [2, true],
    ]);
    expect([environment.agents, environment.simulation.step()]).toEqual([[], false]);
    expect(() => environment.step({})).toThrow(/has ended/);
  });

  test.each([
    ['Sim.destroy(me)', [0]],
    ['Sim.stop()', [2]],
  ])('reports a learner once more after %s', async (end, observation) => {
    const environment = await begun({ rule: `me.place += me.move; ${end}` });
    expect(environment.step({ 1: [2] })).toEqual({
      observations: { 1: observation },
      rewards: { 1: 2 },
      terminated: { 1: true },
      truncated: { 1: false },
    });
  });

  test('takes in a learner that is born later', async () => {
    const environment = await begun({ rule: "if (Sim.step === 1) Sim.create('Walker', { id: 5, place: 7 })" });
    expect(environment.step({ 1: [0] })).toMatchObject({ observations: { 5: [7] }, rewards: { 5: 0 } });
    expect(environment.agents).toEqual([1, 5]);
  });

  test('takes the seeds of later episodes from the last one given', async () => {
    const environment = await begun({ learner: { observe: 'Math.random()' } });
    const three = () => [environment.reset(9), environment.reset(), environment.reset()].map((seen) => seen[1][0]);
    const first = three();
    expect([new Set(first).size, three()]).toEqual([3, first]);
  });

  test('has the same episodes and faults when each is begun ahead of its reset', async () => {
    const text = walker().replace(
      'id="1"/>',
      'id="1"><Slot property="place"><ValueExpr>Math.random() > 0.3 ? Math.random() : Sim.get(9).place</ValueExpr></Slot></Agent>',
    );
    const { definition } = await compile(text);
    const outcomes = (isAhead: boolean) => {
      const episodes = episodesOf(definition, {});
      return [1, 2, 3, ...Array(12), 4, 5, ...Array(12)].map((seed) => {
        if (isAhead) for (let twice = 0; twice < 2; twice++) episodes.prepareNext();
        try {
          return episodes.reset(seed)[0].observation[0];
        } catch (error) {
          return error.message;
        }
      });
    };
    const plain = outcomes(false);
    expect(new Set(plain.slice(5).map((each) => typeof each))).toEqual(new Set(['number', 'string']));
    expect(outcomes(true)).toEqual(plain);
  });

  test.each([
    [{}, /must be \[move\], but is missing/],
    [{ 1: [1, 1] }, /a list of 2/],
    [{ 1: 1 }, /no list/],
    [{ 1: [2.1] }, /move must be a number from -1 to 2, but is 2.1/],
    [{ 1: [NaN] }, /but is NaN/],
    [{ 1: [1], 2: [1] }, /action for 2, which is no learner/],
  ])('refuses the actions %j and goes on', async (actions, message) => {
    const environment = await begun();
    expect(() => environment.step(actions)).toThrow(message);
    expect(environment.step({ 1: [1] }).observations[1]).toEqual([1]);
  });

  test('takes a Boolean as itself or as its number', async () => {
    const environment = await begun({ learner: { act: 'on', observe: '[this.on]' } });
    expect([true, 0].map((on) => environment.step({ 1: [on] }).observations[1])).toEqual([[1], [0]]);
  });

  test.each([
    [{ observe: 'Sim.step > 1 ? [1, 2] : [1]' }, /:4:.*had 1 items/],
    [{ reward: '0 / 0' }, /:4:.*reward of Walker 1 must be a finite number/],
  ])('lays a fault of %j at its line', async (learner, message) => {
    const environment = await begun({ learner });
    expect(() => environment.step({ 1: [1] })).toThrow(message);
  });
});

test.each([
  [{ learner: { act: 'mvoe' } }, /no property mvoe.*"move"/],
  [{ move: 'type="Float"' }, /needs a minValue and a maxValue/],
  [{ learner: { act: 'move on' } }, /mixes/],
  [{ more: '<Variable name="v" expr="1" fromStep="2"/>' }, /not aggregated over time/],
])('%j is refused', (parts, message) => expect(compile(walker(parts))).rejects.toThrow(message));

test('a warm-up is left out, and has no mean of its own', async () => {
  const more = '<Variable name="v" expr="Sim.step" aggregationFunction="avg" fromStep="3"/>';
  const simulation = (await compile(walker({ more }))).createSimulation();
  expect([1, 2, 3, 4].map(() => simulation.step() && simulation.statistics.v)).toEqual([NaN, NaN, 3, 3.5]);
});

test('a live run refuses misspelt names and wrong values', async () => {
  const simulation = (await compile(walker())).createSimulation();
  simulation.globals.gain = 2;
  expect({ ...simulation.globals }).toEqual({ gain: 2 });
  expect(() => (simulation.globals.gian = 1)).toThrow(/"gain"/);
  expect(() => (simulation.globals.gain = '1')).toThrow(/must be a number/);
  expect(() => simulation.all('walker')).toThrow(/"Walker"/);
});
