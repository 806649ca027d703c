// Checks that every attribute which names a type or a variable names one that exists.
import type { Report } from '../diagnostics/report.ts';
import { suggest } from '../diagnostics/suggest.ts';
import { positionOf, walk, type Element } from './element.ts';
import type { Shape } from './language/declare.ts';
import { LANGUAGE } from './language/index.ts';
import type { Referent } from './language/values.ts';
import type { Scenario } from './scenario.ts';
import { BUILT_IN_EVENTS, BUILT_IN_OBJECT_TYPES } from './types.ts';

function namesByReferent(scenario: Scenario): Record<Referent, ReadonlySet<string>> {
  const internalEvents = [...scenario.objectTypes.values()].flatMap((type) => [...type.internalEventTypes.keys()]);
  return {
    'object type': new Set([...scenario.objectTypes.keys(), ...BUILT_IN_OBJECT_TYPES]),
    'event type': new Set([...scenario.eventTypes.keys(), ...internalEvents, ...BUILT_IN_EVENTS]),
    'message type': new Set(scenario.messageTypes.keys()),
    'activity type': new Set(scenario.activityTypes.keys()),
    'global variable': new Set(scenario.globals.properties.map(({ name }) => name)),
    'statistics variable': new Set(scenario.statistics.map(({ attributes }) => attributes.name)),
    table: new Set(scenario.tables.keys()),
  };
}

export function checkReferences(scenario: Scenario, report: Report): void {
  const known = namesByReferent(scenario);
  const check = (element: Element, severity: 'error' | 'warning'): void => {
    const shape: Shape = LANGUAGE[element.kind];
    for (const attribute of Object.keys(element.attributes)) {
      const referent = shape.attributes[attribute].type.refersTo;
      if (referent === undefined) continue;
      const value = (element.attributes as Record<string, string | string[]>)[attribute];
      for (const name of typeof value === 'string' ? [value] : value) {
        const isCollection = name === 'Collection' && element.kind === 'FOR-ObjectVariable';
        if (known[referent].has(name) || isCollection) continue;
        const code = referent.endsWith('type') ? 'unknown-type' : 'unknown-variable';
        const problem = { code, message: `There is no ${referent} ${name}`, hint: suggest(name, known[referent]) };
        report.add(severity, positionOf(element, attribute), problem);
      }
    }
  };
  for (const section of scenario.root.children) {
    walk(section, (element) => check(element, section.kind === 'UserInterface' ? 'warning' : 'error'));
  }
}
