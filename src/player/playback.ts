// The state of a player and what its controls do. It knows no DOM: whoever shows it calls `advance` in each frame.
import type { Model } from '../aor/api/simulation.ts';
import { SettingError } from '../aor/common/fault.ts';
import { Instruments, type Layer } from './instruments.ts';
import { Budget, Pace, stepsPerSecond } from './pace.ts';
import { statisticsGraphs, type Quantity } from './records/quantities.ts';
import { Session, type Setup } from './session.ts';
import { Form, type FormHost } from './settings/form.ts';
import { carryOver } from './time/carry-over.ts';
import type { TapeEntry } from './time/playhead.ts';

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 10, Infinity];
const FLASH_SECONDS = 0.35;
/** Milliseconds that a jump may take at once. The rest of the way is gone frame by frame. */
const JUMP = 200;

const asError = (error: unknown): Error => (error instanceof Error ? error : new Error(String(error)));

export class Playback implements FormHost {
  readonly model: Model;
  readonly instruments: Instruments;
  readonly form: Form;
  /** Null if the initial state could not be built. */
  session: Session | null = null;
  /** What ended the run. */
  fault: Error | null = null;
  isPlaying = false;
  speed = 1;
  /** The last action that the run had taken when it failed. */
  private entryAtFault: TapeEntry | undefined;
  private readonly pace = new Pace();
  readonly budget = new Budget();
  private readonly onChange: () => void;

  /** Throws if `setup` is wrong. A fault of the scenario is shown instead. */
  constructor(model: Model, setup: Setup, language: string, onChange: () => void) {
    this.model = model;
    this.onChange = onChange;
    this.instruments = new Instruments(statisticsGraphs(model.definition, language));
    this.form = new Form(this, setup);
    this.start(setup);
    const hasOwnSettings = setup.seed !== undefined || Object.keys(setup.set ?? {}).length > 0;
    if (this.fault instanceof SettingError && hasOwnSettings) throw this.fault;
  }

  get canAdvance(): boolean {
    return this.session !== null && !this.session.run.clock.isOver;
  }

  /** The step that it is at, or on its way to. */
  get position(): number {
    return this.session?.timeline.target ?? this.session?.run.step ?? 0;
  }

  /** It plays, or is on its way to a step that has not been played yet. */
  get isMoving(): boolean {
    return this.isPlaying || (this.session?.timeline.target ?? 0) > (this.session?.timeline.furthest ?? 0);
  }

  /** Whether `advance` has anything to do. */
  get isBusy(): boolean {
    const { session } = this;
    if (!session) return false;
    return this.isPlaying || session.timeline.target !== null || session.recorders.areBehind(session.timeline);
  }

  /** Steps in a second of the clock, if the computer keeps up. */
  get rate(): number {
    return stepsPerSecond(this.model.definition) * Math.min(this.speed, 10);
  }

  get flashSteps(): number {
    return this.instruments.layers.contacts ? Math.max(2, FLASH_SECONDS * this.rate) : 0;
  }

  get isAtStart(): boolean {
    return this.position === 0 || (this.fault !== null && this.session?.timeline.furthest === 0);
  }

  /** Something has been changed since a step failed, so it is worth another try. */
  get mayRetry(): boolean {
    return this.fault !== null && this.session !== null && this.session.timeline.head.lastEntry !== this.entryAtFault;
  }

  /** The value of a quantity in the scene as it stands. */
  valueOf(quantity: Quantity): number {
    if (!this.session) return NaN;
    const { readings, run, timeline } = this.session;
    const needsSurvey = quantity.statistic !== undefined && (!this.isPlaying || run.step === 0);
    return readings.of(quantity, run, needsSurvey ? readings.survey(timeline) : undefined);
  }

  /** A run that has reached its end starts again. */
  play(): void {
    if (this.mayRetry) this.seek(this.position - 1, Infinity);
    if (!this.canAdvance && !this.fault) this.start(this.form.setup);
    this.isPlaying = this.canAdvance;
    this.pace.restart();
    this.budget.restart();
  }

