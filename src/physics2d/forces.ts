// Works out one stage of a tick for some bodies: shows the objects their trials, and adds up all forces on them.
import { HeldDraws } from '../rates/held-draws.ts';
import type { ModuleHost } from '../aor/modules.ts';
import { massOf } from '../aor/entities/physical-state.ts';
import { Field, Flag } from '../engine/core/layout.ts';
import { flagsAt, offsetOf } from '../engine/rigid-body.ts';
import type { BridgedWorld } from '../engine/world.ts';
import { IntList, withRoom } from '../math/int-list.ts';
import type { Synchronizer } from '../synchronizer/synchronizer.ts';
import { Pull } from './attraction.ts';
import { Drags } from './drags.ts';
import { appliesTo, regionOf, varies, type Force, type ForceLaw } from './laws.ts';
import { Springs } from './springs.ts';
import { Trial, Trials } from './trials.ts';

export class Forces {
  readonly laws: readonly ForceLaw[];
  readonly trials: Trials;
  readonly springs: Springs;
  readonly drags: Drags;
  readonly draws: HeldDraws;
  /** Whether the force on a body may depend on any other. */
  readonly readsOthers: boolean;
  /** What `choose` was given: slots, and indices of springs. */
  readonly slots = new IntList();
  readonly springIndices = new IntList();
  /** Those of `slots` that forces can move. */
  readonly movable = new IntList();
  /** Which substep is in hand. */
  substep = 0;
  private readonly host: ModuleHost;
  private readonly world: BridgedWorld;
  private readonly synchronizer: Synchronizer;
  private readonly pushes: readonly Force[];
  private readonly pulls: readonly Pull[];
  private readonly showsOwn: boolean;
  private readonly showsOthers: boolean;
  private readonly doesDragVary: boolean;
  /** By slot: 1 for those in `slots`. */
  private takesPart = new Uint8Array(0);

  constructor(
    host: ModuleHost,
    world: BridgedWorld,
    synchronizer: Synchronizer,
    laws: readonly ForceLaw[],
    hasRates: boolean,
  ) {
    const { metresPerUnit } = host.spaceModel;

    this.host = host;
    this.world = world;
    this.synchronizer = synchronizer;
    this.laws = laws;
    this.trials = new Trials(world, synchronizer);
    this.springs = new Springs(world, this.trials);
    this.draws = new HeldDraws(host.random);
    this.drags = new Drags(
      laws.filter((law) => law.kind === 'Drag'),
      this.trials,
      this.draws,
      metresPerUnit,
    );
    this.pushes = laws.filter((law) => law.kind === 'Force');
    this.pulls = laws
      .filter((law) => law.kind === 'Attraction')
      .map((law) => new Pull(law, world, this.trials, metresPerUnit));
    this.showsOthers = hasRates || laws.some(({ reads }) => reads === 'anything');
    this.showsOwn = this.showsOthers || laws.some(({ reads }) => reads === 'motion');
    this.readsOthers = this.showsOthers || this.pulls.length > 0;
    this.doesDragVary = hasRates || this.drags.laws.some(varies);
  }

  /** Before `slots` and `springIndices` are filled. */
  clearChoice(): void {
    const { slots } = this;
    this.takesPart = withRoom(this.takesPart, this.world.bodies.length);
    for (let i = 0; i < slots.length; i++) this.takesPart[slots.items[i]] = 0;
    slots.length = this.springIndices.length = this.movable.length = 0;
  }

  choose(slot: number, bodyFlags: Int32Array): void {
    this.slots.push(slot);
    this.takesPart[slot] = 1;
    if (!(bodyFlags[flagsAt(offsetOf(slot))] & Flag.immovable)) this.movable.push(slot);
  }

  /** The chosen bodies have their trials for `time`. */
  show(time: number): void {
    const { trials, host, takesPart } = this;
    const { bodies: records, bodyFlags } = this.world.core;
    trials.time = time;
    host.clock.stepAhead = 1 - this.substep / host.spaceModel.substeps - time / host.clock.dt;
    if (this.readsOthers && this.slots.length < this.world.bodies.length) {
      for (let slot = 0; slot < this.world.bodies.length; slot++) {
        if (takesPart[slot] === 1) continue;
        trials.predict(slot, records, bodyFlags[flagsAt(offsetOf(slot))]);
        if (this.showsOthers) trials.show(slot, bodyFlags);
      }
    }
    if (!this.showsOwn) return;
    for (let i = 0; i < this.slots.length; i++) trials.show(this.slots.items[i], bodyFlags);
    host.space.forgetPositions();
  }

  /** After `show`. Stage 0 also holds the drag. */
  add(stage: number, span: number): void {
    const { states } = this.synchronizer;
    // The two middle stages have the same positions, unless drag or a rate has a part in them.
    const repeatsPlaces = stage === 2 && this.drags.laws.length === 0 && !this.showsOthers;
    for (const pull of this.pulls) {
      this.draws.restart(pull.law.place, 0);
      if (!repeatsPlaces) pull.findField(states, this.takesPart, this.slots.length);
      pull.add(this.takesPart, stage);
    }
    for (const force of this.pushes) this.push(force, stage);
    this.springs.add(this.springIndices, this.takesPart, stage);
    if (this.drags.laws.length === 0) return;
    if (stage === 0) this.drags.hold(this.movable, states);
    else if (this.doesDragVary) this.drags.addChanges(this.movable, states, stage, span);
  }

  private push(force: Force, stage: number): void {
    const {
      draws,
      trials: { numbers },
      movable: { items: slots, length },
    } = this;
    const { states } = this.synchronizer;
    const { metresPerUnit } = this.host.spaceModel;
    draws.restart(force.place, 0);
    const region = regionOf(force);
    for (let i = 0; i < length; i++) {
      const state = states[slots[i]];
      const trial = slots[i] * Trial.size;
      if (!appliesTo(force, state) || region?.holds(numbers[trial + Field.x], numbers[trial + Field.y]) === false)
        continue;
      const mass = massOf(state.traits);
      draws.restart(force.place, state.serial + 1);
      numbers[trial + Trial.stagesX + stage] += force.fx(state.owner) / metresPerUnit / mass;
      numbers[trial + Trial.stagesY + stage] += force.fy(state.owner) / metresPerUnit / mass;
    }
  }
}
