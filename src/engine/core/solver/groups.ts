// Sorts the islands at the start of a step into the small ones, which are solved exactly, and the large ones, which
// together are the bulk that the vector solver moves.
import { Body, areMovable, bodies } from '../body';
import { Flag } from '../layout';
import { HEADER, List, Pool, persistent, setUp } from '../pool';
import { greater, world } from '../world';

/** A body, as a node of a union-find forest in which a parent comes before its children. One without links is all zeros. */
@unmanaged
class Node {
  /** How many places before it its parent lies. Once the islands have been summed up, the index of its own. */
  parent: i32;
  /** Each link counts at one of its bodies. `Island` has the meanings. */
  innerLinks: i32;
  cost: i32;
  flags: i32;
}

@unmanaged
class Island {
  members: i32;
  /** The links between movable bodies. */
  innerLinks: i32;
  /** All links, by what they cost the exact solver. */
  cost: i32;
  flags: i32;
  heaviest: f64;
  sumOfInvMasses: f64;
}

export const CONTACT_COST = 3;
export const JOINT_COST = 1;
/** An island is large from this cost on. One that was large stays so down to the second. */
const LARGE = 60 * CONTACT_COST;
const STILL_LARGE = 40 * CONTACT_COST;
/** Soft contacts give way under a body that is this much heavier than the rest, so such an island is large only later. */
export const UNEVEN: f64 = 8;
const LARGE_IF_UNEVEN = 300 * CONTACT_COST;
/** An island with no more loops than this is a chain, a tower or a tree, which the exact solver takes at any size. */
const FEW_LOOPS = 8;
/** A heap without joints is large from so many members on while it tumbles, whatever its loops. */
const LARGE_IF_BUSY = 8;
const LARGE_IF_BUSY_AND_UNEVEN = 32;
/** Among an island's flags, where no `Flag` has its bit: the island has a joint. */
const JOINTED = 1 << 31;

const nodes = changetype<Pool<Node>>(memory.data(HEADER));
setUp(nodes, offsetof<Node>());
const islands = new Pool<Island>();
const linkedBodies = new List<i32>();
export const bulkBodies = persistent(new List<i32>());

export function clearGroups(): void {
  nodes.reset(bodies.length, 0);
}

/** Halves the path on its way. */
// @inline
function rootOf(start: i32): i32 {
  let index = start;
  for (let up = nodes.at(index).parent; up !== 0; up = nodes.at(index).parent) {
    up += nodes.at(index - up).parent;
    nodes.at(index).parent = up;
    index -= up;
  }
  return index;
}

/** At least one of the two is movable. */
// @inline
export function addLink(indexA: i32, indexB: i32, a: Body, b: Body, cost: i32): void {
  const node = nodes.at(a.isMovable ? indexA : indexB);
  node.cost += cost;
  node.flags |= cost === JOINT_COST ? Flag.linked | JOINTED : Flag.linked;
  if (areMovable(a, b)) {
    node.innerLinks++;
    nodes.at(indexB).flags |= Flag.linked;
    const one = rootOf(indexA);
    const other = rootOf(indexB);
    nodes.at(max(one, other)).parent = abs(one - other);
  } else node.flags |= Flag.fixed;
}

function sumUpIslands(): void {
  islands.length = linkedBodies.length = 0;
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes.at(index);
    if (node.flags === 0) continue;
    const body = bodies.at(index);
    if (node.parent === 0) islands.add();
    node.parent = node.parent === 0 ? islands.length - 1 : nodes.at(index - node.parent).parent;
    const island = islands.at(node.parent);
    island.members++;
    island.innerLinks += node.innerLinks;
    island.cost += node.cost;
    island.flags |= node.flags | (body.flags & (Flag.wasBulk | Flag.wasBusy));
    island.heaviest = greater(island.heaviest, 1 / body.invMass);
    island.sumOfInvMasses += body.invMass;
    linkedBodies.push(index);
  }
}

function massRatioOf(island: Island): f64 {
  return (island.heaviest * island.sumOfInvMasses) / island.members;
}

function isLarge(island: Island): bool {
  const isBusy = (island.flags & (JOINTED | Flag.wasBusy)) === Flag.wasBusy;
  if (isBusy && island.members >= (massRatioOf(island) > UNEVEN ? LARGE_IF_BUSY_AND_UNEVEN : LARGE_IF_BUSY))
    return true;
  if (island.innerLinks - island.members < FEW_LOOPS) return false;
  if (massRatioOf(island) > UNEVEN) return island.cost > LARGE_IF_UNEVEN;
  return island.cost > (island.flags & Flag.wasBulk ? STILL_LARGE : LARGE);
}

/** Marks the linked bodies, and lists the members of the large islands in the order of creation. */
export function findBulk(): void {
  sumUpIslands();
  world.bulkMassRatio = 1;
  for (let index = 0; index < islands.length; index++) {
    const island = islands.at(index);
    if (!isLarge(island)) continue;
    island.flags |= island.flags & Flag.fixed ? Flag.bulk : Flag.bulk | Flag.floating;
    world.bulkMassRatio = greater(world.bulkMassRatio, massRatioOf(island));
  }
  for (let next = 0; next < linkedBodies.length; next++) {
    const index = linkedBodies.get(next);
    const flags = islands.at(nodes.at(index).parent).flags;
    bodies.at(index).flags |= flags & (Flag.linked | Flag.bulk | Flag.floating);
    if (flags & Flag.bulk) bulkBodies.push(index);
  }
  world.isBulkPending = bulkBodies.length > 0;
}
