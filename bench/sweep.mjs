// `node bench/sweep.mjs [--quick]`: the throughput of two workers against one, and how soon a killed one's run is redone.
// It wants two idle cores, and redis-server on PATH, which it starts on the loopback address.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { compileFile } from '../dist/index.js';
import { chosenCases, isQuick } from './options.mjs';

chosenCases();
const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const SCENARIO = 'gas';
const [RUNS, RUN_SECONDS] = isQuick ? [2, 0.05] : [24, 1.5];
/** It must outlast the sweep's first line of progress, at which the worker is killed. */
const KILLED_RUN_SECONDS = 4.5;
const folder = mkdtempSync(join(tmpdir(), 'aorsim-bench-'));
const children = [];

function start(program, ...args) {
  const child = spawn(program, args.map(String), { cwd: folder });
  children.push(child);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const ended = once(child, 'close');
  const said = async (pattern) => {
    while (!pattern.test(output)) {
      if (child.exitCode !== null) throw new Error(`${program} ended after saying: ${output}`);
      await Promise.race([ended, new Promise((resolve) => setTimeout(resolve, 20))]);
    }
  };
  return { child, ended, said };
}

const aorsim = (...args) => start(process.execPath, CLI, ...args);

async function secondsOf(work) {
  const startedAt = performance.now();
  await work();
  return (performance.now() - startedAt) / 1000;
}

/** By the processor's time, so that a busy moment now does not make the runs too short later. */
async function stepsPerSecond() {
  const simulation = (await compileFile(SCENARIO)).createSimulation({ seed: 1, steps: 1e9 });
  simulation.run(3000);
  const before = process.cpuUsage();
  simulation.run(3000);
  return 3000 / (process.cpuUsage(before).user / 1e6);
}

async function startRedis() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  await start('redis-server', '--bind', '127.0.0.1', '--port', port, '--save', '').said(/Ready to accept/);
  return `redis://127.0.0.1:${port}`;
}

async function startWorker(url) {
  const worker = aorsim('worker', '--redis', url, '--jobs', 1);
  await worker.said(/takes 1 run/);
  return worker;
}

try {
  const pace = await stepsPerSecond();
  const steps = Math.ceil(pace * RUN_SECONDS);
  const sweep = (name, runs, ...flags) =>
    aorsim('sweep', SCENARIO, '--steps', steps, '--seeds', runs, '-o', name, ...flags);
  const tables = new Set();
  const timed = async (name, ...flags) => {
    const seconds = await secondsOf(() => sweep(name, RUNS, ...flags).said(/Report:/));
    tables.add(readFileSync(join(folder, name, 'runs.csv'), 'utf8'));
    return seconds;
  };
  const report = (what, one, two) =>
    console.log(
      `${what}: one ${one.toFixed(1)} s, two ${two.toFixed(1)} s, throughput ${(one / two).toFixed(2)} times`,
    );

  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
  console.log(`${RUNS} runs of ${SCENARIO} with ${steps} steps; each time is that of the whole command`);
  report('threads', await timed('threads-1', '--jobs', 1), await timed('threads-2', '--jobs', 2));

  const url = await startRedis();
  const victim = await startWorker(url);
  const one = await timed('workers-1', '--redis', url);
  await startWorker(url);
  report('workers', one, await timed('workers-2', '--redis', url));
  if (tables.size !== 1) throw new Error('The tables differ.');

  const last = sweep('killed', 2, '--redis', url, '--steps', Math.ceil(pace * KILLED_RUN_SECONDS));
  await last.said(/0 of 2 runs done/);
  victim.child.kill('SIGKILL');
  const seconds = await secondsOf(() => last.said(/Report:/));
  console.log(`killed worker: its run of ${KILLED_RUN_SECONDS} s was done again ${seconds.toFixed(1)} s later`);
} finally {
  for (const child of children) child.kill('SIGKILL');
  rmSync(folder, { recursive: true, force: true });
}
