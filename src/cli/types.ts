// `aorsim types`.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DECLARATIONS_HEADING, declarationsOf } from '../codegen/scripts/declarations.ts';
import { ScenarioError } from '../diagnostics/diagnostic.ts';
import { Report } from '../diagnostics/report.ts';
import { isShippedName } from '../node/files.ts';
import { writeWhole } from '../node/output.ts';
import { readScenario } from '../scenario/read.ts';
import { UsageError } from './errors.ts';
import { demandDistinct, sourceOf } from './paths.ts';
import { printResult } from './terminal.ts';

export interface TypesFlags {
  readonly output?: string;
  readonly root?: string;
}

const USUAL_NAME = 'aorsim.d.ts';

export function typesCommand(file: string, { output, root }: TypesFlags): number {
  const { content, fileName, files } = sourceOf(file, root);
  const report = new Report();
  const scenario = readScenario(content, fileName, report, files);
  // A script that is faulty or not yet written is no obstacle, since these help to write it.
  const isOfScript = (name: string): boolean => /\.([cm]?[jt]s|json)$/i.test(name);
  const obstacles = report
    .diagnostics()
    .filter(
      (each) => each.severity === 'error' && !isOfScript(each.file) && !isOfScript(each.message.split(' cannot')[0]),
    );
  if (!scenario || obstacles.length > 0) throw new ScenarioError(obstacles);
  const path = output ?? (isShippedName(file) ? USUAL_NAME : join(dirname(fileName), USUAL_NAME));
  demandDistinct(scenario.files, [path]);
  if (output === undefined && existsSync(path) && !readFileSync(path, 'utf8').startsWith(DECLARATIONS_HEADING))
    throw new UsageError(`${path} was not written by this command. Name another file with -o.`);
  writeWhole(path, declarationsOf(scenario));
  if (path !== '-') printResult(`Declarations: ${path}`);
  return 0;
}
