// Reads the form for the initial state, and the presentation of statistics.
import { childOf, childrenOf, type Element } from '../element.ts';
import type { DistributionChart, FieldUI, Form, StatisticsVariableUI, TableUI, VariableUI } from './types.ts';
import { readTexts } from './values.ts';

export function readCaptions(element: Element, label?: string): Omit<VariableUI, 'variable'> {
  const format = childOf(element, 'Format');
  return {
    label: readTexts(childOf(element, 'Label'), label),
    hint: readTexts(childOf(element, 'Hint')),
    decimalPlaces: format?.attributes.decimalPlaces,
    // AORSL spells a currency as its code and its sign, `EUR(€)`.
    unit: format?.children[0]?.xml.text.value.trim().replace(/^([A-Z]{3})\(.+\)$/, '$1'),
  };
}

export function readStatisticsVariable(element: Element<'StatisticsVariableUI'>): StatisticsVariableUI {
  return { ...element.attributes, ...readCaptions(element) };
}

export function readDistributions(
  element: Element<'StatisticsUI'> | undefined,
  variables: readonly Element<'Variable'>[],
): DistributionChart[] {
  return childrenOf(element, 'FrequencyDistributionChart').flatMap(({ attributes }) => {
    const { objectPropertyStatisticsVariable: variable, minValue, maxValue, intervalSize } = attributes;
    const declaration = variables.find((each) => each.attributes.name === variable);
    const source = childOf(childOf(declaration, 'Source'), 'ObjectProperty');
    if (!source) return [];
    const { objectType, objectIdRef: objectId, property } = source.attributes;
    return [{ variable, objectType, objectId, property, minValue, maxValue, intervalSize }];
  });
}

function readField(
  element: Element<'GlobalVariableUI' | 'PropertyUI' | 'SelfBeliefPropertyUI' | 'BeliefPropertyUI'>,
  name: string,
): FieldUI {
  const { label, readonly: isReadOnly, sliderStepSize } = element.attributes;
  return { name, isReadOnly, sliderStepSize, ...readCaptions(element, label) };
}

function readTable(
  table: Element<'ObjectUI' | 'AgentUI' | 'EventUI' | 'BeliefEntityUI'>,
  type: string | undefined,
): TableUI[] {
  const fields = childrenOf(table, 'PropertyUI', 'SelfBeliefPropertyUI', 'BeliefPropertyUI').map((field) =>
    readField(field, `${field.kind === 'SelfBeliefPropertyUI' ? 'self.' : ''}${field.attributes.property}`),
  );
  const { minNmrOfInstances: least, maxNmrOfInstances: most } = table.attributes;
  return type === undefined ? [] : [{ type, fields, least, most }];
}

export function readForm(element: Element<'InitialStateUI'> | undefined): Form {
  return {
    globals: childrenOf(element, 'GlobalVariableUI').map((field) => readField(field, field.attributes.variable)),
    objects: childrenOf(element, 'ObjectUI', 'AgentUI').flatMap((table) => {
      const type = table.kind === 'ObjectUI' ? table.attributes.objectType : table.attributes.agentType;
      const beliefs = childrenOf(table, 'BeliefEntityUI').flatMap((each) =>
        readTable(each, each.attributes.beliefEntityType),
      );
      return readTable(table, type).map((own) => ({ ...own, beliefs }));
    }),
    events: childrenOf(element, 'EventUI').flatMap((table) => readTable(table, table.attributes.eventType)),
  };
}
