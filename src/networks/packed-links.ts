// A network's first links in compressed sparse rows, which take a fifth of the memory of a list for each object.
import type { AorObject } from '../aor/entities/object.ts';
import { accumulate } from '../math/int-list.ts';
import type { LinkList } from './link-list.ts';

/** The ends of the links that are filed: the first in a `LinkList`, and the stride to the next. */
export const SIDES = { leaving: [0, 2], arriving: [1, 2], both: [0, 1] } as const;

/** An object's row is its number of birth, counted from the eldest. */
export class PackedLinks {
  private readonly firstBirth: number;
  private readonly objects: AorObject[];
  /** By row, 1 until its links have been taken out. */
  private readonly isHeld: Uint8Array;
  /** By row, where its neighbours begin in `others`, which has their rows. */
  private readonly starts: Int32Array;
  private readonly others: Int32Array;

  /** `members` are those of the list's positions, and are at least one. */
  constructor(members: readonly AorObject[], { ends, length }: LinkList, side: keyof typeof SIDES) {
    this.firstBirth = members.reduce((least, { $birth }) => Math.min(least, $birth), Infinity);
    const rows = new Int32Array(members.map(({ $birth }) => $birth - this.firstBirth));
    const count = rows.reduce((most, row) => Math.max(most, row)) + 1;
    this.objects = new Array<AorObject>(count);
    this.isHeld = new Uint8Array(count);
    members.forEach((member, position) => {
      this.objects[rows[position]] = member;
      this.isHeld[rows[position]] = 1;
    });
    const [first, stride] = SIDES[side];
    // A counting sort. Filling a row moves its mark on to its end, which is the start of the next.
    const starts = (this.starts = new Int32Array(count + 2));
    const others = (this.others = new Int32Array((2 * length) / stride));
    for (let end = first; end < 2 * length; end += stride) starts[rows[ends[end]] + 2]++;
    accumulate(starts, count + 1);
    for (let end = first; end < 2 * length; end += stride) others[starts[rows[ends[end]] + 1]++] = rows[ends[end ^ 1]];
  }

  holds({ $birth }: AorObject): boolean {
    const row = $birth - this.firstBirth;
    return row >= 0 && row < this.isHeld.length && this.isHeld[row] === 1;
  }

  /** A new list, of an object that it holds. */
  neighbors({ $birth }: AorObject): AorObject[] {
    const { objects, others, starts } = this;
    const row = $birth - this.firstBirth;
    const start = starts[row];
    const found = new Array<AorObject>(starts[row + 1] - start);
    for (let index = 0; index < found.length; index++) found[index] = objects[others[start + index]];
    return found;
  }

  /** For links that are about to change. */
  takeOut(object: AorObject): AorObject[] {
    this.isHeld[object.$birth - this.firstBirth] = 0;
    return this.neighbors(object);
  }

  /** In creation order. */
  owners(): AorObject[] {
    return this.objects.filter((_, row) => this.isHeld[row] === 1);
  }
}
