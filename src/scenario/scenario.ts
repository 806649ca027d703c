// From bytes to a checked description: decode, parse, include, normalise, check, resolve.
import type { Report } from '../diagnostics/report.ts';
import type { SourceFile } from '../diagnostics/source.ts';
import { crc32 } from '../math/crc.ts';
import { check } from './check.ts';
import { childOf, childrenOf, positionOf, type Element } from './element.ts';
import { Reader, type Files } from './include.ts';
import { normalise } from './normalise/index.ts';
import { resolveObjectTypes, type ObjectType } from './object-types.ts';
import { checkP2Limits } from './p2-limits.ts';
import { checkReferences } from './references.ts';
import { resolveSpace, type Space } from './space.ts';
import { DeclaredType, EVENT_TYPE_KINDS, checkMembers, typeTable, uniquelyNamed, type TypeTable } from './types.ts';

export interface Scenario {
  /** Tells its text from any other, wherever its files lie and however they are encoded. */
  readonly identity: string;
  /** The names of its own file and of the included ones. */
  readonly files: readonly string[];
  readonly root: Element<'SimulationScenario'>;
  readonly model: Element<'SimulationModel'> | undefined;
  readonly space: Space;
  readonly objectTypes: ReadonlyMap<string, ObjectType>;
  readonly eventTypes: TypeTable<Element<(typeof EVENT_TYPE_KINDS)[number]>>;
  readonly messageTypes: TypeTable<Element<'MessageType'>>;
  readonly activityTypes: TypeTable<Element<'ActivityType'>>;
  readonly dataTypes: TypeTable<Element<'ComplexDataType'>>;
  /** The literals of each enumeration, in order. */
  readonly enumerations: ReadonlyMap<string, readonly string[]>;
  readonly globals: DeclaredType;
  readonly parameters: DeclaredType;
  readonly statistics: readonly Element<'Variable'>[];
}

/** Checkpoints hold it, so it must never change. */
function checksumOf({ text }: SourceFile): string {
  return crc32(new TextEncoder().encode(text)).toString(16).padStart(8, '0');
}

function resolve(root: Element<'SimulationScenario'>, sources: readonly SourceFile[], report: Report): Scenario {
  const model = childOf(root, 'SimulationModel');
  const [entityTypes, dataTypes] = [childOf(model, 'EntityTypes'), childOf(model, 'DataTypes')];
  const enumerations = uniquelyNamed(childrenOf(dataTypes, 'Enumeration'), 'an enumeration', report);
  const literalsOf = (enumeration: Element): string[] =>
    childrenOf(enumeration, 'EnumerationLiteral').map(({ xml }) => xml.text.value.trim());
  const scenario: Scenario = {
    identity: sources.map(checksumOf).join('-'),
    files: sources.map(({ name }) => name),
    root,
    model,
    space: resolveSpace(root, report),
    objectTypes: resolveObjectTypes(entityTypes, report),
    eventTypes: typeTable(childrenOf(entityTypes, ...EVENT_TYPE_KINDS), report),
    messageTypes: typeTable(childrenOf(entityTypes, 'MessageType'), report),
    activityTypes: typeTable(childrenOf(entityTypes, 'ActivityType'), report),
    dataTypes: typeTable(childrenOf(dataTypes, 'ComplexDataType'), report),
    enumerations: new Map(enumerations.map((each) => [each.attributes.name, literalsOf(each)])),
    // The root declares no members, so it stands in for a section that is absent.
    globals: new DeclaredType('Global', childOf(model, 'Globals') ?? root),
    parameters: new DeclaredType('SimParameter', model ?? root),
    statistics: uniquelyNamed(childrenOf(childOf(model, 'Statistics'), 'Variable'), 'a statistics variable', report),
  };
  for (const { element, supertype } of scenario.eventTypes.values()) {
    if (!supertype || supertype.element.kind === element.kind) continue;
    const message = `A ${element.kind} cannot inherit from the ${supertype.element.kind} ${supertype.name}`;
    report.error(positionOf(element, 'superType'), { code: 'wrong-kind', message });
  }
  checkMembers(scenario.globals, report);
  checkMembers(scenario.parameters, report);
  checkReferences(scenario, report);
  checkP2Limits(scenario, report);
  return scenario;
}

/**
 * Null if the file is no scenario at all. Otherwise the description of its sound parts, so that later phases can
 * add their problems to the same report.
 */
export function readScenario(
  source: string | Uint8Array,
  fileName: string,
  report: Report,
  files?: Files,
): Scenario | null {
  const reader = new Reader(report, files);
  const xml = reader.read(source, fileName);
  if (!xml) return null;
  if (xml.name !== 'SimulationScenario') {
    const hint = 'A scenario begins with <SimulationScenario>.';
    report.error(xml.at, { code: 'not-a-scenario', message: `The root element is <${xml.name}>`, hint });
    return null;
  }
  normalise(xml, report);
  const root = check(xml, 'SimulationScenario', report);
  return root && resolve(root as Element<'SimulationScenario'>, reader.sources, report);
}
