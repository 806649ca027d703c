// Projected Gauss-Seidel on flat arrays: a row for each contact point, with its normal and its friction.
// Velocities are solved without any bias, and overlap is undone by moving bodies, so it never turns into speed.
import { Bound, bounded, withRoom } from '../math/int-list.ts';
import { Field, Push } from './body-table.ts';
import { frictionOf, Share, UNCONSTRAINED } from './contact-law.ts';
import type { ContactPoint, PointList } from './contact-points.ts';
import { Islands } from './islands.ts';
import type { JointBlock } from './joints/block.ts';
import { Motion, TOLERANCE } from './motions.ts';
import type { RigidBody } from './rigid-body.ts';
import { RowSchedule } from './row-schedule.ts';

/** A lever is the cross product of a body's arm with the normal or with the tangent, which is to its left. */
const enum Row {
  normalX,
  normalY,
  tangentLeverA,
  tangentLeverB,
  normalMass,
  tangentMass,
  friction,
  target,
  normalImpulse,
  tangentImpulse,
  size,
}

/** The rest of a row. A sweep skips it for a round one, and it lies apart so that a heap of discs fits into the cache. */
const enum Extra {
  normalLeverA,
  normalLeverB,
  /** How fast the surfaces slip along the tangent while the bodies rest. */
  belt,
  size,
}

/** Where the two bodies of a row are in `motions`, and its `Kind`. It has the size of `Extra`, so one offset serves both. */
const enum Link {
  a,
  b,
  kind,
  size,
}

const enum Kind {
  /** Two discs without a belt: all of `Extra` is 0. */
  round,
  point,
  /** This row and the one before it are the two ends of an edge, whose normals are solved together. */
  edgeEnd,
}

/** For a row that ends an edge: its `response` to itself, that of the row before it, and theirs to each other. */
const enum EdgeResponse {
  own,
  other,
  mutual,
  size,
}

/** An island gets about this many row updates, within the two bounds on its sweeps; small ones thus converge. */
const VELOCITY_WORK = 8000;
const FEWEST_SWEEPS = 10;
const MOST_SWEEPS = 100;
/** Joints alone are solved exactly, and need sweeps only to find which ropes are taut. */
const JOINT_SWEEPS = 20;
/** Undoing overlap needs no precision, and gets this share of the sweeps. */
const PUSH_EFFORT = 0.3;
/** The share of an overlap that is undone in one step. */
const PUSH_RATE = 0.4;
/** Two points whose levers differ by less than this share of the grain are too close to be solved together. */
const SHORTEST_EDGE = 1e-3;

export class ContactRows {
  private readonly bodies: RigidBody[] = [];
  private readonly islands = new Islands();
  private readonly schedule = new RowSchedule();
  private blocks: readonly JointBlock[] = [];
  private motions = new Float64Array(0);
  private rows = new Float64Array(0);
  private edges = new Float64Array(0);
  private extras = new Float64Array(0);
  private links = new Int32Array(0);

  /** Takes in the bodies of the points and the joints, and returns them. */
  enlist({ items: points, count }: PointList, blocks: readonly JointBlock[]): readonly RigidBody[] {
    const { bodies } = this;
    bodies.length = 0;
    for (let i = 0; i < count; i++) {
      const { a, b } = points[i];
      if (a.solverIndex < 0) a.solverIndex = bodies.push(a) - 1;
      if (b.solverIndex < 0) b.solverIndex = bodies.push(b) - 1;
    }
    this.blocks = blocks;
    for (const block of blocks) {
      for (const body of block.bodies) if (body.solverIndex < 0) body.solverIndex = bodies.push(body) - 1;
    }
    return bodies;
  }

  /** Gives the enlisted bodies velocities that obey each point's parting speed, Coulomb's law and the joints. */
  solveVelocities(points: PointList): void {
    const { count, items } = points;
    this.islands.split(points, this.bodies.length, this.blocks);
    this.schedule.arrange(this.islands, count, this.bodies.length);
    const rowOf = this.schedule.rows;
    this.loadVelocities();
    this.rows = withRoom(this.rows, count * Row.size);
    this.extras = withRoom(this.extras, count * Extra.size);
    this.links = withRoom(this.links, count * Link.size);
    for (let i = 0; i < count; i++) {
      this.setUp(rowOf[i], items[i]);
      if (i > 0 && items[i].sharesBodiesWith(items[i - 1])) this.joinEdge(rowOf[i], items[i - 1], items[i]);
    }
    for (const block of this.blocks) block.attach(this.motions, this.bodies.length * Motion.size);
    for (const body of this.bodies) body.solverIndex = -1;
    this.relaxIslands(false);
    for (let i = 0; i < count; i++) this.readImpulses(rowOf[i], items[i]);
    this.storeVelocities();
  }

