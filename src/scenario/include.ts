// Reads a scenario's file into a tree, with each `xi:include` replaced by what it names.
import type { Problem, Report } from '../diagnostics/report.ts';
import { SourceFile, type Position } from '../diagnostics/source.ts';
import { suggest } from '../diagnostics/suggest.ts';
import { isRemote, resolveReference } from './href.ts';
import { EncodingError, decode } from './xml/decode.ts';
import { MAX_ENTITY_TEXT } from './xml/entities.ts';
import { parseXml } from './xml/parse.ts';
import type { XmlElement } from './xml/tree.ts';
import { MAX_DEPTH, notXml } from './xml/well-formed.ts';
import { parsePointer, pointedAt } from './xml/xpointer.ts';

export const MAX_BYTES = 64 * 1024 * 1024;
const MAX_INCLUDE_DEPTH = 64;
/** Each costs time however small it is, and a few files that include each other twice make millions. */
const MAX_INCLUDES = 10_000;
const INCLUDE_ATTRIBUTES = ['href', 'xpointer', 'parse', 'encoding', 'accept', 'accept-language'];
const TOO_LARGE = 'A scenario with its includes may have at most 64 MB';

/** An npm package with all that it imports. */
export interface Package {
  /** Statements that declare `$package`, whose `namespace` has the exports. */
  readonly code: string;
  /** Of the files that it was made from. */
  readonly checksum: string;
}

/** How the files that a scenario names are found. */
export interface Files {
  /** The name of the file that `href` means in the file named `from`. */
  resolve(href: string, from: string): string;
  /** Throws an error whose message says why it cannot be read. */
  read(name: string): Uint8Array;
  /** Whether it is there and an ordinary file. Without this, no media file is looked for. */
  isFile?(name: string): boolean;
  /** Whether it lies outside the folders of the files `owners`, and outside those that the user has allowed. */
  isOutside?(name: string, owners: readonly string[]): boolean;
  /** What an import in the file `from` means. Throws an error whose message says why it cannot be had. */
  bundlePackage?(specifier: string, from: string): Package;
  /** The first syntax error in TypeScript, placed more exactly than the compiler's own parser does. Lines count from 1. */
  findSyntaxError?(code: string): { message: string; line: number; column: number } | undefined;
}

const problem = (message: string, hint?: string): Problem => ({ code: 'include', message, hint });

/** What XInclude forbids in an include, or aorsim does not support. No fallback makes up for it. */
function flawOf(include: XmlElement, href: string, xpointer: string | undefined): Problem | undefined {
  if (!include.get('href')?.trim())
    return problem('<xi:include> needs the attribute href', 'A part of the same file cannot be included.');
  if (isRemote(href)) return problem(`Only local files can be included, by their path, not ${href}`);
  if (href.includes('#')) return problem(`${href} has a "#"`, 'Name an element by xpointer. In a name, write %23.');
  const parse = include.get('parse') ?? 'xml';
  if (parse !== 'xml') return problem(`Only XML can be included, not parse="${parse}"`);
  if (xpointer !== undefined && !parsePointer(xpointer))
    return problem(`xpointer="${xpointer}" is not supported`, 'Give an xml:id, or a path such as element(/1/2).');
  const parts = include.children.filter(({ name }) => name.startsWith('xi:'));
  if (parts.some(({ name }, index) => name !== 'xi:fallback' || index > 0))
    return problem('Of the elements of XInclude, <xi:include> may hold one <xi:fallback> and no other');
  return undefined;
}

