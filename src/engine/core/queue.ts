// What is to happen within the step, earliest first: a binary heap. Entries that are outdated stay until they are due.
import { Pool, persistent } from './pool';

@unmanaged
export class Event {
  time: f64;
  /** The index of a contact whose shapes meet or, complemented, of a body whose path ends. Those come first. */
  subject: i64;
}

const heap = persistent(new Pool<Event>());

function precedes(time: f64, subject: i64, other: Event): bool {
  return time < other.time || (time === other.time && subject < other.subject);
}

function put(index: i32, time: f64, subject: i64): void {
  heap.at(index).time = time;
  heap.at(index).subject = subject;
}

export function clearEvents(): void {
  heap.length = 0;
}

export function hasEvents(): bool {
  return heap.length > 0;
}

export function firstEvent(): Event {
  return heap.at(0);
}

export function addEvent(time: f64, subject: i32): void {
  let hole = heap.length;
  heap.resize(hole + 1);
  while (hole > 0) {
    const parent = heap.at((hole - 1) >> 1);
    if (!precedes(time, subject, parent)) break;
    put(hole, parent.time, parent.subject);
    hole = (hole - 1) >> 1;
  }
  put(hole, time, subject);
}

export function removeFirstEvent(): void {
  const last = heap.at(--heap.length);
  let hole = 0;
  for (let child = 1; child < heap.length; child = 2 * hole + 1) {
    const sibling = heap.at(child + 1);
    if (child + 1 < heap.length && precedes(sibling.time, sibling.subject, heap.at(child))) child++;
    if (precedes(last.time, last.subject, heap.at(child))) break;
    put(hole, heap.at(child).time, heap.at(child).subject);
    hole = child;
  }
  put(hole, last.time, last.subject);
}
