// A statistic's mean in each cell of a picture, with what is missing from it, in time that grows with the runs alone.
import { counted } from '../../diagnostics/counts.ts';
import type { Design } from '../design.ts';
import type { Results } from '../results.ts';
import { RunningMean, type Estimate } from '../student.ts';

/** With a sign, a mean is that of the other runs, and has no interval. */
export interface Cell extends Estimate {
  readonly gap?: { readonly sign: '∞' | '−∞' | '±∞' | '×'; readonly text: string };
}

/** What one point or cell has had. */
class Tally {
  runs = 0;
  failed = 0;
  nan = 0;
  above = 0;
  below = 0;
  /** Whether one of its points has no finite value at all. */
  hasHole = false;

  /** True if the value is of use. */
  count(value: number | null): boolean {
    this.runs++;
    if (value === null) this.failed++;
    else if (Number.isNaN(value)) this.nan++;
    else if (value === Infinity) this.above++;
    else if (value === -Infinity) this.below++;
    else return true;
    return false;
  }

  get gap(): Cell['gap'] {
    const { runs, failed, above, below } = this;
    const counts = { failed, 'gave NaN': this.nan, 'gave Infinity': above, 'gave −Infinity': below };
    const parts = Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : []));
    const sign = above > 0 ? (below > 0 ? '±∞' : '∞') : below > 0 ? '−∞' : '×';
    return parts.length > 0 ? { sign, text: `of ${counted(runs, 'run')}, ${parts.join(', ')}` } : undefined;
  }
}

/**
 * In a grid, an observation is one seed's mean over the cell's points, since those share their random numbers. In a sample it
 * is one point's mean over the seeds, since the points are what was drawn. Where runs are missing, each point still counts
 * once, and a grid's cell that lacks a whole point has no mean: it could not be compared with its neighbours.
 */
export function estimatesBy(
  design: Design,
  results: Results,
  statistic: number,
  cells: number,
  cellOf: (point: number) => number,
): Cell[] {
  const column = results.statistics[statistic];
  const means = (): RunningMean[] => Array.from({ length: cells }, () => new RunningMean());
  const [tallies, byPoint, bySeed] = [Array.from({ length: cells }, () => new Tally()), means(), means()];
  for (let point = 0; point < design.points; point++) {
    const [cell, own] = [cellOf(point), new RunningMean()];
    for (let run = design.runOf(point, 1); run < design.runOf(point + 1, 1); run++)
      if (tallies[cell].count(results.isOk(run) ? column[run] : null)) own.add(column[run]);
    if (own.n > 0) byPoint[cell].add(own.mean);
    else tallies[cell].hasHole = true;
  }
  for (let seed = 1; seed <= design.seeds && !design.isSample; seed++) {
    const parts = means();
    for (let point = 0; point < design.points; point++) parts[cellOf(point)].add(column[design.runOf(point, seed)]);
    parts.forEach(({ n, mean }, cell) => n > 0 && bySeed[cell].add(mean));
  }
  return tallies.map(({ gap, hasHole }, cell) => {
    if (!gap) return (design.isSample ? byPoint : bySeed)[cell].estimate();
    const { n, mean } = byPoint[cell].estimate();
    return gap.sign !== '×' || (hasHole && !design.isSample) ? { n: 0, gap } : { n, mean, gap };
  });
}

/** For a tooltip. */
export function cellText(cell: Cell, write: (estimate: Estimate) => string): string {
  if (!cell.gap) return write(cell);
  return cell.mean === undefined ? `no mean: ${cell.gap.text}` : `${write(cell)} without some runs: ${cell.gap.text}`;
}
