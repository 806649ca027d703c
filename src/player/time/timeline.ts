// One run as something to move back and forth in: to go back is to restore a snapshot and to replay from there.
import type { Model } from '../../aor/api/simulation.ts';
import { Playhead, type Action, type Audience, type Changes, type Setup, type Tape } from './playhead.ts';
import { Snapshots } from './snapshots.ts';

/** Milliseconds of steps between two snapshots, at least. */
const LEAST_WORK = 20;
/** Steps get this many times the time that snapshots take. */
const STEPS_TO_SNAPSHOTS = 20;
/** Milliseconds for each object, until a snapshot has been timed. */
const GUESSED_COST = 0.008;

export class Timeline {
  readonly tape: Tape;
  head: Playhead;
  /** The last step of what has been played, and not cut off since. */
  furthest = 0;
  /** The step that it is on its way to. */
  target: number | null = null;
  private readonly snapshots = new Snapshots();
  private readonly audience: Audience;
  /** Milliseconds: of the steps since the last snapshot, and of taking that. */
  private work = 0;
  private cost: number;
  private readonly total = { steps: 0, work: 0 };

  constructor(model: Model, setup: Setup, { onStep, onPrint }: Audience) {
    this.audience = {
      onPrint,
      onStep: (run) => {
        this.furthest = Math.max(this.furthest, run.step);
        onStep?.(run);
      },
    };
    const tape = (this.tape = { model, setup, actions: [] });
    this.head = new Playhead(tape, undefined, this.audience);
    tape.setup = { ...setup, seed: this.head.run.seed };
    this.cost = GUESSED_COST * this.head.run.population.size;
  }

  /** About how many steps take so many milliseconds. */
  stepsIn(milliseconds: number): number {
    return Math.floor((milliseconds * (this.total.steps + 1)) / (this.total.work + 1));
  }

  /** False once the run has ended. */
  step(): boolean {
    const start = performance.now();
    if (!this.head.step()) return false;
    const work = performance.now() - start;
    this.work += work;
    this.total.work += work;
    this.total.steps++;
    if (this.isSnapshotDue()) this.save();
    return true;
  }

  /** Sets out for a step, from at least `lead` steps before it. `travel` gets there. A spoilt run is not gone on with. */
  seek(step: number, lead = 0, isSpoilt = false): void {
    const { run } = this.head;
    const start = Math.max(0, step - lead);
    const snapshot = this.snapshots.latestUpTo(start);
    this.target = step;
    const canGoOn = !isSpoilt && (run.step < step || (run.step === step && lead === 0));
    if (canGoOn && run.step <= this.furthest && run.step >= (snapshot?.step ?? 0)) return;
    this.head.dismiss();
    this.head = new Playhead(this.tape, snapshot, this.audience);
    this.work = 0;
  }

  /** Goes toward the target until `deadline`, a time of `performance.now`. */
  travel(deadline: number): void {
    try {
      while (this.target !== null && this.head.run.step < this.target && this.step())
        if (performance.now() >= deadline) return;
    } finally {
      if (this.head.run.clock.isOver || this.head.run.step >= (this.target ?? 0)) this.target = null;
    }
  }

  /** Puts an action that has been applied on the tape. Whatever had been played beyond the present step is dropped. */
  keep(action: Action, changes?: Changes): void {
    // A step that has failed is half done, so the action is to come before it.
    const step = Math.min(this.head.run.step, this.furthest);
    this.head.keep({ step, action, changes });
    if (step >= this.furthest) return;
    this.furthest = step;
    this.snapshots.dropAfter(step);
  }

  /** A second simulation of the same run, at `step` or before it. */
  replayFrom(step: number, audience: Audience): Playhead {
    return new Playhead(this.tape, this.snapshots.latestUpTo(step), audience);
  }

  /** On the way back, one is also taken at each half of what is left, so that the next step back is quick. */
  private isSnapshotDue(): boolean {
    const { work, cost, target, furthest } = this;
    const { step } = this.head.run;
    if (work < Math.max(LEAST_WORK, cost)) return false;
    const isHalfway = target !== null && step < Math.min(target, furthest) && this.stepsIn(work) >= target - step;
    return isHalfway || work >= STEPS_TO_SNAPSHOTS * cost;
  }

  /** A state that cannot be saved is reached from an earlier snapshot, or from step 0. It is tried ever more seldom. */
  private save(): void {
    const { step, isOver, isStopping } = this.head.run.clock;
    this.work = 0;
    // A run that a line has told to stop makes one more step, and a restored one would not.
    if (isOver || isStopping || this.snapshots.latestUpTo(step)?.step === step) return;
    const start = performance.now();
    const snapshot = this.head.save();
    const isKept = snapshot !== null && this.snapshots.add(snapshot);
    const cost = performance.now() - start;
    this.cost = isKept ? cost : 2 * Math.max(cost, this.cost, 1);
  }
}
