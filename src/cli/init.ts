// `aorsim init`.
import { lstatSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { suggest } from '../diagnostics/suggest.ts';
import { isFolder, packagePath, shippedScenarios } from '../node/files.ts';
import { OutputError } from '../node/output.ts';
import { decode } from '../scenario/xml/decode.ts';
import { UsageError } from './errors.ts';
import { printNote, printResult } from './terminal.ts';

const SCENARIO = 'scenario.xml';
/** A copy beside the scenario, so that the folder can be moved or shared, and outlasts npx's cache. */
const SCHEMA = 'aorsl.xsd';
const WIRING = `xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="${SCHEMA}"`;

/** By path within the new folder. */
function filesFrom(name: string): Map<string, Buffer> {
  const source = packagePath('scenarios', name);
  const paths = readdirSync(source, { recursive: true, encoding: 'utf8' }).filter(
    (path) => !isFolder(join(source, path)),
  );
  const files = new Map<string, Buffer>(paths.map((path) => [path, readFileSync(join(source, path))]));
  const wired = decode(files.get(SCENARIO) ?? '').replace(/<SimulationScenario[^>]*/, `$&\n${' '.repeat(20)}${WIRING}`);
  return files.set(SCENARIO, Buffer.from(wired)).set(SCHEMA, readFileSync(packagePath('schema', SCHEMA)));
}

function isTaken(path: string): boolean {
  return isFolder(dirname(path)) && lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** All or none, since half a scenario would stand in the way of the next try. */
function create(folder: string, files: ReadonlyMap<string, Buffer>): void {
  const begun: string[] = [];
  for (const [name, bytes] of files) {
    const path = join(folder, name);
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, '', { flag: 'wx' });
      begun.push(path);
      writeFileSync(path, bytes);
    } catch (error) {
      for (const each of begun) rmSync(each, { force: true });
      throw new OutputError(path, error);
    }
  }
}

export function initCommand(folder: string, { from }: { from: string }): number {
  const shipped = shippedScenarios();
  const name = shipped.find((each) => each === from.trim().toLowerCase());
  if (name === undefined) {
    const hint = suggest(from, shipped) ?? `Choose from: ${shipped.join(', ')}.`;
    throw new UsageError(`There is no shipped scenario ${from}. ${hint}`);
  }
  const files = filesFrom(name);
  // A schema that is there already serves as well.
  if (isTaken(join(folder, SCHEMA))) files.delete(SCHEMA);
  const taken = [...files.keys()].map((path) => join(folder, path)).find(isTaken);
  if (taken !== undefined) {
    printNote(`error: ${taken} is there already, so nothing was written. Name another folder.`);
    return 1;
  }
  create(folder, files);
  const shown = /^[\w./-]+$/.test(folder) ? folder : `"${folder}"`;
  printResult(`Started ${join(folder, SCENARIO)} from ${name}. To see it as you write: npx aorsim serve ${shown}`);
  return 0;
}
