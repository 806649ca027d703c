// Saved states of one run, in bounded memory. They are densest around the present step, where one most often goes back.

export interface Snapshot {
  readonly step: number;
  /** How many of the user's actions it includes. */
  readonly applied: number;
  readonly bytes: Uint8Array;
}

const MOST_BYTES = 64 * 2 ** 20;
const MOST_SNAPSHOTS = 128;

export class Snapshots {
  /** By rising step. */
  private list: Snapshot[] = [];

  get bytes(): number {
    return this.list.reduce((sum, { bytes }) => sum + bytes.length, 0);
  }

  latestUpTo(step: number): Snapshot | undefined {
    return this.list.findLast((snapshot) => snapshot.step <= step);
  }

  /** False if it is too large to keep. */
  add(snapshot: Snapshot): boolean {
    if (snapshot.bytes.length > MOST_BYTES) return false;
    this.list = [...this.list.filter(({ step }) => step !== snapshot.step), snapshot].sort((a, b) => a.step - b.step);
    while (this.list.length > MOST_SNAPSHOTS || this.bytes > MOST_BYTES) this.dropLeastUseful(snapshot.step);
    return true;
  }

  dropAfter(step: number): void {
    this.list = this.list.filter((snapshot) => snapshot.step <= step);
  }

  /** The one that leaves the smallest gap, for its distance from the present. */
  private dropLeastUseful(present: number): void {
    const { list } = this;
    const losses = list.map(({ step }, index) => {
      const gap = (list[index + 1]?.step ?? 2 * step) - (list[index - 1]?.step ?? 0);
      return gap / Math.sqrt(Math.abs(step - present));
    });
    list.splice(losses.indexOf(Math.min(...losses)), 1);
  }
}
