// Reads the files that a model names, such as tables and scripts. None may lie outside the scenario's folder.
import type { Problem, Report } from '../diagnostics/report.ts';
import type { Position } from '../diagnostics/source.ts';
import { crc32 } from '../math/crc.ts';
import { isRemote } from './href.ts';
import type { Files } from './include.ts';

export interface NamedFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

const OUTSIDE = "It lies outside the scenario's folder";

/** Checkpoints hold it, so it must never change. */
export function checksumOf(text: string): string {
  return crc32(new TextEncoder().encode(text)).toString(16).padStart(8, '0');
}

export class NamedFiles {
  /** Of all that was read, in that order. They are part of the scenario's identity. */
  readonly checksums: string[] = [];
  readonly names: string[] = [];
  readonly files: Files | undefined;
  private readonly scenarioFile: string;
  private readonly report: Report;

  constructor(scenarioFile: string, report: Report, files: Files | undefined) {
    this.scenarioFile = scenarioFile;
    this.report = report;
    this.files = files;
  }

  /** The file that an attribute at `at` names: from the scenario's folder, or else from that of the included file. */
  read(href: string, at: Position): NamedFile | null {
    const bases = [...new Set([this.scenarioFile, at.file.name])];
    return this.readFirst(
      bases.map((base) => [href, base]),
      at,
      at.file.name,
    );
  }

  /** Null after an error. `owner` is the XML file that the request goes back to; an included one brings its folder. */
  readFirst(candidates: readonly [href: string, from: string][], at: Position, owner: string): NamedFile | null {
    const { files } = this;
    const [[written]] = candidates;
    const refuse = (reason: string, hint?: string): null => {
      const message = `${written} cannot be read: ${reason[0].toLowerCase()}${reason.slice(1)}`;
      this.report.error(at, { code: 'unreadable', message, hint } satisfies Problem);
      return null;
    };
    if (!files) return refuse('There are no files here');
    if (isRemote(written)) return refuse('It is no local file', 'Save a copy beside the scenario.');
    const reasons: string[] = [];
    for (const [href, from] of candidates) {
      const name = files.resolve(href.replaceAll('\\', '/'), from);
      if (files.isOutside?.(name, [this.scenarioFile, owner]))
        return refuse(OUTSIDE, 'Move it there, or allow its folder with --root DIR.');
      try {
        return { name, bytes: files.read(name) };
      } catch (error) {
        reasons.push((error as Error).message);
      }
    }
    return refuse(reasons[0]);
  }

  /** Makes a file count as a part of the scenario. Its text stands for it, so that its encoding does not matter. */
  note(name: string, text: string): void {
    this.names.push(name);
    this.checksums.push(checksumOf(text));
  }
}
