// Constraints two at a time, and the colouring that makes the two independent of each other.
import { Body } from '../body';
import { HEADER, Buffer, List, Pool, setUp } from '../pool';
import { Velocity } from '../solver/rows';

/** By `Body.solverIndex`, as `velocities` is: how far each body has moved, and its velocity as the substep began. */
export const shifts = changetype<Pool<Velocity>>(memory.data(HEADER));
setUp(shifts, offsetof<Velocity>());
export const starts = new Pool<Velocity>();

export const SPIN: usize = offsetof<Velocity>('spin');

/** One field of the two records at these addresses. */
// @inline
export function gather(first: usize, second: usize, field: usize): v128 {
  return v128.load_lane<f64>(second + field, v128.load_zero<f64>(first + field), 1);
}

// @inline
export function scatter(first: usize, second: usize, field: usize, value: v128): void {
  v128.store_lane<f64>(first + field, value, 0);
  v128.store_lane<f64>(second + field, value, 1);
}

/** The x of the two records, and their y. Whole vectors and a shuffle take fewer accesses than four lanes. */
// @inline
export function gatherX(first: usize, second: usize): v128 {
  return f64x2.shuffle(v128.load(first), v128.load(second), 0, 2);
}

// @inline
export function gatherY(first: usize, second: usize): v128 {
  return f64x2.shuffle(v128.load(first), v128.load(second), 1, 3);
}

// @inline
export function scatterXY(first: usize, second: usize, x: v128, y: v128): void {
  v128.store(first, f64x2.shuffle(x, y, 0, 2));
  v128.store(second, f64x2.shuffle(x, y, 1, 3));
}

/** Two constraints side by side. Each number of a subclass is a vector with a lane for each. */
@unmanaged
export class Wide {
  /** The bytes from the start of `velocities` to each lane's two bodies. */
  firstA: u32;
  firstB: u32;
  secondA: u32;
  secondB: u32;
  /** The index of each lane's contact or joint; -1 in an empty lane. */
  firstSource: i32;
  secondSource: i32;
  unused: i64;
  invMassA: v128;
  invInertiaA: v128;
  invMassB: v128;
  invInertiaB: v128;
}

/** One lane of a `Wide`, or of a part of it. */
@unmanaged
export class Lane {
  /** `field` is the offset of a vector. */
  @inline set(field: usize, value: f64): void {
    store<f64>(changetype<usize>(this) + field, value);
  }

  @inline get(field: usize): f64 {
    return load<f64>(changetype<usize>(this) + field);
  }

  @inline after(bytes: usize): Lane {
    return changetype<Lane>(changetype<usize>(this) + bytes);
  }
}

/** No movable body has two constraints of one colour. One that finds no colour left gets a `Wide` to itself. */
export const COLOURS = 24;
const OVERFLOW = COLOURS;

/** Constraints of one kind, in a list for each colour. */
@unmanaged
export class Colouring {
  lists: List<usize> = new List<usize>();
  /** By colour, the constraints in its list. */
  counts: List<i32> = new List<i32>();

  constructor(bytes: usize) {
    for (let colour = 0; colour <= OVERFLOW; colour++) this.lists.push(changetype<usize>(new Buffer(<i32>bytes)));
    this.counts.resize(OVERFLOW + 1);
  }

  @inline list(colour: i32): Buffer {
    return changetype<Buffer>(this.lists.get(colour));
  }

  clear(): void {
    for (let colour = 0; colour <= OVERFLOW; colour++) {
      this.list(colour).length = 0;
      this.counts.set(colour, 0);
    }
  }

  /** Takes the next lane of the colour, and fills in what every `Wide` has. */
  @inline take(colour: i32, source: i32, a: Body, b: Body, indexA: i32, indexB: i32): Lane {
    const list = this.list(colour);
    const lane: usize = colour === OVERFLOW ? 0 : this.counts.get(colour) & 1;
    this.counts.set(colour, this.counts.get(colour) + 1);
    if (colour === OVERFLOW) changetype<Wide>(list.addZeros()).secondSource = -1;
    else list.resize(list.length + 1 - <i32>lane);
    const wide = list.end - list.stride;
    store<u32>(wide + 8 * lane, indexA * offsetof<Velocity>(), offsetof<Wide>('firstA'));
    store<u32>(wide + 8 * lane, indexB * offsetof<Velocity>(), offsetof<Wide>('firstB'));
    store<i32>(wide + 4 * lane, source, offsetof<Wide>('firstSource'));
    const result = changetype<Lane>(wide + 8 * lane);
    result.set(offsetof<Wide>('invMassA'), a.invMass);
    result.set(offsetof<Wide>('invInertiaA'), a.invInertia);
    result.set(offsetof<Wide>('invMassB'), b.invMass);
    result.set(offsetof<Wide>('invInertiaB'), b.invInertia);
    return result;
  }

  /** Empties the lanes that are left over. They then refer to the ground, and do nothing. */
  close(): void {
    for (let colour = 0; colour < OVERFLOW; colour++) {
      if ((this.counts.get(colour) & 1) === 0) continue;
      const list = this.list(colour);
      const wide = changetype<Wide>(list.end - list.stride);
      wide.secondA = wide.secondB = 0;
      wide.secondSource = -1;
      for (let at = changetype<usize>(wide) + offsetof<Wide>('invMassA'); at < list.end; at += 16) store<f64>(at, 0, 8);
    }
  }
}

/** By `Body.solverIndex`, a bit for each colour that the body has a constraint of. */
const usedColours = new List<u32>();

export function clearColours(bodyCount: i32): void {
  usedColours.reset(bodyCount, 0);
}

/** Constraints with an immovable body take the last colours, so that walls have the last word. */
// @inline
export function chooseColour(a: Body, b: Body, indexA: i32, indexB: i32): i32 {
  const free = ~(usedColours.get(indexA) | usedColours.get(indexB)) & ((1 << COLOURS) - 1);
  if (free === 0) return OVERFLOW;
  const colour = a.isMovable && b.isMovable ? ctz(free) : 31 - clz(free);
  if (a.isMovable) usedColours.set(indexA, usedColours.get(indexA) | (1 << colour));
  if (b.isMovable) usedColours.set(indexB, usedColours.get(indexB) | (1 << colour));
  return <i32>colour;
}

/** The parts of a substep. */
export const enum Pass {
  /** Once, before the first: finds the masses, and applies the impulses of the last step. */
  begin,
  /** Solves softly, against overlap and misfit. */
  push,
  /** After the move: measures anew, and solves rigidly, which takes out the speed that the push has added. */
  relax,
}

/** An implicit spring and damper, as the factors that it brings to a rigid constraint. */
@unmanaged
export class Softness {
  /** The speed that it asks for, for each unit of error. */
  rate: f64;
  /** The share of the rigid impulse that it gives. */
  scale: f64;

  /** `turn` is the spring's radians a substep. */
  set(turn: f64, dampingRatio: f64, substep: f64): void {
    const factor = 2 * dampingRatio + turn;
    this.rate = turn / (substep * factor);
    this.scale = (turn * factor) / (1 + turn * factor);
  }
}
