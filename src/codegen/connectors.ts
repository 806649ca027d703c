// The built-in types of connectors, and the elements that make their instances.
import { childOf, childrenOf, positionOf, textOf, type Element } from '../scenario/element.ts';
import { PLURAL_KINDS, SINGLE_KINDS } from '../scenario/language/instances.ts';
import { CONNECTOR_KINDS, MECHANICS } from '../scenario/language/mechanics.ts';
import { assign } from './edits.ts';
import { block, literal, member, type Lines } from './lines.ts';
import { demandMotion, hasMotion } from './mechanics.ts';
import type { Program } from './program.ts';
import type { Scope } from './scope.ts';
import { placed } from './snippets/index.ts';
import { numberIn } from './values.ts';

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

function connector(outer: Scope, element: ConnectorElement, parent: Element): Lines {
  const { program } = outer;
  const { kind, at } = element;
  if (!demandMotion(program, element)) return [];
  if (program.scenario.objectTypes.has(kind)) {
    const message = `This scenario declares a type ${kind} of its own, so it has no built-in one`;
    return program.refuse(at, 'wrong-kind', message, 'Give the declared type another name.');
  }
  checkEnds(program, element, parent);
  const scope = outer.inner();
  const made = scope.temporary('connector');
  const id = numberIn(scope, element, 'id');
  const settings = Object.keys(MECHANICS[kind].attributes).flatMap((name) => {
    if (name === 'id' || !(name in element.attributes)) return [];
    const isText = name === 'name' || name === 'color';
    const value = isText ? { code: literal(textOf(element, name)?.value), at } : numberIn(scope, element, name);
    return value ? [assign(scope, member(made, name), value)] : [];
  });
  return block('', [
    `${program.mark(at)} const ${made} = $.build($.population.typeNamed("${kind}"), ${id ? placed(scope, id) : 0});`,
    ...settings,
    `${program.mark(at)} $.admit(${made}, $at);`,
  ]);
}

/** They come after the objects of `parent`, wherever they stand among those. */
export function connectors(scope: Scope, parent: Element | undefined): Lines {
  if (!parent || !childOf(parent, ...CONNECTOR_KINDS)) return [];
  return childrenOf(parent, ...CONNECTOR_KINDS).flatMap((element) => connector(scope, element, parent));
}
