// The elements that make objects, in the initial state and in `Create`.
import type { SourceText } from '../../diagnostics/source.ts';
import { childOf, childrenOf, positionOf, textOf, type Element } from '../../scenario/element.ts';
import { PLURAL_KINDS, SINGLE_KINDS } from '../../scenario/language/instances.ts';
import type { ObjectType } from '../../scenario/object-types.ts';
import { collectionNamed } from '../rules/collections.ts';
import { assign, slots } from '../rules/edits.ts';
import { access } from '../values/fields.ts';
import { slotSeverity, subjectiveSide, type Occasion } from './initial-events.ts';
import { block, literal, type Lines } from '../lines.ts';
import { literalFor } from '../values/literals.ts';
import { checkBody } from '../mechanics/bodies.ts';
import { PHYSICAL_ATTRIBUTES, type Field } from '../types/members.ts';
import type { Scope, Variable } from '../scope.ts';
import { warnIfBlind } from '../types/senses.ts';
import { placed } from '../snippets/index.ts';
import { objectsFromTable, type RowFilling } from '../tables/objects.ts';
import { warnIfCode } from '../values/texts.ts';
import { childOrNumber, numberIn } from '../values/values.ts';
import { withRegion } from '../worlds/region.ts';

export type Instance = Element<(typeof SINGLE_KINDS)[number] | (typeof PLURAL_KINDS)[number]>;
type Stated = Partial<Element<'PhysicalAgent'>['attributes'] & Element<'PhysicalAgents'>['attributes']>;

const SUBJECTIVE_SIDES = '$subjectiveSides';

/** Code for the first and the last id, if the element gives a range. */
export function idRange(scope: Scope, element: Element): [string, string] | null {
  const first = childOrNumber(scope, element, 'RangeStartID', 'rangeStartID');
  const last = childOrNumber(scope, element, 'RangeEndID', 'rangeEndID');
  if (first && last) return [placed(scope, first), placed(scope, last)];
  if (first ?? last)
    scope.program.refuse(element.at, 'missing-attribute', 'A range needs both rangeStartID and rangeEndID');
  return null;
}

function physicalAttributes(scope: Scope, element: Instance, object: Variable): Lines {
  return Object.keys(PHYSICAL_ATTRIBUTES).flatMap((name) => {
    const text = name in element.attributes ? textOf(element, name) : undefined;
    const field = text && (object.ownerType?.ownField(name) as Field);
    return field ? [assign(scope, access(object.code, field), literalFor(scope, field, text))] : [];
  });
}

export function placementRules(element: Instance, row?: RowFilling): string {
  const { hasRandomPosition, ignorePositionConstraint, x, y } = element.attributes as Stated;
  const hasSlot = childrenOf(element, 'Slot').some(({ attributes }) => /^[xy]$/i.test(attributes.property));
  const hasPosition = hasRandomPosition === true || x !== undefined || y !== undefined || hasSlot || row?.hasPosition;
  return literal({
    isRandom: hasRandomPosition || undefined,
    isConstrained: (hasPosition && !ignorePositionConstraint) || undefined,
  });
}

/** The variable for the object being made. Old files also know it under several names that they never declare. */
function variableFor(
  scope: Scope,
  element: Instance,
  type: ObjectType,
  occasion: Occasion,
): [Variable, isNew: boolean] {
  const { name, objectVariable } = element.attributes;
  const about = { ownerType: scope.program.ownerTypes.of(type.declared) };
  const lastingName = occasion === 'rule' && /^\w+$/.test(name ?? '') ? name : undefined;
  const hoisted = objectVariable
    ? scope.hoist(objectVariable, about)
    : lastingName && scope.hoistAs(lastingName, about);
  const object = hoisted || scope.declare(undefined, about, 'object');
  const lowerCased = type.name[0].toLowerCase() + type.name.slice(1);
  for (const alias of [`__${lowerCased}`, lowerCased, ...(name ? [name] : [])]) scope.alias(alias, object);
  return [object, !hoisted];
}

/** In the initial state an agent's subjective side waits until all objects exist, so that it can refer to any. */
function postponed(lines: Lines, object: Variable, isShared: boolean): Lines {
  if (lines.length === 0) return [];
  const parameter = isShared ? object.code : '';
  return block(`${SUBJECTIVE_SIDES}.push([${object.code}, (${parameter}) =>`, lines, ']);');
}

function instance(
  outer: Scope,
  element: Instance,
  type: ObjectType,
  id: string,
  occasion: Occasion,
  row?: RowFilling,
): Lines {
  const { program } = outer;
  const { name, addToCollection, hasRandomPosition } = element.attributes as Stated;
  const scope = outer.inner();
  if (name !== undefined) warnIfCode(program, 'name', textOf(element, 'name') as SourceText);
  const [object, isNew] = variableFor(scope, element, type, occasion);
  const operands = [program.ownerTypes.of(type.declared).typeConstant, ...(id ? [id] : [])];
  const objectiveSide = [
    ...physicalAttributes(scope, element, object),
    ...slots(scope, element, object, slotSeverity(scope)),
  ];
  const mind = subjectiveSide(scope, element, { type, object }, occasion);
  const rules = withRegion(
    scope,
    element,
    program.ownerTypes.cell || hasRandomPosition ? placementRules(element, row) : '',
  );
  const collection = addToCollection === undefined ? null : collectionNamed(scope, element, 'addToCollection');
  const joining = collection ? ` && ${collection}.addObject(${object.code})` : '';
  return [
    `${program.mark(element.at)} ${isNew ? 'const ' : ''}${object.code} = $.lifecycle.build(${operands.join(', ')});`,
    ...(name === undefined ? [] : [`${object.code}.$name = ${literal(name)};`]),
    ...(row?.around(object, objectiveSide) ?? objectiveSide),
    `${program.mark(element.at)} $.lifecycle.admit(${object.code}, $at${rules})${joining};`,
    ...(occasion === 'initial' ? postponed(mind, object, !isNew) : mind),
  ];
}

