// Expands references to characters, to the five entities of XML, and to those that the DOCTYPE declares.
import { XmlError } from './error.ts';

/** A little wider than XML's, beyond ASCII. */
export const NAME = '[A-Za-z_:\\u00C0-\\uFFFD][\\w:.\\u00B7\\u00C0-\\uFFFD-]*';
const PREDEFINED = new Map(Object.entries({ lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" }));
const XML_CHARACTER = /[\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/u;
/** In characters, for a scenario with its includes. */
export const MAX_ENTITY_TEXT = 1_000_000;
const MAX_ENTITY_DEPTH = 256;

/** What is left of `MAX_ENTITY_TEXT`. */
export interface Budget {
  characters: number;
}
/** A part of a value, with the offset at which it is written. */
export type Piece = readonly [text: string, offset: number];
type Context = 'attribute' | 'content';

/** What a reference such as `&#xE9;` stands for. */
export function characterOf(reference: string, offset: number): string {
  const codePoint = /^&#(x[\da-fA-F]+|\d+);$/.test(reference) ? Number(`0${reference.slice(2, -1)}`) : NaN;
  const character = codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : '';
  if (!XML_CHARACTER.test(character)) throw new XmlError(offset, `${reference} is no character of XML`);
  return character;
}

export class Entities {
  private readonly declared: ReadonlyMap<string, string | null>;
  private readonly budget: Budget;
  /** The names of those that are being expanded, outermost first. */
  private readonly open: string[] = [];

  constructor(declared: ReadonlyMap<string, string | null>, budget: Budget) {
    this.declared = declared;
    this.budget = budget;
  }

  /** The value of `raw`, which is written at `start`. Only a reference keeps a tab or line break in an attribute. */
  expand(raw: string, start: number, context: Context): Piece[] {
    const spaced = context === 'attribute' ? raw.replace(/[\t\n\r]/g, ' ') : raw;
    if (!spaced.includes('&')) return [[spaced, start]];
    let next = start;
    return spaced.split(/(&[^&;]*;?)/).map((part) => {
      // All that an entity holds counts as written at the reference to it.
      const offset = next;
      if (this.open.length === 0) next += part.length;
      return [part.startsWith('&') ? this.resolve(part, offset, context) : part, offset];
    });
  }

  private resolve(reference: string, offset: number, context: Context): string {
    if (reference.startsWith('&#')) return characterOf(reference, offset);
    const name = reference.endsWith(';') ? reference.slice(1, -1) : '';
    const predefined = PREDEFINED.get(name);
    if (predefined) return predefined;
    const replacement = this.replacementOf(name, offset, context);
    this.budget.characters -= replacement.length;
    if (this.budget.characters < 0) throw new XmlError(offset, 'Entities may produce at most 1 MB', undefined, 'limit');
    if (this.open.push(name) > MAX_ENTITY_DEPTH)
      throw new XmlError(offset, `Entities may be nested at most ${MAX_ENTITY_DEPTH} deep`, undefined, 'limit');
    const pieces = this.expand(replacement, offset, context);
    this.open.pop();
    return pieces.map(([text]) => text).join('');
  }

  private replacementOf(name: string, offset: number, context: Context): string {
    const replacement = this.declared.get(name);
    const refusal = (complaint: string, hint?: string): XmlError => {
      const within = this.open.length > 0 ? `, in &${this.open.at(-1)};,` : '';
      return new XmlError(offset, `${name ? `The entity &${name};` : 'A bare "&"'}${within} ${complaint}`, hint);
    };
    if (name === '') throw refusal('is not allowed in XML', 'Write &amp; for &.');
    if (replacement === undefined) throw refusal('is not declared', 'Write the character itself, or &amp; for &.');
    if (replacement === null) throw refusal('is external, which is not supported', 'Use <xi:include>.');
    if (replacement.includes('<') || (context === 'content' && replacement.includes(']]>')))
      throw refusal('holds markup, which is not supported', 'Write &lt; and &gt; in it, or use <xi:include>.');
    if (this.open.includes(name)) throw refusal('refers to itself');
    return replacement;
  }
}