  /** After `solveVelocities`: sets each body's push, which undoes part of the overlap left at the end of the step. */
  solveOverlaps({ count, items }: PointList, dt: number, pushes: Float64Array): void {
    const { rows, motions, bodies } = this;
    const rowOf = this.schedule.rows;
    for (let i = 0; i < count; i++) {
      const point = items[i];
      const at = bounded(rowOf[i] * Row.size);
      const opening = (point.normalSpeed() + (point.gapAcceleration * dt) / 2) * dt;
      const depth = -(point.gap + opening) - Share.slop * point.grain;
      // An impact that is still to come must arrive unhindered, or the push would add to its energy.
      const greatest = point.partingSpeed === UNCONSTRAINED ? 0 : Share.greatestPush * point.grain;
      rows[at + Row.target] = depth > 0 ? Math.min(PUSH_RATE * depth, greatest) : depth;
      rows[at + Row.friction] = rows[at + Row.normalImpulse] = rows[at + Row.tangentImpulse] = 0;
    }
    for (const block of this.blocks) block.beginPush();
    for (let at = 0; at < bodies.length * Motion.size; at += Motion.size) {
      motions[at + Motion.x] = motions[at + Motion.y] = motions[at + Motion.spin] = 0;
    }
    this.relaxIslands(true);
    for (let i = 0, at = 0; i < bodies.length; i++, at += Motion.size) {
      const push = bodies[i].slot * Push.size;
      pushes[push + Push.x] = motions[at + Motion.x];
      pushes[push + Push.y] = motions[at + Motion.y];
      pushes[push + Push.angle] = motions[at + Motion.spin];
    }
  }

  private loadVelocities(): void {
    const { bodies } = this;
    // One more record stands for the world, at which joints may end.
    const ground = bodies.length * Motion.size;
    const motions = (this.motions = withRoom(this.motions, ground + Motion.size)).fill(0, ground, ground + Motion.size);
    for (let i = 0, at = 0; i < bodies.length; i++, at += Motion.size) {
      const body = bodies[i];
      motions[at + Motion.x] = body.record[Field.velocityX];
      motions[at + Motion.y] = body.record[Field.velocityY];
      motions[at + Motion.spin] = body.angularVelocity;
      motions[at + Motion.invMass] = body.invMass;
      motions[at + Motion.invInertia] = body.invInertia;
    }
  }

  private storeVelocities(): void {
    const { bodies, motions } = this;
    for (let i = 0, at = 0; i < bodies.length; i++, at += Motion.size) {
      const body = bodies[i];
      if (!body.isMovable) continue;
      body.record[Field.velocityX] = motions[at + Motion.x];
      body.record[Field.velocityY] = motions[at + Motion.y];
      body.angularVelocity = motions[at + Motion.spin];
    }
  }

  private setUp(row: number, point: ContactPoint): void {
    const { rows, extras, links } = this;
    const { a, b, normalX, normalY, armAX, armAY, armBX, armBY } = point;
    const at = bounded(row * Row.size);
    const link = bounded(row * Link.size);
    // The arm of a disc lies along the normal. Rounding must not make a frictionless one spin.
    const normalA = (extras[link + Extra.normalLeverA] = a.isDisc ? 0 : armAX * normalY - armAY * normalX);
    const normalB = (extras[link + Extra.normalLeverB] = b.isDisc ? 0 : armBX * normalY - armBY * normalX);
    const tangentA = (rows[at + Row.tangentLeverA] = armAX * normalX + armAY * normalY);
    const tangentB = (rows[at + Row.tangentLeverB] = armBX * normalX + armBY * normalY);
    const belt = (extras[link + Extra.belt] = a.surface.belt + b.surface.belt);
    const invMass = a.invMass + b.invMass;
    const normalYield = invMass + a.invInertia * normalA * normalA + b.invInertia * normalB * normalB;
    const tangentYield = invMass + a.invInertia * tangentA * tangentA + b.invInertia * tangentB * tangentB;
    rows[at + Row.normalX] = normalX;
    rows[at + Row.normalY] = normalY;
    rows[at + Row.normalMass] = invMass > 0 ? 1 / normalYield : 0;
    rows[at + Row.tangentMass] = invMass > 0 ? 1 / tangentYield : 0;
    rows[at + Row.friction] = frictionOf(a, b);
    rows[at + Row.target] = point.partingSpeed;
    rows[at + Row.normalImpulse] = point.steadyNormalImpulse;
    rows[at + Row.tangentImpulse] = point.steadyTangentImpulse;
    links[link + Link.a] = a.solverIndex * Motion.size;
    links[link + Link.b] = b.solverIndex * Motion.size;
    links[link + Link.kind] = a.isDisc && b.isDisc && belt === 0 ? Kind.round : Kind.point;
    this.applyImpulse(row, point.steadyNormalImpulse, point.steadyTangentImpulse);
  }

