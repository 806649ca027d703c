// The links at one object, in the order in which they were made.
import type { AorObject } from '../aor/entities/object.ts';

export class Links {
  readonly owner: AorObject;
  /** The objects at their other ends. With `hasDead`, some of them have been destroyed. */
  others: AorObject[];
  /** Null while all are 1. */
  weights: number[] | null = null;
  /** The dead are swept out when next it is read, so that a death costs no search through the links of a hub. */
  hasDead = false;

  constructor(owner: AorObject, others: AorObject[]) {
    this.owner = owner;
    this.others = others;
  }

  add(other: AorObject, weight: number): void {
    this.others.push(other);
    if (weight !== 1 || this.weights !== null) this.setWeight(this.others.length - 1, weight);
  }

  remove(other: AorObject): void {
    const index = this.others.indexOf(other);
    this.others.splice(index, 1);
    this.weights?.splice(index, 1);
  }

  weightAt(index: number): number {
    return this.weights === null ? 1 : this.weights[index];
  }

  setWeight(index: number, weight: number): void {
    (this.weights ??= this.others.map(() => 1))[index] = weight;
  }

  living(): readonly AorObject[] {
    if (this.hasDead === true) {
      const { others } = this;
      this.weights &&= this.weights.filter((_, index) => others[index].$isAlive);
      this.others = others.filter(({ $isAlive }) => $isAlive);
      this.hasDead = false;
    }
    return this.others;
  }
}
