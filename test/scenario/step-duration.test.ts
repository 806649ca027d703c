import { formatTime } from '../../src/player/panels/clock.ts';
import { eachStep, play, problemsOf } from '../support/scenario.ts';

test.each([
  ['1/60', 's', 1 / 60, 1 / 60],
  [' 1 / 60 ', 's', 1 / 60, 1 / 60],
  ['0.5/1.5e1', 's', 1 / 30, 1 / 30],
  ['1000/60', 'ms', 1000 / 60, 1 / 60],
  ['1/60', 'min', 1 / 60, 1],
  ['1/7', 'W', 1 / 7, 86_400],
  ['1/365', 'Y', 1 / 365, 86_400],
  ['20', 'ms', 20, 0.02],
])('stepDuration="%s" in %s is exact', async (text, unit, duration, dt) => {
  const { printed, sim } = await play({
    parameters: `stepDuration="${text}" timeUnit="${unit}"`,
    rules: eachStep('Sim.log(SimParameter.STEP_DURATION); Sim.log(Sim.dt);'),
  });
  expect(printed.map(Number)).toEqual([duration, dt]);
  expect(sim.summary().time).toBe(dt);
});

test.each(['1/0', '0/5', '1/', '/60', '-1/60', '-1/-60', '1/2/3', '1/x', '1e300/1e-300', '1e-300/1e300', '0'])(
  'stepDuration="%s" is refused',
  async (text) => {
    const message = `stepDuration="${text}" must be a number above 0, or a fraction of two such numbers, as in "1/60"`;
    expect(await problemsOf({ parameters: `stepDuration="${text}"` })).toMatchObject([
      { severity: 'error', code: 'wrong-value', line: 2, message },
    ]);
  },
);

test("the player's clock rounds a fractional step", () => {
  expect([1, 2, 60].map((step) => formatTime(step, 1 / 60))).toEqual(['0.02 s', '0.03 s', '1.00 s']);
  expect(formatTime(11, 15 / 11)).toBe('0:00:15 h');
});
