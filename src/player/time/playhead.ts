// A simulation that follows a tape: it takes each of the user's actions at the step at which it was recorded.
import type { Model, Simulation, SimulationOptions } from '../../aor/api/simulation.ts';
import type { SettingValue } from '../../aor/api/values.ts';
import type { UserAction } from '../../aor/input/user-actions.ts';
import type { Run } from '../../aor/run.ts';
import { runOf } from '../../aor/simulation.ts';
import type { Snapshot } from './snapshots.ts';

export type Setup = Pick<SimulationOptions, 'seed' | 'set'>;

/** A line of the console. It does the same to every run that is in the same state. */
export interface Line {
  readonly kind: 'line';
  readonly perform: (run: Run) => void;
}

export type Action = UserAction | Line;

/** By name, the values that controls were given; null for the scenario's own. */
export type Changes = Readonly<Record<string, SettingValue | null>>;

export interface TapeEntry {
  /** It was taken after this step. */
  readonly step: number;
  readonly action: Action;
  readonly changes?: Changes;
}

/** All that decides a run. */
export interface Tape {
  readonly model: Model;
  readonly setup: Setup;
  /** In order. */
  readonly actions: TapeEntry[];
}

export interface Audience {
  /** After every step, also one that a page's own code makes, and before the actions that follow it. */
  readonly onStep?: (run: Run) => void;
  readonly onPrint?: (step: number, text: string) => void;
}

export class Playhead {
  readonly simulation: Simulation;
  readonly run: Run;
  readonly tape: Tape;
  private audience: Audience;
  private applied: number;

  /** At the snapshot, or else at step 0. */
  constructor(tape: Tape, snapshot: Snapshot | undefined, audience: Audience = {}) {
    const notifySimStepEnd = (): void => {
      this.audience.onStep?.(this.run);
      this.applyDueActions();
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

  /** The last action that it has taken. */
  get lastEntry(): TapeEntry | undefined {
    return this.tape.actions[this.applied - 1];
  }

  /** One that is refused changes nothing. */
  apply(action: Action): void {
    if (action.kind === 'line') action.perform(this.run);
    else this.run.user.apply(action);
  }

  /** Puts an action that has been applied on the tape, in place of all later ones. */
  keep(entry: TapeEntry): void {
    this.tape.actions.length = this.applied;
    this.applied = this.tape.actions.push(entry);
  }

  /** Null for a state that cannot be saved. */
  save(): Snapshot | null {
    try {
      return { step: this.run.step, applied: this.applied, bytes: this.simulation.snapshot() };
    } catch {
      return null;
    }
  }

  /** Whoever still holds the simulation may step it, but it is no longer heard. */
  dismiss(): void {
    this.audience = {};
  }

  private applyDueActions(): void {
    const { actions } = this.tape;
    while (actions[this.applied]?.step === this.run.step) this.apply(actions[this.applied++].action);
  }
}
