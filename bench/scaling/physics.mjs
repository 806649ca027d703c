// The cases of bench/scaling.mjs for bodies and perception. The space grows with `n`, so the density stays.

const SPACING = 2.8;
const DISC = 'radius="0.5"';
const BOX = 'width="0.9" height="0.6"';
const ARROWHEAD = 'shape2D="polygon" points="0.6,0 -0.4,0.4 -0.2,0 -0.4,-0.4"';

const columnsOf = (n) => Math.ceil(Math.sqrt(n));
const sideOf = (n) => SPACING * columnsOf(n);

function scenario({ space, geometry = 'Euclidean', forces = '', types, rules = '', state }) {
  return `<SimulationScenario>
    <SimulationParameters simulationSteps="1" stepDuration="16.667" timeUnit="ms"/>
    <SimulationModel>
      <SpaceModel geometry="${geometry}">${space}${forces && `<Forces>${forces}</Forces>`}</SpaceModel>
      <EntityTypes>${types}</EntityTypes>
      ${rules && `<EnvironmentRules>${rules}</EnvironmentRules>`}
    </SimulationModel>
    <InitialState>${state}</InitialState>
  </SimulationScenario>`;
}

/** `n` elastic bodies on a lattice, with random headings and velocities. `more` joins the initial state. */
function gas(n, { body = DISC, each = '', types = '', more = '', ...rest } = {}) {
  const place = (index) => `${SPACING} * (${index} + 0.5) + Random.uniform(-0.7, 0.7)`;
  return scenario({
    space: `<TwoDimensional xMax="${sideOf(n)}" yMax="${sideOf(n)}" physics="true" ${rest.geometry ? '' : 'border="bounce"'}/>`,
    types: `<PhysicalAgentType name="Body" restitution="1" friction="0" ${body}/>${types}`,
    state: `<PhysicalAgents type="Body" count="${n}" ${each} rotZ="Random.uniform(0, 360)"
        x="${place(`i % ${columnsOf(n)}`)}" y="${place(`Math.floor(i / ${columnsOf(n)})`)}"
        vx="Random.uniform(-4, 4)" vy="Random.uniform(-4, 4)"/>${more}`,
    ...rest,
  });
}

/** Twenty layers deep, in a bin as wide as it takes. */
function heap(n, body) {
  const columns = n / 20;
  return scenario({
    space: `<TwoDimensional_LateralView xMax="${1.1 * columns + 0.6}" yMax="30" physics="true" border="bounce" borderRestitution="0"/>`,
    types: `<PhysicalObjectType name="Body" restitution="0" friction="0.3" ${body}/>`,
    state: `<PhysicalObjects type="Body" count="${n}" y="0.52 + 0.9 * Math.floor(i / ${columns})"
        x="0.55 + 1.1 * (i % ${columns}) + 0.55 * (Math.floor(i / ${columns}) % 2) + Random.uniform(-0.04, 0.04)"/>`,
  });
}

const anywhere = (n) => `Random.uniform(1, ${sideOf(n) - 1})`;

/** The options of `gas` that strew it with `count` of another type. */
function strewn(n, count, kind, attributes, each = '') {
  return {
    types: `<Physical${kind}Type name="Other" ${attributes}/>`,
    more: `<Physical${kind}s type="Other" count="${count}" x="${anywhere(n)}" y="${anywhere(n)}" ${each}/>`,
  };
}

/** In every step, the oldest hundredth of `n` are replaced. */
function turnover(n, type) {
  return `<EnvironmentRule name="Replace"><ON-EACH-SIMULATION-STEP/><DO><Code>
    for (const old of Sim.all('${type}').slice(0, ${n / 100})) {
      Sim.create('${type}', { x: old.x, y: old.y, vx: old.vx, vy: old.vy });
      Sim.destroy(old);
    }
  </Code></DO></EnvironmentRule>`;
}

const SIGHT = `${DISC} autoPerception="true" perceptionAngle="120"`;
const PEG = 'physicsType="INFINITE_MASS" radius="0.2"';
const COLLISION_RULE = `<EnvironmentRule name="Mark">
  <WHEN eventType="CollisionEvent" eventVariable="e"/><DO><Code>e.a.z = e.impulse</Code></DO>
</EnvironmentRule>`;
const watchers = (n, sight) =>
  strewn(n, 20, 'Agent', `${DISC} autoPerception="true" perceptionRadius="${2 * sideOf(n)}" ${sight}`);

export const PHYSICS_CASES = {
  discs: { scenario: (n) => gas(n) },
  'discs-on-torus': { scenario: (n) => gas(n, { geometry: 'Toroidal' }) },
  boxes: { scenario: (n) => gas(n, { body: BOX }) },
  'concave-polygons': { scenario: (n) => gas(n, { body: ARROWHEAD }) },
  'unequal-sizes': {
    scenario: (n) =>
      gas(n, {
        each: 'radius="0.01 * 60 ** Random.uniform(0, 1)"',
        ...strewn(n, 2, 'Object', `radius="${sideOf(n) / 8}" m="1000"`),
      }),
    warmUp: 100,
  },
  'materials-and-layers': {
    scenario: (n) =>
      gas(n, { each: 'layer="i % 2" friction="(i % 5) / 10" restitution="1 - (i % 3) / 50"', rules: COLLISION_RULE }),
  },
  drag: { scenario: (n) => gas(n, { forces: '<Drag coefficient="0.01"/>' }) },
  pegs: { scenario: (n) => gas(n, strewn(n, n, 'Object', PEG)) },
  paddles: { scenario: (n) => gas(n, strewn(n, n / 10, 'Object', `physicsType="KINEMATIC" ${BOX}`, 'omegaZ="90"')) },
  'heap-of-discs': { scenario: (n) => heap(n, DISC), warmUp: 120 },
  'heap-of-boxes': { scenario: (n) => heap(n, 'width="1" height="0.85"'), warmUp: 60 },
  births: { scenario: (n) => gas(n, { body: `${SIGHT} perceptionRadius="6"`, rules: turnover(n, 'Body') }) },
  'births-of-pegs': { scenario: (n) => gas(n, { ...strewn(n, n, 'Object', PEG), rules: turnover(n, 'Other') }) },
  sight: { scenario: (n) => gas(n, { body: `${SIGHT} perceptionRadius="6"` }) },
  'sight-of-polygons': { scenario: (n) => gas(n, { body: `${ARROWHEAD} autoPerception="true" perceptionRadius="4"` }) },
  'unequal-radii': { scenario: (n) => gas(n, { body: `${SIGHT} perceptionRadius="1"`, ...watchers(n, '') }) },
  'far-beacons': {
    scenario: (n) =>
      gas(n, { body: `${SIGHT} perceptionRadius="${sideOf(n)}" perceives="Other"`, ...strewn(n, 5, 'Object', DISC) }),
  },
  occlusion: { scenario: (n) => gas(n, { body: `${SIGHT} perceptionRadius="6" occlusion="true"` }) },
  'far-occlusion': { scenario: (n) => gas(n, watchers(n, 'occlusion="true"')) },
  'far-occlusion-by-dust': { scenario: (n) => gas(n, { body: 'radius="0.002"', ...watchers(n, 'occlusion="true"') }) },
};
