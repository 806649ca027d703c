// What code knows as `Math` and `Date`: the same in every engine, and in every run with the same seed.
import * as portable from '../../math/portable.ts';
import type { Clock } from '../common/clock.ts';

const builtIns = Object.getOwnPropertyNames(Math).map((name) => [name, Reflect.get(Math, name) as unknown]);

/** All but `random`, which belongs to a run. */
export const portableMath: Readonly<Record<string, unknown>> = Object.freeze({
  ...(Object.fromEntries(builtIns) as object),
  ...portable,
  random: undefined,
});

/** `Math.max` where one of the two is 0. It takes no branch for a whole number, as for a countdown in every cell. */
export function maxWithZero(a: number, b: number): number {
  const whole = a | b;
  return whole === a + b ? whole & ~(whole >> 31) : Math.max(a, b);
}

/** For code that passes `Math` around. */
export function mathOf(random: () => number): object {
  return { ...portableMath, random };
}

/** A `Date` whose present is the simulated time, counted from the epoch. */
export function dateOf(clock: Clock): unknown {
  const now = (): number => Math.round(clock.step * clock.dt * 1000);
  return new Proxy(Date, {
    construct: (_, operands: [number]) => (operands.length > 0 ? new Date(...operands) : new Date(now())),
    apply: () => new Date(now()).toISOString(),
    get: (_, key): unknown => (key === 'now' ? now : Reflect.get(Date, key)),
  });
}
