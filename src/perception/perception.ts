// Answers the sensing `postBroadphase` for every agent: the broadphase offers candidates, the sensor tests them.
import type { Sighting } from '../aor/modules.ts';
import type { Percepts } from '../aor/percepts.ts';
import type { PhysicalState } from '../aor/physical-state.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import type { TunedWorld } from '../engine/world.ts';
import { shortWay } from '../math/angles.ts';
import { Box } from '../math/box.ts';
import { IntList, withRoom } from '../math/int-list.ts';
import { RowSorter } from '../math/row-sorter.ts';
import { Circle } from '../math/uniform-grid.ts';
import { Audiences, Role, type Audience } from './audience.ts';
import { Sensor } from './sensor.ts';
import { Shadows } from './shadows.ts';

/** An agent's perception attributes. They are copied, so that a percept can be measured after rules change them. */
const enum View {
  radius,
  angleDeg,
  directionDeg,
  size,
}

export class Perception {
  private readonly world: TunedWorld;
  private readonly percepts: Percepts;
  private readonly sensor: Sensor;
  private readonly shadows: Shadows;
  private readonly audiences = new Audiences();
  /** By slot, as are `views`. */
  private states: readonly PhysicalState[] = [];
  private views = new Float64Array(0);
  private readonly sorter = new RowSorter();
  private readonly box = new Box();
  private readonly found = new IntList();

  constructor(world: TunedWorld, percepts: Percepts) {
    this.world = world;
    this.percepts = percepts;
    this.sensor = new Sensor(world);
    this.shadows = new Shadows(world, this.sensor);
    world.on('postBroadphase', ({ isSensing }) => {
      if (isSensing) this.answerSensors();
    });
  }

  /** To be called when bodies have come or gone, or changed their shapes or sensors. */
  survey(states: readonly PhysicalState[]): void {
    const views = (this.views = withRoom(this.views, states.length * View.size));
    this.states = states;
    for (const audience of this.audiences.all) audience.clear();
    for (let slot = 0; slot < states.length; slot++) {
      const { type, traits } = states[slot];
      const radius = type.senses === null ? 0 : traits.perceptionRadius;
      views[slot * View.size + View.radius] = radius;
      views[slot * View.size + View.angleDeg] = traits.perceptionAngle;
      views[slot * View.size + View.directionDeg] = traits.perceptionDirectionDeg;
      if (radius > 0) this.audiences.of(type.senses!).add(slot, radius);
    }
    for (const audience of this.audiences.all)
      if (audience.slots.length > 0) audience.assignRoles(states, this.world.bodies);
  }

  /** Fills the percepts from where the bodies are now. */
  sense(): void {
    if (this.audiences.all.some(({ slots }) => slots.length > 0)) this.world.sense();
  }

  /** Whether `other` is perceived by the agent from where both are now, while the world steps. */
  isInView({ slot }: RigidBody, other: RigidBody): boolean {
    if (!(this.views[slot * View.size + View.radius] > 0)) return false;
    const { roles, hasOcclusion } = this.audiences.of(this.states[slot].type.senses!);
    if (!((roles[other.slot] as Role) >= Role.disc && this.mount(slot).reaches(other))) return false;
    if (!hasOcclusion) return true;
    this.findCandidates(slot);
    this.shadows.cast(slot, this.found);
    this.sensor.locate(other);
    return !this.shadows.hide(other.slot);
  }

  measure(agent: PhysicalState, perceived: PhysicalState, result: Sighting): void {
    const { periodX, periodY } = this.world.topology;
    const sensor = this.mount(agent.slot);
    const { aheadX, aheadY } = sensor.sector;
    const body = this.world.bodies[perceived.slot];
    this.locate(perceived.slot, body.isDisc);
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
    for (const audience of this.audiences.all) if (audience.slots.length > 0) this.fillRows(audience, slots);
    this.sorter.sort(slots, starts, this.states.length);
  }

  private fillRows(audience: Audience, seen: IntList): void {
    const { roles, hasOcclusion } = audience;
    const { items: agents, length: count } = audience.slots;
    this.world.broadphase.index(audience.typicalRadius, roles);
    for (let i = 0; i < count; i++) {
      const from = seen.length;
      this.keepReached(agents[i], roles, this.findCandidates(agents[i]), seen);
      if (hasOcclusion) this.dropHidden(agents[i], roles, seen, from);
      this.sorter.closeRow(agents[i], seen.length);
    }
  }

  /** Returns how many of them, from the first on, surely reach the sector if they are discs. */
  private findCandidates(slot: number): number {
    const { sector } = this.mount(slot);
    return this.world.broadphase.search(sector, sector.bound(this.box), this.found);
  }

  private keepReached(slot: number, roles: Uint8Array, sureCount: number, seen: IntList): void {
    const { items: candidates, length: count } = this.found;
    seen.reserve(count);
    const { items } = seen;
    let { length } = seen;
    for (let i = 0; i < count; i++) {
      const other = candidates[i];
      const role: Role = roles[other];
      if (role < Role.disc || (role > Role.disc && other === slot)) continue;
      // Written always and kept only if perceived, since a branch would often be mispredicted.
      items[length] = other;
      length += +(other !== slot) & (role === Role.disc && i < sureCount ? 1 : +this.reaches(other, role));
    }
    seen.length = length;
  }

  /** A disc needs no look at its body, nor does a filled shape whose centre is in the sector. */
  private reaches(slot: number, role: Role): boolean {
    const { circles } = this.world.broadphase;
    const at = slot * Circle.size;
    const radius = role === Role.disc ? circles[at + Circle.radius] : 0;
    if (role !== Role.hollow && this.sensor.reachesDisc(circles[at + Circle.x], circles[at + Circle.y], radius))
      return true;
    return role !== Role.disc && this.sensor.reaches(this.world.bodies[slot]);
  }

  private dropHidden(slot: number, roles: Uint8Array, seen: IntList, from: number): void {
    const { items, length } = seen;
    if (from === length) return;
    this.shadows.cast(slot, this.found);
    seen.length = from;
    for (let i = from; i < length; i++) {
      this.locate(items[i], (roles[items[i]] as Role) === Role.disc);
      if (!this.shadows.hide(items[i])) seen.push(items[i]);
    }
  }

  private locate(slot: number, isDisc: boolean): void {
    if (isDisc) this.sensor.locateDisc(slot);
    else this.sensor.locate(this.world.bodies[slot]);
  }
}
