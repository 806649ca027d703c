// Every shipped scenario goes on from a snapshot as if it had never stopped.
import { readdirSync } from 'node:fs';
import { runOf } from '../../src/aor/simulation.ts';
import { compileFile } from '../../src/index.ts';
import { differences } from '../support/same-state.ts';

const STOPS = [0, 37, 110];
const OPTIONS = { seed: 3, steps: 130, onLog() {} };

function logOfTwoSteps(simulation) {
  const log = [];
  const stopListening = simulation.onEvent((record) => log.push(JSON.stringify(record)));
  simulation.run(2);
  stopListening();
  return log;
}

function endOf(simulation) {
  simulation.run();
  return [simulation.summary(), JSON.stringify(simulation.objects())];
}

test.each(readdirSync('scenarios').filter((name) => !name.includes('.')))('%s', async (name) => {
  const model = await compileFile(name);
  const end = endOf(model.createSimulation(OPTIONS));
  const original = model.createSimulation(OPTIONS);
  for (const stop of STOPS) {
    original.run(stop - original.summary().steps);
    const restored = model.restore(original.snapshot(), { onLog() {} });
    expect(restored.summary()).toEqual(original.summary());
    expect(logOfTwoSteps(restored)).toEqual(logOfTwoSteps(original));
    // Only now, since joints and sensors are complete once a step has used them.
    if (stop === STOPS[1] && !runOf(original).isOver) expect(differences(runOf(original), runOf(restored))).toEqual([]);
    expect(endOf(restored)).toEqual(end);
  }
  expect(endOf(original)).toEqual(end);
});
