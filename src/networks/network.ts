// What code knows as `Network.name`.
import { Fault } from '../aor/common/fault.ts';
import type { AorObject } from '../aor/entities/object.ts';
import type { Graph } from './graph.ts';

export class Network {
  private readonly $graph: Graph;
  private readonly $name: string;
  private readonly $typeName: string;
  /** As `Population.maskOf` gives it. */
  private readonly $mask: Uint8Array;

  constructor(graph: Graph, name: string, typeName: string, mask: Uint8Array) {
    this.$graph = graph;
    this.$name = name;
    this.$typeName = typeName;
    this.$mask = mask;
  }

  get size(): number {
    return this.$graph.size;
  }

  /** A copy, so that code may sort it, and may unlink while it goes through it. */
  neighbors(a: AorObject): AorObject[] {
    return this.$graph.neighbors(this.$member(a));
  }

  link(a: AorObject, b: AorObject, weight?: number): void {
    const [from, to] = [this.$member(a), this.$member(b)];
    if (weight !== undefined && (typeof weight !== 'number' || Number.isNaN(weight)))
      throw new Fault('wrong-value', `The weight of a link must be a number, but is ${String(weight)}`);
    if (from === to) throw new Fault('wrong-value', `${from.toString()} cannot be linked to itself`);
    const gone = from.$isAlive ? to : from;
    if (!gone.$isAlive) throw new Fault('wrong-value', `${gone.toString()} does not exist, so it cannot be linked`);
    this.$graph.link(from, to, weight);
  }

  unlink(a: AorObject, b: AorObject): void {
    this.$graph.unlink(this.$member(a), this.$member(b));
  }

  weight(a: AorObject, b: AorObject): number | null {
    return this.$graph.weight(this.$member(a), this.$member(b));
  }

  distance(a: AorObject, b: AorObject): number {
    return this.$graph.distance(this.$member(a), this.$member(b));
  }

  /** An agent's rules know it by its subject. */
  private $member(given: AorObject | null): AorObject {
    const object = given?.$object;
    if (object !== undefined && this.$mask[object.$type.index + 1] === 1) return object;
    const hint = typeof given === 'number' ? 'Sim.get(id) gives the object.' : undefined;
    const message = `Network.${this.$name} links objects of the type ${this.$typeName}, but got ${String(object ?? given)}`;
    throw new Fault('wrong-value', message, { hint });
  }
}
