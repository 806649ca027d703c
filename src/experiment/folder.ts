// A sweep's folder, and `sweep.json`, which says whose it is. docs/experiments.md describes the format.
import { randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, readdirSync, renameSync } from 'node:fs';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SettingValue } from '../aor/api/values.ts';
import { SettingError } from '../aor/common/fault.ts';
import { reasonFor } from '../node/files.ts';
import { OutputError } from '../node/output.ts';
import { axisText, isInitialSetting, readValue } from './axes.ts';
import { SweepError } from './job.ts';
import type { Identity, Plan, Study } from './plan.ts';

/** Format 2 adds `study`. A folder without one is still written in format 1, which more releases can add to. */
const FORMAT = 2;

export const FILES = {
  manifest: 'sweep.json',
  journal: 'journal',
  runs: 'runs.csv',
  summary: 'summary.csv',
  failures: 'failures.csv',
  series: 'series.csv',
  seriesSummary: 'series-summary.csv',
  sensitivity: 'sensitivity.csv',
  fit: 'fit.json',
  report: 'report.html',
};

/** A type named Series or Runs must not take the file of another table, also where letter case does not count. */
export function objectsFile(type: string): string {
  return Object.values(FILES).includes(`${type.toLowerCase()}.csv`) ? `objects.${type}.csv` : `${type}.csv`;
}

const filesOf = ({ study }: Identity): string[] => [
  ...Object.values(FILES),
  ...(study?.tables ?? []).map(({ type }) => objectsFile(type)),
];

export interface Manifest extends Identity {
  readonly format: number;
  readonly shipped?: string;
  /** The order of the values in the journal. */
  readonly statistics: readonly string[];
  /** How many the tables hold; 0 until there are tables. */
  readonly seeds: number;
}

export function readManifest(folder: string): Manifest {
  const path = join(folder, FILES.manifest);
  let manifest: Partial<Manifest> | null;
  try {
    manifest = JSON.parse(readFileSync(path, 'utf8')) as Partial<Manifest> | null;
  } catch (error) {
    throw new SweepError(
      `${path} cannot be read: ${error instanceof SyntaxError ? 'it is damaged' : reasonFor(error)}.`,
    );
  }
  const { format = 0, vary, set, statistics, seeds } = manifest ?? {};
  if (format > FORMAT)
    throw new SweepError(`${path} has format ${format}, from a newer aorsim. This one reads format ${FORMAT}.`);
  const hasLists = Array.isArray(vary) && vary.every(Boolean) && Array.isArray(statistics);
  if (format < 1 || !hasLists || !set || !Number.isInteger(seeds))
    throw new SweepError(`${path} cannot be read: it is damaged, or not from aorsim.`);
  return manifest as Manifest;
}

const CHANGED = 'its scenario is another, or has been changed since';

/** An edited text is still the same scenario if it has the same shipped name, or else all the stored statistics. */
function isOtherScenario(stored: Manifest, { identity, request, statistics }: Plan): boolean {
  if (stored.scenario === identity.scenario) return false;
  if (stored.shipped && request.shipped) return stored.shipped !== request.shipped;
  return !stored.statistics.every((name) => statistics.includes(name));
}

/** A value may be stored in any spelling that the command line takes, such as "true" for true. */
function settingsIn({ vary, set }: Manifest, { model }: Plan): Pick<Identity, 'vary' | 'set'> {
  const read = (name: string, value: SettingValue): SettingValue =>
    isInitialSetting(name) ? readValue(model.definition, name, value) : value;
  return {
    vary: vary.map((axis) =>
      'values' in axis ? { ...axis, values: axis.values.map((value) => read(axis.name, value)) } : axis,
    ),
    set: Object.fromEntries(Object.entries(set).map(([name, value]) => [name, read(name, value)])),
  };
}

/** What an edit of the scenario may have changed, so that new runs would not fit beside the stored ones. */
export function misfitOf(stored: Manifest, { identity, statistics }: Plan): string | undefined {
  if (stored.statistics.join() !== statistics.join()) return CHANGED;
  if (JSON.stringify(stored.study) !== JSON.stringify(identity.study)) return CHANGED;
  return stored.steps === identity.steps ? undefined : `its runs have ${stored.steps} steps`;
}

export function anotherSweep(folder: string, difference: string): SettingError {
  return new SettingError(`${folder} holds another sweep: ${difference}. Choose another folder with -o.`);
}

