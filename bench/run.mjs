// `npm run bench [-- --quick CASE...]`: aorsim beside other engines and models written by hand, as ratios from one run.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { compile, compileFile } from '../dist/index.js';
import { epidemic } from './by-hand/epidemic.mjs';
import { flocking } from './by-hand/flocking.mjs';
import { schelling } from './by-hand/schelling.mjs';
import { wolfsheep } from './by-hand/wolfsheep.mjs';
import { box2d, gridSight, isMovable } from './engines.mjs';
import { fieldAndWalkerCases } from './fields-and-walkers.mjs';
import { chosenCases, isQuick } from './options.mjs';
import { loadTable } from './table.mjs';

/** `side` and `crowdSide` are those of squares of discs; `base` is the lowest row of the pyramid. */
const SIZES = isQuick
  ? {
      side: 15,
      heap: 225,
      base: 10,
      net: 8,
      settlingSteps: 30,
      roundSteps: 10,
      rounds: 1,
      warmUpMs: 0,
      seeds: 1,
      starts: 1,
      crowdSide: 70,
      longRun: 5000,
    }
  : {
      side: 100,
      heap: 3000,
      base: 100,
      net: 50,
      settlingSteps: 180,
      roundSteps: 30,
      rounds: 5,
      warmUpMs: 1500,
      seeds: 21,
      starts: 11,
      crowdSide: 316,
      longRun: 1_000_000,
    };
const P2_STEPS = 2;

const pathOf = (file) => fileURLToPath(new URL(file, import.meta.url));
const modelOf = (name) => compileFile(pathOf(`scenarios/${name}.xml`));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const figure = (value) => Number(value.toPrecision(3));
const grouped = (count) => count.toLocaleString('en-US');

function millisecondsOf(work, times = 1) {
  const start = performance.now();
  for (let done = 0; done < times; done++) work();
  return (performance.now() - start) / times;
}

/** A simulation at step 0, and its scene for Box2D. */
function startScene(model, set) {
  const scene = { dt: model.definition.dt };
  const simulationInitialize = ({ spaceModel: { xMax, yMax, gravity, border, borderRestitution } }) =>
    Object.assign(scene, { width: xMax, height: yMax, gravity, border, borderRestitution });
  const simulation = model.createSimulation({ seed: 1, set, modules: [{ simulationInitialize }] });
  const objects = simulation.objects();
  scene.bodies = objects.filter(({ shape2D }) => shape2D);
  scene.pivots = objects.filter(({ type }) => type === 'Pivot');
  return { simulation, scene };
}

/** Both start from one state and make the same steps, in turns, so that both meet the same machine. */
async function againstBox2d(model, set) {
  const { simulation, scene } = startScene(model, set);
  const peer = await box2d(scene);
  const look = set.sight ? gridSight(scene, peer.xs, peer.ys) : () => 0;
  const round = (steps) => {
    // Box2D's crowd looks from where it stood when the round began, since reading it is not to be timed.
    peer.read();
    return [millisecondsOf(() => simulation.step(), steps), millisecondsOf(() => look(peer.step()), steps)];
  };
  round(SIZES.settlingSteps);
  const rounds = Array.from({ length: SIZES.rounds }, () => round(SIZES.roundSteps));
  peer.read();
  const ourYs = simulation
    .objects()
    .filter(isMovable)
    .map(({ y }) => y);
  return {
    ms: median(rounds.map(([ours]) => ours)),
    speed: median(rounds.map(([ours, theirs]) => theirs / ours)),
    heights: scene.gravity > 0 ? [mean(ourYs), mean(peer.ys)] : null,
  };
}

/** p2 is too slow to settle a heap, so both engines are timed just after the first step, which builds their indexes. */
async function speedOverP2(name, model, set) {
  const earlySteps = (each) => {
    const simulation = each.createSimulation({ seed: 1, set });
    simulation.step();
    return millisecondsOf(() => simulation.step(), P2_STEPS);
  };
  const ours = median(Array.from({ length: SIZES.rounds }, () => earlySteps(model)));
  const text = readFileSync(pathOf(`scenarios/${name}.xml`), 'utf8');
  return earlySteps(await compile(text.replace(/<TwoDimensional\w*/, '$& engine="p2"'))) / ours;
}

/** p2 comes last, so that what V8 learns from it does not slow our engine. */
async function againstEngines(name, set) {
  const model = await modelOf(name);
  const { ms, speed, heights } = await againstBox2d(model, set);
  const overP2 = await speedOverP2(name, model, set);
  const speeds = `${figure(speed)}× the speed of Box2D v3, ${figure(overP2)}× the speed of engine="p2"`;
  const outcome = heights ? `; mean height ${(heights[0] / heights[1]).toFixed(3)}× that in Box2D v3` : '';
  return `${figure(ms)} ms a step; ${speeds}${outcome}`;
}

