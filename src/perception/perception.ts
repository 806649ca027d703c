// Answers the sensing `postBroadphase` for every agent: the broadphase offers candidates, the sensor tests them.
import type { Senses } from '../aor/definition.ts';
import type { Sighting } from '../aor/modules.ts';
import type { Percepts } from '../aor/percepts.ts';
import type { PhysicalState } from '../aor/physical-state.ts';
import { Flag } from '../engine/body-table.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import type { TunedWorld } from '../engine/world.ts';
import { shortWay } from '../math/angles.ts';
import { Box } from '../math/box.ts';
import { IntList, withRoom } from '../math/int-list.ts';
import { RowSorter } from '../math/row-sorter.ts';
import { Circle } from '../math/uniform-grid.ts';
import { Sensor } from './sensor.ts';

/** An agent's perception attributes. They are copied, so that a percept can be measured after rules change them. */
const enum View {
  radius,
  angleDeg,
  directionDeg,
  size,
}

/** What a sensor needs to know of a candidate without touching its body. */
const enum Look {
  typeIndex,
  /** 1 or 0. */
  isPhantom,
  isDisc,
  size,
}

export class Perception {
  private readonly world: TunedWorld;
  private readonly percepts: Percepts;
  private readonly sensor: Sensor;
  /** By slot, as are `senses`, `views` and `looks`. */
  private states: readonly PhysicalState[] = [];
  private senses: readonly (Senses | null)[] = [];
  private views = new Float64Array(0);
  private looks = new Int32Array(0);
  /** How many agents perceive, and a radius that is typical of them. */
  private agentCount = 0;
  private typicalRadius = 0;
  private readonly sorter = new RowSorter();
  private readonly box = new Box();
  private readonly found = new IntList();
  private readonly blockers = new IntList();

  constructor(world: TunedWorld, percepts: Percepts) {
    this.world = world;
    this.percepts = percepts;
    this.sensor = new Sensor(world);
    world.on('postBroadphase', ({ isSensing }) => {
      if (isSensing) this.answerSensors();
    });
  }

  /** To be called when bodies have come or gone, or changed their shapes or sensors. */
  survey(states: readonly PhysicalState[]): void {
    const views = (this.views = withRoom(this.views, states.length * View.size));
    const looks = (this.looks = withRoom(this.looks, states.length * Look.size));
    let sumOfRoots = 0;
    this.states = states;
    this.senses = states.map(({ type }) => type.senses);
    this.agentCount = 0;
    states.forEach(({ type, traits }, slot) => {
      const radius = type.senses === null ? 0 : traits.perceptionRadius;
      looks[slot * Look.size + Look.typeIndex] = type.index;
      looks[slot * Look.size + Look.isPhantom] = +(traits.physicsType === 'PHANTOM');
      looks[slot * Look.size + Look.isDisc] = +this.world.bodies[slot].isDisc;
      views[slot * View.size + View.radius] = radius;
      views[slot * View.size + View.angleDeg] = traits.perceptionAngle;
      views[slot * View.size + View.directionDeg] = traits.perceptionDirectionDeg;
      if (!(radius > 0)) return;
      this.agentCount++;
      sumOfRoots += Math.sqrt(radius);
    });
    // A mean of roots, so that a few far-sighted agents do not coarsen the grid of all.
    const meanRoot = sumOfRoots / this.agentCount;
    this.typicalRadius = meanRoot * meanRoot;
  }

  /** Fills the percepts from where the bodies are now. */
  sense(): void {
    if (this.agentCount > 0) this.world.sense(this.typicalRadius);
  }

  /** Whether `other` is perceived by the agent from where both are now, while the world steps. */
  isInView(agent: RigidBody, other: RigidBody): boolean {
    const senses = this.senses[agent.slot];
    const hasSight = senses !== null && this.views[agent.slot * View.size + View.radius] > 0;
    if (!(hasSight && this.notices(senses, other.slot) && this.mount(agent.slot).reaches(other))) return false;
    if (!senses.occlusion) return true;
    this.findCandidates(agent.slot);
    this.listBlockers(agent.slot);
    return !this.sensor.isHidden(other, this.blockers);
  }

