// Runs again what another release or text has stored, to see whether new runs may share a table with it.
import { join } from 'node:path';
import { SettingError } from '../aor/common/fault.ts';
import { headline } from '../diagnostics/diagnostic.ts';
import type { Contents } from './contents.ts';
import { FILES } from './folder.ts';
import { runKey, type Order, type Outcome, type Success } from './job.ts';
import { readJournal } from './journal.ts';
import { commonOrigin, isSameOrigin, originText, originsOf, type Origin } from './origin.ts';
import { runName } from './wording.ts';

/** Of each origin. */
const MOST_REPEATED = 32;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

interface StoredRun {
  readonly order: Order;
  readonly result: Success;
  readonly origin: Origin;
}

/** One from each of equal strata, at an offset that falls into step with no seed or varied name. */
export function spreadOver(count: number): Set<number> {
  const size = Math.min(count, MOST_REPEATED);
  const indexIn = (stratum: number): number => {
    const [from, to] = [stratum, stratum + 1].map((edge) => Math.floor((edge * count) / size));
    return from + Math.floor(((stratum * GOLDEN_RATIO) % 1) * (to - from));
  };
  return new Set(Array.from({ length: size }, (_, stratum) => indexIn(stratum)));
}

async function sampleOf({ folder, plan, unchecked }: Contents, origin: Origin): Promise<StoredRun[]> {
  const files = unchecked.filter((file) => isSameOrigin(file, origin));
  const names = files.map(({ name }) => name);
  const chosen = spreadOver(files.reduce((sum, { okRuns }) => sum + okRuns, 0));
  const sample: StoredRun[] = [];
  let index = 0;
  await readJournal(folder, names, plan, ({ point, seed, result }) => {
    if (result.status === 'ok' && chosen.has(index++))
      sample.push({ order: { point, seed, set: plan.design.settingsAt(point) }, result, origin });
  });
  return sample;
}

/** A state hash may change with a release while no figure does, so it counts only where there are no statistics. */
function differenceOf(stored: Success, now: Outcome['result'], statistics: readonly string[]): string | undefined {
  if (now.status !== 'ok') return `it was ok, and now gives "${headline(now.fault)}"`;
  const index = stored.statistics.findIndex((value, each) => value !== now.statistics[each]);
  if (index >= 0) return `${statistics[index]} was ${stored.statistics[index]}, and is now ${now.statistics[index]}`;
  if (statistics.length === 0 && stored.stateHash !== now.stateHash) return 'the state hash is another';
  return stored.steps === now.steps ? undefined : `it had ${stored.steps} steps, and now has ${now.steps}`;
}

function refusal({ folder, plan, files, unchecked }: Contents, run: StoredRun, difference: string): SettingError {
  const { order, origin } = run;
  const paths = unchecked.filter((file) => isSameOrigin(file, origin)).map(({ name }) => join(FILES.journal, name));
  const remedy = commonOrigin(files)
    ? 'Nothing was added, and the folder is as it was. Choose another folder with -o.'
    : `They cannot share a table with its other runs. To have them done anew, move out of it: ${paths.join(' ')}`;
  return new SettingError(
    `${folder} holds runs that come out otherwise now, made by ${originText(origin, plan.origin)}. ` +
      `In [${runName(order.set, order.seed)}], ${difference}. ${remedy}`,
  );
}

export interface Recheck {
  readonly orders: readonly Order[];
  /** Throws a `SettingError` at the first difference. */
  readonly compare: (outcomes: readonly Outcome[]) => void;
}

export async function recheckOf(contents: Contents): Promise<Recheck> {
  const sample: StoredRun[] = [];
  for (const origin of originsOf(contents.unchecked)) sample.push(...(await sampleOf(contents, origin)));
  const compare = (outcomes: readonly Outcome[]): void => {
    for (const outcome of outcomes) {
      for (const run of sample.filter(({ order }) => runKey(order) === runKey(outcome))) {
        const difference = differenceOf(run.result, outcome.result, contents.plan.statistics);
        if (difference) throw refusal(contents, run, difference);
      }
    }
  };
  return { orders: [...new Map(sample.map(({ order }) => [runKey(order), order])).values()], compare };
}
