// The tables that the flags of `aorsim run` ask for, and those of them that are written whole or not at all.
import type { Run } from '../aor/run.ts';
import { Output, attemptAll } from '../node/output.ts';
import { ParquetTable } from '../node/parquet.ts';
import { TRACE_SOURCE, fieldSource, objectsSource, statisticsSource, type TableSource } from '../record/sources.ts';
import { writeCsv } from '../record/table.ts';

export interface TableFlags {
  readonly stats?: string;
  readonly trace?: string;
  /** Each is a name and a path. */
  readonly table?: readonly (readonly [string, string])[];
  readonly field?: readonly (readonly [string, string])[];
  readonly every?: number;
}

export interface Wish {
  /** Checkpoints know the file by it. */
  readonly name: string;
  readonly title: string;
  readonly path: string;
  /** Null if it has only the last step. */
  readonly every: number | null;
  readonly hasLastStep: boolean;
  readonly sourceIn: (run: Run) => TableSource;
}

export const isParquet = ({ path }: Wish): boolean => /\.parquet$/i.test(path);

/** Such a file can be cut back to a checkpoint, and go on from there. */
export const isGrowing = (wish: Wish): boolean => wish.every !== null && !isParquet(wish);

export const isDue = ({ every, hasLastStep }: Wish, { step, clock }: Run): boolean =>
  (hasLastStep && clock.isOver) || (every !== null && step > 0 && step % every === 0);

export function wishesOf({ stats, trace, table = [], field = [], every }: TableFlags): Wish[] {
  const series = (name: string, title: string, path: string | undefined, sourceIn: Wish['sourceIn']): Wish[] =>
    path === undefined ? [] : [{ name, title, path, every: every ?? 1, hasLastStep: false, sourceIn }];
  const final = (
    kind: string,
    [title, path]: readonly [string, string],
    index: number,
  ): Omit<Wish, 'every' | 'sourceIn'> => ({ name: `${kind} ${index} ${title}`, title, path, hasLastStep: true });
  return [
    ...series('stats', 'Statistics', stats, (run) => statisticsSource(run.definition)),
    ...series('trace', 'Trace', trace, () => TRACE_SOURCE),
    ...table.map((pair, index): Wish => ({
      ...final('table', pair, index),
      every: every ?? null,
      sourceIn: (run) => objectsSource(run.definition, pair[0]),
    })),
    ...field.map((pair, index): Wish => ({
      ...final('field', pair, index),
      every: null,
      sourceIn: (run) => fieldSource(run, pair[0]),
    })),
  ];
}

interface WholeTable {
  readonly wish: Wish;
  readonly output: Output;
  readonly parquet: ParquetTable | null;
  readonly writeRows: () => void;
}

export class WholeTables {
  private readonly tables: WholeTable[] = [];

  add(wish: Wish, run: Run): void {
    const source = wish.sourceIn(run);
    const output = new Output(wish.path, 'whole');
    const parquet = isParquet(wish) ? new ParquetTable(wish.path, output, source.columns) : null;
    const writeRows = (): void => (parquet ? parquet.add(source.rows(run)) : writeCsv(source.rows(run), output.write));
    this.tables.push({ wish, output, parquet, writeRows });
    if (!parquet) writeCsv([source.columns.map(({ name }) => name)], output.write);
    if (run.clock.isOver && wish.hasLastStep) writeRows();
  }

  afterStep(run: Run): void {
    for (const { wish, writeRows } of this.tables) if (isDue(wish, run)) writeRows();
  }

  finish(): void {
    attemptAll(
      this.tables.map(({ parquet, output }) => () => {
        parquet?.end();
        output.finish();
      }),
    );
  }

  abandon(): void {
    for (const { output } of this.tables.splice(0)) output.abandon();
  }
}