  measure(agent: PhysicalState, perceived: PhysicalState, result: Sighting): void {
    const { periodX, periodY } = this.world.topology;
    const sensor = this.mount(agent.slot);
    const { aheadX, aheadY } = sensor.sector;
    const body = this.world.bodies[perceived.slot];
    sensor.locate(body);
    if (!body.isDisc) body.orient();
    result.dx = shortWay(body.position[0] - body.centroidOffsetX - sensor.sector.x, periodX);
    result.dy = shortWay(body.position[1] - body.centroidOffsetY - sensor.sector.y, periodY);
    // A disc that only grazes an edge may be reached and yet, by rounding, have no point inside.
    const isLocated = sensor.distance < Infinity;
    const towardX = isLocated ? sensor.towardX : result.dx;
    const towardY = isLocated ? sensor.towardY : result.dy;
    result.distance = isLocated ? sensor.distance : Math.sqrt(towardX * towardX + towardY * towardY);
    result.ahead = towardX * aheadX + towardY * aheadY;
    result.left = towardY * aheadX - towardX * aheadY;
  }

  private mount(slot: number): Sensor {
    const { sensor, views } = this;
    const at = slot * View.size;
    sensor.sector.setSize(views[at + View.radius], views[at + View.angleDeg]);
    sensor.mount(slot, views[at + View.directionDeg]);
    return sensor;
  }

  private answerSensors(): void {
    const { slots, starts } = this.percepts.open(this.states);
    this.fillRows(slots, starts);
    this.sorter.sort(slots, starts, this.states.length);
  }

  private fillRows(seen: IntList, starts: IntList): void {
    const { views, found, world } = this;
    for (let slot = 0; slot < this.states.length; slot++) {
      if (views[slot * View.size + View.radius] > 0) {
        this.findCandidates(slot);
        // Near a seam a body may have been found on both sides of it.
        if (world.topology.isTorus) found.sortUnique();
        this.keepPerceived(slot, seen);
      }
      starts.push(seen.length);
    }
  }

  private findCandidates(slot: number): void {
    const { sector } = this.mount(slot);
    this.found.length = 0;
    this.world.broadphase.search(sector, sector.bound(this.box), this.found);
  }

  private keepPerceived(slot: number, seen: IntList): void {
    const { found, sensor, world } = this;
    const senses = this.senses[slot]!;
    if (senses.occlusion) this.listBlockers(slot);
    seen.reserve(found.length);
    const candidates = found.items;
    const { items } = seen;
    let { length } = seen;
    for (let i = 0; i < found.length; i++) {
      const other = candidates[i];
      if (!this.notices(senses, other)) continue;
      // Written always and kept only if perceived, since a branch would often be mispredicted.
      let isPerceived = +this.reaches(other) & +(other !== slot);
      if (senses.occlusion && isPerceived) isPerceived = +!sensor.isHidden(world.bodies[other], this.blockers);
      items[length] = other;
      length += isPerceived;
    }
    seen.length = length;
  }

  /** A disc, the common case, is tested without a look at its body. */
  private reaches(slot: number): boolean {
    if (this.looks[slot * Look.size + Look.isDisc] === 0) return this.sensor.reaches(this.world.bodies[slot]);
    const { circles } = this.world.broadphase;
    const at = slot * Circle.size;
    return this.sensor.reachesDisc(circles[at + Circle.x], circles[at + Circle.y], circles[at + Circle.radius]);
  }

  private notices({ perceives }: Senses, slot: number): boolean {
    const at = slot * Look.size;
    if (this.looks[at + Look.isPhantom] === 1) return false;
    return perceives === null || perceives[this.looks[at + Look.typeIndex]];
  }

  private listBlockers(slot: number): void {
    const { found, blockers } = this;
    blockers.length = 0;
    for (let i = 0; i < found.length; i++) {
      const other = found.items[i];
      const body = this.world.bodies[other];
      if (other !== slot && body.is(Flag.solid) && !body.is(Flag.sensor)) blockers.push(other);
    }
  }
}
