// The members of a set of objects or bodies, in creation order.
import type { AorObject } from './object.ts';
import type { PhysicalState } from './physical-state.ts';

// These move the living to the front without a branch, so that the processor can wait for many members at once.
// Only a comparison is turned into a number that way.
export function packObjects(objects: AorObject[]): void {
  for (let index = 0, kept = 0; index < objects.length; index++) {
    const object = (objects[kept] = objects[index]);
    kept += Number(object.$isAlive === true);
  }
}

export function packBodies(bodies: PhysicalState[]): void {
  for (let index = 0, kept = 0; index < bodies.length; index++) {
    const body = (bodies[kept] = bodies[index]);
    kept += Number(body.isAlive === true);
  }
}

/** The dead are swept out when next it is read, so a death costs no search. */
export class Extent<T> {
  size = 0;
  private members: T[] = [];
  /** Whether a reader may hold `members`. */
  private isLent = false;
  private readonly pack: (members: T[]) => void;

  constructor(pack: (members: T[]) => void) {
    this.pack = pack;
  }

  add(member: T): void {
    // V8 stops inlining `push` once it has met both an empty array and one of objects.
    this.members[this.members.length] = member;
    this.size++;
  }

  noteDeath(): void {
    // An extent that nobody reads must not keep the dead for long, since the garbage collector copies what it holds.
    if (1.5 * --this.size + 64 < this.members.length) this.sweep();
  }

  /** Later births are appended to this very array, so copy it before running rules over it. */
  list(): readonly T[] {
    const members = this.peek();
    this.isLent = true;
    return members;
  }

  /** For a reader that runs no rule while it holds them. */
  peek(): readonly T[] {
    if (this.members.length > this.size) this.sweep();
    return this.members;
  }

  private sweep(): void {
    const members = this.isLent ? this.members.slice() : this.members;
    this.pack(members);
    // Setting the length would call into the engine, and give up the room for the next births.
    while (members.length > this.size) members.pop();
    this.members = members;
    this.isLent = false;
  }
}
