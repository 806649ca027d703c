// The mapping table: which attribute of an AOR object is which property of a p2 body, in what unit and which way.
// The world measures in space units, so positions cross unchanged. A row writes back only what the world changed:
// converting there and back would cost the last bits of a value that nobody touched.
import { Changed, massOf, type PhysicalState } from '../aor/physical-state.ts';
import { Field, Flag } from '../engine/body-table.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import type { TunedWorld } from '../engine/world.ts';
import { cosDeg, DEGREES_PER_RADIAN, RADIANS_PER_DEGREE, sinDeg } from '../math/angles.ts';
import { figureOf } from './figures.ts';
import type { Surfaces } from './materials.ts';

export interface Setting {
  readonly world: TunedWorld;
  readonly metresPerUnit: number;
  /** Whether collisions are detected or handled. */
  readonly hasCollisions: boolean;
  readonly surfaces: Surfaces;
}

type ToP2 = (state: PhysicalState, body: RigidBody, setting: Setting) => void;
/** Reads the body's record, which starts at `at` among the numbers of the body table. */
type ToAor = (state: PhysicalState, numbers: Float64Array, at: number, setting: Setting) => void;

export type Row = {
  readonly aor: string;
  /** In AOR, then in p2. */
  readonly unit: string;
  /** The bits of `PhysicalState.changed` that make the row run. */
  readonly on: number;
  readonly toP2: ToP2;
} & ({ readonly direction: 'AOR to p2' } | { readonly direction: 'both ways'; readonly toAor: ToAor });

/** A bit beside those of `Changed`, for the first transfer of a body. */
export const CREATED = Changed.everything + 1;

const ORIGIN = { x: 0, y: 0 };
/** A curve is given in the coordinates of the world, whatever the position of its object. */
const isInWorldFrame = ({ traits }: PhysicalState): boolean => traits.shape2D === 'curve';

