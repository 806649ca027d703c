// The surface of a body, from AORSL's materials and from what a scenario states.
import { MATERIALS } from '../aor/materials.ts';
import type { Traits } from '../aor/physical-state.ts';
import type { Surface } from '../engine/rigid-body.ts';

/** Bodies that are made in a row mostly have one surface, and then share it. */
export class Surfaces {
  private readonly metresPerUnit: number;
  private last: Surface | null = null;

  constructor(metresPerUnit: number) {
    this.metresPerUnit = metresPerUnit;
  }

  of(traits: Readonly<Traits>): Surface {
    const surface = surfaceOf(traits, this.metresPerUnit);
    if (this.last === null || !isSame(this.last, surface)) this.last = surface;
    return this.last;
  }
}

function isSame(a: Surface, b: Surface): boolean {
  const statesAlike = a.statesRestitution === b.statesRestitution && a.statesFriction === b.statesFriction;
  return statesAlike && a.restitution === b.restitution && a.friction === b.friction && Object.is(a.belt, b.belt);
}

function surfaceOf({ materialType, restitution, friction, belt }: Readonly<Traits>, metresPerUnit: number): Surface {
  const material = MATERIALS[materialType ?? 'none'];
  return {
    restitution: Math.max(0, restitution ?? material.restitution),
    friction: Math.max(0, friction ?? material.friction),
    statesRestitution: restitution !== null,
    statesFriction: friction !== null,
    belt: belt / metresPerUnit,
  };
}