/** `making` with what its agents have postponed. */
export function withSubjectiveSides(making: Lines): Lines {
  if (!making.some((line) => line.includes(SUBJECTIVE_SIDES))) return making;
  return [
    `const ${SUBJECTIVE_SIDES} = [];`,
    ...making,
    `for (const [$agent, $build] of ${SUBJECTIVE_SIDES}) $build($agent);`,
  ];
}

function several(
  outer: Scope,
  element: Element<(typeof PLURAL_KINDS)[number]>,
  type: ObjectType,
  occasion: Occasion,
): Lines {
  const { program } = outer;
  const { creationLoopVar, count: statedCount, rangeStartID, rangeEndID } = element.attributes;
  const [count, range] = [numberIn(outer, element, 'count'), idRange(outer, element)];
  if (count && range)
    return program.refuse(positionOf(element, 'count'), 'said-twice', 'Give either count or a range of ids');
  if (!count && !range) {
    const isReported = ['count', 'rangeStartID', 'rangeEndID'].some((name) => element.xml.attributes.has(name));
    const message = `<${element.kind}> needs count, or rangeStartID and rangeEndID`;
    return isReported ? [] : program.refuse(element.at, 'missing-attribute', message);
  }
  const stated = Math.max(0, Number(statedCount ?? Number(rangeEndID) - Number(rangeStartID) + 1)) || 0;
  if ((occasion === 'initial' ? (program.initialObjects += stated) : stated) > program.maxObjects) {
    const hint = 'If that many are meant, raise the limit with --max-objects.';
    program.refuse(element.at, 'limit', `There may be at most ${program.maxObjects} live objects`, hint);
  }
  const scope = outer.inner();
  // A range leaves a rule's own `i` visible.
  const index = scope.declare(
    creationLoopVar ?? (range && outer.lookUp('i') ? undefined : 'i'),
    { type: 'Integer' },
    'id',
  ).code;
  const [first, end] = [scope.temporary('first'), scope.temporary('end')];
  const bounds = range
    ? `${first} = ${range[0]}, ${end} = ${range[1]} + 1`
    : `${first} = 0, ${end} = ${count && placed(outer, count)}`;
  return [
    `const ${bounds};`,
    `${program.mark(element.at)} $.population.demandRoomFor(${end} - ${first});`,
    ...block(
      `for (let ${index} = ${first}; ${index} < ${end}; ${index}++)`,
      instance(scope, element, type, range ? index : '', occasion),
    ),
  ];
}

/** The element's own name must not promise a body or a mind that the type lacks. */
function fitsType({ program }: Scope, element: Instance, type: ObjectType): boolean {
  const usesBody = Object.keys(element.attributes).some(
    (name) => name in PHYSICAL_ATTRIBUTES || name === 'hasRandomPosition',
  );
  const usesMind = element.children.some(({ kind }) => /Belief|Event/.test(kind));
  const lack = usesBody && !type.isPhysical ? 'has no body' : usesMind && !type.isAgent ? 'is no agent' : null;
  if (lack === null) return true;
  program.refuse(
    positionOf(element, 'type'),
    'wrong-kind',
    `${type.name} is declared as ${type.declared.element.kind}, so it ${lack}`,
  );
  return false;
}

/** Gives no code for an element of another kind, nor for one that `takeAsData` accepts. */
export function instances(
  scope: Scope,
  candidate: Element,
  occasion: Occasion,
  takeAsData?: (element: Instance, type: ObjectType) => boolean,
): Lines {
  const { program } = scope;
  const element = childOf({ children: [candidate] }, ...SINGLE_KINDS, ...PLURAL_KINDS);
  if (!element) return [];
  const type = program.scenario.objectTypes.get(element.attributes.type);
  if (!type && program.ownerTypes.object(element.attributes.type)) {
    return program.refuse(
      positionOf(element, 'type'),
      'wrong-kind',
      `${element.attributes.type} is built in, and has no instances of its own`,
      'Declare a type in <EntityTypes>.',
    );
  }
  if (!type || !fitsType(scope, element, type)) return [];
  if (type.isPhysical) checkBody(program, element, type);
  if ('perceptionRadius' in element.attributes) warnIfBlind(program, type, positionOf(element, 'perceptionRadius'));
  for (const { at } of childrenOf(element, 'Component'))
    program.warn(at, 'no-effect', '<Component> has no behaviour, and is left out');
  if (takeAsData?.(element, type)) return [];
  const plural = childOf({ children: [element] }, ...PLURAL_KINDS);
  if (plural?.attributes.from !== undefined) {
    const make = (inner: Scope, row: RowFilling): Lines => instance(inner, plural, type, row.id, occasion, row);
    return block('', objectsFromTable(scope, plural, program.ownerTypes.of(type.declared), make));
  }
  if (plural) return block('', several(scope, plural, type, occasion));
  const id = childOrNumber(scope, element, 'ObjectID', 'id');
  return block('', instance(scope, element, type, id ? placed(scope, id) : '', occasion));
}
