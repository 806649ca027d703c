// All that a user can do to a run, as plain data. An action is applied between two steps, and its effect depends on
// nothing but the run, so the same actions before the same steps give the same run again.
import type { SettingValue } from '../api/values.ts';
import type { ActionArguments } from './user-state.ts';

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
