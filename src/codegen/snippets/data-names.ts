// What the names mean that `Table`, `Network` and `Script` bring into a scenario.
import type { Program } from '../program.ts';
import { tableMeaning } from '../tables/constants.ts';
import type { Meaning } from './meaning.ts';

/** By name, the most arguments of each function of a network. */
export const NETWORK_FUNCTIONS = { neighbors: 1, link: 3, unlink: 2, weight: 2, distance: 2 };

function networkMeaning({ scenario }: Program, next: string | undefined): Meaning | null {
  const names = scenario.networks.map(({ attributes }) => attributes.name);
  const index = names.indexOf(next ?? '');
  const members = ['size', ...Object.keys(NETWORK_FUNCTIONS)];
  if (index >= 0) return { code: `$.shared.networks[${index}].api`, parts: 2, members };
  return names.length > 0 ? { code: '$.shared.Network', parts: 1, members: names } : null;
}

export function dataMeaning(program: Program, [name, next]: readonly string[]): Meaning | null {
  const { modules, named } = program.scenario.scripts;
  const script = named.get(name);
  if (script === null) return { code: 'null', parts: 1 };
  if (script) {
    const members = script.exportedNames ?? undefined;
    return { code: `$.shared.scripts.exportsOf(${modules.indexOf(script)})`, parts: 1, members };
  }
  return name === 'Table' ? tableMeaning(program, next) : name === 'Network' ? networkMeaning(program, next) : null;
}

/** For suggestions. */
export function dataNames({ scenario: { scripts, tables, networks } }: Program): string[] {
  return [...scripts.named.keys(), ...(tables.size > 0 ? ['Table'] : []), ...(networks.length > 0 ? ['Network'] : [])];
}
