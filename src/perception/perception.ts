// Answers the sensing `postBroadphase` for every agent: the core's search offers candidates, the sensor tests them.
import { MOST_PERCEPTS, type Percepts } from '../aor/agents/percepts.ts';
import type { Sighting } from '../aor/common/space-model.ts';
import { canSee, type PhysicalState } from '../aor/entities/physical-state.ts';
import { Field, Reserved, Role, Table } from '../engine/core/layout.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import type { BridgedWorld } from '../engine/world.ts';
import { shortWay } from '../math/angles.ts';
import { withRoom, type IntList } from '../math/int-list.ts';
import { Sensor } from './sensor.ts';
import { Shadows } from './shadows.ts';
import { ViewerGroups, type Viewers } from './viewers.ts';

export class Perception {
  private readonly world: BridgedWorld;
  private readonly percepts: Percepts;
  private readonly sensor: Sensor;
  /** Null until a body may hide another. */
  private shadows: Shadows | null = null;
  private readonly groups = new ViewerGroups();
  /** The groups that have agents. */
  private active: readonly Viewers[] = [];
  /** By slot, as are `groupOf` and `rowOf`. */
  private states: readonly PhysicalState[] = [];
  private readonly groupOf: (Viewers | null)[] = [];
  private rowOf = new Int32Array(0);
  private hasAdmitted = false;

  constructor(world: BridgedWorld, percepts: Percepts) {
    this.world = world;
    this.percepts = percepts;
    this.sensor = new Sensor(world);
    world.on('postBroadphase', ({ isSensing }) => {
      if (isSensing) this.answerSensors();
    });
  }

  /** To be called when bodies have come or gone, or changed their shapes or sensors. */
  survey(states: readonly PhysicalState[]): void {
    const { groups, groupOf, world } = this;
    this.states = states;
    this.rowOf = withRoom(this.rowOf, states.length);
    for (const viewers of groups.all) viewers.clear();
    for (let slot = 0; slot < states.length; slot++) groupOf[slot] = this.enrol(states[slot], slot);
    groupOf.length = states.length;
    this.active = groups.all.filter(({ slots }) => slots.length > 0);
    for (const viewers of this.active) viewers.assignRoles(states, world);
  }

  /** Fills the percepts from where the bodies are now. */
  sense(): void {
    if (this.active.length > 0) this.world.sense(() => this.listCandidates());
  }

  /** Before a step: tells the world whom the agents perceive that collide with nothing else. */
  admitPerceived(): void {
    const selective = this.active.filter(({ senses }) => senses.collidesWithPerceived);
    if (selective.length === 0 && !this.hasAdmitted) return;
    const pairs: bigint[] = [];
    for (const viewers of selective) {
      this.search(viewers, viewers.seen);
      for (let row = 0, at = 0; row < viewers.slots.length; row++) {
        const agent = BigInt(viewers.slots.items[row] + Reserved.bodies) << 32n;
        for (; at < viewers.ends.items[row]; at++) pairs.push(agent | BigInt(viewers.seen.items[at] + Reserved.bodies));
      }
    }
    this.world.core.fill(Table.admitted, BigInt64Array.from(pairs).sort());
    this.hasAdmitted = pairs.length > 0;
  }

  measure(agent: PhysicalState, perceived: PhysicalState, result: Sighting): void {
    const { sensor } = this;
    const { periodX, periodY } = this.world.topology;
    const { sector } = sensor.mount(this.groupOf[agent.slot]!.views, this.rowOf[agent.slot]);
    const body = this.world.bodies[perceived.slot];
    sensor.locate(perceived.slot, body.isDisc);
    result.dx = shortWay(body.read(Field.x) - body.centroidOffsetX - sector.x, periodX);
    result.dy = shortWay(body.read(Field.y) - body.centroidOffsetY - sector.y, periodY);
    // A disc that only grazes an edge may be reached and yet, by rounding, have no point inside.
    const isLocated = sensor.distance < Infinity;
    const towardX = isLocated ? sensor.towardX : result.dx;
    const towardY = isLocated ? sensor.towardY : result.dy;
    result.distance = isLocated ? sensor.distance : Math.sqrt(towardX * towardX + towardY * towardY);
    result.ahead = towardX * sector.aheadX + towardY * sector.aheadY;
    result.left = towardY * sector.aheadX - towardX * sector.aheadY;
  }

  /** Null for a body that sees nothing. */
  private enrol(state: PhysicalState, slot: number): Viewers | null {
    if (!canSee(state)) return null;
    const viewers = this.groups.of(state.type.senses!);
    this.rowOf[slot] = viewers.add(state, this.world.bodies[slot], this.states.length);
    return viewers;
  }

