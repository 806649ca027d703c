// Weighted links between live objects, with at most one from an object to another.
import { Fault, mindMemory } from '../aor/common/fault.ts';
import type { AorObject } from '../aor/entities/object.ts';
import { LinkIndex } from './link-index.ts';
import type { LinkList } from './link-list.ts';
import type { Links } from './links.ts';
import { PackedLinks } from './packed-links.ts';

export const MAX_LINKS = 20_000_000;

/** The links that leave one object. Part of the snapshot format. */
export interface SavedNode {
  readonly object: AorObject;
  readonly neighbors: readonly AorObject[];
  readonly weights: readonly number[] | null;
}

const NONE: readonly AorObject[] = [];

/** It searches the shorter list, since the other may be a hub's. */
function weightBetween(leaving: Links, arriving: Links): number | null {
  const isForward = leaving.others.length <= arriving.others.length;
  const links = isForward ? leaving : arriving;
  const index = links.others.indexOf(isForward ? arriving.owner : leaving.owner);
  return index < 0 ? null : links.weightAt(index);
}

export class Graph {
  size = 0;
  readonly isDirected: boolean;
  private readonly outgoing = new LinkIndex();
  /** The very same index where links have no direction. */
  private readonly incoming: LinkIndex;

  constructor(isDirected: boolean) {
    this.isDirected = isDirected;
    this.incoming = isDirected ? new LinkIndex() : this.outgoing;
  }

  /** A new list. */
  neighbors(object: AorObject): AorObject[] {
    return this.outgoing.neighbors(object);
  }

  weight(a: AorObject, b: AorObject): number | null {
    const [leaving, arriving] = [this.outgoing.get(a), this.incoming.get(b)];
    return leaving && arriving ? weightBetween(leaving, arriving) : null;
  }

  /** A link that exists keeps its place, and takes the weight if one is given. */
  link(a: AorObject, b: AorObject, weight?: number): void {
    const [leaving, arriving] = [this.outgoing.of(a), this.incoming.of(b)];
    const known = weightBetween(leaving, arriving);
    if (known === null) return this.add(leaving, arriving, weight ?? 1);
    if (weight === undefined || weight === known) return;
    leaving.setWeight(leaving.others.indexOf(b), weight);
    arriving.setWeight(arriving.others.indexOf(a), weight);
  }

  unlink(a: AorObject, b: AorObject): void {
    if (this.weight(a, b) === null) return;
    this.outgoing.get(a)?.remove(b);
    this.incoming.get(b)?.remove(a);
    this.size--;
  }

  /** For an object that has just been destroyed. */
  remove(object: AorObject): void {
    const drop = (side: LinkIndex, opposite: LinkIndex): void => {
      for (const other of side.get(object)?.living() ?? NONE) {
        opposite.of(other).hasDead = true;
        this.size--;
      }
      side.delete(object);
    };
    drop(this.outgoing, this.incoming);
    if (this.isDirected) drop(this.incoming, this.outgoing);
  }

  /** The fewest links. It searches from both ends, and widens the narrower front. */
  distance(a: AorObject, b: AorObject): number {
    if (a === b) return 0;
    let near = { side: this.outgoing, front: [a], seen: new Set([a]) };
    let far = { side: this.incoming, front: [b], seen: new Set([b]) };
    for (let length = 1; near.front.length > 0; length++) {
      if (far.front.length < near.front.length) [near, far] = [far, near];
      const next: AorObject[] = [];
      for (const object of near.front) {
        for (const other of near.side.neighbors(object)) {
          if (far.seen.has(other)) return length;
          if (near.seen.size < near.seen.add(other).size) next.push(other);
        }
      }
      near.front = next;
    }
    return Infinity;
  }

  /** Refuses links that cannot fit before any of them is made. */
  demandRoomFor(count: number): void {
    if (this.size + count > MAX_LINKS) throw new Fault('limit', `A network may have at most ${MAX_LINKS} links`);
  }

  /** While it has no links. `members` are those of the list's positions. */
  linkAll(members: readonly AorObject[], list: LinkList): void {
    if (members.length === 0) return;
    this.outgoing.pack(new PackedLinks(members, list, this.isDirected ? 'leaving' : 'both'));
    if (this.isDirected) this.incoming.pack(new PackedLinks(members, list, 'arriving'));
    this.size = list.length;
  }

  save(): SavedNode[] {
    return this.outgoing.all().map((links) => ({
      object: links.owner,
      neighbors: links.living(),
      weights: links.weights,
    }));
  }

  load(nodes: readonly SavedNode[]): void {
    let ends = 0;
    for (const { object, neighbors, weights } of nodes) {
      const links = Object.assign(this.outgoing.of(object), { others: neighbors, weights });
      ends += neighbors.length;
      if (this.isDirected) neighbors.forEach((other, i) => this.incoming.of(other).add(object, links.weightAt(i)));
    }
    this.size = this.isDirected ? ends : ends / 2;
  }

  private add(leaving: Links, arriving: Links, weight: number): void {
    this.demandRoomFor(1);
    mindMemory(this.size++, 'More links');
    leaving.add(arriving.owner, weight);
    arriving.add(leaving.owner, weight);
  }
}
