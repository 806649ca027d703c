// The settings and counters of the world that the core holds.
import { Option } from './layout';
import { Pool, persistent } from './pool';

@unmanaged
export class World {
  gravityX: f64;
  gravityY: f64;
  /** Both are 0 unless it is a torus. */
  periodX: f64;
  periodY: f64;
  /** The length of the step that is running, and the instant within it. */
  duration: f64;
  now: f64;
  /** When the large islands are solved again. */
  bulkUntil: f64;
  /** The greatest ratio, in any large island, of its heaviest mass to its typical one. */
  bulkMassRatio: f64;
  options: i32;
  steps: i32;
  stamp: i32;
  /** Impacts in this step. */
  impacts: i32;
  /** The vertices of dead shapes. */
  deadVertices: i32;
  isBulkPending: bool;
  /** Whether no body has a path yet in this step. */
  isUnplanned: bool;
  hasBuried: bool;
  unused: bool;

  @inline get gravity(): v128 {
    return v128.load(changetype<usize>(this), offsetof<World>('gravityX'));
  }

  @inline get periods(): v128 {
    return v128.load(changetype<usize>(this), offsetof<World>('periodX'));
  }

  @inline has(option: i32): bool {
    return (this.options & option) !== 0;
  }

  /** A number that no record has been marked with lately. */
  @inline nextStamp(): i32 {
    return ++this.stamp;
  }
}

/** At a constant address. Its pool is only for saving it, and never grows. */
export const world = changetype<World>(memory.data(<i32>offsetof<World>()));
const header = persistent(new Pool<World>());
header.base = changetype<usize>(world);
header.length = header.capacity = 1;

export function clearWorld(): void {
  header.reset(1, 0);
}

/** The offset `delta` along an axis, taken the short way round if `period` is above 0. */
// @inline
export function shortWay(delta: f64, period: f64): f64 {
  return period > 0 ? delta - period * nearest(delta / period) : delta;
}

// @inline
export function isTorus(): bool {
  return world.has(Option.torus);
}

// @inline
export function hypot(x: f64, y: f64): f64 {
  return sqrt(x * x + y * y);
}

// @inline
export function clamp(value: f64, low: f64, high: f64): f64 {
  return value < low ? low : value > high ? high : value;
}

/** The built-in `min` and `max` also order NaN and the two zeros, which makes them several times as slow. */
// @inline
export function lesser(a: f64, b: f64): f64 {
  return a < b ? a : b;
}

// @inline
export function greater(a: f64, b: f64): f64 {
  return a > b ? a : b;
}
