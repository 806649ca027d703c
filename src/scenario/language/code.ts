// Elements that hold code, and those that give a value.
import { each, optional, required, shape, type Attributes, type Shape } from './declare.ts';
import { code, integer, name, number, oneOf, orExpression, path, reference, text } from './values.ts';

const language = optional(
  oneOf('Java', 'JavaScript', 'Java JavaScript', 'PHP'),
  'For old files: Java, or the older JavaScript dialect. Siblings in several languages are variants of one snippet.',
  { default: 'modern JavaScript' },
);

export const LANGUAGE_ATTRIBUTE = { language };

function snippet<A extends Attributes>(doc: string, more: A = {} as A): Shape<A & { language: typeof language }> {
  return shape(doc, { attributes: { ...more, language }, content: 'code' });
}

const resource = {
  resourceVariable: optional(name, 'A name for the resource in the effects.'),
  type: optional(reference('object type'), 'Its type.'),
};

export const CODE = {
  Code: snippet('Statements. They run in document order with their siblings, before the events of the branch.'),
  Body: snippet('The statements of a function; `return` gives its result.'),
  Def: snippet('The statements of a default constructor.'),
  ClassDef: snippet('The inside of a Java class, or a JavaScript script that fills in the prototype.'),
  ValueExpr: snippet('An expression for the value.', {
    logPeriodicity: optional(integer({ minimum: 0 }), 'Has no effect; `--every` thins the statistics.'),
  }),
  IF: snippet('The condition that chooses the branch. It is tested after `DO`; an empty one holds.'),
  'ELSE-IF': snippet('A further condition, for the `THEN` that follows it.'),
  Condition: snippet('Only if this holds.'),
  SelectionCondition: snippet('Only the objects for which this holds, tested as the loop reaches each.'),
  StopCondition: snippet('Ends the series; the occurrence at which it holds is left out. `this` is the event.'),
  ObjectRef: snippet('An expression for the object.', { objectType: optional(reference('object type'), 'Its type.') }),
  ObjectIdRef: snippet("An expression for the object's id."),
  ObjectID: snippet("An expression for the new object's id."),
  IdRef: snippet("An expression for the belief's id."),
  RangeStartID: snippet('An expression for the first id.'),
  RangeEndID: snippet('An expression for the last id.'),
  ListExpr: snippet('An expression for a list.'),
  ItemExpr: snippet('An expression for the item.'),
  XCoordinate: snippet("An expression for the cell's x."),
  YCoordinate: snippet("An expression for the cell's y."),
  ReceiverIdRef: snippet('An expression for the id of one receiver. Repeat it for more.'),
  PerceiverIdRef: snippet('An expression for the id of one perceiver. Repeat it for more.'),
  SenderIdRef: snippet("An expression for the sender's id."),
  ReminderMsg: snippet("An expression for the reminder's text."),
  OccurrenceTime: snippet('An expression for `occurrenceTime`.'),
  CorrelationValue: snippet('An expression for the value that pairs the end of an activity with its start.'),
  ActorRef: snippet('An expression for the actor.'),
  ActorIdRef: snippet("An expression for the actor's id."),
  ResourceRef: snippet('An expression for one resource that the activity holds.', resource),
  ResourceIdRef: snippet('An expression for the id of one resource that the activity holds.', resource),
  BeliefEntityIdRef: snippet("An expression for the belief's id."),
  'BeliefEntityType/code': snippet("An expression for the name of the belief's type."),
};

/** A distribution's parameter: its attribute, the element that gives it as code, and its default. */
type Parameter = readonly [attribute: string, element: string, fallback: number, doc: string];
type Distribution = readonly [method: string, doc: string, ...parameters: Parameter[]];

const lower: Parameter = ['lowerBound', 'LowerBoundExpr', 0, 'The least value.'];
const upper: Parameter = ['upperBound', 'UpperBoundExpr', 1, 'The greatest value.'];
const mode: Parameter = ['mode', 'ModeExpr', 0, 'The likeliest value.'];
const mean: Parameter = ['mean', 'MeanExpr', 0, 'The mean of the normal distribution.'];
const deviation: Parameter = ['standardDeviation', 'StandardDeviationExpr', 1, 'Its standard deviation.'];
const form: Parameter = ['shape', 'ShapeExpr', 1, 'The shape parameter.'];
const rate: Parameter = ['rate', 'RateExpr', 1, 'The rate; the mean is shape / rate.'];
const scale: Parameter = ['scale', 'ScaleExpr', 1, 'The scale parameter.'];
const lambda = (doc: string): Parameter => ['lambda', 'LambdaExpr', 1, doc];
const chance: Parameter = ['p', 'P-Expr', 0.5, 'A probability.'];
const freedom = (fallback: number): Parameter => [
  'degreesOfFreedom',
  'DegreesOfFreedomExpr',
  fallback,
  'Their number.',
];

