// Scenarios whose work grows in proportion to `n`, for the parts of the kernel.
const code = (text) => `<DO><Code><![CDATA[${text}]]></Code></DO>`;
const eachStep = (text, loop = '') =>
  `<EnvironmentRule name="Turn"><ON-EACH-SIMULATION-STEP/>${loop}${code(text)}</EnvironmentRule>`;
const eachAnt = (text) => eachStep(text, '<FOR-ObjectVariable variable="me" objectType="Ant" order="random"/>');
const agentsTurn = (text) =>
  `<ReactionRule name="Turn" agentVariable="me"><ON-EACH-SIMULATION-STEP/>${code(text)}</ReactionRule>`;
const square = (tag, area, more = '', inside = '') => {
  const side = Math.ceil(Math.sqrt(area));
  return `<SpaceModel geometry="Toroidal"><${tag} xMax="${side}" yMax="${side}" ${more}>${inside}</${tag}></SpaceModel>`;
};
const ants = (n) => `<PhysicalObjects type="Ant" count="${n}" hasRandomPosition="true"/>`;
const ANT = '<PhysicalObjectType name="Ant"><Attribute name="found" type="Integer"/></PhysicalObjectType>';
const WANDER = 'me.moveTo(me.x + Random.uniformInt(-1, 1), me.y + Random.uniformInt(-1, 1));';

const scenario = ({ space = '', types = ANT, rules = '', initial = '' }) => `<SimulationScenario>
  <SimulationParameters simulationSteps="1000000"/>
  <SimulationModel>${space}<EntityTypes>${types}</EntityTypes><EnvironmentRules>${rules}</EnvironmentRules></SimulationModel>
  <InitialState>${initial}</InitialState>
</SimulationScenario>`;

const SCENARIOS = {
  'births-on-a-grid': (n) =>
    scenario({
      space: square('TwoDimensionalGrid', 2 * n),
      rules: eachAnt(`me.found = Space.at(me.x, me.y).length;
        if (Math.random() < 0.3) { Sim.destroy(me); Sim.create('Ant', { hasRandomPosition: true }); }`),
      initial: ants(n),
    }),
  'births-of-agents': (n) =>
    scenario({
      types: `<AgentType name="Fly">${agentsTurn("if (Math.random() < 0.3) { Sim.destroy(me); Sim.create('Fly'); }")}</AgentType>`,
      initial: `<Agents type="Fly" count="${n}"/>`,
    }),
  'pending-events': (n) =>
    scenario({
      types: '<CausedEventType name="Ring"/>',
      rules: `${eachStep(`for (let i = 0; Sim.step === 1 && i < ${20 * n}; i++) Sim.schedule('Ring', {}, Random.uniformInt(1, 40));`)}
        <EnvironmentRule name="Again"><WHEN eventType="Ring"/>${code("Sim.schedule('Ring', {}, Random.uniformInt(1, 40));")}</EnvironmentRule>`,
    }),
  'grid-cells': (n) =>
    scenario({
      space: square('TwoDimensionalGrid', 4 * n, '', '<GridCellProperty name="heat" type="Float"/>'),
      rules: eachStep(
        'for (const cell of Space.cells()) for (const other of cell.near(1)) cell.heat += (1 - other.heat) / 9;',
      ),
    }),
  'sight-on-a-grid': (n) =>
    scenario({
      space: square('TwoDimensionalGrid', 4 * n, 'autoKinematics="true"'),
      types: `<PhysicalAgentType name="Ant" autoPerception="true" perceptionRadius="2">${agentsTurn(WANDER)}</PhysicalAgentType>`,
      initial: `<PhysicalAgents type="Ant" count="${n}" hasRandomPosition="true"/>`,
    }),
  'unequal-searches': (n) =>
    scenario({
      space: square('TwoDimensional', 4 * n),
      rules: eachAnt(`me.found = Space.near(me, me.id % 100 === 0 ? 20 : Random.uniform(0.01, 3)).length; ${WANDER}`),
      initial: ants(n),
    }),
  nearest: (n) =>
    scenario({
      space: square('TwoDimensional', 4 * n),
      rules: eachAnt(`me.found = Space.nearest(me, 'Ant').id; ${WANDER}`),
      initial: ants(n),
    }),
  'nearest-of-few': (n) =>
    scenario({
      space: square('TwoDimensional', 4 * n),
      types: `${ANT}<PhysicalObjectType name="Leaf"/>`,
      rules: eachAnt(`me.found = Space.nearest(me, 'Leaf').id; ${WANDER}`),
      initial: `${ants(n)}<PhysicalObjects type="Leaf" count="${n / 50}" hasRandomPosition="true"/>`,
    }),
};

/** Each ant moves to an empty cell in each step. */
const movingHouse = (count, cells) =>
  scenario({
    space: `<SpaceModel><TwoDimensionalGrid xMax="${cells / 10}" yMax="10" gridCellMaxOccupancy="1"/></SpaceModel>`,
    rules: eachAnt('const cell = Space.randomEmptyCell(); me.moveTo(cell.x, cell.y);'),
    initial: ants(count),
  });

/** Most events have a step to themselves. */
const farEvents = (n) =>
  scenario({
    types: '<CausedEventType name="Ring"/>',
    rules: eachStep(
      `for (let i = 0; Sim.step === 1 && i < ${n}; i++) Sim.schedule('Ring', {}, Random.uniformInt(1, ${n}));`,
    ),
  });

const statedAnt = (_, index) =>
  `<PhysicalObject type="Ant" id="${index + 1}" x="${index % 100}" y="1"><Slot property="found" value="${index}"/></PhysicalObject>`;
const statedAnts = (n) =>
  scenario({ space: square('TwoDimensional', 1e4), initial: Array.from({ length: n }, statedAnt).join('\n') });

export const KERNEL_CASES = {
  ...Object.fromEntries(Object.entries(SCENARIOS).map(([name, scenario]) => [name, { scenario }])),
  // A cell is built when it is first met, so the warm-up meets nearly all.
  'empty-cells': { scenario: (n) => movingHouse(n, 100 * n), warmUp: 300 },
  'last-empty-cell': { scenario: (n) => movingHouse(n - 1, n) },
  'far-events': { scenario: farEvents, n: 50_000, wholeRun: (n) => n + 1 },
  'stated-objects': { scenario: statedAnts, wholeRun: () => 1 },
};