/** Whole runs, set-up included. The mean outcomes show that both compute the same model. */
async function againstHand(byHand, set, seeds = SIZES.seeds) {
  const model = await modelOf(byHand.name);
  const round = (seed) => {
    let [simulation, expected] = [];
    const ours = millisecondsOf(() => (simulation = model.createSimulation({ seed, set })).run());
    const theirs = millisecondsOf(() => (expected = byHand(set, seed)));
    return { ours, ratio: ours / theirs, outcome: simulation.summary().statistics.outcome, expected };
  };
  for (const end = performance.now() + SIZES.warmUpMs; performance.now() < end;) round(99);
  const rounds = Array.from({ length: seeds }, (_, index) => round(index + 1));
  const middle = (field) => figure(median(rounds.map((each) => each[field])));
  return `${middle('ours')} ms a run; ${middle('ratio')}× the time by hand (outcome ${middle('outcome')}, by hand ${middle('expected')})`;
}

async function rangeSensors() {
  const text = readFileSync(pathOf('scenarios/robots.xml'), 'utf8');
  const models = await Promise.all([text, text.replace(/^.*lidar.*$/gm, '')].map((each) => compile(each)));
  const pair = models.map((model) => model.createSimulation({ seed: 1, set: { count: isQuick ? 50 : 1000 } }));
  const round = (steps) => pair.map((simulation) => millisecondsOf(() => simulation.step(), steps));
  round(SIZES.settlingSteps);
  const rounds = Array.from({ length: SIZES.rounds }, () => round(SIZES.roundSteps));
  const [ms, ratio] = [
    median(rounds.map(([seeing]) => seeing)),
    median(rounds.map(([seeing, blind]) => seeing / blind)),
  ];
  return `${figure(ms)} ms a step; ${figure(ratio)}× the time without sensors`;
}

async function fromTable(count) {
  const rounds = await loadTable(count, SIZES.rounds);
  const [ms, ratio] = ['ours', 'ratio'].map((field) => figure(median(rounds.map((each) => each[field]))));
  return `${ms} ms for ${grouped(count)} agents; ${ratio}× the time of count and a parse by Papa Parse`;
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
    // `external` has the array buffers and the memory of WebAssembly; `arrayBuffers` lacks the latter.
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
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

/** Episodes of 500 steps under the rule that balances, given from outside and from within. */
async function environment() {
  const model = await compileFile('cart-pole');
  const driven = model.createEnvironment({ steps: 500 });
  const episode = () => {
    const [[id, first]] = Object.entries(driven.reset(1));
    for (let seen = first; driven.agents.length > 0;) {
      const wish = 0.2 * seen[0] + 0.3 * seen[1] - 0.07 * seen[2] - 0.014 * seen[3];
      seen = driven.step({ [id]: [Math.max(-1, Math.min(1, wish))] }).observations[id];
    }
  };
  const plain = () => model.createSimulation({ seed: 1, steps: 500 }).run();
  const times = isQuick ? 1 : 20;
  const ratios = Array.from(
    { length: SIZES.starts },
    () => millisecondsOf(episode, times) / millisecondsOf(plain, times),
  );
  return `${figure(median(ratios))}× the time of a plain run`;
}

function vectorEnvironment() {
  const options = { env: { ...process.env, PYTHONPATH: pathOf('../python') }, encoding: 'utf8' };
  if (isQuick || spawnSync('python3', ['-c', 'import gymnasium'], options).status !== 0)
    return 'left out: it needs Gymnasium, and is not quick';
  const output = execFileSync(
    'python3',
    [pathOf('vector_env.py'), process.execPath, pathOf('../dist/cli.js')],
    options,
  );
  const [rate, ratio] = output.split(' ').map(Number);
  return `${grouped(figure(rate))} steps a second; ${figure(ratio)}× the speed of Gymnasium's CartPole-v1`;
}

const CASES = {
  gas: () => againstEngines('discs', { side: SIZES.side }),
  crowd: () => againstEngines('discs', { side: SIZES.side, speed: 1.5, sight: 6.5 }),
  pile: () => againstEngines('heap', { count: SIZES.heap }),
  rubble: () => againstEngines('rubble', { count: SIZES.heap }),
  pyramid: () => againstEngines('pyramid', { base: SIZES.base }),
  net: () => againstEngines('net', { side: SIZES.net }),
  robots: rangeSensors,
  'flocking-small': () => againstHand(flocking, { side: 100, count: 200, vision: 5 }),
  'flocking-large': () => againstHand(flocking, { side: 150, count: 400, vision: 15 }),
  'schelling-small': () => againstHand(schelling, { side: 40, count: 1000, radius: 1, wanted: 3 }),
  'schelling-large': () => againstHand(schelling, { side: 100, count: 8000, radius: 2, wanted: 8 }),
  'wolfsheep-small': () =>
    againstHand(wolfsheep, { side: 25, sheep: 60, wolves: 40, regrowth: 20, lambs: 0.2, cubs: 0.1 }),
  'wolfsheep-large': () =>
    againstHand(wolfsheep, { side: 100, sheep: 1000, wolves: 500, regrowth: 10, lambs: 0.4, cubs: 0.2 }),
  ...fieldAndWalkerCases({ modelOf, millisecondsOf, median, figure }),
  environment,
  'vector-env': vectorEnvironment,
  epidemic: () => againstHand(epidemic, { count: isQuick ? 5000 : 100_000 }, SIZES.rounds),
  table: () => fromTable(isQuick ? 5000 : 100_000),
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
