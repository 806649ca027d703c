// The rigid joints of a world, as records in the core in the order of their creation.
import type { CoreState } from './core-state.ts';
import { JointField, JointFlag, Reserved, Table, type JointKind } from './core/layout.ts';
import type { RigidBody } from './rigid-body.ts';

export interface Joint {
  readonly kind: JointKind;
  readonly a: RigidBody;
  /** Null for the world. */
  readonly b: RigidBody | null;
}

/** Where the flags of the record at `offset` are among a table's `flags`. */
export const jointFlagsAt = (offset: number): number => 2 * (offset + JointField.flags);
export const jointKindAt = (flags: Int32Array, offset: number): JointKind => flags[jointFlagsAt(offset) + 1];

export class JointTable {
  /** The record of each starts at its index times `JointField.count`. */
  all: Joint[] = [];
  private readonly core: CoreState;

  constructor(core: CoreState) {
    this.core = core;
  }

  /** A view that holds until the next call into the core. So is `flags`. */
  get numbers(): Float64Array {
    return this.core.numbersOf(Table.joints);
  }

  get flags(): Int32Array {
    return this.core.integersOf(Table.joints);
  }

  /** Its record holds zeros. */
  add(joint: Joint): void {
    this.all.push(joint);
    this.core.exports.addJoint(
      joint.kind,
      joint.a.slot + Reserved.bodies,
      joint.b ? joint.b.slot + Reserved.bodies : 0,
    );
  }

  /** It must come before the removal of their bodies. */
  remove(isGone: (index: number) => boolean): void {
    const { flags } = this;
    this.all = this.all.filter((_, index) => {
      if (isGone(index)) flags[jointFlagsAt(index * JointField.count)] |= JointFlag.removed;
      return !isGone(index);
    });
    this.core.exports.removeJoints();
  }
}
