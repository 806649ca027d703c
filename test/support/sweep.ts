// A small scenario to sweep, and ways to read what a sweep leaves.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { global } from './parts.ts';
import { eachStep, scenario } from './scenario.ts';

/** `draw` is p + q and a uniform random number. `code` runs first, in the rule OnStep. */
export const dice = (code = '', parts = {}) =>
  scenario({
    globals: [global('p', 'Float', 'minValue="-10" maxValue="1000"'), global('q'), global('word', 'String')],
    statistics: '<Variable name="draw"/>',
    rules: eachStep(`\n${code}\nSimStatistics.draw.value = Global.p + Global.q + Random.uniform(0, 1)`),
    ...parts,
  });

/** Keeps a run busy for a few hundredths of a second. */
export const SLOW = 'for (let i = 0, sum = 0; i < 1e7; i++) sum += Math.sqrt(sum + i);';

export const lineOf = (text, part) => text.split('\n').findIndex((line) => line.includes(part)) + 1;

/** Of a table with no quoted cells. */
export function rowsOf(csv) {
  const [header, ...lines] = csv.split('\r\n').map((line) => line.split(','));
  return lines.slice(0, -1).map((cells) => Object.fromEntries(header.map((name, column) => [name, cells[column]])));
}

export const tablesIn = (folder) => ['runs.csv', 'summary.csv'].map((name) => readFileSync(join(folder, name), 'utf8'));

/** The whole lines of all its files, without their headers. */
export function journalIn(folder) {
  const journal = join(folder, 'journal');
  const names = existsSync(journal) ? readdirSync(journal) : [];
  return names.flatMap((name) => readFileSync(join(journal, name), 'utf8').split('\n').slice(1, -1));
}

export async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 20));
}

/** For the processes that `work` starts. */
export function withEnvironment(variables, work) {
  const before = process.env;
  process.env = { ...before, ...variables };
  try {
    return work();
  } finally {
    process.env = before;
  }
}
