// Impacts that travel through bodies which touch, as in a Newton's cradle. The contacts that are closing bounce
// together, then those that this has made to close, and so on; so a symmetric impact stays symmetric.
// Joints and loaded or inelastic contacts take part in every wave, as rigid supports.
import { Field, Flag } from './body-table.ts';
import { restitutionOf, setPartingSpeed, Share } from './contact-law.ts';
import { ContactPoints, type ContactPoint } from './contact-points.ts';
import { ContactRows } from './contact-rows.ts';
import { Islands } from './islands.ts';
import type { JointBlock } from './joints/block.ts';
import type { RigidBody } from './rigid-body.ts';
import type { TunedWorld } from './world.ts';

/** A group of more contacts than this is a heap, and its impacts are solved all at once. */
const LARGEST_GROUP = 256;
/** A group gets about this many contacts times waves. What still closes then is solved all at once. */
const WAVE_WORK = LARGEST_GROUP * LARGEST_GROUP;
const MOST_WAVES = 1000;
/** A contact is a support if its load in a step is above this share of the resting speed: a tenth of a weight. */
const SUPPORTING = 0.05;
/** Speeds below this share of the first impact's are rounding. */
const STILL = 1e-7;
/** The most that a body is moved back in time, as a share of its grain. Its centre then stays on its side of a wall. */
const FARTHEST_SHIFT = 0.9;

const isJointed = ({ a, b }: ContactPoint): boolean => a.is(Flag.jointed) || b.is(Flag.jointed);
/** Bodies that hang side by side count as touching across a hair's gap, which a blow crosses in far less than a step. */
const isClosed = (point: ContactPoint): boolean =>
  point.gap <= (isJointed(point) ? Share.leastMargin : Share.skin) * point.grain;
const isStriking = (point: ContactPoint): boolean => point.isImpact && point.partingSpeed > 0;
const restingSpeedOf = ({ a, b }: ContactPoint): number =>
  Math.max(a.record[Field.restingSpeed], b.record[Field.restingSpeed]);

function isSupport(point: ContactPoint): boolean {
  const { a, b, steadyNormalImpulse } = point;
  const load = steadyNormalImpulse * Math.max(a.invMass, b.invMass);
  return load > SUPPORTING * restingSpeedOf(point) || restitutionOf(a, b) === 0;
}

/** Whether an impact elsewhere could make it bounce in turn. */
const isIdle = (point: ContactPoint): boolean => !isStriking(point) && !isSupport(point);

export class ImpactWaves {
  private readonly world: TunedWorld;
  private readonly rows = new ContactRows();
  private readonly islands = new Islands();
  private readonly wave = new ContactPoints();

  constructor(world: TunedWorld) {
    this.world = world;
  }

  /** For points with parting speeds, which it brings up to date. True if it has changed any body. */
  pass({ items, count }: ContactPoints, blocks: readonly JointBlock[], dt: number): boolean {
    if (!mayTravel(items, count)) return false;
    const closed = items.slice(0, count).filter(isClosed);
    const bodies = this.rows.enlist({ items: closed, count: closed.length }, blocks);
    this.islands.split({ items: closed, count: closed.length }, bodies.length, blocks);
    for (const body of bodies) body.solverIndex = -1;
    const { order, ends, jointed } = this.islands;
    const struck = new Set<RigidBody>();
    for (let island = 0, from = 0; island < ends.length; from = ends.items[island++]) {
      const [size, joints] = [ends.items[island] - from, jointed.get(island) ?? []];
      if (size > LARGEST_GROUP || (size < 2 && joints.length === 0)) continue;
      const group = Array.from(order.subarray(from, from + size), (index) => closed[index]);
      if (!group.some(isStriking) || !group.some((point) => isIdle(point) || isJointed(point))) continue;
      for (const body of this.resolve(group, joints, dt)) struck.add(body);
    }
    if (struck.size === 0) return false;
    for (let i = 0; i < count; i++) if (struck.has(items[i].a) || struck.has(items[i].b)) setPartingSpeed(items[i], dt);
    return true;
  }

