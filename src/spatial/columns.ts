// Some fields of some objects, copied into a dense array each. A loop over neighbours that reads only those does not wait
// for each object to come from memory.
type Fields = Record<string, unknown>;

export class Columns<T extends object> {
  /** By slot, from 1. No slot is used twice, and that of an owner that has gone may be null. */
  readonly owners: (T | null)[];
  /** By field and by slot. */
  readonly values: unknown[][];
  /** False once other columns have taken the place of these, which then miss writes. */
  isCurrent = true;
  private readonly fields: readonly string[];

  constructor(fields: readonly string[], owners: readonly T[]) {
    this.fields = fields;
    this.owners = ([null] as (T | null)[]).concat(owners);
    this.values = fields.map((field) => this.owners.map((owner) => (owner === null ? 0 : (owner as Fields)[field])));
  }

  /** Returns its slot. */
  add(owner: T): number {
    const { owners, fields, values } = this;
    const slot = owners.length;
    owners[slot] = owner;
    for (let column = 0; column < fields.length; column++) values[column][slot] = (owner as Fields)[fields[column]];
    return slot;
  }

  /** `slot` may be one that the owner had in earlier columns. */
  write(owner: T, slot: number, column: number, value: unknown): void {
    if (this.owners[slot] === owner) this.values[column][slot] = value;
  }
}
