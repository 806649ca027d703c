// Reads a snapshot without loading it, to find all that has no place in an edited scenario.
import type { ModelDefinition } from '../../definition.ts';
import type { AorObject } from '../../entities/object.ts';
import type { Property } from '../../entities/types.ts';
import type { Catalog } from '../catalog.ts';
import { NOTHING } from '../data.ts';
import { readGraph, type Contents, type Kind } from '../graph.ts';
import { UNFIT, migrated } from './values.ts';

const FUNCTION = 'function at ';
/** Each run has these holders of variables, whether or not they hold any. */
const VARIABLES = /^(class |prototype |script |undeclared variables$|System\.out$)/;
const SORTS: Readonly<Record<string, string>> = {
  ...{ object: 'object type', event: 'event type', message: 'message type', activity: 'activity type' },
  ...{ data: 'datatype', belief: 'belief type', subject: 'beliefs of', static: 'static properties of the' },
};

/** In the words of the scenario's author. */
function titleOf(kind: string): string {
  if (kind === 'cell') return 'the cells of the grid';
  return `the ${kind.replace(/^\w+(?= )/, (sort) => SORTS[sort] ?? sort)}`;
}

/** A kind whose nodes are all one empty object, and whose contents only `look` sees. */
export function standIn(name: string, look: (contents: Contents) => void = () => {}): Kind {
  const node = {};
  const save = (): Contents => ({ items: NOTHING, names: NOTHING, values: NOTHING });
  return { name, create: () => node, save, load: (_, contents) => look(contents) };
}

const inOrder = (names: readonly string[]): string[] =>
  names.filter((name) => name.startsWith(FUNCTION)).sort(new Intl.Collator('en', { numeric: true }).compare);

/**
 * Functions are known by their place, which an edit moves. If there are as many as before they pair off in order, and
 * otherwise by their file and column where that leaves no doubt.
 */
function pairFunctions(saved: readonly string[], present: readonly string[]): Map<string, string | undefined> {
  const withoutLine = (name: string): string => name.replace(/\d+:(?=\d+$)/, '');
  const alike = (name: string, names: readonly string[]): string[] =>
    names.filter((other) => withoutLine(other) === withoutLine(name));
  const partnerOf = (name: string, index: number): string | undefined => {
    if (saved.length === present.length) return present[index];
    const [before, now] = [alike(name, saved), alike(name, present)];
    return before.length === now.length ? now[before.indexOf(name)] : undefined;
  };
  return new Map(saved.map((name, index) => [name, partnerOf(name, index)]));
}

export class Survey {
  /** Each in words, such as `the property age of Person`. */
  readonly homeless = new Set<string>();
  /** By the saved name of a function's kind, its present one. */
  readonly functions: ReadonlyMap<string, string | undefined>;
  private readonly catalog: Catalog;
  private readonly properties: Readonly<Record<string, readonly Property[] | undefined>>;
  /** Old code stores what it likes, under any name. */
  private readonly isLoose: boolean;

  constructor(bytes: Uint8Array, catalog: Catalog, properties: Survey['properties'], definition: ModelDefinition) {
    this.catalog = catalog;
    this.properties = properties;
    this.isLoose = definition.allowsUndeclaredWrites;
    const names: string[] = [];
    readGraph(bytes, (name) => {
      names.push(name);
      return standIn(name, this.checkerOf(name));
    });
    this.functions = pairFunctions(inOrder(names), inOrder(catalog.names()));
    for (const [name, partner] of this.functions) if (!partner) this.homeless.add(titleOf(name));
  }

  private checkerOf(name: string): ((contents: Contents) => void) | undefined {
    if (name.startsWith(FUNCTION)) return undefined;
    const [kind, properties] = [this.catalog.find(name), this.properties[name]];
    if (!kind)
      return ({ values }) => void ((!VARIABLES.test(name) || values.some(Boolean)) && this.homeless.add(titleOf(name)));
    if (!properties) return undefined;
    const [blank, declared] = [kind.create(undefined as never), new Map(properties.map((each) => [each.name, each]))];
    const owner = name === 'cell' ? 'the cells' : name.replace(/^.* /, '');
    // A class script may have put a field on the prototype of a datatype.
    const isBuiltIn = (field: string): boolean =>
      field[0] === '$' || Object.hasOwn(blank, field) || (name.startsWith('data ') && field in blank);
    return ({ names, values }) => {
      if (name.startsWith('object ')) this.checkNature(blank as AorObject, names);
      if (this.isLoose) return;
      names.forEach((field, i) => {
        const property = declared.get(field);
        if (!property && !isBuiltIn(field)) this.homeless.add(`the property ${field} of ${owner}`);
        if (!property || migrated(values[i], property) !== UNFIT) return;
        // One value stands for all of its property.
        declared.set(field, { name: field, type: 'Object' });
        this.homeless.add(`the value ${JSON.stringify(values[i])} in ${field} of ${owner}`);
      });
    };
  }

  private checkNature({ $type: { name, isPhysical, behaviour } }: AorObject, fields: readonly string[]): void {
    const [hadBody, hadMind] = [fields.includes('$traits'), fields.includes('$rank')];
    if (hadBody !== isPhysical) this.homeless.add(`a ${name} ${hadBody ? 'with' : 'without'} a body`);
    if (hadMind !== (behaviour !== null)) this.homeless.add(`a ${name} that is ${hadMind ? 'an' : 'no'} agent`);
  }
}
