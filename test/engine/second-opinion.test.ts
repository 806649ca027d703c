// On random simple scenes, our engine and p2's own solver must agree as far as p2's step allows.
import fc from 'fast-check';
import { G, ball, body, outcome, wall, type Setup } from '../support/mechanics.ts';
import { expectNear } from '../support/physics-scene.ts';

const between = (low: number, high: number): fc.Arbitrary<number> =>
  fc.integer({ min: 0, max: 1000 }).map((share) => low + ((high - low) * share) / 1000);

/** p2 is of first order, so it gets steps of 0.5 ms where ours gets 20. */
async function expectAgreement(setup: Setup, ids: readonly number[], tolerance: number): Promise<void> {
  const run = (switches: string) => outcome({ ms: 20, ...setup, switches: `physics="true" border="open" ${switches}` });
  const [ours, theirs] = [await run(''), await run('engine="p2" substeps="40"')];
  for (const id of ids)
    for (const name of ['x', 'y', 'vx', 'vy']) expectNear(ours(id)[name], theirs(id)[name], tolerance);
}

function holds<Parts>(
  parts: { [Name in keyof Parts]: fc.Arbitrary<Parts[Name]> },
  check: (parts: Parts) => Promise<void>,
): Promise<void> {
  return fc.assert(fc.asyncProperty(fc.record(parts), check), { seed: 1, numRuns: 12, endOnFailure: true });
}

test('two discs part alike after an oblique impact', () =>
  holds(
    { m: between(0.1, 10), aside: between(-0.8, 0.8), e: between(0.2, 1), friction: between(0, 0.5) },
    ({ m, aside, e, friction }) => {
      const material = `restitution="${e}" friction="${friction}"`;
      return expectAgreement(
        { initial: [ball(1, `vx="3" ${material}`), ball(2, `x="2" y="${aside}" m="${m}" ${material}`)] },
        [1, 2],
        0.02,
      );
    },
  ));

test('a block or a ball goes down a slope alike', () =>
  holds({ slope: between(5, 35), friction: between(0, 0.8), isRound: fc.boolean() }, ({ slope, friction, isRound }) => {
    const [x, y] = [-0.5 * Math.sin((slope * Math.PI) / 180), 0.5 * Math.cos((slope * Math.PI) / 180)];
    const shape = isRound ? 'radius="0.5"' : 'width="3" height="1"';
    const initial = [
      wall(9, `shape2D="plane" rotZ="${slope}"`),
      body(1, `${shape} x="${x}" y="${y}" rotZ="${slope}" friction="${friction}" restitution="0"`),
    ];
    return expectAgreement({ gravity: G, initial }, [1], 0.03);
  }));

test('a weight swings alike from a rod, a pivot or a spring', () =>
  holds(
    {
      x: between(-2, 2),
      y: between(-3, -1),
      link: fc.constantFrom('Rod anchorB="0 0"', 'Pivot at="0 0"', 'Spring anchorB="0 0" stiffness="30" damping="0.5"'),
    },
    ({ x, y, link }) =>
      expectAgreement({ gravity: G, initial: [ball(1, `x="${x}" y="${y}"`), `<${link} a="1"/>`] }, [1], 0.02),
  ));

test('a throw against drag ends alike', () =>
  holds({ vx: between(-9, 9), vy: between(0, 9), exponent: fc.constantFrom(1, 2) }, ({ vx, vy, exponent }) => {
    const forces = `<Drag coefficient="0.2" exponent="${exponent}"/><Force fx="-body.x"/>`;
    return expectAgreement({ gravity: G, forces, initial: ball(1, `vx="${vx}" vy="${vy}"`) }, [1], 0.02);
  }));
