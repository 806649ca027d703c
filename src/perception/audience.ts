// Agents that look for the same types of body. They search an index of those alone, so that a far-sighted agent pays
// for what it perceives, and not for the crowd in between.
import type { Senses } from '../aor/definition.ts';
import type { PhysicalState } from '../aor/physical-state.ts';
import { Flag } from '../engine/body-table.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import { IntList, withRoom } from '../math/int-list.ts';

/** What a body is to an audience. The first two go unnoticed, and the others are perceived. */
export const enum Role {
  none,
  blocker,
  disc,
  /** Any other shape that holds its centre of mass. */
  filled,
  hollow,
}

function roleOf({ isDisc, holdsCentre }: RigidBody): Role {
  return isDisc ? Role.disc : holdsCentre ? Role.filled : Role.hollow;
}

export class Audience {
  readonly slots = new IntList();
  readonly hasOcclusion: boolean;
  /** By slot. It spares a sensor the look at a candidate's body. */
  roles = new Uint8Array(0);
  /** Whether every movable body in its index is a disc that it notices. */
  meetsOnlyDiscs = true;
  private readonly perceives: readonly boolean[] | null;
  private sumOfRoots = 0;

  constructor({ perceives, occlusion }: Senses) {
    this.perceives = perceives;
    this.hasOcclusion = occlusion;
  }

  /** A mean of roots, so that a few far-sighted agents do not coarsen the grid of all. */
  get typicalRadius(): number {
    const meanRoot = this.sumOfRoots / this.slots.length;
    return meanRoot * meanRoot;
  }

  clear(): void {
    this.slots.length = this.sumOfRoots = 0;
  }

  add(slot: number, radius: number): void {
    this.slots.push(slot);
    this.sumOfRoots += Math.sqrt(radius);
  }

  assignRoles(states: readonly PhysicalState[], bodies: readonly RigidBody[]): void {
    const { perceives } = this;
    const unnoticed = this.hasOcclusion ? Role.blocker : Role.none;
    const roles = (this.roles = withRoom(this.roles, bodies.length));
    this.meetsOnlyDiscs = true;
    for (let slot = 0; slot < states.length; slot++) {
      const { type, traits } = states[slot];
      const isNoticed = traits.physicsType !== 'PHANTOM' && (perceives === null || perceives[type.index]);
      const role = (roles[slot] = !isNoticed ? unnoticed : roleOf(bodies[slot]));
      if (role !== Role.none && role !== Role.disc && !bodies[slot].is(Flag.fixed)) this.meetsOnlyDiscs = false;
    }
  }
}

export class Audiences {
  readonly all: Audience[] = [];
  private readonly bySenses = new Map<Senses, Audience>();
  private readonly byContent = new Map<string, Audience>();

  /** Those that have agents. */
  get active(): Audience[] {
    return this.all.filter(({ slots }) => slots.length > 0);
  }

  /** Types that perceive alike share one. */
  of(senses: Senses): Audience {
    return this.bySenses.get(senses) ?? this.enrol(senses);
  }

  private enrol(senses: Senses): Audience {
    const content = JSON.stringify([senses.perceives, senses.occlusion]);
    const audience = this.byContent.get(content) ?? new Audience(senses);
    if (!this.byContent.has(content)) this.all.push(audience);
    this.byContent.set(content, audience);
    this.bySenses.set(senses, audience);
    return audience;
  }
}
