// Forces that act for one step. They are added to the bodies' lasting accelerations, and taken off again afterwards,
// so that a body without any costs nothing.
import { bounded, IntList, withRoom } from '../math/int-list.ts';
import { Field, Flag, type BodyTable } from './body-table.ts';
import type { RigidBody } from './rigid-body.ts';

export class Loads {
  private readonly table: BodyTable;
  /** Of the loaded bodies' records. */
  private readonly offsets = new IntList();
  /** Three for each of `offsets`. */
  private lasting = new Float64Array(0);

  constructor(table: BodyTable) {
    this.table = table;
  }

  /** An immovable body takes any force without effect. */
  applyForce(body: RigidBody, forceX: number, forceY: number, torque: number): void {
    if (!body.isMovable) return;
    this.accelerate(body.offset, forceX / body.mass, forceY / body.mass);
    body.record[Field.angularAcceleration] += torque * body.invInertia;
  }

  /** For the movable body whose record is at `at`. */
  accelerate(at: number, x: number, y: number): void {
    const { numbers } = this.table;
    if (!(numbers[at + Field.flags] & Flag.loaded)) this.keepLasting(at);
    numbers[at + Field.accelerationX] += x;
    numbers[at + Field.accelerationY] += y;
  }

  clear(): void {
    const { offsets, lasting } = this;
    const { numbers } = this.table;
    for (let i = 0; i < offsets.length; i++) {
      const at = bounded(offsets.items[i]);
      numbers[at + Field.flags] &= ~Flag.loaded;
      // A border that halts a body also ends its lasting accelerations.
      if (numbers[at + Field.flags] & Flag.halted) continue;
      numbers[at + Field.accelerationX] = lasting[3 * i];
      numbers[at + Field.accelerationY] = lasting[3 * i + 1];
      numbers[at + Field.angularAcceleration] = lasting[3 * i + 2];
    }
    offsets.length = 0;
  }

  private keepLasting(at: number): void {
    const { numbers } = this.table;
    const first = 3 * this.offsets.length;
    if (this.lasting.length < first + 3) this.lasting = withRoom(this.lasting, first + 3);
    numbers[at + Field.flags] |= Flag.loaded;
    this.offsets.push(at);
    this.lasting[first] = numbers[at + Field.accelerationX];
    this.lasting[first + 1] = numbers[at + Field.accelerationY];
    this.lasting[first + 2] = numbers[at + Field.angularAcceleration];
  }
}