  /** One at a time, the two ends of an edge would rock a box from one to the other for many sweeps. */
  private joinEdge(row: number, first: ContactPoint, second: ContactPoint): void {
    const { rows, extras, links } = this;
    const link = row * Link.size;
    const before = link - Link.size;
    if ((links[before + Link.kind] as Kind) !== Kind.point) return;
    if (first.normalX !== second.normalX || first.normalY !== second.normalY) return;
    if (first.partingSpeed === UNCONSTRAINED || second.partingSpeed === UNCONSTRAINED) return;
    const length = Math.abs(extras[link + Extra.normalLeverA] - extras[before + Extra.normalLeverA]);
    if (length < SHORTEST_EDGE * first.grain || first.a.invInertia + first.b.invInertia === 0) return;
    links[link + Link.kind] = Kind.edgeEnd;
    const edges = (this.edges = withRoom(this.edges, (row + 1) * EdgeResponse.size));
    edges[row * EdgeResponse.size + EdgeResponse.own] = this.response(row, row);
    edges[row * EdgeResponse.size + EdgeResponse.other] = this.response(row - 1, row - 1);
    edges[row * EdgeResponse.size + EdgeResponse.mutual] = this.response(row, row - 1);
    // With no mass, a sweep leaves their normals to `solveEdge`.
    rows[row * Row.size + Row.normalMass] = rows[(row - 1) * Row.size + Row.normalMass] = 0;
  }

  /** Solves the normals of `row` and the row before it exactly, and returns by how much their impulses changed. */
  private solveEdge(row: number): number {
    const { rows, edges } = this;
    const own = edges[row * EdgeResponse.size + EdgeResponse.own];
    const other = edges[row * EdgeResponse.size + EdgeResponse.other];
    const mutual = edges[row * EdgeResponse.size + EdgeResponse.mutual];
    const ownAt = row * Row.size + Row.normalImpulse;
    const otherAt = ownAt - Row.size;
    const ownNeed = this.shortfall(row) + own * rows[ownAt] + mutual * rows[otherAt];
    const otherNeed = this.shortfall(row - 1) + other * rows[otherAt] + mutual * rows[ownAt];
    const determinant = own * other - mutual * mutual;
    const otherPushes = own * otherNeed - mutual * ownNeed > 0;
    const ownImpulse = Math.max(0, otherPushes ? (other * ownNeed - mutual * otherNeed) / determinant : ownNeed / own);
    const otherImpulse = Math.max(0, (otherNeed - mutual * ownImpulse) / other);
    const change = Math.abs(ownImpulse - rows[ownAt]) + Math.abs(otherImpulse - rows[otherAt]);
    this.applyImpulse(row, ownImpulse - rows[ownAt], 0);
    this.applyImpulse(row - 1, otherImpulse - rows[otherAt], 0);
    rows[ownAt] = ownImpulse;
    rows[otherAt] = otherImpulse;
    return change;
  }

  /** The parting speed at one row that a unit impulse at another gives. Both have the same bodies and normal. */
  private response(row: number, other: number): number {
    const { extras, links, motions } = this;
    const link = bounded(row * Link.size);
    const a = bounded(links[link + Link.a]);
    const b = bounded(links[link + Link.b]);
    const leversA = extras[link + Extra.normalLeverA] * extras[other * Extra.size + Extra.normalLeverA];
    const leversB = extras[link + Extra.normalLeverB] * extras[other * Extra.size + Extra.normalLeverB];
    const turning = leversA * motions[a + Motion.invInertia] + leversB * motions[b + Motion.invInertia];
    return motions[a + Motion.invMass] + motions[b + Motion.invMass] + turning;
  }

  /** By how much the bodies part too slowly at a row. */
  private shortfall(row: number): number {
    const { rows, extras, links, motions } = this;
    const at = bounded(row * Row.size);
    const link = bounded(row * Link.size);
    const a = bounded(links[link + Link.a]);
    const b = bounded(links[link + Link.b]);
    const speed =
      (motions[b + Motion.x] - motions[a + Motion.x]) * rows[at + Row.normalX] +
      (motions[b + Motion.y] - motions[a + Motion.y]) * rows[at + Row.normalY] +
      motions[b + Motion.spin] * extras[link + Extra.normalLeverB] -
      motions[a + Motion.spin] * extras[link + Extra.normalLeverA];
    return rows[at + Row.target] - speed;
  }

