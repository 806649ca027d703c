// The statements of `UPDATE-ENV` and `UPDATE-AGT`.
import { childOf, type Element } from '../../scenario/element.ts';
import { idRange, instances } from '../instances/instances.ts';
import { block, literal, member, type Lines } from '../lines.ts';
import { connectors } from '../mechanics/connectors.ts';
import type { Scope, Variable } from '../scope.ts';
import { expression, expressionIn, statements } from '../snippets/index.ts';
import { globalField, globalsOf } from '../values/fields.ts';
import type { Value } from '../values/value.ts';
import { numberIn, objectById, valueFor } from '../values/values.ts';
import { createBelief, destroyBelief, updateBelief } from './beliefs.ts';
import { addToCollection, collectionNamed, takeFromCollection } from './collections.ts';
import { assign, assignField, call, edit, edits, listEdits } from './edits.ts';
import { forEachGridCell, updateGridCell } from './grid-updates.ts';

/** The objects that one branch destroys once it has scheduled its events. */
export class Deferred {
  private readonly scope: Scope;
  private list: string | undefined;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  destroy(object: string, isDeferred = true): string {
    if (!isDeferred) return `$.lifecycle.destroy(${object});`;
    this.list ??= this.scope.temporary('doomed');
    return `${this.list}.push(${object});`;
  }

  around(branch: Lines): Lines {
    if (this.list === undefined) return branch;
    return [`const ${this.list} = [];`, ...branch, `for (const $object of ${this.list}) $.lifecycle.destroy($object);`];
  }
}

function updateObject(scope: Scope, element: Element<'UpdateObject'>): Lines {
  const { program } = scope;
  const { objectVariable } = element.attributes;
  const reference = childOf(element, 'ObjectRef');
  if (objectVariable !== undefined && (!reference || scope.lookUp(objectVariable))) {
    return edits(scope, element, scope.named(element, 'objectVariable'));
  }
  if (!reference)
    return program.refuse(element.at, 'missing-attribute', '<UpdateObject> needs objectVariable or an <ObjectRef>');
  const value = expression(scope, reference);
  const inner = scope.inner();
  const target = inner.declare(
    objectVariable,
    { ownerType: program.ownerTypes.object(reference.attributes.objectType) },
    'object',
  );
  return block('', [assign(scope, `const ${target.code}`, value), ...edits(inner, element, target)]);
}

function updateObjects(scope: Scope, element: Element<'UpdateObjects'>): Lines {
  const { objectType, objectVariable, loopVariable = 'i' } = element.attributes;
  const [first, last] = idRange(scope, element) ?? ['-Infinity', 'Infinity'];
  const inner = scope.inner();
  const target = inner.declare(objectVariable, { ownerType: scope.program.ownerTypes.object(objectType) });
  const id = inner.declare(loopVariable, { type: 'Integer' });
  const head = `for (let ${target.code} of $.population.inRange(${first}, ${last}, ${literal(objectType)}))`;
  return block(head, [`let ${id.code} = ${target.code}.$id;`, ...edits(inner, element, target)]);
}

/** Code for a test, inside an activity. */
export function isActorOf(typeName: string): string {
  return `this.actor?.$type.lineage.includes(${literal(typeName)})`;
}

function updateActor(scope: Scope, element: Element<'UpdateActor'>): Lines {
  const { actorType, actorVariable } = element.attributes;
  const inner = scope.inner();
  const actor = inner.declare(actorVariable, { ownerType: scope.program.ownerTypes.object(actorType) }, 'actor');
  const body = [`let ${actor.code} = this.actor;`, ...edits(inner, element, actor)];
  return block(`if (${isActorOf(actorType)})`, body);
}

