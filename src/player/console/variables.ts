// The console's variables between two lines. They hold objects by id, since going back in time makes another run.
import type { Run } from '../../aor/run.ts';
import { isObject } from '../../view/texts.ts';

/** Gives the value anew, in any run. */
export type Kept = (run: Run) => unknown;
export type Variables = ReadonlyMap<string, Kept>;

const MOST_DEPTH = 20;

/** Null for a value that cannot be made again: anything but plain values, objects of the run, and lists and records of those. */
export function keep(value: unknown, depth = 0): Kept | null {
  if (typeof value === 'function' || depth > MOST_DEPTH) return null;
  if (typeof value !== 'object' || value === null) return () => value;
  if (isObject(value)) {
    const { $id: id, $type: type } = value;
    return ({ population }) => (population.withId(id)?.$type === type ? population.withId(id) : null);
  }
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) return null;
  const [isList, parts] = [Array.isArray(value), [] as [string, Kept][]];
  for (const [key, item] of Object.entries(value)) {
    const part = keep(item, depth + 1);
    if (!part) return null;
    parts.push([key, part]);
  }
  return (run) => Object.assign(isList ? [] : {}, Object.fromEntries(parts.map(([key, part]) => [key, part(run)])));
}
