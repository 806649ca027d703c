// The tables of a sweep that are made from the details of its runs: series over time, and final objects.
import { join } from 'node:path';
import type { Column } from '../../record/sources.ts';
import { FILES, objectsFile } from '../folder.ts';
import type { Plan } from '../plan.ts';
import { RunningMean, type Estimate } from '../student.ts';
import { estimateColumns, variedColumns, writeTable, type Rows } from '../tables.ts';
import type { StoredDetails } from './stored-details.ts';

/** One step of a point, over the runs that got so far. */
export interface Moment {
  readonly step: number;
  readonly n: number;
  readonly estimates: readonly Estimate[];
}

export function momentsAt({ design, statistics }: Plan, details: StoredDetails, point: number): Moment[] {
  const steps: { step: number; n: number; means: RunningMean[] }[] = [];
  for (let seed = 1; seed <= design.seeds; seed++) {
    details.of(design.runOf(point, seed))?.series?.forEach(([step, ...figures], row) => {
      steps[row] ??= { step: Number(step), n: 0, means: statistics.map(() => new RunningMean()) };
      steps[row].n++;
      figures.forEach((figure, index) => steps[row].means[index].add(Number(figure)));
    });
  }
  return steps.map(({ step, n, means }) => ({ step, n, estimates: means.map((mean) => mean.estimate()) }));
}

/** `rowsOf` gives the cells of a run that follow its settings and its seed. */
function* rowsByRun({ design }: Plan, names: readonly string[], rowsOf: (run: number) => readonly unknown[][]): Rows {
  const columns = ['seed', ...names];
  yield [...variedColumns(design, columns), ...columns];
  for (let run = 0; run < design.runs; run++) {
    const first = [...design.valuesAt(design.pointOf(run)), design.seedOf(run)];
    for (const row of rowsOf(run)) yield [...first, ...row];
  }
}

function seriesRows(plan: Plan, details: StoredDetails): Rows {
  const names = plan.statistics.map((name) => (['seed', 'step', 'time'].includes(name) ? `statistic.${name}` : name));
  const { dt } = plan.model.definition;
  return rowsByRun(plan, ['step', 'time', ...names], (run) =>
    (details.of(run)?.series ?? []).map(([step, ...figures]) => [step, Number(step) * dt, ...figures.map(Number)]),
  );
}

function* summaryRows(plan: Plan, details: StoredDetails): Rows {
  const { design, statistics, model } = plan;
  const columns = ['step', 'time', 'n', ...estimateColumns(statistics)];
  yield [...variedColumns(design, columns), ...columns];
  for (let point = 0; point < design.points; point++) {
    const values = design.valuesAt(point);
    for (const { step, n, estimates } of momentsAt(plan, details, point))
      yield [
        ...values,
        step,
        step * model.definition.dt,
        n,
        ...estimates.flatMap(({ mean, sd, ci95 }) => [mean, sd, ci95]),
      ];
  }
}

function objectRows(plan: Plan, details: StoredDetails, table: number, columns: readonly Column[]): Rows {
  const revived = (cell: unknown, index: number): unknown =>
    typeof cell === 'string' && columns[index].kind !== 'text' ? Number(cell) : cell;
  const names = columns.map(({ name }) => (name === 'seed' ? 'property.seed' : name));
  return rowsByRun(plan, names, (run) => (details.of(run)?.tables?.[table] ?? []).map((row) => row.map(revived)));
}

export function writeDetails(folder: string, plan: Plan, details: StoredDetails): void {
  const { series, tables = [] } = plan.identity.study ?? {};
  if (series !== undefined) {
    writeTable(join(folder, FILES.series), seriesRows(plan, details));
    writeTable(join(folder, FILES.seriesSummary), summaryRows(plan, details));
  }
  tables.forEach(({ type, columns }, table) =>
    writeTable(join(folder, objectsFile(type)), objectRows(plan, details, table, columns)),
  );
}
