// The mistakes of a first scenario each get a message at their place, with a way forward.
import { problemsOf } from '../support/scenario.ts';

const FLU = `<SimulationScenario>
  <SimulationParameters simulationSteps="10"/>
  <SimulationModel>
    <SpaceModel><TwoDimensional xMax="40" yMax="30" physics="true"/></SpaceModel>
    <Globals><GlobalVariable name="chance" initialValue="0.05"/></Globals>
    <Statistics>
      <Variable name="ill" expr="Sim.all('Person').filter((p) => p.sick).length"/>
      <Variable name="cases"/>
    </Statistics>
    <EntityTypes>
      <PhysicalAgentType name="Person" radius="0.3" color="green" perceptionRadius="2">
        <Attribute name="sick" type="Boolean"/>
        <ReactionRule name="Catch" agentVariable="me">
          <WHEN eventType="PhysicalObjectPerceptionEvent" eventVariable="e"/>
          <IF>e.perceived.sick &amp;&amp; Global.chance > Random.uniform()</IF>
          <THEN><Code>me.sick = true; SimStatistics.cases.value += 1;</Code></THEN>
        </ReactionRule>
      </PhysicalAgentType>
    </EntityTypes>
  </SimulationModel>
  <InitialState><PhysicalAgents type="Person" count="9" x="i" vx="1"/></InitialState>
</SimulationScenario>`;
const ACT = 'me.sick = true';

test.each([
  ['e.perceived.sick', 'e.perceived.sik', 'warning', 'sik', 'Did you mean "sick"?'],
  ['p.sick', 'p.ill', 'warning', 'ill)', 'Choose from: sick.'],
  [ACT, 'for (const p of me.perceived) Sim.log(p.sik)', 'warning', 'sik', '"sick"'],
  [ACT, 'const p = Space.nearest(me), q = p; Sim.log(q?.sik)', 'warning', 'sik', '"sick"'],
  [ACT, 'Space.near(me, 2).slice(1).some((p) => p.sik)', 'warning', 'sik', '"sick"'],
  ['e.perceived.sick', 'e.sick', 'error', 'sick', 'e.perceived'],
  ["Sim.all('Person').filter((p) => p.sick).length", "Sim.count('Person', (p) => p.sick)", 'error', '(p)', 'filter'],
  ['Random.uniform()', 'Random.uniform', 'warning', 'Random', 'Random.uniform()'],
  ['Random.uniform()', 'Random.random()', 'error', 'random', 'Random.uniform(0, 1)'],
  ['Global.chance', 'Global.n', 'error', 'n >', 'Choose from: chance.'],
  ['cases.value += 1', 'cases += 1', 'error', 'SimStatistics', 'SimStatistics.cases.value'],
  ['SimStatistics.cases.value += 1', 'cases++', 'error', 'cases', 'SimStatistics.cases.value'],
  [' agentVariable="me"', '', 'error', 'me.sick', 'agentVariable="me"'],
  [ACT, 'me.speed = 0', 'error', 'speed', 'vx and vy'],
  [ACT, 'me.destroy()', 'error', 'destroy', 'Sim.destroy(me)'],
  ['&amp;&amp;', 'and', 'error', 'and', '&amp;&amp;'],
  ['&amp;&amp;', '&amp;&amp; me.sick = false &amp;&amp;', 'error', 'e.perceived', '==='],
  ['<THEN>', '<THEN>me.turn(1)', 'error', 'me.turn', '<Code>'],
  ['count="9"', 'count="9" sick="true"', 'error', 'sick', '<Slot property="sick" value="true"/>'],
  ['"Boolean"', '"bool"', 'error', 'type', '"Boolean"'],
  ['"0.05"', '"5" maxValue="1"', 'warning', '5', 'maxValue'],
  ['"green"', '"gren"', 'error', 'gren', '"green"'],
  [' perceptionRadius="2"', '', 'warning', '<WHEN', 'perceptionRadius'],
  [' physics="true"', '', 'warning', 'vx', 'physics="true"'],
])('%s written as %s', async (right, wrong, severity, place, hint) => {
  const [problem] = await problemsOf(FLU.replace(right, wrong));
  expect(problem).toMatchObject({ severity, hint: expect.stringContaining(hint) });
  expect(problem.source.slice(0, place.length)).toBe(place);
});

test('a velocity needs no physics where rules move the bodies', async () => {
  expect(await problemsOf(FLU.replace(' physics="true"', '').replace(ACT, 'me.x += me.vx'))).toEqual([]);
});

test.each([
  [ACT, ACT],
  [ACT, 'me.perceived.map((p) => ({ far: p.x })).filter((p) => p.far)'],
  [ACT, 'let p = Sim.get(1); p = { far: 1 }; p.far += 1; p.speed = 2'],
  [ACT, 'const Sim = { count: (a, b) => b, get: () => ({ far: 1 }) }; Sim.count(1, Sim.get().far)'],
  [ACT, 'const a = b, b = a; a.far'],
  [ACT, "Sim.all().forEach((p, index, all) => p.is('Person') || p.getSick() || p.force || all.length)"],
  [' physics="true"', ' physics="false"'],
  ['"green"', '"hsl(120 50% 50%)"'],
])('%s written as %s is sound', async (right, other) => {
  expect(await problemsOf(FLU.replace(right, other))).toEqual([]);
});
