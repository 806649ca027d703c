// What the two integrators share: which bodies forces act on, and the first stage of a tick for them.
import type { ModuleHost } from '../aor/modules.ts';
import { Flag } from '../engine/core/layout.ts';
import type { BridgedWorld, Loads } from '../engine/world.ts';
import type { RateSystem } from '../rates/rate-system.ts';
import type { Connections } from '../synchronizer/connections.ts';
import type { Synchronizer } from '../synchronizer/synchronizer.ts';
import { Forces } from './forces.ts';
import { appliesTo, type ForceLaw } from './laws.ts';
import { Stiffness } from './stiffness.ts';
import { FEW_BODIES, Units } from './units.ts';

export interface Mechanics {
  readonly host: ModuleHost;
  readonly world: BridgedWorld;
  readonly synchronizer: Synchronizer;
  readonly connections: Connections;
  readonly rates: RateSystem | null;
}

export abstract class Integrator implements Loads {
  protected readonly host: ModuleHost;
  protected readonly world: BridgedWorld;
  protected readonly synchronizer: Synchronizer;
  protected readonly connections: Connections;
  protected readonly rates: RateSystem | null;
  protected readonly forces: Forces;
  protected readonly stiffness: Stiffness;
  /** Made by the first `advance`. */
  protected units!: Units;
  private layoutVersion = -1;
  private knownSprings: unknown;

  constructor({ host, world, synchronizer, connections, rates }: Mechanics, laws: readonly ForceLaw[]) {
    this.host = host;
    this.world = world;
    this.synchronizer = synchronizer;
    this.connections = connections;
    this.rates = rates;
    this.forces = new Forces(host, world, synchronizer, laws, rates !== null);
    this.stiffness = new Stiffness(world);
  }

  /** Moves the world through one step of the simulation. */
  advance(): void {
    const { host, world, forces } = this;
    const isNeeded = forces.laws.length > 0 || world.dampedSprings.length > 0 || this.rates !== null;
    world.loads = isNeeded ? this : null;
    if (!isNeeded) return world.advance(host.clock.dt);
    if (this.layoutVersion !== this.synchronizer.layoutVersion || this.knownSprings !== world.dampedSprings)
      this.regroup();
    if (world.dampedSprings.length > 0) {
      forces.springs.beginStep();
      this.stiffness.measure();
    }
    this.beginStep();
    world.advance(host.clock.dt);
  }

  drive(substep: number, duration: number): void {
    const { forces } = this;
    forces.substep = substep;
    forces.trials.noteBases(this.units.slots);
    forces.draws.during(() => this.driveSubstep(duration), substep === 0);
    this.host.clock.stepAhead = 0;
  }

  /** When the units and the stiffness are known. */
  protected abstract beginStep(): void;

  protected abstract driveSubstep(duration: number): void;

  /** Beside those that laws and springs act on. */
  protected isDriven(slot: number): boolean {
    const state = this.synchronizer.states[slot];
    return !this.world.bodies[slot].is(Flag.fixed) && this.forces.laws.some((law) => appliesTo(law, state));
  }

  protected choose(unit: number, bodyFlags: Int32Array): void {
    const { forces } = this;
    const { bodies, springs } = this.units;
    for (let at = bodies.starts[unit]; at < bodies.starts[unit + 1]; at++) forces.choose(bodies.items[at], bodyFlags);
    for (let at = springs.starts[unit]; at < springs.starts[unit + 1]; at++)
      forces.springIndices.push(springs.items[at]);
  }

  protected regroup(): void {
    const { world, forces } = this;
    const joinsAll = (count: number): boolean => this.rates !== null || (forces.readsOthers && count <= FEW_BODIES);
    this.units = new Units(world, (slot) => this.isDriven(slot), joinsAll);
    forces.trials.reset();
    this.layoutVersion = this.synchronizer.layoutVersion;
    this.knownSprings = world.dampedSprings;
  }
}
