// The defaults of bodies in a file without a `version`, beside those of AORSL.
import { G, ball, body, outcome, partsOf, speedOf, trace, wall } from '../support/mechanics.ts';
import { eachStep, faultOf, play, problemsOf, scenario, start } from '../support/scenario.ts';

const AORSL = 'version="0.9"';
const CLOSED = 'physics="true"';
const box = (attributes) => body(1, `width="1" height="0.5" x="10" y="0.25" ${attributes}`);

describe('the border', () => {
  test('returns a ball that is thrown at the ceiling, and halts it only in AORSL', async () => {
    const setup = { seconds: 0.5, switches: CLOSED, initial: ball(1, 'x="50" y="98" vy="10"') };
    expect((await outcome(setup))(1).vy).toBeCloseTo(-10, 9);
    expect((await outcome({ ...setup, root: AORSL }))(1).vy).toBe(0);
  });

  describe.each(['aorsim', 'p2'])('with the engine %s', (engine) => {
    const switches = (more = '') => `${CLOSED} engine="${engine}" ${more}`;

    test.each([
      ['', '', '', 1],
      ['', '', 'restitution="0.8"', 0.8],
      ['', '', 'materialType="Rubber"', 0.63],
      ['', 'borderRestitution="0.3"', 'restitution="0.8"', 0.3],
      [AORSL, 'border="bounce"', 'restitution="0.8"', 1],
    ])('<%s %s> gives a ball with <%s> the restitution %d', async (root, space, own, expected) => {
      const find = await outcome({ root, switches: switches(space), initial: ball(1, `x="50" y="2" vy="-4" ${own}`) });
      expect(find(1).vy / 4).toBeCloseTo(expected, engine === 'p2' ? 2 : 9);
    });

    test.each([
      ['', 'restitution="0"', 0],
      ['', 'friction="0.2"', 0.2],
      ['borderFriction="0.1"', 'friction="0.2"', 0.1],
      ['borderFriction="0.1"', '', 0.1],
    ])('<%s> gives a box with <%s> the friction %d', async (space, own, expected) => {
      const find = await outcome({ gravity: G, switches: switches(space), initial: box(`vx="3" ${own}`) });
      expect(find(1).vx).toBeCloseTo(3 - expected * G, engine === 'p2' ? 1 : 6);
    });

    describe.each([
      ['plane', 'shape2D="plane"'],
      ['slab', 'x="50" y="-1" width="100" height="2"'],
    ])('gives way to a %s that lies on it', (_, shape) => {
      const floor = wall(9, `${shape} friction="0.2" restitution="0.5"`);

      test('which bears a sliding box alone', async () => {
        const find = await outcome({ gravity: G, switches: switches(), initial: [floor, box('vx="3"')] });
        expect(find(1).vx).toBeCloseTo(3 - 0.2 * G, engine === 'p2' ? 1 : 6);
      });

      test('which takes the whole of an impact', async () => {
        const run = await play(partsOf({ switches: switches(), initial: [floor, ball(1, 'x="50" y="2" vy="-4"')] }));
        expect(run.object(1).vy).toBeCloseTo(2, engine === 'p2' ? 2 : 9);
        expect(run.events('CollisionStartEvent').map(({ impulse }) => impulse)).toEqual([expect.closeTo(6, 1)]);
      });
    });
  });

  test('carries a box on where a floor that lies on it ends', async () => {
    const floor = wall(9, 'x="5" y="-1" width="12" height="2" friction="0"');
    const path = await trace({ gravity: G, switches: CLOSED, initial: [floor, box('vx="3"')] }, (find) => find(1));
    for (const { y, vx } of path) expect([y, vx]).toEqual([expect.closeTo(0.25, 3), expect.closeTo(3, 3)]);
  });
});

describe('a pair with a restitution of 1', () => {
  const glancing = (attributes, root = '') =>
    outcome({ root, initial: [ball(1, `vx="4" ${attributes}`), ball(2, `x="2" y="0.5" ${attributes}`)] });

  test('has no friction, so it keeps its energy', async () => {
    const find = await glancing('restitution="1"');
    expect([speedOf(find(1)) ** 2 + speedOf(find(2)) ** 2, find(2).omegaZ]).toEqual([
      expect.closeTo(16, 9),
      expect.closeTo(0, 9),
    ]);
  });

  test.each([
    ['that is stated', 'restitution="1" friction="0.5"', ''],
    ['of AORSL', 'restitution="1"', AORSL],
  ])('keeps the friction %s', async (_, attributes, root) => {
    expect(Math.abs((await glancing(attributes, root))(2).omegaZ)).toBeGreaterThan(10);
  });
});

test('m reads as the mass that a body moves with', async () => {
  const initial = [ball(1), ball(2, 'x="5" m="0"'), wall(3, 'x="9"'), body(4, 'y="-9" shape2D="plane"')];
  const setup = { forces: '<Force fx="2 * body.m"/>', initial };
  const find = await outcome(setup);
  expect([1, 2, 3, 4].map((id) => find(id).m)).toEqual([1, 1, 0, 0]);
  expect(find(1).vx).toBeCloseTo(2, 9);
  expect((await outcome({ ...setup, root: AORSL }))(1).m).toBe(0);
});

