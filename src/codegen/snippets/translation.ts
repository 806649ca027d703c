// What the translators of JavaScript and of Java give, and are asked for.
import type { KnownValue } from '../../syntax/value-types.ts';

export interface Translation {
  readonly code: string;
  /** It has a `return` or a `var`, which must not reach the function around it. */
  readonly needsOwnFunction?: boolean;
  /** Those at its top level, each with its name in `code`. Only of a lasting script. */
  readonly variables?: readonly (readonly [name: string, local: string])[];
  /** Only of a modern expression. */
  readonly known?: KnownValue;
}

/** What a snippet is for. A `script` is statements whose variables outlive them. */
export type Role = 'value' | 'condition' | 'statements' | 'script';

export const givesValue = (role: Role): boolean => role === 'value' || role === 'condition';
