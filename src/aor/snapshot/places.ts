// Places in the scenario, as a snapshot names them. Their numbers belong to the generated code, which may change.
import type { Place } from '../common/warnings.ts';

export class Places {
  private readonly places: readonly Place[];
  private readonly names: string[] = [];
  private numbers: Map<string, number> | null = null;

  constructor(places: readonly Place[]) {
    this.places = places;
  }

  /** `line:column`, after the name of the file if that is an included one. Folders differ from user to user. */
  nameOf(place: number): string {
    if (this.names[place] !== undefined) return this.names[place];
    const [file, line, column] = this.places[place];
    const included = file === this.places[0][0] ? '' : `${file.replace(/.*[\\/]/, '')}:`;
    return (this.names[place] = `${included}${line}:${column}`);
  }

  /** The root element, if this release marks no such place. */
  numberOf(name: string): number {
    this.numbers ??= new Map(this.places.map((_, place) => [this.nameOf(place), place]));
    return this.numbers.get(name) ?? 0;
  }
}
