// Divides a step as far as accuracy needs, and only for the units that need it. A unit is what must move together: an
// object with rates, or bodies that springs join. Each tick is tried with the four stages of a Runge-Kutta method, whose
// differences show whether it was short enough. If not, it is halved.
import { IntList } from '../math/int-list.ts';
import { Fault } from '../aor/common/fault.ts';
import { ErrorTest, Smoothness } from './error-test.ts';

/** For each stage, the share of the tick at which it looks. */
export const STAGE_SHARES = [0, 1 / 2, 1 / 2, 1] as const;
/** So many halvings give the first power of two past a thousand. */
export const MOST_DEPTH = 10;

/** After so many jumps in a step a unit chatters, as dry friction does at rest, and is halved only to `CHATTER_DEPTH`. */
const MOST_JUMPS = 8;
const CHATTER_DEPTH = 5;
/** So many shortest ticks in a row that are rough mean stiffness. Fewer may be the onset of a high power of time. */
const MOST_ROUGH_TICKS = 64;
const MOST_PROBES = 40;

/** Two digits, rounded down. */
export function describeStep(seconds: number): string {
  const [digits, exponent] = (seconds * 1000).toExponential(6).split('e');
  return `${Number(`${digits.slice(0, 3)}e${exponent}`)} ms`;
}

/** What to do about a step of `dt` in `substeps` parts, none of which may be longer than `longest`. */
export function cureFor(dt: number, substeps: number, longest: number): string {
  return `A step of ${describeStep(longest * substeps)} would do, or substeps="${Math.ceil(dt / longest)}" on the space.`;
}

export interface Culprit {
  readonly name: string;
  readonly place: number;
}

export function tooStiff({ name, place }: Culprit, dt: number, substeps: number, longestTick: number): Fault {
  const cure = cureFor(dt, substeps, 1000 * longestTick);
  return new Fault('too-stiff', `${name} is too stiff for a step of ${describeStep(dt)}. ${cure}`, { place });
}

/** Times are seconds since the start of the substep. Units go by their numbers, from 0. */
export interface TickedSystem {
  /** How often a unit's tick must be halved in any case. */
  leastDepth(unit: number): number;
  /** Works out the stages, and changes nothing that lasts. */
  attempt(units: IntList, from: number, span: number): void;
  /** Gives the test the stages of the last attempt. */
  test(unit: number, span: number, errorTest: ErrorTest): void;
  /** Takes the stages of the last attempt. */
  accept(units: IntList, from: number, to: number): void;
  /** Lets time pass for all. */
  runUntil(time: number): void;
  /** After time has reached the end of the units' tick. */
  finish(units: IntList, from: number, to: number): void;
  /** Is given the longest tick that would do for a unit that the shortest is too long for. It may throw. */
  failOn(unit: number, longestTick: number): void;
}

export class Ticks {
  private readonly system: TickedSystem;
  /** By depth: the units that are divided to it, and those of them that keep it. */
  private readonly reaching = Array.from({ length: MOST_DEPTH + 2 }, () => new IntList());
  private readonly keeping = Array.from({ length: MOST_DEPTH + 1 }, () => new IntList());
  private readonly errorTest = new ErrorTest();
  /** By unit, for the substep in hand. */
  private readonly jumps = new Map<number, { count: number; leap: number }>();
  private readonly roughRuns = new Map<number, { ticks: number; longestTick: number }>();

  constructor(system: TickedSystem) {
    this.system = system;
  }

  run(unitCount: number, duration: number): void {
    const units = this.reaching[0].resize(unitCount);
    for (let unit = 0; unit < unitCount; unit++) units[unit] = unit;
    if (this.jumps.size > 0) this.jumps.clear();
    if (this.roughRuns.size > 0) this.roughRuns.clear();
    this.tick(0, 0, duration);
  }

