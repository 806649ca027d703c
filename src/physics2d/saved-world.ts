// What the world carries from one step into the next, as the tables of a snapshot. The state stands apart from the
// solver's caches, which only the very build of the core that made them can use.
import { Spring } from '../aor/entities/connectors.ts';
import type { PhysicalObject } from '../aor/entities/physical-object.ts';
import type { PhysicalState } from '../aor/entities/physical-state.ts';
import { RELEASE } from '../diagnostics/release.ts';
import type { Touch } from '../engine/contact-set.ts';
import { Field, Flag, JointField, JointFlag } from '../engine/core/layout.ts';
import { coreVersion } from '../engine/instance.ts';
import { jointFlagsAt } from '../engine/joint-table.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import { cos, sin } from '../math/portable.ts';
import type { Link } from '../synchronizer/connections.ts';
import type { Mechanics } from './integrator.ts';

type Numbers<Names extends string> = Readonly<Record<Names, number>>;

/** In the world's units and about the centre of mass. The objects' own values would lose their last bits on the way. */
interface SavedBody extends Numbers<'x' | 'y' | 'vx' | 'vy' | 'angle' | 'spin' | 'ax' | 'ay' | 'spinRate'> {
  readonly object: PhysicalObject;
  readonly isHalted: boolean;
  /** Its object has yet to lose its accelerations. */
  readonly isNewlyHalted: boolean;
  /** It has been given its position since the last step, so it halts if that is on a border. Format 1 lacks it. */
  readonly isPlaced?: boolean;
}

type SavedTouch = Readonly<Record<'a' | 'b', PhysicalObject>> & Numbers<'x' | 'y' | 'nx' | 'ny' | 'impulse'>;

/** Its connector may have been destroyed since the last step. The cache still has the joint, so the table does too. */
interface SavedJoint {
  /** An object with a `Drive` stands for its wheels. */
  readonly connector: Link;
  /** Of a rod, a rope or a pulley: what it holds, which may lag behind the connector's. */
  readonly length: number | null;
  readonly wasHauled: boolean;
}

/** Format 1 has only the first three tables, and caches of its own under other names. */
export type SavedWorld = {
  bodies: SavedBody[];
  touches: SavedTouch[];
  joints: SavedJoint[];
  clock?: Numbers<'time'>[];
  caches?: { readonly solver: string; readonly image: Uint8Array }[];
};

const solverName = (): string => `${RELEASE} ${coreVersion()}`;
const objectOf = (body: RigidBody): PhysicalObject => (body.owner as PhysicalState).owner;

function saveBody(body: RigidBody): SavedBody {
  return {
    object: objectOf(body),
    x: body.read(Field.x),
    y: body.read(Field.y),
    vx: body.read(Field.vx),
    vy: body.read(Field.vy),
    angle: body.read(Field.angle),
    spin: body.read(Field.spin),
    ax: body.read(Field.lastingX),
    ay: body.read(Field.lastingY),
    spinRate: body.read(Field.lastingSpin),
    isHalted: body.is(Flag.halted),
    isNewlyHalted: body.is(Flag.newlyHalted),
    isPlaced: body.is(Flag.placed),
  };
}

function loadBody(body: RigidBody, saved: SavedBody): void {
  if (body.read(Field.angle) !== saved.angle) body.setAngle(saved.angle, cos(saved.angle), sin(saved.angle));
  body.write(Field.x, saved.x);
  body.write(Field.y, saved.y);
  body.write(Field.vx, saved.vx);
  body.write(Field.vy, saved.vy);
  body.write(Field.spin, saved.spin);
  body.write(Field.lastingX, saved.ax);
  body.write(Field.lastingY, saved.ay);
  body.write(Field.lastingSpin, saved.spinRate);
  body.mark(Flag.placed, saved.isPlaced === true);
  body.mark(Flag.halted, saved.isHalted);
  body.mark(Flag.newlyHalted, saved.isNewlyHalted);
  if (!saved.isHalted) return;
  body.write(Field.invMass, 0);
  body.write(Field.invInertia, 0);
}

function saveTouch({ a, b, x, y, normalX, normalY, impulse }: Touch): SavedTouch {
  return { a: objectOf(a), b: objectOf(b), x, y, nx: normalX, ny: normalY, impulse };
}

function loadTouch({ a, b, x, y, nx, ny, impulse }: SavedTouch, bodies: readonly RigidBody[]): Touch {
  return { a: bodies[a.$state.slot], b: bodies[b.$state.slot], x, y, normalX: nx, normalY: ny, impulse };
}

function saveJoints({ world, connections }: Mechanics): SavedJoint[] {
  const { numbers, flags } = world.joints;
  return connections.joints.map((connector, index) => ({
    connector,
    length: numbers[index * JointField.count + JointField.length],
    wasHauled: (flags[jointFlagsAt(index * JointField.count)] & JointFlag.hauled) !== 0,
  }));
}

/** Springs carry nothing from step to step, so they join the world with the next one, as new connectors do. */
function loadJoints({ world, connections }: Mechanics, saved: readonly SavedJoint[]): void {
  const joints = saved.filter(({ connector }) => !(connector instanceof Spring));
  connections.addJoints(joints.map(({ connector }) => connector));
  const { numbers, flags } = world.joints;
  joints.forEach(({ length, wasHauled }, index) => {
    numbers[index * JointField.count + JointField.length] = length ?? 0;
    if (wasHauled) flags[jointFlagsAt(index * JointField.count)] |= JointFlag.hauled;
  });
}

export function saveWorld(mechanics: Mechanics): SavedWorld {
  const { world } = mechanics;
  return {
    bodies: world.bodies.map(saveBody),
    touches: world.touches.list().map(saveTouch),
    joints: saveJoints(mechanics),
    clock: [{ time: world.time }],
    caches: [{ solver: solverName(), image: world.core.save() }],
  };
}

/** Into a new world. It gets the bodies of the last step: what rules have done since reaches it as it would have. */
export function loadWorld(mechanics: Mechanics, saved: SavedWorld): void {
  const { host, world, synchronizer } = mechanics;
  const states = saved.bodies.map(({ object }) => object.$state);
  // For a library module the world drops destroyed bodies at once, but their contacts have yet to end.
  const withDropped = new Set([...states, ...saved.touches.flatMap(({ a, b }) => [a.$state, b.$state])]);
  synchronizer.reinstate([...withDropped].sort((a, b) => a.serial - b.serial));
  world.touches.replace(saved.touches.map((touch) => loadTouch(touch, world.bodies)));
  if (withDropped.size > states.length) synchronizer.reinstate(states);
  saved.bodies.forEach((body, slot) => loadBody(world.bodies[slot], body));
  loadJoints(mechanics, saved.joints);
  world.time = saved.clock?.[0].time ?? host.clock.step * host.clock.dt;
  const cache = saved.caches?.find(({ solver }) => solver === solverName());
  if (cache) world.core.load(cache.image);
}
