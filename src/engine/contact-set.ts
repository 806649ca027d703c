// Which bodies touched in this step and in the one before. A heap has thousands of such pairs, so they stay in the core
// until somebody asks.
import type { CoreState } from './core-state.ts';
import { Table, TouchField } from './core/layout.ts';
import type { RigidBody } from './rigid-body.ts';

export interface Touch {
  /** `a` was created first. */
  readonly a: RigidBody;
  readonly b: RigidBody;
  /** Where the impulse acted on average. */
  readonly x: number;
  readonly y: number;
  /** From `a` to `b`, at the point that pushed hardest. */
  readonly normalX: number;
  readonly normalY: number;
  readonly impulse: number;
}

interface Step {
  /** By slot, the bodies that the world had. */
  readonly bodies: readonly RigidBody[];
  /** Null while they are only in the core. */
  touches: readonly Touch[] | null;
}

const compare = (one: Touch, other: Touch): number => one.a.serial - other.a.serial || one.b.serial - other.b.serial;

/** Those of `some` whose pair `others` lacks. Both are in order. */
function without(some: readonly Touch[], others: readonly Touch[]): Touch[] {
  let next = 0;
  return some.filter((touch) => {
    while (next < others.length && compare(others[next], touch) < 0) next++;
    return next === others.length || compare(others[next], touch) > 0;
  });
}

export class ContactSet {
  private readonly core: CoreState;
  private present: Step = { bodies: [], touches: [] };
  private earlier = this.present;

  constructor(core: CoreState) {
    this.core = core;
  }

  get count(): number {
    return this.present.touches?.length ?? this.core.bytesIn(Table.touches) / (8 * TouchField.count);
  }

  /** Before the core's step. `bodies` is kept, so it must never change. */
  beginStep(bodies: readonly RigidBody[]): void {
    this.earlier = this.present;
    this.present = { bodies, touches: null };
  }

  /** Gives this step these touches, in any order, in place of the core's. */
  replace(touches: readonly Touch[]): void {
    this.present = { bodies: [], touches: touches.toSorted(compare) };
  }

  /** By the serials of `a`, then `b`, as the lists below are. */
  list(): readonly Touch[] {
    return this.read(this.present, Table.touches);
  }

  /** The pairs that did not touch in the step before. */
  listBegun(): Touch[] {
    return without(this.list(), this.read(this.earlier, Table.earlierTouches));
  }

  /** The pairs of the step before that no longer touch. */
  listEnded(): Touch[] {
    return without(this.read(this.earlier, Table.earlierTouches), this.list());
  }

  private read(step: Step, table: Table): readonly Touch[] {
    if (step.touches !== null) return step.touches;
    const numbers = this.core.numbersOf(table);
    const touches: Touch[] = [];
    for (let at = 0; at < numbers.length; at += TouchField.count) {
      touches.push({
        a: step.bodies[numbers[at + TouchField.a]],
        b: step.bodies[numbers[at + TouchField.b]],
        x: numbers[at + TouchField.x],
        y: numbers[at + TouchField.y],
        normalX: numbers[at + TouchField.normalX],
        normalY: numbers[at + TouchField.normalY],
        impulse: numbers[at + TouchField.impulse],
      });
    }
    return (step.touches = touches.sort(compare));
  }
}
