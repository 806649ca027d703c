// A contact ends when its push does, so that a rule can measure where a body takes off.
import { G, ball, partsOf, wall } from '../support/mechanics.ts';
import { doing, printedBy, rule } from '../support/scenario.ts';

test.each([0.1, 0.5])('a puck of radius %d leaves a dome at two thirds of its height', async (radius) => {
  const [orbit, tilt] = [2 + radius, 0.02];
  const puck = ball(1, `x="${orbit * Math.sin(tilt)}" y="${orbit * Math.cos(tilt)}" friction="0"`, radius);
  const rules = rule('CollisionEndEvent', doing('Sim.log(Sim.get(1).y)'));
  const heights = await printedBy(
    partsOf({ seconds: 4, ms: 1, gravity: G, initial: [wall(9, 'radius="2"'), puck], rules }),
  );
  expect(heights.map((y) => y / orbit)).toEqual([expect.closeTo((2 / 3) * Math.cos(tilt), 2)]);
});
