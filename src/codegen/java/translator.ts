// Java expressions, statements and object creation call each other; this is how each reaches the others.
import type { Lines } from '../lines.ts';
import type { Locals, Typed } from './locals.ts';
import type { JavaNode } from './syntax.ts';

export interface Translator {
  expression(node: JavaNode, locals: Locals): Typed;
  statements(nodes: readonly JavaNode[], locals: Locals): Lines;
}