  private tick(depth: number, from: number, to: number): void {
    const { system } = this;
    const kept = this.keeping[depth];
    this.sort(depth, from, to - from);
    if (kept.length > 0) system.accept(kept, from, to);
    if (this.reaching[depth + 1].length === 0) system.runUntil(to);
    else {
      this.tick(depth + 1, from, (from + to) / 2);
      this.tick(depth + 1, (from + to) / 2, to);
    }
    if (kept.length > 0) system.finish(kept, from, to);
  }

  /** Sorts the units that reach this depth into those that keep it and those that go deeper. */
  private sort(depth: number, from: number, span: number): void {
    const { items, length } = this.reaching[depth];
    const kept = this.keeping[depth];
    const deeper = this.reaching[depth + 1];
    kept.length = deeper.length = 0;
    for (let i = 0; i < length; i++) (this.system.leastDepth(items[i]) > depth ? deeper : kept).push(items[i]);
    if (kept.length === 0) return;
    const isSound = this.attempt(kept, depth, from, span);
    const tried = kept.length;
    kept.length = 0;
    for (let i = 0; i < tried; i++)
      (isSound && this.keeps(kept.items[i], depth, span) ? kept : deeper).push(kept.items[i]);
    if (depth === MOST_DEPTH && this.roughRuns.size > 0) this.watchRoughRuns(kept, from, span);
  }

  /** A stage that looks too far ahead may leave the range of an expression, which a shorter tick does not. */
  private attempt(units: IntList, depth: number, from: number, span: number): boolean {
    try {
      this.system.attempt(units, from, span);
      return true;
    } catch (error) {
      if (!(error instanceof Fault && error.code === 'wrong-value')) throw error;
      if (depth < MOST_DEPTH) return false;
      for (const [unit, { longestTick }] of this.roughRuns)
        if (longestTick < span / 8) this.system.failOn(unit, longestTick);
      throw error;
    }
  }

  private judge(unit: number, span: number): ErrorTest {
    this.system.test(unit, span, this.errorTest.clear());
    return this.errorTest;
  }

  private keeps(unit: number, depth: number, span: number): boolean {
    const { smoothness, leap } = this.judge(unit, span);
    if (smoothness === Smoothness.smooth) {
      if (this.roughRuns.size > 0) this.roughRuns.delete(unit);
      return true;
    }
    const jumps = this.jumps.get(unit) ?? { count: 0, leap: 0 };
    // A true jump is as high in a long tick as in a short one. A stiff swing that looks like one is far higher.
    const chatters = smoothness === Smoothness.jumps && jumps.count >= MOST_JUMPS && leap <= 3 * jumps.leap;
    if (depth < MOST_DEPTH) return chatters && depth >= CHATTER_DEPTH;
    if (smoothness === Smoothness.jumps)
      this.jumps.set(unit, { count: jumps.count + 1, leap: Math.max(jumps.leap, leap) });
    else if (this.roughRuns.has(unit)) this.roughRuns.get(unit)!.ticks++;
    else this.roughRuns.set(unit, { ticks: 1, longestTick: NaN });
    return true;
  }

  /** The tick that would do is found when a run begins, since later the values may have exploded. */
  private watchRoughRuns(units: IntList, from: number, span: number): void {
    let hasProbed = false;
    for (const [unit, run] of this.roughRuns) {
      if (run.ticks >= MOST_ROUGH_TICKS) this.system.failOn(unit, run.longestTick);
      if (!Number.isNaN(run.longestTick)) continue;
      run.longestTick = this.probe(unit, from, span);
      hasProbed = true;
    }
    if (hasProbed) this.system.attempt(units, from, span);
  }

  private probe(unit: number, from: number, span: number): number {
    const alone = new IntList();
    alone.push(unit);
    let tick = span / 2;
    for (let left = MOST_PROBES; left > 0; left--, tick /= 2)
      if (this.attempt(alone, 0, from, tick) && this.judge(unit, tick).smoothness === Smoothness.smooth) break;
    return tick;
  }
}
