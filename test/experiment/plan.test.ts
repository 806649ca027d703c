import { planSweep } from '../../src/experiment/plan.ts';
import { Bins } from '../../src/experiment/report/bins.ts';
import { estimatesBy } from '../../src/experiment/report/cells.ts';
import { linearScale, logarithmicScale } from '../../src/experiment/report/scales.ts';
import { Results } from '../../src/experiment/results.ts';
import { estimateOf, studentQuantile } from '../../src/experiment/student.ts';
import { dice } from '../support/sweep.ts';

const planOf = (request) => planSweep({ content: dice(), fileName: 'dice.xml' }, request);
function pointsOf(request) {
  const { design } = planOf(request);
  return Array.from({ length: design.points }, (_, point) => design.valuesAt(point));
}

describe('a grid', () => {
  test.each([
    ['0.1:0.3:0.1', [0.1, 0.2, 0.3]],
    ['0:1:0.3', [0, 0.3, 0.6, 0.9]],
    ['0.2:-0.2:-0.2', [0.2, 0, -0.2]],
    ['1e-7:3e-7:1e-7', [1e-7, 2e-7, 3e-7]],
    ['5:5:1', [5]],
    [' 3, .50 ,1e2', [3, 0.5, 100]],
  ])('%s has exactly its decimals', (p, values) => {
    expect(pointsOf({ vary: { p } }).flat()).toEqual(values);
  });

  test.each(['1,000', '500,1,000', '0,05', '1,000:5,000:1,000'])('%s is ambiguous', (p) => {
    expect(() => planOf({ vary: { p } })).toThrow(/(1,000|0,05) is ambiguous.* (1000|0\.05)/);
  });

  test.each(['100,200,300', '1,0', '1,0.5', '08,09,10'])('%s is a list', (p) => {
    expect(pointsOf({ vary: { p } }).flat()).toEqual(p.split(',').map(Number));
  });

  test('is the cross product, with the last name fastest; text stays text', () => {
    expect(pointsOf({ vary: { q: '1:2:1', word: '007,1:2' } }).join(' ')).toBe('1,007 1,1:2 2,007 2,1:2');
  });

  test.each([
    [{ vary: { p: '0:1:0' } }, 'must not be 0'],
    [{ vary: { p: '1:0:1' } }, 'leads away'],
    [{ vary: { p: '0:1' } }, 'needs its step'],
    [{ vary: { p: '0:x:1' } }, 'FROM:TO:STEP'],
    [{ vary: { p: '0:2000:500' } }, 'from -10 to 1000'],
    [{ vary: { p: '1,,2' } }, 'must be a number'],
    [{ vary: { p: '1,1.0' } }, 'twice'],
    [{ vary: { q: '0:2:0.5' } }, 'whole number'],
    [{ vary: { wrod: 'a' } }, 'word'],
    [{ vary: { p: '1' }, set: { p: '2' } }, 'both set and varied'],
    [{ sample: 5 }, 'needs --vary'],
    [{ vary: { p: '1:1' }, sample: 5 }, 'less than'],
    [{ vary: { p: '0:1:1e-300' } }, '10,000,000'],
    [{ vary: { p: '0:1:1e-7' } }, '10,000,000 runs, and this one has 10,000,001'],
    [{ vary: { p: '0:1' }, sample: 1e12 }, '10,000,000'],
    [{ vary: { p: '1,2' }, seeds: 5_000_001 }, '10,000,000'],
  ])('%j is refused', (request, reason) => {
    expect(() => planOf(request)).toThrow(reason);
  });

  test('may have ten million runs', () => {
    const { design } = planOf({ vary: { p: '0.0001:1000:0.0001' } });
    expect([design.runs, design.valuesAt(9_999_999), design.valuesAt(2)]).toEqual([1e7, [1000], [0.0003]]);
  });
});

