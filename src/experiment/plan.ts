// A sweep as the command line asks for it, compiled and checked before anything is written.
import type { Model, SettingValue } from '../aor/api.ts';
import { SettingError } from '../aor/settings.ts';
import { link, translate, type Source } from '../compiler/compile.ts';
import { RELEASE } from '../diagnostics/release.ts';
import { isInitialSetting, readAxis, readValue, telltalesOf, type Axis } from './axes.ts';
import { Design } from './design.ts';
import type { Job, Order } from './job.ts';
import { digestOf, packing, sha256 } from './parcel.ts';
import { onThreads } from './threads/executor.ts';

export interface Request extends Pick<Job, 'timeout' | 'maxObjects' | 'maxEvents'> {
  readonly vary?: Readonly<Record<string, string>>;
  readonly set?: Readonly<Record<string, string>>;
  readonly sample?: number;
  readonly seeds?: number;
  readonly steps?: number;
}

/** What decides the result of a point with a seed. Two sweeps that agree in this may share a folder. */
export interface Identity {
  readonly scenario: string;
  readonly vary: readonly Axis[];
  readonly sample: number | null;
  readonly steps: number;
  readonly set: Readonly<Record<string, SettingValue>>;
}

export interface Plan {
  readonly model: Model;
  readonly identity: Identity;
  readonly design: Design;
  readonly job: Job;
  readonly statistics: readonly string[];
}

/** Throws a `ScenarioError` or a `SettingError`. */
export function planSweep(original: Source, request: Request): Plan {
  const { vary = {}, sample = null, seeds = 1, timeout, maxObjects, maxEvents } = request;
  const { source, parcel } = packing({ ...original, maxObjects });
  const model = link(translate(source));
  const { definition } = model;
  const axes = Object.entries(vary).map(([name, text]) => readAxis(definition, name, text, sample !== null));
  if (sample !== null && axes.length === 0) throw new SettingError('--sample needs --vary.');
  const fixed = Object.entries(request.set ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
  for (const [name] of fixed) if (Object.hasOwn(vary, name)) throw new SettingError(`${name} is both set and varied.`);
  const set = Object.fromEntries(fixed.map(([name, text]) => [name, readValue(definition, name, text)]));
  const steps = request.steps ?? definition.steps;
  const shared = { parcel, steps, set, timeout, maxObjects, maxEvents };
  return {
    model,
    identity: { scenario: digestOf(parcel), vary: axes, sample, steps, set },
    design: new Design(axes, sample, seeds),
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
  await onThreads(1)(
    { ...job, steps: 0 },
    orders.values(),
    (outcomes) => {
      for (const { result } of outcomes)
        if (result.status !== 'ok' && result.fault.code === 'setting') throw new SettingError(result.fault.message);
    },
    signal,
  );
}
