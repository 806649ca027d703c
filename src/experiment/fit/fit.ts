// A fit as the command line asks for it: its points, their runs, and what the folder holds of them.
// It is stored as a sweep whose sample is chosen round by round. Run n has the seed n + 1, so no two share their chance.
import type { SettingValue } from '../../aor/api/values.ts';
import { SettingError } from '../../aor/common/fault.ts';
import type { Source } from '../../compiler/compile.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { axisText, fineLevelsOf, type Levels } from '../axes.ts';
import type { Order } from '../job.ts';
import { sha256 } from '../parcel.ts';
import { planSweep, type Plan, type Request } from '../plan.ts';
import type { StoredDetails } from '../studies/stored-details.ts';
import { countOf, lossOf, readObserved, type Observed } from './observed.ts';
import { Sampler, leastBudget } from './sampler.ts';

const USUAL_RUNS = 2000;

export interface FitRequest extends Request {
  readonly to: string;
  readonly runs?: number;
}

export class Fit {
  readonly plan: Plan;
  readonly observed: Observed;
  readonly warnings: readonly Diagnostic[];
  readonly sampler: Sampler;
  /** The runs of one point. */
  readonly seeds: number;
  private readonly levels: readonly Levels[];

  /** Throws a `ScenarioError` or a `SettingError`. */
  constructor(source: Source, request: FitRequest) {
    const { runs = USUAL_RUNS, seeds = 1, to, vary = {} } = request;
    const [points, least] = [Math.floor(runs / seeds), leastBudget(Object.keys(vary).length)];
    if (points < least) throw new SettingError(`--runs ${runs} is too few. This fit needs at least ${least * seeds}.`);
    const sweep = planSweep(source, { ...request, sample: points * seeds, seeds: 1 });
    const { identity, job, model } = sweep;
    this.levels = identity.vary.map((axis) => {
      const levels = fineLevelsOf(axis);
      if ('values' in axis || levels.count < 2)
        throw new SettingError(`--vary ${axisText(axis)}: a fit needs a range, as in FROM:TO.`);
      return levels;
    });
    ({ observed: this.observed, warnings: this.warnings } = readObserved(to, model.definition, job.steps));
    const { steps: series, columns } = this.observed;
    const study = {
      fit: { runs, seeds, data: sha256([series, columns.map(({ statistic, values }) => [statistic, values])]) },
    };
    this.plan = { ...sweep, identity: { ...identity, study }, job: { ...job, key: sha256([job.key, series]), series } };
    this.seeds = seeds;
    this.sampler = new Sampler(this.levels.length, points, countOf(this.observed));
  }

  valuesAt(point: number): number[] {
    return this.levels.map((levels, axis) =>
      Number(levels.valueAt(Math.floor(this.sampler.points[point][axis] * levels.count))),
    );
  }

  settingsOf(run: number): Record<string, SettingValue> {
    const values = this.valuesAt(Math.floor(run / this.seeds));
    return Object.fromEntries(this.plan.identity.vary.map(({ name }, axis) => [name, values[axis]]));
  }

  /** Those of the present round. */
  orders(): Order[] {
    const [from, to] = [this.sampler.losses.length * this.seeds, this.sampler.points.length * this.seeds];
    return Array.from({ length: to - from }, (_, index) => ({
      point: from + index,
      seed: from + index + 1,
      set: this.settingsOf(from + index),
    }));
  }

  /** The mean statistics of a point at each observed step. Null if one of its runs has no result. */
  curvesAt(point: number, details: StoredDetails): number[][] | null {
    const curves = this.observed.steps.map(() => this.plan.statistics.map(() => 0));
    for (let run = point * this.seeds; run < (point + 1) * this.seeds; run++) {
      const series = details.of(run)?.series;
      if (!series) return null;
      series.forEach(([, ...figures], row) =>
        figures.forEach((figure, index) => (curves[row][index] += Number(figure) / this.seeds)),
      );
    }
    return curves;
  }

  /** Once the runs of the present round are stored. */
  judge(details: StoredDetails): void {
    const { losses, points } = this.sampler;
    while (losses.length < points.length) {
      const curves = this.curvesAt(losses.length, details);
      losses.push(curves ? lossOf(this.observed, curves) : Infinity);
    }
  }
}