  private applyImpulse(row: number, normal: number, tangent: number): void {
    const { rows, extras, links, motions } = this;
    const at = bounded(row * Row.size);
    const link = bounded(row * Link.size);
    const a = bounded(links[link + Link.a]);
    const b = bounded(links[link + Link.b]);
    const x = normal * rows[at + Row.normalX] - tangent * rows[at + Row.normalY];
    const y = normal * rows[at + Row.normalY] + tangent * rows[at + Row.normalX];
    const torqueA = normal * extras[link + Extra.normalLeverA] + tangent * rows[at + Row.tangentLeverA];
    const torqueB = normal * extras[link + Extra.normalLeverB] + tangent * rows[at + Row.tangentLeverB];
    motions[a + Motion.x] -= x * motions[a + Motion.invMass];
    motions[a + Motion.y] -= y * motions[a + Motion.invMass];
    motions[a + Motion.spin] -= torqueA * motions[a + Motion.invInertia];
    motions[b + Motion.x] += x * motions[b + Motion.invMass];
    motions[b + Motion.y] += y * motions[b + Motion.invMass];
    motions[b + Motion.spin] += torqueB * motions[b + Motion.invInertia];
  }

  private readImpulses(row: number, point: ContactPoint): void {
    point.impulse = this.rows[row * Row.size + Row.normalImpulse];
    // An impact will not happen again, so it is no guess for the next step.
    if (point.isImpact) return;
    point.steadyNormalImpulse = point.impulse;
    point.steadyTangentImpulse = this.rows[row * Row.size + Row.tangentImpulse];
  }

  private relaxIslands(isPushing: boolean): void {
    const effort = isPushing ? PUSH_EFFORT : 1;
    const { items: ends, length } = this.islands.ends;
    for (let island = 0, from = 0; island < length; from = ends[island++]) {
      const to = ends[island];
      const sweeps = effort * Math.min(Math.max(VELOCITY_WORK / (to - from), FEWEST_SWEEPS), MOST_SWEEPS);
      const blocks = this.blocks.length > 0 ? this.islands.jointed.get(island) : undefined;
      if (blocks) this.relaxJointed(from, to, from < to ? sweeps : effort * JOINT_SWEEPS, blocks);
      else this.relax(from, to, sweeps, isPushing || this.isSmooth(from, to));
    }
  }

  private isSmooth(from: number, to: number): boolean {
    const { rows } = this;
    for (let at = from * Row.size; at < to * Row.size; at += Row.size) {
      if (rows[at + Row.friction] !== 0 || rows[at + Row.tangentImpulse] !== 0) return false;
    }
    return true;
  }

  private relax(from: number, to: number, sweeps: number, isSmooth: boolean): void {
    for (let sweep = 0; sweep < sweeps; sweep++) {
      if (isSmooth ? this.sweepNormals(from, to) : this.sweep(from, to)) return;
    }
  }

  private relaxJointed(from: number, to: number, sweeps: number, blocks: readonly JointBlock[]): void {
    do {
      for (let sweep = 0, isSettled = false; sweep < sweeps && !isSettled; sweep++) {
        isSettled = this.sweep(from, to);
        for (const block of blocks) isSettled = block.sweep(sweep) && isSettled;
      }
    } while (blocks.some((block) => block.breakWeakest()));
  }

