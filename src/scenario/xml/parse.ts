// Text to a tree of elements, by fast-xml-parser. It gives the place of each element. It hands over attributes and
// text as they are written, so their places follow by counting.
import { XMLParser } from 'fast-xml-parser';
import { lackOfMemoryFor } from '../../diagnostics/memory.ts';
import type { Report } from '../../diagnostics/report.ts';
import { SourceText, countOf, type SourceFile } from '../../diagnostics/source.ts';
import { Entities, MAX_ENTITY_TEXT, type Budget, type Piece } from './entities.ts';
import { XmlError } from './error.ts';
import { FILE_SCOPE, applyScope, type Scope } from './namespaces.ts';
import { XmlElement } from './tree.ts';
import { MAX_DEPTH, checkWellFormed, type Outline } from './well-formed.ts';

/** What the whole of a compilation takes of the heap, roughly. */
const BYTES_PER = { tag: 2400, attribute: 700, reference: 400, comment: 300, character: 32 };
const SPAN = XMLParser.getMetaDataSymbol() as symbol;
/** Put before each name, since the parser refuses or alters some, such as `constructor`. */
const MARK = '@';
const OPTIONS = {
  preserveOrder: true,
  captureMetaData: true,
  ignoreAttributes: false,
  processEntities: false,
  parseTagValue: false,
  trimValues: false,
  cdataPropName: '#cdata',
  commentPropName: '#comment',
  maxNestedTags: MAX_DEPTH + 1,
  attributeNamePrefix: MARK,
  // It is called twice for an empty element.
  transformTagName: (name: string) => (name.startsWith(MARK) ? name : MARK + name),
};

/** Its first key is a marked tag, `?` and a target, `#text`, `#cdata` or `#comment`. `:@` has the attributes. */
type ParsedNode = Record<string | symbol, unknown>;
interface Span {
  readonly startIndex: number;
  readonly endIndex: number;
}

const kindOf = (node: ParsedNode): string => Object.keys(node)[0];
const isElement = (node: ParsedNode): boolean => kindOf(node).startsWith(MARK);
const childrenOf = (node: ParsedNode): ParsedNode[] => node[kindOf(node)] as ParsedNode[];
const textOf = (node: ParsedNode): string => (node['#text'] as string | undefined) ?? textOf(childrenOf(node)[0]);
const spanOf = (node: ParsedNode): Span => node[SPAN] as Span;

class TreeBuilder {
  private readonly file: SourceFile;
  private readonly entities: Entities;
  private readonly report: Report;
  private readonly names = new Map<string, string>();

  constructor(file: SourceFile, entities: Entities, report: Report) {
    this.file = file;
    this.entities = entities;
    this.report = report;
  }

  element(node: ParsedNode, outer: Scope): XmlElement {
    const element = new XmlElement(this.nameOf(kindOf(node)), {
      file: this.file,
      offset: spanOf(node).startIndex,
    });
    const tagEnd = this.addAttributes(element, (node[':@'] ?? {}) as Record<string, string>);
    const scope = applyScope(element, outer);
    if (tagEnd < spanOf(node).endIndex) this.addContent(element, childrenOf(node), tagEnd, scope);
    return element;
  }

  /** Without its mark. All uses share one string, which saves memory and is hashed once. */
  private nameOf(marked: string): string {
    let name = this.names.get(marked);
    if (name === undefined) this.names.set(marked, (name = marked.slice(MARK.length)));
    return name;
  }

  /** Returns the offset after the tag. */
  private addAttributes(element: XmlElement, attributes: Record<string, string>): number {
    const { file } = this;
    let offset = element.at.offset + '<'.length + element.name.length;
    for (const key of Object.keys(attributes)) {
      const [name, raw] = [this.nameOf(key), attributes[key]];
      const at = { file, offset: file.text.indexOf(name, offset) };
      for (offset = at.offset; !`"'`.includes(file.text[offset]);) offset++;
      const text = this.sourceText(this.entities.expand(raw, offset + 1, 'attribute'));
      element.attributes.set(name, { at, text });
      if (!name.includes(':')) this.warnOfLineComment(raw, offset + 1);
      offset += raw.length + '""'.length;
    }
    return file.text.indexOf('>', offset) + 1;
  }

