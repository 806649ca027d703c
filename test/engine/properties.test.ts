// What must hold in any scene, tried on seeded random ones at 1/60 s. AORSIM_SEEDS=100 tries more.
import { body, G, partsOf, radians, wall, type Body, type Setup } from '../support/mechanics.ts';
import { seededUniform } from '../support/physics-scene.ts';
import { start } from '../support/scenario.ts';

type Uniform = ReturnType<typeof seededUniform>;

const SEEDS = Array.from({ length: Number(process.env.AORSIM_SEEDS ?? 4) }, (_, i) => i + 1);
const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

/** Neighbouring seeds start alike, so the first draws are thrown away. */
function drawsFor(seed: number): Uniform {
  const uniform = seededUniform(seed * 7919);
  range(5).forEach(() => uniform(0, 1));
  return uniform;
}

interface Piece {
  readonly xml: string;
  /** Per mass. */
  readonly inertia: number;
}

/** A disc, a box or a cross that fits into a circle of the diameter `size`. */
function collider(uniform: Uniform, size: number): Piece {
  const [kind, width, height] = [uniform(0, 1), size * uniform(0.3, 0.7), size * uniform(0.1, 0.7)];
  if (kind < 0.4) return { xml: `radius="${width / 2}"`, inertia: width ** 2 / 8 };
  if (kind < 0.85) return { xml: `width="${width}" height="${height}"`, inertia: (width ** 2 + height ** 2) / 12 };
  const arm = width / 6;
  const corners = [3, 1, 1, 1, 1, 3, -1, 3, -1, 1, -3, 1, -3, -1, -1, -1, -1, -3, 1, -3, 1, -1, 3, -1];
  const points = range(12).map((i) => `${arm * corners[2 * i]},${arm * corners[2 * i + 1]}`);
  return { xml: `shape2D="polygon" points="${points.join(' ')}"`, inertia: (2 / 3 + 16 / 5) * arm * arm };
}

/** Bodies with the ids from 1 on, one in each cell of a square lattice that starts at the origin. */
function lattice(uniform: Uniform, side: number, size: number, attributes: () => string): Piece[] {
  return range(side * side).map((i) => {
    const { xml, inertia } = collider(uniform, size);
    const pose = `x="${size * (0.5 + (i % side))}" y="${size * (0.5 + Math.floor(i / side))}" rotZ="${uniform(0, 360)}"`;
    return { xml: body(i + 1, `${xml} ${pose} ${attributes()}`), inertia };
  });
}

/** Four walls without thickness. */
function pen(side: number, attributes = ''): string[] {
  const corners = ['0,0', `${side},0`, `${side},${side}`, `0,${side}`, '0,0'];
  return range(4).map((i) =>
    wall(9000 + i, `shape2D="segment" points="${corners[i]} ${corners[i + 1]}" ${attributes}`),
  );
}

const thrown = (uniform: Uniform, speed: number, spin: number): string =>
  `vx="${uniform(-speed, speed)}" vy="${uniform(-speed, speed)}" omegaZ="${uniform(-spin, spin)}"`;

/** The pieces at the start, and after each step. */
async function film(pieces: readonly Piece[], rest: readonly string[], setup: Setup): Promise<Body[][]> {
  const { sim } = await start(partsOf({ ...setup, initial: [...pieces.map(({ xml }) => xml), ...rest] }));
  const frames: Body[][] = [];
  do frames.push(sim.objects().slice(0, pieces.length) as Body[]);
  while (sim.step());
  return frames;
}

const total = (frame: Body[], term: (each: Body, i: number) => number): number =>
  frame.reduce((sum, each, i) => sum + each.m * term(each, i), 0);

const energyOf = (frame: Body[], pieces: readonly Piece[], gravity: number): number =>
  total(
    frame,
    ({ y, vx, vy, omegaZ }, i) => gravity * y + (vx * vx + vy * vy + pieces[i].inertia * radians(omegaZ) ** 2) / 2,
  );

/** The most that the energy rises above the least that it has had, as a share of the first. */
function greatestGain(energies: readonly number[]): number {
  let [least, gain] = [Infinity, 0];
  for (const energy of energies) [least, gain] = [Math.min(least, energy), Math.max(gain, energy - least)];
  return gain / energies[0];
}

const escapes = (frames: Body[][], side: number): Body[] =>
  frames
    .flat()
    .filter(({ x, y }) => !(x > 0 && y > 0 && x < side && y < side))
    .slice(0, 1);

