// `aorsim env`: environments for another program, which sends a line of JSON and gets one back. docs/learning.md has the messages.
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { Action, SimulationOptions } from '../../aor/api/simulation.ts';
import { SettingError } from '../../aor/common/fault.ts';
import { controlsOf } from '../../aor/learning/actions.ts';
import type { Episodes } from '../../aor/learning/episodes.ts';
import type { Feedback } from '../../aor/learning/feedback.ts';
import { acceptActions, stepAll } from '../../aor/learning/vector.ts';
import { episodesOf } from '../../aor/model.ts';
import { runOf } from '../../aor/simulation.ts';
import { link, translate, type Translation } from '../../compiler/compile.ts';
import { ScenarioError } from '../../diagnostics/diagnostic.ts';
import { receiveLines, sendLine } from '../../node/dialogue.ts';
import { OutputError } from '../../node/output.ts';
import { Painter, loadCanvases, loadPictures } from '../painter.ts';
import { printDiagnostics, printNote } from '../terminal.ts';
import { sourceOf } from '../paths.ts';

export interface EnvFlags extends Pick<SimulationOptions, 'steps' | 'set'> {
  readonly root?: string;
  readonly copies?: number;
  readonly parent?: number;
  readonly quiet?: boolean;
}

/** For one copy: null leaves it alone. */
type Order = { reset: number | null } | { step: Record<number, Action> } | null;
type Message = Order[] | { actions: string; checkOnly?: boolean } | { echo: unknown } | 'render';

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

function numbersIn(base64: string): Float64Array {
  const bytes = Buffer.from(base64, 'base64');
  if (bytes.length % 8 !== 0) throw new SettingError('The actions must be numbers of 64 bits, in base64.');
  // Node's buffers start at multiples of 8 bytes.
  return new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length / 8);
}

/** As JSON. */
function failureOf(error: unknown): string {
  if (error instanceof ScenarioError) return JSON.stringify({ error: error.message, diagnostics: error.diagnostics });
  if (error instanceof SettingError || error instanceof OutputError || error instanceof SyntaxError)
    return JSON.stringify({ error: error.message });
  throw error;
}

class Copies {
  private readonly translation: Translation;
  private readonly copies: readonly Episodes[];
  /** The places that have been warned of. */
  private readonly warned = new Set<string>();
  /** Of the first learner of the trial episode. */
  private readonly observationLength: number;
  /** Whether the last message was a table of actions, after which the next resets the copies that have ended. */
  private resetsAreDue = false;
  readonly greeting: object;

  constructor(file: string, { copies = 1, steps, set, root, quiet }: EnvFlags) {
    this.translation = translate(sourceOf(file, root));
    if (!quiet) printDiagnostics(this.translation.warnings);
    const { definition } = link(this.translation);
    const create = (): Episodes => episodesOf(definition, { steps, set, onLog: printNote });
    this.copies = Array.from({ length: copies }, create);
    const types = definition.objectTypes.filter(({ learner }) => learner);
    const controls = Object.fromEntries(types.map((type) => [type.name, controlsOf(type)]));
    const trial = create().reset(1);
    this.observationLength = trial[0]?.observation.length ?? 0;
    this.greeting = { controls, learners: rowsOf(trial), stepsPerSecond: 1 / definition.dt };
  }

  /** As JSON, or as a table of results. */
  answer(message: Exclude<Message, 'render'>): string | Float64Array {
    if (typeof message !== 'object' || message === null || Array.isArray(message))
      return JSON.stringify(this.obey(message));
    if ('echo' in message) return JSON.stringify(message);
    if (typeof message.actions !== 'string') throw new SettingError('A message that is no list needs "actions".');
    acceptActions(this.copies, numbersIn(message.actions));
    if (message.checkOnly) return '{}';
    const table = stepAll(this.copies, this.observationLength, (episodes) => this.reset(episodes, undefined));
    this.resetsAreDue = true;
    return table;
  }

  /** While the other program is busy with the results. */
  prepareResets(): void {
    if (this.resetsAreDue) for (const episodes of this.copies) if (episodes.hasEnded) episodes.prepareNext();
    this.resetsAreDue = false;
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

  /** All actions are checked first, so that a wrong one leaves every copy as it was. */
  private obey(orders: readonly Order[]): unknown[] {
    if (!Array.isArray(orders) || orders.length !== this.copies.length)
      throw new SettingError(`A message needs ${this.copies.length} orders.`);
    orders.forEach((order: Order, copy) => order !== null && 'step' in order && this.copies[copy].accept(order.step));
    return orders.map((order: Order, copy) => {
      const episodes = this.copies[copy];
      return order && rowsOf('step' in order ? episodes.step() : this.reset(episodes, order.reset ?? undefined));
    });
  }

  /** Tells the new warnings of the episode that ends. */
  private reset(episodes: Episodes, seed: number | undefined): Feedback[] {
    for (const warning of episodes.warnings) {
      const place = [warning.file, warning.line, warning.column].join();
      if (!this.warned.has(place)) printDiagnostics([warning]);
      this.warned.add(place);
    }
    return episodes.resetAndDiscard(seed);
  }
}

/** Once the scenario is compiled, this process does nothing but make and step runs. */
function tuneForEpisodes(): void {
  // All first episodes outlive a collection, from which V8 would conclude that runs belong in the old generation. There
  // each one that has ended would keep its young objects alive.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // A step of a small world is mostly calls from part to part. This is twice V8's own budget.
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=1840');
  // Node 20 has no middle tier, and would leave the making of a run unoptimised for thousands of episodes.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=10000');
}

export async function envCommand(file: string, flags: EnvFlags): Promise<number> {
  if (flags.parent !== undefined) new Worker(PARENT_WATCH, { eval: true, workerData: flags.parent }).unref();
  let copies: Copies;
  try {
    copies = new Copies(file, flags);
  } catch (error) {
    sendLine(failureOf(error));
    return 1;
  }
  tuneForEpisodes();
  sendLine(JSON.stringify(copies.greeting));
  for (const line of receiveLines()) {
    let reply: string | Float64Array;
    try {
      const message = JSON.parse(line) as Message;
      reply = message === 'render' ? JSON.stringify(await copies.frame()) : copies.answer(message);
    } catch (error) {
      reply = failureOf(error);
    }
    if (typeof reply === 'string') sendLine(reply);
    else sendLine(`{"bytes":${reply.byteLength}}`, new Uint8Array(reply.buffer));
    copies.prepareResets();
  }
  return 0;
}
