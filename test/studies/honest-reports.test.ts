import { Design } from '../../src/experiment/design.ts';
import { estimatesBy } from '../../src/experiment/report/cells.ts';
import { estimateWriter, shortenedApart } from '../../src/experiment/report/numbers.ts';
import { Results } from '../../src/experiment/results.ts';

/** The one cell of two points with two seeds. Null is a failed run. */
function cellOf(values) {
  const design = new Design([{ name: 'a', values: [1, 2] }], null, 2);
  const results = new Results(design, 1);
  values.forEach((value, run) => {
    const result =
      value === null
        ? { status: 'failed', fault: {} }
        : { status: 'ok', steps: 1, stateHash: '00', statistics: [value] };
    results.add({ point: design.pointOf(run), seed: design.seedOf(run), result });
  });
  return estimatesBy(design, results, 0, 1, () => 0)[0];
}

test.each([
  [[1, 3, 10, 10], 6, undefined],
  [[1, 3, 10, Infinity], undefined, '∞'],
  [[1, 3, null, 10], 6, '×'],
  [[1, 3, NaN, 10], 6, '×'],
  [[1, 3, null, null], undefined, '×'],
])('the runs %j have the mean %s and the sign %s', (values, mean, sign) => {
  const cell = cellOf(values);
  expect([cell.mean, cell.gap?.sign]).toEqual([mean, sign]);
});

test('close values read differently', () => {
  const estimates = [123456.799, 123456.819].map((mean) => ({ n: 1, mean }));
  expect(estimates.map(estimateWriter(estimates))).toEqual(['123456.8', '123456.82']);
});

test.each([
  [['nearest-neighbour-first', 'nearest-neighbour-last']],
  [
    [
      'aaaaaaaaaaaaXbbbbbbbbbbbbY',
      'aaaaaaaaaaaaXbbbbbbbbbbbbZ',
      'aaaaaaaaaaaaWbbbbbbbbbbbbY',
      'aaaaaaaaaaaaWbbbbbbbbbbbbZ',
    ],
  ],
])('%j get different labels', (texts) => {
  const labels = shortenedApart(texts, 12);
  expect(new Set(labels).size).toBe(texts.length);
  expect(labels.filter((label) => label.length > 12)).toEqual([]);
});