  /** Corrects each row once, friction first because the normal matters more. True if they have settled. */
  private sweep(from: number, to: number): boolean {
    const { rows, extras, motions, links } = this;
    let change = 0;
    let total = 0;
    for (let row = from; row < to; row++) {
      const at = (row * Row.size) & Bound.mask;
      const link = (row * Link.size) & Bound.mask;
      const a = links[link + Link.a] & Bound.mask;
      const b = links[link + Link.b] & Bound.mask;
      const kind: Kind = links[link + Link.kind];
      const normalX = rows[at + Row.normalX];
      const normalY = rows[at + Row.normalY];
      const velocityAX = motions[a + Motion.x];
      const velocityAY = motions[a + Motion.y];
      const velocityBX = motions[b + Motion.x];
      const velocityBY = motions[b + Motion.y];
      const relativeX = velocityBX - velocityAX;
      const relativeY = velocityBY - velocityAY;
      let spinA = motions[a + Motion.spin];
      let spinB = motions[b + Motion.spin];

      const oldNormal = rows[at + Row.normalImpulse];
      const oldTangent = rows[at + Row.tangentImpulse];
      const tangentA = rows[at + Row.tangentLeverA];
      const tangentB = rows[at + Row.tangentLeverB];
      let slip = relativeY * normalX - relativeX * normalY + (spinB * tangentB - spinA * tangentA);
      if (kind !== Kind.round) slip += extras[link + Extra.belt];
      const grip = rows[at + Row.friction] * oldNormal;
      const sticking = oldTangent - slip * rows[at + Row.tangentMass];
      const tangent = sticking > grip ? grip : sticking < -grip ? -grip : sticking;
      const tangentStep = tangent - oldTangent;
      rows[at + Row.tangentImpulse] = tangent;
      spinA -= tangentStep * tangentA * motions[a + Motion.invInertia];
      spinB += tangentStep * tangentB * motions[b + Motion.invInertia];

      let speed = relativeX * normalX + relativeY * normalY;
      if (kind !== Kind.round)
        speed += spinB * extras[link + Extra.normalLeverB] - spinA * extras[link + Extra.normalLeverA];
      const holding = oldNormal + (rows[at + Row.target] - speed) * rows[at + Row.normalMass];
      const normal = holding > 0 ? holding : 0;
      const normalStep = normal - oldNormal;
      rows[at + Row.normalImpulse] = normal;
      if (kind !== Kind.round) {
        spinA -= normalStep * extras[link + Extra.normalLeverA] * motions[a + Motion.invInertia];
        spinB += normalStep * extras[link + Extra.normalLeverB] * motions[b + Motion.invInertia];
      }

      const x = normalStep * normalX - tangentStep * normalY;
      const y = normalStep * normalY + tangentStep * normalX;
      const invMassA = motions[a + Motion.invMass];
      const invMassB = motions[b + Motion.invMass];
      motions[a + Motion.x] = velocityAX - x * invMassA;
      motions[a + Motion.y] = velocityAY - y * invMassA;
      motions[a + Motion.spin] = spinA;
      motions[b + Motion.x] = velocityBX + x * invMassB;
      motions[b + Motion.y] = velocityBY + y * invMassB;
      motions[b + Motion.spin] = spinB;
      change += Math.abs(normalStep) + Math.abs(tangentStep);
      total += normal;
      if (kind === Kind.edgeEnd) change += this.solveEdge(row);
    }
    return change <= TOLERANCE * total;
  }

  /** `sweep` without friction, which has half as much to read. */
  private sweepNormals(from: number, to: number): boolean {
    const { rows, extras, motions, links } = this;
    let change = 0;
    let total = 0;
    for (let row = from; row < to; row++) {
      const at = (row * Row.size) & Bound.mask;
      const link = (row * Link.size) & Bound.mask;
      const a = links[link + Link.a] & Bound.mask;
      const b = links[link + Link.b] & Bound.mask;
      const kind: Kind = links[link + Link.kind];
      const normalX = rows[at + Row.normalX];
      const normalY = rows[at + Row.normalY];
      const relativeX = motions[b + Motion.x] - motions[a + Motion.x];
      const relativeY = motions[b + Motion.y] - motions[a + Motion.y];
      const leverA = kind === Kind.round ? 0 : extras[link + Extra.normalLeverA];
      const leverB = kind === Kind.round ? 0 : extras[link + Extra.normalLeverB];
      let speed = relativeX * normalX + relativeY * normalY;
      if (kind !== Kind.round) speed += motions[b + Motion.spin] * leverB - motions[a + Motion.spin] * leverA;
      const oldNormal = rows[at + Row.normalImpulse];
      const holding = oldNormal + (rows[at + Row.target] - speed) * rows[at + Row.normalMass];
      const normal = holding > 0 ? holding : 0;
      const step = normal - oldNormal;
      if (step !== 0) {
        motions[a + Motion.x] -= step * normalX * motions[a + Motion.invMass];
        motions[a + Motion.y] -= step * normalY * motions[a + Motion.invMass];
        motions[b + Motion.x] += step * normalX * motions[b + Motion.invMass];
        motions[b + Motion.y] += step * normalY * motions[b + Motion.invMass];
        if (leverA !== 0) motions[a + Motion.spin] -= step * leverA * motions[a + Motion.invInertia];
        if (leverB !== 0) motions[b + Motion.spin] += step * leverB * motions[b + Motion.invInertia];
        rows[at + Row.normalImpulse] = normal;
      }
      change += Math.abs(step);
      total += normal;
      if (kind === Kind.edgeEnd) change += this.solveEdge(row);
    }
    return change <= TOLERANCE * total;
  }
}
