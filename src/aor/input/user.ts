// The user's part in a run: it takes actions between steps, and carries them out within the next, as a module.
import type { Agents } from '../agents/agents.ts';
import { behaviourOf } from '../agents/behaviour.ts';
import { mindOf } from '../agents/mind.ts';
import type { SettingValue } from '../api/values.ts';
import { SettingError } from '../common/fault.ts';
import type { AorObject } from '../entities/object.ts';
import type { Population } from '../entities/population.ts';
import type { Space } from '../space/space.ts';
import { canHold, keepHeld, moveHeld } from './holding.ts';
import type { UserAction } from './user-actions.ts';
import { keyName, type UserState } from './user-state.ts';

type Action<Kind> = Extract<UserAction, { kind: Kind }>;

export interface UserParts {
  readonly population: Population;
  readonly space: Space;
  readonly agents: Agents;
  /** Writes a setting into the run. */
  readonly set: (name: string, value: SettingValue) => void;
}

function demandFinite(...numbers: number[]): void {
  if (!numbers.every(Number.isFinite)) throw new SettingError(`Expected finite numbers, not ${numbers.join(', ')}.`);
}

export class User implements UserState {
  held: UserState['held'] = [];
  keys: string[] = [];
  struck: string[] = [];
  pointer = { x: 0, y: 0, isDown: false };
  wasClicked = false;
  played: UserState['played'] = null;
  commands: UserState['commands'] = [];
  private readonly parts: UserParts;

  constructor(parts: UserParts) {
    this.parts = parts;
  }

  /** Throws a `SettingError`, and changes nothing, if the action is not allowed. */
  apply(action: UserAction): void {
    switch (action.kind) {
      case 'set':
        return this.parts.set(action.name, action.value);
      case 'hold':
        return this.hold(action);
      case 'release':
        return this.release(action);
      case 'key':
        return this.strike(action);
      case 'pointer':
        return this.point(action);
      case 'play':
        return this.play(action);
      case 'command':
        return this.command(action);
    }
  }

  /** The physics has moved the held bodies, and rules may do so again. Both are taken back. */
  notifyRulesStart(): void {
    for (const grip of this.held) {
      const body = this.parts.population.withId(grip.id)?.$state;
      if (body) keepHeld(this.parts.space, body, grip);
    }
  }

  notifyRulesEnd(): void {
    this.notifyRulesStart();
  }

  /** The played agent acts before the others. */
  actFromOutside(): void {
    if (this.commands.length === 0) return;
    const mind = mindOf(this.playedAgent());
    // A rule may keep and change a list, and the recorded action must stay as it is.
    for (const { rule, parameters } of this.commands.splice(0))
      if (mind) this.parts.agents.act(mind, rule, structuredClone(parameters));
  }

  notifySimStepEnd(): void {
    if (this.struck.length > 0) this.struck = [];
    this.wasClicked = false;
  }

  save(): UserState {
    const { held, keys, struck, pointer, wasClicked, played, commands } = this;
    return { held, keys, struck, pointer, wasClicked, played, commands };
  }

  load(state: UserState): void {
    Object.assign(this, state);
  }

  private playedAgent(): AorObject | null {
    return this.played && this.parts.population.withId(this.played.id);
  }

  /** A body may be destroyed while it is dragged, so one that is gone is no mistake. */
  private hold({ id, x, y }: Action<'hold'>): void {
    demandFinite(x, y);
    const object = this.parts.population.withId(id);
    if (object === null) return;
    if (!canHold(object)) throw new SettingError(`${object.toString()} cannot be moved by hand.`);
    this.held = [...this.held.filter((grip) => grip.id !== id), { id, x, y }];
    moveHeld(this.parts.space, object.$state, { x, y });
  }

  private release({ id, vx = 0, vy = 0 }: Action<'release'>): void {
    demandFinite(vx, vy);
    const { autoKinematics, kind, metresPerUnit } = this.parts.space.model;
    const body = this.held.some((grip) => grip.id === id) ? this.parts.population.withId(id)?.$state : null;
    this.held = this.held.filter((grip) => grip.id !== id);
    const flies = body?.traits.physicsType !== 'INFINITE_MASS' && body?.traits.physicsType !== 'KINEMATIC';
    if (!body || !flies || !autoKinematics || kind === 'grid') return;
    body.owner.vx = vx * metresPerUnit;
    if (kind !== 'lanes') body.owner.vy = vy * metresPerUnit;
    if (body.type.hasBounds) body.owner.$clamp();
  }

  private strike({ key, isDown }: Action<'key'>): void {
    const name = keyName(key);
    this.keys = this.keys.filter((other) => other !== name);
    if (isDown) this.keys.push(name);
    if (isDown && !this.struck.includes(name)) this.struck.push(name);
  }

  private point({ x, y, isDown }: Action<'pointer'>): void {
    demandFinite(x, y);
    this.wasClicked ||= isDown && !this.pointer.isDown;
    this.pointer = { x, y, isDown };
  }

  private play({ id, suspended = [] }: Action<'play'>): void {
    if (id !== null && !this.parts.population.withId(id)?.$mind) throw new SettingError(`No agent has the id ${id}.`);
    this.played = id === null ? null : { id, suspended: [...suspended] };
    this.commands = [];
  }

  private command({ rule, parameters = {} }: Action<'command'>): void {
    const agent = this.playedAgent();
    if (!agent) return;
    if (!Object.hasOwn(behaviourOf(agent.$type)?.actions ?? {}, rule))
      throw new SettingError(`${agent.toString()} has no action rule ${rule}.`);
    this.commands.push({ rule, parameters });
  }
}
