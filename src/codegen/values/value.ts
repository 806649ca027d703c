// A piece of generated code that gives a value.
import type { Position } from '../../diagnostics/source.ts';
import type { KnownValue } from '../../syntax/value-types.ts';

/** An expression, and where a fault in it is laid. */
export interface Value {
  readonly code: string;
  readonly at: Position;
  /** Only for modern code, whose values are checked where they are written. */
  readonly known?: KnownValue;
}

export interface LiteralValue extends Value {
  /** Absent for an expression. */
  readonly constant?: unknown;
}
