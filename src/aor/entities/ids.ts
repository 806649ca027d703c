// Ids as code computes them.
import { Fault } from '../common/fault.ts';

/** An object stands for its id, and so does the id as text. Null is 0, which no object has. */
export function asId(value: number | string | { readonly $id?: number } | null | undefined): number {
  if (typeof value === 'number') return value;
  if (value === null) return 0;
  const id = typeof value === 'string' ? Number(value) : value?.$id;
  if (id !== undefined && Number.isInteger(id)) return id;
  const found = typeof value === 'string' ? `"${value}"` : typeof value;
  throw new Fault('wrong-value', `An id is needed here, but this is ${found}`);
}