/** By element: the method of `Random` that draws it, and its parameters in that method's order. */
export const DISTRIBUTIONS = {
  Uniform: ['uniform', 'A real number, evenly between two bounds.', lower, upper],
  UniformInt: ['uniformInt', 'A whole number, evenly between two bounds, both included.', lower, upper],
  Normal: ['normal', 'The normal distribution.', mean, deviation],
  NormalInt: ['normalInt', '`Normal`, rounded.', mean, deviation],
  LogNormal: ['logNormal', 'The exponential of a normal draw.', mean, deviation],
  LogNormalInt: ['logNormalInt', '`LogNormal`, truncated.', mean, deviation],
  Exponential: ['exponential', 'The exponential distribution.', lambda('The rate; the mean is 1 / lambda.')],
  ExponentialInt: ['exponentialInt', '`Exponential`, rounded.', lambda('The rate.')],
  Gamma: ['gamma', 'The gamma distribution.', form, rate],
  GammaInt: ['gammaInt', '`Gamma`, rounded.', form, rate],
  Erlang: ['erlang', '`Gamma` with a whole shape.', form, rate],
  ErlangInt: ['erlangInt', '`Erlang`, rounded.', form, rate],
  Weibull: ['weibull', 'The Weibull distribution.', form, scale],
  WeibullInt: ['weibullInt', '`Weibull`, truncated.', form, scale],
  Triangular: ['triangular', 'The triangular distribution.', lower, upper, mode],
  TriangularInt: ['triangularInt', '`Triangular`, truncated.', lower, upper, mode],
  Binomial: ['binomial', 'The successes in some trials.', ['n', 'N-Expr', 25, 'The number of trials.'], chance],
  NegBinomial: ['negBinomial', 'The failures before success number r.', ['r', 'R-Expr', 25, 'Which success.'], chance],
  Poisson: ['poisson', 'The Poisson distribution.', lambda('The mean.')],
  Logarithmic: ['logarithmic', 'The logarithmic series on 1, 2, ...', chance],
  HyperGeometric: [
    'hyperGeometric',
    'The successes in draws without replacement.',
    ['totalPopulationSize', 'TotalPopulationSizeExpr', 10, 'The number of items.'],
    ['successPopulationSize', 'SuccessesPopulationSizeExpr', 1, 'How many of them are successes.'],
    ['numberOfDraws', 'NumberOfDrawsExpr', 10, 'How many are drawn.'],
  ],
  Student_T: ['studentTInt', "Student's t, rounded.", freedom(100)],
  ChiSquare: ['chisquareInt', 'The chi-squared distribution, rounded.', freedom(5)],
} as const satisfies Record<string, Distribution>;

export type DistributionName = keyof typeof DISTRIBUTIONS;

function distributionShapes([tag, [, doc, ...parameters]]: [string, Distribution]): [string, Shape][] {
  const attributes = parameters.map(([attribute, , fallback, about]) => [
    attribute,
    optional(orExpression(number()), about, { default: String(fallback) }),
  ]);
  const children = each('*', ...parameters.map(([, element]) => element));
  return [
    [tag, shape(doc, { attributes: Object.fromEntries(attributes) as Attributes, children })],
    ...parameters.map(([attribute, element]): [string, Shape] => [
      element,
      snippet(`An expression for \`${attribute}\`, evaluated at every draw.`),
    ]),
  ];
}

const anyDistribution = each('?', ...Object.keys(DISTRIBUTIONS));
const valueSources = {
  ValueExpr: '*',
  ...each('?', 'RandomVariable', 'DiscreteRandomVariable', 'PropertyValueExpr', 'GlobalVariableValueExpr'),
} as const;

export const expr = optional(code, 'Short for a `ValueExpr` child.');

const slot = {
  attributes: {
    property: required(path, 'The property to assign.'),
    value: optional(
      text,
      "A literal of the property's type; for a number, also an expression. It wins over a child that gives a value.",
    ),
    expr,
  },
  children: { ...valueSources, ObjectValueExpr: '?' } as const,
};
const steps = { attributes: { expr }, children: valueSources };

export const VALUES = {
  ...(Object.fromEntries(Object.entries(DISTRIBUTIONS).flatMap(distributionShapes)) as Record<
    DistributionName,
    Shape<Record<never, never>>
  >),
  RandomVariable: shape('A new draw each time it is evaluated.', { children: anyDistribution }),
  DiscreteRandomVariable: shape('The same as `RandomVariable`.', { children: anyDistribution }),
  PropertyValueExpr: shape("The value of a variable's property.", {
    attributes: { entityVariable: required(name, 'The variable.'), property: required(name, 'Its property.') },
  }),
  GlobalVariableValueExpr: shape('The value of a global variable.', {
    attributes: { variable: required(reference('global variable'), 'Which one.') },
  }),
  ObjectValueExpr: shape('The object that a variable holds.', {
    attributes: { objectVariable: required(name, 'The variable.') },
  }),
  Slot: shape('Assigns a property. Slots run one after another, and each sees what the ones before it wrote.', slot),
  SelfBeliefSlot: shape('Assigns a self-belief or, if there is none of that name, the property.', slot),
  BeliefSlot: shape('Assigns a property of a belief entity.', slot),
  Delay: shape('The steps until the event, rounded. It wins over `delay`.', steps),
  Periodicity: shape('The steps until the next occurrence, evaluated anew each time. A constant 0 means none.', steps),
  Duration: shape('The steps that the activity lasts, at least 1.', steps),
};
