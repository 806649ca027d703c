// The state of a player and what its controls do. It knows no DOM: whoever shows it calls `advance` in each frame.
import type { Model } from '../aor/api/simulation.ts';
import type { SettingValue } from '../aor/api/values.ts';
import { SettingError } from '../aor/common/fault.ts';
import type { Run } from '../aor/run.ts';
import { runOf } from '../aor/simulation.ts';
import { controlTables, variableControls, type Control, type ControlTable } from './controls.ts';
import { Instruments, type Layer } from './instruments.ts';
import { Budget, Pace, stepsPerSecond } from './pace.ts';
import { statisticsGraphs } from './records/quantities.ts';
import { Session, type Setup } from './session.ts';

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 10, Infinity];
const FLASH_SECONDS = 0.35;
/** Milliseconds that a jump may take at once. The rest of the way is gone frame by frame. */
const JUMP = 200;

export class Playback {
  readonly model: Model;
  readonly instruments: Instruments;
  readonly variables: readonly Control[];
  tables: readonly ControlTable[] = [];
  /** Null if the initial state could not be built. */
  session: Session | null = null;
  /** What ended the run. */
  fault: Error | null = null;
  isPlaying = false;
  speed = 1;
  /** What the next reset starts from. */
  setup: Setup;
  private readonly pace = new Pace();
  readonly budget = new Budget();
  private readonly onChange: () => void;

  /** Throws if `setup` is wrong. A fault of the scenario is shown instead. */
  constructor(model: Model, setup: Setup, language: string, onChange: () => void) {
    this.model = model;
    this.setup = setup;
    this.onChange = onChange;
    this.instruments = new Instruments(statisticsGraphs(model.definition, language));
    this.variables = variableControls(model.definition);
    this.start();
    if (this.fault instanceof SettingError) throw this.fault;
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

  /** A setting has changed since the run began, so a reset would give another run. */
  get differsFromStart(): boolean {
    const [now, then] = [this.setup.set ?? {}, this.session?.timeline.tape.setup.set ?? {}];
    return this.session !== null && Object.keys({ ...now, ...then }).some((name) => now[name] !== then[name]);
  }

  /** A run that has reached its end starts again. */
  play(): void {
    if (!this.canAdvance && !this.fault) this.start();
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
    this.fault = null;
    this.budget.restart();
    this.attempt(() => {
      session.seek(Math.min(step, session.run.clock.lastStep));
      session.timeline.travel(performance.now() + milliseconds);
    });
  }

  /** Back to step 0, with the same seed and the controls as they stand. */
  reset(): void {
    this.pause();
    this.start();
  }

  /** Back to step 0 of another run. */
  reseed(): void {
    this.setup = { ...this.setup, seed: 1 + Math.floor(Math.random() * 999_999) };
    this.reset();
  }

  toggleLayer(layer: Layer): void {
    const isOn = (this.instruments.layers[layer] = !this.instruments.layers[layer]);
    // These show the steps before the present one, which a paused run has to play again.
    if (isOn && (layer === 'trails' || layer === 'forces') && !this.isPlaying && this.position > 0)
      this.seek(this.position);
  }

  /** For this run from the present step on, and for later ones. Throws a `SettingError` if it is not allowed. */
  set(name: string, value: SettingValue): void {
    const set = { ...this.setup.set, [name]: value };
    const isLive = this.isLive(name);
    this.change(set, (session) => (isLive ? session.act({ kind: 'set', name, value }) : this.tryStart(set)));
  }

  /** Back to the scenario's values. */
  unset(names: readonly string[]): void {
    const set = Object.fromEntries(Object.entries(this.setup.set ?? {}).filter(([name]) => !names.includes(name)));
    this.change(set, (session) => {
      // A value may be random, or follow from others, so only building the initial state tells it.
      const start = this.tryStart(set);
      for (const name of names.filter((each) => this.isLive(each))) {
        const value = this.controlNamed(name)?.read(start);
        if (value !== undefined) session.act({ kind: 'set', name, value });
      }
    });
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

  private controlNamed(name: string): Control | undefined {
    const inTables = this.tables.flatMap(({ rows }) => rows.flatMap(({ controls }) => controls));
    return [...this.variables, ...inTables].find((control) => control.name === name);
  }

  private isLive(name: string): boolean {
    const control = this.controlNamed(name);
    return !!this.session && !control?.isForStart && control?.read(this.session.run) !== undefined;
  }

  /** Builds the initial state that a reset would give with these settings, which also checks them. */
  private tryStart(set: Setup['set']): Run {
    const start = runOf(this.model.createSimulation({ ...this.setup, set, onLog: () => {} }));
    this.tables = controlTables(start);
    return start;
  }

  /** At step 0 the initial state is built again, so that what follows from a value follows at once. */
  private change(set: Setup['set'], changeLive: (session: Session) => void): void {
    const { session, setup } = this;
    if (session && this.position > 0) {
      this.attempt(() => changeLive(session), true);
      this.setup = { ...setup, set };
      return;
    }
    const before = { session, setup, fault: this.fault };
    this.setup = { ...setup, set };
    this.start();
    const { fault } = this;
    if (fault instanceof SettingError) {
      Object.assign(this, before);
      throw fault;
    }
    if (session && this.session) keepPlacements(session, this.session);
  }

  private start(): void {
    this.session = this.fault = null;
    this.attempt(() => {
      this.session = new Session(this.model, this.setup, this.instruments, ({ scene, run, timeline }) => {
        const isSeen = timeline.target === null ? this.speed < Infinity : timeline.target - run.step < this.flashSteps;
        if (this.instruments.layers.contacts && isSeen) scene.noteStep();
        this.onChange();
      });
      this.setup = this.session.timeline.tape.setup;
      this.tables = controlTables(this.session.run);
    });
  }

  private attempt(work: () => void, passesRefusals = false): void {
    try {
      work();
    } catch (error) {
      if (passesRefusals && error instanceof SettingError) throw error;
      this.fault = error instanceof Error ? error : new Error(String(error));
    }
  }
}

/** A body that was placed by hand before the start stays there, unless the new settings start it elsewhere. */
function keepPlacements(before: Session, after: Session): void {
  const startsAlike = new Map<number, boolean>();
  for (const { step, action } of before.timeline.tape.actions) {
    if (step > 0 || (action.kind !== 'hold' && action.kind !== 'release')) continue;
    const body = after.run.population.withId(action.id)?.$state;
    // A drag begins with a hold at the very place of the body.
    if (action.kind === 'hold' && !startsAlike.has(action.id))
      startsAlike.set(action.id, body?.x === action.x && body.y === action.y);
    if (startsAlike.get(action.id)) after.act(action);
  }
}
