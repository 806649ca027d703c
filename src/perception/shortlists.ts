// For each agent, the bodies within a skin around its sector. While nothing has moved by half of that skin, they
// include all that it can perceive, so a calm crowd is searched and sorted once in many steps (Verlet's lists).
import { Field } from '../engine/body-table.ts';
import type { TunedWorld } from '../engine/world.ts';
import { shortWay } from '../math/angles.ts';
import { bounded, IntList, withRoom } from '../math/int-list.ts';

/** Where a body was when the lists were made, or would have been. */
const enum Pose {
  x,
  y,
  angle,
  /** How far a turn of one radian moves its outline or its sector, at most. */
  lever,
  size,
}

/** The share of the skin that the agent and the other may each move by. It leaves room for rounding. */
const LEEWAY = 0.49;
/** Lists pay if they serve for this many steps. */
const FEWEST_STEPS = 4;

export class Shortlists {
  /** A row for each slot, laid out as percepts are. */
  readonly slots = new IntList();
  readonly starts = new IntList();
  skin = 0;
  /** Whether they serve in this step. */
  areInUse = false;
  private readonly world: TunedWorld;
  private poses = new Float64Array(0);
  private count = 0;
  /** The steps since the poses were noted, or 0 if none are. */
  private age = 0;

  constructor(world: TunedWorld) {
    this.world = world;
  }

  /** Forgets the lists. New ones are for the first `count` slots; with a skin of 0 there will be none. */
  reset(count: number, skin: number): void {
    this.count = count;
    this.skin = skin;
    this.age = 0;
    this.areInUse = false;
  }

  setLever(slot: number, lever: number): void {
    this.poses = withRoom(this.poses, (slot + 1) * Pose.size);
    this.poses[slot * Pose.size + Pose.lever] = lever;
  }

  /** Once in each step. True if the caller must make the lists now: the last ones paid, or would have. */
  review(): boolean {
    if (this.skin === 0) return false;
    const hasLasted = this.age >= FEWEST_STEPS;
    const goesOn = this.age++ > 0 && (this.areInUse || !hasLasted) && this.isCalm();
    if (goesOn) return false;
    this.notePoses();
    this.age = 1;
    return (this.areInUse = hasLasted);
  }

  private notePoses(): void {
    const { poses, count } = this;
    const { numbers, offsets } = this.world.table;
    for (let slot = 0, pose = 0; slot < count; slot++, pose += Pose.size) {
      const at = bounded(offsets[slot]);
      poses[pose + Pose.x] = numbers[at + Field.x];
      poses[pose + Pose.y] = numbers[at + Field.y];
      poses[pose + Pose.angle] = numbers[at + Field.angle];
    }
  }

  private isCalm(): boolean {
    const { poses, count } = this;
    const { numbers, offsets } = this.world.table;
    const { periodX, periodY } = this.world.topology;
    const leeway = LEEWAY * this.skin;
    for (let slot = 0, pose = 0; slot < count; slot++, pose += Pose.size) {
      const at = bounded(offsets[slot]);
      const dx = shortWay(numbers[at + Field.x] - poses[pose + Pose.x], periodX);
      const dy = shortWay(numbers[at + Field.y] - poses[pose + Pose.y], periodY);
      const left = leeway - Math.abs(numbers[at + Field.angle] - poses[pose + Pose.angle]) * poses[pose + Pose.lever];
      if (!(left > 0 && dx * dx + dy * dy < left * left)) return false;
    }
    return true;
  }
}
