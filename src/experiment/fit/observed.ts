// The data that a fit is to match, and how far a run is from them.
import { readFileSync } from 'node:fs';
import { SettingError } from '../../aor/common/fault.ts';
import type { ModelDefinition } from '../../aor/definition.ts';
import { ScenarioError, type Diagnostic } from '../../diagnostics/diagnostic.ts';
import { Report } from '../../diagnostics/report.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import { reasonFor } from '../../node/files.ts';
import { keyOf } from '../../scenario/tables/layout.ts';
import { readTable, type Column, type Table } from '../../scenario/tables/read.ts';
import { columnNamed, headerPosition, numbers, rowPosition, valuesOf } from '../../scenario/tables/values.ts';
import { estimateOf } from '../student.ts';

export interface ObservedColumn {
  readonly statistic: number;
  /** `row` is an index into `Observed.steps`. */
  readonly values: readonly { readonly row: number; readonly value: number }[];
  /** What a difference is measured in, so that columns of any size count alike. */
  readonly scale: number;
}

export interface Observed {
  /** Rising, and each once. */
  readonly steps: readonly number[];
  readonly columns: readonly ObservedColumn[];
}

class Reader {
  private readonly table: Table;
  private readonly report: Report;
  private readonly definition: ModelDefinition;
  private readonly lastStep: number;

  constructor(table: Table, report: Report, definition: ModelDefinition, lastStep: number) {
    [this.table, this.report, this.definition, this.lastStep] = [table, report, definition, lastStep];
  }

  read(): Observed | null {
    const clocks = ['step', 'time'].map((name) => columnNamed(this.table, name));
    const clock = clocks[0] ?? clocks[1];
    if (!clock) return this.refuse(null, 'There is no column step or time', 'time is in seconds.');
    // R and pandas write the numbers of the rows first, under no name.
    const others = this.table.columns.filter((column) => !clocks.includes(column) && column.name !== '');
    const found = others.map((column) => ({ statistic: this.statisticOf(column), values: this.numbersIn(column) }));
    const stepsByRow = this.numbersIn(clock, clock === clocks[0]).map((when, row) =>
      found.some(({ values }) => values[row] !== null) ? this.stepAt(when, clock === clocks[0], row) : null,
    );
    if (this.report.hasErrors) return null;
    const steps = [...new Set(stepsByRow)].filter((step) => step !== null).sort((a, b) => a - b);
    const rows = new Map(steps.map((step, row) => [step, row]));
    const columns = found.map(({ statistic, values }) => {
      const kept = stepsByRow.flatMap((step, row) => {
        const value = values[row];
        if (step === null || value === null) return [];
        const { name, onlyAtEnd } = this.definition.statistics[statistic];
        if (onlyAtEnd && step < this.lastStep)
          this.refuse(row, `${name} is computed only at the end, in step ${this.lastStep}`);
        return { row: rows.get(step) ?? 0, value };
      });
      const { mean = 0, sd = 0 } = estimateOf(kept.map(({ value }) => value));
      return { statistic, values: kept.sort((a, b) => a.row - b.row), scale: sd || Math.abs(mean) || 1 };
    });
    return steps.length > 0
      ? { steps, columns: columns.filter(({ values }) => values.length > 0) }
      : this.refuse(null, 'There is no value to match');
  }

  private numbersIn(column: Column, isWhole = false): (number | null)[] {
    const read = numbers(this.table, { isWhole, min: -Number.MAX_VALUE, max: Number.MAX_VALUE });
    return valuesOf(this.table, column, read, this.report) as (number | null)[];
  }

  private statisticOf({ name }: Column): number {
    const names = this.definition.statistics.map((each) => each.name);
    const wanted = name.replace(/^statistic\./, '');
    const index = names.includes(wanted) ? names.indexOf(wanted) : names.map(keyOf).indexOf(keyOf(wanted));
    const { file, headerStart } = this.table;
    const hint =
      suggest(name, names) ?? `The scenario has ${names.join(', ') || 'none'}. Rename the column, or remove it.`;
    const at = { file, offset: Math.max(headerStart, file.text.indexOf(name, headerStart)) };
    if (index < 0) this.report.error(at, { code: 'table', message: `The column ${name} matches no statistic`, hint });
    return index;
  }

  private stepAt(when: number | null, isStep: boolean, row: number): number | null {
    const { dt } = this.definition;
    if (when === null) return this.refuse(row, `This row has values, but no ${isStep ? 'step' : 'time'}`);
    const step = isStep ? when : Math.round(when / dt);
    const stated = isStep ? `Step ${when}` : `The time ${when}`;
    if (step < 0) return this.refuse(row, `${stated} lies before the run`);
    if (step > this.lastStep)
      return this.refuse(
        row,
        `${stated} lies beyond the run, which ends with step ${this.lastStep}, at ${this.lastStep * dt} s`,
        'Raise --steps. A time is in seconds.',
      );
    if (step > 0) return step;
    const message = `${stated} is left out, since statistics are first taken after step 1, at ${dt} s`;
    this.report.warning(rowPosition(this.table, row), { code: 'table', message });
    return null;
  }

  /** Null stands for the header. */
  private refuse(row: number | null, message: string, hint?: string): null {
    this.report.error(row === null ? headerPosition(this.table) : rowPosition(this.table, row), {
      code: 'table',
      message,
      hint,
    });
    return null;
  }
}

function bytesOf(path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new SettingError(`--to ${path} cannot be read: ${reasonFor(error)}.`);
  }
}

/** Throws a `ScenarioError` or a `SettingError`. */
export function readObserved(
  path: string,
  definition: ModelDefinition,
  lastStep: number,
): { observed: Observed; warnings: Diagnostic[] } {
  const report = new Report();
  const expected = ['step', 'time', ...definition.statistics.map(({ name }) => name)];
  const table = readTable(bytesOf(path), path, report, { expected });
  const observed = table && new Reader(table, report, definition, lastStep).read();
  if (!observed || report.hasErrors) throw new ScenarioError(report.diagnostics());
  return { observed, warnings: report.diagnostics() };
}

export const countOf = ({ columns }: Observed): number =>
  columns.reduce((count, { values }) => count + values.length, 0);

/** The root mean square of the scaled differences. `curves` has the statistics at each observed step. */
export function lossOf(observed: Observed, curves: readonly (readonly number[])[]): number {
  let sum = 0;
  for (const { statistic, values, scale } of observed.columns) {
    for (const { row, value } of values) {
      const difference = (curves[row][statistic] - value) / scale;
      sum += difference * difference;
    }
  }
  return Number.isNaN(sum) ? Infinity : Math.sqrt(sum / countOf(observed));
}
