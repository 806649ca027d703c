// `npm run bench:scaling [-- --quick CASE...]`: the time of a step with ten times the work: at most 15 times, if all is well.
import { execFileSync } from 'node:child_process';
import { compile } from '../dist/index.js';
import { chosenCases, isQuick } from './options.mjs';
import { KERNEL_CASES } from './scaling/kernel.mjs';
import { PHYSICS_CASES } from './scaling/physics.mjs';
import { WORLD_CASES } from './scaling/worlds.mjs';

/**
 * A case has a `scenario(n)`, which gives XML, the smaller `n`, and the steps to run before timing, `warmUp`. With
 * `wholeRun(n)`, what is timed is not a step, but compiling, starting and running that many steps. One that reads files
 * has a `fileName`.
 */
const CASES = { ...PHYSICS_CASES, ...KERNEL_CASES, ...WORLD_CASES };
/** A quick trial is too rough to judge by. */
const MOST_GROWTH = isQuick ? Infinity : 15;
const [ROUNDS, ROUND_MS, SHARE_OF_SIZE] = isQuick ? [1, 20, 0.1] : [7, 100, 1];

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const figure = (value) => Number(value.toPrecision(3));

async function start({ scenario, warmUp = 20 }, n) {
  const simulation = (await compile(scenario(n))).createSimulation({ seed: 1, steps: 1e9 });
  simulation.run(isQuick ? 1 : warmUp);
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

async function millisecondsOfRun({ scenario, fileName, wholeRun }, n) {
  const [xml, before] = [scenario(n), process.cpuUsage()];
  (await compile(xml, { fileName })).createSimulation({ seed: 1, steps: wholeRun(n) }).run();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** A function that takes one timing. */
async function timerOf(scene, n) {
  if (scene.wholeRun) return () => millisecondsOfRun(scene, n);
  const simulation = await start(scene, n);
  return () => millisecondsOfStep(simulation);
}

/** The two sizes take turns, so that both meet the same machine. */
async function measure(name) {
  const n = SHARE_OF_SIZE * (CASES[name].n ?? 1000);
  const [timeSmall, timeLarge] = [await timerOf(CASES[name], n), await timerOf(CASES[name], 10 * n)];
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push([await timeSmall(), await timeLarge()]);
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

const names = chosenCases(CASES);
for (const name of names) {
  if (isQuick || names.length === 1) await measure(name);
  else measureApart(name);
}
