// The mapping table: which attribute of an AOR object is which property of a p2 body, in what unit and which way.
// The world measures in space units, so positions cross unchanged. A row writes back only what the world changed:
// converting there and back would cost the last bits of a value that nobody touched.
import { MATERIALS } from '../aor/entities/materials.ts';
import { Changed, massOf, type PhysicalState } from '../aor/entities/physical-state.ts';
import { Field, Flag } from '../engine/core/layout.ts';
import { flagsAt, offsetOf, type RigidBody } from '../engine/rigid-body.ts';
import type { BridgedWorld } from '../engine/world.ts';
import { cosDeg, DEGREES_PER_RADIAN, RADIANS_PER_DEGREE, sinDeg } from '../math/angles.ts';
import { colliderOf } from './colliders.ts';

export interface Setting {
  readonly world: BridgedWorld;
  readonly metresPerUnit: number;
  /** Whether collisions are detected or handled. */
  readonly hasCollisions: boolean;
}

type ToP2 = (state: PhysicalState, body: RigidBody, setting: Setting) => void;
/** Reads a record of the body that starts at `at` in `numbers`: its own, or what it would be at some other instant. */
type ToAor = (state: PhysicalState, numbers: Float64Array, at: number, setting: Setting, flags: number) => void;

export type Row = {
  readonly aor: string;
  /** In AOR, then in p2. */
  readonly unit: string;
  /** The bits of `PhysicalState.changed` that make the row run. */
  readonly on: number;
  readonly toP2: ToP2;
} & (
  | { readonly direction: 'AOR to p2' }
  | { readonly direction: 'both ways'; readonly fields: readonly Field[]; readonly toAor: ToAor }
);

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
    aor: 'shape2D, width, height, points, curve, Part, inertia, physicsType',
    unit: 'space units',
    direction: 'AOR to p2',
    on: Changed.shape,
    toP2(state, body, { hasCollisions, world }) {
      const { physicsType } = state.traits;
      const isMaterial = physicsType !== 'IMMATERIAL' && physicsType !== 'PHANTOM';
      const isKinematic = physicsType === 'KINEMATIC' && !isInWorldFrame(state);
      const mobility = isKinematic ? 'kinematic' : physicsType === 'INFINITE_MASS' ? 'fixed' : 'free';
      body.setCollider(colliderOf(state, hasCollisions && isMaterial), mobility, isMaterial, world.pointSize);
      body.mark(Flag.selective, state.type.senses?.collidesWithPerceived ?? false);
    },
  },
  mass: {
    aor: 'm, density, inertia, fixedRotation',
    unit: 'kg; 0 counts as 1',
    direction: 'AOR to p2',
    on: Changed.mass | Changed.shape,
    toP2({ traits }, body, { metresPerUnit }) {
      const stated = typeof traits.inertia === 'number' ? traits.inertia / (metresPerUnit * metresPerUnit) : undefined;
      body.setMass(massOf(traits), traits.fixedRotation, stated);
    },
  },
  material: {
    aor: 'materialType, restitution, friction, staticFriction, belt',
    unit: 'none; the belt in m/s, space units/s',
    direction: 'AOR to p2',
    on: Changed.material,
    toP2({ traits: { materialType, restitution, friction, staticFriction, belt } }, body, { metresPerUnit }) {
      const material = MATERIALS[materialType ?? 'none'];
      body.write(Field.restitution, Math.max(0, restitution ?? material.restitution));
      body.write(Field.friction, Math.max(0, friction ?? material.friction));
      body.write(Field.staticFriction, staticFriction ?? NaN);
      body.write(Field.belt, belt / metresPerUnit);
      body.mark(Flag.statesRestitution, restitution !== null);
      body.mark(Flag.statesFriction, friction !== null);
      body.mark(Flag.hasMaterial, materialType !== null);
      body.mark(Flag.changed);
    },
  },
  conduct: {
    aor: 'layer, sensor, maxSpeed',
    unit: 'none; the speed in m/s, space units/s',
    direction: 'AOR to p2',
    on: Changed.conduct,
    toP2({ traits }, body, { metresPerUnit }) {
      if (traits.layer !== body.read(Field.layer) || traits.sensor !== body.is(Flag.sensor)) body.mark(Flag.changed);
      body.write(Field.layer, traits.layer);
      body.write(Field.maxSpeed, (traits.maxSpeed ?? 0) / metresPerUnit);
      body.mark(Flag.capped, traits.maxSpeed !== null);
      body.mark(Flag.sensor, traits.sensor);
    },
  },
  angle: {
    aor: 'rotZ',
    unit: 'degrees, radians',
    direction: 'both ways',
    on: Changed.rotZ | Changed.shape,
    fields: [Field.angle],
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
    fields: [Field.x, Field.y, Field.angle],
    toP2(state, body) {
      const { x, y } = isInWorldFrame(state) ? ORIGIN : state;
      const isOffCentre = body.is(Flag.offCentre);
      body.write(Field.x, isOffCentre ? x + body.centroidOffsetX : x);
      body.write(Field.y, isOffCentre ? y + body.centroidOffsetY : y);
      body.mark(Flag.moved);
    },
    toAor(state, numbers, at, { world }, flags) {
      if (flags & Flag.offCentre) return writeOrigin(state, numbers, at, world);
      state.x = numbers[at + Field.x];
      state.y = numbers[at + Field.y];
    },
  },
  velocity: {
    aor: 'vx, vy',
    unit: 'm/s, space units/s',
    direction: 'both ways',
    on: Changed.velocity | Changed.shape,
    fields: [Field.vx, Field.vy],
    toP2(state, { core, slot }, setting) {
      sendVelocity(state, core.bodies, offsetOf(slot), setting, core.bodyFlags[flagsAt(offsetOf(slot))]);
    },
    toAor(state, numbers, at, { metresPerUnit }) {
      const vx = numbers[at + Field.vx];
      const vy = numbers[at + Field.vy];
      if (state.vx / metresPerUnit !== vx) state.vx = vx * metresPerUnit;
      if (state.vy / metresPerUnit !== vy) state.vy = vy * metresPerUnit;
    },
  },
  angularVelocity: {
    aor: 'omegaZ',
    unit: 'degrees/s, radians/s',
    direction: 'both ways',
    on: Changed.omegaZ | Changed.shape,
    fields: [Field.spin],
    toP2({ omegaZ, traits }, body) {
      body.write(Field.spin, body.isAtRest || traits.fixedRotation ? 0 : omegaZ * RADIANS_PER_DEGREE);
    },
    toAor(state, numbers, at) {
      const spin = numbers[at + Field.spin];
      if (state.omegaZ * RADIANS_PER_DEGREE !== spin) state.omegaZ = spin * DEGREES_PER_RADIAN;
    },
  },
  acceleration: {
    aor: 'ax, ay, alphaZ',
    unit: 'm/s² and degrees/s², space units/s² and radians/s²',
    direction: 'AOR to p2',
    on: Changed.acceleration | Changed.shape,
    toP2({ traits }, body, { metresPerUnit }) {
      body.write(Field.lastingX, traits.ax / metresPerUnit);
      body.write(Field.lastingY, traits.ay / metresPerUnit);
      body.write(Field.lastingSpin, traits.fixedRotation ? 0 : traits.alphaZ * RADIANS_PER_DEGREE);
    },
  },
  force: {
    aor: 'applyForce, applyTorque',
    unit: 'N and N m, with space units for metres',
    direction: 'both ways',
    on: Changed.load,
    fields: [Field.forceX, Field.forceY, Field.torque],
    toP2({ load }, body, { metresPerUnit, world }) {
      if (load === null) return;
      body.write(Field.forceX, load.fx / metresPerUnit);
      body.write(Field.forceY, load.fy / metresPerUnit);
      body.write(Field.torque, load.torque / (metresPerUnit * metresPerUnit));
      world.applyForceTo(body);
    },
    toAor(state, numbers, at, { metresPerUnit }, flags) {
      const fx = numbers[at + Field.forceX] * metresPerUnit;
      const fy = numbers[at + Field.forceY] * metresPerUnit;
      const torque = numbers[at + Field.torque] * metresPerUnit * metresPerUnit;
      state.load = flags & Flag.forced ? { fx, fy, torque } : null;
    },
  },
} as const satisfies Record<string, Row>;