export class Reader {
  /** In the order of reading. */
  readonly sources: SourceFile[] = [];
  private readonly report: Report;
  private readonly files: Files | undefined;
  private readonly entityBudget = { characters: MAX_ENTITY_TEXT };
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
    if (!root) return null;
    const roots = this.expand(root, [name], 1);
    if (roots.length !== 1 && !this.report.hasErrors)
      this.refuse(root.at, 'An include at the root must give exactly one element');
    return this.report.hasErrors ? null : roots[0];
  }

  private parse(source: string | Uint8Array, name: string): XmlElement | null {
    this.bytes += source.length;
    if (this.bytes > MAX_BYTES) {
      this.stop({ file: new SourceFile(name, ''), offset: 0 }, TOO_LARGE);
      return null;
    }
    try {
      const file = new SourceFile(name, decode(source));
      this.sources.push(file);
      return parseXml(file, this.report, this.entityBudget);
    } catch (error) {
      if (!(error instanceof EncodingError)) throw error;
      const flaw = notXml(error.text) ?? error;
      this.report.error({ file: new SourceFile(name, error.text), offset: flaw.offset }, flaw);
      return null;
    }
  }

  private stop(at: Position, message: string): XmlElement[] {
    this.isStopped = true;
    this.report.error(at, { code: 'limit', message });
    return [];
  }

  private refuse(at: Position, message: string, hint?: string): XmlElement[] {
    this.report.error(at, problem(message, hint));
    return [];
  }

  /** What takes the place of `element`. `chain` has the files that led to it, its own last. */
  private expand(element: XmlElement, chain: readonly string[], depth: number): XmlElement[] {
    if (this.isStopped) return [];
    if (depth > MAX_DEPTH) return this.stop(element.at, `Elements may be nested at most ${MAX_DEPTH} deep`);
    if (element.name === 'xi:include') return this.include(element, chain, depth);
    if (element.name === 'xi:fallback') return this.refuse(element.at, '<xi:fallback> belongs in an <xi:include>');
    element.replaceChildren((child) => this.expand(child, chain, depth + 1));
    return [element];
  }

  private include(element: XmlElement, chain: readonly string[], depth: number): XmlElement[] {
    const { at } = element;
    const href = resolveReference(element.get('href')?.trim() ?? '', element.base);
    const xpointer = element.get('xpointer')?.trim();
    const flaw = flawOf(element, href, xpointer);
    if (flaw) return this.refuse(at, flaw.message, flaw.hint);
    this.warnOfIgnored(element);
    if (!this.files) return this.refuse(at, 'There are no files to include here');
    const name = this.files.resolve(href, at.file.name);
    if (chain.includes(name)) return this.refuse(at, `The includes form a cycle: ${[...chain, name].join(' > ')}`);
    if (chain.length > MAX_INCLUDE_DEPTH)
      return this.refuse(at, `Includes may be nested at most ${MAX_INCLUDE_DEPTH} deep`);
    if (++this.includes > MAX_INCLUDES) return this.stop(at, `There may be at most ${MAX_INCLUDES} includes`);

    const found = this.load(this.files, name, xpointer, [...chain, name], depth);
    if (Array.isArray(found)) return found;
    const fallback = element.child('xi:fallback');
    if (!fallback) return this.refuse(at, found.message, found.hint);
    if (!fallback.text.isBlank) return this.refuse(fallback.text.start, 'Text in <xi:fallback> is not supported');
    return fallback.children.flatMap((child) => this.expand(child, chain, depth + 1));
  }

  /** The elements that an include names, or else why it needs its fallback. */
  private load(
    files: Files,
    name: string,
    xpointer: string | undefined,
    chain: string[],
    depth: number,
  ): XmlElement[] | Problem {
    let bytes: Uint8Array;
    try {
      bytes = files.read(name);
    } catch (error) {
      return problem(`${name} cannot be included: ${(error as Error).message}`);
    }
    const root = this.parse(bytes, name);
    if (!root) return [];
    const pointer = parsePointer(xpointer ?? '');
    if (!pointer) return this.expand(root, chain, depth);
    // A pointer sees the file with its own includes in place. Those that cannot matter are not read.
    const early = pointedAt([root], pointer);
    if (early) return this.expand(early, chain, depth);
    const target = pointedAt(this.expand(root, chain, depth), pointer);
    return target ? [target] : problem(`${name} has no element "${xpointer}"`, 'Give the element that xml:id.');
  }

  /** XInclude has them ignored, but a misspelt `xpointer` would include the whole file. */
  private warnOfIgnored({ attributes, children }: XmlElement): void {
    for (const [name, { at }] of attributes) {
      if (INCLUDE_ATTRIBUTES.includes(name)) continue;
      this.report.warning(at, problem(`<xi:include> has no attribute ${name}`, suggest(name, INCLUDE_ATTRIBUTES)));
    }
    for (const { name, at } of children) {
      if (name !== 'xi:fallback') this.report.warning(at, problem(`<${name}> has no effect inside <xi:include>`));
    }
  }
}
