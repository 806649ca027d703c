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
import { Audiences, Role, type Audience } from './audience.ts';
import { Sensor } from './sensor.ts';
import { Shadows } from './shadows.ts';
import { Shortlists } from './shortlists.ts';

/** An agent's perception attributes. They are copied, so that a percept can be measured after rules change them. */
const enum View {
  radius,
  angleDeg,
  directionDeg,
  size,
}

/** As a share of the typical radius. A thicker skin lasts for more steps, and holds more bodies to test in each. */
const SKIN = 0.2;
/** Shortlists that grow longer than this in all are given up. */
const MOST_LISTED = 10_000_000;

export class Perception {
  private readonly world: TunedWorld;
  private readonly percepts: Percepts;
  private readonly sensor: Sensor;
  private readonly shadows: Shadows;
  private readonly shortlists: Shortlists;
  private readonly audiences = new Audiences();
  /** By slot, as are `views` and `audienceOf`. */
  private states: readonly PhysicalState[] = [];
  private views = new Float64Array(0);
  private audienceOf: (Audience | null)[] = [];
  private readonly sorter = new RowSorter();
  private readonly box = new Box();
  private readonly found = new IntList();

  constructor(world: TunedWorld, percepts: Percepts) {
    this.world = world;
    this.percepts = percepts;
    this.sensor = new Sensor(world);
    this.shadows = new Shadows(world, this.sensor);
    this.shortlists = new Shortlists(world);
    world.on('postBroadphase', ({ isSensing }) => {
      if (isSensing) this.answerSensors();
    });
  }

  /** To be called when bodies have come or gone, or changed their shapes or sensors. */
  survey(states: readonly PhysicalState[]): void {
    this.views = withRoom(this.views, states.length * View.size);
    this.states = states;
    for (const audience of this.audiences.all) audience.clear();
    this.audienceOf = states.map((state, slot) => this.noteView(state, slot));
    const { active } = this.audiences;
    for (const audience of active) audience.assignRoles(states, this.world.bodies);
    this.shortlists.reset(states.length, this.skinFor(active));
  }

  private skinFor(audiences: readonly Audience[]): number {
    const { bodies, topology } = this.world;
    // A plane does not repeat, so to cross a seam is to leap towards it.
    if (topology.isTorus && bodies.some(({ isPlane }) => isPlane)) return 0;
    // Shadows take most of the time of an agent with occlusion, and a skin would add to them.
    const radii = audiences.map(({ hasOcclusion, typicalRadius }) => (hasOcclusion ? 0 : typicalRadius));
    // A search visits every image of the torus that the skin reaches.
    return SKIN * Math.min(...radii, topology.periodX, topology.periodY);
  }

  /** Fills the percepts from where the bodies are now. */
  sense(): void {
    if (this.audiences.active.length > 0) this.world.sense();
  }

  /** Whether `other` is perceived by the agent from where both are now, while the world steps. */
  isInView({ slot }: RigidBody, other: RigidBody): boolean {
    const audience = this.audienceOf[slot];
    if (!(audience && (audience.roles[other.slot] as Role) >= Role.disc && this.mount(slot).reaches(other)))
      return false;
    if (!audience.hasOcclusion) return true;
    this.found.length = 0;
    this.findCandidates(slot, this.found);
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

  /** Returns the audience that it has joined, if it perceives. */
  private noteView({ type, traits }: PhysicalState, slot: number): Audience | null {
    const { views } = this;
    const radius = type.senses === null ? 0 : traits.perceptionRadius;
    views[slot * View.size + View.radius] = radius;
    views[slot * View.size + View.angleDeg] = traits.perceptionAngle;
    views[slot * View.size + View.directionDeg] = traits.perceptionDirectionDeg;
    const sweep = traits.perceptionAngle < 360 ? radius : 0;
    this.shortlists.setLever(slot, this.world.bodies[slot].swing + sweep);
    if (!(radius > 0)) return null;
    const audience = this.audiences.of(type.senses!);
    audience.add(slot, radius);
    return audience;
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
    if (this.shortlists.review()) this.makeShortlists();
    if (this.shortlists.areInUse) return this.siftShortlists(slots, starts);
    for (const audience of this.audiences.active) this.fillRows(audience, slots);
    this.sorter.sort(slots, starts, this.states.length);
  }

  private makeShortlists(): void {
    const { world, shortlists, sorter } = this;
    const { slots, starts, skin } = shortlists;
    slots.length = 0;
    world.broadphase.prepareSearch(world, skin);
    for (const { slots: agents, typicalRadius, roles } of this.audiences.active) {
      world.broadphase.index(typicalRadius, roles);
      for (let i = 0; i < agents.length && slots.length <= MOST_LISTED; i++) {
        this.findCandidates(agents.items[i], slots);
        sorter.closeRow(agents.items[i], slots.length);
      }
    }
    world.broadphase.prepareSearch(world);
    sorter.sort(slots, starts, this.states.length);
    if (slots.length > MOST_LISTED) shortlists.reset(0, 0);
  }

  private siftShortlists(seen: IntList, starts: IntList): void {
    const { audienceOf, shortlists } = this;
    const listed = shortlists.starts.items;
    const ends = starts.resize(audienceOf.length + 1);
    seen.reserve(shortlists.slots.length);
    for (let slot = 0; slot < audienceOf.length; slot++) {
      const audience = audienceOf[slot];
      if (audience !== null)
        this.mount(slot).sift(shortlists.slots.items, listed[slot], listed[slot + 1], audience.roles, seen);
      ends[slot + 1] = seen.length;
    }
  }

  private fillRows(audience: Audience, seen: IntList): void {
    const { roles, hasOcclusion, meetsOnlyDiscs } = audience;
    const { items: agents, length: count } = audience.slots;
    this.world.broadphase.index(audience.typicalRadius, roles);
    for (let i = 0; i < count; i++) {
      const from = seen.length;
      const sureEnd = this.findCandidates(agents[i], seen);
      const end = seen.length;
      if (hasOcclusion) this.noteBlockers(seen.items, from, end);
      seen.length = meetsOnlyDiscs ? sureEnd : from;
      if (seen.length < end) this.sensor.sift(seen.items, seen.length, end, roles, seen);
      if (hasOcclusion) this.dropHidden(agents[i], roles, seen, from);
      this.sorter.closeRow(agents[i], seen.length);
    }
  }

  /** Appends them to `found`. Those before the place that it returns surely reach the sector if they are discs. */
  private findCandidates(slot: number, found: IntList): number {
    const { sector } = this.mount(slot);
    return this.world.broadphase.search(sector, sector.bound(this.box), found);
  }

  private noteBlockers(candidates: Int32Array, from: number, to: number): void {
    const blockers = this.found.resize(to - from);
    for (let i = from; i < to; i++) blockers[i - from] = candidates[i];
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
