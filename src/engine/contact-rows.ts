// Projected Gauss-Seidel on flat arrays: a row for each contact point, with its normal and its friction.
// Velocities are solved without any bias, and overlap is undone by moving bodies, so it never turns into speed.
import { bounded, withRoom } from '../math/int-list.ts';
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
  normalLeverA,
  normalLeverB,
  tangentLeverA,
  tangentLeverB,
  normalMass,
  tangentMass,
  friction,
  /** How fast the surfaces slip along the tangent while the bodies rest. */
  belt,
  target,
  normalImpulse,
  tangentImpulse,
  /** 1 if this row and the one before it are the two ends of an edge, whose normals are solved together. */
  endsEdge,
  size,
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

const notNegative = (value: number): number => (value > 0 ? value : 0);
const within = (value: number, limit: number): number => (value > limit ? limit : value < -limit ? -limit : value);

export class ContactRows {
  private readonly bodies: RigidBody[] = [];
  private readonly islands = new Islands();
  private readonly schedule = new RowSchedule();
  private blocks: readonly JointBlock[] = [];
  private motions = new Float64Array(0);
  private rows = new Float64Array(0);
  private edges = new Float64Array(0);
  /** For each row, where its two bodies are in `motions`. */
  private motionsA = new Int32Array(0);
  private motionsB = new Int32Array(0);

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
    this.motionsA = withRoom(this.motionsA, count);
    this.motionsB = withRoom(this.motionsB, count);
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
    const { rows } = this;
    const { a, b, normalX, normalY, armAX, armAY, armBX, armBY } = point;
    const at = bounded(row * Row.size);
    // The arm of a disc lies along the normal. Rounding must not make a frictionless one spin.
    const normalA = (rows[at + Row.normalLeverA] = a.isDisc ? 0 : armAX * normalY - armAY * normalX);
    const normalB = (rows[at + Row.normalLeverB] = b.isDisc ? 0 : armBX * normalY - armBY * normalX);
    const tangentA = (rows[at + Row.tangentLeverA] = armAX * normalX + armAY * normalY);
    const tangentB = (rows[at + Row.tangentLeverB] = armBX * normalX + armBY * normalY);
    const invMass = a.invMass + b.invMass;
    const normalYield = invMass + a.invInertia * normalA * normalA + b.invInertia * normalB * normalB;
    const tangentYield = invMass + a.invInertia * tangentA * tangentA + b.invInertia * tangentB * tangentB;
    rows[at + Row.normalX] = normalX;
    rows[at + Row.normalY] = normalY;
    rows[at + Row.normalMass] = invMass > 0 ? 1 / normalYield : 0;
    rows[at + Row.tangentMass] = invMass > 0 ? 1 / tangentYield : 0;
    rows[at + Row.friction] = frictionOf(a, b);
    rows[at + Row.belt] = a.surface.belt + b.surface.belt;
    rows[at + Row.target] = point.partingSpeed;
    rows[at + Row.normalImpulse] = point.steadyNormalImpulse;
    rows[at + Row.tangentImpulse] = point.steadyTangentImpulse;
    this.motionsA[row] = a.solverIndex * Motion.size;
    this.motionsB[row] = b.solverIndex * Motion.size;
    rows[at + Row.endsEdge] = 0;
    this.applyImpulse(row, point.steadyNormalImpulse, point.steadyTangentImpulse);
  }

  /** One at a time, the two ends of an edge would rock a box from one to the other for many sweeps. */
  private joinEdge(row: number, first: ContactPoint, second: ContactPoint): void {
    const { rows } = this;
    const at = bounded(row * Row.size);
    const before = at - Row.size;
    if (rows[before + Row.endsEdge] === 1) return;
    if (first.normalX !== second.normalX || first.normalY !== second.normalY) return;
    if (first.partingSpeed === UNCONSTRAINED || second.partingSpeed === UNCONSTRAINED) return;
    const length = Math.abs(rows[at + Row.normalLeverA] - rows[before + Row.normalLeverA]);
    if (length < SHORTEST_EDGE * first.grain || first.a.invInertia + first.b.invInertia === 0) return;
    rows[at + Row.endsEdge] = 1;
    const edges = (this.edges = withRoom(this.edges, (row + 1) * EdgeResponse.size));
    edges[row * EdgeResponse.size + EdgeResponse.own] = this.response(row, row);
    edges[row * EdgeResponse.size + EdgeResponse.other] = this.response(row - 1, row - 1);
    edges[row * EdgeResponse.size + EdgeResponse.mutual] = this.response(row, row - 1);
    // With no mass, a sweep leaves their normals to `solveEdge`.
    rows[at + Row.normalMass] = rows[before + Row.normalMass] = 0;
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
    const { rows, motions } = this;
    const a = bounded(this.motionsA[row]);
    const b = bounded(this.motionsB[row]);
    const leversA = rows[row * Row.size + Row.normalLeverA] * rows[other * Row.size + Row.normalLeverA];
    const leversB = rows[row * Row.size + Row.normalLeverB] * rows[other * Row.size + Row.normalLeverB];
    const turning = leversA * motions[a + Motion.invInertia] + leversB * motions[b + Motion.invInertia];
    return motions[a + Motion.invMass] + motions[b + Motion.invMass] + turning;
  }

  /** By how much the bodies part too slowly at a row. */
  private shortfall(row: number): number {
    const { rows, motions } = this;
    const at = bounded(row * Row.size);
    const a = bounded(this.motionsA[row]);
    const b = bounded(this.motionsB[row]);
    const speed =
      (motions[b + Motion.x] - motions[a + Motion.x]) * rows[at + Row.normalX] +
      (motions[b + Motion.y] - motions[a + Motion.y]) * rows[at + Row.normalY] +
      motions[b + Motion.spin] * rows[at + Row.normalLeverB] -
      motions[a + Motion.spin] * rows[at + Row.normalLeverA];
    return rows[at + Row.target] - speed;
  }

  private applyImpulse(row: number, normal: number, tangent: number): void {
    const { rows, motions } = this;
    const at = bounded(row * Row.size);
    const a = bounded(this.motionsA[row]);
    const b = bounded(this.motionsB[row]);
    const x = normal * rows[at + Row.normalX] - tangent * rows[at + Row.normalY];
    const y = normal * rows[at + Row.normalY] + tangent * rows[at + Row.normalX];
    const torqueA = normal * rows[at + Row.normalLeverA] + tangent * rows[at + Row.tangentLeverA];
    const torqueB = normal * rows[at + Row.normalLeverB] + tangent * rows[at + Row.tangentLeverB];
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
    const { rows, motions, motionsA, motionsB } = this;
    let change = 0;
    let total = 0;
    for (let row = from; row < to; row++) {
      const at = bounded(row * Row.size);
      const a = bounded(motionsA[row]);
      const b = bounded(motionsB[row]);
      const normalX = rows[at + Row.normalX];
      const normalY = rows[at + Row.normalY];
      const velocityAX = motions[a + Motion.x];
      const velocityAY = motions[a + Motion.y];
      const velocityBX = motions[b + Motion.x];
      const velocityBY = motions[b + Motion.y];
      const relativeX = velocityBX - velocityAX;
      const relativeY = velocityBY - velocityAY;
      const invInertiaA = motions[a + Motion.invInertia];
      const invInertiaB = motions[b + Motion.invInertia];
      let spinA = motions[a + Motion.spin];
      let spinB = motions[b + Motion.spin];

      const oldNormal = rows[at + Row.normalImpulse];
      const oldTangent = rows[at + Row.tangentImpulse];
      const tangentA = rows[at + Row.tangentLeverA];
      const tangentB = rows[at + Row.tangentLeverB];
      const slip =
        relativeY * normalX - relativeX * normalY + (spinB * tangentB - spinA * tangentA) + rows[at + Row.belt];
      const tangent = within(oldTangent - slip * rows[at + Row.tangentMass], rows[at + Row.friction] * oldNormal);
      const tangentStep = tangent - oldTangent;
      spinA -= tangentStep * tangentA * invInertiaA;
      spinB += tangentStep * tangentB * invInertiaB;

      const normalA = rows[at + Row.normalLeverA];
      const normalB = rows[at + Row.normalLeverB];
      const speed = relativeX * normalX + relativeY * normalY + (spinB * normalB - spinA * normalA);
      const normal = notNegative(oldNormal + (rows[at + Row.target] - speed) * rows[at + Row.normalMass]);
      const normalStep = normal - oldNormal;

      const x = normalStep * normalX - tangentStep * normalY;
      const y = normalStep * normalY + tangentStep * normalX;
      const invMassA = motions[a + Motion.invMass];
      const invMassB = motions[b + Motion.invMass];
      motions[a + Motion.x] = velocityAX - x * invMassA;
      motions[a + Motion.y] = velocityAY - y * invMassA;
      motions[a + Motion.spin] = spinA - normalStep * normalA * invInertiaA;
      motions[b + Motion.x] = velocityBX + x * invMassB;
      motions[b + Motion.y] = velocityBY + y * invMassB;
      motions[b + Motion.spin] = spinB + normalStep * normalB * invInertiaB;
      rows[at + Row.normalImpulse] = normal;
      rows[at + Row.tangentImpulse] = tangent;
      change += Math.abs(normalStep) + Math.abs(tangentStep);
      total += normal;
      if (rows[at + Row.endsEdge] === 1) change += this.solveEdge(row);
    }
    return change <= TOLERANCE * total;
  }

  /** `sweep` without friction, which has half as much to read. */
  private sweepNormals(from: number, to: number): boolean {
    const { rows, motions, motionsA, motionsB } = this;
    let change = 0;
    let total = 0;
    for (let row = from; row < to; row++) {
      const at = bounded(row * Row.size);
      const a = bounded(motionsA[row]);
      const b = bounded(motionsB[row]);
      const normalX = rows[at + Row.normalX];
      const normalY = rows[at + Row.normalY];
      const leverA = rows[at + Row.normalLeverA];
      const leverB = rows[at + Row.normalLeverB];
      const relativeX = motions[b + Motion.x] - motions[a + Motion.x];
      const relativeY = motions[b + Motion.y] - motions[a + Motion.y];
      const rocking = motions[b + Motion.spin] * leverB - motions[a + Motion.spin] * leverA;
      const shortfall = rows[at + Row.target] - (relativeX * normalX + relativeY * normalY + rocking);
      const oldNormal = rows[at + Row.normalImpulse];
      const normal = notNegative(oldNormal + shortfall * rows[at + Row.normalMass]);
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
      if (rows[at + Row.endsEdge] === 1) change += this.solveEdge(row);
    }
    return change <= TOLERANCE * total;
  }
}
