// The surface of a body, from AORSL's materials and from what a scenario states.
import type { MaterialType, Traits } from '../aor/physical-state.ts';
import type { Surface } from '../engine/rigid-body.ts';

const MATERIALS: Readonly<Record<MaterialType | 'none', { restitution: number; friction: number }>> = {
  none: { restitution: 0.5, friction: 1 },
  Aluminium: { restitution: 0.35, friction: 1 },
  Iron: { restitution: 0.3, friction: 0.8 },
  Rubber: { restitution: 0.63, friction: 7 },
  Stone: { restitution: 0.15, friction: 0.2 },
  Wood: { restitution: 0.3, friction: 0.6 },
};

export function surfaceOf({ materialType, restitution, friction }: Readonly<Traits>): Surface {
  const material = MATERIALS[materialType ?? 'none'];
  return {
    restitution: Math.max(0, restitution ?? material.restitution),
    friction: Math.max(0, friction ?? material.friction),
    statesRestitution: restitution !== null,
    statesFriction: friction !== null,
  };
}
