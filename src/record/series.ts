// Tables with rows for each step: the statistics, and the bodies' motion.
import type { Run } from '../aor/run.ts';
import { csvLines, type Sink } from './table.ts';

/** Writes the header at once. The function that it returns writes the rows of the present step. */
export type Series = (run: Run, sink: Sink) => () => void;

export const statisticsSeries: Series = (run, sink) => {
  const names = run.definition.statistics.map(({ name }) => name);
  sink(
    csvLines([
      ['step', 'time', ...names.map((name) => (name === 'step' || name === 'time' ? `statistic.${name}` : name))],
    ]),
  );
  return () =>
    sink(csvLines([[run.step, run.step * run.dt, ...names.map((name) => run.statistics.byName[name].result)]]));
};

export const traceSeries: Series = (run, sink) => {
  sink(csvLines([['step', 'time', 'id', 'type', 'x', 'y', 'vx', 'vy', 'rotZ', 'omegaZ']]));
  return () => {
    const when = [run.step, run.step * run.dt];
    const rows = run
      .bodies()
      .map(({ owner, type, x, y, vx, vy, rotZ, omegaZ }) => [
        ...when,
        owner.$id,
        type.name,
        x,
        y,
        vx,
        vy,
        rotZ,
        omegaZ,
      ]);
    sink(csvLines(rows));
  };
};
