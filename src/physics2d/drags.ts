// The `Drag` laws of a scenario. A tick holds each body's drag as it was at its start, and solves for that exactly.
import type { HeldDraws } from '../rates/held-draws.ts';
import { massOf, type PhysicalState } from '../aor/entities/physical-state.ts';
import { Field } from '../engine/core/layout.ts';
import type { Box } from '../math/box.ts';
import { withRoom, type IntList } from '../math/int-list.ts';
import { pow } from '../math/portable.ts';
import { DragSum } from './drag.ts';
import { appliesTo, regionOf, type Drag } from './laws.ts';
import { Trial, type Trials } from './trials.ts';

export class Drags {
  readonly laws: readonly Drag[];
  private readonly sum = new DragSum();
  private readonly trials: Trials;
  private readonly draws: HeldDraws;
  private readonly metresPerUnit: number;
  /** For each slot and law, a strength and an exponent. The last slot is spare. */
  private terms = new Float64Array(0);

  constructor(laws: readonly Drag[], trials: Trials, draws: HeldDraws, metresPerUnit: number) {
    this.laws = laws;
    this.trials = trials;
    this.draws = draws;
    this.metresPerUnit = metresPerUnit;
  }

  /** Evaluates the laws for the tick. `states` are by slot. */
  hold({ items: slots, length }: IntList, states: readonly PhysicalState[]): void {
    const regions = this.regions();
    this.terms = withRoom(this.terms, 2 * this.laws.length * (states.length + 1));
    for (let i = 0; i < length; i++) this.evaluate(states[slots[i]], regions, slots[i]);
  }

  /** The drag that is held for a body. There is one object for all. */
  of(slot: number): DragSum {
    const { sum, terms } = this;
    const count = 2 * this.laws.length;
    sum.clear();
    for (let at = slot * count; at < (slot + 1) * count; at += 2) sum.add(terms[at], terms[at + 1]);
    return sum;
  }

  /** Adds to a stage, as a force, what the drag has changed by since it was held. That never does more than stop a body. */
  addChanges({ items: slots, length }: IntList, states: readonly PhysicalState[], stage: number, span: number): void {
    const regions = this.regions();
    const { numbers } = this.trials;
    for (let i = 0; i < length; i++) {
      const trial = slots[i] * Trial.size;
      const vx = numbers[trial + Field.vx];
      const vy = numbers[trial + Field.vy];
      const speed = Math.sqrt(vx * vx + vy * vy);
      this.evaluate(states[slots[i]], regions, states.length);
      const change = Math.min(
        this.of(states.length).resistanceAt(speed) - this.of(slots[i]).resistanceAt(speed),
        1 / span,
      );
      numbers[trial + Trial.stagesX + stage] -= change * vx;
      numbers[trial + Trial.stagesY + stage] -= change * vy;
    }
  }

  private regions(): (Box | null)[] {
    return this.laws.map((law) => {
      this.draws.restart(law.place, 0);
      return regionOf(law);
    });
  }

  private evaluate(state: PhysicalState, regions: readonly (Box | null)[], row: number): void {
    const { laws, terms, metresPerUnit } = this;
    const { numbers } = this.trials;
    const trial = state.slot * Trial.size;
    for (let index = 0, at = 2 * laws.length * row; index < laws.length; index++, at += 2) {
      const law = laws[index];
      terms[at] = 0;
      if (!appliesTo(law, state) || regions[index]?.holds(numbers[trial + Field.x], numbers[trial + Field.y]) === false)
        continue;
      this.draws.restart(law.place, state.serial + 1);
      const strength = law.coefficient(state.owner) / massOf(state.traits);
      terms[at + 1] = law.exponent(state.owner);
      terms[at] = metresPerUnit === 1 ? strength : strength * pow(metresPerUnit, terms[at + 1] - 1);
    }
  }
}
