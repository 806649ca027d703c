// Reads a scenario's file into a tree, with each `xi:include` replaced by what it names.
import type { Report } from '../diagnostics/report.ts';
import { SourceFile, type Position } from '../diagnostics/source.ts';
import { decode } from './xml/decode.ts';
import { parseXml } from './xml/parse.ts';
import type { XmlElement } from './xml/tree.ts';
import { MAX_DEPTH } from './xml/well-formed.ts';

export const MAX_BYTES = 64 * 1024 * 1024;
const MAX_INCLUDE_DEPTH = 64;
/** Each costs time however small it is, and a few files that include each other twice make millions. */
const MAX_INCLUDES = 10_000;
const TOO_LARGE = 'A scenario with its includes may have at most 64 MB';

/** How included files are found. */
export interface Files {
  /** The name of the file that `href` means in the file named `from`. */
  resolve(href: string, from: string): string;
  /** Throws an error whose message says why it cannot be read. */
  read(name: string): Uint8Array;
  /** Whether it is there and an ordinary file. Without this, no media file is looked for. */
  isFile?(name: string): boolean;
}

/** A bare id, or `element(id)`, `element(/1/2)` or `element(id/2)`. */
function pointedAt(root: XmlElement, xpointer: string): XmlElement | undefined {
  const [id, ...path] = (/^element\((.*)\)$/.exec(xpointer)?.[1] ?? xpointer).split('/');
  let start: XmlElement | undefined;
  root.walk((element) => {
    if (element.get('xml:id') === id) start ??= element;
  });
  if (id === '' && path.shift() === '1') start = root;
  return path.reduce((element, position) => element?.children[Number(position) - 1], start);
}

export class Reader {
  /** In the order of reading. */
  readonly sources: SourceFile[] = [];
  private readonly report: Report;
  private readonly files: Files | undefined;
  private bytes = 0;
  private includes = 0;
  /** Past a limit, nothing more is read. */
  private isStopped = false;

  constructor(report: Report, files?: Files) {
    this.report = report;
    this.files = files;
  }

  /** Null after an error. */
  read(source: string | Uint8Array, name: string): XmlElement | null {
    const root = this.parse(source, name);
    if (root) this.expand(root, [name], 1);
    return this.report.hasErrors ? null : root;
  }

  private parse(source: string | Uint8Array, name: string): XmlElement | null {
    this.bytes += source.length;
    if (this.bytes <= MAX_BYTES) {
      const file = new SourceFile(name, decode(source));
      this.sources.push(file);
      return parseXml(file, this.report);
    }
    this.stop({ file: new SourceFile(name, ''), offset: 0 }, TOO_LARGE);
    return null;
  }

  private stop(at: Position, message: string): XmlElement[] {
    this.isStopped = true;
    this.report.error(at, { code: 'limit', message });
    return [];
  }

  private expand(parent: XmlElement, chain: readonly string[], depth: number): void {
    parent.children = parent.children.flatMap((child) => {
      if (this.isStopped) return [];
      if (child.name === 'xi:include') return this.include(child, chain, depth);
      if (depth >= MAX_DEPTH) return this.stop(child.at, `Elements may be nested at most ${MAX_DEPTH} deep`);
      this.expand(child, chain, depth + 1);
      return [child];
    });
  }

  private include(element: XmlElement, chain: readonly string[], depth: number): XmlElement[] {
    const refuse = (message: string, hint?: string): XmlElement[] => {
      this.report.error(element.at, { code: 'include', message, hint });
      return [];
    };
    const [href = '', xpointer] = [element.get('href')?.trim(), element.get('xpointer')?.trim()];
    if (href === '') return refuse('<xi:include> needs the attribute href');
    if (/^([a-z][a-z\d+.-]+:|[/\\]{2})/i.test(href)) return refuse(`Only local files can be included, not ${href}`);
    if ((element.get('parse') ?? 'xml') !== 'xml') return refuse('Only XML can be included');
    if (!this.files) return refuse('There are no files to include here');
    const name = this.files.resolve(href, element.at.file.name);
    if (chain.includes(name)) return refuse(`The includes form a cycle: ${[...chain, name].join(' > ')}`);
    if (chain.length > MAX_INCLUDE_DEPTH) return refuse(`Includes may be nested at most ${MAX_INCLUDE_DEPTH} deep`);
    if (++this.includes > MAX_INCLUDES) return this.stop(element.at, `There may be at most ${MAX_INCLUDES} includes`);

    const holder = element.child('xi:fallback') ?? element;
    const bytes = this.tryReading(name);
    if (typeof bytes === 'string' && holder === element) return refuse(`${name} cannot be included: ${bytes}`);
    if (typeof bytes !== 'string') {
      const root = this.parse(bytes, name);
      if (!root) return [];
      const target = xpointer === undefined ? root : pointedAt(root, xpointer);
      if (!target) return refuse(`${name} has no element "${xpointer}"`, 'Give the element that xml:id.');
      if (target.name !== 'SimulationModel') target.attributes.delete('xml:id');
      holder.children = [target];
    }
    this.expand(holder, [...chain, name], depth);
    return holder.children;
  }

  /** The bytes, or why there are none. */
  private tryReading(name: string): Uint8Array | string {
    try {
      return this.files?.read(name) ?? '';
    } catch (error) {
      return (error as Error).message;
    }
  }
}
