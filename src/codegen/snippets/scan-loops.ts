// The text of a loop over a `Scan`, which is known as `$near`. Array methods become such loops too, since V8 would keep
// the variables that their callbacks use in memory, and fetch them for each neighbour.
import type { AnyNode } from 'acorn';
import type { FunctionNode } from '../../analysis/callbacks.ts';
import type { Syntax } from '../../analysis/syntax.ts';
import { nodesWithin } from '../../syntax/tree.ts';

export const SLOT = '$slots[$index]';

/** V8 checks every array and object anew in each round of a loop. So a body of at most this many nodes is unrolled. */
const SHORT_BODY = 32;
const UNROLLED = 4;

/** What a loop hands its body, and the locals that it needs for that. */
export interface Neighbour {
  readonly value: string;
  readonly locals: readonly string[];
}

interface Parts {
  readonly node: FunctionNode;
  readonly parameters: readonly string[];
  readonly body: string;
}

/** The generated code of a function, or of its name. */
export interface Callback {
  readonly node: AnyNode;
  readonly whole: string;
  /** Null unless it is inlined. */
  readonly parts: Parts | null;
}

/** A method as a loop. `round` is given the value of the callback. */
interface Fold {
  readonly start: string;
  readonly round: (value: string) => string;
  readonly result: string;
  /** The scan lives on in the result. */
  readonly keepsScan?: boolean;
}

/** Filters add each test, since a branch on it could not be predicted. */
const COUNT: Fold = { start: 'let $sum = 0;', round: (test) => `$sum += +!!(${test});`, result: '$sum' };

/** `count` is `filter(...).length`. `lengthOnly` is a `filter` kept in a variable of which only `length` is read. */
const FOLDS = {
  count: COUNT,
  lengthOnly: { ...COUNT, result: '({ length: $sum })' },
  filter: {
    start: 'const $kept = $near.blank(); let $sum = 0;',
    round: (test) => `$kept.slots[$kept.first - $sum] = ${SLOT}; $sum += +!!(${test});`,
    result: '$kept.cut($sum)',
    keepsScan: true,
  },
  map: {
    start: 'const $kept = $near.emptyArray();',
    round: (item) => `$kept[$near.first - $index] = (${item});`,
    result: '$kept',
  },
  reduce: { start: '', round: (sum) => `$sum = (${sum});`, result: '$sum' },
  forEach: { start: '', round: (deed) => `(${deed});`, result: 'undefined' },
  some: { start: 'let $sum = false;', round: (test) => `if (${test}) { $sum = true; break; }`, result: '$sum' },
  every: { start: 'let $sum = true;', round: (test) => `if (!(${test})) { $sum = false; break; }`, result: '$sum' },
} satisfies Record<string, Fold>;

export type Method = keyof typeof FOLDS;

function isShort(syntax: Syntax, body: AnyNode): boolean {
  const nodes = nodesWithin(syntax, body);
  return nodes.length <= SHORT_BODY && !nodes.some(({ type }) => /^(For|While|DoWhile|Class)|Function/.test(type));
}

/** `round` is the code for one neighbour, whose source is `body`. A `continue` or `break` in it keeps its meaning. */
export function scanLoop(syntax: Syntax, body: AnyNode, round: string): string {
  const rounds = Array<string>(isShort(syntax, body) ? UNROLLED : 1).fill(`{ ${round} }`);
  const head = 'for (let $index = $near.first, $end = ($index - $near.length) | 0; $index > $end; $index--)';
  return `${head} { ${rounds.join(' if (--$index <= $end) break; ')} }`;
}

/** `list` is the code of the scan. */
export function openScan(list: string, { locals }: Neighbour): string {
  return `const ${[`$near = ${list}`, '$slots = $near.slots', ...locals].join(', ')};`;
}

const labelOf = (callback: AnyNode): string => `$callAt${callback.end}`;

/** What stands for a `return` of an inlined callback. The comma keeps a function from taking the variable's name. */
export function returnFrom(callback: AnyNode, value: string): string {
  return `{ $value = (0, ${value}); break ${labelOf(callback)}; }`;
}

function inlined({ node, parameters, body }: Parts, values: readonly string[], round: Fold['round']): string {
  const variables = parameters.map((parameter, index) => `let ${parameter} = ${values[index]}; `).join('');
  if (node.body.type !== 'BlockStatement') return variables + round(body);
  return `${variables}let $value; ${labelOf(node)}: ${body} ${round('$value')}`;
}

/** A call of a method on a scan. `seed` is the second argument of `reduce`. */
export interface MethodCall {
  readonly method: Method;
  readonly list: string;
  /** Then its block ends the scan. */
  readonly isHeld: boolean;
  readonly neighbour: Neighbour;
  readonly callback: Callback;
  readonly seed?: string;
}

/** Statements, and then the expression that gives the method's result after them. */
export function methodAsLoop(syntax: Syntax, call: MethodCall): [statements: string, result: string] {
  const { method, isHeld, neighbour, callback, seed } = call;
  const { start, round, result, keepsScan }: Fold = FOLDS[method];
  const list = isHeld && keepsScan ? `${call.list}.borrow()` : call.list;
  const values = method === 'reduce' ? ['$sum', neighbour.value] : [neighbour.value];
  const parts = [openScan(list, neighbour), seed === undefined ? start : `let $sum = (${seed});`];
  if (callback.parts) parts.push(scanLoop(syntax, callback.parts.node.body, inlined(callback.parts, values, round)));
  else
    parts.push(
      `const $visit = ${callback.whole};`,
      scanLoop(syntax, callback.node, round(`$visit(${values.join(', ')})`)),
    );
  return [[...parts, keepsScan || isHeld ? '' : '$near.end();'].join(' '), result];
}
