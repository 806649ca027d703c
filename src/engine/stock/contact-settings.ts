// What is set on p2's contact equations and on its solver, between the narrowphase and the solving.
import { sizeOfPair } from './materials.ts';
import type { Contact, Narrowphase, P2Body, Solver } from './p2-parts.ts';
import type { PairFilter } from './pair-filter.ts';
import { restoreShapes } from './stand-ins.ts';
import { StockBody } from './stock-body.ts';

/** p2 has no warm start. At its default of 10 sweeps, a dense elastic gas loses energy and low stacks fall. */
export const SWEEPS = 50;
const FRICTION_SWEEPS = 10;
/** Sweeping ends when it moves the bodies by less than this share of their size in a step. */
const SETTLED = 1e-8;
/** An impact bounces unless it is slower than what acceleration adds in so many steps. */
const RESTING_STEPS = 2;

export class ContactSettings {
  /** Those that were marked as impacts only so that p2 would let them bounce. */
  readonly repeated = new Set<Contact>();
  private readonly filter: PairFilter;

  constructor(filter: PairFilter) {
    this.filter = filter;
  }

  apply({ contactEquations, frictionEquations }: Narrowphase, duration: number): void {
    this.repeated.clear();
    for (const contact of contactEquations) {
      restoreShapes(contact);
      contact.enabled = this.filter.push(contact.bodyA, contact.bodyB);
      if (contact.enabled) this.decideBounce(contact, duration);
      else contact.firstImpact = false;
    }
    for (const friction of frictionEquations) {
      friction.enabled = friction.contactEquations[0].enabled;
      // p2 bounds the friction of a face by the mean of its normal forces, and not by their sum.
      friction.frictionCoefficient *= friction.contactEquations.length;
    }
  }

  /** p2 applies restitution only in a pair's first step of contact, and then however slow the impact is. */
  private decideBounce(contact: Contact, duration: number): void {
    const { bodyA, bodyB } = contact;
    const pressing = Math.max(accelerationAlong(contact, bodyA), accelerationAlong(contact, bodyB));
    if (Math.abs(contact.getVelocityAlongNormal()) <= RESTING_STEPS * pressing * duration) {
      contact.restitution = 0;
      return;
    }
    if (bodyA instanceof StockBody) bodyA.isStruck = true;
    if (bodyB instanceof StockBody) bodyB.isStruck = true;
    if (contact.restitution === 0 || contact.firstImpact) return;
    contact.firstImpact = true;
    this.repeated.add(contact);
  }
}

function accelerationAlong({ normalA }: Contact, { force, invMass }: P2Body): number {
  return Math.abs(force[0] * normalA[0] + force[1] * normalA[1]) * invMass;
}

/** p2's tolerance is an impulse, so it must follow the lightest pair. Joints give no size, and get every sweep. */
export function tuneSolver(solver: Solver, narrowphase: Narrowphase, hasJoints: boolean, duration: number): void {
  let least = hasJoints ? 0 : Infinity;
  for (const { enabled, bodyA, bodyB } of narrowphase.contactEquations)
    if (enabled) least = Math.min(least, sizeOfPair(bodyA, bodyB) / (bodyA.invMass + bodyB.invMass));
  solver.tolerance = (SETTLED * least) / duration;
  solver.frictionIterations = narrowphase.frictionEquations.some(({ enabled }) => enabled) ? FRICTION_SWEEPS : 0;
}
