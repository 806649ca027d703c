// A sweep as the command line asks for it, compiled and checked before anything is written.
import type { Model } from '../aor/api/simulation.ts';
import type { SettingValue } from '../aor/api/values.ts';
import { SettingError } from '../aor/common/fault.ts';
import { link, translate, type Source } from '../compiler/compile.ts';
import { RELEASE } from '../diagnostics/release.ts';
import { isInitialSetting, readAxis, readValue, telltalesOf, type Axis } from './axes.ts';
import { Design } from './design.ts';
import type { Job, Order, Outcome } from './job.ts';
import type { Origin } from './origin.ts';
import { digestOf, packing, sha256 } from './parcel.ts';
import { onThreads } from './threads/executor.ts';
import type { ModelDefinition } from '../aor/definition.ts';
import { objectsSource, type Column } from '../record/sources.ts';

export interface Request extends Pick<Job, 'timeout' | 'maxObjects' | 'maxEvents'> {
  readonly vary?: Readonly<Record<string, string>>;
  readonly set?: Readonly<Record<string, string>>;
  readonly sample?: number;
  readonly sobol?: number;
  readonly series?: number;
  readonly table?: readonly string[];
  readonly seeds?: number;
  readonly steps?: number;
  /** The scenario's name, if it is a shipped one. */
  readonly shipped?: string;
}

/** What a study asks for besides one figure of each statistic from each run. */
export interface Study {
  readonly sobol?: number;
  readonly series?: number;
  readonly tables?: readonly { readonly type: string; readonly columns: readonly Column[] }[];
  /** `data` is the digest of the observed values. */
  readonly fit?: { readonly runs: number; readonly seeds: number; readonly data: string };
}

/** With the release, what decides the result of a point with a seed. */
export interface Identity {
  readonly scenario: string;
  readonly vary: readonly Axis[];
  readonly sample: number | null;
  readonly steps: number;
  readonly set: Readonly<Record<string, SettingValue>>;
  readonly study?: Study;
}

export interface Plan {
  readonly model: Model;
  readonly request: Request;
  readonly identity: Identity;
  /** That of the runs which are done now. */
  readonly origin: Origin;
  readonly design: Design;
  readonly job: Job;
  readonly statistics: readonly string[];
}

function studyOf(
  { sobol, series, table, sample, vary }: Request,
  definition: ModelDefinition,
  steps: number,
): Study | undefined {
  if (sobol !== undefined && sample !== undefined) throw new SettingError('Choose either --sobol or --sample.');
  if (sobol !== undefined && vary === undefined) throw new SettingError('--sobol needs --vary.');
  if (definition.statistics.length === 0 && (sobol ?? series) !== undefined)
    throw new SettingError(`--${sobol === undefined ? 'series' : 'sobol'} needs a scenario with statistics variables.`);
  if (series !== undefined && series > steps)
    throw new SettingError(`--series ${series} would keep nothing of a run of ${steps} steps.`);
  const tables =
    table && [...new Set(table)].sort().map((type) => ({ type, columns: objectsSource(definition, type).columns }));
  return (sobol ?? series ?? tables) === undefined ? undefined : { sobol, series, tables };
}

/** Throws a `ScenarioError` or a `SettingError`. */
export function planSweep(original: Source, request: Request): Plan {
  const { vary = {}, sample = null, seeds = 1, timeout, maxObjects, maxEvents } = request;
  const { source, parcel } = packing({ ...original, maxObjects });
  const model = link(translate(source));
  const { definition } = model;
  const axes = Object.entries(vary).map(([name, text]) =>
    readAxis(definition, name, text, (sample ?? request.sobol) !== undefined),
  );
  if (sample !== null && axes.length === 0) throw new SettingError('--sample needs --vary.');
  const fixed = Object.entries(request.set ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
  for (const [name] of fixed) if (Object.hasOwn(vary, name)) throw new SettingError(`${name} is both set and varied.`);
  const set = Object.fromEntries(fixed.map(([name, text]) => [name, readValue(definition, name, text)]));
  const steps = request.steps ?? definition.steps;
  const study = studyOf(request, definition, steps);
  const [series, tables] = [study?.series, study?.tables?.map(({ type }) => type)];
  const shared = { parcel, steps, set, series, tables, timeout, maxObjects, maxEvents };
  const scenario = digestOf(parcel);
  return {
    model,
    request,
    identity: { scenario, vary: axes, sample, steps, set, study },
    origin: { aorsim: RELEASE, scenario },
    design: new Design(axes, sample, seeds, request.sobol),
    job: { key: sha256([RELEASE, shared]), ...shared },
    statistics: definition.statistics.map(({ name }) => name),
  };
}

/** Those of objects and events can be checked only by building the initial state. Any other fault is left for the runs. */
export async function checkInitialSettings({ identity, design, job }: Plan, signal: AbortSignal): Promise<void> {
  const axes = identity.vary.filter(({ name }) => isInitialSetting(name));
  if (axes.length === 0 && !Object.keys(job.set).some(isInitialSetting)) return;
  const first = design.settingsAt(0);
  const trials = [
    first,
    ...axes.flatMap((axis) => telltalesOf(axis).map((value) => ({ ...first, [axis.name]: value }))),
  ];
  const orders = trials.map((set): Order => ({ point: 0, seed: 1, set }));
  const finished = (outcomes: readonly Outcome[]): void => {
    for (const { result } of outcomes)
      if (result.status !== 'ok' && result.fault.code === 'setting') throw new SettingError(result.fault.message);
  };
  await onThreads(1)({ ...job, steps: 0, series: undefined, tables: undefined }, orders.values(), { finished }, signal);
}
