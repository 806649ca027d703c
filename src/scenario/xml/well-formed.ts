// Decides whether text is XML, which fast-xml-parser does not, and explains the usual slips.
import { SaxesParser } from 'saxes';
import type { Problem } from '../../diagnostics/report.ts';
import { countOf } from '../../diagnostics/source.ts';
import { MAX_ENTITY_TEXT, REFERENCE, type Entities } from './entities.ts';

export const MAX_DEPTH = 256;
const ESCAPE_HINT = 'Write &lt; for < and &amp; for &, or put the code between <![CDATA[ and ]]>.';
const LITERAL_SECTIONS = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<\?[^]*?(?:\?>|$)/.source;

export interface Flaw extends Problem {
  readonly offset: number;
}

/** Ends the parse at the first flaw; after that, the parser's complaints are guesses. */
class Stop extends Error {
  readonly flaw: Flaw;

  constructor(flaw: Flaw) {
    super(flaw.message);
    this.flaw = flaw;
  }
}

const malformed = (offset: number, message: string, hint?: string): Flaw => ({ code: 'xml', offset, message, hint });

/** The parser notices a bare `&` only at the next `;`, which may be pages later. */
function bareMarkupBefore(text: string, end: number): Flaw | null {
  const pattern = new RegExp(`${LITERAL_SECTIONS}|(&(?!#?\\w[\\w.-]*;)|<(?=[\\s=\\d(-]))`, 'g');
  for (const { 1: mark, index } of text.matchAll(pattern)) {
    if (index > end) break;
    if (mark) return malformed(index, `A bare "${mark}" is not allowed in XML`, ESCAPE_HINT);
  }
  return null;
}

function explain(text: string, offset: number, complaint: string, open: { name: string; line: number }[]): Flaw {
  const bare = bareMarkupBefore(text, offset);
  if (bare) return bare;
  const innermost = open.at(-1);
  if (/[“”‘’„]/.test(text[offset] ?? '')) {
    return malformed(offset, 'An attribute value stands in typographic quotes', 'Use straight quotes: "like this".');
  }
  if (innermost && /unclosed tag|unexpected close tag|unexpected end/.test(complaint)) {
    const message = `<${innermost.name}> of line ${innermost.line} is not closed`;
    return malformed(offset, message, `Expected </${innermost.name}> here.`);
  }
  if (text[offset] === '<' && /attribute name|open tag/.test(complaint)) {
    const start = text.lastIndexOf('<', offset - 1);
    return malformed(start, 'This tag has no end', 'End it with > or />. In code, write &lt; for <.');
  }
  const hint = /disallowed character/.test(complaint) ? ESCAPE_HINT : undefined;
  return malformed(offset, `This is not well-formed XML: ${complaint}`, hint);
}

function excessOfEntities(text: string, entities: Entities): Flaw | null {
  if (entities.names.length === 0) return null;
  const bodyStart = text.search(/\]\s*>/);
  let total = 0;
  for (const { 1: name, index } of text.matchAll(REFERENCE)) {
    total += index > bodyStart ? entities.lengthOf(name) : 0;
    if (total > MAX_ENTITY_TEXT) return { code: 'limit', offset: index, message: 'Entities may produce at most 1 MB' };
  }
  return null;
}

/** The first flaw of `text`, or null. Fills `entities` from the DOCTYPE. */
export function findFlaw(text: string, entities: Entities): Flaw | null {
  const start = text.search(/\S/);
  if (start < 0) return malformed(0, 'The file is empty');
  if (text.startsWith('aorsim\n', 1))
    return malformed(0, 'This is a checkpoint, not a scenario', 'Name its scenario, and give this file to --resume.');
  if (text[start] !== '<') return malformed(start, 'This is not XML', 'A scenario begins with <SimulationScenario>.');
  const parser = new SaxesParser({ xmlns: false });
  const here = (): number => Math.max(start, start + parser.position - 1);
  const open: { name: string; line: number }[] = [];
  const linesBefore = countOf('\n', text.slice(0, start));
  let lastClosed: (typeof open)[number] | undefined;
  parser.on('doctype', (doctype) => {
    entities.declare(doctype);
    for (const name of entities.names) parser.ENTITIES[name] = '';
  });
  parser.on('opentag', ({ name }) => {
    if (open.push({ name, line: parser.line + linesBefore }) <= MAX_DEPTH) return;
    throw new Stop({ code: 'limit', offset: here(), message: `Elements may be nested at most ${MAX_DEPTH} deep` });
  });
  parser.on('closetag', () => (lastClosed = open.pop()));
  parser.on('error', ({ message }) => {
    const complaint = message.replace(/^\d+:\d+: |\.$/g, '');
    // The parser closes an element before it finds that the end tag was another's.
    if (complaint === 'unexpected close tag' && lastClosed) open.push(lastClosed);
    throw new Stop(explain(text, here(), complaint, open));
  });
  try {
    parser.write(text.slice(start)).close();
  } catch (error) {
    if (error instanceof Stop) return error.flaw;
    throw error;
  }
  return excessOfEntities(text, entities);
}
