// Small worlds with walls, and questions to them.
import { runOf } from '../../src/aor/simulation.ts';
import { differences } from './same-state.ts';
import { eachStep, printedBy, start } from './scenario.ts';

export const PLANE = '<TwoDimensional xMax="40" yMax="40" physics="true"/>';
export const TYPES = [
  '<PhysicalObjectType name="Wall" physicsType="INFINITE_MASS"/>',
  '<PhysicalObjectType name="Exit" physicsType="INFINITE_MASS" sensor="true"/>',
];
export const SECONDS = (dt) => `stepDuration="${dt}" timeUnit="s"`;

export const body = (type, x, y, more = '') => `<PhysicalObject type="${type}" x="${x}" y="${y}" ${more}/>`;
export const box = (type, x, y, width, height, more = '') =>
  body(type, x, y, `width="${width}" height="${height}" ${more}`);

/** What `code` has given to `say` in all steps. It has `at(x, y)` for a place. */
export async function answers(parts, code) {
  const helpers = `const at = (x, y) => ({ x, y }), say = (value) => Sim.log(JSON.stringify(value, (key, each) => each === Infinity ? 'none' : each));`;
  const lines = await printedBy({ parameters: SECONDS(1), types: TYPES, ...parts, rules: eachStep(helpers + code) });
  return lines.map((line) => JSON.parse(line, (key, each) => (each === 'none' ? Infinity : each)));
}

export function expectWithin(percent, value, expected) {
  expect(Math.abs(value / expected - 1)).toBeLessThanOrEqual(percent / 100);
}

/** A run that is restored halfway has the same state as the original, and the same end. */
export async function expectRestorable(parts) {
  const { model, sim } = await start(parts);
  sim.run(parts.steps / 2);
  const restored = model.restore(sim.snapshot());
  for (const each of [sim, restored]) each.run(2);
  expect(differences(runOf(sim), runOf(restored))).toEqual([]);
  for (const each of [sim, restored]) each.run();
  expect([restored.summary(), restored.objects()]).toEqual([sim.summary(), sim.objects()]);
}
