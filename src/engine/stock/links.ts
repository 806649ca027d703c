// Keeps a p2 constraint for each joint of a world, and a p2 spring for each of its springs.
import { JointField, JointFlag, JointKind } from '../core/layout.ts';
import { jointFlagsAt, type Joint } from '../joint-table.ts';
import { Body } from '../p2.ts';
import type { DampedSpring } from '../spring.ts';
import type { BridgedWorld } from '../world.ts';
import { Gear, Pivot, Rod, Rope, Slider, SprungWheel, Weld, type JointConstraint } from './constraints.ts';
import type { P2Body } from './p2-parts.ts';
import { StockSpring } from './spring.ts';

/** A scenario with any other is refused. */
const KINDS: Partial<Record<JointKind, new (a: P2Body, b: P2Body) => JointConstraint>> = {
  ...{ [JointKind.rod]: Rod, [JointKind.rope]: Rope, [JointKind.pivot]: Pivot, [JointKind.weld]: Weld },
  ...{ [JointKind.slider]: Slider, [JointKind.sprungWheel]: SprungWheel, [JointKind.gear]: Gear },
};

const recordOf = (numbers: Float64Array, index: number): Float64Array =>
  numbers.subarray(index * JointField.count, (index + 1) * JointField.count);

export class Links {
  /** By spring: the share of its damping that acts. */
  dampingShares: ArrayLike<number> = [];
  private readonly world: BridgedWorld;
  /** What a link without a second body ends on. */
  private readonly ground = new Body({ type: Body.STATIC });
  private readonly constraints = new WeakMap<Joint, JointConstraint>();
  private readonly springs = new WeakMap<DampedSpring, StockSpring>();
  /** By joint; null for one that holds nothing in this substep. */
  private active: (JointConstraint | null)[] = [];

  constructor(world: BridgedWorld) {
    this.world = world;
  }

  /** Before a substep: fills p2's lists. */
  configure(): void {
    const { world } = this;
    const { numbers, flags, all } = world.joints;
    this.active = all.map((joint, index) => {
      const isBroken = (flags[jointFlagsAt(index * JointField.count)] & JointFlag.broken) !== 0;
      if (isBroken || !(joint.a.isMovable || joint.b?.isMovable)) return null;
      const constraint = this.constraints.get(joint) ?? this.addConstraint(joint);
      constraint.configure(recordOf(numbers, index));
      return constraint;
    });
    world.constraints = this.active.filter((constraint) => constraint !== null);
    world.springs = world.dampedSprings.map((source, index) => {
      const spring = this.springs.get(source) ?? this.addSpring(source);
      spring.configure(this.dampingShares[index]);
      return spring;
    });
  }

  /** After a substep: adds up what each has carried, and breaks the joints that were overloaded. */
  report(duration: number): void {
    const { numbers, flags } = this.world.joints;
    this.active.forEach((constraint, index) => {
      const record = recordOf(numbers, index);
      record[JointField.length] += record[JointField.lengthRate] * duration;
      if (constraint === null) return;
      record[JointField.carried] += constraint.force * duration;
      record[JointField.driven] += constraint.torque * duration;
      record[JointField.stopped] += (constraint.stopForce ?? 0) * duration;
      if (Math.abs(constraint.force) > record[JointField.breakForce])
        flags[jointFlagsAt(index * JointField.count)] |= JointFlag.broken;
    });
    for (const { source, tension } of this.world.springs as StockSpring[]) source.carried += tension * duration;
  }

  private addConstraint(joint: Joint): JointConstraint {
    const Kind = KINDS[joint.kind]!;
    const constraint = new Kind(joint.a, joint.b ?? this.ground);
    this.constraints.set(joint, constraint);
    return constraint;
  }

  private addSpring(source: DampedSpring): StockSpring {
    const spring = new StockSpring(source, this.ground);
    this.springs.set(source, spring);
    return spring;
  }
}
