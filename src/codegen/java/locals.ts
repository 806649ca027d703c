// The variables that a Java snippet declares, block by block.
import { identifier } from '../lines.ts';
import type { Scope } from '../scope.ts';

export interface Typed {
  readonly code: string;
  readonly type: string;
}

export class Locals {
  readonly scope: Scope;
  /** In `new ArrayList() {{ ... }}`, the list that bare calls reach. */
  initialized: string | null;
  private readonly parent: Locals | null;
  private readonly variables = new Map<string, Typed>();

  constructor(scope: Scope, parent: Locals | null = null) {
    this.scope = scope;
    this.parent = parent;
    this.initialized = parent?.initialized ?? null;
  }

  inner(): Locals {
    return new Locals(this.scope, this);
  }

  /** Returns its name in JavaScript, which hides none of the generated function's own. */
  declare(name: string, type: string): string {
    const code = this.scope.isTaken(name) || name.includes('$') ? `${name}$local` : identifier(name);
    this.variables.set(name, { code, type });
    return code;
  }

  lookUp(name: string): Typed | undefined {
    return this.variables.get(name) ?? this.parent?.lookUp(name);
  }

  names(): string[] {
    return [...this.variables.keys(), ...(this.parent?.names() ?? [])];
  }

  /** Code for a helper of `legacy/java.ts`. */
  helper(name: string): string {
    return `${this.scope.program.use('java', 'legacy')}.${name}`;
  }
}

/** What a variable of that type holds before it is assigned. */
export function zeroOf(type: string): string {
  return type === 'long' || type === 'double' ? '0' : type === 'boolean' ? 'false' : 'null';
}

/** A character is a string of one letter, and in arithmetic its code. */
export function asNumber(operand: Typed): Typed {
  return operand.type === 'char' ? { code: `(${operand.code}).charCodeAt(0)`, type: 'long' } : operand;
}

/** Code for `value` as a variable of that type stores it. */
export function widened(value: Typed, type: string): string {
  return (type === 'long' || type === 'double' ? asNumber(value) : value).code;
}
