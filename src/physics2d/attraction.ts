// An `Attraction` law: the pull of its bodies on each other, in one stage of a tick.
import { Fault } from '../aor/common/fault.ts';
import { massOf, type PhysicalState } from '../aor/entities/physical-state.ts';
import { Field } from '../engine/core/layout.ts';
import type { BridgedWorld } from '../engine/world.ts';
import { IntList } from '../math/int-list.ts';
import { Mass, MassTree } from '../math/mass-tree.ts';
import { appliesTo, regionOf, type Attraction } from './laws.ts';
import { Trial, type Trials } from './trials.ts';

export class Pull {
  readonly law: Attraction;
  private readonly world: BridgedWorld;
  private readonly trials: Trials;
  private readonly tree: MassTree;
  private readonly cubicMetres: number;
  /** The slot of each of the tree's masses. */
  private readonly slots = new IntList();

  constructor(law: Attraction, world: BridgedWorld, trials: Trials, metresPerUnit: number) {
    this.law = law;
    this.world = world;
    this.trials = trials;
    this.tree = new MassTree(world.topology);
    this.cubicMetres = metresPerUnit * metresPerUnit * metresPerUnit;
  }

  /** All bodies have their trials. It is needed for those whose entry in `takesPart` is 1, which are `count`. */
  findField(states: readonly PhysicalState[], takesPart: Uint8Array, count: number): void {
    const { tree } = this;
    const theta = this.law.theta();
    this.gatherMasses(states);
    const { items: slots, length } = this.slots;
    const areFew = 2 * count < length;
    // For a handful of bodies a plain sum is quicker than the making of a tree.
    if (theta > 0 && (!areFew || count > 32)) tree.sumGroups(theta, (i) => takesPart[slots[i]] === 1);
    else if (!areFew) tree.sumPairs();
    else for (let i = 0; i < length; i++) if (takesPart[slots[i]] === 1) tree.sumFor(i);
  }

  /** Adds the field that was last found. */
  add(takesPart: Uint8Array, stage: number): void {
    const { masses } = this.tree;
    const { numbers } = this.trials;
    const { items: slots, length } = this.slots;
    const constant = this.law.G() / this.cubicMetres;
    for (let i = 0; i < length; i++) {
      if (takesPart[slots[i]] === 0) continue;
      const at = slots[i] * Trial.size + stage;
      numbers[at + Trial.stagesX] += constant * masses[i * Mass.size + Mass.fieldX];
      numbers[at + Trial.stagesY] += constant * masses[i * Mass.size + Mass.fieldY];
    }
  }

  private gatherMasses(states: readonly PhysicalState[]): void {
    const { tree, law, slots } = this;
    const { numbers } = this.trials;
    const region = regionOf(law);
    tree.count = slots.length = 0;
    tree.minDistance = law.minDistance();
    tree.maxDistance = law.maxDistance();
    if (tree.minDistance > tree.maxDistance || tree.maxDistance === 0)
      throw new Fault('wrong-value', 'maxDistance must be above 0, and at least minDistance', { place: law.place });
    for (let slot = 0; slot < states.length; slot++) {
      const state = states[slot];
      const x = numbers[slot * Trial.size + Field.x];
      const y = numbers[slot * Trial.size + Field.y];
      if (!appliesTo(law, state) || region?.holds(x, y) === false) continue;
      if (!(state.traits.m > 0 || state.traits.massOfArea > 0 || this.world.bodies[slot].isMovable)) continue;
      slots.push(slot);
      tree.add(x, y, massOf(state.traits));
    }
  }
}
