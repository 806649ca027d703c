// Text to a tree of elements. fast-xml-parser finds the elements; it gives no positions for attributes and text,
// so those are read from each element's own span.
import { XMLParser } from 'fast-xml-parser';
import { lackOfMemoryFor } from '../../diagnostics/memory.ts';
import type { Report } from '../../diagnostics/report.ts';
import { SourceText, countOf, type SourceFile } from '../../diagnostics/source.ts';
import { Entities, REFERENCE } from './entities.ts';
import { XmlElement } from './tree.ts';
import { MAX_DEPTH, findFlaw, type Flaw } from './well-formed.ts';

type ParsedNode = Record<string | symbol, unknown>;
interface ElementSpan {
  readonly startIndex: number;
  readonly endIndex?: number;
}
/** Namespace by prefix. */
type Namespaces = ReadonlyMap<string, string>;

/** What the whole of a compilation takes of the heap, roughly. */
const [BYTES_PER_TAG, BYTES_PER_ATTRIBUTE, BYTES_PER_CHARACTER] = [2400, 700, 32];
const SPAN = XMLParser.getMetaDataSymbol() as symbol;
const KEPT_PREFIXES = new Map([
  ['http://purl.org/dc/elements/1.1/', 'dc'],
  ['http://www.w3.org/2001/XInclude', 'xi'],
]);
const SCHEMA_INSTANCE = 'http://www.w3.org/2001/XMLSchema-instance';
const TAG_NAME = /<([^\s/>]+)/y;
const ATTRIBUTE = /(\s+)([^\s=/>]+)\s*=\s*("[^"]*"|'[^']*')/y;
const CONTENT = new RegExp(`<!--[^]*?-->|<\\?[^]*?\\?>|<!\\[CDATA\\[([^]*?)\\]\\]>|${REFERENCE.source}`, 'g');
const PROLOG = /^(?:\s|<\?[^]*?\?>|<!--[^]*?-->|<!DOCTYPE[^[>]*(?:\[[^]*?\]\s*)?>)*/;

class TreeBuilder {
  private readonly file: SourceFile;
  private readonly entities: Entities;

  constructor(file: SourceFile, entities: Entities) {
    this.file = file;
    this.entities = entities;
  }

  element(node: ParsedNode, outer: Namespaces): { element: XmlElement; end: number } {
    const { text } = this.file;
    const { startIndex } = node[SPAN] as ElementSpan;
    TAG_NAME.lastIndex = startIndex;
    const element = new XmlElement(TAG_NAME.exec(text)?.[1] ?? '', { file: this.file, offset: startIndex });
    const tagEnd = text.indexOf('>', this.readAttributes(element, TAG_NAME.lastIndex)) + 1;
    const namespaces = resolvePrefixes(element, outer);
    if (text[tagEnd - 2] === '/') return { element, end: tagEnd };

    const gaps: [number, number][] = [];
    let from = tagEnd;
    for (const childNode of elementsOf(Object.values(node).find(Array.isArray) ?? [])) {
      const child = this.element(childNode, namespaces);
      gaps.push([from, child.element.at.offset]);
      element.children.push(child.element);
      element.markup.push(this.textOf(gaps.slice(-1)).value, child.element);
      from = child.end;
    }
    const end = (node[SPAN] as ElementSpan).endIndex ?? text.length;
    gaps.push([from, text.lastIndexOf('</', end - 1)]);
    element.markup.push(this.textOf(gaps.slice(-1)).value);
    element.text = this.textOf(gaps);
    return { element, end };
  }

  /** Returns the offset after the last attribute. */
  private readAttributes(element: XmlElement, from: number): number {
    for (let offset = from; ;) {
      ATTRIBUTE.lastIndex = offset;
      const match = ATTRIBUTE.exec(this.file.text);
      if (!match) return offset;
      const [whole, space, name, quoted] = match;
      const at = { file: this.file, offset: offset + space.length };
      offset += whole.length;
      element.attributes.set(name, { at, text: this.textOf([[offset - quoted.length + 1, offset - 1]]) });
    }
  }

  private textOf(ranges: readonly [number, number][]): SourceText {
    const runs: [number, number][] = [];
    let value = '';
    const add = (piece: string, offset: number): void => {
      runs.push([value.length, offset]);
      value += piece;
    };
    for (const [from, to] of ranges) {
      const raw = this.file.text.slice(from, to);
      let done = 0;
      for (const { 0: whole, 1: cdata, 2: entity, index } of /[<&]/.test(raw) ? raw.matchAll(CONTENT) : []) {
        add(raw.slice(done, index), from + done);
        if (cdata !== undefined) add(cdata, from + index + '<![CDATA['.length);
        if (entity !== undefined) add(this.entities.expand(entity), from + index);
        done = index + whole.length;
      }
      add(raw.slice(done), from + done);
    }
    return new SourceText(value, this.file, runs);
  }
}

function elementsOf(nodes: unknown[]): ParsedNode[] {
  return (nodes as ParsedNode[]).filter((node) => 'element' in node);
}

/** Drops namespace declarations and schema hints, and leaves the element its local name. */
function resolvePrefixes(element: XmlElement, outer: Namespaces): Namespaces {
  const declared = [...element.attributes].filter(([name]) => /^xmlns(:|$)/.test(name));
  const bindings = declared.map(([name, { text }]): [string, string] => [name.slice('xmlns:'.length), text.value]);
  const namespaces = declared.length === 0 ? outer : new Map([...outer, ...bindings]);
  const prefixOf = (name: string): string => name.slice(0, Math.max(0, name.indexOf(':')));
  for (const name of element.attributes.keys()) {
    if (/^xmlns(:|$)/.test(name) || namespaces.get(prefixOf(name)) === SCHEMA_INSTANCE) element.attributes.delete(name);
  }
  const kept = KEPT_PREFIXES.get(namespaces.get(prefixOf(element.name)) ?? '');
  const localName = element.name.slice(element.name.indexOf(':') + 1);
  element.name = kept === undefined ? localName : `${kept}:${localName}`;
  return namespaces;
}

function excessOfMarkup(text: string): Flaw | null {
  const markup = text.replace(/<!--[^]*?(-->|$)/g, '');
  const bytes =
    BYTES_PER_TAG * countOf('<', markup) +
    BYTES_PER_ATTRIBUTE * countOf('=', markup) +
    BYTES_PER_CHARACTER * markup.length;
  const problem = lackOfMemoryFor('Compiling this much XML', bytes);
  return problem && { ...problem, offset: 0 };
}

/** The root element, or null after reporting why the file is not XML. */
export function parseXml(file: SourceFile, report: Report): XmlElement | null {
  const entities = new Entities();
  const flaw = excessOfMarkup(file.text) ?? findFlaw(file.text, entities);
  if (flaw) {
    report.error({ file, offset: flaw.offset }, flaw);
    return null;
  }
  const parser = new XMLParser({
    preserveOrder: true,
    captureMetaData: true,
    processEntities: false,
    parseTagValue: false,
    maxNestedTags: MAX_DEPTH + 1,
    // The parser refuses some names, such as `constructor`. Names are read from the span, so it need see none.
    transformTagName: (name) => (name.endsWith('/') ? 'element/' : 'element'),
  });
  // The parser would refuse a DOCTYPE with external entities; spaces in its place keep the offsets.
  const body = file.text.replace(PROLOG, (prolog) => ' '.repeat(prolog.length));
  const [root] = elementsOf(parser.parse(body) as unknown[]);
  const wellKnown = [...KEPT_PREFIXES].map(([namespace, prefix]): [string, string] => [prefix, namespace]);
  return new TreeBuilder(file, entities).element(root, new Map([...wellKnown, ['xsi', SCHEMA_INSTANCE]])).element;
}
