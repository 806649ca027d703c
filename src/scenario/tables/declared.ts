// Reads the tables that a model declares.
import type { Report } from '../../diagnostics/report.ts';
import { childOf, childrenOf, positionOf, walk, type Element } from '../element.ts';
import { BODY_ATTRIBUTES } from '../language/physical.ts';
import type { NamedFiles } from '../named-files.ts';
import type { ObjectType } from '../object-types.ts';
import { uniquelyNamed } from '../types.ts';
import { isEncoding, readTable, type Table } from './read.ts';

type ObjectTypes = ReadonlyMap<string, ObjectType>;

/** Of the columns that the elements with `from` can use. */
function expectedNames(root: Element, table: string, objectTypes: ObjectTypes): string[] {
  const names: string[] = [];
  walk(root, ({ kind, attributes }) => {
    const { from, type: typeName = '' } = attributes as { from?: unknown; type?: string };
    if (from !== table) return;
    if (kind === 'Network') names.push('a', 'b', 'weight');
    const type = objectTypes.get(typeName);
    if (type) names.push('id', 'name', ...type.declared.properties.map(({ name }) => name));
    if (type?.isPhysical) names.push(...Object.keys(BODY_ATTRIBUTES));
  });
  return names;
}

/** By name. One that has errors is null. */
export function readTables(
  root: Element,
  objectTypes: ObjectTypes,
  named: NamedFiles,
  report: Report,
): Map<string, Table | null> {
  const read = (element: Element<'Table'>): Table | null => {
    const { name, file, encoding, decimal } = element.attributes;
    if (encoding !== undefined && !isEncoding(encoding)) {
      const [message, hint] = [`There is no encoding ${encoding}`, 'Common ones are windows-1252 and shift_jis.'];
      report.error(positionOf(element, 'encoding'), { code: 'encoding', message, hint });
      return null;
    }
    const found = named.read(file, positionOf(element, 'file'));
    const expected = expectedNames(root, name, objectTypes);
    const table = found && readTable(found.bytes, found.name, report, { encoding, decimal, expected });
    if (table) named.note(table.file.name, table.file.text);
    return table;
  };
  const elements = uniquelyNamed(childrenOf(childOf(root, 'SimulationModel'), 'Table'), 'a table', report);
  return new Map(elements.map((element) => [element.attributes.name, read(element)]));
}
