// The elements that make objects, in the initial state and in `Create`.
import { childOf, childrenOf, positionOf, textOf, type Element } from '../scenario/element.ts';
import { PLURAL_KINDS, SINGLE_KINDS } from '../scenario/language/instances.ts';
import type { ObjectType } from '../scenario/object-types.ts';
import { beliefHolder } from './beliefs.ts';
import { collectionNamed } from './collections.ts';
import { assign, slot, slots } from './edits.ts';
import { PHYSICAL_ATTRIBUTES, type Field } from './holders.ts';
import { block, literal, type Lines } from './lines.ts';
import { newEvent } from './new-events.ts';
import { warnIfBlind } from './senses.ts';
import type { Scope, Variable } from './scope.ts';
import { expressionIn, placed } from './snippets/index.ts';
import { access, childOrNumber, literalFor, numberIn } from './values.ts';

type Instance = Element<(typeof SINGLE_KINDS)[number] | (typeof PLURAL_KINDS)[number]>;
type Stated = Partial<Element<'PhysicalAgent'>['attributes'] & Element<'PhysicalAgents'>['attributes']>;
/** Where the element stands. */
type Occasion = 'initial' | 'rule';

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
    const field = text && (object.holder?.ownField(name) as Field);
    return field ? [assign(scope, access(object.code, field), literalFor(scope, field, text))] : [];
  });
}

/** What the agent starts with: self-beliefs, belief entities and time events. */
function subjectiveSide(
  scope: Scope,
  element: Instance,
  type: ObjectType,
  object: Variable,
  severity?: 'warning',
): Lines {
  const { program } = scope;
  const self = { code: `${object.code}.$mind.self`, holder: program.holders.self(type) };
  return element.children.flatMap((child): Lines => {
    if (child.kind === 'SelfBeliefSlot') return slot(scope, child, self, severity);
    if (child.kind === 'BeliefEntity') {
      const belief = scope.declare(undefined, { holder: beliefHolder(scope, child, 'type', type) }, 'belief');
      const id = childOrNumber(scope, child, 'IdRef', 'idRef')?.code ?? 'undefined';
      const name =
        child.attributes.name === undefined ? [] : [`${belief.code}.name = ${literal(child.attributes.name)};`];
      const creation = `${program.mark(child.at)} const ${belief.code} = ${self.code}.$believe(${literal(child.attributes.type)}, ${id});`;
      return [creation, ...name, ...slots(scope, child, belief, severity)];
    }
    if (child.kind !== 'PeriodicTimeEvent' && child.kind !== 'TimeEvent' && child.kind !== 'ReminderEvent') return [];
    return initialEvent(scope, child, { type, object }, severity);
  });
}

/** An event of the initial state or, with `agent`, one that an agent starts with. */
export function initialEvent(
  scope: Scope,
  element: Element,
  agent?: { type: ObjectType; object: Variable },
  severity?: 'warning',
): Lines {
  const isReminder = element.kind === 'ReminderEvent';
  const kinds = agent ? ['time' as const] : ['exogenous' as const, 'caused' as const, 'action' as const];
  const made = newEvent(
    scope,
    element,
    isReminder ? { name: 'ReminderEvent' } : { attribute: 'type' },
    kinds,
    agent?.type,
  );
  if (!made) return [];
  const { event, creation } = made;
  const text = isReminder
    ? (expressionIn(scope, element, 'ReminderMsg')?.code ?? literal(element.attributes.reminderMsg ?? ''))
    : null;
  const time = childOrNumber(scope, element, 'OccurrenceTime', 'occurrenceTime') ?? { code: '1', at: element.at };
  if (/^(0|-\d+)$/.test(time.code) && severity)
    scope.program.warn(time.at, 'no-effect', 'Steps count from 1, so this event never occurs');
  return [
    creation,
    ...(agent ? [`${event.code}.$agent = ${agent.object.code};`] : []),
    ...(text === null ? [] : [`${event.code}.reminderMsg = ${text};`]),
    ...slots(scope, element, event, severity),
    `${scope.program.mark(time.at)} $.scheduleInitial(${event.code}, ${time.code});`,
  ];
}

