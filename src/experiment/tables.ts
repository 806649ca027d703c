// The CSV files of a sweep. They depend on the results alone, and not on who made them or in which order.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Output } from '../node/output.ts';
import { writeCsv } from '../record/table.ts';
import type { Design } from './design.ts';
import { FILES } from './folder.ts';
import type { Failure } from './job.ts';
import type { Plan } from './plan.ts';
import type { Results } from './results.ts';
import { estimateOf, type Estimate } from './student.ts';

/** Faults that come when the machine decides, so that their step would differ from one sweep to the next. */
const UNTIMELY = ['timeout', 'out-of-memory', 'crashed'];

export type Rows = Generator<readonly unknown[]>;

export const estimateColumns = (statistics: readonly string[]): string[] =>
  statistics.flatMap((name) => [`${name}.mean`, `${name}.sd`, `${name}.ci95`]);

export function variedColumns({ factors }: Design, others: readonly string[]): string[] {
  return factors.map(({ name }) => (others.includes(name) ? `set.${name}` : name));
}

function stepsBefore({ fault: { code, step } }: Failure): number | undefined {
  return UNTIMELY.includes(code) ? undefined : Math.max(0, (step ?? 0) - 1);
}

function* runRows({ design, statistics }: Plan, results: Results): Rows {
  const builtIn = ['seed', 'steps', 'status', 'stateHash'];
  const named = statistics.map((name) => (builtIn.includes(name) ? `statistic.${name}` : name));
  const columns = ['seed', 'steps', 'status', ...named, 'stateHash'];
  yield [...variedColumns(design, columns), ...columns];
  const blanks = [...statistics, 'stateHash'].map(() => undefined);
  for (let point = 0; point < design.points; point++) {
    const values = design.valuesAt(point);
    for (let seed = 1; seed <= design.seeds; seed++) {
      const run = design.runOf(point, seed);
      const failure = results.failureOf(run);
      const figures = results.statistics.map((column) => column[run]);
      yield failure
        ? [...values, seed, stepsBefore(failure), failure.status, ...blanks]
        : [...values, seed, results.stepsOf(run), 'ok', ...figures, results.hashOf(run)];
    }
  }
}

/** Over the runs of a point that are ok. */
export function estimatesAt(design: Design, results: Results, point: number): { n: number; estimates: Estimate[] } {
  const runs: number[] = [];
  for (let run = design.runOf(point, 1); run < design.runOf(point + 1, 1); run++) if (results.isOk(run)) runs.push(run);
  return { n: runs.length, estimates: results.statistics.map((column) => estimateOf(runs.map((run) => column[run]))) };
}

function* summaryRows({ design, statistics }: Plan, results: Results): Rows {
  const columns = ['n', ...estimateColumns(statistics)];
  yield [...variedColumns(design, columns), ...columns];
  for (let point = 0; point < design.points; point++) {
    const { n, estimates } = estimatesAt(design, results, point);
    const row: unknown[] = [...design.valuesAt(point), n];
    for (const { mean, sd, ci95 } of estimates) row.push(mean, sd, ci95);
    yield row;
  }
}

function* failureRows({ design }: Plan, results: Results): Rows {
  const columns = ['seed', 'status', 'step', 'rule', 'file', 'line', 'column', 'code', 'message'];
  yield [...variedColumns(design, columns), ...columns];
  for (let run = 0; run < design.runs; run++) {
    const failure = results.failureOf(run);
    if (!failure) continue;
    const { step, rule, file, line, column, code, message } = failure.fault;
    const values = design.valuesAt(design.pointOf(run));
    yield [...values, design.seedOf(run), failure.status, step, rule, file, line, column, code, message];
  }
}

export function writeTable(path: string, rows: Iterable<readonly unknown[]>): void {
  const output = new Output(path, 'whole');
  writeCsv(rows, output.write);
  output.finish();
}

/** No run may be missing. */
export function writeTables(folder: string, plan: Plan, results: Results, hasFailures: boolean): void {
  writeTable(join(folder, FILES.runs), runRows(plan, results));
  writeTable(join(folder, FILES.summary), summaryRows(plan, results));
  if (hasFailures) writeTable(join(folder, FILES.failures), failureRows(plan, results));
  else rmSync(join(folder, FILES.failures), { force: true });
}
