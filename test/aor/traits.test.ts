import type { ObjectType } from '../../src/aor/entities/object.ts';
import { DEFAULT_TRAITS, PhysicalState } from '../../src/aor/entities/physical-state.ts';

function bodiesOfWidths(widths: number[]): PhysicalState[] {
  const type = { traits: DEFAULT_TRAITS } as ObjectType;
  const bodies = widths.map(() => new PhysicalState(null as never, type));
  bodies.forEach((body, i) => (body.ownTraits().width = widths[i]));
  bodies.slice(1).forEach((body, i) => body.shareTraitsWith(bodies[i]));
  return bodies;
}

test('bodies share their traits only if all are equal', () => {
  const [first, second, third] = bodiesOfWidths([2, 2, 3]);
  expect(second.traits).toBe(first.traits);
  expect(third.traits.width).toBe(3);
});

test.each([0, 1, 2])('a write to body %i of three that share their traits reaches no other', (written) => {
  const bodies = bodiesOfWidths([2, 2, 2]);
  bodies[written].ownTraits().width = 5;
  expect(bodies.map(({ traits }) => traits.width)).toEqual([0, 1, 2].map((i) => (i === written ? 5 : 2)));
});
