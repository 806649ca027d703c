// The form for the initial state, and the presentation of statistics.
import { each, optional, required, shape } from '../declare.ts';
import { boolean, integer, number, oneOf, path, reference } from '../values.ts';
import { CAPTIONS } from './texts.ts';
import { LABEL } from './values.ts';

const positive = number({ exclusiveMinimum: 0 });

export const INPUT = {
  ...LABEL,
  readonly: optional(boolean, 'The value is shown but cannot be changed.', { default: 'false' }),
  inputFieldLength: optional(positive, 'The width of the field.', { unit: 'cm' }),
  widget: optional(oneOf('Slider'), 'A slider between the bounds of the value, in place of a field.'),
  sliderStepSize: optional(positive, 'The distance between two stops of the slider.'),
};

const INSTANCES = {
  minNmrOfInstances: optional(integer({ minimum: 0 }), 'The fewest rows the user may leave.'),
  maxNmrOfInstances: optional(integer({ minimum: 1 }), 'The most rows the user may have.'),
};

const PROPERTY_FIELD = {
  attributes: { property: required(path, 'The property it edits.'), ...INPUT },
  children: CAPTIONS,
};

export const FORMS = {
  InitialStateUI: shape('The parts of the initial state that a user may change.', {
    children: each('*', 'GlobalVariableUI', 'EventUI', 'ObjectUI', 'AgentUI'),
  }),
  GlobalVariableUI: shape('A field for a global variable.', {
    attributes: { variable: required(reference('global variable'), 'The variable it edits.'), ...INPUT },
    children: CAPTIONS,
  }),
  EventUI: shape('A table of the initial events of one type.', {
    attributes: { eventType: optional(reference('event type'), 'Their type.'), ...INSTANCES },
    children: { PropertyUI: '*' },
  }),
  ObjectUI: shape('A table of the initial objects of one type.', {
    attributes: { objectType: optional(reference('object type'), 'Their type.'), ...INSTANCES },
    children: { PropertyUI: '*' },
  }),
  AgentUI: shape('A table of the initial agents of one type.', {
    attributes: { agentType: optional(reference('object type'), 'Their type.'), ...INSTANCES },
    children: each('*', 'PropertyUI', 'SelfBeliefPropertyUI', 'BeliefEntityUI'),
  }),
  BeliefEntityUI: shape("A table of an agent's initial beliefs of one type.", {
    attributes: { beliefEntityType: optional(path, 'Their type.'), ...INSTANCES },
    children: { BeliefPropertyUI: '*' },
  }),
  PropertyUI: shape('A column for a property.', PROPERTY_FIELD),
  SelfBeliefPropertyUI: shape('A column for something an agent believes of itself.', PROPERTY_FIELD),
  BeliefPropertyUI: shape('A column for a property of a belief.', PROPERTY_FIELD),

  StatisticsUI: shape('How the statistics are presented.', {
    children: each('*', 'StatisticsVariableUI', 'FrequencyDistributionChart'),
  }),
  StatisticsVariableUI: shape('The caption, format and plot of a statistics variable.', {
    attributes: {
      variable: required(reference('statistics variable'), 'The variable it presents.'),
      comparisonGroup: optional(path, 'Variables that name the same group are plotted on one scale.'),
      showChart: optional(boolean, 'Whether it is plotted over time.', { default: 'true' }),
    },
    children: CAPTIONS,
  }),
  FrequencyDistributionChart: shape('A histogram of a property over the objects that have it.', {
    attributes: {
      objectPropertyStatisticsVariable: required(reference('statistics variable'), 'It has the property as source.'),
      minValue: optional(number(), 'Where the first bin starts.'),
      maxValue: optional(number(), 'Where the last bin ends.'),
      intervalSize: optional(positive, 'The width of a bin.', { default: 'a bin for each value' }),
      chartType: optional(oneOf('BAR', 'PIE', 'PIE3D', 'AREA', 'LINE', 'STEP', 'STEP_AREA'), 'Its style.'),
    },
  }),
};
