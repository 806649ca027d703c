// The mapping table: which attribute of an AOR object is which property of a p2 body, in what unit and which way.
// The world measures in space units, so positions cross unchanged. A row writes back only what the world changed:
// converting there and back would cost the last bits of a value that nobody touched.
import { Changed, type PhysicalState } from '../aor/physical-state.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import { cosDeg, DEGREES_PER_RADIAN, RADIANS_PER_DEGREE, sinDeg } from '../math/angles.ts';
import { figureOf } from './figures.ts';
import { surfaceOf } from './materials.ts';

export interface Setting {
  readonly metresPerUnit: number;
  /** Whether collisions are detected or handled. */
  readonly hasCollisions: boolean;
}

type Transfer = (state: PhysicalState, body: RigidBody, setting: Setting) => void;

export type Row = {
  readonly aor: string;
  /** In AOR, then in p2. */
  readonly unit: string;
  /** The bits of `PhysicalState.changed` that make the row run. */
  readonly on: number;
  readonly toP2: Transfer;
} & ({ readonly direction: 'AOR to p2' } | { readonly direction: 'both ways'; readonly toAor: Transfer });

/** A bit beside those of `Changed`, for the first transfer of a body. */
export const CREATED = Changed.everything + 1;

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
    aor: 'shape2D, width, height, points, physicsType',
    unit: 'space units',
    direction: 'AOR to p2',
    on: Changed.shape,
    toP2(state, body, { hasCollisions }) {
      const { physicsType, senses } = state.type;
      const isMaterial = physicsType === 'NORMAL' || physicsType === 'INFINITE_MASS';
      const figure = figureOf(state, hasCollisions && isMaterial);
      body.setFigure(figure, physicsType === 'INFINITE_MASS', body.world.pointGrain);
      body.isSolid = isMaterial && figure.size > 0;
      body.isSelective = senses?.collidesWithPerceived ?? false;
    },
  },
  mass: {
    aor: 'm',
    unit: 'kg; 0 counts as 1',
    direction: 'AOR to p2',
    on: Changed.mass,
    toP2({ traits }, body) {
      body.mass = traits.m > 0 ? traits.m : 1;
      body.updateMassProperties();
    },
  },
  surface: {
    aor: 'materialType, restitution, friction',
    unit: 'none',
    direction: 'AOR to p2',
    on: Changed.material,
    toP2({ traits }, body) {
      body.surface = surfaceOf(traits);
    },
  },
  angle: {
    aor: 'rotZ',
    unit: 'degrees, radians',
    direction: 'both ways',
    on: Changed.rotZ | Changed.shape,
    toP2({ rotZ }, body) {
      body.setAngle(rotZ * RADIANS_PER_DEGREE, cosDeg(rotZ), sinDeg(rotZ));
    },
    toAor(state, { angle }) {
      if (state.rotZ * RADIANS_PER_DEGREE !== angle) state.rotZ = angle * DEGREES_PER_RADIAN;
    },
  },
  position: {
    aor: 'x, y',
    unit: "space units; the origin of a polygon's points, its centre of mass",
    direction: 'both ways',
    on: Changed.position | Changed.rotZ | Changed.shape,
    toP2({ x, y }, body) {
      body.orient();
      body.position[0] = x + body.centroidOffsetX;
      body.position[1] = y + body.centroidOffsetY;
    },
    toAor(state, body) {
      if (body.isDisc || (body.centroidX === 0 && body.centroidY === 0)) {
        state.x = body.position[0];
        state.y = body.position[1];
      } else {
        writeOrigin(state, body);
      }
    },
  },
  velocity: {
    aor: 'vx, vy',
    unit: 'm/s, space units/s',
    direction: 'both ways',
    on: Changed.velocity | Changed.shape,
    toP2({ vx, vy }, { velocity, isFixed }, { metresPerUnit }) {
      velocity[0] = isFixed ? 0 : vx / metresPerUnit;
      velocity[1] = isFixed ? 0 : vy / metresPerUnit;
    },
    toAor(state, { velocity }, { metresPerUnit }) {
      if (state.vx / metresPerUnit !== velocity[0]) state.vx = velocity[0] * metresPerUnit;
      if (state.vy / metresPerUnit !== velocity[1]) state.vy = velocity[1] * metresPerUnit;
    },
  },
  angularVelocity: {
    aor: 'omegaZ',
    unit: 'degrees/s, radians/s',
    direction: 'both ways',
    on: Changed.omegaZ | Changed.shape,
    toP2({ omegaZ }, body) {
      body.angularVelocity = body.isFixed ? 0 : omegaZ * RADIANS_PER_DEGREE;
    },
    toAor(state, { angularVelocity }) {
      if (state.omegaZ * RADIANS_PER_DEGREE !== angularVelocity) state.omegaZ = angularVelocity * DEGREES_PER_RADIAN;
    },
  },
  acceleration: {
    aor: 'ax, ay, alphaZ',
    unit: 'm/s² and degrees/s², space units/s² and radians/s²',
    direction: 'AOR to p2',
    on: Changed.acceleration,
    toP2({ traits }, body, { metresPerUnit }) {
      body.accelerationX = traits.ax / metresPerUnit;
      body.accelerationY = traits.ay / metresPerUnit;
      body.angularAcceleration = traits.alphaZ * RADIANS_PER_DEGREE;
    },
  },
} as const satisfies Record<string, Row>;

/** The rows that go both ways, as straight code: this runs for every movable body in every step. */
export function writeBack(state: PhysicalState, body: RigidBody, setting: Setting): void {
  MAPPING.angle.toAor(state, body);
  MAPPING.position.toAor(state, body);
  MAPPING.velocity.toAor(state, body, setting);
  MAPPING.angularVelocity.toAor(state, body);
}

function writeOrigin(state: PhysicalState, body: RigidBody): void {
  body.orient();
  const { topology } = body.world;
  const [x, y] = body.position;
  const { centroidOffsetX: offsetX, centroidOffsetY: offsetY } = body;
  state.x = topology.wrapX(topology.wrapX(state.x + offsetX) === x ? state.x : x - offsetX);
  state.y = topology.wrapY(topology.wrapY(state.y + offsetY) === y ? state.y : y - offsetY);
}
