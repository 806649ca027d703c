import fc from 'fast-check';
import { BoxTree } from '../../src/math/box-tree.ts';
import { Box } from '../../src/math/box.ts';
import { IntList } from '../../src/math/int-list.ts';
import { LayeredGrid } from '../../src/math/layered-grid.ts';
import { PairList } from '../../src/math/pair-list.ts';
import { PairTable } from '../../src/math/pair-table.ts';
import { Topology } from '../../src/math/topology.ts';

const RUNS = { seed: 11, numRuns: 300 };
const PERIOD = 64;

// Eighths are exact, so circles that just touch are common and brute force has no rounding.
const eighths = (min: number, max: number) => fc.integer({ min: min * 8, max: max * 8 }).map((n) => n / 8);
const radius = fc.oneof({ weight: 8, arbitrary: eighths(0, 1) }, { weight: 1, arbitrary: eighths(0, 40) });
const inSpace = eighths(0, PERIOD - 1 / 8);
const farFlung = fc.oneof(
  { weight: 20, arbitrary: eighths(-30, 30) },
  { weight: 1, arbitrary: fc.constantFrom(-1e15, 1e6, 3e11) },
);
const SPACES = [
  { name: 'an open plane', topology: new Topology(), coordinate: farFlung },
  { name: 'a torus', topology: new Topology(PERIOD, PERIOD), coordinate: inSpace },
];

function listed(list: IntList): number[] {
  return Array.from(list.items.subarray(0, list.length));
}

describe.each(SPACES)('on $name', ({ topology, coordinate }) => {
  const circle = fc.tuple(coordinate, coordinate, radius);
  const circles = fc.array(circle, { maxLength: 150, size: 'max' });
  const apart = (a: number, b: number): number =>
    topology.isTorus ? Math.min(Math.abs(a - b), PERIOD - Math.abs(a - b)) : Math.abs(a - b);
  const squaresOverlap = (a: number[], b: number[]): boolean =>
    Math.max(apart(a[0], b[0]), apart(a[1], b[1])) <= a[2] + b[2];
  const overlapping = (all: number[][], probe: number[]): number[] =>
    all.flatMap((other, id) => (squaresOverlap(other, probe) ? [id] : []));
  // One grid serves all runs, as one serves all steps.
  const grid = new LayeredGrid(topology);
  const build = (all: number[][], smallestCell: number): void => {
    const ids = new IntList();
    all.forEach((_, id) => ids.push(id));
    grid.build(Float64Array.from(all.flat()), ids, smallestCell);
  };

  test('the grid finds every pair of circles that touch, once and in order, and none that is far apart', () => {
    fc.assert(
      fc.property(circles, (all) => {
        const pairs = new PairList();
        build(all, 0);
        grid.findPairs(pairs);
        pairs.sortUnique(all.length);
        const found = listed(pairs.firsts).map((first, i) => [first, pairs.seconds.items[i]]);
        const touch = ([i, j]: number[]): boolean =>
          apart(all[i][0], all[j][0]) ** 2 + apart(all[i][1], all[j][1]) ** 2 <= (all[i][2] + all[j][2]) ** 2;
        const everyPair = all.flatMap((_, i) => all.slice(i + 1).map((_, k) => [i, i + 1 + k]));
        expect(found.filter(touch)).toEqual(everyPair.filter(touch));
        expect(found.filter(([i, j]) => !squaresOverlap(all[i], all[j]))).toEqual([]);
      }),
      RUNS,
    );
  });

  test('a search of the grid around a point offers every circle in range, and none that is far', () => {
    fc.assert(
      fc.property(circles, circle, eighths(0, 9), (all, probe, smallestCell) => {
        const [x, y, range] = probe;
        const found = new IntList();
        const fullCircle = { owner: -1, x, y, radius: range, aheadX: 1, aheadY: 0, cosHalf: -1, sinHalf: 0 };
        build(all, smallestCell);
        grid.search(fullCircle, new Box().setAround(...probe), found);
        if (topology.isTorus) found.sortUnique();
        const offered = listed(found).sort((a, b) => a - b);
        const inRange = (id: number): boolean =>
          apart(all[id][0], x) ** 2 + apart(all[id][1], y) ** 2 <= (all[id][2] + range) ** 2;
        expect(offered.filter(inRange)).toEqual([...all.keys()].filter(inRange));
        expect(overlapping(all, probe)).toEqual(expect.arrayContaining(offered));
      }),
      RUNS,
    );
  });

  test('the tree finds in a box what brute force finds', () => {
    fc.assert(
      fc.property(circles, circle, (all, probe) => {
        const found = new IntList();
        const tree = new BoxTree(all.map((item, id) => ({ id, box: new Box().setAround(...item) })));
        topology.search(tree, new Box().setAround(...probe), found);
        found.sortUnique();
        expect(listed(found)).toEqual(overlapping(all, probe));
      }),
      RUNS,
    );
  });
});

test('a pair table answers as a Map does, also for keys that share their low 16 bits', () => {
  const key = fc.tuple(fc.integer({ min: -4, max: 9 }), fc.nat(2)).map(([low, high]) => low + high * 65536);
  const pairs = fc.array(fc.tuple(key, key), { maxLength: 200, size: 'max' });
  fc.assert(
    fc.property(pairs, pairs, (stored, asked) => {
      const table = new PairTable();
      const map = new Map();
      for (const [a, b] of stored) if (!map.has(`${a},${b}`)) map.set(`${a},${b}`, table.add(a, b));
      expect([...map.values()]).toEqual([...Array(map.size).keys()]);
      const all = [...stored, ...asked];
      expect(all.map(([a, b]) => table.indexOf(a, b))).toEqual(all.map((pair) => map.get(pair.join()) ?? -1));
    }),
    RUNS,
  );
});
