// A physics module on a bare host: bodies and steps, with no kernel, compiler or rules.
import { Percepts } from '../../src/aor/agents/percepts.ts';
import { Clock } from '../../src/aor/common/clock.ts';
import type { Sighting, SpaceModel } from '../../src/aor/common/space-model.ts';
import { Connectors } from '../../src/aor/entities/connectors.ts';
import type { ObjectType } from '../../src/aor/entities/object.ts';
import type { PhysicalObject } from '../../src/aor/entities/physical-object.ts';
import { DEFAULT_TRAITS, PhysicalState, type Traits } from '../../src/aor/entities/physical-state.ts';
import type { Senses } from '../../src/aor/entities/types.ts';
import type { ModuleHost, PhysicsModule } from '../../src/aor/modules.ts';
import { Random, seededGenerator } from '../../src/math/random.ts';
import { createPhysics2D } from '../../src/physics2d/index.ts';

export const G = 9.81;
export const ELASTIC = { restitution: 1, friction: 0 };

export type BodySpec = Partial<Traits & Pick<PhysicalState, 'x' | 'y' | 'vx' | 'vy' | 'rotZ' | 'omegaZ'>> & {
  senses?: Partial<Senses>;
  typeIndex?: number;
  clamp?: (state: PhysicalState) => void;
};

export type SceneSpec = Partial<SpaceModel> & { dt?: number };

const OPEN_TABLE: SpaceModel = {
  kind: 'plane',
  geometry: 'Euclidean',
  xMax: 100,
  yMax: 100,
  zMax: 0,
  gravity: 0,
  metresPerUnit: 1,
  origin: 1,
  autoKinematics: true,
  autoCollisionDetection: true,
  autoCollisionHandling: true,
  border: 'open',
  borderRestitution: 1,
  borderFriction: 0,
  hasAorslDefaults: true,
  substeps: 1,
  integrator: 'verlet',
  engine: 'aorsim',
};

export class Scene {
  readonly spaceModel: SpaceModel;
  readonly dt: number;
  readonly clock: Clock;
  readonly percepts = new Percepts();
  readonly physics: PhysicsModule;
  readonly connectors = new Connectors();
  readonly random = new Random(seededGenerator(1, 'run'));
  readonly warnings = { warn() {} };
  readonly space = { forgetPositions() {} };
  readonly population = { bodiesVersion: 0, bodies: () => this.states };
  private states: PhysicalState[] = [];
  private steps = 0;

  constructor({ dt = 0.01, ...space }: SceneSpec = {}) {
    this.spaceModel = { ...OPEN_TABLE, ...space };
    this.dt = dt;
    this.clock = new Clock(dt, Infinity);
    this.physics = createPhysics2D(this as unknown as ModuleHost);
  }

  bodies(): readonly PhysicalState[] {
    return this.states;
  }

  /** A rectangle, unless the spec says otherwise. */
  add(spec: BodySpec): PhysicalState {
    const {
      x = 0,
      y = 0,
      vx = 0,
      vy = 0,
      rotZ = 0,
      omegaZ = 0,

      senses,
      typeIndex,
      clamp,
      ...traits
    } = spec;
    const type = {
      index: typeIndex ?? 0,

      traits: { ...DEFAULT_TRAITS, ...traits },
      hasBounds: clamp !== undefined,
      senses: senses ? { perceives: null, occlusion: false, collidesWithPerceived: false, ...senses } : null,
    };
    const serial = this.population.bodiesVersion++;
    const owner = { $id: serial + 1, $place: 0, $clamp: () => clamp?.(state) };
    const state = new PhysicalState(owner as unknown as PhysicalObject, type as ObjectType);
    this.states.push(Object.assign(state, { x, y, vx, vy, rotZ, omegaZ, serial, isAlive: true }));
    return state;
  }

  ball(spec: BodySpec): PhysicalState {
    return this.add({ shape2D: 'circle', width: 1, ...spec });
  }

  wall(spec: BodySpec): PhysicalState {
    return this.add({ physicsType: 'INFINITE_MASS', ...spec });
  }

  destroy(state: PhysicalState): void {
    state.isAlive = false;
    this.states = this.states.filter((other) => other !== state);
    this.population.bodiesVersion++;
  }

  run(steps = 1, afterEach?: () => void): void {
    for (let i = 0; i < steps; i++) {
      if (this.steps === 0) this.physics.simulationInitialize?.({ spaceModel: this.spaceModel, objects: [] });
      this.percepts.beginStep();
      this.physics.notifySimStepStart?.(++this.steps);
      afterEach?.();
    }
  }

  /** Runs on, and returns how many contacts started. */
  countStarts(steps: number): number {
    let starts = 0;
    this.run(steps, () => (starts += this.physics.contacts().filter((contact) => contact.isNew).length));
    return starts;
  }

  sighting(agent: PhysicalState, perceived: PhysicalState): Sighting {
    const result = { distance: 0, ahead: 0, left: 0, dx: 0, dy: 0 };
    this.physics.measure(agent, perceived, result);
    return result;
  }
}

/** Uniform numbers from a fixed sequence. */
export function seededUniform(seed: number): (low: number, high: number) => number {
  let state = seed;
  return (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * state) / 2 ** 32;
  };
}

export function speedOf({ vx, vy }: PhysicalState): number {
  return Math.hypot(vx, vy);
}

export function expectNear(actual: number, expected: number, tolerance: number): void {
  expect(actual).toBeGreaterThanOrEqual(expected - tolerance);
  expect(actual).toBeLessThanOrEqual(expected + tolerance);
}