  private answerSensors(): void {
    const { active, groupOf, rowOf } = this;
    const { slots, starts } = this.percepts.open(this.states);
    // The rows of a single group are in the order of the percepts already.
    let room = MOST_PERCEPTS;
    for (const viewers of active) room -= this.search(viewers, active.length === 1 ? slots : viewers.seen, room);
    const ends = starts.resize(groupOf.length + 1);
    if (active[0].slots.length === groupOf.length) return ends.set(active[0].ends.items.subarray(0, groupOf.length), 1);
    for (let slot = 0; slot < groupOf.length; slot++) {
      const viewers = groupOf[slot];
      if (viewers === null) ends[slot + 1] = ends[slot];
      else if (active.length === 1) ends[slot + 1] = viewers.ends.items[rowOf[slot]];
      else ends[slot + 1] = appendRow(viewers, rowOf[slot], slots);
    }
  }

  /** Leaves its finds in the core's tables. */
  private findCandidates(
    { viewTable, roles, senses, typicalRadius, verletLists }: Viewers,
    most = MOST_PERCEPTS,
  ): void {
    const { core } = this.world;
    core.provide(Table.views, viewTable);
    verletLists.find(core, (skin) => {
      core.fill(Table.roles, roles.subarray(0, this.states.length));
      core.exports.searchViews(typicalRadius, senses.occlusion, skin, most);
    });
  }

  /** Two bodies for each agent and each of its candidates. */
  private listCandidates(): RigidBody[] {
    const { core, bodies } = this.world;
    return this.active.flatMap((viewers) => {
      this.findCandidates(viewers);
      const [sighted, ends] = [core.integersOf(Table.sighted), core.integersOf(Table.sightedEnds)];
      return [...ends].flatMap((end, row) =>
        [...sighted.subarray(ends[row - 1] ?? 0, end)].flatMap((slot) => [
          bodies[viewers.slots.items[row]],
          bodies[slot],
        ]),
      );
    });
  }

  /** Fills `seen` with at most `most`, and the group's `ends`. Returns how many that are. */
  private search(viewers: Viewers, seen: IntList, most = MOST_PERCEPTS): number {
    this.findCandidates(viewers, most);
    const sighted = this.world.core.integersOf(Table.sighted);
    const sightedEnds = this.world.core.integersOf(Table.sightedEnds);
    const [items, ends] = [seen.resize(sighted.length), viewers.ends.resize(sightedEnds.length)];
    if (viewers.meetOnlyDiscs) {
      items.set(sighted);
      ends.set(sightedEnds);
      return seen.length;
    }
    seen.length = 0;
    for (let row = 0, from = 0; row < sightedEnds.length; from = sightedEnds[row++]) {
      if (viewers.senses.occlusion) this.siftUnhidden(viewers, row, sighted.subarray(from, sightedEnds[row]), seen);
      else this.sift(viewers, row, sighted, from, sightedEnds[row], seen);
      ends[row] = seen.length;
    }
    return seen.length;
  }

  /** The search knows only bounding circles, so other shapes than discs are tested here. */
  private sift(
    { roles, views }: Viewers,
    row: number,
    sighted: Int32Array,
    from: number,
    to: number,
    seen: IntList,
  ): void {
    const { items } = seen;
    let { length } = seen;
    for (let at = from; at < to; at++) {
      const slot = sighted[at];
      const role: Role = roles[slot];
      if (role === Role.disc || this.sensor.mount(views, row).reaches(slot, role)) items[length++] = slot;
    }
    seen.length = length;
  }

  private siftUnhidden({ roles, views }: Viewers, row: number, candidates: Int32Array, seen: IntList): void {
    const { sensor } = this;
    const shadows = (this.shadows ??= new Shadows(this.world, sensor));
    const { isTorus } = this.world.topology;
    let isCast = false;
    sensor.mount(views, row);
    for (const slot of candidates) {
      const role: Role = roles[slot];
      if (role === Role.blocker) continue;
      sensor.locate(slot, role === Role.disc);
      // On a small torus the search hands on every body untested, since far images may hide others.
      if ((role !== Role.disc || isTorus) && sensor.distance > sensor.sector.radius) continue;
      if (!isCast) shadows.cast(candidates);
      isCast = true;
      if (!shadows.hide(slot)) seen.push(slot);
    }
  }
}

/** Returns the new length of `list`. */
function appendRow(viewers: Viewers, row: number, list: IntList): number {
  const [from, to] = [viewers.startOf(row), viewers.ends.items[row]];
  list.reserve(to - from);
  for (let at = from; at < to; at++) list.items[list.length++] = viewers.seen.items[at];
  return list.length;
}
