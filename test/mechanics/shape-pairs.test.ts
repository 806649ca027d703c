import { ball, body, FLOOR, G, outcome, partsOf, speedOf, trace, wall } from '../support/mechanics.ts';
import { play, start } from '../support/scenario.ts';

/** Each is 1 high, and centred on its position. */
const MOVABLE = Object.entries({
  circle: 'radius="0.5"',
  rectangle: 'width="1.6" height="1"',
  'concave polygon': 'shape2D="polygon" points="-1,-0.5 1,-0.5 0.5,0 1,0.5 -1,0.5 -0.5,0"',
  capsule: 'shape2D="capsule" width="2" height="1"',
  'upright capsule': 'shape2D="capsule" width="0.6" height="1"',
});
/** The top of each is at y = 0. */
const FIXED = Object.entries({
  ...Object.fromEntries(MOVABLE.map(([name, shape]) => [name, `${shape} y="-0.5"`])),
  plane: 'shape2D="plane"',
  segment: 'shape2D="segment" points="-3,0 3,0"',
  'end of a segment': 'shape2D="segment" points="0,0 0,-3"',
  'flat curve': 'curve="0" x0="-3" x1="3"',
  'crest of a curve': 'curve="-0.2 * x * x" x0="-3" x1="3"',
  'kink of a curve': 'curve="-Math.abs(x)" x0="-3" x1="2.9"',
});

const pairs = (firsts, seconds) =>
  firsts.flatMap((first) => seconds.map((second) => [first[0], second[0], first[1], second[1]]));

describe('every pair of shapes', () => {
  test.each(pairs(MOVABLE, MOVABLE))('a %s gives its speed to a %s', async (_a, _b, first, second) => {
    const initial = [body(1, `${first} y="2.003" vy="-4" restitution="1"`), body(2, second)];
    const { object, events } = await play(partsOf({ seconds: 0.5, initial }));
    expect([object(1).vy, object(2).vy]).toEqual([expect.closeTo(0, 6), expect.closeTo(-4, 6)]);
    expect(events('CollisionStartEvent')).toHaveLength(1);
  });

  test.each(pairs(MOVABLE, FIXED))(
    'a %s rests on a fixed %s, and never shoots through',
    async (_a, _b, shape, ground) => {
      const initial = (motion) => [wall(2, ground), body(1, `${shape} ${motion} restitution="0" fixedRotation="true"`)];
      const dropped = await outcome({ ms: 10, gravity: G, initial: initial('y="1"') });
      expect([dropped(1).y, speedOf(dropped(1))]).toEqual([expect.closeTo(0.5, 2), expect.closeTo(0, 6)]);
      const shot = await outcome({ ms: 10, initial: initial('y="7" vy="-900"') });
      expect(shot(1).y).toBeCloseTo(0.5, 1);
    },
  );

  test.each(pairs(MOVABLE, FIXED.slice(0, -3)))('a %s is carried by a kinematic %s', async (_a, _b, shape, paddle) => {
    const initial = [body(2, `${paddle} vy="300"`, 'Paddle'), body(1, `${shape} y="4" restitution="0"`)];
    const find = await outcome({ seconds: 0.1, ms: 10, initial });
    expect([find(1).y, find(1).vy]).toEqual([expect.closeTo(30.5, 2), expect.closeTo(300, 6)]);
  });

  test.each(FIXED)('a ray and an eye meet a %s at its top', async (_name, shape) => {
    const types = '<PhysicalAgentType name="Eye" radius="0.1" rotZ="-90" perceptionRadius="5" perceptionAngle="10"/>';
    const statistics = '<Variable name="ray" expr="Space.raycast(Sim.get(1), -90, 5).distance"/>';
    const initial = [wall(2, shape), '<PhysicalAgent type="Eye" id="1" y="3"/>'];
    const run = await play(partsOf({ seconds: 0.002, types, statistics, initial }));
    expect(run.statistics().ray).toBeCloseTo(3, 6);
    expect(run.events('PhysicalObjectPerceptionEvent')[0].distance).toBeCloseTo(3, 6);
  });
});

