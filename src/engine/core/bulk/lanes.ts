// Constraints two at a time, and the colouring that makes the two independent of each other.
import { Body, advance, areMovable } from '../body';
import { HEADER, Buffer, List, Pool, scratch, setUp } from '../pool';
import { Velocity, addVelocity, clearVelocities, velocities } from '../solver/rows';
import { add, lefts, rights, sub } from '../vectors';
import { world } from '../world';

/** By `Body.solverIndex`, as `velocities` is: how far each body has moved, and its velocity as the substep began. */
export const shifts = changetype<Pool<Velocity>>(memory.data(HEADER));
setUp(shifts, offsetof<Velocity>());
export const starts = new Pool<Velocity>();

let kinematicStamp = 0;

/** The bulk's own bodies have the indices from 1 to `count`. */
export function numberBodies(count: i32): void {
  clearVelocities();
  velocities.resize(count + 1);
  kinematicStamp = world.nextStamp();
}

/** A kinematic body gets a velocity of its own, which is the mean one of its path. */
export function enlistKinematic(body: Body): void {
  if (body.stamp === kinematicStamp) return;
  const half = 0.5 * (world.bulkUntil - world.now);
  advance(body, world.now);
  body.stamp = kinematicStamp;
  addVelocity(body, body.vx + body.ax * half, body.vy + body.ay * half, body.spin + body.spinRate * half);
}

// @inline
function solverIndexOf(body: Body): i32 {
  return body.isStill ? 0 : body.solverIndex;
}

const SPIN: usize = offsetof<Velocity>('spin');

/** The third number of each of the two records at these addresses: the spin of a `Velocity`. */
// @inline
export function gatherThird(first: usize, second: usize): v128 {
  return f64x2.shuffle(v128.load_zero<f64>(first, SPIN), v128.load_zero<f64>(second, SPIN), 0, 2);
}

// @inline
export function scatterThird(first: usize, second: usize, value: v128): void {
  store<f64>(first, f64x2.extract_lane(value, 0), SPIN);
  store<f64>(second, f64x2.extract_lane(value, 1), SPIN);
}

/** The x of the two records, and their y. Whole vectors and a shuffle take fewer accesses than four lanes. */
// @inline
export function gatherX(first: usize, second: usize): v128 {
  return lefts(v128.load(first), v128.load(second));
}

// @inline
export function gatherY(first: usize, second: usize): v128 {
  return rights(v128.load(first), v128.load(second));
}

/** Reads the records again, which is cheaper than the registers that would keep them. */
// @inline
export function addXY(first: usize, second: usize, x: v128, y: v128): void {
  v128.store(first, add(v128.load(first), lefts(x, y)));
  v128.store(second, add(v128.load(second), rights(x, y)));
}

// @inline
export function subtractXY(first: usize, second: usize, x: v128, y: v128): void {
  v128.store(first, sub(v128.load(first), lefts(x, y)));
  v128.store(second, sub(v128.load(second), rights(x, y)));
}

/** Two constraints side by side. Each number of a subclass is a vector with a lane for each. */
@unmanaged
export class Wide {
  /** The bytes from the start of `velocities` to each lane's two bodies. */
  firstA: u32;
  firstB: u32;
  secondA: u32;
  secondB: u32;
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

/** The constraints of one kind and one colour. */
@unmanaged
export class WideList extends Buffer {
  /** The address of the second lane of the last `Wide` while that is empty, and else 0. */
  vacancy: usize;
}

/** Constraints of one kind: a `WideList` for each colour, one behind the other. */
@unmanaged
export class Colouring {
  static of(bytes: usize): Colouring {
    const colouring = scratch<Colouring>((OVERFLOW + 1) * offsetof<WideList>());
    for (let colour = 0; colour <= OVERFLOW; colour++) setUp(colouring.list(colour), bytes);
    return colouring;
  }

  @inline list(colour: i32): WideList {
    return changetype<WideList>(changetype<usize>(this) + colour * offsetof<WideList>());
  }

  clear(): void {
    for (let colour = 0; colour <= OVERFLOW; colour++) {
      this.list(colour).length = 0;
      this.list(colour).vacancy = 0;
    }
  }

  /** Takes the next lane of a free colour for a contact or a joint, notes it in `seat`, and fills in what every `Wide` has. */
  @inline take(source: i32, a: Body, b: Body, seat: Seat): Lane {
    const indexA = solverIndexOf(a);
    const indexB = solverIndexOf(b);
    const colour = chooseColour(a, b, indexA, indexB);
    const list = this.list(colour);
    let address = list.vacancy;
    if (address !== 0) list.vacancy = 0;
    else if (colour === OVERFLOW) address = list.addZeros();
    else {
      address = list.append();
      list.vacancy = address + 8;
    }
    store<u32>(address, indexA * offsetof<Velocity>(), offsetof<Wide>('firstA'));
    store<u32>(address, indexB * offsetof<Velocity>(), offsetof<Wide>('firstB'));
    seat.source = source;
    seat.list = list;
    seat.offset = address - list.base;
    const lane = changetype<Lane>(address);
    lane.set(offsetof<Wide>('invMassA'), a.invMass);
    lane.set(offsetof<Wide>('invInertiaA'), a.invInertia);
    lane.set(offsetof<Wide>('invMassB'), b.invMass);
    lane.set(offsetof<Wide>('invInertiaB'), b.invInertia);
    return lane;
  }

  /** Empties the lanes that are left over. They then refer to the ground, and do nothing. */
  close(): void {
    for (let colour = 0; colour < OVERFLOW; colour++) {
      const list = this.list(colour);
      for (let at = list.vacancy; at !== 0 && at < list.end; at += 16) store<u64>(at, 0);
    }
  }
}

/** Where the lane of a contact or a joint is. Seats are in the order of those, in which their records are quickest to go through. */
@unmanaged
export class Seat {
  source: i32;
  list: Buffer;
  offset: usize;
  unused: i32;

  @inline get lane(): Lane {
    return changetype<Lane>(this.list.base + this.offset);
  }
}

/** By `Body.solverIndex`, a bit for each colour that the body has a constraint of. */
const usedColours = changetype<List<u32>>(memory.data(HEADER));
setUp(usedColours, sizeof<u32>());

export function clearColours(bodyCount: i32): void {
  usedColours.reset(bodyCount, 0);
}

/** Constraints with an immovable body take the last colours, so that walls have the last word. */
// @inline
function chooseColour(a: Body, b: Body, indexA: i32, indexB: i32): i32 {
  const ofA = usedColours.get(indexA);
  const ofB = usedColours.get(indexB);
  const free = ~(ofA | ofB) & ((1 << COLOURS) - 1);
  if (free === 0) return OVERFLOW;
  const colour = areMovable(a, b) ? ctz(free) : 31 - clz(free);
  usedColours.set(indexA, ofA | (u32(a.isMovable) << colour));
  usedColours.set(indexB, ofB | (u32(b.isMovable) << colour));
  return <i32>colour;
}

/**
 * The parts of a substep. Each loop is inlined in a function of its own for each pass, so that no test of the pass is left
 * in it. As the arms of one `if`, the optimiser would fold those copies into one again.
 */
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
