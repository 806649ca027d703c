// The finished runs of a sweep, a line each. Every process appends to a file of its own, so that shards need no locks
// and a kill can tear nothing but a last line. docs/experiments.md describes the format.
import { randomUUID } from 'node:crypto';
import { closeSync, createReadStream, existsSync, fdatasyncSync, mkdirSync, openSync } from 'node:fs';
import { fstatSync, ftruncateSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { reasonFor } from '../node/files.ts';
import { OutputError } from '../node/output.ts';
import { FILES } from './folder.ts';
import { SweepError, type Details, type Failure, type Outcome } from './job.ts';
import type { JournalFile, Origin } from './origin.ts';
import { sha256 } from './parcel.ts';
import type { Plan } from './plan.ts';

/** A kill loses nothing that was written, but a power cut loses what the disk has not been made to take. */
const SYNC_MS = 1000;

interface Header extends Origin {
  readonly sweep: string;
  readonly checked?: readonly string[];
}

function lineOf({ point, seed, result }: Outcome): string {
  const details =
    result.status === 'ok'
      ? [result.steps, result.stateHash, result.statistics, ...(result.details ? [result.details] : [])]
      : [result.fault, result.timeout ?? null];
  return `${JSON.stringify([point, seed, result.status, ...details])}\n`;
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}

const isWhole = (value: unknown, least: number): value is number => Number.isInteger(value) && Number(value) >= least;
const isFigure = (value: unknown): value is number | string =>
  typeof value === 'number' || value === 'NaN' || value === 'Infinity' || value === '-Infinity';

/** Null if the line is damaged. */
export function outcomeIn(line: string, { design, identity, statistics: names }: Plan): Outcome | null {
  const row = parsed(line);
  if (!Array.isArray(row)) return null;
  const [point, seed, status, first, second, statistics, more] = row as unknown[];
  if (!isWhole(point, 0) || point >= design.points || !isWhole(seed, 1)) return null;
  if (status === 'failed' || status === 'timeout') {
    const fault = first as Failure['fault'] | null;
    if (typeof fault?.message !== 'string' || typeof fault.file !== 'string') return null;
    return { point, seed, result: { status, fault, timeout: typeof second === 'number' ? second : undefined } };
  }
  if (status !== 'ok' || !isWhole(first, 0) || typeof second !== 'string' || !/^[\da-f]{16}$/.test(second)) return null;
  if (!Array.isArray(statistics) || statistics.length !== names.length || !statistics.every(isFigure)) return null;
  const details = more as Details | undefined;
  const { series, tables, fit } = identity.study ?? {};
  if (((series ?? fit) && !Array.isArray(details?.series)) || details?.tables?.length !== tables?.length) return null;
  return { point, seed, result: { status, steps: first, stateHash: second, statistics, details } };
}

/** Leaves out a last line that has no end. */
export async function* linesOf(path: string, encoding: BufferEncoding = 'utf8'): AsyncGenerator<string[]> {
  let rest = '';
  try {
    for await (const chunk of createReadStream(path, { encoding, highWaterMark: 1 << 20 })) {
      const lines = `${rest}${chunk}`.split('\n');
      rest = lines.pop() ?? '';
      yield lines;
    }
  } catch (error) {
    throw new SweepError(`${path} cannot be read: ${reasonFor(error)}.`);
  }
}

/** The size of each file by its name, oldest first. */
export function journalSizes(folder: string): Map<string, number> {
  const journal = join(folder, FILES.journal);
  const names = existsSync(journal) ? readdirSync(journal).filter((name) => /^[^.].*\.jsonl$/.test(name)) : [];
  const sizeOf = (name: string): number => statSync(join(journal, name), { throwIfNoEntry: false })?.size ?? 0;
  return new Map(names.sort().map((name) => [name, sizeOf(name)]));
}

/** Null if the header is damaged. */
function fileOf(name: string, path: string, header: string, { identity }: Plan): JournalFile | null {
  const { sweep, aorsim, scenario = identity.scenario, checked } = (parsed(header) ?? {}) as Partial<Header>;
  if (!sweep || typeof aorsim !== 'string') return null;
  if (sweep !== sha256(identity)) throw new SweepError(`${path} belongs to another sweep.`);
  return { name, aorsim, scenario, checked: Array.isArray(checked) ? checked : [], runs: 0, okRuns: 0 };
}

/** Hands over every outcome in the named files. `notes` are what the user should be told. */
export async function readJournal(
  folder: string,
  names: Iterable<string>,
  plan: Plan,
  take: (outcome: Outcome, origin: Origin) => void,
): Promise<{ files: JournalFile[]; notes: string[] }> {
  const files: JournalFile[] = [];
  const notes = new Set<string>();
  for (const name of names) {
    const path = join(folder, FILES.journal, name);
    let file: JournalFile | null | undefined;
    for await (const lines of linesOf(path)) {
      if (file === undefined && lines.length > 0) file = fileOf(name, path, lines.shift() ?? '', plan);
      if (!file) continue;
      for (const line of lines) {
        const outcome = outcomeIn(line, plan);
        if (!outcome) {
          notes.add(`${path} has damaged lines, whose runs count as missing.`);
          continue;
        }
        file.runs++;
        if (outcome.result.status === 'ok') file.okRuns++;
        take(outcome, file);
      }
    }
    if (file) files.push(file);
    if (file === null) notes.add(`${path} is damaged at its start, so its runs count as missing.`);
  }
  return { files, notes: [...notes] };
}

/** A full disk leaves no half of a line. */
function appendWhole(descriptor: number, lines: string): void {
  const { size } = fstatSync(descriptor);
  try {
    writeFileSync(descriptor, lines);
  } catch (error) {
    ftruncateSync(descriptor, size);
    throw error;
  }
}

export class Journal {
  readonly name: string;
  private readonly folder: string;
  private readonly path: string;
  private readonly header: Header;
  private descriptor: number | undefined;
  private syncAt = 0;

  /** The file is made by the first `append`. `checked` names the files whose runs have been repeated. */
  constructor(folder: string, plan: Plan, checked?: readonly string[]) {
    const time = new Date().toISOString().replace(/[-:.]/g, '');
    this.name = `${time}-${randomUUID().slice(0, 8)}.jsonl`;
    this.folder = join(folder, FILES.journal);
    this.path = join(this.folder, this.name);
    this.header = { sweep: sha256(plan.identity), ...plan.origin, checked };
  }

  append(outcomes: readonly Outcome[]): void {
    try {
      this.descriptor ??= this.open();
      appendWhole(this.descriptor, outcomes.map(lineOf).join(''));
      if (performance.now() < this.syncAt) return;
      fdatasyncSync(this.descriptor);
      this.syncAt = performance.now() + SYNC_MS;
    } catch (error) {
      throw new OutputError(this.path, error);
    }
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private open(): number {
    mkdirSync(this.folder, { recursive: true });
    const descriptor = openSync(this.path, 'ax');
    appendWhole(descriptor, `${JSON.stringify(this.header)}\n`);
    return descriptor;
  }
}