/** By the name in p2. Rows run in this order: the position depends on the shape and the angle. */
export const MAPPING = {
  id: {
    aor: 'id',
    unit: 'none',
    direction: 'AOR to p2',
    on: CREATED,
    toP2(state, body) {
      body.id = state.owner.$id;
    },
  },
  shapes: {
    aor: 'shape2D, width, height, points, curve, inertia, fixedRotation, physicsType',
    unit: 'space units',
    direction: 'AOR to p2',
    on: Changed.shape,
    toP2(state, body, { hasCollisions }) {
      const { physicsType } = state.traits;
      const isMaterial = physicsType !== 'IMMATERIAL' && physicsType !== 'PHANTOM';
      const isDriven = physicsType === 'KINEMATIC' && !isInWorldFrame(state);
      const figure = figureOf(state, hasCollisions && isMaterial);
      body.fixedRotation = state.traits.fixedRotation;
      body.setFigure(figure, isDriven ? 'driven' : physicsType === 'INFINITE_MASS' ? 'fixed' : 'free', isMaterial);
      body.isSelective = state.type.senses?.collidesWithPerceived ?? false;
    },
  },
  mass: {
    aor: 'm',
    unit: 'kg; 0 counts as 1',
    direction: 'AOR to p2',
    on: Changed.mass,
    toP2({ traits }, body) {
      body.mass = massOf(traits);
      body.updateMassProperties();
    },
  },
  surface: {
    aor: 'materialType, restitution, friction, belt',
    unit: 'none; the belt in m/s, space units/s',
    direction: 'AOR to p2',
    on: Changed.material,
    toP2({ traits }, body, { surfaces }) {
      body.surface = surfaces.of(traits);
    },
  },
  conduct: {
    aor: 'layer, sensor, maxSpeed',
    unit: 'none; the speed in m/s, space units/s',
    direction: 'AOR to p2',
    on: Changed.conduct,
    toP2({ traits }, body, { metresPerUnit }) {
      body.layer = traits.layer;
      body.maxSpeed = (traits.maxSpeed ?? 0) / metresPerUnit;
      body.mark(Flag.capped, traits.maxSpeed !== null);
      body.mark(Flag.sensor, traits.sensor);
    },
  },
  angle: {
    aor: 'rotZ',
    unit: 'degrees, radians',
    direction: 'both ways',
    on: Changed.rotZ | Changed.shape,
    toP2(state, body) {
      const rotZ = isInWorldFrame(state) ? 0 : state.rotZ;
      body.setAngle(rotZ * RADIANS_PER_DEGREE, cosDeg(rotZ), sinDeg(rotZ));
    },
    toAor(state, numbers, at) {
      const angle = numbers[at + Field.angle];
      if (state.rotZ * RADIANS_PER_DEGREE !== angle) state.rotZ = angle * DEGREES_PER_RADIAN;
    },
  },
  position: {
    aor: 'x, y',
    unit: "space units; the origin of a polygon's points, its centre of mass",
    direction: 'both ways',
    on: Changed.position | Changed.rotZ | Changed.shape,
    toP2(state, body) {
      const { x, y } = isInWorldFrame(state) ? ORIGIN : state;
      body.orient();
      body.position[0] = x + body.centroidOffsetX;
      body.position[1] = y + body.centroidOffsetY;
    },
    toAor(state, numbers, at, { world }) {
      if (numbers[at + Field.flags] & Flag.offCentre) return writeOrigin(state, world.bodies[state.slot]);
      state.x = numbers[at + Field.x];
      state.y = numbers[at + Field.y];
    },
  },
  velocity: {
    aor: 'vx, vy',
    unit: 'm/s, space units/s',
    direction: 'both ways',
    on: Changed.velocity | Changed.shape,
    toP2({ vx, vy }, body, { metresPerUnit }) {
      body.velocityX = body.isAtRest ? 0 : vx / metresPerUnit;
      body.velocityY = body.isAtRest ? 0 : vy / metresPerUnit;
    },
    toAor(state, numbers, at, { metresPerUnit }) {
      const vx = numbers[at + Field.velocityX];
      const vy = numbers[at + Field.velocityY];
      if (state.vx / metresPerUnit !== vx) state.vx = vx * metresPerUnit;
      if (state.vy / metresPerUnit !== vy) state.vy = vy * metresPerUnit;
    },
  },
  angularVelocity: {
    aor: 'omegaZ',
    unit: 'degrees/s, radians/s',
    direction: 'both ways',
    on: Changed.omegaZ | Changed.shape,
    toP2({ omegaZ }, body) {
      body.angularVelocity = body.isAtRest || body.fixedRotation ? 0 : omegaZ * RADIANS_PER_DEGREE;
    },
    toAor(state, numbers, at) {
      const angularVelocity = numbers[at + Field.angularVelocity];
      if (state.omegaZ * RADIANS_PER_DEGREE !== angularVelocity) state.omegaZ = angularVelocity * DEGREES_PER_RADIAN;
    },
  },
  acceleration: {
    aor: 'ax, ay, alphaZ',
    unit: 'm/s² and degrees/s², space units/s² and radians/s²',
    direction: 'AOR to p2',
    on: Changed.acceleration,
    toP2({ traits }, { record }, { metresPerUnit }) {
      record[Field.accelerationX] = traits.ax / metresPerUnit;
      record[Field.accelerationY] = traits.ay / metresPerUnit;
      record[Field.angularAcceleration] = traits.fixedRotation ? 0 : traits.alphaZ * RADIANS_PER_DEGREE;
    },
  },
  force: {
    aor: 'applyForce, applyTorque',
    unit: 'N and N m, with space units for metres',
    direction: 'AOR to p2',
    on: Changed.load,
    toP2({ load }, body, { metresPerUnit }) {
      if (load === null) return;
      body.force = [load.fx / metresPerUnit, load.fy / metresPerUnit];
      body.angularForce = load.torque / (metresPerUnit * metresPerUnit);
    },
  },
} as const satisfies Record<string, Row>;

/** The rows that go both ways, as straight code: this runs for every movable body in every step. */
export function writeBack(state: PhysicalState, numbers: Float64Array, at: number, setting: Setting): void {
  MAPPING.angle.toAor(state, numbers, at);
  MAPPING.position.toAor(state, numbers, at, setting);
  MAPPING.velocity.toAor(state, numbers, at, setting);
  MAPPING.angularVelocity.toAor(state, numbers, at);
}

function writeOrigin(state: PhysicalState, body: RigidBody): void {
  body.orient();
  const { topology } = body.world;
  const [x, y] = body.position;
  const { centroidOffsetX: offsetX, centroidOffsetY: offsetY } = body;
  state.x = topology.wrapX(topology.wrapX(state.x + offsetX) === x ? state.x : x - offsetX);
  state.y = topology.wrapY(topology.wrapY(state.y + offsetY) === y ? state.y : y - offsetY);
}
