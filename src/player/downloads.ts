// The files that a player hands out: tables of the run so far, and the picture.
import type { Playback } from './playback.ts';
import { Download, dataTable, eventTable, type Table } from './records/download.ts';
import { saveFile } from './save-file.ts';

/** Milliseconds of a frame for the table that is being written. */
const WRITING_TIME = 30;

export class Downloads {
  pending: Download | null = null;
  private readonly playback: Playback;

  constructor(playback: Playback) {
    this.playback = playback;
  }

  /** Every quantity of every graph. */
  saveData(): void {
    const { instruments, session } = this.playback;
    const { graphs } = instruments;
    const all = graphs.flatMap(({ quantities, against }) => (against ? [against, ...quantities] : quantities));
    const distinct = new Map(all.map((quantity) => [quantity.key, quantity]));
    if (session) this.begin('data', dataTable([...distinct.values()], session.readings));
  }

  /** The types that the log lists. */
  saveEvents(): void {
    this.begin('events', eventTable(this.playback.session?.feed.types ?? []));
  }

  savePicture(canvas: HTMLCanvasElement): void {
    const fileName = this.fileName(`step-${this.playback.position}.png`);
    canvas.toBlob((file) => file && saveFile(file, fileName));
  }

  advance(): void {
    const { pending } = this;
    // One that fails is not tried again in every frame.
    this.pending = null;
    const file = pending?.write(performance.now() + WRITING_TIME);
    if (pending && file) saveFile(file, pending.fileName);
    else this.pending = pending;
  }

  private begin(name: string, table: Table): void {
    const { session } = this.playback;
    if (session) this.pending = new Download(session.timeline, this.fileName(`${name}.csv`), table);
  }

  private fileName(ending: string): string {
    return `${this.playback.model.definition.name.replace(/[^\p{L}\p{N}_-]+/gu, '-')}-${ending}`;
  }
}
