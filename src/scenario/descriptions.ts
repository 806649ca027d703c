// What a scenario's `documentation` says about it.
import { childOf, type Element } from './element.ts';
import type { XmlElement } from './xml/tree.ts';

type Documented = Element | undefined;

const partsOf = (holders: readonly Documented[]): XmlElement['markup'] =>
  holders.flatMap((holder) => childOf(holder, 'documentation')?.xml.markup ?? []);

/** The short descriptions and then the long ones, each with its language. */
export function descriptionsIn(...holders: Documented[]): [language: string, text: string][] {
  const elements = partsOf(holders).filter((part) => typeof part !== 'string');
  const named = (name: string): XmlElement[] => elements.filter((each) => each.name.replace('dc:', '') === name);
  const all = [...named('shortDescription'), ...named('description')];
  return all.map((each) => [each.language ?? 'en', each.plainText()]);
}

/** In English if possible. Without any description, the text that stands loose in `documentation`. */
export function descriptionOf(...holders: Documented[]): string {
  const all = descriptionsIn(...holders);
  const chosen = all.find(([language]) => language === 'en') ?? all.at(0);
  const loose = partsOf(holders).filter((part) => typeof part === 'string');
  return chosen?.[1] ?? loose.join(' ').replace(/\s+/g, ' ').trim();
}
