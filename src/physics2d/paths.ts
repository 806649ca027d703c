// Turns the stages of a tick into what the core moves a body by: a load, which gives the right position at the end, and
// a kick there, which gives the right velocity.
import { Field, Flag } from '../engine/core/layout.ts';
import { flagsAt, offsetOf } from '../engine/rigid-body.ts';
import type { Topology } from '../math/topology.ts';
import type { DragSum } from './drag.ts';
import type { Drags } from './drags.ts';
import { Trial, type Trials } from './trials.ts';

/** The mean of four stages for the position, and for the velocity. Equal stages give their very value. */
const forPosition = (numbers: Float64Array, at: number): number =>
  numbers[at] + (numbers[at + 1] - numbers[at] + (numbers[at + 2] - numbers[at])) / 3;
const forVelocity = (numbers: Float64Array, at: number): number =>
  numbers[at] +
  (2 * (numbers[at + 1] - numbers[at] + (numbers[at + 2] - numbers[at])) + (numbers[at + 3] - numbers[at])) / 6;

export class Paths {
  private readonly trials: Trials;
  private readonly drags: Drags;
  private readonly topology: Topology;

  constructor(trials: Trials, drags: Drags, topology: Topology) {
    this.trials = trials;
    this.drags = drags;
    this.topology = topology;
  }

  /** As `Trials.place`, with the drag that is held for the body. */
  placeDragged(slot: number, stage: number, elapsed: number, records: Float64Array): void {
    const drag = this.drags.of(slot);
    if (drag.isEmpty) return;
    const { numbers } = this.trials;
    const trial = slot * Trial.size;
    const at = offsetOf(slot);
    const isStrong = this.strengthOf(drag, at, elapsed, records) > 1;
    this.solve(
      drag,
      slot,
      numbers[trial + Trial.stagesX + stage - 1],
      numbers[trial + Trial.stagesY + stage - 1],
      elapsed,
      records,
    );
    numbers[trial + Field.vx] = drag.vx;
    numbers[trial + Field.vy] = drag.vy;
    // Under strong drag a force sets the velocity, so the method becomes one for an equation of first order.
    if (stage === 2 && !isStrong) return;
    numbers[trial + Field.x] = this.topology.wrapX(records[at + Field.x] + drag.dx);
    numbers[trial + Field.y] = this.topology.wrapY(records[at + Field.y] + drag.dy);
  }

  /** Where forces do not vary, the first stage stands for all. */
  repeatFirstStage(slot: number): void {
    const { numbers } = this.trials;
    for (let at = slot * Trial.size + Trial.stagesX; at < (slot + 1) * Trial.size; at += 4)
      numbers[at + 1] = numbers[at + 2] = numbers[at + 3] = numbers[at];
  }

  /** Writes the load and the kick to the body's record, for a tick of `span`. */
  lay(slot: number, span: number, records: Float64Array): void {
    const { numbers } = this.trials;
    const trial = slot * Trial.size;
    const at = offsetOf(slot);
    for (let axis = 0; axis < 3; axis++) {
      const stages = trial + Trial.stagesX + 4 * axis;
      const mean = forPosition(numbers, stages);
      records[at + Field.loadX + axis] = numbers[trial + Trial.baseX + axis] + mean;
      records[at + Field.kickX + axis] = (forVelocity(numbers, stages) - mean) * span;
    }
  }

