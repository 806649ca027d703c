// Refuses, in a run with engine="p2", what code has made and p2 lacks. The compiler refuses what the XML states.
import { Fault } from '../aor/fault.ts';
import type { SpaceModel } from '../aor/modules.ts';

export function refuseWithP2(engine: SpaceModel['engine'], what: 'curves' | 'pulleys', place: number): void {
  if (engine === 'p2')
    throw new Fault('unsupported', `engine="p2" has no ${what}`, { hint: 'Drop engine="p2".', place });
}
