// What goes wrong in a run without stopping it, and how a fault becomes a diagnostic.
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { Clock } from './clock.ts';
import { Fault } from './fault.ts';

/** Where in the XML a piece of generated code came from. In a page, the first place on a line has its text. */
export type Place = readonly [file: string, line: number, column: number, text?: string];

/** `Key` tells the place: by its number, or by the name that it has in a snapshot. */
export type SavedWarning<Key> = Omit<Diagnostic, 'file' | 'line' | 'column'> & { readonly place: Key };

export class Warnings {
  private readonly places: readonly Place[];
  private readonly clock: Clock;
  /** One a place, in the order in which they arose. */
  private readonly byPlace = new Map<number, Diagnostic>();
  /** About the checkpoint that the run was restored from. No snapshot holds them. */
  readonly notices: Diagnostic[] = [];

  constructor(places: readonly Place[], clock: Clock) {
    this.places = places;
    this.clock = clock;
  }

  /** Without the notices. */
  list(): Diagnostic[] {
    return [...this.byPlace.values()];
  }

  /** Once for each place. */
  warn(place: number, code: string, message: string): void {
    if (!this.byPlace.has(place))
      this.byPlace.set(place, this.diagnose('warning', new Fault(code, message, { place })));
  }

  notice(code: string, message: string, hint?: string): void {
    this.notices.push(this.diagnose('warning', new Fault(code, message, { hint })));
  }

  diagnose(severity: Diagnostic['severity'], { code, message, hint, place = 0, rule }: Fault): Diagnostic {
    const [file, line, column] = this.places[place];
    const details = { ...(hint ? { hint } : {}), step: this.clock.step, ...(rule ? { rule } : {}) };
    return { severity, code, message, file, line, column, ...details };
  }

  save<Key>(keyOf: (place: number) => Key): SavedWarning<Key>[] {
    return Array.from(this.byPlace, ([place, { severity, code, message, step }]) => {
      return { severity, code, message, step, place: keyOf(place) };
    });
  }

  load<Key>(saved: readonly SavedWarning<Key>[], placeOf: (key: Key) => number): void {
    this.byPlace.clear();
    for (const { place: key, code, message, step } of saved) {
      const place = placeOf(key);
      this.byPlace.set(place, { ...this.diagnose('warning', new Fault(code, message, { place })), step });
    }
  }
}
