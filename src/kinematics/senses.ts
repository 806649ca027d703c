// Who looks, and at what, on lanes and on grids.
import type { PhysicalState } from '../aor/entities/physical-state.ts';

export function isWatching(body: PhysicalState): boolean {
  return body.type.senses !== null && body.traits.perceptionRadius > 0;
}

export const isPerceptible = (body: PhysicalState): boolean => body.traits.physicsType !== 'PHANTOM';

export function canPerceive(agent: PhysicalState, other: PhysicalState): boolean {
  return other !== agent && isPerceptible(other) && (agent.type.senses?.perceives?.[other.type.index] ?? true);
}