  /** The lines after it look like code, but are part of the comment. */
  private warnOfLineComment(raw: string, offset: number): void {
    const index = raw.search(/(?<!:)\/\//);
    if (index < 0 || !raw.trimEnd().includes('\n', index)) return;
    const message = 'A line break in an attribute is a space, so a // comment runs to the end of the attribute';
    const hint = 'Put the comment between /* and */.';
    this.report.warning({ file: this.file, offset: offset + index }, { code: 'line-comment', message, hint });
  }

  private addContent(element: XmlElement, nodes: ParsedNode[], start: number, scope: Scope): void {
    const pieces: Piece[] = [['', start]];
    let sinceChild = '';
    const add = (piece: Piece): void => {
      pieces.push(piece);
      sinceChild += piece[0];
    };
    let offset = start;
    // Each node is let go once it is read, so that the two trees are never whole at the same time.
    nodes.reverse();
    for (let node = nodes.pop(); node; node = nodes.pop()) {
      const kind = kindOf(node);
      if (kind === '#text') {
        this.entities.expand(textOf(node), offset, 'content').forEach(add);
        offset += textOf(node).length;
      } else if (kind === '#cdata') {
        add([textOf(node), offset + '<![CDATA['.length]);
        offset += textOf(node).length + '<![CDATA[]]>'.length;
      } else if (kind === '#comment') offset += textOf(node).length + '<!---->'.length;
      else offset = spanOf(node).endIndex;
      if (!isElement(node)) continue;
      const child = this.element(node, scope);
      element.children.push(child);
      element.markup.push(sinceChild, child);
      sinceChild = '';
    }
    element.markup.push(sinceChild);
    element.text = this.sourceText(pieces);
    // An array that has grown has room for 16 more, and most elements have one child or none.
    [element.children, element.markup] = [element.children.slice(), element.markup.slice()];
  }

  private sourceText(pieces: readonly Piece[]): SourceText {
    if (pieces.length === 1) return new SourceText(pieces[0][0], this.file, pieces[0][1]);
    let value = '';
    const runs = pieces.map(([text, offset]) => {
      const run = [value.length, offset] as const;
      value += text;
      return run;
    });
    return new SourceText(value, this.file, runs);
  }
}

function checkMemory(text: string): void {
  const markup = text.replace(/<!--[^]*?(-->|$)/g, '');
  const bytes =
    BYTES_PER.tag * countOf('<', markup) +
    BYTES_PER.attribute * countOf('=', markup) +
    BYTES_PER.reference * countOf('&', markup) +
    BYTES_PER.comment * countOf('<!--', text) +
    BYTES_PER.character * markup.length;
  const problem = lackOfMemoryFor('Compiling this much XML', bytes);
  if (problem) throw new XmlError(0, problem.message, problem.hint, problem.code);
}

/** The parser pairs quotes in a processing instruction, and refuses some DOCTYPEs. Spaces keep the offsets. */
function blanked(text: string, ranges: Outline['opaque']): string {
  const parts = ranges.map(([from, to], index) => text.slice(ranges[index - 1]?.[1], from) + ' '.repeat(to - from));
  return parts.join('') + text.slice(ranges.at(-1)?.[1]);
}

/** The root element, or null after reporting why the file cannot be read. */
export function parseXml(
  file: SourceFile,
  report: Report,
  budget: Budget = { characters: MAX_ENTITY_TEXT },
): XmlElement | null {
  try {
    checkMemory(file.text);
    const { doctype, opaque } = checkWellFormed(file.text);
    if (doctype?.externalAt !== undefined) {
      const message = 'An external DTD is not read, so its entities and defaults do not hold';
      report.warning({ file, offset: doctype.externalAt }, { code: 'unsupported', message });
    }
    const [root] = (new XMLParser(OPTIONS).parse(blanked(file.text, opaque)) as ParsedNode[]).filter(isElement);
    return new TreeBuilder(file, new Entities(doctype?.entities ?? new Map(), budget), report).element(
      root,
      FILE_SCOPE,
    );
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    report.error({ file, offset: error.offset }, error);
    return null;
  }
}
