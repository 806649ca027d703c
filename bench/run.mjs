// `npm run bench [-- --quick CASE...]`: aorsim beside other engines and models written by hand, as ratios from one run.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { compileFile } from '../dist/index.js';
import { flocking } from './by-hand/flocking.mjs';
import { schelling } from './by-hand/schelling.mjs';
import { wolfsheep } from './by-hand/wolfsheep.mjs';
import { ENGINES, gridSight } from './engines.mjs';
import { chosenCases, isQuick } from './options.mjs';

/** `side` and `crowdSide` are those of squares of discs. */
const SIZES = isQuick
  ? { side: 15, heap: 225, rounds: 1, warmUpMs: 0, seeds: 1, starts: 1, crowdSide: 70, longRun: 5000 }
  : { side: 100, heap: 3000, rounds: 5, warmUpMs: 1500, seeds: 21, starts: 11, crowdSide: 316, longRun: 1_000_000 };

const pathOf = (file) => fileURLToPath(new URL(file, import.meta.url));
const modelOf = (name) => compileFile(pathOf(`scenarios/${name}.xml`));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const figure = (value) => Number(value.toPrecision(3));
const grouped = (count) => count.toLocaleString('en-US');

function millisecondsOf(work, times = 1) {
  const start = performance.now();
  for (let done = 0; done < times; done++) work();
  return (performance.now() - start) / times;
}

/** Every engine starts from our state after the warm-up, so that slow ones need little of their own. */
async function againstEngines(scenario, set) {
  const scene = {};
  const simulationInitialize = ({ spaceModel: { xMax, yMax, gravity } }) =>
    Object.assign(scene, { width: xMax, height: yMax, gravity });
  const simulation = (await modelOf(scenario)).createSimulation({ seed: 1, set, modules: [{ simulationInitialize }] });
  simulation.run(180);
  Object.assign(scene, { discs: simulation.objects(), dt: simulation.summary().time / 180 });
  const results = [];
  for (const [name, setUp] of Object.entries(ENGINES)) {
    const [xs, ys] = [new Float64Array(scene.discs.length), new Float64Array(scene.discs.length)];
    const [move, look] = [await setUp(scene, xs, ys), set.sight ? gridSight(scene, xs, ys) : () => 0];
    const steps = name === 'stock p2' ? 2 : 30;
    const theirs = () => millisecondsOf(() => look(move()), steps);
    theirs();
    const rounds = Array.from({ length: SIZES.rounds }, () => [millisecondsOf(() => simulation.step(), 30), theirs()]);
    results.push({
      name,
      ours: median(rounds.map(([ours]) => ours)),
      ratio: median(rounds.map(([ours, other]) => other / ours)),
    });
  }
  const ratios = results.map(({ name, ratio }) => `${figure(ratio)}× the speed of ${name}`);
  return `${figure(median(results.map(({ ours }) => ours)))} ms a step; ${ratios.join(', ')}`;
}

/** Whole runs, set-up included. The mean outcomes show that both compute the same model. */
async function againstHand(byHand, set) {
  const model = await modelOf(byHand.name);
  const round = (seed) => {
    let [simulation, expected] = [];
    const ours = millisecondsOf(() => (simulation = model.createSimulation({ seed, set })).run());
    const theirs = millisecondsOf(() => (expected = byHand(set, seed)));
    return { ours, ratio: ours / theirs, outcome: simulation.summary().statistics.outcome, expected };
  };
  for (const end = performance.now() + SIZES.warmUpMs; performance.now() < end;) round(99);
  const rounds = Array.from({ length: SIZES.seeds }, (_, index) => round(index + 1));
  const middle = (field) => figure(median(rounds.map((each) => each[field])));
  return `${middle('ours')} ms a run; ${middle('ratio')}× the time by hand (outcome ${middle('outcome')}, by hand ${middle('expected')})`;
}

function startUp() {
  const timeOf = (...words) => millisecondsOf(() => execFileSync(process.execPath, words));
  const ratios = Array.from(
    { length: SIZES.starts },
    () => timeOf(pathOf('../dist/cli.js'), 'run', 'galton', '--steps', '10') / timeOf('-e', '0'),
  );
  return `${figure(median(ratios))}× the time of node -e 0`;
}

async function memory() {
  const used = () => {
    globalThis.gc();
    return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  };
  const [model, before] = [await modelOf('discs'), used()];
  const simulation = model.createSimulation({ seed: 1, set: { side: SIZES.crowdSide, sight: 6.5 } });
  simulation.run(3);
  const [bytes, count] = [used() - before, simulation.summary().counts.Disc];
  return `${figure(bytes / count / 1000)} kB for each of ${grouped(count)} agents that see`;
}

/** The heap is capped, so a leak of a few bytes a step would end the run. */
function longRun() {
  const folder = mkdtempSync(join(tmpdir(), 'aorsim-bench-'));
  const log = join(folder, 'events.jsonl');
  try {
    const words = [pathOf('../dist/cli.js'), 'run', pathOf('scenarios/mayflies.xml'), '--events', log];
    // A short run would end before its first full collection.
    const flags = ['--trace-gc', '--max-old-space-size=40', ...(isQuick ? ['--gc-global'] : [])];
    const output = execFileSync(process.execPath, [...flags, ...words, '--steps', String(SIZES.longRun)], {
      encoding: 'utf8',
    });
    const kept = Array.from(output.matchAll(/Mark-Compact.*?-> ([\d.]+)/g), ([, megabytes]) => megabytes);
    return `${kept[1]} MB of heap at first, ${kept.at(-1)} MB after ${grouped(SIZES.longRun)} steps and ${figure(statSync(log).size / 1e6)} MB of log`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const CASES = {
  gas: () => againstEngines('discs', { side: SIZES.side }),
  crowd: () => againstEngines('discs', { side: SIZES.side, speed: 1.5, sight: 6.5 }),
  pile: () => againstEngines('heap', { count: SIZES.heap }),
  'flocking-small': () => againstHand(flocking, { side: 100, count: 200, vision: 5 }),
  'flocking-large': () => againstHand(flocking, { side: 150, count: 400, vision: 15 }),
  'schelling-small': () => againstHand(schelling, { side: 40, count: 1000, radius: 1, wanted: 3 }),
  'schelling-large': () => againstHand(schelling, { side: 100, count: 8000, radius: 2, wanted: 8 }),
  'wolfsheep-small': () =>
    againstHand(wolfsheep, { side: 25, sheep: 60, wolves: 40, regrowth: 20, lambs: 0.2, cubs: 0.1 }),
  'wolfsheep-large': () =>
    againstHand(wolfsheep, { side: 100, sheep: 1000, wolves: 500, regrowth: 10, lambs: 0.4, cubs: 0.2 }),
  'start-up': startUp,
  memory,
  'long-run': longRun,
};

const names = chosenCases(CASES);
if (names.length > 1) console.log(`Node ${process.versions.node} on ${cpus().length} cores of ${cpus()[0].model}`);
for (const name of names) {
  if (names.length === 1) console.log(`${name.padEnd(16)} ${await CASES[name]()}`);
  // A process for each, so that what V8 has learnt from one case does not slow the next.
  else
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], name, ...(isQuick ? ['--quick'] : [])], {
      stdio: 'inherit',
    });
}
