// Agents that look for the same types of body. They search an index of those alone, so that a far-sighted agent pays
// for what it perceives, and not for the crowd in between.
import type { PhysicalState } from '../aor/entities/physical-state.ts';
import type { Senses } from '../aor/entities/types.ts';
import { constantOf } from '../engine/core-state.ts';
import { Field, Role, ViewField } from '../engine/core/layout.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import type { BridgedWorld } from '../engine/world.ts';
import { cosDeg, sinDeg } from '../math/angles.ts';
import { IntList, withRoom } from '../math/int-list.ts';
import { VerletLists } from './verlet-lists.ts';

/** Edges are included, so a view is wider by this share of its radius, and by this many radians, than rounding. */
const EDGE_TOLERANCE = 1e-12;
/** Of Verlet lists, as a share of the typical radius. A thicker skin lasts for more steps, and holds more bodies to test. */
const SKIN = 0.2;

/** A group has room for at most this many views for each body. */
const SPARE_ROOM = 1.05;

function roleOf({ isDisc, holdsCentre }: RigidBody): Role {
  return isDisc ? Role.disc : holdsCentre ? Role.filled : Role.hollow;
}

export class Viewers {
  readonly senses: Senses;
  /** Of the agents, rising. An agent's index here is its row. */
  readonly slots = new IntList();
  /** By row, as `ViewField` lays them out. They are copies, so a percept can be measured after rules change its view. */
  views = new Float64Array(0);
  /** The same for the core, once all have been added. */
  viewTable = constantOf(this.views);
  /** By slot. */
  roles = new Uint8Array(0);
  /** Whether the core's search is exact for all that it can find. */
  meetOnlyDiscs = true;
  /** What the last search found: the slots of each row, up to its entry in `ends`. */
  readonly seen = new IntList();
  readonly ends = new IntList();
  readonly verletLists = new VerletLists();
  private sumOfRoots = 0;
  /** How far any view reaches from the centre of its body, and how far the turn of a body moves one. */
  private range = 0;
  private lever = 0;

  constructor(senses: Senses) {
    this.senses = senses;
  }

  /** A mean of roots, so that a few far-sighted agents do not coarsen the grid of all. */
  get typicalRadius(): number {
    const meanRoot = this.sumOfRoots / this.slots.length;
    return meanRoot * meanRoot;
  }

  clear(): void {
    this.slots.length = this.sumOfRoots = this.range = this.lever = 0;
  }

  /** The apex is at the agent's own position, which for a polygon is not its centre of mass. Returns the row. */
  add({ traits }: PhysicalState, { slot, centroid }: RigidBody, bodyCount: number): number {
    const at = this.slots.length * ViewField.count;
    const most = Math.ceil(SPARE_ROOM * bodyCount) * ViewField.count;
    const views = (this.views = withRoom(this.views, at + ViewField.count, most));
    const halfDeg = Math.min(Math.max(traits.perceptionAngle / 2, 0), 180);
    const [cos, sin] = [cosDeg(halfDeg), sinDeg(halfDeg)];
    views[at + ViewField.slot] = slot;
    views[at + ViewField.radius] = traits.perceptionRadius * (1 + EDGE_TOLERANCE);
    views[at + ViewField.cosHalf] = cos - EDGE_TOLERANCE * sin;
    views[at + ViewField.sinHalf] = Math.max(0, sin + EDGE_TOLERANCE * cos);
    views[at + ViewField.aheadX] = cosDeg(traits.perceptionDirectionDeg);
    views[at + ViewField.aheadY] = sinDeg(traits.perceptionDirectionDeg);
    views[at + ViewField.apexX] = -centroid[0];
    views[at + ViewField.apexY] = -centroid[1];
    this.sumOfRoots += Math.sqrt(traits.perceptionRadius);
    const offCentre = Math.abs(centroid[0]) + Math.abs(centroid[1]);
    this.range = Math.max(this.range, offCentre + traits.perceptionRadius);
    this.lever = Math.max(this.lever, offCentre + (halfDeg < 180 ? traits.perceptionRadius : 0));
    this.slots.push(slot);
    return this.slots.length - 1;
  }

  assignRoles(states: readonly PhysicalState[], { bodies, topology }: BridgedWorld): void {
    const { perceives, occlusion } = this.senses;
    const unnoticed = occlusion ? Role.blocker : Role.none;
    const roles = (this.roles = withRoom(this.roles, bodies.length));
    let greatestDisc = 0;
    this.meetOnlyDiscs = !occlusion;
    for (let slot = 0; slot < states.length; slot++) {
      const { type, traits } = states[slot];
      const isNoticed = traits.physicsType !== 'PHANTOM' && (perceives === null || perceives[type.index]);
      const role = (roles[slot] = isNoticed ? roleOf(bodies[slot]) : unnoticed);
      if (role > Role.disc) this.meetOnlyDiscs = false;
      if (role === Role.disc && topology.isTorus) greatestDisc = Math.max(greatestDisc, bodies[slot].read(Field.reach));
    }
    this.viewTable = constantOf(this.views.subarray(0, this.slots.length * ViewField.count));
    const skin = SKIN * this.typicalRadius;
    // On a small torus the nearest image of a body may change.
    const hasRoom = 2 * (this.range + greatestDisc + 2 * skin) < Math.min(topology.periodX, topology.periodY);
    this.verletLists.reset(this.meetOnlyDiscs && hasRoom ? skin : 0, this.lever);
  }

  /** Where a row starts in `seen`. */
  startOf(row: number): number {
    return row === 0 ? 0 : this.ends.items[row - 1];
  }
}

export class ViewerGroups {
  readonly all: Viewers[] = [];
  private readonly bySenses = new Map<Senses, Viewers>();
  private readonly byContent = new Map<string, Viewers>();

  /** Types that perceive alike share one. */
  of(senses: Senses): Viewers {
    return this.bySenses.get(senses) ?? this.enrol(senses);
  }

  private enrol(senses: Senses): Viewers {
    const content = JSON.stringify([senses.perceives, senses.occlusion, senses.collidesWithPerceived]);
    const viewers = this.byContent.get(content) ?? new Viewers(senses);
    if (!this.byContent.has(content)) this.all.push(viewers);
    this.byContent.set(content, viewers);
    this.bySenses.set(senses, viewers);
    return viewers;
  }
}
