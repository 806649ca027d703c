// `physicsType` belongs to each body: an instance may state it, and a rule may change it.
import { ELASTIC, G, ball, body, trace } from '../support/mechanics.ts';
import { eachStep } from '../support/scenario.ts';

const MOVER = ball(1, `x="10" y="50" vx="2" ${ELASTIC}`);
const lastOf = async (setup, read) => (await trace(setup, read)).at(-1);
const velocities = (find) => [find(1).vx, find(2).vx].map((vx) => Number(vx.toFixed(9)));

test.each([
  ['NORMAL', [-1, 2]],
  ['KINEMATIC', [-4, -1]],
  ['IMMATERIAL', [2, -1]],
])('an instance that states %s overrides its type', async (physicsType, expected) => {
  const target = body(2, `radius="0.5" x="12" y="50" vx="-1" physicsType="${physicsType}"`, 'Wall');
  expect(await lastOf({ initial: [MOVER, target] }, velocities)).toEqual(expected);
});

test('a body that a rule lets go falls from then on, and one that it fixes stays', async () => {
  const rules = eachStep(`
    if (Sim.step === 100) Sim.get(1).physicsType = 'NORMAL';
    if (Sim.step === 300) Sim.get(1).physicsType = 'INFINITE_MASS';`);
  const initial = ball(1, 'x="10" y="50" physicsType="INFINITE_MASS"');
  const heights = await trace({ gravity: G, ms: 2, initial, rules }, (find) => find(1).y);
  expect(heights[99]).toBe(50);
  expect(heights[299]).toBeCloseTo(50 - (G * 0.4 ** 2) / 2, 9);
  expect(heights.at(-1)).toBe(heights[299]);
});

test('a body that a rule has fixed is a wall to others', async () => {
  const rules = eachStep(`Sim.get(2).physicsType = 'INFINITE_MASS'`);
  expect(await lastOf({ initial: [MOVER, ball(2, 'x="12" y="50"')], rules }, velocities)).toEqual([-2, 0]);
});
