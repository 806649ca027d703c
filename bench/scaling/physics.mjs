// The cases of bench/scaling.mjs for bodies, joints and perception. The space grows with `n`, so the density stays.

const SPACING = 2.8;
const DISC = 'radius="0.5"';
const BOX = 'width="0.9" height="0.6"';
const ARROWHEAD = 'shape2D="polygon" points="0.6,0 -0.4,0.4 -0.2,0 -0.4,-0.4"';

const columnsOf = (n) => Math.ceil(Math.sqrt(n));
const sideOf = (n) => SPACING * columnsOf(n);

function scenario({ space, geometry = 'Euclidean', forces = '', types, rules = '', state }) {
  return `<SimulationScenario>
    <SimulationParameters simulationSteps="1" stepDuration="1/60" timeUnit="s"/>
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

/** Bodies under gravity in open space. `code` makes them, and has `link(x, y)` for a small disc. */
function built(code) {
  return scenario({
    space: '<TwoDimensional_LateralView xMax="100" yMax="100" physics="true" border="open"/>',
    types: '<PhysicalObjectType name="Link" radius="0.2" m="1" restitution="0" friction="0.3"/>',
    state: `<InitializationRule name="Build"><Code><![CDATA[
      const link = (x, y) => Sim.create('Link', { x, y });
      ${code}
    ]]></Code></InitializationRule>`,
  });
}

/** `n` rods in a row from a point of the world, each reaching on by `dx` and `dy`. */
function chain(n, dx, dy) {
  return built(`let last = link(${dx}, ${dy});
    Sim.create('Rod', { a: last, anchorB: [0, 0] });
    for (let i = 2; i <= ${n}; i++) {
      const next = link(${dx} * i, ${dy} * i);
      Sim.create('Rod', { a: next, b: last });
      last = next;
    }`);
}

/** A square of discs with about `n` connectors, hung by every fourth of its top row. `join` is code that knows `a` and `b`. */
function lattice(n, join) {
  const side = columnsOf(n / 2);
  return built(`const links = [];
    const join = (a, b) => ${join};
    for (let i = 0; i < ${side * side}; i++) {
      const column = i % ${side}, row = Math.floor(i / ${side});
      links.push(link(0.5 * column, -0.5 * row));
      if (column > 0) join(links[i], links[i - 1]);
      if (row > 0) join(links[i], links[i - ${side}]);
      else if (column % 4 === 0) Sim.create('Pivot', { a: links[i] });
    }`);
}

/** Each starts at an angle of its own, and is too far from the next to meet it. */
function pendulums(n) {
  return built(`for (let i = 0; i < ${n}; i++) {
      const x = 3 * (i % ${columnsOf(n)}), y = 3 * Math.floor(i / ${columnsOf(n)}), angle = Random.uniform(-1.5, 1.5);
      Sim.create('Rod', { a: link(x + Math.sin(angle), y - Math.cos(angle)), anchorB: [x, y] });
    }`);
}

/** `n` boxes in stacks of five, side by side on one floor. */
function stacks(n) {
  return scenario({
    space: `<TwoDimensional_LateralView xMax="${(2 * n) / 5}" yMax="10" physics="true" border="open"/>`,
    types: `<PhysicalObjectType name="Floor" shape2D="plane" restitution="0" friction="0.5"/>
      <PhysicalObjectType name="Body" ${BOX} restitution="0" friction="0.5"/>`,
    state: `<PhysicalObject type="Floor" x="0" y="0"/><PhysicalObjects type="Body" count="${n}"
        x="1 + 2 * Math.floor(i / 5) + Random.uniform(-0.05, 0.05)" y="0.3 + 0.6 * (i % 5)"/>`,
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
const PIVOT = "Sim.create('Pivot', { a, b, at: [(a.x + b.x) / 2, (a.y + b.y) / 2] })";
const SPRING = "Sim.create('Spring', { a, b, stiffness: 100, damping: 1 })";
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
  'stacks-of-boxes': { scenario: stacks },
  'hanging-chain': { scenario: (n) => chain(n, 0, -0.5) },
  'swinging-chain': { scenario: (n) => chain(n, 0.5, 0) },
  'net-of-pivots': { scenario: (n) => lattice(n, PIVOT) },
  pendulums: { scenario: pendulums },
  'lattice-of-springs': { scenario: (n) => lattice(n, SPRING) },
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
