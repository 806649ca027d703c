// Owns the p2 World of a run: steps it at the start of each simulation step, and reports contacts and percepts.
import { Fault } from '../aor/common/fault.ts';
import type { Sighting, SpaceModel } from '../aor/common/space-model.ts';
import type { PhysicalState } from '../aor/entities/physical-state.ts';
import type { BorderHit, Contact } from '../aor/events/physics-events.ts';
import type { Bridge, ModuleHost, PhysicsModule } from '../aor/modules.ts';

import type { Touch } from '../engine/contact-set.ts';
import { CoreWorld } from '../engine/core-world.ts';
import { BorderHitField, Table } from '../engine/core/layout.ts';
import { p2 } from '../engine/p2.ts';
import type { BridgedWorld, WorldOptions } from '../engine/world.ts';
import { Perception } from '../perception/perception.ts';
import type { RateSystem } from '../rates/rate-system.ts';
import { Connections } from '../synchronizer/connections.ts';
import { Synchronizer } from '../synchronizer/synchronizer.ts';
import { EulerIntegrator } from './euler.ts';
import type { Integrator, Mechanics } from './integrator.ts';
import type { ForceLaw } from './laws.ts';
import { loadWorld, saveWorld, type SavedWorld } from './saved-world.ts';
import { VerletIntegrator } from './verlet.ts';

export interface Physics2DOptions {
  readonly laws?: readonly ForceLaw[];
  /** Rates that read the motion, or that forces read. They are solved together with it. */
  readonly rates?: RateSystem | null;
  /** Whether some type has a `Drive`. */
  readonly hasDrives?: boolean;
  readonly engine?: new (options: WorldOptions) => BridgedWorld;
}

const SIDES = ['bottom', 'right', 'top', 'left'] as const;

export function createPhysics2D(host: ModuleHost, options: Physics2DOptions = {}): PhysicsModule {
  return new Physics2D(host, options);
}

class Physics2D implements PhysicsModule, Mechanics {
  readonly host: ModuleHost;
  readonly world: BridgedWorld;
  readonly synchronizer: Synchronizer;
  readonly connections: Connections;
  readonly rates: RateSystem | null;
  private readonly perception: Perception;
  /** Null until there is a force or a rate to integrate. */
  private integrator: Integrator | null = null;
  private surveyedVersion = -1;

  /** The size of the space is known by now. */
  constructor(
    host: ModuleHost,
    { laws = [], rates = null, hasDrives = false, engine: Engine = CoreWorld }: Physics2DOptions,
  ) {
    this.host = host;
    this.rates = rates;
    this.world = new Engine(worldOptionsOf(host.spaceModel));
    this.synchronizer = new Synchronizer(host, this.world);
    this.connections = new Connections(host, this.world, hasDrives);
    this.perception = new Perception(this.world, host.percepts);
    if (laws.length > 0 || rates !== null) this.createIntegrator(laws);
  }

  get contactCount(): number {
    return this.host.spaceModel.autoCollisionDetection ? this.world.touches.count : 0;
  }

  bridge(): Bridge {
    // A restored world is that of the last step, and lacks what rules have done since.
    if (!this.world.isWatched) this.updateBodies();
    this.world.isWatched = true;
    // Our declarations of p2 and the public ones name different parts of it.
    return { world: this.world, p2 } as unknown as Bridge;
  }

  collectOutsideWrites(): void {
    this.world.collectOutsideWrites();
  }

  discard(): void {
    this.world.core.discard();
  }

  simulationInitialize(): void {
    this.synchronizer.fromAorToP2();
  }

  save(): SavedWorld {
    if (!(this.world instanceof CoreWorld))
      throw new Fault('checkpoint-unsavable', 'A run with engine="p2" cannot be saved', {
        hint: 'Leave out the attribute engine.',
      });
    return saveWorld(this);
  }

  load(saved: SavedWorld): void {
    loadWorld(this, saved);
    this.updateSensors();
  }

