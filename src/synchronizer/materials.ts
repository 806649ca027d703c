// The surface of a body, from AORSL's materials and from what a scenario states.
import { MATERIALS } from '../aor/materials.ts';
import type { Traits } from '../aor/physical-state.ts';
import type { Surface } from '../engine/rigid-body.ts';

export function surfaceOf(
  { materialType, restitution, friction, belt }: Readonly<Traits>,
  metresPerUnit: number,
): Surface {
  const material = MATERIALS[materialType ?? 'none'];
  return {
    restitution: Math.max(0, restitution ?? material.restitution),
    friction: Math.max(0, friction ?? material.friction),
    statesRestitution: restitution !== null,
    statesFriction: friction !== null,
    belt: belt / metresPerUnit,
  };
}
