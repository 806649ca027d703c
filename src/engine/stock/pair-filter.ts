// Which of the broadphase's pairs meet, and which of those push each other. The rules are the core's.
import { Field, Flag, JointKind, Reserved, Table } from '../core/layout.ts';
import { Body } from '../p2.ts';
import type { RigidBody } from '../rigid-body.ts';
import type { BridgedWorld } from '../world.ts';
import type { P2Body } from './p2-parts.ts';
import { StockBody } from './stock-body.ts';

/** Above any slot. */
const SLOTS = 2 ** 26;
const keyOf = (one: RigidBody, other: RigidBody): number => one.slot * SLOTS + other.slot;

export class PairFilter {
  private readonly world: BridgedWorld;
  /** Pairs that a pivot, a weld or a slider joins. p2's `collideConnected` would scan all pairs for each joint. */
  private readonly hinged = new Set<number>();
  /** A selective body, and one that it collides with. */
  private readonly admitted = new Set<number>();

  constructor(world: BridgedWorld) {
    this.world = world;
  }

  beginStep(): void {
    const { hinged, admitted, world } = this;
    hinged.clear();
    admitted.clear();
    for (const { kind, a, b } of world.joints.all)
      if (kind >= JointKind.pivot && kind <= JointKind.sprungWheel && b !== null)
        hinged.add(keyOf(a, b)).add(keyOf(b, a));
    // The lower half of each 64-bit entry comes first.
    const halves = world.core.integersOf(Table.admitted);
    for (let at = 0; at < halves.length; at += 2)
      admitted.add((halves[at + 1] - Reserved.bodies) * SLOTS + halves[at] - Reserved.bodies);
  }

  /** Rewrites p2's list, which has two bodies for each pair. `isHeard` says whether anybody asks for mere overlaps. */
  refine(pairs: StockBody[], isHeard: boolean): void {
    if (isHeard) this.addImmovablePairs(pairs);
    let kept = 0;
    for (let at = 0; at < pairs.length; at += 2) {
      const [a, b] = [pairs[at], pairs[at + 1]];
      if (!this.meet(a, b) || !(isHeard || this.push(a, b))) continue;
      pairs[kept++] = a;
      pairs[kept++] = b;
    }
    pairs.length = kept;
  }

  /** For two that meet. Any body that is not a `StockBody` is a border. */
  push(a: P2Body, b: P2Body): boolean {
    if (!(a instanceof StockBody && b instanceof StockBody)) return true;
    const { moves, collides } = this.world.options;
    const canGiveWay = a.type === Body.DYNAMIC || b.type === Body.DYNAMIC;
    return moves && collides && canGiveWay && a.collisionResponse && b.collisionResponse;
  }

  private meet(a: StockBody, b: StockBody): boolean {
    if (!a.is(Flag.solid) || !b.is(Flag.solid) || a.read(Field.layer) !== b.read(Field.layer)) return false;
    return !(this.hinged.size > 0 && this.hinged.has(keyOf(a, b))) && this.admits(a, b) && this.admits(b, a);
  }

  private admits(body: StockBody, other: StockBody): boolean {
    return !body.is(Flag.selective) || this.admitted.has(keyOf(body, other));
  }

  /** p2 pairs no two bodies that forces cannot move, but a kinematic or halted one still touches the others. */
  private addImmovablePairs(pairs: RigidBody[]): void {
    const immovable = this.world.bodies.filter(({ type }) => type !== Body.DYNAMIC);
    for (const body of immovable) {
      if (body.isAtRest) continue;
      for (const other of immovable)
        if (body.getAABB().overlaps(other.getAABB()) && (other.isAtRest || other.slot > body.slot))
          pairs.push(body, other);
    }
  }
}
