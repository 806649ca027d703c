// Networks, fields, walkers and tables, whose work grows in proportion to `n`.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { peopleTable, peopleFrom } from '../table.mjs';

/** A scenario of `npm run bench`, with another value of its one global. */
const sized = (name, value) =>
  readFileSync(new URL(`../scenarios/${name}.xml`, import.meta.url), 'utf8').replace(
    /(<GlobalVariable [^>]*initialValue=")\d+/,
    `$1${Math.round(value)}`,
  );

const folder = mkdtempSync(join(tmpdir(), 'aorsim-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

function fromTable(n) {
  writeFileSync(join(folder, 'people.csv'), peopleTable(n));
  return peopleFrom('people.csv');
}

export const WORLD_CASES = {
  epidemic: { scenario: (n) => sized('epidemic', n), n: 10_000, wholeRun: () => 100 },
  field: { scenario: (n) => sized('field', Math.sqrt(n)), n: 100_000 },
  walkers: { scenario: (n) => sized('walkers', Math.sqrt(n)) },
  table: { scenario: fromTable, fileName: join(folder, 'scenario.xml'), n: 10_000, wholeRun: () => 1 },
};