  notifySimStepStart(): void {
    const { host, world, perception } = this;
    const { autoKinematics, autoCollisionDetection } = host.spaceModel;
    this.updateBodies();
    this.updateSensors();
    if (autoKinematics || autoCollisionDetection) perception.admitPerceived();
    if (autoKinematics) this.moveBodies();
    else if (autoCollisionDetection || world.isWatched) world.advance(host.clock.dt);
    perception.sense();
  }

  notifySimStepEnd(): void {
    if (this.world.isWatched) this.updateBodies();
  }

  contacts(): Contact[] {
    const { touches } = this.world;
    const { metresPerUnit, autoCollisionDetection } = this.host.spaceModel;
    if (!autoCollisionDetection) return [];
    const begun = new Set(touches.listBegun());
    return touches.list().map((touch) => this.contactOf(touch, touch.impulse * metresPerUnit, begun.has(touch)));
  }

  endedContacts(): Contact[] {
    if (!this.host.spaceModel.autoCollisionDetection) return [];
    return this.world.touches.listEnded().map((touch) => this.contactOf(touch, 0, false));
  }

  borderHits(): BorderHit[] {
    const numbers = this.world.core.numbersOf(Table.borderHits);
    return Array.from({ length: numbers.length / BorderHitField.count }, (_, index) => {
      const [slot, side, x, y, impulse] = numbers.subarray(
        index * BorderHitField.count,
        (index + 1) * BorderHitField.count,
      );
      return {
        body: this.synchronizer.states[slot],
        side: SIDES[side],
        x,
        y,
        impulse: impulse * this.host.spaceModel.metresPerUnit,
      };
    });
  }

  measure(agent: PhysicalState, perceived: PhysicalState, result: Sighting): void {
    this.perception.measure(agent, perceived, result);
  }

  private createIntegrator(laws: readonly ForceLaw[]): Integrator {
    const Method = this.host.spaceModel.integrator === 'euler' ? EulerIntegrator : VerletIntegrator;
    return (this.integrator = new Method(this, laws));
  }

  private updateBodies(): void {
    this.connections.removeDestroyed();
    this.synchronizer.fromAorToP2();
  }

  private moveBodies(): void {
    const { host, synchronizer, connections } = this;
    const wereForced = this.world.forced.slice();
    connections.fromAorToP2(synchronizer.layoutVersion);
    if (this.integrator === null && this.world.dampedSprings.length === 0) this.world.advance(host.clock.dt);
    else (this.integrator ?? this.createIntegrator([])).advance();
    synchronizer.fromP2ToAor(wereForced);
    host.space.forgetPositions();
    connections.fromP2ToAor();
    if (this.rates === null) return;
    // Agents must see what the rates have changed.
    synchronizer.fromAorToP2();
    this.updateSensors();
  }

  private updateSensors(): void {
    const { layoutVersion, states, hasHadViewers } = this.synchronizer;
    if (hasHadViewers && layoutVersion !== this.surveyedVersion) this.perception.survey(states);
    this.surveyedVersion = layoutVersion;
  }

  private contactOf(touch: Touch, impulse: number, isNew: boolean): Contact {
    const { topology } = this.world;
    return {
      a: touch.a.owner as PhysicalState,
      b: touch.b.owner as PhysicalState,
      x: topology.wrapX(touch.x),
      y: topology.wrapY(touch.y),
      // Adding 0 turns -0 into 0.
      nx: touch.normalX + 0,
      ny: touch.normalY + 0,
      impulse,
      isNew,
    };
  }
}

function worldOptionsOf(space: SpaceModel): WorldOptions {
  // Where nothing moves, nothing can run into a border.
  const border = space.autoKinematics ? space.border : 'open';
  return {
    width: space.xMax,
    height: space.yMax,
    edges: space.geometry === 'Toroidal' ? 'wrap' : border,
    borderRestitution: space.borderRestitution,
    borderFriction: space.borderFriction,
    elasticPairsSlide: !space.hasAorslDefaults,
    moves: space.autoKinematics,
    collides: space.autoCollisionHandling,
    detects: space.autoCollisionDetection,
    integrator: space.integrator,
    substeps: space.substeps,
  };
}
