// The censuses that code has called for since the slots were last dealt.
import type { BodySlots } from './body-slots.ts';
import { Census, type CensusQuestion } from './census.ts';
import type { SpaceModel } from './modules.ts';

/** Every change costs each census some time, and each takes memory by the cell. */
const MOST_CENSUSES = 8;
const CELLS_PER_BODY = 64;

export class Censuses {
  private readonly space: SpaceModel;
  private readonly slots: BodySlots;
  private all: Census[] = [];
  /** A guess: the index of the census that each body last asked. Choosing by the value is a branch that cannot be predicted. */
  private indexOfSlot = new Uint8Array(1);

  constructor(space: SpaceModel, slots: BodySlots) {
    this.space = space;
    this.slots = slots;
  }

  get isEmpty(): boolean {
    return this.all.length === 0;
  }

  clear(): void {
    this.all = [];
  }

  grow(capacity: number): void {
    this.indexOfSlot = new Uint8Array(capacity);
  }

  /** After any change of the body in `slot`. */
  update(slot: number): void {
    const { all } = this;
    for (let index = 0; index < all.length; index++) all[index].update(slot);
  }

  find(name: string, value: unknown, radius: number, typeName: string): Census | null {
    const { all } = this;
    for (let index = 0; index < all.length; index++) {
      if (all[index].answers(name, value, radius, typeName)) return all[index];
    }
    return null;
  }

  /** Of the types in `mask`. Null where it would cost more than it saves. */
  take(mask: Uint8Array, question: CensusQuestion): Census | null {
    const { space, slots, all } = this;
    const isSparse = space.xMax * space.yMax > CELLS_PER_BODY * slots.length;
    const isTooWide = 2 * question.radius + 1 > Math.min(space.xMax, space.yMax);
    if (isSparse || isTooWide || all.length === MOST_CENSUSES) return null;
    all.push(new Census(space, slots, mask, question));
    return all[all.length - 1];
  }

  noteAsker(slot: number, census: Census): void {
    this.indexOfSlot[slot] = this.all.indexOf(census);
  }

  /** Around the body in `slot`, if the census that it last asked has the answer. Else -1. */
  askAgain(slot: number, name: string, value: unknown, radius: number, typeName: string): number {
    const census = this.all[this.indexOfSlot[slot]] as Census | undefined;
    return census?.answers(name, value, radius, typeName) ? census.aroundMember(slot) : -1;
  }
}
