// What a name stands for that a snippet does not declare itself.
import type { Variable } from '../scope.ts';
import type { OwnerType } from '../types/owner-type.ts';

export interface Meaning extends Variable {
  /** How many parts of the dotted path it stands for. */
  readonly parts: number;
  /** A quicker `code` for where it is called at once. */
  readonly callee?: string;
  /** What may follow it, if that is known for certain. */
  readonly members?: readonly string[];
  /** What it is a member of, if it was reached by its bare name. */
  readonly owner?: OwnerType;
  /** For a function, code for the `this` that it needs. */
  readonly receiver?: string;
  /** It is the class of an entity type, of use only to `instanceof`. */
  readonly isOnlyAType?: boolean;
  /** It can be the target of an assignment. */
  readonly isAssignable?: boolean;
}
