// The collections of AORSL 0.8.
import { suggest } from '../../diagnostics/suggest.ts';
import { childOf, childrenOf, positionOf, type Element } from '../../scenario/element.ts';
import { block, literal, type Lines } from '../lines.ts';
import type { Program } from '../program.ts';
import type { Scope } from '../scope.ts';

export function declaredCollections({ scenario }: Program): Element<'Collection'>[] {
  return childrenOf(childOf(scenario.model, 'Collections'), 'Collection');
}

export function shareCollections(program: Program): void {
  const make = ({ attributes }: Element<'Collection'>): string =>
    `new ${program.use('Collection', 'legacy')}($, ${literal(attributes)})`;
  const collections = declaredCollections(program);
  if (collections.length > 0) program.share('collections', `[${collections.map(make).join(', ')}]`);
}

function indexNamed({ program }: Scope, element: Element, attribute: string): number {
  const collections = declaredCollections(program).map(({ attributes }) => attributes);
  const wanted = element.xml.get(attribute)?.trim() ?? '';
  const index = collections.findIndex(({ id, name }) =>
    /id(ref)?$/i.test(attribute) ? id === Number(wanted) : name === wanted,
  );
  if (index >= 0) return index;
  const hint = suggest(
    wanted,
    collections.flatMap(({ name }) => name ?? []),
  );
  program.refuse(positionOf(element, attribute), 'unknown-name', `There is no collection ${wanted}`, hint);
  return 0;
}

/** Code for the collection that an attribute gives by name or by id. */
export function collectionNamed(scope: Scope, element: Element, attribute: string): string {
  return `$.shared.collections[${indexNamed(scope, element, attribute)}]`;
}

function collectionOf(scope: Scope, element: Element): string {
  const { attributes } = element.xml;
  if (attributes.has('collectionObjectVariable')) return scope.named(element, 'collectionObjectVariable').code;
  return collectionNamed(scope, element, attributes.has('collectionID') ? 'collectionID' : 'collectionName');
}

export function addToCollection(scope: Scope, element: Element<'AddObjectToCollection'>): Lines {
  const item = scope.named(element, 'itemObjectVariable');
  return [`${scope.program.mark(element.at)} ${collectionOf(scope, element)}.addObject(${item.code});`];
}

export function takeFromCollection(
  scope: Scope,
  element: Element<'RemoveObjectFromCollection'>,
  destroy: (object: string) => string,
): Lines {
  const { itemObjectVariable, destroyObject } = element.attributes;
  return block('', [
    `${scope.program.mark(element.at)} const $item = ${collectionOf(scope, element)}.take();`,
    ...(itemObjectVariable ? [`${scope.hoist(itemObjectVariable).code} = $item;`] : []),
    ...(destroyObject ? [destroy('$item')] : []),
  ]);
}
