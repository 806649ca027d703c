// `Network`: a module for each, and the code that makes its first links.
import type { Report } from '../diagnostics/report.ts';
import { positionOf, type Element } from '../scenario/element.ts';
import type { Table } from '../scenario/tables/read.ts';
import { Misfit, columnNamed, headerPosition, numbers, rowPosition, valuesOf } from '../scenario/tables/values.ts';
import { block, entries, literal, type Lines } from './lines.ts';
import type { Program } from './program.ts';
import { Scope } from './scope.ts';
import { placed } from './snippets/index.ts';
import { ids, nearMatch } from './tables/columns.ts';
import { columnConstant } from './tables/constants.ts';
import { readableFieldIn } from './values/fields.ts';
import { numberIn } from './values/values.ts';

type NetworkElement = Element<'Network'>;

const MODELS = { random: 'randomGraph', smallWorld: 'smallWorld', scaleFree: 'scaleFree' };
const SOURCES = ['model', 'from', 'groupBy'] as const;

const moduleOf = (index: number): string => `$.shared.networks[${index}]`;

function checkAttributes(program: Program, element: NetworkElement): void {
  const { attributes, xml } = element;
  const [first, second] = SOURCES.filter((name) => name in attributes);
  if (second) program.refuse(positionOf(element, second), 'said-twice', `Give either ${first} or ${second}`);
  // A faulty value has been dropped, and reported.
  if (xml.attributes.has('model') && !attributes.model) return;
  if (attributes.model && !xml.attributes.has('degree'))
    program.refuse(element.at, 'missing-attribute', 'A model needs degree, the mean number of neighbours');
  if (!attributes.model && 'degree' in attributes)
    program.refuse(positionOf(element, 'degree'), 'no-effect', 'degree needs a model', 'Add model="random".');
  if (attributes.model !== 'smallWorld' && 'rewire' in attributes)
    program.refuse(positionOf(element, 'rewire'), 'no-effect', 'rewire is for model="smallWorld"');
}

function endsIn(table: Table, name: string, report: Report): unknown[] {
  const [column, read] = [columnNamed(table, name), ids(table)];
  if (column) return valuesOf(table, column, (cell, row) => read(cell, row) ?? new Misfit('is no id'), report);
  const hint = `Its columns are ${table.columns.map((each) => each.name).join(', ')}.`;
  report.error(headerPosition(table), { code: 'table', message: `A table of links needs a column ${name}`, hint });
  return [];
}

/** Code for a `LinkTable`. */
function linkTable(program: Program, table: Table): string {
  const { report } = program;
  const [a, b, weight] = [endsIn(table, 'a', report), endsIn(table, 'b', report), columnNamed(table, 'weight')];
  const loop = a.findIndex((id, row) => id !== null && id === b[row]);
  if (loop >= 0) program.refuse(rowPosition(table, loop), 'wrong-value', 'The columns a and b have the same id');
  const misspelt = weight ? undefined : table.columns.find((column) => nearMatch(column, ['weight']));
  if (misspelt)
    program.warn(headerPosition(table), 'table', `The column ${misspelt.name} is not used`, 'Did you mean "weight"?');
  const lines = table.rowStarts.map((start) => table.file.lineAndColumn(start).line);
  const fields = entries({
    // A page is passed on, so it does not hold the author's folders.
    file: literal(table.file.name.replace(/.*[\\/]/, '')),
    lines: columnConstant(program, lines),
    a: columnConstant(program, a),
    b: columnConstant(program, b),
    weights: weight && columnConstant(program, valuesOf(table, weight, numbers(table), report)),
  });
  return `{ ${fields.join(' ')} }`;
}

/** The call on the module, if there is one. */
function linking(scope: Scope, element: NetworkElement): string | undefined {
  const { program } = scope;
  const { of, model, from, groupBy } = element.attributes;
  if (model) {
    const [degree = '0', rewire = '0.1'] = ['degree', 'rewire']
      .map((name) => numberIn(scope, element, name))
      .map((value) => value && placed(scope, value));
    return `linkByModel(${program.use(MODELS[model], 'networks')}, ${degree}, ${rewire})`;
  }
  const table = program.scenario.tables.get(from ?? '');
  if (table) return `linkRows(${linkTable(program, table)})`;
  const field = groupBy && readableFieldIn(scope, program.ownerTypes.object(of), element, 'groupBy');
  if (field && field.isList) program.refuse(positionOf(element, 'groupBy'), 'wrong-kind', `${groupBy} is a list`);
  return field ? `linkGroups(${literal(field.field)})` : undefined;
}

function newModule(program: Program, element: NetworkElement): string {
  const { name, of, directed = false } = element.attributes;
  checkAttributes(program, element);
  const scope = new Scope(program, { at: element.at });
  const call = linking(scope, element);
  const fields = entries({
    ...{ name: literal(name), of: literal(of), isDirected: literal(directed) },
    place: String(program.place(element.at)),
    makeLinks: block('($module) =>', scope.body(call ? [`$module.${call};`] : [])),
  });
  return block(`new ${program.use('NetworkModule', 'networks')}($,`, fields, ')').join('\n');
}

/** The statements of the initial state that make the links. */
export function initialLinks(program: Program): Lines {
  const { networks } = program.scenario;
  if (networks.length === 0) return [];
  program.share('networks', `[${networks.map((element) => newModule(program, element)).join(', ')}]`);
  const apis = networks.map(({ attributes }, index) => [attributes.name, `${moduleOf(index)}.api`]);
  program.share('Network', `Object.freeze({ ${apis.map(([name, api]) => `[${literal(name)}]: ${api}`).join(', ')} })`);
  program.share('NetworkView', program.use('NetworkView', 'networks'));
  program.services.add('["Network", $.shared.Network]');
  for (const [name, api] of apis) program.services.add(`[${literal(`Network.${name}`)}, ${api}]`);
  return networks.map((_, index) => `${moduleOf(index)}.simulationInitialize();`);
}

/** Entries of the definition's `ModuleFactories`. */
export function networkFactories({ scenario }: Program): Record<string, string> {
  return Object.fromEntries(
    scenario.networks.map(({ attributes }, index) => [
      literal(`network ${attributes.name}`),
      `($) => ${moduleOf(index)}`,
    ]),
  );
}
