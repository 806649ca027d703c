// The shipped scenarios do what their descriptions say, whatever the seed.
import { readdirSync, readFileSync } from 'node:fs';
import type { Summary } from '../src/aor/api/simulation.ts';
import { compileFile } from '../src/index.ts';
import { aorsim } from './support/command.ts';

function run(name: string, seed: number, ...flags: string[]): Summary {
  return JSON.parse(aorsim('run', name, '--json', '--seed', String(seed), ...flags));
}

describe.each([1, 2])('with seed %i', (seed) => {
  test('all beads of galton land, spread about as ten fair tosses of half a bin would spread them', () => {
    const { landed, meanBin, spread } = run('galton', seed).statistics;
    expect(landed).toBe(320);
    expect(Math.abs(meanBin)).toBeLessThan((4 * spread) / Math.sqrt(landed));
    expect(spread / Math.sqrt(10 / 4)).toBeGreaterThan(0.9);
    expect(spread / Math.sqrt(10 / 4)).toBeLessThan(1.5);
  });

  test('foxes and rabbits outlive many generations', () => {
    const { rabbits, foxes, caught } = run('predators', seed).statistics;
    expect(Math.min(rabbits, foxes)).toBeGreaterThan(0);
    expect(caught).toBeGreaterThan(500);
  });

  test('guards stop some thieves, and without guards none is stopped', () => {
    const { thefts, arrests } = run('patrol', seed).statistics;
    expect(Math.min(thefts, arrests)).toBeGreaterThan(0);
    const unguarded = run('patrol', seed, '--set', 'guards=0').statistics;
    expect(unguarded.arrests).toBe(0);
    expect(unguarded.thefts).toBeGreaterThan(thefts);
  });

  test("the queue has the load and the mean wait of Erlang's formula for three desks", () => {
    const { utilisation, meanWait } = run('queue', seed, '--steps', '400000', '--set', 'arrivalsPerHour=40').statistics;
    // Two desks' worth of work: 4 in 9 customers wait, and for 3 minutes on average.
    expect(Math.abs(utilisation - 200 / 3)).toBeLessThan(3);
    expect(Math.abs(meanWait - 4 / 3)).toBeLessThan(0.3);
  });
});

test('all leave the building of evacuation, and later if an exit is locked', () => {
  const [open, locked] = [false, true].map((is) =>
    run('evacuation', 1, '--set', 'people=100', '--set', `westLocked=${is}`),
  );
  expect([open.statistics.inside, locked.statistics.inside]).toEqual([0, 0]);
  expect(locked.steps).toBeGreaterThan(1.2 * open.steps);
});

test('ants bring home more food with a scent than without', () => {
  const stored = (scent) => run('ants', 1, '--steps', '700', '--set', `scentPerStep=${scent}`).statistics.stored;
  expect(stored(0.1)).toBeGreaterThan(1.5 * stored(0));
});

describe('the scenarios of grids, lanes and messages', () => {
  test("Schelling's town sorts itself far beyond what its residents ask for", () => {
    const { alikeShare, unhappy } = run('schelling', 1).statistics;
    expect(unhappy).toBe(0);
    expect(alikeShare).toBeGreaterThan(0.7);
    expect(run('schelling', 1, '--set', 'wantedShare=0').statistics.alikeShare).toBeCloseTo(0.5, 1);
  });

  test('the first generation of life is as dense as the binomial distribution says', () => {
    const withNeighbours = (count, ways) => ways * 0.3 ** count * 0.7 ** (8 - count);
    const expected = withNeighbours(3, 56) + 0.3 * withNeighbours(2, 28);
    expect(run('life', 1, '--steps', '1').statistics.alive / (72 * 48)).toBeCloseTo(expected, 1);
  });

  test('wolves and sheep both survive', () => {
    const { sheep, wolves } = run('wolfsheep', 1).statistics;
    expect(Math.min(sheep, wolves)).toBeGreaterThan(10);
  });

  test('dense traffic jams and sparse traffic flows', () => {
    expect(run('traffic', 1, '--set', 'cars=70', '--steps', '3000').statistics.crawling).toBeGreaterThan(10);
    expect(run('traffic', 1, '--set', 'cars=10', '--steps', '3000').statistics.meanSpeed).toBeGreaterThan(12);
  });

  test('orders swing more at each link of the supply chain, unless nobody reacts to them', () => {
    const swings = (...flags) => {
      const [, ...rows] = aorsim('run', 'supply-chain', '--seed', '1', '--stats', '-', ...flags)
        .trim()
        .split('\r\n');
      const distances = (column) => rows.slice(30).map((row) => Math.abs(Number(row.split(',')[column]) - 20));
      return [2, 3, 4].map((column) => distances(column).reduce((a, b) => a + b));
    };
    const [shop, wholesaler, factory] = swings();
    expect([wholesaler > 1.2 * shop, factory > 1.2 * wholesaler]).toEqual([true, true]);
    const calm = swings('--set', 'nervousness=0');
    expect(calm[2] / calm[0]).toBeCloseTo(1, 1);
  });
});

test("the lander's autopilot sets it down on the pad, unless the engine is too weak for its weight", () => {
  expect(run('lander', 1).statistics.landed).toBe(1);
  expect(run('lander', 1, '--set', 'thrust=3000', '--set', 'g=3.7').statistics.landed).toBe(0);
});

test.each([30, 60])('at %i degrees the projectile in vacuum has the range that both angles share', (angle) => {
  const { distanceInVacuum } = run('projectile', 1, '--set', `angle=${angle}`).statistics;
  expect(distanceInVacuum).toBeCloseTo((21 ** 2 * Math.sin(Math.PI / 3)) / 9.81, 3);
});

test('the clocks of the race read the times of the formula, to less than a step', async () => {
  const simulation = (await compileFile('rolling-race')).createSimulation();
  simulation.run();
  const racers = simulation.objects().filter(({ type }) => type === 'Racer');
  const timeOf = (inertia) => Math.sqrt((2 * 16 * (1 + inertia)) / (9.81 * Math.sin((12 * Math.PI) / 180)));
  expect(racers.map(({ finishTime }) => finishTime)).toEqual(
    [0, 0.4, 0.5, 1].map((inertia) => expect.closeTo(timeOf(inertia), 2)),
  );
});

test.each(readdirSync('scenarios'))('%s, if it is on a plane, takes the usual step and states no substeps', (name) => {
  const text = readFileSync(`scenarios/${name}/scenario.xml`, 'utf8');
  if (/<TwoDimensional(_LateralView)? /.test(text)) expect(text).toMatch(/"1\/60" timeUnit="s"|"20" timeUnit="ms"/);
  expect(text).not.toContain('substeps');
});

test('every shipped scenario is free of warnings', () => {
  expect(JSON.parse(aorsim('validate', '--json', ...readdirSync('scenarios')))).toEqual([]);
});
