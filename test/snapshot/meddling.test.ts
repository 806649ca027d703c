// What rules have written is still on its way to the physics when a snapshot is taken. Here they write anything.
import { doing, eachStep, reaction, rule, start } from '../support/scenario.ts';

const DEEDS = [
  'b.x = Random.uniform(9)',
  'b.vx = Random.uniform(-5, 5)',
  'b.vx = b.vy = b.omegaZ = 0',
  'b.rotZ = pick([0, 90, Random.uniform(360)])',
  'b.omegaZ = Random.uniform(-99, 99)',
  'b.ax = Random.uniform(-2, 2)',
  'b.m = Random.uniform(0.2, 9)',
  'b.width = Random.uniform(0.3, 1.5)',
  'Object.assign(b, { points: "0,0 1,0 1,0.3 0.3,0.3 0,1", shape2D: "polygon" })',
  'b.shape2D = pick(["circle", "rectangle", "capsule"])',
  'b.physicsType = pick(["NORMAL", "NORMAL", "KINEMATIC", "INFINITE_MASS", "IMMATERIAL"])',
  'b.fixedRotation = !b.fixedRotation',
  'b.sensor = Math.random() < 0.3',
  'b.maxSpeed = pick([null, 2])',
  'b.applyForce(Random.uniform(-9, 9), 5)',
  'Sim.destroy(pick([b, ...Sim.all("Connector")]))',
  'Sim.create(pick(["Eye", "Box"]), { hasRandomPosition: true })',
  'Global.sum += Space.raycast(b, Random.uniform(360), 5)?.distance ?? Space.near(b, 2)[0]?.id ?? 0',
  'Space.distance(b, c) > 0.1 && Sim.create(pick(["Rod", "Rope"]), { a: b, b: c, breakForce: 300 })',
  'b !== c && Sim.create("Pivot", { a: b, b: c, motorSpeed: 30, maxMotorTorque: 2 })',
  'b !== c && Sim.create("Spring", { a: b, b: c, stiffness: 2, damping: pick([0, 1]) })',
  'Sim.all("Rope").forEach((rope) => (rope.length *= 0.9))',
  'Sim.all("Pivot").forEach((pivot) => (pivot.motorSpeed = pivot.torque > 0 ? -30 : 30))',
  'Sim.all("Spring").forEach((spring) => (spring.stiffness = Random.uniform(1, 9)))',
  'Sim.all("Rod").forEach((rod) => (rod.anchorA = [Random.uniform(0.05), 0]))',
];

const MEDDLING = `const pick = (items) => items[Random.uniformInt(items.length - 1)];
for (let i = 0; i < 4; i++) pick([${DEEDS.map((deed) => `(b, c) => ${deed}`)}])(pick(Sim.all('Physical')), pick(Sim.all('Physical')));`;

const sights = ['Start', 'End'].map((side) => reaction(`Perception${side}Event`, doing('Global.sum += e.distance')));

const DRAG = '<Drag coefficient="0.2"/>';
const FIELDS = '<Attraction G="0.3" minDistance="0.5"/><Force fx="Random.normal()" fy="Math.sin(Sim.time)"/>';

function partsOf(geometry, switches, forces) {
  return {
    ...{ steps: 70, parameters: 'stepDuration="30" timeUnit="ms"', geometry, globals: '<GlobalVariable name="sum"/>' },
    space: [`<TwoDimensional xMax="9" yMax="7" physics="true" ${switches}/>`, `<Forces>${forces}</Forces>`],
    types: [
      '<PhysicalObjectType name="Box" width="0.9" height="0.6" restitution="0.3" friction="0.5"/>',
      `<PhysicalAgentType name="Eye" radius="0.4" perceptionRadius="2" occlusion="true">${sights.join('')}</PhysicalAgentType>`,
    ],
    rules: [
      eachStep(MEDDLING),
      ...['Start', 'End'].map((side) => rule(`Collision${side}Event`, doing('Global.sum += e.x'))),
    ],
    initial: [
      '<PhysicalObjects type="Box" count="16" hasRandomPosition="true" vx="Random.normal()" ay="1"/>',
      '<PhysicalAgents type="Eye" count="8" hasRandomPosition="true"/>',
    ],
  };
}

describe.each([
  ['Euclidean', 'border="halt" gravity="9"', DRAG, 1],
  ['Euclidean', 'border="bounce" gravity="9" substeps="2"', DRAG, 2],
  ['Toroidal', '', DRAG, 3],
  ['Euclidean', 'border="bounce" gravity="9" integrator="euler"', DRAG, 4],
  ['Euclidean', 'border="bounce"', FIELDS, 5],
])('in a %s space with %j and %s', (geometry, switches, forces, seed) => {
  // A module that has the world makes it follow the rules at the end of each step, and so before a snapshot.
  test.each([
    ['a run', []],
    ['a run with a module', [{ simulationInitialize: ({ world }) => world.on('beginContact', () => {}) }]],
  ])('%s restored before every step stays the same', async (_name, modules) => {
    const { model, sim } = await start(partsOf(geometry, switches, forces), { seed, modules });
    let restored = model.createSimulation({ seed, modules });
    while (sim.step()) {
      restored = model.restore(restored.snapshot(), { modules });
      restored.step();
      expect(restored.summary()).toEqual(sim.summary());
    }
  });
});
