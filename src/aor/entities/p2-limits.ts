// Refuses, in a run with engine="p2", what code makes and p2 lacks. The compiler refuses what the XML states.
import { Fault } from '../common/fault.ts';

/** To be called while that code runs, so that the fault gets its line. */
export function refuseWithP2(
  { engine }: { readonly engine: string },
  what: 'curves' | 'pulleys' | 'static friction',
): void {
  if (engine === 'p2') throw new Fault('unsupported', `engine="p2" has no ${what}`, { hint: 'Drop engine="p2".' });
}
