// The gap of each contact as the step began, in a small table of its own. Most pairs are too far apart to meet on their
// first paths, and this shows that without another look at their records, which a large world has no room for in a cache.
import { Body, bodies } from '../body';
import { HEADER, List, Pool, persistent, setUp } from '../pool';
import { hypot } from '../world';
import { Contact } from './contact';

@unmanaged
class Opening {
  a: i32;
  b: i32;
  /** The shapes are at least this far apart. */
  gap: f64;
}

/** By contact. Those that are found later have none. */
export const openings = persistent(new Pool<Opening>());
/** By body: no point of it goes farther on its first path. */
export const travels = changetype<List<f64>>(memory.data(HEADER));
setUp(travels, sizeof<f64>());

// @inline
export function noteOpening(index: i32, contact: Contact, gap: f64): void {
  const opening = openings.at(index);
  opening.a = contact.a;
  opening.b = contact.b;
  opening.gap = gap;
}

/** For a contact that is its large island's business. */
// @inline
export function spareSearch(index: i32): void {
  openings.at(index).gap = Infinity;
}

export function clearTravels(): void {
  travels.reset(bodies.length, 0);
}

/** For the body's path up to `until`. */
// @inline
export function travelOf(body: Body): f64 {
  const span = body.until;
  const turn = abs(body.spin) + abs(body.spinRate) * span;
  const speed = hypot(body.vx, body.vy) + 0.5 * (abs(body.ax) + abs(body.ay)) * span;
  return (speed + (turn > 0 ? turn * body.swing : 0)) * span;
}

// @inline
export function mayMeet(index: i32): bool {
  if (index >= openings.length) return true;
  const opening = openings.at(index);
  return !(opening.gap > travels.get(opening.a) + travels.get(opening.b));
}
