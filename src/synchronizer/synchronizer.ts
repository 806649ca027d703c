// Keeps a p2 body for every physical object, and carries the rows of the mapping table between the two.
import { mindMemory } from '../aor/common/fault.ts';
import type { ModuleHost } from '../aor/modules.ts';
import { WrittenSlots } from '../aor/entities/written-slots.ts';
import { Changed, canSee, type PhysicalState } from '../aor/entities/physical-state.ts';
import { Flag, type Field } from '../engine/core/layout.ts';
import { flagsAt, offsetOf, type RigidBody } from '../engine/rigid-body.ts';
import type { BridgedWorld, OutsideWrites } from '../engine/world.ts';
import { CREATED, MAPPING, sendVelocity, writeMotion, type Row, type Setting } from './mapping.ts';
import { WriteBack } from './write-back.ts';

const ROWS: readonly Row[] = Object.values(MAPPING);
/** For each combination of changed bits that has occurred, the rows that it runs. */
const PLANS = new Map<number, readonly Row[]>();
/** Writes that set a halted body free. */
const RELEASING = Changed.position | Changed.velocity | Changed.omegaZ | Changed.acceleration | Changed.load;

export class Synchronizer implements OutsideWrites {
  /** By slot, as the world's bodies are. */
  states: readonly PhysicalState[] = [];
  /** Rises whenever a body comes or goes, or changes its shape or its sensor. */
  layoutVersion = 0;
  /** Whether any body has ever been able to see. Until then, none need be fetched to find out. */
  hasHadViewers = false;
  private readonly host: ModuleHost;
  private readonly world: BridgedWorld;
  private readonly setting: Setting;
  private readonly motion: WriteBack;
  private readonly written = new WrittenSlots();
  private bodiesVersion: number | null = null;

  constructor(host: ModuleHost, world: BridgedWorld) {
    const { metresPerUnit, autoCollisionDetection, autoCollisionHandling } = host.spaceModel;
    this.host = host;
    this.world = world;
    this.setting = { world, metresPerUnit, hasCollisions: autoCollisionDetection || autoCollisionHandling };
    this.motion = new WriteBack(this.setting);
    world.outsideWrites = this;
  }

  /** Gives the world what rules have created, changed and destroyed. */
  fromAorToP2(): void {
    const { host, world } = this;
    world.collectOutsideWrites();
    if (this.bodiesVersion !== host.population.bodiesVersion) this.matchBodies([...host.population.bodies()]);
    const { states, written } = this;
    const { first, end } = written;
    written.clear();
    for (let slot = this.sendVelocities(first, end); slot < end; slot = this.sendVelocities(slot + 1, end)) {
      if (states[slot].changed & CREATED) mindMemory(slot, 'More bodies', states[slot].owner.$place);
      this.transfer(states[slot], world.bodies[slot]);
    }
    world.core.exports.tidyShapes();
    world.gravityVector[1] = -host.spaceModel.gravity / this.setting.metresPerUnit;
    world.announceBodies();
  }

  /** Gives the objects the motion of their bodies. `wereForced` are those that had an applied force in the step. */
  fromP2ToAor(wereForced: readonly RigidBody[]): void {
    const hasBounds = this.motion.run(this.states);
    for (const body of wereForced) this.writeBack(MAPPING.force, body);
    for (const body of this.world.forced) this.writeBack(MAPPING.force, body);
    if (hasBounds) this.clamp();
  }

  /** Lets an object's code see it as a record says, which has the layout of a body's up to `Field.y`. */
  show(slot: number, numbers: Float64Array, at: number, flags: number): void {
    writeMotion(this.states[slot], numbers, at, this.setting, flags);
  }

  /** What rules have written comes first, or writing back would undo it. */
  before(body: RigidBody): void {
    const state = body.owner as PhysicalState;
    if (state.changed !== 0) this.transfer(state, body);
  }

  /** From here on it is as if a rule had written the same. */
  after(body: RigidBody, field: Field): void {
    for (const row of ROWS) {
      if (row.direction !== 'both ways' || !row.fields.includes(field)) continue;
      this.writeBack(row, body);
      // The lowest bit is the row's own.
      (body.owner as PhysicalState).note(row.on & -row.on);
    }
    this.host.space.forgetPositions();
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
    this.world.gravityVector[1] = -this.host.spaceModel.gravity / this.setting.metresPerUnit;
    this.world.announceBodies();
    this.bodiesVersion = null;
  }

