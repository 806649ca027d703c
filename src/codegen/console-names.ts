// What a line of the player's console can name. It means what it would mean in a rule.
import { block, entries, literal, type Lines } from './lines.ts';
import type { Program, RuntimeFile } from './program.ts';
import { Scope } from './scope.ts';
import { API, meaningOf } from './snippets/free-names.ts';

/** Functions that would bring a whole module into a page which has no other use for it. */
const MODULE_OF: Partial<Record<string, RuntimeFile>> = {
  'Space.raycast': 'physics2d',
  'Space.path': 'navigation',
  'Space.nearestPoint': 'navigation',
};

function isInPage({ imports }: Program, path: readonly string[]): boolean {
  const file = MODULE_OF[path.join('.')];
  return file === undefined || [...imports.values()].includes(file);
}

/** Code for the value of a dotted name. Of a part of the kernel, it has only the members that the language offers. */
function valueOf(scope: Scope, path: readonly string[]): string | undefined {
  const meaning = meaningOf(scope, path, 'modern');
  if (!meaning?.members || meaning.ownerType) return meaning?.code;
  const members = meaning.members.filter((name) => isInPage(scope.program, [...path, name]));
  const ownMeanings = members.flatMap((name) => {
    const isOwn = meaningOf(scope, [...path, name], 'modern')?.parts === path.length + 1;
    return isOwn ? `${literal(name)}: () => (${valueOf(scope, [...path, name])})` : [];
  });
  return `${scope.program.use('facade')}(${meaning.code}, ${literal(members)}, { ${ownMeanings.join(', ')} })`;
}

/** Only those that the scenario's code reads, since a page carries no other data. */
function tables(scope: Scope): string | false {
  const used = [...scope.program.tableRows].map(([name, rows]) => `[${literal(name)}]: ${rows}`);
  return used.length > 0 && `{ ${used.join(', ')} }`;
}

/** After all other code, so that a run makes nothing for the console's sake until a line asks for it. */
export function namesForConsole(program: Program): Lines {
  const { enumerations, dataTypes, scripts, root } = program.scenario;
  const scope = new Scope(program, { at: root.at });
  const madeByRun = new Set(program.shared.keys());
  const own = [...enumerations.keys(), ...dataTypes.keys(), ...scripts.named.keys()];
  const names = [...API, 'Date', 'Field', 'Route', 'Network', ...own];
  const values = entries({
    Table: tables(scope),
    ...Object.fromEntries(names.map((name) => [name, valueOf(scope, [name])])),
  });
  const making = [...program.shared].flatMap(([name, code]) =>
    madeByRun.has(name) ? [] : `$.shared.${name} ??= ${code};`,
  );
  return block('($) =>', [...making, ...block('return', values, ';')]);
}
