// The checkpoint files of `aorsim run`.
import { readFileSync } from 'node:fs';
import type { Model, Simulation, SimulationOptions } from '../aor/api/simulation.ts';
import type { Run } from '../aor/run.ts';
import { runOf } from '../aor/simulation.ts';
import { unframe } from '../aor/snapshot/file.ts';
import { snapshotOf } from '../aor/snapshot/save.ts';
import { ScenarioError } from '../diagnostics/diagnostic.ts';
import { reasonFor } from '../node/files.ts';
import { Output, attemptAll, writeWhole } from '../node/output.ts';
import { userInterfaceOf } from '../view/user-interface.ts';
import { InputError } from './errors.ts';
import type { Marks, RunOutputs } from './run-outputs.ts';
import { printDiagnostics, printNote } from './terminal.ts';

/** A spare snapshot is taken this often, but for no more than a twentieth of the time. */
const SPARE_MS = 1000;
const RUNNING_PER_SAVING = 20;

export function readCheckpoint(path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new InputError(`${path} cannot be resumed: ${reasonFor(error)}`, { cause: error });
  }
}

/** Lays a refusal of the checkpoint at its own file, and not at a line of the scenario. */
export function opening<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ScenarioError && error.diagnostics[0].code.startsWith('checkpoint-'))) throw error;
    const { message, hint } = error.diagnostics[0];
    throw new InputError(`${path} cannot be resumed. ${message}.${hint ? ` ${hint}` : ''}`, { cause: error });
  }
}

/** Without `steps` it goes to the last step of the saved run or, if that got there, to the scenario's own. */
export function resumeFrom(
  bytes: Uint8Array,
  model: Model,
  options: SimulationOptions & { edited?: boolean },
): { simulation: Simulation; marks: Marks } {
  const { step, lastStep, outputs = {} } = unframe(bytes, model.definition).heading;
  const { steps = step < lastStep ? lastStep : Math.max(step, model.definition.steps) } = options;
  const simulation = model.restore(bytes, { ...options, steps });
  for (const { name, timing } of userInterfaceOf(model.definition).declared.variables)
    if (timing === 'start' && Object.hasOwn(options.set ?? {}, name))
      printNote(`warning: ${name} shapes only the initial state, which a resumed run does not build again.`);
  return { simulation, marks: outputs as Marks };
}

interface Spare {
  readonly step: number;
  readonly bytes: Uint8Array;
  readonly marks: Marks;
}

/**
 * Ctrl-C and the time limit break into a step, which cannot be saved. So a spare snapshot is kept in memory, and the
 * steps since then are run again to get the last whole one. It holds no run, so that the two need not fit side by side.
 */
export class Checkpoints {
  private readonly path: string;
  private readonly every: number;
  private readonly outputs: RunOutputs;
  private spare: Spare | null = null;
  private spareDueAt = 0;
  private lastWholeStep = 0;
  private hasWarned = false;

  /** Throws at once if the file cannot be written, and not after hours of running. */
  constructor(path: string, every: number | undefined, outputs: RunOutputs) {
    new Output(path, 'whole').abandon();
    this.path = path;
    this.every = every ?? Infinity;
    this.outputs = outputs;
  }

  afterStep(run: Run): void {
    this.lastWholeStep = run.step;
    if (run.clock.isOver) return;
    if (run.step % this.every === 0) this.write(run);
    else if (performance.now() >= this.spareDueAt) this.takeSpare(run);
  }

  write(run: Run): void {
    this.store(this.take(run));
  }

  /** After the run was broken off. Returns the step that it has saved, or null if none could be. */
  writeLastWholeStep(model: Model): number | null {
    const { spare, outputs, lastWholeStep } = this;
    if (spare === null) return null;
    outputs.rewind(spare.marks);
    this.store(spare.step === lastWholeStep ? spare : this.take(this.replay(model, spare)));
    return lastWholeStep;
  }

  /** Between two steps. What cannot be saved now may be gone by the step that counts, so it is only a warning. */
  takeSpare(run: Run): void {
    this.lastWholeStep = run.step;
    try {
      if (this.spare?.step !== run.step) this.take(run);
    } catch (error) {
      if (!(error instanceof ScenarioError)) throw error;
      if (!this.hasWarned) printDiagnostics([{ ...error.diagnostics[0], severity: 'warning' }]);
      this.hasWarned = true;
    }
  }

  private replay(model: Model, { bytes }: Spare): Run {
    const again = model.restore(bytes, { onLog() {} });
    const run = runOf(again);
    this.outputs.follow(again);
    while (run.step < this.lastWholeStep && again.step()) this.outputs.afterStep(run);
    return run;
  }

  private take(run: Run): Spare {
    const startedAt = performance.now();
    try {
      const marks = this.outputs.marks();
      return (this.spare = { step: run.step, bytes: snapshotOf(run, marks), marks });
    } finally {
      const now = performance.now();
      this.spareDueAt = now + Math.max(SPARE_MS, RUNNING_PER_SAVING * (now - startedAt));
    }
  }

  /** The rows come first, so that a checkpoint never stands beyond the end of its files. */
  private store({ bytes }: Spare): void {
    attemptAll([() => this.outputs.commit(), () => writeWhole(this.path, bytes, { isDurable: true })]);
  }
}