  /** After `lay`, for a body that can be moved. Returns how far the path strays from the true one at most. */
  layDragged(slot: number, span: number, records: Float64Array, bodyFlags: Int32Array): number {
    const drag = this.drags.of(slot);
    if (drag.isEmpty) return 0;
    const { numbers } = this.trials;
    const [x, y] = [slot * Trial.size + Trial.stagesX, slot * Trial.size + Trial.stagesY];
    const at = offsetOf(slot);
    // Drag forgets, so later stages count for more. The share is right for weak drag, and for the strongest.
    const strength = this.strengthOf(drag, at, span, records);
    const share = 1 - 6 / (strength + 6);
    const [earlyX, earlyY, meanX, meanY] = [
      forPosition(numbers, x),
      forPosition(numbers, y),
      forVelocity(numbers, x),
      forVelocity(numbers, y),
    ];
    this.solve(drag, slot, earlyX + share * (meanX - earlyX), earlyY + share * (meanY - earlyY), span, records);
    const pathX = (2 * (drag.dx / span - records[at + Field.vx])) / span;
    const pathY = (2 * (drag.dy / span - records[at + Field.vy])) / span;
    if (earlyX !== meanX || earlyY !== meanY)
      this.solve(
        drag,
        slot,
        meanX + share * (numbers[x + 3] - meanX),
        meanY + share * (numbers[y + 3] - meanY),
        span,
        records,
      );
    const kickX = drag.vx - records[at + Field.vx] - pathX * span;
    const kickY = drag.vy - records[at + Field.vy] - pathY * span;
    // A path under strong drag overshoots and turns back, which must not push a neighbour.
    const folded = strength > 1 && bodyFlags[flagsAt(at) + 1] >= 0 ? 1 : 0;
    records[at + Field.loadX] = pathX + (folded * kickX) / span - records[at + Field.reactionX];
    records[at + Field.loadY] = pathY + (folded * kickY) / span - records[at + Field.reactionY];
    records[at + Field.kickX] = (1 - folded) * kickX;
    records[at + Field.kickY] = (1 - folded) * kickY;
    const isSolid = (bodyFlags[flagsAt(at)] & Flag.solid) !== 0;
    return strength > 1 && isSolid ? ((Math.abs(kickX) + Math.abs(kickY)) * span) / 2 : 0;
  }

  /**
   * The stages were for a body that nothing met. For one that was struck `rest` before the end of its tick, this sets
   * the kick from stage 0, which has been evaluated halfway through that rest.
   */
  mendAfterImpact(slot: number, end: number, rest: number, records: Float64Array): void {
    const { numbers } = this.trials;
    const trial = slot * Trial.size;
    const at = offsetOf(slot);
    for (let axis = 0; axis < 3; axis++) {
      const acceleration = numbers[trial + Trial.baseX + axis] + numbers[trial + Trial.stagesX + 4 * axis];
      records[at + Field.kickX + axis] = (acceleration - records[at + Field.loadX + axis]) * rest;
    }
    const drag = this.drags.of(slot);
    if (drag.isEmpty) return;
    const sinceRecord = end - rest - records[at + Field.time];
    const vx = (drag.vx = records[at + Field.vx] + records[at + Field.loadX] * sinceRecord);
    const vy = (drag.vy = records[at + Field.vy] + records[at + Field.loadY] * sinceRecord);
    drag.otherX = numbers[trial + Trial.baseX] + numbers[trial + Trial.stagesX];
    drag.otherY = numbers[trial + Trial.baseY] + numbers[trial + Trial.stagesY];
    drag.solve(rest);
    records[at + Field.kickX] = drag.vx - vx - records[at + Field.loadX] * rest;
    records[at + Field.kickY] = drag.vy - vy - records[at + Field.loadY] * rest;
  }

  /** The span in time constants of the drag. */
  private strengthOf(drag: DragSum, at: number, span: number, records: Float64Array): number {
    const vx = records[at + Field.vx];
    const vy = records[at + Field.vy];
    return drag.rateAt(Math.sqrt(vx * vx + vy * vy)) * span;
  }

  /** From the body's record, with the acceleration (x, y) beside its base and its reaction. */
  private solve(drag: DragSum, slot: number, x: number, y: number, span: number, records: Float64Array): void {
    const { numbers } = this.trials;
    const at = offsetOf(slot);
    drag.vx = records[at + Field.vx];
    drag.vy = records[at + Field.vy];
    drag.otherX = x + numbers[slot * Trial.size + Trial.baseX] + records[at + Field.reactionX];
    drag.otherY = y + numbers[slot * Trial.size + Trial.baseY] + records[at + Field.reactionY];
    drag.solve(span);
  }
}
