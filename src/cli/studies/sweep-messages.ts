// What a sweep says of its runs, as they end and at its own end.
import { counted, grouped } from '../../diagnostics/counts.ts';
import { headline } from '../../diagnostics/diagnostic.ts';

import type { Order, Outcome } from '../../experiment/job.ts';
import type { Overdue } from '../../experiment/overdue.ts';
import type { Plan } from '../../experiment/plan.ts';
import type { Trouble } from '../../experiment/results.ts';
import { runCommandLine, runName, troubleText } from '../../experiment/wording.ts';
import { duration } from './sweep-progress.ts';
import { printDiagnostics, printNote } from '../terminal.ts';

/** More would bury the rest. The table of failures has them all. */
const MOST_SHOWN = 10;

/** Tells of what a run printed, of each warning once, and of the first failures. */
export function commentator(
  settingsAt: (point: number) => Order['set'],
  say: (text: string) => void,
): (outcome: Outcome) => void {
  const warned = new Set<string>();
  let failures = 0;
  return ({ point, seed, result, printed = [], warnings = [] }) => {
    const lines = [...printed];
    for (const warning of warnings) {
      const place = [warning.file, warning.line, warning.column].join();
      if (!warned.has(place)) lines.push(headline(warning));
      warned.add(place);
    }
    if (result.status !== 'ok' && failures++ < MOST_SHOWN) lines.push(headline(result.fault));
    const name = lines.length > 0 && runName(settingsAt(point), seed);
    if (name) say(lines.map((line) => `[${name}] ${line}`).join('\n'));
  };
}

export function overdueText({ order, seconds, slowest, position }: Overdue): string {
  const others =
    slowest === undefined ? 'none has finished yet' : `the slowest that finished took ${duration(slowest)}`;
  const message = `This run is still going after ${duration(seconds)}, and ${others}`;
  const text = position
    ? headline({ severity: 'warning', code: 'overdue', message: `${message}. It may hang here`, ...position })
    : `warning: ${message}. Run again here, it ends sooner`;
  return `[${runName(order.set, order.seed)}] ${text}. --timeout ends such runs.`;
}

export function tallyText(ok: number, troubles: readonly Trouble[], seconds: number): string {
  const ended = (status: string): number =>
    troubles.reduce((sum, trouble) => sum + (trouble.status === status ? trouble.count : 0), 0);
  const counts = { ok, failed: ended('failed'), 'timed out': ended('timeout') };
  const parts = Object.entries(counts).flatMap(([word, count]) => (count > 0 ? [`, ${grouped(count)} ${word}`] : []));
  return `${counted(ok + counts.failed + counts['timed out'], 'run')}${parts.join('')}, in ${duration(seconds)}`;
}

export function printTroubles(file: string, plan: Plan, troubles: readonly Trouble[]): void {
  const { design } = plan;
  for (const trouble of troubles.slice(0, MOST_SHOWN)) {
    const { fault, firstRuns, count } = trouble;
    const names = firstRuns.map((run) => `[${runName(design.settingsAt(design.pointOf(run)), design.seedOf(run))}]`);
    const more = count > names.length ? ` and ${grouped(count - names.length)} more` : '';
    printNote(`\n${troubleText(trouble)} here: ${names.join(' ')}${more}`);
    printDiagnostics([fault]);
    printNote(`To repeat ${count > 1 ? 'the first' : 'it'}: ${runCommandLine(file, plan, firstRuns[0])}`);
  }
  if (troubles.length > MOST_SHOWN)
    printNote(`\nRuns failed at ${counted(troubles.length - MOST_SHOWN, 'more place')}.`);
  if (troubles.length > 0) printNote('');
}
