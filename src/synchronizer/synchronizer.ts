// Keeps a p2 body for every physical object, and carries the rows of the mapping table between the two.
import { Fault, mindMemory } from '../aor/fault.ts';
import type { PhysicsHost } from '../aor/modules.ts';
import { Changed, type PhysicalState } from '../aor/physical-state.ts';
import { Field, Flag } from '../engine/body-table.ts';
import { RigidBody } from '../engine/rigid-body.ts';
import type { TunedWorld } from '../engine/world.ts';
import { bounded } from '../math/int-list.ts';
import { CREATED, MAPPING, writeBack, type Row, type Setting } from './mapping.ts';
import { Surfaces } from './materials.ts';

const ROWS: readonly Row[] = Object.values(MAPPING);
/** Writes that set a halted body free. */
const RELEASING = Changed.position | Changed.velocity | Changed.omegaZ | Changed.acceleration | Changed.load;
/** Writes that change the room a body takes. */
const PLACING = Changed.position | Changed.rotZ | Changed.shape;

export class Synchronizer {
  /** By slot, as the world's bodies are. */
  states: readonly PhysicalState[] = [];
  /** Rises whenever a body comes or goes, or changes its shape or its sensor. */
  layoutVersion = 0;
  /** The bodies that rules have applied a force or a torque to, for the coming step. */
  readonly forced = new Set<RigidBody>();
  private readonly host: PhysicsHost;
  private readonly world: TunedWorld;
  private readonly setting: Setting;
  /** For each combination of changed bits that has occurred, the rows that it runs. */
  private readonly plans = new Map<number, readonly Row[]>();
  private bodiesVersion: number | null = null;

  constructor(host: PhysicsHost, world: TunedWorld) {
    const { metresPerUnit, autoCollisionDetection, autoCollisionHandling } = host.spaceModel;
    this.host = host;
    this.world = world;
    const hasCollisions = autoCollisionDetection || autoCollisionHandling;
    this.setting = { world, metresPerUnit, hasCollisions, surfaces: new Surfaces(metresPerUnit) };
  }

  /** Gives the world what rules have created, changed and destroyed. */
  fromAorToP2(): void {
    const { host, world } = this;
    if (this.bodiesVersion !== host.bodiesVersion) this.matchBodies([...host.bodies()]);
    const { states } = this;
    for (let slot = 0; slot < states.length; slot++) {
      if (states[slot].changed === 0) continue;
      if (states[slot].changed & CREATED) mindMemory(slot, 'More bodies', states[slot].owner.$place);
      this.transfer(states[slot], world.bodies[slot]);
    }
    world.gravity[1] = -host.spaceModel.gravity / this.setting.metresPerUnit;
  }

  /** Gives the objects the motion of their bodies. */
  fromP2ToAor(): void {
    const { states, setting } = this;
    const { bodies, newlyHalted } = this.world;
    const { numbers, offsets } = this.world.table;
    for (const body of newlyHalted.splice(0)) clearAccelerations(body.owner as PhysicalState);
    for (let slot = 0; slot < states.length; slot++) {
      const at = bounded(offsets[slot]);
      const flags = numbers[at + Field.flags];
      if (flags & Flag.fixed && !(flags & Flag.driven)) continue;
      const state = states[slot];
      writeBack(state, numbers, at, setting);
      if (!Number.isFinite(state.x + state.y + state.vx + state.vy + state.rotZ)) throw motionFault(state);
      if (state.type.hasBounds) this.clamp(state, bodies[slot]);
    }
  }

  /** When the step that they acted in is over. */
  clearForces(): void {
    for (const body of this.forced) {
      body.clearForce();
      (body.owner as PhysicalState).load = null;
    }
    if (this.forced.size > 0) this.forced.clear();
  }

  /** Gives a new world the bodies that a snapshot had. What rules had written by then is still to be transferred. */
  reinstate(states: readonly PhysicalState[]): void {
    const pending = states.map(({ changed, traits }) => ({ changed, profile: traits.profile }));
    this.matchBodies(states);
    states.forEach((state, slot) => {
      this.transfer(state, this.world.bodies[slot]);
      state.changed = pending[slot].changed;
      if (state.traits.profile !== pending[slot].profile) state.ownTraits().profile = null;
    });
    this.bodiesVersion = null;
  }

  private matchBodies(states: readonly PhysicalState[]): void {
    const { world } = this;
    world.table.reserve(states.reduce((count, { slot }) => count + +(slot < 0), 0));
    const bodies = states.map((state, index) => {
      if (state.slot >= 0) return world.bodies[state.slot];
      mindMemory(index, 'More bodies', state.owner.$place);
      state.changed = Changed.everything | CREATED;
      if (index > 0) state.shareTraitsWith(states[index - 1]);
      return new RigidBody(world, state.serial, state);
    });
    for (const state of this.states) state.slot = -1;
    states.forEach((state, slot) => (state.slot = slot));
    world.setBodies(bodies);
    this.states = states;
    this.bodiesVersion = this.host.bodiesVersion;
    this.layoutVersion++;
  }

  private transfer(state: PhysicalState, body: RigidBody): void {
    const { world } = this;
    const { changed } = state;
    const wasMovable = body.isMovable;
    state.changed = 0;
    if (changed & RELEASING) world.release(body);
    for (const row of this.planFor(changed)) row.toP2(state, body, this.setting);
    if (changed & Changed.load && state.load !== null) this.forced.add(body);
    if (changed & (Changed.shape | Changed.sensor)) this.layoutVersion++;
    if (changed & PLACING && !(wasMovable && body.isMovable)) world.scenery.invalidate(body);
    if (changed & Changed.position) world.haltIfStranded(body);
  }

  private planFor(changed: number): readonly Row[] {
    let plan = this.plans.get(changed);
    if (plan === undefined) {
      plan = ROWS.filter((row) => row.on & changed);
      this.plans.set(changed, plan);
    }
    return plan;
  }

  /** The body follows at once, so that it is perceived where its bounds have put it. */
  private clamp(state: PhysicalState, body: RigidBody): void {
    state.owner.$clamp();
    if (state.changed !== 0) this.transfer(state, body);
  }
}

function clearAccelerations(state: PhysicalState): void {
  const { ax, ay, alphaZ } = state.traits;
  if (ax !== 0 || ay !== 0 || alphaZ !== 0) Object.assign(state.ownTraits(), { ax: 0, ay: 0, alphaZ: 0 });
}

function motionFault({ owner }: PhysicalState): Fault {
  return new Fault(
    'motion-not-finite',
    `The position or velocity of object ${owner.$id} is no longer a finite number.`,
    {
      hint: 'Look for a velocity, an acceleration or a restitution that is far too large.',
      place: owner.$place,
    },
  );
}
