// What AORSL's materials stand for.
import type { MaterialType } from './physical-state.ts';

export const MATERIALS: Readonly<Record<MaterialType | 'none', { restitution: number; friction: number }>> = {
  none: { restitution: 0.5, friction: 1 },
  Aluminium: { restitution: 0.35, friction: 1 },
  Iron: { restitution: 0.3, friction: 0.8 },
  Rubber: { restitution: 0.63, friction: 7 },
  Stone: { restitution: 0.15, friction: 0.2 },
  Wood: { restitution: 0.3, friction: 0.6 },
};
