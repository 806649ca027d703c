// Applies the attributes that are XML's own, and leaves an element with the name and attributes that AORSL reads.
import { resolveReference } from '../href.ts';
import type { XmlElement } from './tree.ts';

const AORSL = 'http://aor-simulation.org';
export const XINCLUDE = 'http://www.w3.org/2001/XInclude';
const DUBLIN_CORE = 'http://purl.org/dc/elements/1.1/';
/** These need no declaration. */
export const USUAL_PREFIXES = { dc: DUBLIN_CORE, xi: XINCLUDE, xsi: 'http://www.w3.org/2001/XMLSchema-instance' };
const KEPT_PREFIXES = new Map([
  [DUBLIN_CORE, 'dc:'],
  [XINCLUDE, 'xi:'],
]);

/** What an element passes on to its children. */
export interface Scope {
  readonly outer?: Scope;
  /** Those that this element declares, by prefix. */
  readonly namespaces: ReadonlyMap<string, string>;
  /** That of the file's root element. It counts as AORSL's. */
  readonly rootNamespace?: string;
  readonly base: string;
  readonly language?: string;
}

export const FILE_SCOPE: Scope = { namespaces: new Map(Object.entries(USUAL_PREFIXES)), base: '' };

const prefixOf = (name: string): string => name.slice(0, Math.max(0, name.indexOf(':')));

function namespaceOf(prefix: string, scope: Scope | undefined): string {
  return scope ? (scope.namespaces.get(prefix) ?? namespaceOf(prefix, scope.outer)) : '';
}

function takeAttribute(element: XmlElement, name: string): string | undefined {
  const value = element.get(name)?.trim();
  element.attributes.delete(name);
  return value;
}

/** The namespace, unless it is AORSL's. */
const foreign = (namespace: string, rootNamespace: string): string | undefined =>
  namespace !== '' && namespace !== AORSL && namespace !== rootNamespace ? namespace : undefined;

/** It has no prefix and none of XML's own attributes, so it is in the scope of its parent. */
function isPlain({ name, attributes }: XmlElement): boolean {
  for (const each of attributes.keys()) if (each === 'xmlns' || each.includes(':')) return false;
  return !name.includes(':');
}

/** Returns the scope of its children. */
export function applyScope(element: XmlElement, outer: Scope): Scope {
  if (outer.rootNamespace !== undefined && isPlain(element) && !KEPT_PREFIXES.has(namespaceOf('', outer))) {
    [element.base, element.language] = [outer.base, outer.language];
    element.foreignNamespace = foreign(namespaceOf('', outer), outer.rootNamespace);
    return outer;
  }
  const declarations = [...element.attributes.keys()].filter((name) => /^xmlns(:|$)/.test(name));
  const namespaces = new Map(
    declarations.map((name) => [name.slice('xmlns:'.length), takeAttribute(element, name) ?? '']),
  );
  const base = resolveReference(takeAttribute(element, 'xml:base') ?? '', outer.base);
  const language = takeAttribute(element, 'xml:lang') ?? outer.language;
  const scope = { outer, namespaces, base, language };
  const namespace = namespaceOf(prefixOf(element.name), scope);
  const rootNamespace = outer.rootNamespace ?? namespace;

  element.name = (KEPT_PREFIXES.get(namespace) ?? '') + element.name.slice(element.name.indexOf(':') + 1);
  element.foreignNamespace = foreign(namespace, rootNamespace);
  element.base = base;
  element.language = language;
  element.id = takeAttribute(element, 'xml:id');
  // White space in text is always kept, and the attributes of other namespaces are for other programs.
  for (const name of element.attributes.keys()) {
    if (name === 'xml:space' || (name.includes(':') && foreign(namespaceOf(prefixOf(name), scope), rootNamespace)))
      element.attributes.delete(name);
  }
  return { ...scope, rootNamespace };
}