  /** It also gives up a jump beyond what has been played, which may take any time. */
  pause(): void {
    this.isPlaying = false;
    const timeline = this.session?.timeline;
    if (timeline && (timeline.target ?? 0) > timeline.furthest) timeline.target = null;
  }

  toggle(): void {
    if (this.isMoving) this.pause();
    else this.play();
  }

  step(): void {
    if (this.canAdvance) this.seek(this.position + 1);
  }

  stepBack(): void {
    if (this.position > 0) this.seek(this.position - 1);
  }

  /** Pauses, and goes to a step. */
  seek(step: number, milliseconds = JUMP): void {
    const { session } = this;
    this.isPlaying = false;
    if (!session || (this.fault && step > session.timeline.furthest)) return;
    this.fault = this.form.refusal = null;
    this.budget.restart();
    this.attempt(() => {
      session.seek(Math.min(step, session.run.clock.lastStep));
      session.timeline.travel(performance.now() + milliseconds);
    });
  }

  /** Back to step 0, with the same seed and the controls as they stand. */
  reset(): void {
    const { setup } = this.form;
    this.pause();
    this.start(setup);
  }

  /** Back to step 0 of another run. */
  reseed(): void {
    this.pause();
    this.start({ ...this.form.setup, seed: 1 + Math.floor(Math.random() * 999_999) });
  }

  toggleLayer(layer: Layer): void {
    const isOn = (this.instruments.layers[layer] = !this.instruments.layers[layer]);
    // These show the steps before the present one, which a paused run has to play again.
    if (isOn && (layer === 'trails' || layer === 'forces') && !this.isPlaying && this.position > 0)
      this.seek(this.position);
  }

  /** The initial state is built again, so that what follows from a value follows at once. */
  restart(setup: Setup): void {
    const before = this.session;
    const outcome = this.sessionFor(setup);
    if (outcome instanceof SettingError) throw outcome;
    this.adopt(setup, outcome);
    if (before && this.session) carryOver(before, this.session);
  }

  /** `now` is the time of the frame, in milliseconds. */
  advance(now: number): void {
    const { session } = this;
    if (!session || !this.isBusy) return this.budget.restart();
    const { timeline, recorders } = session;
    this.budget.spend((deadline) =>
      this.attempt(() => {
        if (timeline.target !== null) return timeline.travel(deadline);
        // A replay gets most of the time, or it would never catch up with a run at full speed.
        recorders.catchUp(timeline, deadline - (this.isPlaying ? (deadline - performance.now()) / 3 : 0));
        const due = this.isPlaying ? this.pace.take(now, stepsPerSecond(this.model.definition) * this.speed) : 0;
        for (let done = 0; done < due && this.isPlaying && timeline.step(); done++)
          if (performance.now() >= deadline) return;
      }),
    );
    this.isPlaying &&= this.canAdvance;
  }

  private start(setup: Setup): void {
    this.adopt(setup, this.sessionFor(setup));
  }

  /** Or why there is none. */
  private sessionFor(setup: Setup): Session | Error {
    try {
      return new Session(this.model, setup, this.instruments, ({ scene, run, timeline }) => {
        const isSeen = timeline.target === null ? this.speed < Infinity : timeline.target - run.step < this.flashSteps;
        if (this.instruments.layers.contacts && isSeen) scene.noteStep();
        this.onChange();
      });
    } catch (error) {
      return asError(error);
    }
  }

  private adopt(setup: Setup, outcome: Session | Error): void {
    [this.session, this.fault] = outcome instanceof Error ? [null, outcome] : [outcome, null];
    this.form.begin(this.session?.timeline.tape.setup ?? setup, this.session?.run ?? null);
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fault = asError(error);
      this.entryAtFault = this.session?.timeline.head.lastEntry;
    }
  }
}