  private resolve(group: readonly ContactPoint[], blocks: readonly JointBlock[], dt: number): RigidBody[] {
    const members = [...group.flatMap(({ a, b }) => [a, b]), ...blocks.flatMap((block) => block.bodies)];
    const bodies = [...new Set(members)].filter((body) => body.isMovable);
    const strikes = group.filter(isStriking);
    const still = STILL * Math.max(...strikes.map((point) => -point.normalSpeed()));
    const age = Math.min(...strikes.map((point) => Math.max(0, point.gap / point.normalSpeed())));
    const before = bodies.map(({ velocityX, velocityY, angularVelocity }) => [velocityX, velocityY, angularVelocity]);
    const speeds = group.map((point) => point.normalSpeed());
    // Velocities are those of half a step ago. Only at the instant of the positions does a bounce keep the energy.
    for (const body of bodies) this.world.accelerate(body.offset, dt / 2);
    const mostWaves = Math.min(MOST_WAVES, WAVE_WORK / group.length);
    for (let wave = 0; wave < mostWaves && this.gatherWave(group, still); wave++) this.solveWave(blocks);
    for (const body of bodies) this.world.accelerate(body.offset, -dt / 2);
    if (backdate(bodies, before, age))
      group.forEach((point, i) => (point.gap += (point.normalSpeed() - speeds[i]) * age));
    return bodies;
  }

  /** False if nothing is left to bounce. */
  private gatherWave(group: readonly ContactPoint[], still: number): boolean {
    let bounces = false;
    this.wave.count = 0;
    for (const point of group) {
      const speed = point.normalSpeed();
      const threshold = Math.max(still, restingSpeedOf(point));
      const holds = !isStriking(point) && isSupport(point);
      if (speed > (holds ? threshold : -threshold)) continue;
      const copy = this.wave.addCopy(point);
      copy.partingSpeed = holds ? 0 : -restitutionOf(point.a, point.b) * speed;
      bounces ||= !holds;
    }
    return bounces;
  }

  private solveWave(blocks: readonly JointBlock[]): void {
    const { rows, wave } = this;
    for (const block of blocks) block.beginImpact();
    rows.enlist(wave, blocks);
    rows.solveVelocities(wave);
    for (const block of blocks) block.endImpact();
    for (let i = 0; i < wave.count; i++) if (wave.items[i].impulse > 0) this.world.touches?.record(wave.items[i]);
  }
}

/** A quick test that spares a gas, and a heap at rest, all further work. */
function mayTravel(points: readonly ContactPoint[], count: number): boolean {
  let hasStrike = false;
  for (let i = 0; i < count && !hasStrike; i++) hasStrike = isStriking(points[i]);
  for (let i = 0; i < count && hasStrike; i++) {
    if (isClosed(points[i]) && (isIdle(points[i]) || isJointed(points[i]))) return true;
  }
  return false;
}

/**
 * Moves the bodies to where they would be had their velocities changed `age` ago, when they met. False, with nothing
 * moved, if that is so far that a body could pass through a wall.
 */
function backdate(bodies: readonly RigidBody[], before: readonly number[][], age: number): boolean {
  const shifts = bodies.map(({ velocityX, velocityY, angularVelocity }, i) =>
    [velocityX, velocityY, angularVelocity].map((speed, axis) => (speed - before[i][axis]) * age),
  );
  const isShort = ([x, y, turn]: number[], i: number): boolean =>
    Math.abs(x) + Math.abs(y) + Math.abs(turn) * bodies[i].boundingRadius <= FARTHEST_SHIFT * bodies[i].grain;
  if (!shifts.every(isShort)) return false;
  bodies.forEach((body, i) => {
    body.position[0] += shifts[i][0];
    body.position[1] += shifts[i][1];
    body.angle += shifts[i][2];
  });
  return true;
}
