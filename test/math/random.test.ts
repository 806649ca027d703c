// Each distribution, as its element draws it, against its mean and variance.
import { Random, seededGenerator } from '../../src/math/random.ts';
import { DISTRIBUTIONS } from '../../src/scenario/language/code.ts';
import { attribute, snippet } from '../support/parts.ts';
import { faultOf, start } from '../support/scenario.ts';

const DRAWS = 10_000;
const drawing = (element, count) => ({
  types: `<ObjectType name="T">${attribute('v', 'Float')}</ObjectType>`,
  initial: `<Objects type="T" count="${count}"><Slot property="v"><RandomVariable>${element}</RandomVariable></Slot></Objects>`,
});
const drawn = async (element, count = DRAWS) => (await start(drawing(element, count))).sim.objects().map(({ v }) => v);
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

/** Within 4.5 standard errors, which are estimated from the sample. */
function expectMoments(values, expectedMean, variance) {
  const squares = values.map((each) => (each - expectedMean) ** 2);
  const fourthMoment = mean(squares.map((each) => each * each));
  expect(Math.abs(mean(values) - expectedMean)).toBeLessThanOrEqual(4.5 * Math.sqrt(variance / values.length));
  expect(Math.abs(mean(squares) - variance)).toBeLessThanOrEqual(
    4.5 * Math.sqrt(Math.abs(fourthMoment - variance ** 2) / values.length),
  );
}

const logSeries = (p) => {
  const first = -p / ((1 - p) * Math.log(1 - p));
  return [first, first / (1 - p) - first ** 2];
};

/** Rounding a smooth distribution adds 1/12 to its variance. */
const MOMENTS = [
  ['Uniform', '', 0.5, 1 / 12],
  ['Uniform', 'lowerBound="-2" upperBound="4"', 1, 3],
  ['UniformInt', 'lowerBound="1" upperBound="6"', 3.5, 35 / 12],
  ['Normal', '', 0, 1],
  ['Normal', 'mean="5" standardDeviation="3"', 5, 9],
  ['Exponential', 'lambda="4"', 1 / 4, 1 / 16],
  ['Gamma', 'shape="3" rate="2"', 3 / 2, 3 / 4],
  ['Gamma', 'shape="0.4"', 0.4, 0.4],
  ['Erlang', 'shape="4" rate="0.5"', 8, 16],
  ['LogNormal', 'mean="1" standardDeviation="0.5"', Math.exp(1.125), (Math.exp(0.25) - 1) * Math.exp(2.25)],
  ['Triangular', '', 1 / 3, 1 / 18],
  ['Triangular', 'lowerBound="1" upperBound="7" mode="2"', 10 / 3, 31 / 18],
  ['Weibull', 'shape="2" scale="3"', 1.5 * Math.sqrt(Math.PI), 9 * (1 - Math.PI / 4)],
  ['Binomial', '', 12.5, 6.25],
  ['Binomial', 'n="8" p="0.2"', 1.6, 1.28],
  ['Binomial', 'n="5000" p="0.3"', 1500, 1050],
  ['NegBinomial', 'r="3" p="0.25"', 9, 36],
  ['Poisson', 'lambda="2.5"', 2.5, 2.5],
  ['Poisson', 'lambda="900"', 900, 900],
  [
    'HyperGeometric',
    'totalPopulationSize="20" successPopulationSize="5" numberOfDraws="8"',
    2,
    (8 * 0.25 * 0.75 * 12) / 19,
  ],
  ['Logarithmic', 'p="0.7"', ...logSeries(0.7)],
  ['Student_T', 'degreesOfFreedom="10"', 0, 10 / 8 + 1 / 12],
  ['ChiSquare', '', 5, 10 + 1 / 12],
];
const WHOLE = [
  ...['Normal', 'Exponential', 'Gamma', 'Erlang'].map((name) => [name, 'round']),
  ...['LogNormal', 'Triangular', 'Weibull'].map((name) => [name, 'trunc']),
];

test('no distribution is left out here', () => {
  const tested = new Set([...MOMENTS.map(([name]) => name), ...WHOLE.map(([name]) => `${name}Int`)]);
  expect([...tested].sort()).toEqual(Object.keys(DISTRIBUTIONS).sort());
});

test.each(MOMENTS)('<%s %s> has its mean and variance', async (name, attributes, expectedMean, variance) => {
  expectMoments(await drawn(`<${name} ${attributes}/>`), expectedMean, variance);
});

test.each(WHOLE)('%sInt is the real draw after Math.%s', async (name, rounding) => {
  const [, attributes] = MOMENTS.findLast(([each]) => each === name);
  const real = await drawn(`<${name} ${attributes}/>`, 200);
  expect(await drawn(`<${name}Int ${attributes}/>`, 200)).toEqual(real.map((each) => Math[rounding](each) + 0));
});

test('a parameter that is code is evaluated for each draw, and gives way to its attribute', async () => {
  const bounds = snippet('LowerBoundExpr', 'i') + snippet('UpperBoundExpr', 'i');
  expect(await drawn(`<UniformInt>${bounds}</UniformInt>`, 3)).toEqual([0, 1, 2]);
  expect(await drawn(`<UniformInt lowerBound="7" upperBound="7">${bounds}</UniformInt>`, 2)).toEqual([7, 7]);
});

test('parameters that fit no distribution stop the run at the element', async () => {
  expect((await faultOf(drawing('<Exponential lambda="0"/>', 1))).source).toMatch(/^<Exponential/);
});

test('uniformInt stays between bounds that are not whole', () => {
  const random = new Random(seededGenerator(1, 'test'));
  expect([random.uniformInt(1.2, 2.8), random.uniformInt(2.8, 1.2)]).toEqual([2, 2]);
  expect(() => random.uniformInt(1.2, 1.8)).toThrow('a whole number between them');
});

test('uniformInt includes both ends, with two bounds, one or none', () => {
  const random = new Random(seededGenerator(1, 'test'));
  const seen = (...bounds) => [...new Set(Array.from({ length: 200 }, () => random.uniformInt(...bounds)))].sort();
  expect([seen(3, 5), seen(2), seen()]).toEqual([
    [3, 4, 5],
    [0, 1, 2],
    [0, 1],
  ]);
});

test('a shuffle gives each order equally often', () => {
  const random = new Random(seededGenerator(1, 'test'));
  const orders = Array.from({ length: DRAWS }, () => random.shuffle([1, 2, 3]).join(''));
  for (const order of ['123', '132', '213', '231', '312', '321']) {
    expectMoments(
      orders.map((each) => Number(each === order)),
      1 / 6,
      5 / 36,
    );
  }
});

test('neighbouring seeds start independently of each other', () => {
  expectMoments(
    Array.from({ length: DRAWS }, (_, seed) => new Random(seededGenerator(seed, 'run')).next()),
    0.5,
    1 / 12,
  );
});

test.each([1, 3, 1000, 65_535, 65_536])('a draw below %d is the upper word of that times one word', (count) => {
  const [random, words] = [new Random(seededGenerator(1, 'run')), seededGenerator(1, 'run')];
  const drawn = Array.from({ length: DRAWS }, () => random.below(count));
  expect(drawn).toEqual(drawn.map(() => Number((BigInt(count) * BigInt(words.next() >>> 0)) >> 32n)));
});
