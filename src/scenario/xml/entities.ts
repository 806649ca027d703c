// Character references, the five entities of XML, and those that a DOCTYPE declares in the file itself.

const PREDEFINED = new Map(Object.entries({ lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" }));
const DECLARATION = /<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)')\s*>/g;
export const REFERENCE = /&(#x[\da-fA-F]+|#\d+|[^\s&;<]+);/g;
/** In characters, over the whole file. */
export const MAX_ENTITY_TEXT = 1_000_000;
const MAX_ENTITY_DEPTH = 256;

export class Entities {
  private readonly declared = new Map<string, string>();
  private readonly lengths = new Map<string, number>();

  /** External entities are not taken in, so they are never read. */
  declare(doctype: string): void {
    for (const [, name, double, single] of doctype.matchAll(DECLARATION)) {
      if (!this.declared.has(name)) this.declared.set(name, double ?? single);
    }
  }

  get names(): string[] {
    return [...this.declared.keys()];
  }

  /** The work of expanding a declared entity, in characters, found without doing it; infinite for a cycle. */
  lengthOf(name: string, depth = 0): number {
    const text = this.declared.get(name);
    if (text === undefined) return 0;
    if (!this.lengths.has(name)) {
      this.lengths.set(name, Infinity);
      if (depth > MAX_ENTITY_DEPTH) return Infinity;
      const inner = Array.from(text.matchAll(REFERENCE), ([, other]) => this.lengthOf(other, depth + 1));
      this.lengths.set(
        name,
        inner.reduce((sum, length) => sum + length, text.length),
      );
    }
    return this.lengths.get(name) ?? 0;
  }

  expand(name: string): string {
    const codePoint = name.startsWith('#') ? Number(name.replace('#', '0')) : NaN;
    if (Number.isInteger(codePoint) && codePoint <= 0x10ffff) return String.fromCodePoint(codePoint);
    const declared = this.declared.get(name)?.replace(REFERENCE, (_, inner: string) => this.expand(inner));
    return PREDEFINED.get(name) ?? declared ?? `&${name};`;
  }
}
