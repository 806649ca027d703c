// From bytes to a checked description: decode, parse, include, normalise, check, resolve.
import type { Report } from '../diagnostics/report.ts';
import type { SourceFile } from '../diagnostics/source.ts';
import { check } from './check.ts';
import { childOf, childrenOf, positionOf, type Element } from './element.ts';
import { readFloorPlans } from './floor-plans.ts';
import { Reader, type Files } from './include.ts';
import { NamedFiles, checksumOf } from './named-files.ts';
import { normalise } from './normalise/index.ts';
import { resolveObjectTypes } from './object-types.ts';
import { checkP2Limits } from './p2-limits.ts';
import { checkReferences } from './references.ts';
import type { Scenario } from './scenario.ts';
import { readScripts } from './scripts/modules.ts';
import { resolveSpace } from './space.ts';
import { readTables } from './tables/declared.ts';
import { DeclaredType, EVENT_TYPE_KINDS, checkMembers, typeTable, uniquelyNamed } from './types.ts';

function resolve(
  root: Element<'SimulationScenario'>,
  sources: readonly SourceFile[],
  named: NamedFiles,
  report: Report,
): Scenario {
  const floorPlans = readFloorPlans(root, named, report);
  const model = childOf(root, 'SimulationModel');
  const [entityTypes, dataTypes] = [childOf(model, 'EntityTypes'), childOf(model, 'DataTypes')];
  const enumerations = uniquelyNamed(childrenOf(dataTypes, 'Enumeration'), 'an enumeration', report);
  const literalsOf = (enumeration: Element): string[] =>
    childrenOf(enumeration, 'EnumerationLiteral').map(({ xml }) => xml.text.value.trim());
  const objectTypes = resolveObjectTypes(entityTypes, report);
  const typeNames = [entityTypes, dataTypes].flatMap((each) => each?.children.map(({ xml }) => xml.get('name')) ?? []);
  const tables = readTables(root, objectTypes, named, report);
  const scripts = readScripts(model, named, (name) => typeNames.includes(name), report);
  const scenario: Scenario = {
    identity: [...sources.map(({ text }) => checksumOf(text)), ...named.checksums].join('-'),
    files: [...sources.map(({ name }) => name), ...named.names],
    root,
    model,
    hasVersion: root.attributes.version !== undefined,
    space: resolveSpace(root, report),
    floorPlans,
    objectTypes,
    eventTypes: typeTable(childrenOf(entityTypes, ...EVENT_TYPE_KINDS), report),
    messageTypes: typeTable(childrenOf(entityTypes, 'MessageType'), report),
    activityTypes: typeTable(childrenOf(entityTypes, 'ActivityType'), report),
    dataTypes: typeTable(childrenOf(dataTypes, 'ComplexDataType'), report),
    enumerations: new Map(enumerations.map((each) => [each.attributes.name, literalsOf(each)])),
    // The root declares no members, so it stands in for a section that is absent.
    globals: new DeclaredType('Global', childOf(model, 'Globals') ?? root),
    parameters: new DeclaredType('SimParameter', model ?? root),
    statistics: uniquelyNamed(childrenOf(childOf(model, 'Statistics'), 'Variable'), 'a statistics variable', report),
    tables,
    scripts,
    networks: uniquelyNamed(childrenOf(model, 'Network'), 'a network', report),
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
  return (
    root &&
    resolve(root as Element<'SimulationScenario'>, reader.sources, new NamedFiles(fileName, report, files), report)
  );
}
