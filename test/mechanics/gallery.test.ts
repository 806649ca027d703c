// The shipped scenarios of mechanics show what their descriptions say.
import { readFileSync } from 'node:fs';
import { G, radians } from '../support/mechanics.ts';
import { play } from '../support/scenario.ts';

const run = (name: string, options = {}) =>
  play(readFileSync(`scenarios/${name}/scenario.xml`, 'utf8'), { seed: 1, ...options });
const statisticsOf = async (name: string, options = {}) => (await run(name, options)).statistics();

test('the projectile in vacuum has the range of the formula, and the one in air falls short', async () => {
  const { distanceInVacuum, distanceInAir } = await statisticsOf('projectile');
  expect(distanceInVacuum / ((21 ** 2 * Math.sin(radians(110))) / G)).toBeCloseTo(1, 2);
  expect(distanceInAir).toBeLessThan(0.7 * distanceInVacuum);
});

test('the race is won by the least inertia, in the times of the formula', async () => {
  const finishes = (await run('rolling-race')).events('Finish');
  const timeOf = (inertia: number): number => Math.sqrt((2 * 16 * (1 + inertia)) / (G * Math.sin(radians(12))));
  expect(finishes.map(({ racer }) => racer)).toEqual(['puck', 'sphere', 'disc', 'hoop']);
  expect(finishes.map(({ time }) => time)).toEqual(
    [0, 0.4, 0.5, 1].map((inertia) => expect.closeTo(timeOf(inertia), 1)),
  );
});

test.each([
  ['valley', 'total', 3],
  ['double-pendulum', 'energy', 2],
  ['orbits', 'cometAreaPerSecond', 1],
])('in %s, %s stays as it was', async (name, statistic, digits) => {
  const [first, last] = [await statisticsOf(name, { steps: 1 }), await statisticsOf(name, { steps: 1200 })];
  expect(last[statistic] / first[statistic]).toBeCloseTo(1, digits);
});

test("the rope of Atwood's machine has the tension of the formula", async () => {
  expect((await statisticsOf('atwood', { steps: 60 })).tension).toBeCloseTo((2 * G * 2.2 * 2) / 4.2, 6);
});

test.each([1, 2, 3])('of the cradle, as many balls fly off as were lifted: %i', async (lifted) => {
  const { object } = await run('cradle', { steps: 48, set: { lifted } });
  expect([1, 2, 3, 4, 5].filter((id) => Math.abs(object(id).vx) > 0.01)).toEqual([3, 4, 5].slice(-lifted));
});

test('a thin gas that is squeezed slowly keeps temperature times area', async () => {
  const { kT, area } = await statisticsOf('gas', { set: { particles: 60, startSpeed: 10 } });
  expect((kT * area) / (50 * 18 * 28.5)).toBeCloseTo(1.05, 1);
});

test('the robots deliver every box', async () => {
  expect((await statisticsOf('robots')).delivered).toBe(16);
});

test.each([30, 600])('at %i turns a minute, the piston is where the formula says', async (turnsPerMinute) => {
  const { reach, reachByFormula } = await statisticsOf('piston', { steps: 77, set: { turnsPerMinute } });
  expect(reach).toBeCloseTo(reachByFormula, 6);
});

test('the car sags by m g / 2k, and then climbs the hill at the speed of its rims', async () => {
  expect((await statisticsOf('car', { steps: 88 })).sag).toBeCloseTo((600 * G) / 40_000, 2);
  const { sim, statistics } = await run('car', { steps: 400 });
  expect(sim.objects().find(({ name }) => name === 'car').x).toBeGreaterThan(18);
  expect(statistics().speed).toBeCloseTo(statistics().rimSpeed, 2);
});

test('the cart balances its pole, and has the momentum of its pushes', async () => {
  const { momentum, impulseGiven } = await statisticsOf('cart-pole', { steps: 60 });
  expect(momentum).toBeCloseTo(impulseGiven, 9);
  expect((await statisticsOf('cart-pole', { steps: 500 })).angle).toBeCloseTo(0, 1);
});

test.each([1, 2])('with seed %i the robot finds the goal of its maze, and turns as its wheels say', async (seed) => {
  const { sim, events } = await run('wall-follower', { seed });
  expect(sim.summary().steps).toBeLessThan(4000);
  expect(events('CollisionStartEvent')).toHaveLength(1);
  const { turnRate, turnRateByFormula } = await statisticsOf('wall-follower', { seed, steps: 50, set: { noise: 0 } });
  expect(turnRate).toBeCloseTo(turnRateByFormula, 6);
});