describe.each(SEEDS)('with seed %i', (seed) => {
  test('fast and spinning elastic bodies stay in a pen of thin walls, and keep their energy', async () => {
    const uniform = drawsFor(seed);
    const [size, speed] = [10 ** uniform(-2, 1), 10 ** uniform(0, 2.3)];
    const attributes = (): string =>
      `m="${10 ** uniform(-1, 1)}" restitution="1" friction="0" ${thrown(uniform, speed * size, 2000)}`;
    const pieces = lattice(uniform, 3, size, attributes);
    const frames = await film(pieces, pen(3 * size), { seconds: 1 });
    expect(escapes(frames, 3 * size)).toEqual([]);
    expect(energyOf(frames.at(-1)!, pieces, 0) / energyOf(frames[0], pieces, 0)).toBeCloseTo(1, 2);
  });

  test.each([3, 5, 12])('a heap of %i squared bodies stays in its pen, and gains no energy', async (side) => {
    const uniform = drawsFor(seed + side);
    const size = 10 ** uniform(-1, 0.5);
    const material = `restitution="${Math.max(0, uniform(-0.5, 0.7))}" friction="${Math.max(0, uniform(-0.2, 0.9))}"`;
    const attributes = (): string =>
      `m="${10 ** uniform(-0.5, 0.5)}" ${material} ${thrown(uniform, 8 * Math.sqrt(size), 500)}`;
    const pieces = lattice(uniform, side, size, attributes);
    const frames = await film(pieces, pen(side * size), { seconds: 3, gravity: G });
    expect(escapes(frames, side * size)).toEqual([]);
    // A heap that was pressed together rises a little as its overlaps are undone.
    expect(greatestGain(frames.map((frame) => energyOf(frame, pieces, G)))).toBeLessThan(0.01);
  });

  test('a swarm that collapses keeps its momentum', async () => {
    const uniform = drawsFor(seed);
    const pieces = lattice(uniform, 8, 1, () => `m="${uniform(1, 4)}" restitution="0.2" ${thrown(uniform, 1, 100)}`);
    const frames = await film(pieces, [], { seconds: 3, forces: '<Attraction G="0.3" minDistance="2"/>' });
    const momentumOf = (frame: Body[]): number[] => [total(frame, ({ vx }) => vx), total(frame, ({ vy }) => vy)];
    expect(momentumOf(frames.at(-1)!)).toEqual(momentumOf(frames[0]).map((value) => expect.closeTo(value, 2)));
  });

  test('a tree of rods and pivots with uneven masses stays shut, and gains no energy', async () => {
    const uniform = drawsFor(seed);
    let layer = 0;
    const pieces = lattice(uniform, 3, 1, () => `m="${10 ** uniform(-1, 1.5)}" layer="${layer++}"`);
    const parents = range(9).map((i) => Math.floor(uniform(0, i)));
    const isPivot = range(9).map(() => uniform(0, 1) < 0.5);
    const links = range(9).map((i) =>
      i === 0 ? '<Rod a="1" anchorB="-1 3"/>' : `<${isPivot[i] ? 'Pivot' : 'Rod'} a="${parents[i] + 1}" b="${i + 1}"/>`,
    );
    const frames = await film(pieces, links, { seconds: 4, gravity: G });
    const lengthsOf = (frame: Body[]): number[] =>
      range(9).map((i) => Math.hypot(frame[i].x - frame[parents[i]].x, frame[i].y - frame[parents[i]].y));
    for (const frame of frames)
      expect(lengthsOf(frame)).toEqual(lengthsOf(frames[0]).map((each) => expect.closeTo(each, 3)));
    const energies = frames.map((frame) => energyOf(frame, pieces, G) + total(frame, () => 5 * G));
    expect(greatestGain(energies)).toBeLessThan(0.005);
    expect(energies.at(-1)! / energies[0]).toBeGreaterThan(0.98);
  });

  test('a tower stands at any scale, with masses up to a thousand to one', async () => {
    const uniform = drawsFor(seed);
    const size = 10 ** uniform(-2, 1);
    const pieces = range(12).map((i) => {
      const place = `x="${size * uniform(-0.05, 0.05)}" y="${size * (i + 0.5)}" width="${size}" height="${size}"`;
      return { xml: body(i + 1, `${place} m="${10 ** uniform(0, 3)}"`), inertia: 0 };
    });
    const frames = await film(pieces, [wall(99, 'shape2D="plane"')], { seconds: 3, gravity: G });
    const [first, last] = [frames[0][11], frames.at(-1)![11]];
    expect(Math.hypot(last.x - first.x, last.y - first.y) / size).toBeLessThan(0.02);
  });

  test('a loaded box slides over uneven tiles as far as over one slab', async () => {
    const uniform = drawsFor(seed);
    const [size, friction] = [10 ** uniform(-1, 0.5), uniform(0.1, 0.4)];
    const edges = range(41).map((i) => size * (i / 2 - 2 + (i % 40 ? uniform(-0.2, 0.2) : 0)));
    const tiles = range(40).map((i) =>
      wall(
        100 + i,
        `x="${(edges[i] + edges[i + 1]) / 2}" y="${-size / 2}" width="${edges[i + 1] - edges[i]}" height="${size}"`,
      ),
    );
    const speed = Math.sqrt(2 * friction * G * 10 * size);
    const box = (id: number, rest: string): Piece => ({
      xml: body(id, `width="${2 * size}" height="${size / 2}" vx="${speed}" ${rest}`),
      inertia: 0,
    });
    const pieces = [
      box(1, `y="${size / 4}" friction="${friction}"`),
      box(2, `y="${0.75 * size}" m="${10 ** uniform(0, 2)}" friction="9"`),
    ];
    const frames = await film(pieces, tiles, { seconds: speed / friction / G + 0.5, gravity: G });
    expect(frames.at(-1)![0].x / size).toBeCloseTo(10, 1);
  });
});
