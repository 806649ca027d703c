// Forces, springs and rates that need a step of 1/60 s divided, against their closed forms.
import { ball, body, ELASTIC, FLOOR, G, outcome, partsOf, trace, type Setup } from '../support/mechanics.ts';
import { faultOf } from '../support/scenario.ts';

const typeWith = (rates: string, kind = 'PhysicalObjectType', attributes = 'radius="0.5"'): string =>
  `<${kind} name="Rated" ${attributes}><Attribute name="q" type="Float" initialValue="1"/>${rates}</${kind}>`;
const decaying = (expr: string): Setup => ({
  types: typeWith(`<Rate property="q" expr="${expr}"/>`, 'ObjectType', ''),
  initial: '<Object type="Rated" id="1"/>',
});

describe('a force', () => {
  test.each([3, 40, 700])('swings a body at %d radians a second', async (omega) => {
    const { x, vx } = (
      await outcome({ forces: `<Force fx="${-omega * omega} * body.x"/>`, initial: ball(1, 'x="1"') })
    )(1);
    expect(Math.hypot(x, vx / omega)).toBeCloseTo(1, 3);
    expect(x).toBeCloseTo(Math.cos(omega), 2);
  });

  test('that ends at the edge of a region does its work up to there', async () => {
    const find = await outcome({ forces: '<Force fx="50" region="-1 -1 3.21 1"/>', initial: ball(1) });
    expect(find(1).vx).toBeCloseTo(Math.sqrt(2 * 50 * 3.21), 2);
  });

  test('that flips with the velocity stops a body, and is no cause to stop the run', async () => {
    const find = await outcome({ forces: '<Force fx="-8 * Math.sign(body.vx)"/>', initial: ball(1, 'vx="3"') });
    expect(find(1)).toMatchObject({ x: expect.closeTo(9 / 16, 2), vx: expect.closeTo(0, 2) });
  });

  test('holds its random number through a step, so each step is one of constant acceleration', async () => {
    const forces = '<Force fx="Random.normal(0, 5)"/>';
    const path = await trace({ seconds: 20, forces, initial: [ball(1), ball(2, 'y="9"')] }, (find) => [
      find(1),
      find(2),
    ]);
    const steps = path
      .slice(1)
      .map(([now, other], i) => ({ now, before: path[i][0], other: other.vx - path[i][1].vx }));
    for (const { now, before } of steps) expect(now.x - before.x).toBeCloseTo((now.vx + before.vx) / 120, 12);
    const meanOf = (term): number => steps.reduce((sum, step) => sum + term(step), 0) / steps.length / (5 / 60) ** 2;
    expect(Math.abs(meanOf(({ now, before }) => (now.vx - before.vx) ** 2) - 1)).toBeLessThan(0.15);
    expect(Math.abs(meanOf(({ now, before, other }) => (now.vx - before.vx) * other))).toBeLessThan(0.1);
  });
});

describe('drag', () => {
  test.each([0.5, 30, 5000])('of %d kg/s stops a body after m v / c', async (coefficient) => {
    const find = await outcome({
      seconds: 30,
      forces: `<Drag coefficient="${coefficient}"/>`,
      initial: ball(1, 'vx="10"'),
    });
    expect((find(1).x * coefficient) / 10).toBeCloseTo(1, 2);
  });

  test('lets a spring creep back at k / c', async () => {
    const initial = [ball(1, 'x="3"', 0.1), '<Spring a="1" anchorB="0 0" restLength="2" stiffness="1000"/>'];
    const [fast, slow] = [-500 - Math.sqrt(249_000), -500 + Math.sqrt(249_000)];
    const find = await outcome({ forces: '<Drag coefficient="1000"/>', initial });
    expect(find(1).x - 2).toBeCloseTo((fast / (fast - slow)) * Math.exp(slow), 3);
  });

  test('acts on a ball from the instant at which it is struck', async () => {
    const initial = [ball(1, `vx="4" ${ELASTIC}`), ball(2, `x="2.03" ${ELASTIC}`)];
    const find = await outcome({ seconds: 5, forces: '<Drag coefficient="1" exponent="0"/>', initial });
    expect([find(1).x, find(2).x]).toEqual([expect.closeTo(1.03, 3), expect.closeTo(9, 3)]);
  });
});

test('a mass on a spring keeps its energy as it bounces off the floor', async () => {
  const initial = [FLOOR, ball(1, `y="3" ${ELASTIC}`), '<Spring a="1" anchorB="0 -1" restLength="1" stiffness="30"/>'];
  const { y, vy } = (await outcome({ seconds: 10, initial }))(1);
  expect((15 * y * y + (vy * vy) / 2) / 135).toBeCloseTo(1, 2);
});

describe('a rate', () => {
  test('that is far faster than the step follows its equilibrium', async () => {
    const find = await outcome(decaying('2000 * (Math.cos(Sim.time) - this.q)'));
    expect(find(1).q).toBeCloseTo((2000 * (2000 * Math.cos(1) + Math.sin(1))) / (2000 ** 2 + 1), 5);
  });

  test('that needs more than a thousand parts stops the run at its line', async () => {
    const { message, source } = await faultOf(partsOf(decaying('-1e7 * this.q')));
    expect([message, source]).toEqual([expect.stringMatching(/too stiff.*would do/), expect.stringMatching(/^<Rate/)]);
  });

  test('of its mass takes a rocket to the speed of Tsiolkovsky', async () => {
    const types = typeWith('<Rate property="m" expr="-4"/>');
    const find = await outcome({ seconds: 2, types, forces: '<Force fx="400"/>', initial: body(1, 'm="10"', 'Rated') });
    expect(find(1).vx).toBeCloseTo(100 * Math.log(5), 3);
  });

  test('that reads the motion and steers it makes one system with it', async () => {
    const types = typeWith('<Rate property="q" expr="-25 * this.vx"/>');
    const find = await outcome({ seconds: 3, types, forces: '<Force fx="body.q"/>', initial: body(1, '', 'Rated') });
    expect([find(1).q, find(1).vx]).toEqual([expect.closeTo(Math.cos(15), 4), expect.closeTo(Math.sin(15) / 5, 4)]);
  });

  test.each([
    ['its acceleration', 'ax', '6', 'NORMAL'],
    ['the velocity of a kinematic body', 'vx', '6 * Sim.time', 'KINEMATIC'],
  ])('of %s moves it by t cubed', async (_, property, expr, physicsType) => {
    const types = typeWith(
      `<Rate property="${property}" expr="${expr}"/>`,
      undefined,
      `radius="1" physicsType="${physicsType}"`,
    );
    const find = await outcome({ seconds: 2, types, initial: body(1, '', 'Rated') });
    expect([find(1).x, find(1).vx]).toEqual([expect.closeTo(8, 6), expect.closeTo(12, 6)]);
  });

  test('sums the height of a thrown ball', async () => {
    const types = typeWith('<Rate property="q" expr="this.y"/>');
    const find = await outcome({ gravity: G, types, initial: body(1, 'vy="8"', 'Rated') });
    expect(find(1).q).toBeCloseTo(1 + 4 - G / 6, 9);
  });
});