function destroyObject(scope: Scope, element: Element<'DestroyObject'>, deferred: Deferred): Lines {
  const { program } = scope;
  const { objectVariable, removeFromCollection, deferred: isDeferred = false } = element.attributes;
  const target: Value | undefined =
    expressionIn(scope, element, 'ObjectRef') ??
    objectById(scope, element, 'ObjectIdRef', 'objectIdRef') ??
    (objectVariable === undefined ? undefined : { code: scope.named(element, 'objectVariable').code, at: element.at });
  if (!target)
    return program.disapprove(
      element.at,
      'missing-attribute',
      '<DestroyObject> does not say which object, so it destroys none',
    );
  if (removeFromCollection === undefined)
    return [`${program.mark(target.at)} ${deferred.destroy(target.code, isDeferred)}`];
  const collection = collectionNamed(scope, element, 'removeFromCollection');
  return block('', [
    assign(scope, 'const $object', target),
    `${collection}.removeObject($object);`,
    deferred.destroy('$object', isDeferred),
  ]);
}

function destroyObjects(scope: Scope, element: Element<'DestroyObjects'>, deferred: Deferred): Lines {
  const range = idRange(scope, element);
  if (!range)
    return scope.program.refuse(element.at, 'missing-attribute', '<DestroyObjects> needs rangeStartID and rangeEndID');
  const destroy = deferred.destroy('$object', element.attributes.deferred ?? false);
  return [`for (const $object of $.population.inRange(${range.join(', ')})) ${destroy}`];
}

function environmentUpdate(scope: Scope, element: Element, deferred: Deferred): Lines {
  const { program } = scope;
  switch (element.kind) {
    case 'Code':
      return statements(scope, element);
    case 'UpdateObject':
      return updateObject(scope, element);
    case 'UpdateObjects':
      return updateObjects(scope, element);
    case 'UpdateActor':
      return updateActor(scope, element);
    case 'Call':
      return call(scope, element, null);
    case 'Create':
      return [...element.children.flatMap((child) => instances(scope, child, 'rule')), ...connectors(scope, element)];
    case 'DestroyObject':
      return destroyObject(scope, element, deferred);
    case 'DestroyObjects':
      return destroyObjects(scope, element, deferred);
    case 'UpdateGlobalVariable': {
      const field = globalField(program, element.attributes.name);
      return [assignField(scope, globalsOf(program), field, valueFor(scope, element, field))];
    }
    case 'IncrementGlobalVariable': {
      const field = globalField(program, element.attributes.name);
      return [assignField(scope, globalsOf(program), field, numberIn(scope, element, 'value') as Value, '+=')];
    }
    case 'UpdateMultiValuedGlobalVariable':
      return listEdits(scope, element, '$.globals', globalField(program, element.attributes.name));
    case 'UpdateStatisticsVariable': {
      const { variable } = element.attributes;
      const value = valueFor(scope, element, { name: variable, type: 'Float' });
      return [assign(scope, `${member('$.statistics.byName', variable)}.value`, value)];
    }
    case 'UpdateGridCell':
      return updateGridCell(scope, element);
    case 'ForEachGridCell':
      return forEachGridCell(scope, element);
    case 'AddObjectToCollection':
      return addToCollection(scope, element);
    case 'RemoveObjectFromCollection':
      return takeFromCollection(scope, element, (object) => deferred.destroy(object));
    default:
      return [];
  }
}

/** The children of `parent` in document order, except for the two kinds that AORSL runs last. */
export function environmentUpdates(scope: Scope, parent: Element | undefined, deferred = new Deferred(scope)): Lines {
  const rank = ({ kind }: Element): number => ['UpdateObjects', 'DestroyObjects'].indexOf(kind);
  const ordered = parent?.children.toSorted((a, b) => rank(a) - rank(b)) ?? [];
  return ordered.flatMap((child) => environmentUpdate(scope, child, deferred));
}

export function agentUpdates(scope: Scope, parent: Element, self: Variable): Lines {
  return parent.children.flatMap((child) => {
    if (child.kind === 'CreateBeliefEntity') return createBelief(scope, child, self);
    if (child.kind === 'UpdateBeliefEntity') return updateBelief(scope, child, self);
    if (child.kind === 'DestroyBeliefEntity') return destroyBelief(scope, child, self);
    // Where a belief and a property share a name, `Slot` means the property.
    const object = self.ownerType?.fallback;
    const isObjective = child.kind === 'Slot' && object?.ownField(child.attributes.property) !== undefined;
    return edit(scope, child, isObjective ? { code: `${self.code}.$object`, ownerType: object } : self);
  });
}
