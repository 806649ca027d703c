// Pieces of generated JavaScript. Every name that the compiler invents has a `$`, which no declared name has.

/** Statements. An entry may hold several lines, but never a line break inside a string. */
export type Lines = readonly string[];

export function indent(lines: Lines): string[] {
  return lines.map((line) => line.replace(/^(?=.)/gm, '  '));
}

export function block(head: string, body: Lines, tail = ''): string[] {
  const opening = head === '' || /[([]$/.test(head) ? `${head}{` : `${head} {`;
  return body.length === 0 ? [`${opening}}${tail}`] : [opening, ...indent(body), `}${tail}`];
}

/** `body`, under a condition if there is one. */
export function onlyIf(condition: string | null, body: Lines): Lines {
  return condition === null ? body : block(`if (${condition})`, body);
}

/** Appends a statement to those that are gathered under a name. */
export function addTo(groups: Map<string, Lines>, name: string, statement: string): void {
  groups.set(name, [...(groups.get(name) ?? []), statement]);
}

/** Plain data as code. */
export function literal(value: unknown): string {
  if (typeof value === 'number') return Object.is(value, -0) ? '-0' : String(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || value === null) {
    // These two count as line ends in some tools, and `<` could close the script element of a page.
    const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    return JSON.stringify(value ?? null).replace(/[<\u2028\u2029]/g, escape);
  }
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return entries.length === 0
    ? '{}'
    : `{ ${entries.map(([name, item]) => `${key(name)}: ${literal(item)}`).join(', ')} }`;
}

const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

export function key(name: string): string {
  if (name === '__proto__') return '["__proto__"]';
  return IDENTIFIER.test(name) ? name : literal(name);
}

export function member(object: string, name: string): string {
  return IDENTIFIER.test(name) ? `${object}.${name}` : `${object}[${literal(name)}]`;
}

/** The entries of an object whose values are code already. Those without a value are left out. */
export function entries(fields: Readonly<Record<string, string | Lines | undefined | false>>): string[] {
  return Object.entries(fields).flatMap(([name, code]) => (code ? [`${name}: ${[code].flat().join('\n')},`] : []));
}

export function list(items: Lines): string {
  return items.length === 0 ? '[]' : ['[', ...indent(items.map((item) => `${item},`)), ']'].join('\n');
}

/** The words of the language, and the global names that generated code relies on. */
const RESERVED = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends
  false finally for function if implements import in instanceof interface let new null package private protected
  public return static super switch this throw true try typeof undefined var void while with yield Infinity NaN
  Array Error Map Math Number String`.split(/\s+/),
);

/** `name`, changed as little as it takes to be a variable's. */
export function identifier(name: string): string {
  const cleaned = IDENTIFIER.test(name) ? name : `_${name.replace(/[^\p{ID_Continue}]/gu, '_')}`;
  return RESERVED.has(cleaned) ? `${cleaned}$var` : cleaned;
}

/** Hands out names that differ from each other. */
export class Namer {
  private readonly uses = new Map<string, number>();

  fresh(wish: string): string {
    const name = identifier(wish);
    const uses = (this.uses.get(name) ?? 0) + 1;
    this.uses.set(name, uses);
    return uses === 1 ? name : `${name}$${uses}`;
  }

  has(name: string): boolean {
    return this.uses.has(name);
  }
}
