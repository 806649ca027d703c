// The two functions by which old code searches an agent's memory.
import { fieldsOf } from '../aor/entities/entity.ts';
import type { AorEvent } from '../aor/events/events.ts';
import type { Mind } from '../aor/agents/mind.ts';
import type { AorObject } from '../aor/entities/object.ts';

type Comparable = number | boolean;

const COMPARISONS: Readonly<Record<string, (a: Comparable, b: Comparable) => boolean>> = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

/** A pattern is terms such as `distance < %d`, joined by `&&` and `||`. Each `%` takes the next of `values`. */
function testFor(pattern: string, values: readonly Comparable[]): (event: AorEvent) => boolean {
  const unused = [...values];
  const termFor = (term: string): ((event: AorEvent) => boolean) => {
    const [, property, operator] = /^\s*(\w+)\s*([=!]=|[<>]=?)\s*%[dlb]\s*$/.exec(term) ?? [];
    const value = unused.shift();
    if (!property || value === undefined)
      throw new RangeError(`"${term.trim()}" is no term such as "distance < %d" with a value`);
    return (event) => COMPARISONS[operator](fieldsOf(event)[property] as Comparable, value);
  };
  const alternatives = pattern.split('||').map((alternative) => alternative.split('&&').map(termFor));
  return (event) => alternatives.some((terms) => terms.every((holds) => holds(event)));
}

function getFirstIndexWith(this: AorObject, pattern: string, ...values: Comparable[]): number {
  return (this.$mind as Mind).recalled.findIndex(testFor(pattern, values));
}

/** `range` is `[a,b]`: `b` entries, or all for `*`, back from the `a`-th newest. */
function existsEventMemory(
  this: AorObject,
  range: string,
  typeName: string,
  pattern?: string,
  ...values: Comparable[]
): boolean {
  const mind = this.$mind as Mind;
  const [, from, count] = /^\s*\[\s*(\d+)\s*,\s*(\d+|\*)\s*\]\s*$/.exec(range) ?? [];
  if (!from) throw new RangeError(`"${range}" is no range of memories such as "[1,10]" or "[1,*]"`);
  const end = Math.max(0, mind.memory.length - Math.max(0, Number(from) - 1));
  const entries = mind.memory.slice(count === '*' ? 0 : Math.max(0, end - Number(count)), end).reverse();
  mind.recalled = entries.filter((event) => event.$type.name === typeName);
  return pattern === undefined ? mind.recalled.length > 0 : getFirstIndexWith.call(this, pattern, ...values) >= 0;
}

export function addMemorySearch(prototype: object): void {
  for (const [name, value] of Object.entries({ existsEventMemory, getFirstIndexWith })) {
    if (!(name in prototype)) Object.defineProperty(prototype, name, { value });
  }
}
