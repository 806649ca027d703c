// The strict check, by saxes, of whether text is XML, which fast-xml-parser does not decide. It explains the usual slips.
import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import { SaxesParser, type SaxesOptions } from 'saxes';
import { countOf } from '../../diagnostics/source.ts';
import { readDoctype, type Doctype } from './doctype.ts';
import { NAME } from './entities.ts';
import { XmlError } from './error.ts';
import { USUAL_PREFIXES } from './namespaces.ts';

export const MAX_DEPTH = 256;
const ESCAPE_HINT = 'Write &lt; for < and &amp; for &, or put the code between <![CDATA[ and ]]>.';
/** A `&` or `<` that begins no markup, or else the start of a section in which both are free. */
const BARE_MARK = new RegExp(`(&(?!#\\w+;|${NAME};)|<(?=[\\s=\\d(-]))|<[!?]`);

/** What the check learns that fast-xml-parser cannot be trusted with. */
export interface Outline {
  doctype?: Doctype;
  /** The whole DOCTYPE and the body of each processing instruction, in order. */
  readonly opaque: [from: number, to: number][];
}

interface OpenTag {
  readonly name: string;
  readonly offset: number;
}

/** With more than six handlers, V8 makes a plain `SaxesParser` a slow dictionary. A subclass has room for them. */
class StrictParser extends SaxesParser<SaxesOptions> {}

/** For a file that is something else altogether. */
export function notXml(text: string): XmlError | undefined {
  const start = text.search(/\S/);
  if (start < 0) return new XmlError(0, 'The file is empty');
  if (text.startsWith('aorsim\n', 1))
    return new XmlError(
      0,
      'This is a checkpoint, not a scenario',
      'Name its scenario, and give this file to --resume.',
    );
  if (/^(<\0|\0+<)/.test(text))
    return new XmlError(0, 'UTF-32, and UTF-16 with no byte order mark, are not supported', 'Save the file as UTF-8.');
  if (text[start] === '<') return undefined;
  return new XmlError(start, 'This is not XML', 'A scenario begins with <SimulationScenario>.');
}

/** Decoding passes over a name that it does not know, and takes ASCII for Windows-1252, as browsers do. */
function checkEncoding(text: string, name = 'UTF-8'): void {
  const hint = 'Save the file as UTF-8, and declare encoding="UTF-8".';
  if (normalizeEncoding(name) === null)
    throw new XmlError(text.indexOf(name), `The encoding ${name} is not supported`, hint, 'encoding');
  const misfit = /^(us-)?ascii$/i.test(name) ? text.search(/\P{ASCII}/u) : -1;
  if (misfit >= 0) throw new XmlError(misfit, `The file has bytes that are not ${name}`, hint, 'encoding');
}

/** XML allows U+FEFF and U+1680 in a name, but fast-xml-parser takes them for white space. */
function checkName(name: string, offset: number): void {
  if (/\s/.test(name)) throw new XmlError(offset, `The name ${name} has an invisible character`, 'Type it anew.');
}

/** A value that lacks its closing quote runs on into the next attribute, or out of its tag. */
const RUNS_ON = /^[^<]*(\s[\w:.-]+\s*=\s*$|>\s*(<|$)|>[^<]*<[/!])/;

