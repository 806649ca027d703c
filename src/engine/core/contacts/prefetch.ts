// Reads contacts and their bodies into the cache. In so short a loop the processor waits for many at once, not for each.
import { scratch } from '../pool';
import { shapes } from '../shape';
import { contactAt, contacts } from './contact';

export const BATCH = 32;
/** So few contacts stay in the processor's cache from step to step. */
export const CACHED_CONTACTS = 2000;

/** Only written, so that the reads are not optimised away. */
const sink = scratch<usize>(8);

export function fetchContacts(first: i32): void {
  let sum: f64 = 0;
  for (let index = first, end = min(first + BATCH, contacts.length); index < end; index++) {
    const contact = contactAt(index);
    const a = contact.bodyA;
    const b = contact.bodyB;
    sum += a.x + a.reach + (b.x + b.reach) + <f64>(a.flags | b.flags);
  }
  store<f64>(sink, sum);
}

export function fetchShapes(first: i32): void {
  let sum = 0;
  for (let index = first, end = min(first + BATCH, contacts.length); index < end; index++)
    sum += shapes.at(contactAt(index).shapeA).body + shapes.at(contactAt(index).shapeB).body;
  store<i32>(sink, sum);
}
