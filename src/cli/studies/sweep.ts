// `aorsim sweep`.
import { join } from 'node:path';
import { counted, grouped } from '../../diagnostics/counts.ts';
import type { Contents } from '../../experiment/contents.ts';
import { FILES, checkFolder, claimFolder, noteTables, objectsFile } from '../../experiment/folder.ts';
import { checkInitialSettings, planSweep } from '../../experiment/plan.ts';

import { reportPage } from '../../experiment/report/page.ts';
import { troublesOf, type Trouble } from '../../experiment/results.ts';
import { writeTables } from '../../experiment/tables.ts';
import { designText } from '../../experiment/wording.ts';
import { isShippedName } from '../../node/files.ts';
import { writeWhole } from '../../node/output.ts';

import { printTroubles, tallyText } from './sweep-messages.ts';
import { SweepRuns, type SweepFlags } from './sweep-runs.ts';
import { printDiagnostics, printNote, printResult } from '../terminal.ts';
import { publishStudies } from '../../experiment/studies/publish.ts';
import { Runner, unlessInterrupted } from './runner.ts';
import { sourceOf } from '../paths.ts';

const NAMED_RUNS = 3;

const troublesIn = (contents: Contents, runs: SweepRuns): Trouble[] =>
  troublesOf(contents.results, runs.runsOf(contents), NAMED_RUNS);

const okIn = (contents: Contents, runs: SweepRuns): number => runs.count(contents, (run) => contents.results.isOk(run));

/**
 * Another sweep may work in the folder too, and there is no lock that a kill could leave behind. So each looks again
 * after it has written, and writes anew if there is more: whoever writes last has seen every run of the other's tables.
 */
async function publish(file: string, first: Contents, runs: SweepRuns): Promise<Contents> {
  for (let contents = first, written = ''; ;) {
    if (contents.isStale()) contents = await unlessInterrupted((signal) => runs.catchUp(signal));
    const { folder, plan, results } = contents;
    const extent = [plan.design.seeds, okIn(contents, runs)].join();
    if (extent === written) return contents;
    const troubles = troublesIn(contents, runs);
    noteTables(folder, plan.design.seeds);
    writeTables(folder, plan, results, troubles.length > 0);
    writeWhole(join(folder, FILES.report), reportPage(file, contents, troubles, await publishStudies(contents)));
    written = extent;
  }
}

function writtenFiles({ output, shard, series, sobol, table = [] }: SweepFlags, hasFailures: boolean): string[] {
  if (shard) return ['When all shards are done, the same command without --shard writes the tables.'];
  const files = [
    ['Runs', FILES.runs],
    ['Summary', FILES.summary],
    ...(series === undefined
      ? []
      : [
          ['Series', FILES.series],
          ['Their summary', FILES.seriesSummary],
        ]),
    ...table.map((type) => [type, objectsFile(type)]),
    ...(sobol === undefined ? [] : [['Sensitivity', FILES.sensitivity]]),
    ...(hasFailures ? [['Failures', FILES.failures]] : []),
    ['Report', FILES.report],
  ];
  return files.map(([what, name]) => `${what}: ${join(output, name)}`);
}

/** Returns the exit status. */
function conclude(file: string, flags: SweepFlags, contents: Contents, runs: SweepRuns, seconds: number): number {
  const { model, design } = contents.plan;
  const troubles = troublesIn(contents, runs);
  printTroubles(file, contents.plan, troubles);
  if (troubles.length > 0) printNote('These runs are not done again, unless with --retry or a longer --timeout.');
  if (design.seeds > (flags.seeds ?? 1))
    printNote(`Another sweep has raised this folder to ${grouped(design.seeds)} seeds, and the tables keep them.`);
  const heading = [
    model.definition.title,
    tallyText(okIn(contents, runs), troubles, seconds),
    contents.provenance() ?? [],
  ];
  printResult([...heading.flat(), '', ...writtenFiles(flags, troubles.length > 0)].join('\n'));
  return troubles.length > 0 ? 1 : 0;
}

export async function sweepCommand(file: string, flags: SweepFlags): Promise<number> {
  const runner = new Runner(flags);
  const plan = planSweep(sourceOf(file, flags.root), { ...flags, shipped: isShippedName(file) ? file : undefined });
  checkFolder(flags.output, plan);
  printNote(`${counted(plan.design.runs, 'run')}: ${designText(plan.design)}`);
  // A sweep shows and sounds nothing, so its parcel has no media.
  printDiagnostics(plan.model.warnings.filter(({ code }) => code !== 'missing-media'));

  const startedAt = performance.now();
  const runs = new SweepRuns(flags, plan, runner);
  try {
    const completed = await unlessInterrupted(async (signal) => {
      await checkInitialSettings(plan, signal);
      await runner.reach();
      claimFolder(flags.output, plan);
      return runs.complete(signal);
    });
    const contents = flags.shard ? completed : await publish(file, completed, runs);
    return conclude(file, flags, contents, runs, (performance.now() - startedAt) / 1000);
  } finally {
    runner.close();
  }
}