describe('a random position', () => {
  const scattered = (count, attributes) =>
    `<PhysicalObjects type="Body" count="${count}" hasRandomPosition="true" ${attributes}/>`;
  /** The pairs that the engine's own narrowphase finds overlapping, where nothing moves. */
  async function overlapsOf(parts) {
    const space = '<TwoDimensional xMax="30" yMax="30" autoCollisionHandling="true" autoCollisionDetection="true"/>';
    return (await play(partsOf({ seconds: 0, space, ...parts }))).events('CollisionEvent').length;
  }
  const OBSTACLES = [
    wall(1, 'x="15" y="15" width="12" height="3" rotZ="30"'),
    wall(2, 'x="5" y="25" shape2D="polygon" points="-4,-4 4,-4 4,4 0,-2 -4,4"'),
    wall(3, 'y="2" shape2D="plane" rotZ="5"'),
    wall(4, 'x="25" y="20" shape2D="segment" points="0,-5 2,5"'),
    wall(5, 'curve="8 + Math.sin(x)" x0="0" x1="30"'),
  ];
  const SHAPES = [
    scattered(60, 'radius="Random.uniform(0.1, 0.8)"'),
    scattered(40, 'width="2" height="0.4" rotZ="Random.uniform(0, 360)"'),
    scattered(20, 'shape2D="capsule" width="0.5" height="1.5" rotZ="Random.uniform(0, 360)"'),
    scattered(20, 'shape2D="polygon" points="0,0 1,0 1,1 0.7,0.3" rotZ="Random.uniform(0, 360)"'),
  ];

  test.each([
    ['walls that come first', { initial: [...OBSTACLES, ...SHAPES] }],
    ['walls that come last', { initial: [...SHAPES, ...OBSTACLES] }],
    ['the seam of a torus', { geometry: 'Toroidal', initial: [wall(1, 'width="8" height="8"'), ...SHAPES] }],
    [
      'walls that a rule makes',
      {
        initial: [
          ...SHAPES,
          `<InitializationRule name="Maze"><Code>Sim.create('Wall', { x: 9, y: 9, radius: 6 })</Code></InitializationRule>`,
        ],
      },
    ],
  ])('is clear of all shapes, with %s', async (_, parts) => {
    expect(await overlapsOf(parts)).toBe(0);
    expect(await overlapsOf({ ...parts, root: AORSL })).toBeGreaterThan(5);
  });

  test('lies wholly inside the borders, also for a body that a rule creates', async () => {
    const rules = eachStep(`for (let n = 0; n < 100; n++) Sim.create('Body', { radius: 3, hasRandomPosition: true })`);
    const balls = (await play(partsOf({ seconds: 0, switches: CLOSED, rules }))).sim.objects();
    expect(balls.filter(({ x, y }) => Math.min(x, y) >= 3 && Math.max(x, y) <= 97)).toHaveLength(100);
    expect(balls.filter((a) => balls.some((b) => a !== b && Math.hypot(a.x - b.x, a.y - b.y) < 6))).toEqual([]);
  });

  test('is free on lanes too', async () => {
    const space = '<OneDimensional xMax="100" multiplicity="2" physics="true"/>';
    const cars = (
      await start({ space, types: '<PhysicalObjectType name="Body"/>', initial: scattered(25, 'width="4"') })
    ).sim.objects();
    expect(cars.filter((a) => cars.some((b) => a !== b && a.y === b.y && Math.abs(a.x - b.x) < 4))).toEqual([]);
  });

  test('keeps only the centre of a sensor outside of walls', async () => {
    const initial = [wall(1, 'x="40" y="50" width="80" height="100"'), scattered(30, 'radius="40" sensor="true"')];
    const [, ...zones] = (await start(partsOf({ switches: CLOSED, initial }))).sim.objects();
    expect(zones.filter(({ x }) => x > 80)).toHaveLength(30);
  });

  test('is an error at its line where no room is left', async () => {
    const fault = await faultOf(partsOf({ switches: CLOSED, initial: scattered(5, 'radius="30"') }));
    expect(fault).toMatchObject({ code: 'no-room', source: expect.stringMatching(/^<PhysicalObjects/) });
  });
});