/** As the command line says it. */
export function studyFlags({ sobol, series, tables = [], fit }: Study = {}): string[] {
  const sizes = Object.entries({ sobol, series, runs: fit?.runs, seeds: fit?.seeds });
  return [
    ...sizes.flatMap(([name, size]) => (size === undefined ? [] : [`--${name}`, String(size)])),
    ...tables.flatMap(({ type }) => ['--table', type]),
  ];
}

/** How the sweep in the folder differs from the one that the command line asks for. */
function differenceOf(stored: Manifest, plan: Plan): string | undefined {
  const { identity, design, request } = plan;
  const meant = { ...stored, ...settingsIn(stored, plan) };
  const differs = (key: keyof Identity): boolean => JSON.stringify(meant[key]) !== JSON.stringify(identity[key]);
  const flags = (flag: string, values: readonly string[]): string =>
    `it has ${values.map((value) => `${flag} ${value}`).join(' ') || `no ${flag}`}`;
  const settings = Object.entries(stored.set).map(([name, value]) => `${name}=${value}`);
  if (isOtherScenario(stored, plan)) return CHANGED;
  const [was, is] = [stored, identity].map(({ study }) => studyFlags(study).join(' '));
  if (was !== is)
    return stored.study?.fit
      ? `it is a fit with ${was}`
      : `it has ${was || (identity.study?.fit ? 'no fit' : `no ${is}`)}`;
  if (stored.study?.fit?.data !== identity.study?.fit?.data) return 'it is a fit to other data';
  if (differs('vary')) return flags('--vary', stored.vary.map(axisText));
  if (differs('sample')) return flags('--sample', stored.sample === null ? [] : [String(stored.sample)]);
  if (differs('steps') && (request.steps !== undefined || !differs('scenario')))
    return `its runs have ${stored.steps} steps`;
  if (differs('set')) return flags('--set', settings);
  return stored.seeds > design.seeds
    ? `it has --seeds ${stored.seeds}, which can be raised but not lowered`
    : undefined;
}

/** Shards may start at the same moment on several machines, so the first to link its draft wins. */
function createOnce(draft: string, path: string): void {
  try {
    linkSync(draft, path);
  } catch {
    // Some file systems have no links.
    if (!existsSync(path)) renameSync(draft, path);
  }
}

function writeManifest(folder: string, manifest: Manifest, publish: typeof createOnce): void {
  const path = join(folder, FILES.manifest);
  const draft = `${path}.${randomUUID()}.part`;
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(draft, `${JSON.stringify(manifest, null, 2)}\n`, { flush: true });
    publish(draft, path);
    rmSync(draft, { force: true });
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw new OutputError(folder, error);
  }
}

/** Throws unless the folder is free, or this sweep's. It writes nothing. */
export function checkFolder(folder: string, plan: Plan): void {
  // The manifest is the first to be written, so it is the last to be looked for.
  const taken = filesOf(plan.identity).find((name) => existsSync(join(folder, name)));
  const path = join(folder, FILES.manifest);
  if (taken === undefined) return;
  if (!existsSync(path))
    throw new SettingError(
      `${folder} already holds ${taken}, but no ${FILES.manifest}. Choose another folder with -o.`,
    );
  const difference = differenceOf(readManifest(folder), plan);
  if (difference) throw anotherSweep(folder, difference);
}

/** For a folder that has passed `checkFolder`. Another sweep may have claimed it since. */
export function claimFolder(folder: string, plan: Plan): void {
  const { identity, request, statistics } = plan;
  const manifest = { format: identity.study ? FORMAT : 1, ...identity, shipped: request.shipped, statistics, seeds: 0 };
  if (!existsSync(join(folder, FILES.manifest))) writeManifest(folder, manifest, createOnce);
  checkFolder(folder, plan);
}

/** Before the tables are written. It also clears away the drafts of a sweep that was killed while it wrote them. */
export function noteTables(folder: string, seeds: number): void {
  const files = filesOf(readManifest(folder));
  for (const name of readdirSync(folder)) {
    const isDraft = files.includes(/^(.+)\.[\da-f-]+\.part$/.exec(name)?.[1] ?? '');
    const stats = isDraft && statSync(join(folder, name), { throwIfNoEntry: false });
    if (stats && stats.mtimeMs < performance.timeOrigin) rmSync(join(folder, name), { force: true });
  }
  // Another sweep may have raised the number meanwhile, so it is compared at the last moment.
  writeManifest(folder, { ...readManifest(folder), seeds }, (draft, path) => {
    if (readManifest(folder).seeds < seeds) renameSync(draft, path);
  });
}