/** In the first tag after `sound`, if saxes has got as far as that value. */
function missingQuote(text: string, sound: number, offset: number): XmlError | undefined {
  const [tag, attribute] = [/<[^\s<>!?/]+/y, /\s+([^\s<>="']+)\s*=\s*(["'])([^]*?)(?:\2|$)/y];
  tag.lastIndex = text.indexOf('<', sound);
  attribute.lastIndex = tag.test(text) ? tag.lastIndex : text.length;
  for (let found = attribute.exec(text); found && found.index < offset; found = attribute.exec(text)) {
    const [whole, name, quote, value] = found;
    // Only the value that saxes has stumbled in, or right after, is at fault.
    if (offset > attribute.lastIndex || !RUNS_ON.test(value.slice(0, 10_000))) continue;
    const message = `The value of ${name} has no closing quote`;
    return new XmlError(found.index + whole.indexOf(name), message, `End it with ${quote}.`);
  }
  return undefined;
}

/** saxes complains at `offset`, and all before `sound` was well-formed. */
function explain(text: string, sound: number, offset: number, complaint: string, innermost?: OpenTag): XmlError {
  const unquoted = missingQuote(text, sound, offset);
  if (unquoted) return unquoted;
  // It notices a bare `&` only at the next `;`, which may be pages later.
  const bare = BARE_MARK.exec(text.slice(sound));
  if (bare?.[1] && sound + bare.index <= offset)
    return new XmlError(sound + bare.index, `A bare "${bare[1]}" is not allowed in XML`, ESCAPE_HINT);
  if (/[\u201C\u201D\u2018\u2019\u201E]/.test(text[offset] ?? ''))
    return new XmlError(offset, 'An attribute value stands in typographic quotes', 'Use straight quotes: "like this".');
  if (innermost && /unclosed tag|unexpected close tag|unexpected end/.test(complaint)) {
    const line = countOf('\n', text.slice(0, innermost.offset)) + 1;
    return new XmlError(
      offset,
      `<${innermost.name}> of line ${line} is not closed`,
      `Expected </${innermost.name}> here.`,
    );
  }
  if (text[offset] === '<' && /attribute name|open tag/.test(complaint)) {
    const start = text.lastIndexOf('<', offset - 1);
    return new XmlError(start, 'This tag has no end', 'End it with > or />. In code, write &lt; for <.');
  }
  if (complaint === 'undefined entity') {
    const start = text.lastIndexOf('&', offset);
    const hint = 'Write the character itself, or &amp; for &.';
    return new XmlError(start, `The entity ${text.slice(start, offset + 1)} is not declared`, hint);
  }
  const hint = /disallowed character/.test(complaint) ? ESCAPE_HINT : undefined;
  return new XmlError(offset, `This is not well-formed XML: ${complaint}`, hint);
}

/** Throws an `XmlError` at the first flaw. White space may stand before the declaration. */
export function checkWellFormed(text: string): Outline {
  const foreign = notXml(text);
  if (foreign) throw foreign;
  const start = text.search(/\S/);
  const parser = new StrictParser({
    xmlns: true,
    additionalNamespaces: USUAL_PREFIXES,
    defaultXMLVersion: '1.0',
    forceXMLVersion: true,
  });
  const outline: Outline = { opaque: [] };
  const open: OpenTag[] = [];
  let lastClosed: OpenTag | undefined;
  let sound = start;
  /** The offset of the character that saxes read last. */
  const here = (): number => Math.max(start, start + parser.position - 1);
  const passed = (): number => (sound = here());

  parser.on('xmldecl', ({ encoding }) => {
    checkEncoding(text, encoding);
    passed();
  });
  parser.on('doctype', (inside) => {
    const from = passed() - inside.length;
    outline.doctype = readDoctype(inside, from);
    outline.opaque.push([from - '<!DOCTYPE'.length, here() + 1]);
    for (const name of outline.doctype.entities.keys()) parser.ENTITIES[name] = `&${name};`;
  });
  parser.on('processinginstruction', ({ body }) => {
    const from = passed() - '?'.length - body.length;
    if (body !== '' && /\S/.test(text[from - 1])) throw new XmlError(from, 'A space must follow the name after <?');
    outline.opaque.push([from, from + body.length]);
  });
  parser.on('comment', passed);
  parser.on('cdata', passed);
  parser.on('opentag', ({ name, attributes }) => {
    for (const each of [name, ...Object.keys(attributes)]) checkName(each, here());
    if (open.push({ name, offset: text.lastIndexOf('<', passed()) }) > MAX_DEPTH)
      throw new XmlError(here(), `Elements may be nested at most ${MAX_DEPTH} deep`, undefined, 'limit');
  });
  parser.on('closetag', () => (lastClosed = open.pop()));
  parser.on('error', ({ message }) => {
    const complaint = message.replace(/^\d+:\d+: |\.$/g, '');
    // saxes closes an element before it finds that the end tag was another's.
    throw explain(text, sound, here(), complaint, complaint === 'unexpected close tag' ? lastClosed : open.at(-1));
  });
  parser.write(text.slice(start)).close();
  return outline;
}
