// A simulation that follows a tape: it takes each of the user's actions at the step at which it was recorded.
import type { Model, Simulation, SimulationOptions } from '../../aor/api/simulation.ts';
import type { UserAction } from '../../aor/input/user-actions.ts';
import type { Run } from '../../aor/run.ts';
import { runOf } from '../../aor/simulation.ts';
import type { Snapshot } from './snapshots.ts';

export type Setup = Pick<SimulationOptions, 'seed' | 'set'>;

/** All that decides a run. */
export interface Tape {
  readonly model: Model;
  readonly setup: Setup;
  /** In order, each with the step after which it was taken. */
  readonly actions: { readonly step: number; readonly action: UserAction }[];
}

export interface Audience {
  /** After every step, also one that a page's own code makes through the simulation. */
  readonly onStep?: (run: Run) => void;
  readonly onPrint?: (step: number, text: string) => void;
}

export class Playhead {
  readonly simulation: Simulation;
  readonly run: Run;
  private readonly tape: Tape;
  private audience: Audience;
  private applied: number;

  /** At the snapshot, or else at step 0. */
  constructor(tape: Tape, snapshot: Snapshot | undefined, audience: Audience = {}) {
    const notifySimStepEnd = (): void => {
      this.applyDueActions();
      this.audience.onStep?.(this.run);
    };
    const onLog = (text: string): void => this.audience.onPrint?.(this.run?.step ?? 0, text);
    const options = { modules: [{ notifySimStepEnd }], onLog };
    this.tape = tape;
    this.audience = audience;
    this.applied = snapshot?.applied ?? 0;
    this.simulation = snapshot
      ? tape.model.restore(snapshot.bytes, options)
      : tape.model.createSimulation({ ...tape.setup, ...options });
    this.run = runOf(this.simulation);
    this.applyDueActions();
  }

  step(): boolean {
    // Another playhead on the same tape may have recorded more since this one got here.
    this.applyDueActions();
    return this.simulation.step();
  }

  /** Applies an action, and puts it on the tape in place of all later ones. One that is refused changes nothing. */
  record(action: UserAction): void {
    this.run.user.apply(action);
    this.tape.actions.length = this.applied;
    this.applied = this.tape.actions.push({ step: this.run.step, action });
  }

  save(): Snapshot {
    return { step: this.run.step, applied: this.applied, bytes: this.simulation.snapshot() };
  }

  /** Whoever still holds the simulation may step it, but it is no longer heard. */
  dismiss(): void {
    this.audience = {};
  }

  private applyDueActions(): void {
    const { actions } = this.tape;
    while (actions[this.applied]?.step === this.run.step) this.run.user.apply(actions[this.applied++].action);
  }
}
