// The cell list of a crowd against a test of all pairs.
import fc from 'fast-check';
import { Table } from '../../src/engine/core/layout.ts';
import { Crowd } from '../../src/navigation/crowd.ts';
import { findPairs, type Pairs } from '../../src/navigation/pairs.ts';
import { Area } from '../../src/outlines/area.ts';

/** A pair's record has two offsets of 64 bits, and then its two members. */
function listed({ core }: Pairs): string[] {
  const table = core.table(Table.neighbours);
  const words = new Int32Array(core.memory.buffer, core.addressOf(table), core.bytesOf(table) / 4);
  return Array.from({ length: words.length / 6 }, (_, at) =>
    words
      .slice(6 * at + 4, 6 * at + 6)
      .sort()
      .join(),
  );
}

test.each(['Euclidean', 'Toroidal'])('in a %s space, each pair within reach is listed once', (geometry) => {
  const [xMax, yMax] = [12, 7];
  const coordinate = (length) => fc.integer({ min: 0, max: 100 * length - 1 }).map((hundredths) => hundredths / 100);
  const apart = (delta, length) =>
    geometry === 'Toroidal' ? Math.min(Math.abs(delta), length - Math.abs(delta)) : delta;
  const holds = (points, reach) => {
    const crowd = new Crowd();
    crowd.clear(points.length);
    for (const [x, y] of points) crowd.add(x, y, 0.2, 0);
    const found = listed(findPairs(crowd, new Area({ kind: 'plane', xMax, yMax, geometry }), reach));
    const expected = points.flatMap(([x, y], a) =>
      points.flatMap(([otherX, otherY], b) => {
        const distance = Math.hypot(apart(otherX - x, xMax), apart(otherY - y, yMax));
        return a < b && distance > 0 && distance < reach ? [`${a},${b}`] : [];
      }),
    );
    expect(found.sort()).toEqual(expected.sort());
  };
  const crowds = fc.array(fc.tuple(coordinate(xMax), coordinate(yMax)), { minLength: 1, maxLength: 60, size: 'max' });
  fc.assert(fc.property(crowds, fc.constantFrom(0.5005, 1.4005, 3.4005), holds), { seed: 1, numRuns: 60 });
});

test('only those of one layer make a pair', () => {
  const layers = [0, 1, 0, 2, 1];
  const crowd = new Crowd();
  crowd.clear(layers.length);
  layers.forEach((layer, index) => crowd.add(1 + 0.1 * index, 1, 0.2, layer));
  const area = new Area({ kind: 'plane', xMax: 4, yMax: 4, geometry: 'Euclidean' });
  expect(listed(findPairs(crowd, area, 1)).sort()).toEqual(['0,2', '1,4']);
});
