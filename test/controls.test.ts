// Every shipped scenario is sound over the whole range of each control, and of all together.
import { readdirSync } from 'node:fs';
import { runOf } from '../src/aor/simulation.ts';
import { compileFile } from '../src/index.ts';
import { userInterfaceOf } from '../src/view/user-interface.ts';

/** Where walls keep the bodies in, the beginning must do. */
const [STEPS_BETWEEN_WALLS, STEPS_IN_THE_OPEN] = [60, 500];
/** That a body can be thrown out is part of its lesson. */
const SHOWS_ESCAPE = 'Orbits';

function settingsOf({ globals }) {
  const ranges = globals.flatMap(({ name, type, min, max }) => {
    if (type === 'Boolean') return { name, values: [false, false, true] };
    const middle = type === 'Integer' ? Math.round((min + max) / 2) : (min + max) / 2;
    return Number.isFinite(middle) ? { name, values: [min, middle, max] } : [];
  });
  return [
    ...ranges.flatMap(({ name, values }) => [{ [name]: values[0] }, { [name]: values[2] }]),
    ...[0, 1, 2].map((at) => Object.fromEntries(ranges.map(({ name, values }) => [name, values[at]]))),
  ];
}

function flawsOf(model, set) {
  const simulation = model.createSimulation({ seed: 1, set, onLog: () => {} });
  const run = runOf(simulation);
  const { kind, xMax, yMax, border } = run.spaceModel;
  const isOutside = ({ x, y }) => !(x >= 0 && x <= xMax && y >= 0 && y <= yMax);
  const flaws = new Set();
  const mayEscape = model.definition.name === SHOWS_ESCAPE;
  while (run.step < (border === 'open' && !mayEscape ? STEPS_IN_THE_OPEN : STEPS_BETWEEN_WALLS) && simulation.step()) {
    if (run.step % 10 !== 0) continue;
    for (const body of kind === 'plane' && !mayEscape ? run.population.bodies() : [])
      if (isOutside(body)) flaws.add(`${body.owner.name || body.owner.$type.name} leaves the scene`);
    for (const [name, value] of Object.entries(simulation.summary().statistics))
      if (!Number.isFinite(value)) flaws.add(`${name} is ${value}`);
  }
  return [...flaws, ...simulation.warnings.map(({ message }) => message)].map(
    (flaw) => `${JSON.stringify(set)}: ${flaw}`,
  );
}

describe.each(readdirSync('scenarios'))('%s', (name) => {
  test('is sound at the ends of its controls, and between them', async () => {
    const model = await compileFile(name);
    expect(settingsOf(model.definition).flatMap((set) => flawsOf(model, set))).toEqual([]);
  }, 120_000);

  test('has a label for each control and statistic', async () => {
    const { variables, statistics } = userInterfaceOf((await compileFile(name)).definition).declared;
    expect([...variables, ...statistics].filter(({ label }) => !label)).toEqual([]);
  });
});
