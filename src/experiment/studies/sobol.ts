// Sobol's indices from the runs of Saltelli's design, by the estimators of Saltelli et al. 2010 (first order) and Jansen 1999
// (total), which SALib uses too.
import { join } from 'node:path';
import { FILES } from '../folder.ts';
import type { Design } from '../design.ts';
import type { Plan } from '../plan.ts';
import type { Results } from '../results.ts';
import { RunningMean } from '../student.ts';
import { writeTable } from '../tables.ts';

export interface Share {
  readonly value: number;
  /** Half the width of its interval. */
  readonly ci95: number;
}

export interface Sensitivity {
  readonly statistic: string;
  /** The runs that failed, or gave no finite value. Indices without them would be biased, so then there are none. */
  readonly lacking: number;
  /** By varied name. Null too if the statistic never varies. */
  readonly indices: readonly { readonly name: string; readonly first: Share; readonly total: Share }[] | null;
  /** With several seeds: the share of a run's variance that is chance, and what is left of it in each total index. */
  readonly chance?: { readonly share: number; readonly floor: number };
}

function spreadOf(count: number, valueAt: (index: number) => number): { mean: number; variance: number; ci95: number } {
  const running = new RunningMean();
  for (let index = 0; index < count; index++) running.add(valueAt(index));
  const { mean = 0, sd = 0, ci95 = 0 } = running.estimate();
  return { mean, variance: sd * sd, ci95 };
}

/** All points share their seeds, so what a seed adds to each of them alike is chance, but does not blur their means. */
function chanceIn(design: Design, column: Float64Array, between: number): Sensitivity['chance'] {
  const { points, seeds } = design;
  const at = (point: number, seed: number): number => column[design.runOf(point, seed + 1)];
  const within = spreadOf(points, (point) => spreadOf(seeds, (seed) => at(point, seed)).variance).mean;
  const common = spreadOf(seeds, (seed) => spreadOf(points, (point) => at(point, seed)).mean).variance;
  const blur = Math.max(0, within - common) / seeds;
  return { share: within / (within + Math.max(0, between - blur)) || 0, floor: blur / between || 0 };
}

function sensitivityOf(design: Design, results: Results, column: Float64Array, statistic: string): Sensitivity {
  const lacking = column.reduce(
    (count, value, run) => count + Number(!results.isOk(run) || !Number.isFinite(value)),
    0,
  );
  if (lacking > 0) return { statistic, lacking, indices: null };
  const group = design.factors.length + 2;
  const bases = design.points / group;
  const means = new Float64Array(design.points).map(
    (_, point) => spreadOf(design.seeds, (seed) => column[design.runOf(point, seed + 1)]).mean,
  );
  const centre = spreadOf(2 * bases, (index) => means[(index >> 1) * group + (index & 1)]).mean;
  const at = (base: number, member: number): number => means[base * group + member] - centre;
  const square = (base: number): number => (at(base, 0) * at(base, 0) + at(base, 1) * at(base, 1)) / 2;
  const variance = spreadOf(bases, square).mean;
  // A ratio of two means, whose interval follows by the delta method.
  const shareOf = (term: (base: number) => number): Share => {
    const value = spreadOf(bases, term).mean / variance;
    return { value, ci95: spreadOf(bases, (base) => term(base) - value * square(base)).ci95 / variance };
  };
  const indices = design.factors.map(({ name }, index) => {
    const change = (base: number): number => at(base, 2 + index) - at(base, 0);
    return {
      name,
      first: shareOf((base) => at(base, 1) * change(base)),
      total: shareOf((base) => (change(base) * change(base)) / 2),
    };
  });
  const chance = design.seeds > 1 ? chanceIn(design, column, variance) : undefined;
  return { statistic, lacking, indices: variance > 0 ? indices : null, chance };
}

export function sensitivitiesOf({ design, statistics }: Plan, results: Results): Sensitivity[] {
  return statistics.map((name, index) => sensitivityOf(design, results, results.statistics[index], name));
}

export function writeSensitivities(folder: string, { design }: Plan, sensitivities: readonly Sensitivity[]): void {
  const rows = sensitivities.flatMap(({ statistic, indices }) =>
    design.factors.map(({ name }, index) => {
      const { first, total } = indices?.[index] ?? {};
      return [statistic, name, first?.value, first?.ci95, total?.value, total?.ci95];
    }),
  );
  writeTable(join(folder, FILES.sensitivity), [
    ['statistic', 'name', 'first', 'first.ci95', 'total', 'total.ci95'],
    ...rows,
  ]);
}
