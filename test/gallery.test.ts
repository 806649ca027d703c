// The shipped scenarios do what their descriptions say, whatever the seed.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Summary } from '../src/aor/simulation.ts';

function run(name: string, seed: number, ...flags: string[]): Summary {
  const args = [join(__dirname, '../dist/cli.js'), 'run', name, '--json', '--seed', String(seed), ...flags];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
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
