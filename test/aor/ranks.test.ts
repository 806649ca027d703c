import { sortedByRank } from '../../src/aor/agents/ranks.ts';
import { Random, seededGenerator } from '../../src/math/random.ts';

const random = new Random(seededGenerator(1, 'ranks'));

test.each([
  ['are spread evenly', () => random.next()],
  ['are all 0', () => 0],
  ['repeat', () => random.below(5) / 5],
  ['lie just below 1', () => 1 - (1 + random.below(3)) * 2 ** -53],
])('ranks that %s come in the order of a stable sort', (_, draw) => {
  for (const length of [0, 1, 2, 3, 64, 1000]) {
    const members = Array.from({ length }, (_, id) => ({ id, rank: draw() }));
    expect(sortedByRank(members)).toEqual(members.toSorted((a, b) => a.rank - b.rank));
  }
});
