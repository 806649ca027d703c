// What the user did at step 0 is done again when a control has built the initial state anew.
import type { Session } from '../session.ts';
import type { Line } from './playhead.ts';

/** One that fails now has lost what it was about. */
function repeatLine(session: Session, line: Line): void {
  try {
    session.attempt(line, () => line.perform(session.run));
  } catch {
    // The run is as it was.
  }
}

/** A body that was placed by hand stays there, unless the new settings start it elsewhere. */
export function carryOver(before: Session, after: Session): void {
  const startsAlike = new Map<number, boolean>();
  for (const { action } of before.timeline.tape.actions.filter(({ step }) => step === 0)) {
    if (action.kind === 'line') repeatLine(after, action);
    if (action.kind !== 'hold' && action.kind !== 'release') continue;
    const body = after.run.population.withId(action.id)?.$state;
    // A drag begins with a hold at the very place of the body.
    if (action.kind === 'hold' && !startsAlike.has(action.id))
      startsAlike.set(action.id, body?.x === action.x && body.y === action.y);
    if (startsAlike.get(action.id)) after.act(action);
  }
}
