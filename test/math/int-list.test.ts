import fc from 'fast-check';
import { IntList, Overflow, countBelow, sortRun } from '../../src/math/int-list.ts';

const RUNS = { seed: 11, numRuns: 200 };
const KEYS = 20;
const keys = fc.array(fc.nat(KEYS - 1), { maxLength: 100, size: 'max' });

function listOf(items: number[]): IntList {
  const list = new IntList();
  for (const item of items) list.push(item);
  return list;
}

test('a list keeps its items as it grows, and refuses to grow past its limit', () => {
  const items = [...Array(100).keys()];
  const list = listOf(items);
  expect([...list.resize(1000).subarray(0, 100)]).toEqual(items);
  list.limit = 500;
  expect(() => list.reserve(1000)).toThrow(Overflow);
});

test('a run is sorted, whether short or long, and the items around it stay', () => {
  fc.assert(
    fc.property(keys, keys, keys, (before, run, after) => {
      const items = Int32Array.from([...before, ...run, ...after]);
      sortRun(items, before.length, before.length + run.length);
      expect([...items]).toEqual([...before, ...run.toSorted((a, b) => a - b), ...after]);
    }),
    RUNS,
  );
});

test('countBelow gives the number of smaller keys, whatever the array held', () => {
  fc.assert(
    fc.property(keys, (all) => {
      const starts = new Int32Array(KEYS + 1).fill(7);
      countBelow(listOf(all), KEYS, starts);
      expect([...starts]).toEqual([...starts.keys()].map((key) => all.filter((each) => each < key).length));
    }),
    RUNS,
  );
});
