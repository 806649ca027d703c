// The two functions that set a run up: its globals before the space is made, and all else after.
import { suggest } from '../../diagnostics/suggest.ts';
import { childOf, childrenOf, positionOf, textOf, type Element } from '../../scenario/element.ts';
import { PLURAL_KINDS, SINGLE_KINDS } from '../../scenario/language/instances.ts';
import { block, literal, onlyIf, type Lines } from '../lines.ts';
import { connectors } from '../mechanics/connectors.ts';
import { initialLinks } from '../networks.ts';
import type { Program } from '../program.ts';
import { Bindings } from '../rules/bindings.ts';
import { assign, valueForField } from '../rules/edits.ts';
import { initialCells } from '../rules/grid-updates.ts';
import { conditionOf } from '../rules/rules.ts';
import { environmentUpdates } from '../rules/updates.ts';
import { Scope, type Variable } from '../scope.ts';
import { findSubjects } from '../statistics.ts';
import type { Field } from '../types/members.ts';
import type { OwnerType } from '../types/owner-type.ts';
import { initialValuesOf } from '../types/properties.ts';
import { access, globalField, globalsOf } from '../values/fields.ts';
import { literalFor } from '../values/literals.ts';
import type { Value } from '../values/value.ts';
import { valueFor } from '../values/values.ts';

import { initialEvent } from './initial-events.ts';
import { initialObjects } from './initial-objects.ts';

/** A setting takes the place of each value that the scenario gives, so that values computed from it follow. */
function settable(scope: Scope, owner: Variable, field: Field, value: Value): string {
  const { code } = valueForField(scope, owner, field, value);
  return assign(scope, access(owner.code, field), {
    ...value,
    code: `$.settings.valueOf(${literal(field.name)}, ${code})`,
  });
}

function declaredValues(scope: Scope, ownerType: OwnerType, owner: string, stated: ReadonlyMap<string, Value>): Lines {
  return (ownerType.declared?.properties ?? []).map(({ name, element }) => {
    const field = ownerType.ownField(name) as Field;
    return settable(
      scope,
      { code: owner, ownerType },
      field,
      stated.get(name) ?? { code: access(owner, field), at: element.at },
    );
  });
}

function parameterValues(scope: Scope, element: Element | undefined): Map<string, Value> {
  const { program } = scope;
  const { parameters } = program.ownerTypes;
  const values = new Map<string, Value>();
  for (const parameter of childrenOf(element, 'Parameter/value')) {
    const { name } = parameter.attributes;
    const [field, text] = [parameters.ownField(name), textOf(parameter, 'value')];
    if (field && text) values.set(field.name, literalFor(scope, field, text));
    else {
      const hint =
        suggest(name, parameters.declared?.properties.map((each) => each.name) ?? []) ??
        'Declare it with <SimulationParameterDeclaration>.';
      program.refuse(
        positionOf(parameter, 'name'),
        'unknown-variable',
        `There is no simulation parameter ${name}`,
        hint,
      );
    }
  }
  return values;
}

export function globalValues(program: Program): Lines {
  const { root } = program.scenario;
  const { globals, parameters } = program.ownerTypes;
  const scope = new Scope(program, { at: root.at });
  const declared = new Map(initialValuesOf(scope, globals).map(({ field, value }) => [field.name, value]));
  const initial = childrenOf(childOf(root, 'InitialState'), 'GlobalVariable/initial').map((element) => {
    const field = globalField(program, element.attributes.name);
    return settable(scope, globalsOf(program), field, valueFor(scope, element, field));
  });
  return scope.body([
    ...declaredValues(scope, parameters, '$.parameters', parameterValues(scope, childOf(root, 'SimulationParameters'))),
    `${program.use('freeze')}($.parameters);`,
    ...declaredValues(scope, globals, '$.globals', declared),
    ...program.statics,
    ...initial,
  ]);
}

function warnOfSharedIds(program: Program, initialState: Element | undefined): void {
  const ranges = childrenOf(initialState, ...SINGLE_KINDS, ...PLURAL_KINDS).flatMap((element, order) => {
    const { id, rangeStartID = id, rangeEndID = id } = element.attributes as Record<string, unknown>;
    const isKnown =
      typeof rangeStartID === 'number' && typeof rangeEndID === 'number' && rangeEndID >= rangeStartID && id !== 0;
    return isKnown ? [{ first: rangeStartID, last: rangeEndID, element, order }] : [];
  });
  let widest: (typeof ranges)[number] | undefined;
  for (const range of ranges.sort((a, b) => a.first - b.first)) {
    if (widest && range.first <= widest.last) {
      const { element } = range.order > widest.order ? range : widest;
      program.warn(
        positionOf(element, 'id'),
        'id-in-use',
        `The id ${range.first} is in use, so this object is not created`,
      );
    }
    if (!widest || range.last > widest.last) widest = range;
  }
}

/** It sees the variables of the initial objects. */
function initializationRule(outer: Scope, rule: Element<'InitializationRule'>): Lines {
  const scope = outer.nested({ at: rule.at, rule: rule.attributes.name });
  const bindings = new Bindings(scope, rule);
  const condition = childOf(rule, 'IF');
  const test = condition ? conditionOf(scope, condition, bindings.nullChecks) : null;
  return block('', scope.body(bindings.around(onlyIf(test, environmentUpdates(scope, rule)))));
}

export function initialState(program: Program): Lines {
  const { root } = program.scenario;
  const element = childOf(root, 'InitialState');
  const scope = new Scope(program, { at: (element ?? root).at });
  warnOfSharedIds(program, element);
  const state = [
    ...childrenOf(element, 'GridCells').flatMap((cells) => initialCells(scope, cells)),
    ...childrenOf(element, 'ExogenousEvent', 'CausedEvent').flatMap((event) =>
      block('', initialEvent(scope, event, 'initial')),
    ),
    ...initialObjects(scope, element),
    '$.placement.settle();',
    ...connectors(scope, element),
    '$.editRows();',
    ...initialLinks(program),
    ...childrenOf(element, 'InitializationRule').flatMap((rule) => initializationRule(scope, rule)),
  ];
  return [...scope.body(state), ...findSubjects(program)];
}
