// The parts of a step that carry out what the user has asked for.
import { keepHeld } from './holding.ts';
import type { Run } from './run.ts';

/** After the physics, and again after the rules, since both move bodies. */
export function keepHeldBodies({ user, population }: Run): void {
  for (const grip of user.held) {
    const body = population.withId(grip.id)?.$state;
    if (body) keepHeld(body, grip);
  }
}

/** The played agent acts before the others. */
export function runCommands(run: Run): void {
  const { user, agents, population } = run;
  if (user.commands.length === 0) return;
  const mind = (agents.outOfTurn = (user.played && population.withId(user.played.id)?.$mind) ?? null);
  for (const { rule, parameters } of user.commands.splice(0)) {
    // A rule may keep and change a list, and the recorded action must stay as it is.
    mind?.behaviour.actions?.[rule](run, mind.self, structuredClone(parameters));
  }
  agents.outOfTurn = null;
}

export function forgetStrokes({ user }: Run): void {
  if (user.struck.length > 0) user.struck = [];
  user.wasClicked = false;
}
