// All that a user can do to a run, as plain data. An action is applied between two steps, and its effect depends on
// nothing but the run, so the same actions before the same steps give the same run again.
import type { SettingValue } from './api.ts';
import { canHold, moveHeld } from './holding.ts';
import type { Run } from './run.ts';
import { SettingError, setLive } from './settings.ts';
import { keyName, type ActionArguments } from './user-state.ts';

export { canHold };

export type UserAction =
  /** `name` is that of a setting: a global, a parameter, or `id.property` for any live object. */
  | { readonly kind: 'set'; readonly name: string; readonly value: SettingValue }
  /** Takes a body's centre to a point of the space at once, as far as its connectors let it, and keeps it there. */
  | { readonly kind: 'hold'; readonly id: number; readonly x: number; readonly y: number }
  /** Lets it go, at rest or with a velocity in space units per second of simulated time. */
  | { readonly kind: 'release'; readonly id: number; readonly vx?: number; readonly vy?: number }
  /** `key` is named as `KeyboardEvent.key`. */
  | { readonly kind: 'key'; readonly key: string; readonly isDown: boolean }
  /** In space units. */
  | { readonly kind: 'pointer'; readonly x: number; readonly y: number; readonly isDown: boolean }
  /** Takes the place of an agent, whose `suspended` reaction rules then rest; or, with null, of none. */
  | { readonly kind: 'play'; readonly id: number | null; readonly suspended?: readonly string[] }
  /** Has the played agent run an `ActionRule` in the next step. */
  | { readonly kind: 'command'; readonly rule: string; readonly parameters?: ActionArguments };

type Action<Kind> = Extract<UserAction, { kind: Kind }>;

function demandFinite(...numbers: number[]): void {
  if (!numbers.every(Number.isFinite)) throw new SettingError(`Expected finite numbers, not ${numbers.join(', ')}.`);
}

/** A body may be destroyed while it is dragged, so one that is gone is no mistake. */
function hold(run: Run, { id, x, y }: Action<'hold'>): void {
  demandFinite(x, y);
  const object = run.population.withId(id);
  if (object === null) return;
  if (!canHold(object)) throw new SettingError(`${object.toString()} cannot be moved by hand.`);
  run.user.held = [...run.user.held.filter((grip) => grip.id !== id), { id, x, y }];
  moveHeld(object.$state, { x, y });
}

function release(run: Run, { id, vx = 0, vy = 0 }: Action<'release'>): void {
  demandFinite(vx, vy);
  const { user, spaceModel } = run;
  const body = user.held.some((grip) => grip.id === id) ? run.population.withId(id)?.$state : null;
  user.held = user.held.filter((grip) => grip.id !== id);
  const flies = body?.traits.physicsType !== 'INFINITE_MASS' && body?.traits.physicsType !== 'KINEMATIC';
  if (!body || !flies || !spaceModel.autoKinematics || spaceModel.kind === 'grid') return;
  body.owner.vx = vx * spaceModel.metresPerUnit;
  if (spaceModel.kind !== 'lanes') body.owner.vy = vy * spaceModel.metresPerUnit;
  if (body.type.hasBounds) body.owner.$clamp();
}

function strike({ user }: Run, { key, isDown }: Action<'key'>): void {
  const name = keyName(key);
  user.keys = user.keys.filter((other) => other !== name);
  if (isDown) user.keys.push(name);
  if (isDown && !user.struck.includes(name)) user.struck.push(name);
}

function point({ user }: Run, { x, y, isDown }: Action<'pointer'>): void {
  demandFinite(x, y);
  user.wasClicked ||= isDown && !user.pointer.isDown;
  user.pointer = { x, y, isDown };
}

function play({ user, population }: Run, { id, suspended = [] }: Action<'play'>): void {
  if (id !== null && !population.withId(id)?.$mind) throw new SettingError(`No agent has the id ${id}.`);
  user.played = id === null ? null : { id, suspended: [...suspended] };
  user.commands = [];
}

function command({ user, population }: Run, { rule, parameters = {} }: Action<'command'>): void {
  const agent = user.played && population.withId(user.played.id);
  if (!agent) return;
  if (!Object.hasOwn(agent.$type.behaviour?.actions ?? {}, rule))
    throw new SettingError(`${agent.toString()} has no action rule ${rule}.`);
  user.commands.push({ rule, parameters });
}

/** Throws a `SettingError`, and changes nothing, if the action is not allowed. */
export function applyUserAction(run: Run, action: UserAction): void {
  switch (action.kind) {
    case 'set':
      return setLive(run, action.name, action.value);
    case 'hold':
      return hold(run, action);
    case 'release':
      return release(run, action);
    case 'key':
      return strike(run, action);
    case 'pointer':
      return point(run, action);
    case 'play':
      return play(run, action);
    case 'command':
      return command(run, action);
  }
}