describe('a body that starts inside an immovable one', () => {
  const BLOCK = wall(1, 'x="50" y="50" width="30" height="10" rotZ="90"');
  const BALL = ball(2, 'x="52" y="60"');
  /** The code and the line of each warning. */
  const named = async (parts) => {
    const lines = scenario(parts).split('\n');
    const { warnings } = (await start(parts)).sim;
    return warnings.map(({ code, line }) => [code, lines[line - 1].trim()]);
  };
  const namedIn = (initial, more) => named(partsOf({ switches: CLOSED, initial, ...more }));
  const sprinkled = (size) =>
    `<PhysicalObjects type="Body" count="400" ${size} x="Random.uniform(0, 100)" y="Random.uniform(0, 100)"/>`;

  test.each([
    [BLOCK, BALL],
    [BLOCK, sprinkled('radius="0.5"')],
    [BLOCK, sprinkled('')],
    [wall(1, 'x="50" y="50" radius="20"'), body(2, 'x="50" y="50" width="1" height="1"')],
    [wall(1, 'x="50" y="50" shape2D="polygon" points="0,0 20,0 20,5 5,5 5,20 0,20"'), BALL],
    [body(1, 'y="70" shape2D="plane"'), BALL],
  ])('is named at its line, whichever comes first: %s %s', async (obstacle, buried) => {
    expect(await namedIn([obstacle, buried])).toEqual([['starts-inside', buried]]);
    expect(await namedIn([buried, obstacle])).toEqual([['starts-inside', buried]]);
  });

  test('is put out if it has a size', async () => {
    const find = await outcome({ seconds: 5, switches: CLOSED, initial: [BLOCK, BALL] });
    expect(find(2).x).toBeGreaterThan(55);
  });

  test('is named on lanes too', async () => {
    const space = '<OneDimensional xMax="100" multiplicity="2" physics="true"/>';
    const cars = [body(2, 'x="52" y="1" width="2"'), body(3, 'x="52" y="2" width="2"')];
    const initial = [body(1, 'x="50" y="1" width="20" physicsType="INFINITE_MASS"'), ...cars];
    expect(await named({ space, types: '<PhysicalObjectType name="Body"/>', initial })).toEqual([
      ['starts-inside', cars[0]],
    ]);
  });

  test.each([
    ['beside it', ball(2, 'x="60" y="52"')],
    ['on its outline', body(2, 'x="55" y="50"')],
    ['on another layer', ball(2, 'x="52" y="60" layer="1"')],
    ['a sensor', ball(2, 'x="52" y="60" sensor="true"')],
    ['immovable too', wall(2, 'x="52" y="60" radius="1"')],
    ['joined to it', `${BALL}<Pivot a="1" b="2" at="52 60"/>`],
    ['around it', body(2, 'x="50" y="50" shape2D="polygon" points="-9,-19 9,-19 9,9 7,9 7,-17 -7,-17 -7,9 -9,9"')],
  ])('is not one that is %s', async (_, other) => {
    expect(await namedIn([BLOCK, other])).toEqual([]);
  });

  test('passes in AORSL', async () => {
    expect(await namedIn([BLOCK, BALL], { root: AORSL })).toEqual([]);
  });
});

describe('a colour', () => {
  const colorOf = async (color, root = '') =>
    (await start(partsOf({ root, initial: ball(1, `color="${color}"`) }))).object(1).color;

  test.each([
    'tomato',
    'Red',
    '#0af',
    'rgb(1 2 3 / 50%)',
    'hsl(120, 50%, 50%)',
    'oklch(0.7 0.1 200)',
    'transparent',
    'currentColor',
    'color-mix(in srgb, red, blue)',
    '',
  ])('%j is one', async (color) => expect(await colorOf(color)).toBe(color));

  test('is otherwise an expression, on types, instances, slots and connectors', async () => {
    const types = `<PhysicalObjectType name="Dot" color="Global.ink"/>`;
    const initial = [
      body(1, '', 'Dot'),
      ball(2, `x="5" color="1 > 2 ? 'red' : 'blue'"`),
      '<PhysicalObject type="Body" id="3"><Slot property="color" value="`hsl(${2 * 60} 50% 50%)`"/></PhysicalObject>',
      '<Rod id="4" a="1" b="2" color="Global.ink"/>',
    ];
    const globals = '<GlobalVariable name="ink" dataType="String" initialValue="teal"/>';
    const { sim } = await start(partsOf({ types, initial, globals }));
    expect(sim.objects().map(({ color }) => color)).toEqual(['teal', 'blue', 'hsl(120 50% 50%)', 'teal']);
    expect(await colorOf('Global.ink', AORSL)).toBe('Global.ink');
  });

  test.each([
    ['tomatoe', /tomato/],
    ['hsl(i * 10, 80%, 50%)', /backticks/],
  ])('%s is named, with a way forward', async (color, hint) => {
    const problems = await problemsOf(partsOf({ initial: ball(1, `color="${color}"`) }));
    expect(problems).toMatchObject([{ severity: 'error', hint: expect.stringMatching(hint) }]);
  });
});

test("a connector's point cannot be changed in place, where the physics would miss it", async () => {
  const rules = eachStep('Sim.get(2).anchorA[0] = 1');
  const fault = await faultOf(partsOf({ rules, initial: [ball(1), '<Rod id="2" a="1" anchorB="3 0"/>'] }));
  expect(fault.source).toMatch(/^Sim.get\(2\).anchorA/);
});