/** The row of the velocity, for a caller that has the body's record at hand. */
export function sendVelocity(
  { vx, vy }: PhysicalState,
  numbers: Float64Array,
  at: number,
  { metresPerUnit }: Setting,
  flags: number,
): void {
  const isAtRest = (flags & Flag.fixed) !== 0 && (flags & Flag.kinematic) === 0;
  numbers[at + Field.vx] = isAtRest ? 0 : vx / metresPerUnit;
  numbers[at + Field.vy] = isAtRest ? 0 : vy / metresPerUnit;
}

/** The rows of the motion, as straight code: this runs for every movable body in every step. */
export function writeMotion(
  state: PhysicalState,
  numbers: Float64Array,
  at: number,
  setting: Setting,
  flags: number,
): void {
  MAPPING.angle.toAor(state, numbers, at);
  MAPPING.position.toAor(state, numbers, at, setting, flags);
  MAPPING.velocity.toAor(state, numbers, at, setting);
  MAPPING.angularVelocity.toAor(state, numbers, at);
}

function writeOrigin(
  state: PhysicalState,
  numbers: Float64Array,
  at: number,
  { bodies, topology }: BridgedWorld,
): void {
  const [centroidX, centroidY] = bodies[state.slot].centroid;
  const [x, y, cos, sin] = [Field.x, Field.y, Field.cos, Field.sin].map((field) => numbers[at + field]);
  const [offsetX, offsetY] = [cos * centroidX - sin * centroidY, sin * centroidX + cos * centroidY];
  state.x = topology.wrapX(topology.wrapX(state.x + offsetX) === x ? state.x : x - offsetX);
  state.y = topology.wrapY(topology.wrapY(state.y + offsetY) === y ? state.y : y - offsetY);
}
