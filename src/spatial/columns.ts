// Some fields of some objects, copied into a dense array each. A loop over neighbours that reads only those does not wait
// for each object to come from memory.
type Fields = Record<string, unknown>;

/** Appended one by one, since V8 takes an array that is made at its full length to have holes, and tests each read for one. */
function valuesOf(field: string, owners: readonly object[]): unknown[] {
  const values: unknown[] = [0];
  for (let index = 0; index < owners.length; index++) values[index + 1] = (owners[index] as Fields)[field];
  return values;
}

export class Columns<T extends object> {
  /** By slot, from 1. No slot is used twice, and that of an owner that has gone may be null. */
  readonly owners: (T | null)[];
  /** By field and by slot. */
  readonly values: unknown[][];
  private readonly fields: readonly string[];

  /** Columns that these have replaced while a scan was reading them, with the slot of each owner there. */
  private earlier: { readonly columns: Columns<T>; readonly slots: ReadonlyMap<T | null, number> } | null = null;

  /** `inUse` go on getting every write. */
  constructor(fields: readonly string[], owners: readonly T[], inUse: Columns<T> | null) {
    this.fields = fields;
    if (inUse !== null && fields.length > 0)
      this.earlier = { columns: inUse, slots: new Map(inUse.owners.map((owner, slot) => [owner, slot])) };
    this.owners = ([null] as (T | null)[]).concat(owners);
    this.values = fields.map((field) => valuesOf(field, owners));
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
    if (this.earlier !== null) this.earlier.columns.write(owner, this.earlier.slots.get(owner) ?? 0, column, value);
  }

  /** Once no scan is open. */
  forgetEarlier(): void {
    this.earlier = null;
  }
}