  private writeBack(row: Extract<Row, { direction: 'both ways' }>, { owner, slot }: RigidBody): void {
    const { bodies, bodyFlags } = this.world.core;
    row.toAor(owner as PhysicalState, bodies, offsetOf(slot), this.setting, bodyFlags[flagsAt(offsetOf(slot))]);
  }

  /** The slots of those that are no longer among `states`. The others get their new slots. */
  private dropStates(states: readonly PhysicalState[]): number[] {
    const earlier = this.states;
    const gone: number[] = [];
    for (let slot = commonLength(earlier, states); slot < earlier.length; slot++) {
      const state = earlier[slot];
      const place = slot - gone.length;
      if (place < states.length && states[place] === state) state.slot = place;
      else {
        [state.slot, state.written] = [-1, null];
        gone.push(slot);
      }
    }
    return gone;
  }

  /** New bodies come last, since both lists are in the order of creation. */
  private matchBodies(states: readonly PhysicalState[]): void {
    const { world, written } = this;
    const gone = this.dropStates(states);
    const kept = this.states.length - gone.length;
    if (gone.length > 0) this.motion.forgetFrom(gone[0]);
    written.moveUp(gone.length, kept);
    for (let slot = kept; slot < states.length; slot++) {
      const state = states[slot];
      mindMemory(slot, 'More bodies', state.owner.$place);
      state.slot = slot;
      state.written = written;
      state.note(Changed.everything | CREATED);
      if (slot > 0) state.shareTraitsWith(states[slot - 1]);
    }
    world.setBodies(gone, states.slice(kept));
    this.states = states;
    this.bodiesVersion = this.host.population.bodiesVersion;
    this.layoutVersion++;
  }

  /**
   * Steering writes only the velocity, of every body in every step. That goes straight to the record, which spares a
   * cache miss for the p2 body. Returns the first slot from `first` on that needs a whole transfer, or `end`.
   */
  private sendVelocities(first: number, end: number): number {
    const { states, setting, world } = this;
    const { bodies: numbers, bodyFlags } = world.core;
    for (let slot = first; slot < end; slot++) {
      const state = states[slot];
      if (state.changed === 0) continue;
      const at = offsetOf(slot);
      const flags = bodyFlags[flagsAt(at)];
      if (state.changed !== Changed.velocity || flags & Flag.halted) return slot;
      state.changed = 0;
      sendVelocity(state, numbers, at, setting, flags);
      if (world.copiesRecords === true) world.bodies[slot].noteTransfer();
    }
    return end;
  }

  private transfer(state: PhysicalState, body: RigidBody): void {
    let { changed } = state;
    state.changed = 0;
    if (changed & RELEASING && body.is(Flag.halted)) {
      body.mark(Flag.halted, false);
      changed |= Changed.mass;
    }
    for (const row of this.planFor(changed)) row.toP2(state, body, this.setting);
    if (changed & (Changed.shape | Changed.sensor)) this.layoutVersion++;
    if (changed & Changed.shape) this.motion.forgetFrom(body.slot);
    if (changed & Changed.sensor && canSee(state)) this.hasHadViewers = true;
    if (changed & Changed.position) body.mark(Flag.placed);
    body.noteTransfer();
  }

  private planFor(changed: number): readonly Row[] {
    let plan = PLANS.get(changed);
    if (plan === undefined) {
      plan = ROWS.filter((row) => row.on & changed);
      PLANS.set(changed, plan);
    }
    return plan;
  }

  /** A body follows at once, so that it is perceived where its bounds have put it. */
  private clamp(): void {
    this.states.forEach((state, slot) => {
      const body = this.world.bodies[slot];
      if (!state.type.hasBounds || body.isAtRest) return;
      state.owner.$clamp();
      if (state.changed !== 0) this.transfer(state, body);
    });
  }
}

/** How many the two lists start with in common. Both are in the order of creation, so once they differ, they stay so. */
function commonLength(one: readonly PhysicalState[], other: readonly PhysicalState[]): number {
  let [low, high] = [0, Math.min(one.length, other.length)];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (one[middle] === other[middle]) low = middle + 1;
    else high = middle;
  }
  return low;
}
