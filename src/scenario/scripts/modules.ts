// Reads the scripts that a model declares, with all that they import.
import type { Report } from '../../diagnostics/report.ts';
import { SourceFile, type Position, type SourceText } from '../../diagnostics/source.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import { childrenOf, positionOf, type Element } from '../element.ts';
import type { NamedFile, NamedFiles } from '../named-files.ts';
import { EncodingError, decode } from '../xml/decode.ts';
import { API_MODULE, plainScriptOf, type PlainScript, type Request } from './module-syntax.ts';
import { isPath, isTypeScript, javaScriptOf, lineByLine, pathsMeantBy } from './sources.ts';

export interface Import extends Request {
  readonly module: ScriptModule;
}

export interface ScriptModule {
  /** Its file, or the import of a package. */
  readonly at: Position;
  /** The author's code as a plain script, or else a `Package`'s code. */
  readonly code: SourceText | string;
  readonly imports: Import[];
  /** Null if only running it tells. */
  exportedNames: readonly string[] | null;
  hasFaultyImport?: boolean;
}

export interface Scripts {
  /** In the order in which they run: each after those that it imports, but for cycles. */
  readonly modules: readonly ScriptModule[];
  /** By the name that `as` gives. One that has errors is null. */
  readonly named: ReadonlyMap<string, ScriptModule | null>;
}

const PACKAGE_NAME = /^(node:)?(@[\w.-]+\/)?\w[\w.-]*(\/(?!\.\.(\/|$))[^\\/]+)*$/;

class ModuleReader {
  readonly modules: ScriptModule[] = [];
  private readonly files: NamedFiles;
  private readonly report: Report;
  /** By the name of a file, or the code of a package. */
  private readonly known = new Map<string, ScriptModule | null>();

  constructor(files: NamedFiles, report: Report) {
    this.files = files;
    this.report = report;
  }

  /** `owner` is the XML file that declares the script. */
  read({ name, bytes }: NamedFile, owner: string): ScriptModule | null {
    if (this.known.has(name)) return this.known.get(name) ?? null;
    this.known.set(name, null);
    const file = this.decode(name, bytes);
    const parsed = file && this.parse(file);
    if (!file || !parsed) return null;
    this.files.note(name, file.text);
    const [source, { code, requests, exportedNames }] = parsed;
    const module: ScriptModule = {
      ...{ at: { file, offset: 0 }, code: lineByLine(code, file), imports: [] },
      exportedNames: requests.some(({ isStar }) => isStar) ? null : exportedNames,
    };
    this.known.set(name, module);
    for (const request of requests) this.follow(module, request, source.positionOf(request.offset), owner);
    const passedOn = module.imports.flatMap((each) => (each.isStar ? [each.module.exportedNames] : []));
    if (!passedOn.includes(null)) module.exportedNames = [...exportedNames, ...(passedOn.flat() as string[])];
    this.modules.push(module);
    return module;
  }

  private decode(name: string, bytes: Uint8Array): SourceFile | null {
    try {
      return new SourceFile(name, decode(bytes));
    } catch (error) {
      if (!(error instanceof EncodingError)) throw error;
      const problem = { code: 'encoding', message: error.message, hint: 'Save it as UTF-8.' };
      this.report.error({ file: new SourceFile(name, error.text), offset: error.offset }, problem);
      return null;
    }
  }

  private parse(file: SourceFile): [SourceText, PlainScript] | null {
    let source = lineByLine(file.text, file);
    try {
      source = lineByLine(javaScriptOf(file), file);
      return [source, plainScriptOf(source.value)];
    } catch (error) {
      // Sucrase lays a mistake in the body of an arrow function at its head.
      const exact = isTypeScript(file.name) ? this.files.files?.findSyntaxError?.(file.text) : undefined;
      if (exact) {
        const above = file.text.split('\n', exact.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
        this.report.error({ file, offset: above + exact.column }, { code: 'syntax', message: exact.message });
        return null;
      }
      const { message, pos = Number(/position (\d+)/.exec(message)?.[1] ?? 0) } = error as Error & { pos?: number };
      this.report.error(source.positionOf(pos), { code: 'syntax', message: message.replace(/ \(\d+:\d+\)$/, '') });
      return null;
    }
  }

  private follow(importer: ScriptModule, request: Request, at: Position, owner: string): void {
    const { specifier, bindings, isPassedOn } = request;
    const candidates = pathsMeantBy(specifier).map((path): [string, string] => [path, at.file.name]);
    const found = isPath(specifier) ? this.files.readFirst(candidates, at, owner) : null;
    const module = isPath(specifier) ? found && this.read(found, owner) : this.readPackage(specifier, at);
    importer.hasFaultyImport ||= !module;
    if (!module) return;
    importer.imports.push({ ...request, module });
    const names = isPassedOn ? null : module.exportedNames;
    for (const { imported } of bindings) {
      if (names === null || imported === null || names.includes(imported)) continue;
      const message = `${specifier} does not export ${imported}`;
      this.report.error(at, { code: 'unknown-name', message, hint: suggest(imported, names) });
    }
  }

  private readPackage(specifier: string, at: Position): ScriptModule | null {
    const { files } = this.files;
    const refuse = (reason: string): null => {
      this.report.error(at, { code: 'import', message: `${specifier} cannot be imported: ${reason}` });
      return null;
    };
    if (specifier === API_MODULE) return refuse('name what is passed on, in place of *');
    if (!PACKAGE_NAME.test(specifier)) return refuse('it is neither a package nor a path that starts with ./ or ../');
    if (!files?.bundlePackage) return refuse('there are no npm packages here');
    try {
      const { code, checksum } = files.bundlePackage(specifier, at.file.name);
      if (!this.known.has(code)) {
        const module = { at, code, imports: [], exportedNames: null };
        this.known.set(code, module);
        this.modules.push(module);
        this.files.checksums.push(checksum);
      }
      return this.known.get(code) ?? null;
    } catch (error) {
      return refuse((error as Error).message);
    }
  }
}

/** `isTaken` tells the names of the scenario's types. */
export function readScripts(
  model: Element | undefined,
  files: NamedFiles,
  isTaken: (name: string) => boolean,
  report: Report,
): Scripts {
  const reader = new ModuleReader(files, report);
  const named = new Map<string, ScriptModule | null>();
  for (const element of childrenOf(model, 'Script')) {
    const { src, as: name } = element.attributes;
    if (named.has(name) || isTaken(name)) {
      const message = `There is already ${named.has(name) ? 'a script' : 'a type'} ${name}`;
      report.error(positionOf(element, 'as'), { code: 'declared-twice', message });
    }
    const found = files.read(src, positionOf(element, 'src'));
    named.set(name, found && reader.read(found, element.at.file.name));
  }
  return { modules: reader.modules, named };
}
