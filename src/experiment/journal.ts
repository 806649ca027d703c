// The finished runs of a sweep, a line each. Every process appends to a file of its own, so that shards need no locks
// and a kill can tear nothing but a last line. docs/experiments.md describes the format.
import { randomUUID } from 'node:crypto';
import { closeSync, createReadStream, existsSync, fdatasyncSync, mkdirSync, openSync } from 'node:fs';
import { fstatSync, ftruncateSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RELEASE } from '../diagnostics/release.ts';
import { reasonFor } from '../node/files.ts';
import { OutputError } from '../node/output.ts';
import { FILES } from './folder.ts';
import { SweepError, type Failure, type Outcome } from './job.ts';
import { sha256 } from './parcel.ts';
import type { Plan } from './plan.ts';

/** A kill loses nothing that was written, but a power cut loses what the disk has not been made to take. */
const SYNC_MS = 1000;

interface Header {
  readonly sweep: string;
  readonly aorsim: string;
}

function lineOf({ point, seed, result }: Outcome): string {
  const details =
    result.status === 'ok'
      ? [result.steps, result.stateHash, result.statistics]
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
function outcomeOf(row: unknown, { design, statistics: names }: Plan): Outcome | null {
  if (!Array.isArray(row)) return null;
  const [point, seed, status, first, second, statistics] = row as unknown[];
  if (!isWhole(point, 0) || point >= design.points || !isWhole(seed, 1)) return null;
  if (status === 'failed' || status === 'timeout') {
    const fault = first as Failure['fault'] | null;
    if (typeof fault?.message !== 'string' || typeof fault.file !== 'string') return null;
    return { point, seed, result: { status, fault, timeout: typeof second === 'number' ? second : undefined } };
  }
  if (status !== 'ok' || !isWhole(first, 0) || typeof second !== 'string' || !/^[\da-f]{16}$/.test(second)) return null;
  if (!Array.isArray(statistics) || statistics.length !== names.length || !statistics.every(isFigure)) return null;
  return { point, seed, result: { status, steps: first, stateHash: second, statistics } };
}

/** Leaves out a last line that has no end. */
async function* linesOf(path: string): AsyncGenerator<string[]> {
  let rest = '';
  try {
    for await (const chunk of createReadStream(path, { encoding: 'utf8', highWaterMark: 1 << 20 })) {
      const lines = `${rest}${chunk}`.split('\n');
      rest = lines.pop() ?? '';
      yield lines;
    }
  } catch (error) {
    throw new SweepError(`${path} cannot be read: ${reasonFor(error)}.`);
  }
}

/** Hands over every outcome, oldest file first. Returns what the user should be told. */
export async function readJournal(folder: string, plan: Plan, take: (outcome: Outcome) => void): Promise<string[]> {
  const journal = join(folder, FILES.journal);
  const names = existsSync(journal) ? readdirSync(journal).filter((name) => /^[^.].*\.jsonl$/.test(name)) : [];
  const [sweep, aorsim] = [sha256(plan.identity), RELEASE];
  const notes = new Set<string>();
  for (const path of names.sort().map((name) => join(journal, name))) {
    let header: Partial<Header> | undefined;
    for await (const lines of linesOf(path)) {
      if (!header && lines.length > 0) {
        header = parsed(lines.shift() ?? '') ?? {};
        if (header.sweep && header.sweep !== sweep) throw new SweepError(`${path} belongs to another sweep.`);
        if (!header.sweep) notes.add(`${path} is damaged at its start, so its runs count as missing.`);
        else if (header.aorsim !== aorsim)
          notes.add(
            `Some runs are from aorsim ${header.aorsim}. Repeated with ${aorsim}, they may come out otherwise.`,
          );
      }
      for (const line of header?.sweep ? lines : []) {
        const outcome = outcomeOf(parsed(line), plan);
        if (outcome) take(outcome);
        else notes.add(`${path} has damaged lines, whose runs count as missing.`);
      }
    }
  }
  return [...notes];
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
  private readonly folder: string;
  private readonly path: string;
  private readonly header: Header;
  private descriptor: number | undefined;
  private syncAt = 0;

  /** The file is made with the first outcome. */
  constructor(folder: string, plan: Plan) {
    const time = new Date().toISOString().replace(/[-:.]/g, '');
    this.folder = join(folder, FILES.journal);
    this.path = join(this.folder, `${time}-${randomUUID().slice(0, 8)}.jsonl`);
    this.header = { sweep: sha256(plan.identity), aorsim: RELEASE };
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
