// `npm run bench:scaling [-- CASE...]`: the time of a step with ten times the work, which should be at most 20 times.
import { execFileSync } from 'node:child_process';
import { compile } from '../dist/index.js';
import { KERNEL_CASES } from './scaling/kernel.mjs';
import { PHYSICS_CASES } from './scaling/physics.mjs';

/** A case has a `scenario(n)`, which gives XML, the smaller `n`, and the steps to run before timing, `warmUp`. */
const CASES = { ...PHYSICS_CASES, ...KERNEL_CASES };
const MOST_GROWTH = 20;
const ROUNDS = 7;
const ROUND_MS = 100;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const figure = (value) => Number(value.toPrecision(3));

async function start({ scenario, warmUp = 20 }, n) {
  const simulation = (await compile(scenario(n))).createSimulation({ seed: 1, steps: 1e9 });
  simulation.run(warmUp);
  return simulation;
}

/** Of the processor, since other programs interrupt a long step more often than a short one. */
function millisecondsOfStep(simulation) {
  const before = process.cpuUsage();
  let steps = 0;
  for (const end = performance.now() + ROUND_MS; steps < 3 || performance.now() < end; steps++) simulation.step();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / steps;
}

/** The two sizes take turns, so that both meet the same machine. */
async function measure(name) {
  const { n = 1000 } = CASES[name];
  const simulations = [await start(CASES[name], n), await start(CASES[name], 10 * n)];
  const rounds = Array.from({ length: ROUNDS }, () => simulations.map(millisecondsOfStep));
  const [small, large] = [0, 1].map((size) => figure(median(rounds.map((round) => round[size]))));
  const growth = median(rounds.map(([few, many]) => many / few));
  const verdict = growth > MOST_GROWTH ? `, above ${MOST_GROWTH}×` : '';
  console.log(`${name.padEnd(22)} ${small} ms for ${n}, ${large} ms for ${10 * n}: ${figure(growth)}×${verdict}`);
  if (growth > MOST_GROWTH) process.exitCode = 1;
}

/** So that what V8 has learnt from one case does not slow the next. */
function measureApart(name) {
  try {
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], name], { stdio: 'inherit' });
  } catch {
    process.exitCode = 1;
  }
}

const names = process.argv.slice(2);
if (names.some((name) => !Object.hasOwn(CASES, name))) {
  console.error(`The cases are ${Object.keys(CASES).join(', ')}.`);
  process.exitCode = 2;
} else if (names.length === 1) {
  await measure(names[0]);
} else {
  for (const name of names.length > 0 ? names : Object.keys(CASES)) measureApart(name);
}
