// The declarations in a DOCTYPE, which neither saxes nor fast-xml-parser reads as XML 1.0 says. Only entities have an
// effect, and whatever else would have one is refused.
import { NAME, characterOf } from './entities.ts';
import { XmlError } from './error.ts';

const S = '[ \\t\\n]';
const QUOTED = `(?:"[^"]*"|'[^']*')`;
const EXTERNAL_ID = `(?:SYSTEM|PUBLIC${S}+${QUOTED})${S}+${QUOTED}`;
const DOCTYPE = new RegExp(`^(${S}+${NAME}(${S}+${EXTERNAL_ID})?${S}*)(?:\\[([^]*)\\]${S}*)?$`);
const DECLARATION = new RegExp(
  [
    `<!ENTITY${S}+(%${S}+)?(${NAME})${S}+(?:(${QUOTED})|${EXTERNAL_ID}(?:${S}+NDATA${S}+${NAME})?)${S}*>`,
    `<!ATTLIST${S}+${NAME}(?:${S}+${NAME}${S}+CDATA${S}+#(?:IMPLIED|REQUIRED))*${S}*>`,
    `<!ELEMENT${S}+${NAME}${S}+(?:EMPTY|ANY|\\([^<>"'%&]*\\)[?*+]?)${S}*>`,
    `<!NOTATION${S}+${NAME}${S}+(?:${EXTERNAL_ID}|PUBLIC${S}+${QUOTED})${S}*>`,
    `<!--[^]*?-->|<\\?${NAME}(?:${S}[^]*?)?\\?>|${S}+`,
  ].join('|'),
  'y',
);

export interface Doctype {
  /** The replacement text of each entity, or null for an external one. */
  readonly entities: ReadonlyMap<string, string | null>;
  /** Where it names a DTD in another file, if it does. */
  readonly externalAt?: number;
}

/** References to characters are replaced where an entity is declared, and those to entities where it is used. */
function replacementText(value: string, offset: number): string {
  if (value.includes('%') || new RegExp(`&(?!#|${NAME};)`).test(value))
    throw new XmlError(offset, 'The value of this entity has a bare "%" or "&"', 'Write &#37; for % and &amp; for &.');
  return value.replace(/&#[^;]*;?/g, (reference) => characterOf(reference, offset));
}

function refusal(rest: string, offset: number): XmlError {
  if (rest.startsWith('%')) return new XmlError(offset, 'Parameter entities are not supported', 'Write its text here.');
  if (!rest.startsWith('<!ATTLIST')) return new XmlError(offset, 'This declaration is not well-formed XML');
  return new XmlError(offset, 'ATTLIST defaults and types are not supported', 'State the attribute on each element.');
}

/** `text` is what stands between `<!DOCTYPE` and its `>`, from `start` in the file. */
export function readDoctype(text: string, start: number): Doctype {
  const match = DOCTYPE.exec(text);
  if (!match) throw new XmlError(start, 'This DOCTYPE is not well-formed XML');
  const [, head, externalId, subset = ''] = match;
  const entities = new Map<string, string | null>();
  for (let index = 0; index < subset.length; index = DECLARATION.lastIndex) {
    const offset = start + head.length + '['.length + index;
    DECLARATION.lastIndex = index;
    const declaration = DECLARATION.exec(subset);
    if (!declaration) throw refusal(subset.slice(index), offset);
    const [, isParameter, name, quoted] = declaration;
    const replacement = quoted ? replacementText(quoted.slice(1, -1), offset) : null;
    if (name && !isParameter && !entities.has(name)) entities.set(name, replacement);
  }
  return { entities, externalAt: externalId ? start + head.indexOf(externalId) + 1 : undefined };
}