function placementRules(element: Instance): string {
  const { hasRandomPosition, ignorePositionConstraint, x, y } = element.attributes as Stated;
  const hasSlot = childrenOf(element, 'Slot').some(({ attributes }) => /^[xy]$/i.test(attributes.property));
  const hasPosition = hasRandomPosition === true || x !== undefined || y !== undefined || hasSlot;
  return literal({
    isRandom: hasRandomPosition || undefined,
    isConstrained: (hasPosition && !ignorePositionConstraint) || undefined,
  });
}

/** Makes one object. Old files know it under several names that they never declare. */
function instance(outer: Scope, element: Instance, type: ObjectType, id: string, occasion: Occasion): Lines {
  const { program } = outer;
  const { name, addToCollection } = element.attributes;
  const isNameFree =
    occasion === 'rule' &&
    name !== undefined &&
    /^[a-z_]\w*$/i.test(name) &&
    !outer.lookUp(name) &&
    !program.holders.named(name);
  const { objectVariable = isNameFree ? name : undefined } = element.attributes;
  const holder = program.holders.of(type.declared);
  const scope = outer.inner();
  const object = objectVariable
    ? outer.hoist(objectVariable, { holder })
    : scope.declare(undefined, { holder }, 'object');
  const lowerCased = type.name[0].toLowerCase() + type.name.slice(1);
  for (const alias of [`__${lowerCased}`, lowerCased, ...(name ? [name] : [])]) scope.alias(alias, object);
  const severity = occasion === 'initial' ? 'warning' : undefined;
  const joining =
    addToCollection === undefined
      ? ''
      : ` && ${collectionNamed(scope, element, 'addToCollection')}.addObject(${object.code})`;
  const rules =
    program.holders.cell || (element.attributes as Stated).hasRandomPosition ? `, ${placementRules(element)}` : '';
  return [
    `${program.mark(element.at)} ${objectVariable ? '' : 'const '}${object.code} = $.build(${holder.typeConstant}${id && `, ${id}`});`,
    ...(name === undefined ? [] : [`${object.code}.$name = ${literal(name)};`]),
    ...physicalAttributes(scope, element, object),
    ...slots(scope, element, object, severity),
    ...subjectiveSide(scope, element, type, object, severity),
    `${program.mark(element.at)} $.admit(${object.code}, $at${rules})${joining};`,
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
    return isReported
      ? []
      : program.refuse(
          element.at,
          'missing-attribute',
          `<${element.kind}> needs count, or rangeStartID and rangeEndID`,
        );
  }
  if (Number(statedCount ?? Number(rangeEndID) - Number(rangeStartID) + 1) > program.maxObjects) {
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

/** Gives no code for an element of another kind. */
export function instances(scope: Scope, candidate: Element, occasion: Occasion): Lines {
  const { program } = scope;
  const element = childOf({ children: [candidate] }, ...SINGLE_KINDS, ...PLURAL_KINDS);
  if (!element) return [];
  const type = program.scenario.objectTypes.get(element.attributes.type);
  if (!type && program.holders.object(element.attributes.type)) {
    return program.refuse(
      positionOf(element, 'type'),
      'wrong-kind',
      `${element.attributes.type} is built in, and has no instances of its own`,
      'Declare a type in <EntityTypes>.',
    );
  }
  if (!type || !fitsType(scope, element, type)) return [];
  if ('perceptionRadius' in element.attributes) warnIfBlind(program, type, positionOf(element, 'perceptionRadius'));
  for (const { at } of childrenOf(element, 'Component'))
    program.warn(at, 'no-effect', '<Component> has no behaviour, and is left out');
  const plural = childOf({ children: [element] }, ...PLURAL_KINDS);
  if (plural) return block('', several(scope, plural, type, occasion));
  const id = childOrNumber(scope, element, 'ObjectID', 'id');
  return block('', instance(scope, element, type, id ? placed(scope, id) : '', occasion));
}
