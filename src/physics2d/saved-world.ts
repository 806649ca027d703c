// What the world carries from one step into the next, as the tables of a snapshot. All else follows from the objects.
import type { Connector } from '../aor/connectors.ts';
import type { PhysicalObject } from '../aor/physical-object.ts';
import type { PhysicalState } from '../aor/physical-state.ts';
import { Field, Flag } from '../engine/body-table.ts';
import { ContactPoints } from '../engine/contact-points.ts';
import type { Joint } from '../engine/joints/joint.ts';
import { Brace } from '../engine/joints/row.ts';
import { Tether } from '../engine/joints/tether.ts';
import type { Reactions } from '../engine/reactions.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import type { TunedWorld } from '../engine/world.ts';
import type { Connections } from '../synchronizer/connections.ts';
import type { Synchronizer } from '../synchronizer/synchronizer.ts';

type Numbers<Names extends string> = Readonly<Record<Names, number>>;

/** In the world's units and about the centre of mass. The objects' own values would lose their last bits on the way. */
interface SavedBody extends Numbers<'x' | 'y' | 'vx' | 'vy' | 'angle' | 'spin' | 'ax' | 'ay' | 'spinRate'> {
  readonly object: PhysicalObject;
  /** The last angle whose cosine and sine were worked out, and those. */
  readonly facing: number;
  readonly cos: number;
  readonly sin: number;
  readonly isHalted: boolean;
  /** Its object has yet to lose its accelerations. */
  readonly isNewlyHalted: boolean;
}

/** A border is its number, counter-clockwise from the bottom. */
type Party = PhysicalObject | number;
type Pair = Readonly<Record<'a' | 'b', Party>>;
type SavedPoint = Pair & Numbers<'armAX' | 'armAY' | 'armBX' | 'armBY' | 'normalImpulse' | 'tangentImpulse'>;
type SavedTouch = Pair & Numbers<'x' | 'y' | 'nx' | 'ny' | 'impulse'>;

interface SavedJoint {
  readonly connector: Connector;
  /** Of a rod, a rope or a pulley: what it holds, which may lag behind the connector's. */
  readonly length: number | null;
  readonly wasHauled: boolean;
  readonly impulses: readonly number[];
  readonly braceSoftnesses: readonly number[];
  readonly braceSpeeds: readonly number[];
}

export type SavedWorld = {
  bodies: SavedBody[];
  points: SavedPoint[];
  touches: SavedTouch[];
  reactions: ({ readonly body: Party } & Numbers<'ax' | 'ay'>)[];
  joints: SavedJoint[];
};

const partyOf = (body: RigidBody): Party => (body.isBorder ? -1 - body.serial : (body.owner as PhysicalState).owner);
const bracesOf = ({ rows }: Joint): Brace[] => rows.filter((row) => row instanceof Brace);

function saveBody(body: RigidBody, newlyHalted: ReadonlySet<RigidBody>): SavedBody {
  const { record } = body;
  return {
    object: (body.owner as PhysicalState).owner,
    x: record[Field.x],
    y: record[Field.y],
    vx: record[Field.velocityX],
    vy: record[Field.velocityY],
    angle: record[Field.angle],
    spin: record[Field.angularVelocity],
    ax: record[Field.accelerationX],
    ay: record[Field.accelerationY],
    spinRate: record[Field.angularAcceleration],
    facing: record[Field.orientedAngle],
    cos: record[Field.cos],
    sin: record[Field.sin],
    isHalted: body.is(Flag.halted),
    isNewlyHalted: newlyHalted.has(body),
  };
}

function loadBody(body: RigidBody, saved: SavedBody): void {
  const { record, world } = body;
  if (body.is(Flag.halted) !== saved.isHalted) world.setHalted(body, saved.isHalted);
  if (saved.isNewlyHalted) world.newlyHalted.push(body);
  body.setAngle(saved.facing, saved.cos, saved.sin);
  record[Field.x] = saved.x;
  record[Field.y] = saved.y;
  record[Field.velocityX] = saved.vx;
  record[Field.velocityY] = saved.vy;
  record[Field.angle] = saved.angle;
  record[Field.angularVelocity] = saved.spin;
  record[Field.accelerationX] = saved.ax;
  record[Field.accelerationY] = saved.ay;
  record[Field.angularAcceleration] = saved.spinRate;
}

