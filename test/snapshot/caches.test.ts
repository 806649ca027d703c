// A checkpoint that another build of the core has written goes on from the state alone.
import { runOf } from '../../src/aor/simulation.ts';
import { eachStep, start } from '../support/scenario.ts';

const STEP = 'stepDuration="1/60" timeUnit="s"';
const SPACE = '<TwoDimensional_LateralView xMax="40" yMax="20" physics="true" border="halt"/>';
const TYPES = [
  '<PhysicalObjectType name="Floor" shape2D="plane" y="1"/>',
  '<PhysicalObjectType name="Crate" width="1" height="1" m="1" restitution="0" friction="0.6"/>',
  '<PhysicalObjectType name="Ball" radius="0.2" m="1"/>',
];

/** The image is one that no core could use. */
function foreignSnapshotOf(sim) {
  const { physics } = runOf(sim);
  const tables = { ...physics.save(), caches: [{ solver: 'another', image: new Uint8Array(99).fill(255) }] };
  const save = jest.spyOn(physics, 'save').mockReturnValue(tables);
  const bytes = sim.snapshot();
  save.mockRestore();
  return bytes;
}

/** Runs to the end twice: straight through, and from a foreign snapshot at `step`. */
async function bothWays(step, initial, rules = '') {
  const { model, sim } = await start({
    steps: step + 120,
    parameters: STEP,
    space: SPACE,
    types: TYPES,
    initial,
    rules,
  });
  sim.run(step);
  const restored = model.restore(foreignSnapshotOf(sim));
  expect(restored.objects()).toEqual(sim.objects());
  sim.run();
  restored.run();
  const strays = restored.objects().map(({ x = 0, y = 0 }, i) => {
    const other = sim.objects()[i];
    return Math.hypot(x - (other.x ?? 0), y - (other.y ?? 0));
  });
  return { sim, restored, stray: Math.max(...strays) };
}

function pyramid(base) {
  const row = (level) =>
    `<PhysicalObjects type="Crate" count="${base - level}" x="${5 + 0.55 * level} + 1.1 * i" y="${1.5 + level}"/>`;
  return ['<PhysicalObject type="Floor"/>', ...Array.from({ length: base }, (_, level) => row(level))];
}

// A large heap has soft contacts, and settles once more as it did at its start.
test.each([
  [3, 1e-4],
  [16, 0.05],
])('a pyramid on %i crates stands within %d m, and none of its contacts begins or ends', async (base, tolerance) => {
  const { sim, restored, stray } = await bothWays(90, pyramid(base));
  expect(stray).toBeLessThan(tolerance);
  expect(restored.summary().events).toEqual(sim.summary().events);
});

test('flight, springs and joints go on, with what rules did in the last step', async () => {
  const initial = [
    '<PhysicalObjects type="Ball" rangeStartID="1" rangeEndID="6" x="5 * i" y="15" vx="1"/>',
    '<Rod id="11" a="1" anchorB="4 17"/>',
    '<Rope id="12" a="2" anchorB="10 18"/>',
    '<Pivot id="13" a="3" at="15 16" motorSpeed="90"/>',
    '<Spring id="14" a="4" anchorB="20 17" stiffness="20"/>',
    '<Rod id="15" a="5" anchorB="25 17"/>',
    '<Rod id="16" a="6" anchorB="30 17"/>',
  ];
  const rules = eachStep(`Sim.get(12).length -= 0.005;
    if (Sim.step === 30) { Sim.destroy(Sim.get(15)); Sim.destroy(Sim.get(6)); Sim.get(13).motorSpeed = -45; }`);
  const { sim, restored, stray } = await bothWays(30, initial, rules);
  expect(restored.summary().counts).toEqual(sim.summary().counts);
  expect(stray).toBeLessThan(1e-4);
});

test.each([0, 30])('a body that starts on a halting border stays there, when saved at step %i', async (step) => {
  const { restored } = await bothWays(step, '<PhysicalObject type="Ball" x="0.1" y="9" vx="-1"/>');
  expect(restored.objects()).toMatchObject([{ y: 9, vx: 0, vy: 0 }]);
});

test('with its cache, a large heap that a chain falls on goes on bit for bit', async () => {
  const initial = [
    ...pyramid(16),
    '<PhysicalObjects type="Ball" rangeStartID="1" rangeEndID="60" x="0.45 * i" y="18" vy="-6"/>',
    ...Array.from({ length: 59 }, (_, i) => `<Pivot a="${i + 1}" b="${i + 2}" at="${0.45 * (i + 1.5)} 18"/>`),
  ];
  const { model, sim } = await start({ steps: 90, parameters: STEP, space: SPACE, types: TYPES, initial });
  let restored = model.createSimulation();
  while (sim.step()) {
    restored = model.restore(restored.snapshot());
    restored.step();
  }
  expect(restored.summary()).toEqual(sim.summary());
});
