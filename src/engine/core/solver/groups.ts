// Sorts the islands at the start of a step into the small ones, which are solved exactly, and the large ones, which
// together are the bulk that the vector solver moves.
import { Body, bodies } from '../body';
import { Flag } from '../layout';
import { List, NONE, Pool, persistent } from '../pool';
import { greater, world } from '../world';

/** A linked body, as a node of a union-find forest. The sums are those of its island, at the root. */
@unmanaged
class Node {
  parent: i32;
  members: i32;
  /** The links between movable bodies. */
  innerLinks: i32;
  /** All links, by what they cost the exact solver. */
  cost: i32;
  flags: i64;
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
/** Among a node's flags: the island has a joint. */
const JOINTED: i64 = (<i64>1) << 32;

const nodes = new Pool<Node>();
export const bulkBodies = persistent(new List<i32>());

export function clearGroups(): void {
  nodes.length = 0;
}

// @inline
function rootOf(start: i32): i32 {
  let index = start;
  while (nodes.at(index).parent !== index) {
    nodes.at(index).parent = nodes.at(nodes.at(index).parent).parent;
    index = nodes.at(index).parent;
  }
  return index;
}

// @inline
function addNode(body: Body): i32 {
  body.flags |= Flag.linked;
  body.solverIndex = nodes.length;
  const node = nodes.addUnset();
  node.parent = body.solverIndex;
  node.members = 1;
  node.innerLinks = node.cost = 0;
  node.flags = body.flags & (Flag.wasBulk | Flag.wasBusy);
  node.heaviest = 1 / body.invMass;
  node.sumOfInvMasses = body.invMass;
  return node.parent;
}

/** `solverIndex` is `NONE` in every body at the start of a step. */
// @inline
function groupOf(body: Body): i32 {
  return body.solverIndex === NONE ? addNode(body) : rootOf(body.solverIndex);
}

// @inline
function merge(one: i32, other: i32): Node {
  const isOneLarger = nodes.at(one).members >= nodes.at(other).members;
  const root = nodes.at(isOneLarger ? one : other);
  const child = nodes.at(isOneLarger ? other : one);
  child.parent = root.parent;
  root.members += child.members;
  root.innerLinks += child.innerLinks;
  root.cost += child.cost;
  root.flags |= child.flags;
  root.heaviest = greater(root.heaviest, child.heaviest);
  root.sumOfInvMasses += child.sumOfInvMasses;
  return root;
}

/** At least one of the two is movable. */
// @inline
export function addLink(a: Body, b: Body, cost: i32): void {
  if (a.isMovable && b.isMovable) {
    const one = groupOf(a);
    const other = groupOf(b);
    const root = one === other ? nodes.at(one) : merge(one, other);
    root.innerLinks++;
    root.cost += cost;
    if (cost === JOINT_COST) root.flags |= JOINTED;
  } else {
    const group = groupOf(a.isMovable ? a : b);
    nodes.at(group).cost += cost;
    nodes.at(group).flags |= cost === JOINT_COST ? JOINTED | Flag.fixed : Flag.fixed;
  }
}

function massRatioOf(root: Node): f64 {
  return (root.heaviest * root.sumOfInvMasses) / root.members;
}

function isLarge(root: Node): bool {
  const isBusy = (root.flags & (JOINTED | Flag.wasBusy)) === Flag.wasBusy;
  if (isBusy && root.members >= (massRatioOf(root) > UNEVEN ? LARGE_IF_BUSY_AND_UNEVEN : LARGE_IF_BUSY)) return true;
  if (root.innerLinks - root.members < FEW_LOOPS) return false;
  if (massRatioOf(root) > UNEVEN) return root.cost > LARGE_IF_UNEVEN;
  return root.cost > (root.flags & Flag.wasBulk ? STILL_LARGE : LARGE);
}

/** Marks and lists the members of the large islands, in the order of creation. */
export function findBulk(): void {
  let hasBulk = false;
  world.bulkMassRatio = 1;
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes.at(index);
    if (node.parent !== index || !isLarge(node)) continue;
    node.flags |= node.flags & Flag.fixed ? Flag.bulk : Flag.bulk | Flag.floating;
    world.bulkMassRatio = greater(world.bulkMassRatio, massRatioOf(node));
    hasBulk = true;
  }
  for (let index = 0; index < bodies.length && hasBulk; index++) {
    const body = bodies.at(index);
    if (body.solverIndex === NONE || !body.isMovable) continue;
    body.flags |= (<i32>nodes.at(rootOf(body.solverIndex)).flags) & (Flag.bulk | Flag.floating);
    if (body.is(Flag.bulk)) bulkBodies.push(index);
  }
  world.isBulkPending = hasBulk;
}
