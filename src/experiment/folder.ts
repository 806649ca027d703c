// A sweep's folder, and `sweep.json`, which says whose it is. docs/experiments.md describes the format.
import { randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, readdirSync, renameSync } from 'node:fs';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SettingError } from '../aor/settings.ts';
import { reasonFor } from '../node/files.ts';
import { OutputError } from '../node/output.ts';
import { axisText } from './axes.ts';
import { SweepError } from './job.ts';
import type { Identity, Plan } from './plan.ts';

const FORMAT = 1;

export const FILES = {
  manifest: 'sweep.json',
  journal: 'journal',
  runs: 'runs.csv',
  summary: 'summary.csv',
  failures: 'failures.csv',
  report: 'report.html',
};

interface Manifest extends Identity {
  readonly format: number;
  /** The order of the values in the journal. */
  readonly statistics: readonly string[];
  /** How many the tables hold; 0 until there are tables. */
  readonly seeds: number;
}

function readManifest(path: string): Manifest {
  let manifest: Partial<Manifest> | null;
  try {
    manifest = JSON.parse(readFileSync(path, 'utf8')) as Partial<Manifest> | null;
  } catch (error) {
    throw new SweepError(
      `${path} cannot be read: ${error instanceof SyntaxError ? 'it is damaged' : reasonFor(error)}.`,
    );
  }
  const { format = 0, vary, set, statistics } = manifest ?? {};
  if (format > FORMAT)
    throw new SweepError(`${path} has format ${format}, from a newer aorsim. This one reads format ${FORMAT}.`);
  if (format !== FORMAT || !Array.isArray(vary) || !vary.every(Boolean) || !Array.isArray(statistics) || !set)
    throw new SweepError(`${path} cannot be read: it is damaged, or not from aorsim.`);
  return manifest as Manifest;
}

/** How the sweep in the folder differs from the one that is asked for. */
function differenceOf(stored: Manifest, { identity, design, statistics }: Plan): string | undefined {
  const differs = (key: keyof Identity): boolean => JSON.stringify(stored[key]) !== JSON.stringify(identity[key]);
  const flags = (flag: string, values: readonly string[]): string =>
    `it has ${values.map((value) => `${flag} ${value}`).join(' ') || `no ${flag}`}`;
  const settings = Object.entries(stored.set).map(([name, value]) => `${name}=${value}`);
  if (differs('scenario') || stored.statistics.join() !== statistics.join())
    return 'its scenario is another, or has been changed since';
  if (differs('vary')) return flags('--vary', stored.vary.map(axisText));
  if (differs('sample')) return flags('--sample', stored.sample === null ? [] : [String(stored.sample)]);
  if (differs('steps')) return `its runs have ${stored.steps} steps`;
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

function writeManifest(folder: string, plan: Plan, seeds: number, publish: typeof createOnce): void {
  const manifest: Manifest = { format: FORMAT, ...plan.identity, statistics: plan.statistics, seeds };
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
  const taken = Object.values(FILES).find((name) => existsSync(join(folder, name)));
  const path = join(folder, FILES.manifest);
  if (taken === undefined) return;
  if (!existsSync(path))
    throw new SettingError(
      `${folder} already holds ${taken}, but no ${FILES.manifest}. Choose another folder with -o.`,
    );
  const difference = differenceOf(readManifest(path), plan);
  if (difference)
    throw new SettingError(`${folder} holds another sweep: ${difference}. Choose another folder with -o.`);
}

/** For a folder that has passed `checkFolder`. Another sweep may have claimed it since. */
export function claimFolder(folder: string, plan: Plan): void {
  if (!existsSync(join(folder, FILES.manifest))) writeManifest(folder, plan, 0, createOnce);
  checkFolder(folder, plan);
}

/** Before the tables are written. It also clears away the drafts of a sweep that was killed while it wrote them. */
export function noteTables(folder: string, plan: Plan): void {
  for (const name of readdirSync(folder)) {
    const isDraft = Object.values(FILES).includes(/^(.+)\.[\da-f-]+\.part$/.exec(name)?.[1] ?? '');
    const stats = isDraft && statSync(join(folder, name), { throwIfNoEntry: false });
    if (stats && stats.mtimeMs < performance.timeOrigin) rmSync(join(folder, name), { force: true });
  }
  writeManifest(folder, plan, plan.design.seeds, renameSync);
}
