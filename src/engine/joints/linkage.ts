// All the joints of a world, grouped into the blocks that the solver takes.
import { PairTable } from '../../math/pair-table.ts';
import { Flag } from '../body-table.ts';
import type { RigidBody } from '../rigid-body.ts';
import { JointBlock } from './block.ts';
import type { Joint } from './joint.ts';

export class Linkage {
  blocks: readonly JointBlock[] = [];
  /** The pairs that a joint keeps from colliding, by their serials. */
  private readonly exempt = new PairTable();

  /** Replaces all joints. It must be called again when a body becomes fixed or ceases to be. */
  setJoints(joints: readonly Joint[]): void {
    for (const block of this.blocks)
      for (const body of block.bodies) if (body.isPresent) body.mark(Flag.jointed, false);
    this.exempt.clear();
    for (const joint of joints) {
      const { bodies } = joint;
      if (joint.isRigid) for (const body of bodies) body.mark(Flag.jointed, true);
      if (joint.collideConnected || bodies.length < 2) continue;
      if (this.keepsApart(bodies[0], bodies[1])) continue;
      this.exempt.add(bodies[0].serial, bodies[1].serial);
      this.exempt.add(bodies[1].serial, bodies[0].serial);
    }
    this.blocks = connectedGroups(joints).map((group) => new JointBlock(group));
  }

  keepsApart(a: RigidBody, b: RigidBody): boolean {
    return this.exempt.indexOf(a.serial, b.serial) >= 0;
  }
}

/** Breadth first, which keeps neighbours near each other. Nothing is passed on through a fixed body. */
function connectedGroups(joints: readonly Joint[]): Joint[][] {
  const jointsAt = new Map<RigidBody, Joint[]>();
  for (const joint of joints) {
    for (const body of joint.bodies) {
      if (!body.is(Flag.fixed)) (jointsAt.get(body) ?? jointsAt.set(body, []).get(body)!).push(joint);
    }
  }
  const waiting = new Set(joints);
  const groups: Joint[][] = [];
  for (const first of waiting) {
    const group = [first];
    waiting.delete(first);
    for (const joint of group) {
      for (const body of joint.bodies) {
        for (const next of jointsAt.get(body) ?? []) if (waiting.delete(next)) group.push(next);
        jointsAt.delete(body);
      }
    }
    groups.push(group);
  }
  return groups;
}
