// What may stand at a place in a scenario's code. Errors elsewhere do not matter, as long as the XML can be read.
import { DEFAULT_LIMIT } from '../aor/model.ts';
import { generate } from '../codegen/generate.ts';
import { Program } from '../codegen/program.ts';
import { Scope } from '../codegen/scope.ts';
import { CursorReport, namesAfter } from '../codegen/snippets/completion.ts';
import { Report } from '../diagnostics/report.ts';
import { readScenario } from '../scenario/read.ts';
import type { Name } from '../syntax/cursor.ts';
import type { Source } from './compile.ts';

/** Null if the compiler does not get as far as a snippet with the `CURSOR`. */
export function namesAtCursor({ content, fileName, files }: Source): Name[] | null {
  const report = new CursorReport();
  const scenario = readScenario(content, fileName, report, files);
  if (scenario) generate(scenario, report, DEFAULT_LIMIT, false, files);
  return report.names;
}

/** What may follow a chain of names in any snippet of the scenario. Null if that cannot be read. */
export function namesAnywhere({ content, fileName, files }: Source, chain: readonly string[]): Name[] | null {
  const report = new Report();
  const scenario = readScenario(content, fileName, report, files);
  if (!scenario) return null;
  return namesAfter(new Scope(new Program(scenario, report, DEFAULT_LIMIT, false), { at: scenario.root.at }), chain);
}
