// For each body, where a stage of a tick supposes it to be, and the accelerations that forces give it in each stage.
import { Field, Flag } from '../engine/core/layout.ts';
import { flagsAt, offsetOf } from '../engine/rigid-body.ts';
import type { BridgedWorld } from '../engine/world.ts';
import { withRoom, type IntList } from '../math/int-list.ts';
import { cos, sin } from '../math/portable.ts';
import type { Synchronizer } from '../synchronizer/synchronizer.ts';

/** A trial begins with the fields of a body's record up to `Field.y`. Accelerations are in the world's units. */
export const enum Trial {
  /** What gravity, its own accelerations and applied forces give it. */
  baseX = 8,
  baseY,
  baseSpin,
  /** 1 if anything needs the cosine and sine of its angle. */
  turns,
  /** Four each: from all forces that the core knows nothing of, but for drag. */
  stagesX,
  stagesY = stagesX + 4,
  stagesSpin = stagesY + 4,
  size = stagesSpin + 4,
}

export class Trials {
  /** Those of a slot start at the slot times `Trial.size`. */
  numbers = new Float64Array(0);
  /** The instant of the stage in hand, within the substep. */
  time = 0;
  private readonly world: BridgedWorld;
  private readonly synchronizer: Synchronizer;

  constructor(world: BridgedWorld, synchronizer: Synchronizer) {
    this.world = world;
    this.synchronizer = synchronizer;
  }

  /** When the bodies have changed. */
  reset(): void {
    const { bodies } = this.world;
    this.numbers = withRoom(this.numbers, bodies.length * Trial.size);
    for (const body of bodies) this.numbers[body.slot * Trial.size + Trial.turns] = +body.is(Flag.offCentre);
  }

  /** At the start of a substep. */
  noteBases({ items: slots, length }: IntList): void {
    const { numbers } = this;
    const records = this.world.core.bodies;
    for (let i = 0; i < length; i++) {
      const trial = slots[i] * Trial.size;
      const at = offsetOf(slots[i]);
      numbers[trial + Trial.baseX] = records[at + Field.loadX];
      numbers[trial + Trial.baseY] = records[at + Field.loadY];
      numbers[trial + Trial.baseSpin] = records[at + Field.loadSpin];
    }
  }

  /**
   * Sets a stage of the Runge-Kutta-Nyström method, `elapsed` after the start of the tick, where the body's record is.
   * It looks ahead by the acceleration of the stage before, and by what contacts and joints have last added to that.
   */
  place(slot: number, stage: number, elapsed: number, records: Float64Array): void {
    const { numbers } = this;
    const trial = slot * Trial.size;
    const at = offsetOf(slot);
    const before = trial + stage - 1;
    const ax =
      stage === 0 ? 0 : numbers[trial + Trial.baseX] + numbers[before + Trial.stagesX] + records[at + Field.reactionX];
    const ay =
      stage === 0 ? 0 : numbers[trial + Trial.baseY] + numbers[before + Trial.stagesY] + records[at + Field.reactionY];
    const spinRate =
      stage === 0
        ? 0
        : numbers[trial + Trial.baseSpin] + numbers[before + Trial.stagesSpin] + records[at + Field.reactionSpin];
    numbers[trial + Field.vx] = records[at + Field.vx] + ax * elapsed;
    numbers[trial + Field.vy] = records[at + Field.vy] + ay * elapsed;
    numbers[trial + Field.spin] = records[at + Field.spin] + spinRate * elapsed;
    numbers[trial + Trial.stagesX + stage] = numbers[trial + Trial.stagesY + stage] = 0;
    numbers[trial + Trial.stagesSpin + stage] = 0;
    // The two middle stages share their position, which is what makes the method one of fourth order.
    if (stage !== 2) this.locate(trial, at, elapsed, records);
  }

  /** For a body that takes no part in the tick: follows its record to `time`. */
  predict(slot: number, records: Float64Array, flags: number): void {
    const { numbers } = this;
    const trial = slot * Trial.size;
    const at = offsetOf(slot);
    const elapsed = flags & Flag.immovable && !(flags & Flag.kinematic) ? 0 : this.time - records[at + Field.time];
    numbers[trial + Field.vx] =
      records[at + Field.vx] + (records[at + Field.loadX] + records[at + Field.reactionX]) * elapsed;
    numbers[trial + Field.vy] =
      records[at + Field.vy] + (records[at + Field.loadY] + records[at + Field.reactionY]) * elapsed;
    numbers[trial + Field.spin] =
      records[at + Field.spin] + (records[at + Field.loadSpin] + records[at + Field.reactionSpin]) * elapsed;
    this.locate(trial, at, elapsed, records);
  }

  /** As `predict`, for a body whose forces are to be worked out there as stage 0. */
  foresee(slot: number, records: Float64Array, bodyFlags: Int32Array): void {
    this.place(slot, 0, 0, records);
    this.predict(slot, records, bodyFlags[flagsAt(offsetOf(slot))]);
  }

  /** Lets the code of forces and rates see a body as its trial has it. */
  show(slot: number, bodyFlags: Int32Array): void {
    const flags = bodyFlags[flagsAt(offsetOf(slot))];
    if (flags & Flag.fixed && !(flags & Flag.kinematic)) return;
    this.synchronizer.show(slot, this.numbers, slot * Trial.size, flags);
  }

  /** Sets the position for a trial that has its velocity, reached with a constant acceleration. */
  private locate(trial: number, at: number, elapsed: number, records: Float64Array): void {
    const { numbers } = this;
    const { topology } = this.world;
    const half = elapsed / 2;
    numbers[trial + Field.x] = topology.wrapX(
      records[at + Field.x] + (records[at + Field.vx] + numbers[trial + Field.vx]) * half,
    );
    numbers[trial + Field.y] = topology.wrapY(
      records[at + Field.y] + (records[at + Field.vy] + numbers[trial + Field.vy]) * half,
    );
    const turn = (records[at + Field.spin] + numbers[trial + Field.spin]) * half;
    const angle = (numbers[trial + Field.angle] = records[at + Field.angle] + turn);
    if (numbers[trial + Trial.turns] === 0) return;
    numbers[trial + Field.cos] = turn === 0 ? records[at + Field.cos] : cos(angle);
    numbers[trial + Field.sin] = turn === 0 ? records[at + Field.sin] : sin(angle);
  }
}