function saveReactions(reactions: Reactions): SavedWorld['reactions'] {
  return reactions.bodies.map((body) => {
    return { body: partyOf(body), ax: reactions.of(body.offset, 0), ay: reactions.of(body.offset, 1) };
  });
}

function saveJoint([connector, joint]: readonly [Connector, Joint]): SavedJoint {
  return {
    connector,
    length: joint instanceof Tether ? joint.length : null,
    wasHauled: joint instanceof Tether && joint.wasHauled,
    impulses: joint.rows.map((row) => row.steadyImpulse),
    braceSoftnesses: bracesOf(joint).map((brace) => brace.softness),
    braceSpeeds: bracesOf(joint).map((brace) => brace.earlierSpeed),
  };
}

function loadJoint(joint: Joint, { length, wasHauled, impulses, braceSoftnesses, braceSpeeds }: SavedJoint): void {
  if (joint instanceof Tether) [joint.length, joint.wasHauled] = [length as number, wasHauled];
  joint.rows.forEach((row, i) => (row.steadyImpulse = impulses[i]));
  bracesOf(joint).forEach((brace, i) => ([brace.softness, brace.earlierSpeed] = [braceSoftnesses[i], braceSpeeds[i]]));
}

export function saveWorld(world: TunedWorld, { joints }: Connections): SavedWorld {
  const newlyHalted = new Set(world.newlyHalted);
  const { items, count } = world.solver.impulses.list(world.bodies);
  return {
    bodies: world.bodies.filter((body) => !body.isBorder).map((body) => saveBody(body, newlyHalted)),
    points: items.slice(0, count).map((point) => {
      const { armAX, armAY, armBX, armBY, steadyNormalImpulse: normalImpulse } = point;
      const [a, b, tangentImpulse] = [partyOf(point.a), partyOf(point.b), point.steadyTangentImpulse];
      return { a, b, armAX, armAY, armBX, armBY, normalImpulse, tangentImpulse };
    }),
    touches: (world.touches?.list() ?? []).map(({ a, b, x, y, normalX: nx, normalY: ny, impulse }) => {
      return { a: partyOf(a), b: partyOf(b), x, y, nx, ny, impulse };
    }),
    reactions: world.reactions === null ? [] : saveReactions(world.reactions),
    joints: [...joints].filter(([connector]) => connector.$isAlive).map(saveJoint),
  };
}

/** Into a new world. It gets the bodies of the last step: what rules have done since reaches it as it would have. */
export function loadWorld(
  world: TunedWorld,
  synchronizer: Synchronizer,
  connections: Connections,
  saved: SavedWorld,
): void {
  synchronizer.reinstate(saved.bodies.map(({ object }) => object.$state));
  world.newlyHalted.length = 0;
  saved.bodies.forEach((body, slot) => loadBody(world.bodies[slot], body));
  const bodyOf = (party: Party): RigidBody =>
    world.bodies[typeof party === 'number' ? saved.bodies.length + party : party.$state.slot];

  const points = new ContactPoints();
  for (const { a, b, armAX, armAY, armBX, armBY, normalImpulse, tangentImpulse } of saved.points) {
    const point = Object.assign(points.add(bodyOf(a), bodyOf(b)), { armAX, armAY, armBX, armBY });
    [point.steadyNormalImpulse, point.steadyTangentImpulse] = [normalImpulse, tangentImpulse];
  }
  world.solver.impulses.keep(points);
  for (const { a, b, x, y, nx, ny, impulse } of saved.touches)
    world.touches?.reinstate({ a: bodyOf(a), b: bodyOf(b), x, y, normalX: nx, normalY: ny, impulse });
  for (const { body, ax, ay } of saved.reactions) world.reactions?.add(bodyOf(body), ax, ay);
  for (const joint of saved.joints) loadJoint(connections.jointOf(joint.connector), joint);
}
