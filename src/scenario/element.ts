// A checked element: its kind is known, its attributes have their types, and it is in the one normal form.
import type { Position, SourceText } from '../diagnostics/source.ts';
import type { ValuesOf } from './language/declare.ts';
import type { LANGUAGE } from './language/index.ts';
import type { XmlElement } from './xml/tree.ts';

export type Kind = keyof typeof LANGUAGE;

interface ElementOf<K extends Kind> {
  readonly kind: K;
  readonly at: Position;
  readonly attributes: ValuesOf<(typeof LANGUAGE)[K]['attributes']>;
  readonly children: readonly Element[];
  /** As it was read, for positions and text. */
  readonly xml: XmlElement;
}

export type Element<K extends Kind = Kind> = { [Each in K]: ElementOf<Each> }[K];
type Parent = Pick<Element, 'children'> | undefined;

export function childrenOf<K extends Kind>(parent: Parent, ...kinds: K[]): Element<K>[] {
  return (parent?.children ?? []).filter((child) => (kinds as Kind[]).includes(child.kind)) as Element<K>[];
}

export function childOf<K extends Kind>(parent: Parent, ...kinds: K[]): Element<K> | undefined {
  return parent?.children.find((child) => (kinds as Kind[]).includes(child.kind)) as Element<K> | undefined;
}

/** Where an attribute is written, or else its element. */
export function positionOf(element: Pick<Element, 'xml'>, attribute: string): Position {
  return element.xml.attributes.get(attribute)?.at ?? element.xml.at;
}

export function textOf(element: Pick<Element, 'xml'>, attribute: string): SourceText | undefined {
  return element.xml.attributes.get(attribute)?.text;
}

/** Visits `element` and all below it, in document order. */
export function walk(element: Element, visit: (element: Element) => void): void {
  visit(element);
  for (const child of element.children) walk(child, visit);
}

/** The text of `root` and of all below it, and the values of their attributes: wherever code may stand. */
export function textsWithin(root: Element): string[] {
  const texts: string[] = [];
  walk(root, ({ xml }) => texts.push(xml.text.value, ...Array.from(xml.attributes.values(), ({ text }) => text.value)));
  return texts;
}
