// Statistics variables, each with the function that samples it.
import { dialectOf } from '../analysis/dialect.ts';
import type { UtilizationMeter } from '../aor/events/activities.ts';
import { childOf, positionOf, type Element } from '../scenario/element.ts';
import { assign } from './rules/edits.ts';
import { access, globalField, readableFieldIn } from './values/fields.ts';
import { block, entries, indent, literal, member, type Lines } from './lines.ts';
import type { Field } from './types/members.ts';
import type { Program } from './program.ts';
import { Scope } from './scope.ts';
import { expression } from './snippets/index.ts';

const VALUE = '$variable.value';

function sourceOf(variable: Element): Element | undefined {
  return childOf(variable, 'Source')?.children[0];
}

function utilizations({ scenario }: Program): Element<'ResourceUtilization'>[] {
  return scenario.statistics.map(sourceOf).filter((source) => source?.kind === 'ResourceUtilization');
}

export function utilizationMeters(program: Program): UtilizationMeter[] {
  return utilizations(program).map(({ attributes }) => ({
    activityType: attributes.activityType,
    resourceType: attributes.resourceObjectType,
    id: attributes.resourceObjectIdRef,
  }));
}

/** Looks up the single objects that variables read, once the initial state stands. */
export function findSubjects({ scenario }: Program): Lines {
  return scenario.statistics.flatMap((variable) => {
    const source = sourceOf(variable);
    const id = source?.kind === 'ObjectProperty' ? source.attributes.objectIdRef : undefined;
    return id === undefined
      ? []
      : [`${member('$.statistics.byName', variable.attributes.name)}.subject = $.population.withId(${id});`];
  });
}

function givesNumbers({ ownerTypes, scenario }: Program, { type, isList }: Field): boolean {
  return !isList && type !== 'String' && !ownerTypes.named(type) && !scenario.enumerations.has(type);
}

function objectProperty(scope: Scope, source: Element<'ObjectProperty'>, aggregation = 'avg'): Lines {
  const { program } = scope;
  const { objectType, objectIdRef } = source.attributes;
  const ownerType = program.ownerTypes.object(objectType);
  const field = ownerType && readableFieldIn(scope, ownerType, source, 'property');
  if (!field) return [];
  if (!givesNumbers(program, field)) {
    return program.disapprove(
      positionOf(source, 'property'),
      'wrong-kind',
      `${field.name} is no number, so it gives no samples`,
    );
  }
  if (objectIdRef === undefined) {
    const operands = [`$.population.ofType(${literal(objectType)})`, literal(field.field), literal(aggregation)];
    const overNone = program.scenario.hasVersion ? VALUE : aggregation === 'sum' ? '0' : 'NaN';
    return [`${VALUE} = ${program.use('aggregate')}(${operands.join(', ')}) ?? ${overNone};`];
  }
  return [
    `$variable.subject ??= $.population.withId(${objectIdRef});`,
    `if ($variable.subject !== null) ${VALUE} = ${access('$variable.subject', field)};`,
    `else ${program.warningAt(source.at, 'no-object', `"There is no object ${objectIdRef} to sample"`)};`,
  ];
}

function sampling(scope: Scope, source: Element, aggregation: string | undefined): Lines {
  const { program } = scope;
  switch (source.kind) {
    case 'ValueExpr': {
      const value = expression(scope, source);
      if (dialectOf(source) === 'modern') return [assign(scope, VALUE, value)];
      // Old code that fails leaves the value as it was.
      const warning = program.warningAt(value.at, 'sample-failed', '"This sample is left out: " + $error.message');
      return ['try {', ...indent([assign(scope, VALUE, value)]), ...block('} catch ($error)', [`${warning};`])];
    }
    case 'GlobalVariable/source':
      return [`${VALUE} = ${access('$.globals', globalField(program, source.attributes.name))};`];
    case 'StatisticsVariable':
      return [`${VALUE} = ${member('$.statistics.byName', source.attributes.name)}.value;`];
    case 'ObjectTypeExtensionSize':
      return [`${VALUE} = $.population.count(${literal(source.attributes.objectType)});`];
    case 'ResourceUtilization':
      return [`${VALUE} = $.activities.utilization(${utilizations(program).indexOf(source)});`];
    case 'ObjectProperty':
      return objectProperty(scope, source, aggregation);
    default:
      return [];
  }
}

export function statistic(program: Program, variable: Element<'Variable'>): string {
  const { name, dataType, initialValue = 0 } = variable.attributes;
  const { aggregationFunction, fromStep, computeOnlyAtEnd } = childOf(variable, 'Source')?.attributes ?? {};
  const [source, second] = childOf(variable, 'Source')?.children ?? [];
  if (second) program.refuse(second.at, 'said-twice', `${name} has a source already`);
  const isAcrossObjects = source?.kind === 'ObjectProperty' && source.attributes.objectIdRef === undefined;
  if (fromStep !== undefined && (!aggregationFunction || isAcrossObjects || computeOnlyAtEnd))
    program.refuse(
      variable.at,
      'no-effect',
      `${name} is not aggregated over time, so it has no use for fromStep`,
      'Give a variable with an expr an aggregationFunction, such as "avg".',
    );
  const scope = new Scope(program, { at: (source ?? variable).at });
  const fields = entries({
    name: literal(name),
    isInteger: String(dataType === 'Integer'),
    initialValue: literal(initialValue),
    aggregation: aggregationFunction && !isAcrossObjects && literal(aggregationFunction),
    fromStep: fromStep !== undefined && literal(fromStep),
    onlyAtEnd: computeOnlyAtEnd && 'true',
    sample: source && block('($, $variable) =>', scope.body(sampling(scope, source, aggregationFunction))),
  });
  return block('', fields).join('\n');
}
