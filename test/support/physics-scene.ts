// A physics module on a bare host: bodies and steps, with no kernel, compiler or rules.
import type { ObjectType, Senses } from '../../src/aor/definition.ts';
import type { PhysicsHost, PhysicsModule, Sighting, SpaceModel } from '../../src/aor/modules.ts';
import { Percepts } from '../../src/aor/percepts.ts';
import type { PhysicalObject } from '../../src/aor/physical-object.ts';
import { DEFAULT_TRAITS, PhysicalState, type Traits } from '../../src/aor/physical-state.ts';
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
  substeps: 1,
  integrator: 'verlet',
  engine: 'aorsim',
};

export class Scene implements PhysicsHost {
  readonly spaceModel: SpaceModel;
  readonly dt: number;
  readonly percepts = new Percepts();
  readonly physics: PhysicsModule;
  readonly connectors = new Set<never>();
  readonly random = new Random(seededGenerator(1, 'run'));
  readonly ratesOfBodies = null;
  readonly connectorsVersion = 0;
  bodiesVersion = 0;
  stepAhead = 0;
  private states: PhysicalState[] = [];
  private steps = 0;

  constructor({ dt = 0.01, ...space }: SceneSpec = {}) {
    this.spaceModel = { ...OPEN_TABLE, ...space };
    this.dt = dt;
    this.physics = createPhysics2D(this);
  }

  bodies(): readonly PhysicalState[] {
    return this.states;
  }

  bodiesMoved(): void {}

  warn(): void {}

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
    const serial = this.bodiesVersion++;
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
    this.bodiesVersion++;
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
