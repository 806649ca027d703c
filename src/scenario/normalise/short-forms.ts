// Short forms and synonyms, each folded into the form that it stands for.
import type { Report } from '../../diagnostics/report.ts';
import { DEGREES_PER_RADIAN } from '../../math/angles.ts';
import { isSpace } from '../language/model.ts';
import { DEGREE_SYNONYMS, RADIAN_SYNONYMS, VECTOR_SYNONYMS } from '../language/physical.ts';
import { readNumber } from '../language/values.ts';
import type { XmlElement } from '../xml/tree.ts';

const TAKES_EXPR = [
  ...['Slot', 'SelfBeliefSlot', 'BeliefSlot', 'Argument', 'Delay', 'Periodicity', 'Duration'],
  ...['UpdateGlobalVariable', 'UpdateStatisticsVariable', 'FOR-DataVariable'],
];

function reportTwice(element: XmlElement, attribute: string, other: string, report: Report): void {
  const at = element.attributes.get(attribute)?.at ?? element.at;
  report.error(at, { code: 'said-twice', message: `${attribute} and ${other} say the same thing`, hint: 'Keep one.' });
}

/** Gives `name` what `synonym` says. */
function foldSynonym(element: XmlElement, synonym: string, name: string, report: Report, value?: string): void {
  if (!element.attributes.has(synonym)) return;
  if (element.attributes.has(name)) reportTwice(element, synonym, name, report);
  if (value === undefined) element.move(synonym, name);
  else element.set(name, value);
}

/** What is not a number stays as it is, for the check to refuse. */
function foldPhysicalSynonyms(element: XmlElement, report: Report): void {
  for (const [synonym, name] of DEGREE_SYNONYMS) foldSynonym(element, synonym, name, report);
  for (const [synonym, name] of RADIAN_SYNONYMS) {
    if (!element.attributes.has(synonym)) continue;
    const radians = readNumber(element.get(synonym) ?? '');
    if (typeof radians !== 'number') continue;
    foldSynonym(element, synonym, name, report, String(radians * DEGREES_PER_RADIAN));
    element.attributes.delete(synonym);
  }
  for (const [synonym, names] of VECTOR_SYNONYMS) {
    if (!element.attributes.has(synonym)) continue;
    const parts = element.get(synonym)?.trim().split(/\s+/) ?? [];
    if (parts.length > names.length || parts.some((part) => typeof readNumber(part) !== 'number')) continue;
    parts.forEach((part, axis) => foldSynonym(element, synonym, names[axis], report, part));
    element.attributes.delete(synonym);
  }
}

function foldExpr(element: XmlElement, holder: () => XmlElement): void {
  const expr = element.attributes.get('expr');
  if (!expr) return;
  element.attributes.delete('expr');
  holder().append('ValueExpr').text = expr.text;
}

function foldVariable(variable: XmlElement): void {
  const source = (): XmlElement => variable.ensure('Source');
  const snippets = variable.take('ValueExpr');
  if (snippets.length > 0) source().children.push(...snippets);
  foldExpr(variable, source);
  for (const name of ['aggregationFunction', 'fromStep', 'computeOnlyAtEnd']) {
    if (variable.attributes.has(name)) variable.move(name, name, source());
  }
}

function foldFor(element: XmlElement): void {
  if (element.attributes.has('objectVariable')) element.move('objectVariable', 'variable').name = 'FOR-ObjectVariable';
  else if (element.attributes.has('dataVariable')) element.move('dataVariable', 'variable').name = 'FOR-DataVariable';
}

export function foldShortForms(scenario: XmlElement, report: Report): void {
  scenario.walk((element, parent) => {
    if (element.name === 'FOR') foldFor(element);
    const { name } = element;
    const isInitialGlobal = name === 'GlobalVariable' && parent?.name === 'InitialState';
    if (TAKES_EXPR.includes(name) || isInitialGlobal) foldExpr(element, () => element);
    if (name === 'Variable') foldVariable(element);
    if (name === 'DiscreteRandomVariable') element.name = 'RandomVariable';
    if (/^Physical(Object|Agent)/.test(name)) foldPhysicalSynonyms(element, report);
    if (isSpace(element)) foldSynonym(element, 'gravitation', 'gravity', report);
  });
}
