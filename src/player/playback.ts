// The state of a player and what its controls do. It knows no DOM: whoever shows it calls `advance` in each frame.
import type { Model } from '../aor/api.ts';
import { SettingError } from '../aor/settings.ts';
import { Pace, stepsPerSecond } from './pace.ts';
import { Session, type Setup } from './session.ts';

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 10, Infinity];
/** Milliseconds of a frame that steps may take, so that the page stays alive whatever the scenario. */
const STEP_BUDGET = 12;
const FLASH_SECONDS = 0.35;

export class Playback {
  readonly model: Model;
  /** Null if the initial state could not be built. */
  session: Session | null = null;
  /** What ended the run. */
  fault: Error | null = null;
  isPlaying = false;
  speed = 1;
  showsPerception = true;
  showsContacts = true;
  private setup: Setup;
  private readonly pace = new Pace();
  private readonly eventChoices = new Map<string, boolean>();
  private readonly onChange: () => void;

  /** Throws if `setup` is wrong. A fault of the scenario is shown instead. */
  constructor(model: Model, setup: Setup, onChange: () => void) {
    this.model = model;
    this.setup = setup;
    this.onChange = onChange;
    this.start();
    if (this.fault instanceof SettingError) throw this.fault;
  }

  get canAdvance(): boolean {
    return this.session !== null && !this.session.run.isOver;
  }

  get flashSteps(): number {
    const rate = stepsPerSecond(this.model.definition) * Math.min(this.speed, 10);
    return this.showsContacts ? Math.max(2, FLASH_SECONDS * rate) : 0;
  }

  /** A run that has reached its end starts again. */
  play(): void {
    if (!this.canAdvance && !this.fault) this.start();
    this.isPlaying = this.canAdvance;
    this.pace.restart();
  }

  pause(): void {
    this.isPlaying = false;
  }

  toggle(): void {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  step(): void {
    this.pause();
    this.attempt(() => this.session?.simulation.step());
  }

  /** Back to step 0 of the very same run. */
  reset(): void {
    this.pause();
    this.start();
  }

  /** Back to step 0 of another run. */
  reseed(): void {
    this.setup = { ...this.setup, seed: 1 + Math.floor(Math.random() * 999_999) };
    this.reset();
  }

  /** `now` is the time of the frame, in milliseconds. */
  advance(now: number): void {
    if (!this.isPlaying) return;
    const due = this.pace.take(now, stepsPerSecond(this.model.definition) * this.speed);
    const deadline = performance.now() + STEP_BUDGET;
    this.attempt(() => {
      for (let done = 0; done < due && performance.now() < deadline; done++) {
        if (!this.session?.simulation.step()) return;
      }
    });
    this.isPlaying = this.canAdvance;
  }

  private start(): void {
    this.session = this.fault = null;
    this.attempt(() => {
      this.session = new Session(this.model, this.setup, this.eventChoices, ({ scene }) => {
        if (this.showsContacts && this.speed < Infinity) scene.noteStep();
        this.onChange();
      });
      this.setup = { ...this.setup, seed: this.session.run.seed };
    });
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fault = error instanceof Error ? error : new Error(String(error));
    }
  }
}
