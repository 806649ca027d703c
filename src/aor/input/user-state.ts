// What the user is doing to a run between two steps, and what code sees of it as `Input`.
import type { SettingValue } from '../api/values.ts';

export interface Pointer {
  /** In space units. */
  x: number;
  y: number;
  isDown: boolean;
}

export type ActionArguments = Readonly<Record<string, SettingValue | null | readonly SettingValue[]>>;

/** Plain data that JSON can hold. Objects are known by id. */
export interface UserState {
  /** The bodies in the user's hands, and where each is wanted. */
  held: { id: number; x: number; y: number }[];
  /** The keys that are down, by `keyName`. */
  keys: string[];
  /** Those that went down since the last step. They count for the next one, however brief the stroke. */
  struck: string[];
  pointer: Pointer;
  /** The same for the pointer's button. */
  wasClicked: boolean;
  /** The agent that the user plays, and its reaction rules that rest meanwhile. */
  played: { id: number; suspended: readonly string[] } | null;
  /** The action rules that the played agent is to run in the next step. */
  commands: { rule: string; parameters: ActionArguments }[];
}

/** A letter is the same key with and without Shift, which may be let go before it. */
export function keyName(key: string): string {
  return key === 'Space' || key === 'Spacebar' ? ' ' : key.length === 1 ? key.toLowerCase() : key;
}

function isKeyDown({ keys, struck }: UserState, key: unknown): boolean {
  const name = keyName(String(key));
  return keys.includes(name) || struck.includes(name);
}

/**
 * What code knows as `Input`. V8 puts a literal's getter, or a function that is assigned to a property, in old memory.
 * Either would keep each ended run alive until a full collection.
 */
export class Input {
  readonly isDown: (key: unknown) => boolean;
  private readonly user: UserState;

  constructor(user: UserState) {
    this.user = user;
    this.isDown = isKeyDown.bind(null, user);
  }

  get pointer(): Pointer {
    const { pointer, wasClicked } = this.user;
    return { ...pointer, isDown: pointer.isDown || wasClicked };
  }
}
