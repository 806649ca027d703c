// What the world carries from one step into the next, as the tables of a snapshot. The state stands apart from the
// solver's caches, which only the very build of the core that made them can use.
import type { Connector } from '../aor/connectors.ts';
import type { PhysicalObject } from '../aor/physical-object.ts';
import type { PhysicalState } from '../aor/physical-state.ts';
import { RELEASE } from '../diagnostics/release.ts';
import { Field, Flag, JointField, JointFlag } from '../engine/core/layout.ts';
import { coreVersion } from '../engine/instance.ts';
import { jointFlagsAt } from '../engine/joint-table.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import { cos, sin } from '../math/portable.ts';
import type { Mechanics } from './integrator.ts';

type Numbers<Names extends string> = Readonly<Record<Names, number>>;

/** In the world's units and about the centre of mass. The objects' own values would lose their last bits on the way. */
const BODY_FIELDS = {
  ...{ x: Field.x, y: Field.y, vx: Field.vx, vy: Field.vy, angle: Field.angle, spin: Field.spin },
  ...{ ax: Field.lastingX, ay: Field.lastingY, spinRate: Field.lastingSpin },
};

interface SavedBody extends Numbers<keyof typeof BODY_FIELDS> {
  readonly object: PhysicalObject;
  readonly isHalted: boolean;
  /** Its object has yet to lose its accelerations. */
  readonly isNewlyHalted: boolean;
}

type SavedTouch = Readonly<Record<'a' | 'b', PhysicalObject>> & Numbers<'x' | 'y' | 'nx' | 'ny' | 'impulse'>;

interface SavedJoint {
  readonly connector: Connector;
  /** Of a rod, a rope or a pulley: what it holds, which may lag behind the connector's. */
  readonly length: number | null;
  readonly wasHauled: boolean;
}

/** Format 1 has the same three tables, and caches of its own under other names. */
export type SavedWorld = {
  bodies: SavedBody[];
  touches: SavedTouch[];
  joints: SavedJoint[];
  caches?: { readonly solver: string; readonly image: Uint8Array }[];
};

const solverName = (): string => `${RELEASE} ${coreVersion()}`;
const objectOf = (body: RigidBody): PhysicalObject => (body.owner as PhysicalState).owner;

function saveBody(body: RigidBody): SavedBody {
  const numbers = Object.entries(BODY_FIELDS).map(([name, field]) => [name, body.read(field)]);
  const halting = { isHalted: body.is(Flag.halted), isNewlyHalted: body.is(Flag.newlyHalted) };
  return { object: objectOf(body), ...(Object.fromEntries(numbers) as Numbers<keyof typeof BODY_FIELDS>), ...halting };
}

function loadBody(body: RigidBody, saved: SavedBody): void {
  if (body.read(Field.angle) !== saved.angle) body.setAngle(saved.angle, cos(saved.angle), sin(saved.angle));
  for (const [name, field] of Object.entries(BODY_FIELDS)) body.write(field, saved[name as keyof typeof BODY_FIELDS]);
  body.mark(Flag.placed, false);
  body.mark(Flag.halted, saved.isHalted);
  body.mark(Flag.newlyHalted, saved.isNewlyHalted);
  if (!saved.isHalted) return;
  body.write(Field.invMass, 0);
  body.write(Field.invInertia, 0);
}

export function saveWorld({ world, connections }: Mechanics): SavedWorld {
  const { numbers, flags } = world.joints;
  const joints = connections.joints.map((connector, index) => ({
    connector,
    length: numbers[index * JointField.count + JointField.length],
    wasHauled: (flags[jointFlagsAt(index * JointField.count)] & JointFlag.hauled) !== 0,
  }));
  return {
    bodies: world.bodies.map(saveBody),
    touches: world.touches.list().map(({ a, b, x, y, normalX: nx, normalY: ny, impulse }) => {
      return { a: objectOf(a), b: objectOf(b), x, y, nx, ny, impulse };
    }),
    joints,
    caches: [{ solver: solverName(), image: world.core.save() }],
  };
}

/** Into a new world. It gets the bodies of the last step: what rules have done since reaches it as it would have. */
export function loadWorld({ world, synchronizer, connections }: Mechanics, saved: SavedWorld): void {
  synchronizer.reinstate(saved.bodies.map(({ object }) => object.$state));
  saved.bodies.forEach((body, slot) => loadBody(world.bodies[slot], body));
  const bodyOf = ({ $state }: PhysicalObject): RigidBody => world.bodies[$state.slot];
  world.touches.replace(
    saved.touches.map(({ a, b, x, y, nx, ny, impulse }) => ({
      a: bodyOf(a),
      b: bodyOf(b),
      x,
      y,
      normalX: nx,
      normalY: ny,
      impulse,
    })),
  );
  connections.add(saved.joints.map(({ connector }) => connector));
  const { numbers, flags } = world.joints;
  const byConnector = new Map(saved.joints.map((joint) => [joint.connector, joint]));
  connections.joints.forEach((connector, index) => {
    const { length, wasHauled } = byConnector.get(connector)!;
    numbers[index * JointField.count + JointField.length] = length ?? 0;
    if (wasHauled) flags[jointFlagsAt(index * JointField.count)] |= JointFlag.hauled;
  });
  const cache = saved.caches?.find(({ solver }) => solver === solverName());
  if (cache) world.core.load(cache.image);
}
