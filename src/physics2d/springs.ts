// The forces of springs and their dampers, in one stage of a tick.
import { Field } from '../engine/core/layout.ts';
import { flagsAt, offsetOf, type RigidBody } from '../engine/rigid-body.ts';
import type { DampedSpring } from '../engine/spring.ts';
import type { BridgedWorld } from '../engine/world.ts';
import { shortWay } from '../math/angles.ts';
import { withRoom, type IntList } from '../math/int-list.ts';
import { Trial, type Trials } from './trials.ts';

/** One end of a spring, as it is in the stage in hand. */
class End {
  x = 0.5;
  y = 0.5;
  vx = 0.5;
  vy = 0.5;
  armX = 0.5;
  armY = 0.5;

  place(body: RigidBody | null, anchorX: number, anchorY: number, numbers: Float64Array): void {
    if (body === null) {
      this.x = anchorX;
      this.y = anchorY;
      this.vx = this.vy = 0;
      return;
    }
    const trial = body.slot * Trial.size;
    const isCentred = anchorX === 0 && anchorY === 0;
    this.armX = isCentred ? 0 : numbers[trial + Field.cos] * anchorX - numbers[trial + Field.sin] * anchorY;
    this.armY = isCentred ? 0 : numbers[trial + Field.sin] * anchorX + numbers[trial + Field.cos] * anchorY;
    this.x = numbers[trial + Field.x] + this.armX;
    this.y = numbers[trial + Field.y] + this.armY;
    this.vx = numbers[trial + Field.vx] - numbers[trial + Field.spin] * this.armY;
    this.vy = numbers[trial + Field.vy] + numbers[trial + Field.spin] * this.armX;
  }
}

export class Springs {
  /** Four for each of the world's springs: its tension in each stage. */
  tensions = new Float64Array(0);
  /** By spring: 1 if a stage has stretched it past its `breakForce`. */
  areStrained = new Uint8Array(0);
  /** By spring: the share of its damping that acts. */
  dampingShares = new Float64Array(0);
  private readonly world: BridgedWorld;
  private readonly trials: Trials;
  private readonly a = new End();
  private readonly b = new End();

  constructor(world: BridgedWorld, trials: Trials) {
    this.world = world;
    this.trials = trials;
  }

  beginStep(): void {
    const { dampedSprings } = this.world;
    const { numbers } = this.trials;
    this.tensions = withRoom(this.tensions, 4 * dampedSprings.length);
    this.areStrained = withRoom(this.areStrained, dampedSprings.length);
    this.dampingShares = withRoom(this.dampingShares, dampedSprings.length).fill(1);
    for (const { a, b, anchorAX, anchorAY, anchorBX, anchorBY, hasAxis } of dampedSprings) {
      if (anchorAX !== 0 || anchorAY !== 0) numbers[a.slot * Trial.size + Trial.turns] = 1;
      if (b !== null && (anchorBX !== 0 || anchorBY !== 0 || hasAxis)) numbers[b.slot * Trial.size + Trial.turns] = 1;
    }
  }

  /** For springs by their indices. An end whose entry in `takesPart` is 0 gives way to nothing. */
  add({ items: indices, length }: IntList, takesPart: Uint8Array, stage: number): void {
    const { dampedSprings, core } = this.world;
    const { bodies: records, bodyFlags } = core;
    for (let i = 0; i < length; i++) {
      const spring = dampedSprings[indices[i]];
      const { a, b } = spring;
      if (takesPart[a.slot] === 0) this.trials.predict(a.slot, records, bodyFlags[flagsAt(offsetOf(a.slot))]);
      if (b !== null && takesPart[b.slot] === 0)
        this.trials.predict(b.slot, records, bodyFlags[flagsAt(offsetOf(b.slot))]);
      this.stretch(spring, indices[i], stage, records);
    }
  }

  private stretch(spring: DampedSpring, index: number, stage: number, records: Float64Array): void {
    const { a, b, areStrained } = this;
    const { numbers } = this.trials;
    const { isTorus, periodX, periodY } = this.world.topology;
    a.place(spring.a, spring.anchorAX, spring.anchorAY, numbers);
    b.place(spring.b, spring.anchorBX, spring.anchorBY, numbers);
    const dx = isTorus ? shortWay(b.x - a.x, periodX) : b.x - a.x;
    const dy = isTorus ? shortWay(b.y - a.y, periodY) : b.y - a.y;
    let distance = Math.sqrt(dx * dx + dy * dy);
    let normalX = distance > 0 ? dx / distance : 1;
    let normalY = distance > 0 ? dy / distance : 0;
    if (spring.hasAxis) {
      const cos = spring.b === null ? 1 : numbers[spring.b.slot * Trial.size + Field.cos];
      const sin = spring.b === null ? 0 : numbers[spring.b.slot * Trial.size + Field.sin];
      normalX = sin * spring.axisY - cos * spring.axisX;
      normalY = -sin * spring.axisX - cos * spring.axisY;
      distance = dx * normalX + dy * normalY;
    }
    const elastic = spring.stiffness * (distance - spring.restLength);
    const isStrained = Math.abs(elastic) > spring.breakForce;
    if (stage === 0) spring.isBroken ||= isStrained;
    areStrained[index] = stage === 0 || spring.isBroken ? 0 : areStrained[index] | +isStrained;
    const speed = (b.vx - a.vx) * normalX + (b.vy - a.vy) * normalY;
    const tension = spring.isBroken ? 0 : elastic + this.dampingShares[index] * spring.damping * speed;
    this.tensions[4 * index + stage] = tension;
    pull(spring.a.slot, a, tension * normalX, tension * normalY, numbers, records, stage);
    if (spring.b !== null) pull(spring.b.slot, b, -tension * normalX, -tension * normalY, numbers, records, stage);
  }
}

function pull(
  slot: number,
  end: End,
  x: number,
  y: number,
  numbers: Float64Array,
  records: Float64Array,
  stage: number,
): void {
  const trial = slot * Trial.size + stage;
  const at = offsetOf(slot);
  numbers[trial + Trial.stagesX] += x * records[at + Field.invMass];
  numbers[trial + Trial.stagesY] += y * records[at + Field.invMass];
  numbers[trial + Trial.stagesSpin] += (end.armX * y - end.armY * x) * records[at + Field.invInertia];
}
