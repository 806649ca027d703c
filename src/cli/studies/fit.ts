// `aorsim fit`.
import { join } from 'node:path';
import { counted, grouped } from '../../diagnostics/counts.ts';
import { findingsOf, type Findings } from '../../experiment/fit/findings.ts';
import { Fit, type FitRequest } from '../../experiment/fit/fit.ts';
import { countOf } from '../../experiment/fit/observed.ts';
import { FILES, anotherSweep, checkFolder, claimFolder, noteTables, readManifest } from '../../experiment/folder.ts';
import { SweepError, type Outcome } from '../../experiment/job.ts';
import { Journal, journalSizes, readJournal } from '../../experiment/journal.ts';
import { isSameOrigin, originText } from '../../experiment/origin.ts';
import { checkInitialSettings, type Plan } from '../../experiment/plan.ts';
import { fitPage, fittedTexts } from '../../experiment/report/fit-page.ts';
import { StoredDetails } from '../../experiment/studies/stored-details.ts';
import { variedColumns, writeTable } from '../../experiment/tables.ts';
import { fitCommandLine } from '../../experiment/wording.ts';
import { isShippedName } from '../../node/files.ts';
import { writeWhole } from '../../node/output.ts';
import { printDiagnostics, printNote, printResult } from '../terminal.ts';
import { Runner, unlessInterrupted, type RunnerFlags } from './runner.ts';
import { commentator } from './sweep-messages.ts';
import { sourceOf } from '../paths.ts';

export interface FitFlags extends FitRequest, RunnerFlags {}

interface Stored {
  /** As the folder's manifest has it. */
  readonly plan: Plan;
  /** By run, whether it is ok. */
  readonly done: Map<number, boolean>;
}

/** A round follows from all runs before it, so those of another text or release can be reported, but not added to. */
async function readStored(folder: string, asked: Plan): Promise<Stored> {
  const { scenario, statistics } = readManifest(folder);
  const plan = { ...asked, identity: { ...asked.identity, scenario } };
  const done = new Map<number, boolean>();
  const { files, notes } = await readJournal(folder, journalSizes(folder).keys(), plan, ({ point, result }) => {
    const mayFinish = result.status === 'timeout' && (plan.job.timeout ?? Infinity) > (result.timeout ?? Infinity);
    if (!mayFinish && !done.get(point)) done.set(point, result.status === 'ok');
  });
  for (const note of notes) printNote(note);
  const other = files.find((file) => !isSameOrigin(file, plan.origin));
  const isUpgrade = other?.aorsim !== plan.origin.aorsim && done.size === plan.design.runs;
  if (statistics.join() !== plan.statistics.join()) throw anotherSweep(folder, 'its scenario has other statistics');
  if (other && !isUpgrade) throw anotherSweep(folder, `its runs were made by ${originText(other, plan.origin)}`);
  if (other) printNote(`These are stored runs, made by ${originText(other, plan.origin)}.`);
  if (done.size > 0) printNote(`${grouped(done.size)} already done, ${grouped(plan.design.runs - done.size)} to do.`);
  return { plan, done };
}

async function runRounds(
  fit: Fit,
  { plan, done }: Stored,
  folder: string,
  runner: Runner,
  signal: AbortSignal,
): Promise<StoredDetails> {
  const journal = new Journal(folder, plan);
  const comment = commentator((run) => fit.settingsOf(run), runner.say);
  const take = (outcomes: readonly Outcome[]): void => {
    journal.append(outcomes);
    for (const { point, result } of outcomes) done.set(point, result.status === 'ok');
    outcomes.forEach(comment);
  };
  for (;;) {
    const orders = fit.orders().filter(({ point }) => !done.has(point));
    const purpose = `round from ${fit.sampler.losses.length}`;
    await runner.execute(plan, { purpose, orders: orders.values(), wanted: orders.length, take }, signal);
    const details = await StoredDetails.index(folder, plan, ({ point }) => point);
    if (!signal.aborted) fit.judge(details);
    if (!signal.aborted && fit.sampler.addRound()) continue;
    journal.close();
    return details;
  }
}

function writeFindings(folder: string, fit: Fit, { posterior, names, loss, cautions }: Findings): void {
  const byName = (key: 'best' | 'interval'): object =>
    Object.fromEntries(names.map((each) => [each.range.name, each[key]]));
  const weights = new Map(posterior.map(({ index, weight }) => [index, weight]));
  const columns = ['seed', 'loss', 'weight'];
  const rows = fit.sampler.losses.map((each, point) => [
    ...fit.valuesAt(point),
    point * fit.seeds + 1,
    each,
    weights.get(point) ?? 0,
  ]);
  noteTables(folder, 1);
  writeTable(join(folder, FILES.runs), [[...variedColumns(fit.plan.design, columns), ...columns], ...rows]);
  writeWhole(
    join(folder, FILES.fit),
    `${JSON.stringify({ best: byName('best'), interval: byName('interval'), loss, cautions }, null, 2)}\n`,
  );
}

function conclude(file: string, { output, to }: FitFlags, fit: Fit, details: StoredDetails): void {
  const posterior = fit.sampler.posterior();
  if (posterior.length < 2)
    throw new SweepError('Nothing can be fitted: hardly any run gave a finite value for every observation.');
  const findings = findingsOf(fit, posterior);
  writeFindings(output, fit, findings);
  writeWhole(join(output, FILES.report), fitPage(fitCommandLine(file, to, fit.plan), fit, findings, details));
  const values = findings.names.map((fitted) => {
    const [best, low, high] = fittedTexts(fitted);
    return `${fitted.range.name} = ${best} (90% interval: ${low} to ${high})`;
  });
  const files = [`Fit: ${join(output, FILES.fit)}`, `Report: ${join(output, FILES.report)}`];
  printResult([fit.plan.model.definition.title, ...values, ...findings.cautions, '', ...files].join('\n'));
}

export async function fitCommand(file: string, flags: FitFlags): Promise<number> {
  const runner = new Runner(flags);
  const fit = new Fit(sourceOf(file, flags.root), { ...flags, shipped: isShippedName(file) ? file : undefined });
  const { plan } = fit;
  checkFolder(flags.output, plan);
  printNote(`${counted(plan.design.runs, 'run')}: a fit to ${counted(countOf(fit.observed), 'observed value')}`);
  printDiagnostics([...plan.model.warnings.filter(({ code }) => code !== 'missing-media'), ...fit.warnings]);
  try {
    return await unlessInterrupted(async (signal) => {
      await checkInitialSettings(plan, signal);
      await runner.reach();
      claimFolder(flags.output, plan);
      const stored = await readStored(flags.output, plan);
      const details = await runner.showing(plan.design.runs, stored.done.size, () =>
        runRounds(fit, stored, flags.output, runner, signal),
      );
      if (!signal.aborted) conclude(file, flags, fit, details);
      return [...stored.done.values()].includes(false) ? 1 : 0;
    });
  } finally {
    runner.close();
  }
}
