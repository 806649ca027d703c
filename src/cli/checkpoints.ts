// The checkpoint files of `aorsim run`.
import { readFileSync } from 'node:fs';
import type { Model, Simulation, SimulationOptions } from '../aor/api.ts';
import { runOf } from '../aor/simulation.ts';
import { unframe } from '../aor/snapshot/file.ts';
import { ScenarioError } from '../diagnostics/diagnostic.ts';
import { reasonFor } from '../node/files.ts';
import { Output, writeWhole } from '../node/output.ts';
import { InputError } from './errors.ts';
import { printDiagnostics } from './terminal.ts';

/** A spare snapshot is taken this often, but for no more than a twentieth of the time. */
const SPARE_MS = 1000;
const RUNNING_PER_SAVING = 20;

function readBytes(path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new InputError(`${path} cannot be resumed: ${reasonFor(error)}`, { cause: error });
  }
}

/** Without `steps` it goes to the last step of the saved run or, if that got there, to the scenario's own. */
export function resumeFrom(path: string, model: Model, options: SimulationOptions): Simulation {
  const bytes = readBytes(path);
  try {
    const { step, lastStep } = unframe(bytes, model.definition).heading;
    const { steps = step < lastStep ? lastStep : Math.max(step, model.definition.steps) } = options;
    return model.restore(bytes, { ...options, steps });
  } catch (error) {
    if (!(error instanceof ScenarioError && error.diagnostics[0].code.startsWith('checkpoint-'))) throw error;
    const { message, hint } = error.diagnostics[0];
    throw new InputError(`${path} cannot be resumed. ${message}.${hint ? ` ${hint}` : ''}`, { cause: error });
  }
}

/**
 * Ctrl-C and the time limit break into a step, which cannot be saved. So a spare snapshot is kept in memory, and the
 * steps since then are run again to get the last whole one.
 */
export class Checkpoints {
  private readonly path: string;
  private readonly every: number;
  private readonly model: Model;
  private readonly simulation: Simulation;
  private spare: Uint8Array | null = null;
  private spareDueAt = 0;
  private lastWholeStep: number;
  private hasWarned = false;

  /** Throws at once if the file cannot be written, and not after hours of running. */
  constructor(path: string, every: number | undefined, model: Model, simulation: Simulation) {
    new Output(path, 'whole').abandon();
    this.path = path;
    this.every = every ?? Infinity;
    this.model = model;
    this.simulation = simulation;
    this.lastWholeStep = runOf(simulation).step;
    this.takeSpare();
  }

  afterStep(step: number): void {
    this.lastWholeStep = step;
    if (step % this.every === 0) this.write();
    else if (performance.now() >= this.spareDueAt) this.takeSpare();
  }

  write(): void {
    writeWhole(this.path, this.take(), { isDurable: true });
  }

  /** After the run was broken off. Returns the step that it has saved, or null if none could be. */
  writeLastWholeStep(): number | null {
    if (this.spare === null) return null;
    const again = this.model.restore(this.spare, { onLog() {} });
    again.run(this.lastWholeStep - runOf(again).step);
    writeWhole(this.path, again.snapshot(), { isDurable: true });
    return runOf(again).step;
  }

  private take(): Uint8Array {
    const startedAt = performance.now();
    try {
      return (this.spare = this.simulation.snapshot());
    } finally {
      const now = performance.now();
      this.spareDueAt = now + Math.max(SPARE_MS, RUNNING_PER_SAVING * (now - startedAt));
    }
  }

  /** What cannot be saved now may be gone by the step that counts, so it is only a warning. */
  private takeSpare(): void {
    try {
      this.take();
    } catch (error) {
      if (!(error instanceof ScenarioError)) throw error;
      if (!this.hasWarned) printDiagnostics([{ ...error.diagnostics[0], severity: 'warning' }]);
      this.hasWarned = true;
    }
  }
}