describe('curves', () => {
  test('a curve tells its height, its angle and where a ball touches it', async () => {
    const expressions = ['heightAt(1)', 'angleAt(1)', 'centerAt(1, 2).x', 'centerAt(1, 2).y'];
    const statistics = expressions.map((expression, i) => `<Variable name="v${i}" expr="Sim.get(1).${expression}"/>`);
    const run = await play(
      partsOf({ seconds: 0.002, statistics, initial: wall(1, 'curve="Math.sin(x)" x0="0" x1="9"') }),
    );
    const angle = Math.atan(Math.cos(1));
    const expected = [Math.sin(1), (angle * 180) / Math.PI, 1 - 2 * Math.sin(angle), Math.sin(1) + 2 * Math.cos(angle)];
    expect(Object.values(run.statistics())).toEqual(expected.map((value) => expect.closeTo(value, 4)));
  });

  test.each([
    [2.6, true],
    [2.4, false],
  ])('with the energy of a fall from %d radii, a puck keeps to a loop: %s', async (height, keeps) => {
    const halves = ['-', ''].map((sign, i) => wall(8 + i, `curve="${sign}Math.sqrt(6.25 - x * x)" x0="-2.5" x1="2.5"`));
    const initial = [...halves, ball(1, `y="-2" vx="${Math.sqrt(2 * G * 2 * height)}" friction="0"`)];
    const radii = await trace({ seconds: 4, gravity: G, initial }, (find) => Math.hypot(find(1).x, find(1).y));
    expect(Math.min(...radii) > 1.999).toBe(keeps);
    expect(Math.max(...radii)).toBeLessThan(2.005);
  });

  test('a frictionless box swings in a valley up to the height that it came from', async () => {
    const box = body(1, 'width="0.8" height="0.4" x="-2.9" y="1.081" rotZ="-31" friction="0" restitution="0"');
    const initial = [wall(9, 'curve="0.1 * x * x" x0="-5" x1="5"'), box];
    const heights = await trace({ seconds: 15, ms: 5, gravity: G, initial }, (find) => find(1).y);
    expect(Math.max(...heights.slice(-600))).toBeCloseTo(Math.max(...heights.slice(300, 900)), 2);
  });

  test('a ball rolls from a ramp over segments and tiles without a hop', async () => {
    const segments = [0, 1].map((i) => wall(2 + i, `shape2D="segment" points="${2 * i},0 ${2 * i + 2},0"`));
    const ground = [
      wall(9, 'curve="0.2 * x * x" x0="-5" x1="0"'),
      ...segments,
      wall(4, 'x="24" y="-1" width="40" height="2"'),
    ];
    const initial = [...ground, ball(1, 'x="Sim.get(9).centerAt(-4, 0.5).x" y="Sim.get(9).centerAt(-4, 0.5).y"')];
    const path = (await trace({ seconds: 3, gravity: G, initial }, (find) => find(1))).filter(({ x }) => x > 0.5);
    expect(Math.max(...path.map(({ vy }) => Math.abs(vy)))).toBeLessThan(0.03);
    expect(path.at(-1).vx).toBeCloseTo(Math.sqrt((4 / 3) * G * (2.7 + 0.5 / Math.hypot(1, 1.6))), 2);
  });

  test('a ball settles on both sides of a V', async () => {
    const initial = [wall(9, 'curve="Math.abs(x)" x0="-3" x1="4"'), ball(1, 'x="1" y="3" restitution="0"')];
    const { x, y } = (await outcome({ seconds: 5, ms: 10, gravity: G, initial }))(1);
    expect([x, y]).toEqual([expect.closeTo(0, 2), expect.closeTo(Math.SQRT1_2, 2)]);
  });
});

describe('sensors, layers and caps', () => {
  test('a bullet that crosses a thin sensor within a step is reported once, and flies on', async () => {
    const initial = [wall(2, 'shape2D="segment" points="7,-1 7,1" sensor="true"'), ball(1, 'vx="500"', 0.05)];
    const { object, events } = await play(partsOf({ seconds: 0.1, ms: 10, initial }));
    expect(events('CollisionStartEvent')).toMatchObject([{ step: 2, x: expect.closeTo(7), impulse: 0 }]);
    expect([object(1).x, events('CollisionEndEvent').length]).toEqual([expect.closeTo(50, 12), 1]);
  });

  test('a kinematic body passes through a wall, which reports it', async () => {
    const initial = [wall(2, 'x="3" width="1" height="1"'), body(1, 'radius="0.5" vx="6"', 'Paddle')];
    const { object, events } = await play(partsOf({ gravity: G, initial }));
    expect(object(1)).toMatchObject({ x: expect.closeTo(6, 9), y: 0 });
    expect(events('CollisionStartEvent')).toHaveLength(1);
  });

  test('a body falls through its floor once a rule changes its layer', async () => {
    const rules =
      '<EnvironmentRule name="Drop"><ON-EACH-SIMULATION-STEP/><DO><Code>if (Sim.time >= 1) Sim.get(1).layer = 2</Code></DO></EnvironmentRule>';
    const { sim, object } = await start(
      partsOf({ seconds: 2, gravity: G, rules, initial: [FLOOR, ball(1, 'y="0.5"')] }),
    );
    sim.run();
    expect(object(1).vy).toBeCloseTo(-G, 9);
  });

  test('maxSpeed caps the speed and keeps the direction', async () => {
    const find = await outcome({ initial: ball(1, 'ax="30" ay="40" maxSpeed="5"') });
    expect([find(1).vx, find(1).vy]).toEqual([expect.closeTo(3, 9), expect.closeTo(4, 9)]);
  });

  test('an agent that is solid to what it perceives passes through what is hidden from it', async () => {
    const speedAfter = async (occlusion) => {
      const types = `<PhysicalAgentType name="Ghost" radius="1" vx="2" restitution="0" perceptionRadius="5"
        perceives="Wall" collidesWith="perceived" occlusion="${occlusion}"/>`;
      const screen = body(3, 'width="0.1" height="1" x="0.5" vx="2"', 'Paddle');
      const initial = ['<PhysicalAgent type="Ghost" id="1"/>', wall(2, 'x="3" width="1" height="1"'), screen];
      return (await outcome({ seconds: 0.9, types, initial }))(1).vx;
    };
    expect([await speedAfter(false), await speedAfter(true)]).toEqual([expect.closeTo(0), 2]);
  });
});