describe('a Latin hypercube', () => {
  const points = pointsOf({ vary: { p: '2:12', q: '1:200', word: 'a,b' }, sample: 200 });
  const column = (index) => points.map((point) => point[index]);
  const sorted = (values) => values.toSorted((a, b) => a - b);
  const all = Array.from({ length: 200 }, (_, index) => index);

  test('has one value in each stratum of each range, and shares out a list evenly', () => {
    expect(sorted(column(0).map((p) => Math.floor((p - 2) * 20)))).toEqual(all);
    expect(sorted(column(1).map((q) => q - 1))).toEqual(all);
    expect(column(2).filter((word) => word === 'a')).toHaveLength(100);
  });

  test('pairs its names at random', () => {
    const covariance = points.reduce((sum, [p, q]) => sum + (p - 7) * (q - 100.5), 0) / 200;
    // Three standard errors of a correlation, with the variances of uniform distributions.
    expect(Math.abs(covariance / ((10 * 200) / 12))).toBeLessThan(3 / Math.sqrt(200));
  });
});

describe('estimates', () => {
  // From scipy.stats.t.ppf(0.975, degrees).
  test.each([
    [1, 12.706204736174694],
    [2, 4.302652729749462],
    [3, 3.1824463052837078],
    [9, 2.262157162798205],
    [30, 2.0422724563012378],
    [999, 1.9623414611334493],
    [1000, 1.9623390808264083],
    [1e6, 1.959966356814107],
  ])("Student's t for %d degrees of freedom", (degrees, quantile) => {
    expect(studentQuantile(degrees)).toBeCloseTo(quantile, 11);
  });

  test('a constant has no spread, one value has no interval, and a large mean costs no precision', () => {
    expect(estimateOf([0.1, 0.1, 0.1])).toEqual({ n: 3, mean: 0.1, sd: 0, ci95: 0 });
    expect([estimateOf([4]), estimateOf([])]).toEqual([{ n: 1, mean: 4 }, { n: 0 }]);
    expect(estimateOf([1e12 + 1, 1e12 + 2, 1e12 + 3]).sd).toBe(1);
  });

  test("averaging over a name leaves that name's effect out of the interval", () => {
    const { design } = planOf({ vary: { p: '30,10,20', q: '0:100:100' }, seeds: 3 });
    const results = new Results(design, 1);
    for (let run = 0; run < design.runs; run++) {
      const [point, seed] = [design.pointOf(run), design.seedOf(run)];
      const [p, q] = design.valuesAt(point);
      results.add({ point, seed, result: { status: 'ok', steps: 1, stateHash: '', statistics: [p + q + seed] } });
    }
    const bins = new Bins(design.factors[0], 10);
    expect(estimatesBy(design, results, 0, 3, (point) => bins.binOf(point))).toMatchObject(
      [62, 72, 82].map((mean) => ({ n: 3, mean, sd: 1 })),
    );
  });

  test.each([
    [0, 0],
    [-1e-9, 3e-9],
    [1e9, 1e9 + 1],
    [-0.1, 47],
    [1, 1 + 1e-15],
    [-1e308, 1e308],
  ])('a scale from %d to %d holds both, with ticks that read differently', (least, most) => {
    const { ticks, shareOf } = linearScale(least, most, true);
    for (const value of [least, most]) expect(Math.abs(shareOf(value) - 0.5)).toBeLessThanOrEqual(0.5 + 1e-6);
    expect(new Set(ticks.map(({ label }) => label)).size).toBe(Math.max(1, ticks.length));
  });

  test('a logarithmic scale has its ticks at powers of ten, evenly spaced', () => {
    const { ticks, shareOf } = logarithmicScale(0.1, 1000);
    expect(ticks.map(({ value, label }) => [label, shareOf(value)])).toEqual(
      ['0.1', '1', '10', '100', '1000'].map((label, index) => [label, expect.closeTo(index / 4, 12)]),
    );
  });
});
