// A range of slots that holds every body whose `changed` has a bit, so that the physics need not fetch the others.

const NO_SLOT = 0x3fffffff;

export class WrittenSlots {
  /** It is empty unless `first` is below `end`. */
  first = NO_SLOT;
  end = 0;

  add(slot: number): void {
    if (slot < this.first) this.first = slot;
    if (slot >= this.end) this.end = slot + 1;
  }

  /** Bodies have moved up by at most `places`, and `count` of them are left. */
  moveUp(places: number, count: number): void {
    if (this.first < this.end) this.first = Math.max(0, this.first - places);
    this.end = Math.min(this.end, count);
  }

  clear(): void {
    this.first = NO_SLOT;
    this.end = 0;
  }
}
