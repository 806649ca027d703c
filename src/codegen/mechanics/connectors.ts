// The built-in types of connectors, and the elements that make their instances.
import { GEAR_RATIO_HINT, faultOfSlider } from '../../aor/entities/joints.ts';
import type { SourceText } from '../../diagnostics/source.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import { childOf, childrenOf, positionOf, textOf, type Element } from '../../scenario/element.ts';
import { PLURAL_KINDS, SINGLE_KINDS } from '../../scenario/language/instances.ts';
import { CONNECTOR_KINDS, MECHANICS } from '../../scenario/language/mechanics.ts';
import { isExpression } from '../../scenario/language/values.ts';
import { block, literal, member, type Lines } from '../lines.ts';
import type { Program } from '../program.ts';
import { assign } from '../rules/edits.ts';
import type { Scope } from '../scope.ts';
import { meaningOf } from '../snippets/free-names.ts';
import { placed } from '../snippets/index.ts';
import { colorValue, warnIfCode } from '../values/texts.ts';
import type { Value } from '../values/value.ts';
import { numberIn } from '../values/values.ts';
import { demandMotion, hasMotion } from './bodies.ts';

type ConnectorElement = Element<(typeof CONNECTOR_KINDS)[number]>;

/** Code for each of the types, which follow the declared ones. A declared type keeps its name. */
export function connectorTypes(program: Program): string[] {
  const { objectTypes } = program.scenario;
  const isFree = (name: string): boolean => !objectTypes.has(name);
  return (hasMotion(program) ? CONNECTOR_KINDS.filter(isFree) : []).map((name, index) => {
    const lineage = literal([name, 'Connector', 'Objekt'].filter(isFree));
    return `${program.use('connectorType', 'physics2d')}(${lineage}, ${objectTypes.size + index})`;
  });
}

/** Whether an initial object may have this id. */
function mayExist(initialState: Element, id: number): boolean {
  return childrenOf(initialState, ...SINGLE_KINDS, ...PLURAL_KINDS).some((element) => {
    const { id: own = 0, rangeStartID = own, rangeEndID = own } = element.attributes as Record<string, unknown>;
    const isComputed = typeof rangeStartID !== 'number' || typeof rangeEndID !== 'number';
    const mayRunCode = element.children.length > 0;
    return isComputed || mayRunCode || (rangeStartID === 0 ? id < 0 : id >= rangeStartID && id <= rangeEndID);
  });
}

function checkEnds(program: Program, element: ConnectorElement, parent: Element): void {
  for (const end of ['a', 'b'] as const) {
    const id = element.attributes[end];
    if (parent.kind === 'InitialState' && typeof id === 'number' && !mayExist(parent, id)) {
      const message = `This ${element.kind} has ${id} as ${end}, but there is no such object`;
      program.refuse(positionOf(element, end), 'wrong-connector', message);
    }
  }
}

const namesByParent = new WeakMap<Element, ReadonlySet<string>>();

/** Those that the objects among its children are given. */
function namesIn(parent: Element | undefined): ReadonlySet<string> {
  if (!parent) return new Set();
  if (!namesByParent.has(parent))
    namesByParent.set(
      parent,
      new Set(childrenOf(parent, ...SINGLE_KINDS, ...PLURAL_KINDS).flatMap(({ attributes }) => attributes.name ?? [])),
    );
  return namesByParent.get(parent)!;
}

/** `a` or `b`. A variable wins over the name of an object, and that over any other meaning. */
function endOf(scope: Scope, element: ConnectorElement, end: string, parent: Element): Value | undefined {
  const { program } = scope;
  const [word, at] = [element.xml.get(end)?.trim() ?? '', positionOf(element, end)];
  const names = [parent, childOf(program.scenario.root, 'InitialState')].map(namesIn);
  const isStated = names.some((each) => each.has(word));
  const isUnknown = /^[\p{L}_][\p{L}\d_]*$/u.test(word) && !meaningOf(scope, [word], 'modern');
  if (!isExpression(element.attributes[end as 'a']) || scope.lookUp(word) || !(isStated || isUnknown))
    return numberIn(scope, element, end);
  const mayBeNamed = (): boolean =>
    parent.kind !== 'InitialState' ||
    program.analysis.effects.mayWrite('name') ||
    childrenOf(parent, ...SINGLE_KINDS, ...PLURAL_KINDS).some((each) =>
      childrenOf(each, 'Slot').some(({ attributes }) => attributes.property === 'name'),
    );
  if (!isStated && !mayBeNamed())
    program.refuse(
      at,
      'wrong-connector',
      `This ${element.kind} has ${word} as ${end}, but there is no such object`,
      suggest(word, [...names[0], ...scope.names()]),
    );
  return { code: literal(word), at };
}

/** What its literals show to be wrong. */
function checkSettings(program: Program, element: ConnectorElement): void {
  const { kind, attributes } = element;
  const [problem, culprit] = (kind === 'Slider' && faultOfSlider(attributes)) || [];
  if (culprit) program.refuse(positionOf(element, culprit), 'wrong-connector', `This Slider ${problem}`);
  if ('ratio' in attributes && attributes.ratio === 0)
    program.refuse(positionOf(element, 'ratio'), 'wrong-connector', 'This Gear has a ratio of 0', GEAR_RATIO_HINT);
}

function connector(outer: Scope, element: ConnectorElement, parent: Element): Lines {
  const { program } = outer;
  const { kind, at } = element;
  if (!demandMotion(program, element)) return [];
  if (program.scenario.objectTypes.has(kind)) {
    const message = `This scenario declares a type ${kind} of its own, so it has no built-in one`;
    return program.refuse(at, 'wrong-kind', message, 'Give the declared type another name.');
  }
  checkEnds(program, element, parent);
  checkSettings(program, element);
  const scope = outer.inner();
  const made = scope.temporary('connector');
  const id = numberIn(scope, element, 'id');
  const settings = Object.keys(MECHANICS[kind].attributes).flatMap((name) => {
    if (name === 'id' || !(name in element.attributes)) return [];
    const text = textOf(element, name) as SourceText;
    if (name === 'name') warnIfCode(program, name, text);
    const value =
      name === 'name'
        ? { code: literal(text.value), at }
        : name === 'color'
          ? colorValue(scope, text)
          : name === 'a' || name === 'b'
            ? endOf(scope, element, name, parent)
            : numberIn(scope, element, name);
    return value ? [assign(scope, member(made, name), value)] : [];
  });
  return block('', [
    `${program.mark(at)} const ${made} = $.lifecycle.build($.population.typeNamed("${kind}"), ${id ? placed(scope, id) : 0});`,
    ...settings,
    `${program.mark(at)} $.lifecycle.admit(${made}, $at);`,
  ]);
}

/** They come after the objects of `parent`, wherever they stand among those. */
export function connectors(scope: Scope, parent: Element | undefined): Lines {
  if (!parent || !childOf(parent, ...CONNECTOR_KINDS)) return [];
  return childrenOf(parent, ...CONNECTOR_KINDS).flatMap((element) => connector(scope, element, parent));
}
