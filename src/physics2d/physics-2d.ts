// Owns the p2 World of a run: steps it at the start of each simulation step, and reports contacts and percepts.
import type { Contact, PhysicsHost, PhysicsModule, Sighting, SpaceModel } from '../aor/modules.ts';
import type { PhysicalState } from '../aor/physical-state.ts';
import type { Touch } from '../engine/touches.ts';
import { TunedWorld, type WorldOptions } from '../engine/world.ts';
import { Perception } from '../perception/perception.ts';
import { Connections } from '../synchronizer/connections.ts';
import { Synchronizer } from '../synchronizer/synchronizer.ts';
import { Forces, type ForceLaw } from './forces.ts';
import { loadWorld, saveWorld, type SavedWorld } from './saved-world.ts';
import { checkStiffness } from './stiffness.ts';

export function createPhysics2D(host: PhysicsHost, laws: readonly ForceLaw[] = []): PhysicsModule {
  return new Physics2D(host, laws);
}

class Physics2D implements PhysicsModule {
  private readonly host: PhysicsHost;
  private readonly laws: readonly ForceLaw[];
  // The size of the space is not known until `simulationInitialize`, which makes these.
  private world!: TunedWorld;
  private synchronizer!: Synchronizer;
  private perception!: Perception;
  private connections!: Connections;
  private forces!: Forces;
  private surveyedVersion = -1;

  constructor(host: PhysicsHost, laws: readonly ForceLaw[]) {
    this.host = host;
    this.laws = laws;
  }

  get contactCount(): number {
    return this.world.touches?.count ?? 0;
  }

  simulationInitialize(): void {
    this.build();
    this.synchronizer.fromAorToP2();
  }

  save(): SavedWorld {
    return saveWorld(this.world, this.connections);
  }

  load(saved: SavedWorld): void {
    this.build();
    loadWorld(this.world, this.synchronizer, this.connections, saved);
    this.updateSensors();
  }

  private build(): void {
    const { host } = this;
    this.world = new TunedWorld(worldOptionsOf(host.spaceModel));
    this.synchronizer = new Synchronizer(host, this.world);
    this.perception = new Perception(this.world, host.percepts);
    this.connections = new Connections(host, this.world);
    this.forces = new Forces(this.world, this.laws, host.spaceModel.metresPerUnit);
    this.world.admits = (agent, other) => this.perception.isInView(agent, other);
  }

  notifySimStepStart(): void {
    const { host, world, synchronizer } = this;
    synchronizer.fromAorToP2();
    this.updateSensors();
    world.touches?.beginStep();
    if (host.spaceModel.autoKinematics) {
      this.connections.fromAorToP2(synchronizer.layoutVersion);
      this.moveBodies();
      this.connections.fromP2ToAor();
    } else if (world.touches !== null) {
      world.findOverlaps();
    }
    this.perception.sense();
  }

  contacts(): Contact[] {
    const { touches } = this.world;
    const { metresPerUnit } = this.host.spaceModel;
    if (touches === null) return [];
    return touches
      .list()
      .map((touch) => this.contactOf(touch, touch.impulse * metresPerUnit, !touches.touchedBefore(touch.a, touch.b)));
  }

  endedContacts(): Contact[] {
    return this.world.touches?.listEnded().map((touch) => this.contactOf(touch, 0, false)) ?? [];
  }

  measure(agent: PhysicalState, perceived: PhysicalState, result: Sighting): void {
    this.perception.measure(agent, perceived, result);
  }

  private moveBodies(): void {
    const { host, world, synchronizer } = this;
    const { substeps, autoCollisionHandling, autoCollisionDetection } = host.spaceModel;
    for (let left = substeps; left > 0; left--) {
      host.stepAhead = (left - 1) / substeps;
      this.loadBodies(substeps, left);
      world.advance(host.dt / substeps, autoCollisionHandling);
      if (autoCollisionDetection && !autoCollisionHandling) world.findOverlaps();
      // The expressions of forces read the objects, so those must follow every substep.
      if (left > 1 && this.laws.length === 0) continue;
      synchronizer.fromP2ToAor();
      host.bodiesMoved();
    }
    synchronizer.clearForces();
  }

  private loadBodies(substeps: number, substepsLeft: number): void {
    const { connections, world } = this;
    const { dt } = this.host;
    for (const body of this.synchronizer.forced)
      world.loads.applyForce(body, body.force[0], body.force[1], body.angularForce);
    if (connections.joints.size > 0) {
      connections.load(dt / substeps, substepsLeft);
      if (substepsLeft === substeps) checkStiffness(connections.joints, dt, substeps);
    }
    if (this.laws.length > 0) this.forces.load(this.synchronizer.states, dt / substeps);
  }

  private updateSensors(): void {
    const { layoutVersion, states } = this.synchronizer;
    if (layoutVersion !== this.surveyedVersion) this.perception.survey(states);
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
    recordsTouches: space.autoCollisionDetection,
  };
}
