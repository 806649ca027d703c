// `aorsim env`: environments for another program, which sends a line of JSON and gets one back. docs/learning.md has the messages.
import { createInterface } from 'node:readline';
import { Worker } from 'node:worker_threads';
import type { Action, SimulationOptions } from '../../aor/api/simulation.ts';
import { SettingError } from '../../aor/common/fault.ts';
import { controlsOf } from '../../aor/learning/actions.ts';
import type { Episodes } from '../../aor/learning/episodes.ts';
import type { Feedback } from '../../aor/learning/feedback.ts';
import { episodesOf } from '../../aor/model.ts';
import { runOf } from '../../aor/simulation.ts';
import { link, translate, type Translation } from '../../compiler/compile.ts';
import { ScenarioError } from '../../diagnostics/diagnostic.ts';

import { OutputError } from '../../node/output.ts';
import { Painter, loadCanvases, loadPictures } from '../painter.ts';
import { printDiagnostics, printNote } from '../terminal.ts';
import { sourceOf } from '../paths.ts';

export interface EnvFlags extends Pick<SimulationOptions, 'steps' | 'set'> {
  readonly root?: string;
  readonly copies?: number;
  readonly parent?: number;
}

/** For one copy: null leaves it alone. */
type Order = { reset: number | null } | { step: Record<number, Action> } | null;

/** The longer side of a frame, in pixels. */
const FRAME_SIDE = 480;

/** It runs in a thread of its own, since a scenario's endless loop would never let the main one see the pipe close. */
const PARENT_WATCH = `
  const [first, owner] = [process.ppid, require('node:worker_threads').workerData];
  const isAlive = (pid) => { try { return process.kill(pid, 0); } catch (error) { return error.code === 'EPERM'; } };
  setInterval(() => (process.ppid === first && isAlive(owner)) || process.kill(process.pid, 'SIGKILL'), 250);`;

const rowsOf = (feedback: readonly Feedback[]): unknown[] =>
  feedback.map(({ id, type, observation, reward, terminated, truncated }) => [
    id,
    type.name,
    observation,
    reward,
    terminated,
    truncated,
  ]);

function failureOf(error: unknown): object {
  if (error instanceof ScenarioError) return { error: error.message, diagnostics: error.diagnostics };
  if (error instanceof SettingError || error instanceof OutputError || error instanceof SyntaxError)
    return { error: error.message };
  throw error;
}

class Copies {
  private readonly translation: Translation;
  private readonly copies: readonly Episodes[];
  /** The places that have been warned of. */
  private readonly warned = new Set<string>();
  readonly greeting: object;

  constructor(file: string, { copies = 1, steps, set, root }: EnvFlags) {
    this.translation = translate(sourceOf(file, root));
    printDiagnostics(this.translation.warnings);
    const { definition } = link(this.translation);
    const create = (): Episodes => episodesOf(definition, { steps, set, onLog: printNote });
    this.copies = Array.from({ length: copies }, create);
    const types = definition.objectTypes.filter(({ learner }) => learner);
    const controls = Object.fromEntries(types.map((type) => [type.name, controlsOf(type)]));
    this.greeting = { controls, learners: rowsOf(create().reset(1)), stepsPerSecond: 1 / definition.dt };
  }

  /** All actions are checked first, so that a wrong one leaves every copy as it was. */
  obey(orders: readonly Order[]): unknown[] {
    if (!Array.isArray(orders) || orders.length !== this.copies.length)
      throw new SettingError(`A message needs ${this.copies.length} orders.`);
    const works = this.copies.map((episodes, index) => {
      const order = orders[index] as Order;
      if (order === null) return null;
      return 'step' in order
        ? episodes.prepare(order.step)
        : (): Feedback[] => this.reset(episodes, order.reset ?? undefined);
    });
    return works.map((work) => work && rowsOf(work()));
  }

  async frame(): Promise<object> {
    const canvases = await loadCanvases('A frame');
    const { simulation } = this.copies[0];
    const pictures = await loadPictures(canvases, this.translation);
    const painter = new Painter(canvases, simulation, pictures, { perception: true, fields: true }, FRAME_SIDE);
    const { width, height } = painter.canvas;
    const { data } = painter.paintAt(runOf(simulation).step).getImageData(0, 0, width, height);
    return { width, height, rgba: Buffer.from(data).toString('base64') };
  }

  /** Tells the new warnings of the episode that ends. */
  private reset(episodes: Episodes, seed: number | undefined): Feedback[] {
    for (const warning of episodes.warnings) {
      const place = [warning.file, warning.line, warning.column].join();
      if (!this.warned.has(place)) printDiagnostics([warning]);
      this.warned.add(place);
    }
    return episodes.reset(seed);
  }
}

export async function envCommand(file: string, flags: EnvFlags): Promise<number> {
  if (flags.parent !== undefined) new Worker(PARENT_WATCH, { eval: true, workerData: flags.parent }).unref();
  const answer = (message: object): boolean => process.stdout.write(`${JSON.stringify(message)}\n`);
  let copies: Copies;
  try {
    copies = new Copies(file, flags);
  } catch (error) {
    answer(failureOf(error));
    return 1;
  }
  answer(copies.greeting);
  for await (const line of createInterface({ input: process.stdin })) {
    try {
      const message = JSON.parse(line) as Order[] | 'render';
      answer(message === 'render' ? await copies.frame() : copies.obey(message));
    } catch (error) {
      answer(failureOf(error));
    }
  }
  return 0;
}
