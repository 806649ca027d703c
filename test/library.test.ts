import { runOf } from '../src/aor/simulation.ts';
import * as library from '../src/index.ts';
import { eachStep, play, scenario, start } from './support/scenario.ts';

const BOXES = {
  steps: 60,
  parameters: 'stepDuration="0.02"',
  space: '<TwoDimensional_LateralView xMax="8" yMax="12" physics="true" border="bounce"/>',
  globals: '<GlobalVariable name="kicks"/>',
  types: '<PhysicalAgentType name="Box" width="1" height="0.6" perceptionRadius="2"/>',
  rules: eachStep('Global.kicks += Math.random()'),
  initial: '<PhysicalAgents type="Box" count="12" x="2 + (i % 3) * 1.5" y="1 + i / 2" omegaZ="Random.normal(0, 90)"/>',
};

test('step and run stop at the last step', async () => {
  const { sim } = await start({ steps: 5 });
  sim.run(3);
  expect([sim.summary().steps, sim.step(), sim.step(), sim.step(), sim.summary().steps]).toEqual([
    3,
    true,
    true,
    false,
    5,
  ]);
});

test('simulations of one model, stepped in turn or inside each other, end as they would alone', async () => {
  const { model } = await start(BOXES);
  const [alone, outer, inner] = [3, 3, 4].map((seed) => model.createSimulation({ seed }));
  alone.run();
  outer.onEvent(() => inner.step());
  outer.run();
  expect(outer.summary()).toEqual(alone.summary());
  expect(inner.summary()).toEqual((await play(BOXES, { seed: 4 })).sim.summary());
});

test('so do worlds that cross into the core in several parts, beside small ones', async () => {
  const initial = '<PhysicalAgents type="Box" count="400" x="1 + (i % 20) * 1.5" y="1 + i / 20"/>';
  const large = { ...BOXES, steps: 20, space: BOXES.space.replace('"8" yMax="12"', '"32" yMax="30"'), initial };
  const parts = [large, BOXES, large];
  const sims = await Promise.all(parts.map(async (each) => (await start(each, { seed: 1 })).sim));
  while (sims.map((sim) => sim.step()).includes(true));
  for (const [index, each] of parts.entries())
    expect(sims[index].summary()).toEqual((await play(each, { seed: 1 })).sim.summary());
});

test('so do more small worlds than the core has shelves, also when a large one takes their instance', async () => {
  const { model } = await start({ ...BOXES, steps: 12 });
  const sims = Array.from({ length: 150 }, (_, index) => model.createSimulation({ seed: index % 3 }));
  for (let step = 0; step < 6; step++) for (const sim of sims) sim.step();
  const initial = '<PhysicalAgents type="Box" count="30000" x="1 + (i % 200) * 3" y="1 + 3 * Math.floor(i / 200)"/>';
  await play({ ...BOXES, steps: 1, space: BOXES.space.replace('"8" yMax="12"', '"700" yMax="700"'), initial });
  while (sims.map((sim) => sim.step()).includes(true));
  const alone = [0, 1, 2].map((seed) => model.createSimulation({ seed }));
  for (const sim of alone) sim.run();
  expect(sims.map((sim) => sim.summary())).toEqual(sims.map((_, index) => alone[index % 3].summary()));
});

test('a world that takes the place of a discarded one runs as it does alone, and so do the others', async () => {
  const { model } = await start({ ...BOXES, steps: 12 });
  const summaryOf = (sim) => {
    sim.run();
    return sim.summary();
  };
  const alone = [0, 1, 2].map((seed) => summaryOf(model.createSimulation({ seed })));
  const sims = [0, 1, 2].map((seed) => model.createSimulation({ seed }));
  // The last to have stepped is in hand, and the others are on shelves.
  for (const index of [0, 2, 1, 2, 2, 0]) {
    for (const sim of sims) sim.step();
    runOf(sims[index]).physics.discard();
    sims[index] = model.createSimulation({ seed: index });
  }
  expect(sims.map(summaryOf)).toEqual(alone);
});

test('a listener hears only its types, and nothing once it has left', async () => {
  const { sim, events } = await start(BOXES);
  const heard = [];
  const leave = sim.onEvent((record) => heard.push(record), { types: ['CollisionStartEvent'] });
  sim.run(40);
  const untilThen = events('CollisionStartEvent');
  leave();
  sim.run();
  expect(heard).toEqual(untilThen);
  expect([heard.length > 0, events('CollisionStartEvent').length > heard.length]).toEqual([true, true]);
});

test('what a module writes to a live object reaches its body', async () => {
  let box;
  const module = {
    simulationInitialize: ({ objects }) => ([box] = objects),
    notifySimStepEnd: () => Object.assign(box, { x: 7, y: 10, vy: 0 }),
    notifySimStepStart: (step) => step > 1 && expect(box.y).toBeCloseTo(10 - (9.81 * 0.02 ** 2) / 2, 12),
  };
  expect.assertions(2);
  await play(BOXES, { modules: [module], steps: 3 });
});

test("a listener's own exception is not taken for the scenario's", async () => {
  const { sim } = await start(BOXES);
  const mine = new Error('mine');
  sim.onEvent(() => {
    throw mine;
  });
  expect(() => sim.run()).toThrow(mine);
  expect(sim.step()).toBe(false);
});

test('the hash tells apart runs that differ only in a global, a property or the draws made', async () => {
  const parts = {
    globals: '<GlobalVariable name="g"/>',
    types: '<PhysicalObjectType name="A"><Attribute name="p" type="String"/></PhysicalObjectType>',
    initial: '<PhysicalObject type="A" id="1"/>',
  };
  const codes = [
    '0',
    'Global.g = 1e-300',
    'Sim.get(1).p = "x"',
    'Sim.get(1).m = 2',
    'Sim.get(1).vx = 1',
    'Math.random()',
  ];
  const runs = await Promise.all(codes.map((code) => play({ ...parts, rules: eachStep(code) })));
  expect(new Set(runs.map(({ sim }) => sim.summary().stateHash)).size).toBe(codes.length);
});

test('a missing file is a ScenarioError, and a wrong option a RangeError', async () => {
  await expect(library.compileFile('no/such.xml')).rejects.toMatchObject({
    name: 'ScenarioError',
    diagnostics: [{ file: 'no/such.xml' }],
  });
  const model = await library.compile(scenario({}));
  for (const options of [{ seed: 0.5 }, { steps: -1 }, { set: { g: 1 } }])
    expect(() => model.createSimulation(options)).toThrow(RangeError);
});
