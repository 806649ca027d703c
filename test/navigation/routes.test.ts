// Routes, paths and nearest points against geometry.
import fc from 'fast-check';
import { problemsOf, eachStep } from '../support/scenario.ts';
import { PLANE, TYPES, answers, body, box, expectWithin } from '../support/worlds.ts';

const route = (clearance = 0, space = PLANE) => [space, `<Route name="out" to="Exit" clearance="${clearance}"/>`];
const distanceFrom = async (x, y, parts) => (await answers(parts, `say(Route.out.distance(at(${x}, ${y})))`))[0];

/** Among upright boxes that do not touch, by Floyd and Warshall over all their corners. */
function shortestAmong(boxes, from, to) {
  const corners = boxes.flatMap(([x, y, w, h]) =>
    [-1, 1].flatMap((a) => [-1, 1].map((b) => [x + (a * w) / 2, y + (b * h) / 2])),
  );
  const points = [from, to, ...corners];
  const enters = (a, b, each) => {
    const spans = [0, 1].map((axis) =>
      [-1, 1]
        .map((side) => (each[axis] + side * (each[axis + 2] / 2 - 1e-9) - a[axis]) / (b[axis] - a[axis]))
        .sort((p, q) => p - q),
    );
    return Math.max(0, spans[0][0], spans[1][0]) < Math.min(1, spans[0][1], spans[1][1]);
  };
  const lengths = points.map((a) =>
    points.map((b) => (boxes.some((each) => enters(a, b, each)) ? Infinity : Math.hypot(a[0] - b[0], a[1] - b[1]))),
  );
  for (const via of points.keys())
    for (const row of lengths)
      for (const end of points.keys()) row[end] = Math.min(row[end], row[via] + lengths[via][end]);
  return lengths[0][1];
}

test('among random boxes, a route and a path are as long as the shortest way', async () => {
  const side = fc.integer({ min: 1, max: 99 }).map((tenths) => tenths / 10);
  for (const sizes of fc.sample(fc.array(fc.tuple(side, side), { minLength: 9, maxLength: 9 }), {
    seed: 1,
    numRuns: 6,
  })) {
    const boxes = sizes.map((size, index) => [10 + 10 * (index % 3), 10 + 10 * Math.floor(index / 3), ...size]);
    const initial = [...boxes.map((each) => box('Wall', ...each)), body('Exit', 38, 31)];
    const [[distance, path]] = await answers(
      { space: route(), initial },
      'say([Route.out.distance(at(2, 9)), Space.path(at(2, 9), at(38, 31))])',
    );
    const legs = path.map(({ x, y }, index) =>
      Math.hypot(x - (path[index - 1]?.x ?? 2), y - (path[index - 1]?.y ?? 9)),
    );
    expect(distance).toBeCloseTo(shortestAmong(boxes, [2, 9], [38, 31]), 4);
    expect(legs.reduce((sum, leg) => sum + leg)).toBeCloseTo(distance, 4);
  }
});

test.each([0, 1.5])('round a disc with a clearance of %f, the way is two tangents and an arc', async (clearance) => {
  const radius = 4 + clearance;
  const initial = [body('Wall', 20, 20, 'radius="4"'), body('Exit', 26, 20)];
  const expected = 2 * Math.sqrt(36 - radius ** 2) + 2 * radius * Math.asin(radius / 6);
  expectWithin(1.4, await distanceFrom(14, 20, { space: route(clearance), initial }), expected);
});

test.each([
  [4, 0],
  [1, 3],
  [3.5, 0.6],
])(
  'from all along the edge of a disc of %f with a clearance of %f, the way leads on round it',
  async (radius, clearance) => {
    const [found] = await answers(
      { space: route(clearance), initial: [body('Wall', 20, 20, `radius="${radius}"`), body('Exit', 28, 20)] },
      `say(Array.from({ length: 90 }, (_, i) => ((85 + i) * Math.PI) / 180).map((angle) => at(20 + 4.001 * Math.cos(angle), 20 + 4.001 * Math.sin(angle)))
       .map((place) => [Route.out.distance(place), Route.out.direction(place)]))`,
    );
    const reach = radius + clearance;
    found.forEach(([distance, direction], index) => {
      const angle = ((85 + index) * Math.PI) / 180;
      expectWithin(2, distance, reach * (angle - Math.acos(reach / 8)) + Math.sqrt(64 - reach ** 2));
      expect(Math.sin(angle - (direction * Math.PI) / 180)).toBeGreaterThan(0);
    });
  },
);

test.each([
  [0.49, 19.5],
  [0.5, 19.5],
  [0.51, Infinity],
])('through a door of 1, with a clearance of %f, the distance is %f', async (clearance, expected) => {
  const initial = [box('Wall', 20, 9.75, 1, 19.5), box('Wall', 20, 30.25, 1, 19.5), box('Exit', 30, 20, 1, 1)];
  expect(await distanceFrom(10, 20, { space: route(clearance), initial })).toBeCloseTo(expected, 5);
});

test('no way leads between walls that touch, along a border, or out of a wall, but one leads away from its face', async () => {
  const initial = [box('Wall', 20, 10, 1, 20), box('Wall', 21, 30, 1, 20), box('Exit', 30, 20, 1, 1)];
  const ask =
    'say([at(10, 20), at(10, 0), at(21, 30), at(30, 20), at(21.6, 25)].map((p) => [Route.out.distance(p), Route.out.direction(p)])); say(Space.path(at(10, 20), at(30, 20)))';
  for (const clearance of [0, 0.5]) {
    const [found, path] = await answers({ space: route(clearance), initial }, ask);
    expect([...found.slice(0, 4), path]).toEqual([...Array(3).fill([Infinity, null]), [0, null], null]);
    expectWithin(2, found[4][0], Math.hypot(7.9, 4.5));
  }
});

test('it leads to the part of a target that can be reached, and to one that lies on a wall', async () => {
  const halfCovered = [box('Wall', 29, 15, 4, 20), box('Exit', 30, 20, 1, 20)];
  expect(await distanceFrom(27, 22, { space: route(), initial: halfCovered })).toBeCloseTo(3 + 2.5, 4);
  const sign = [box('Wall', 30, 20, 0.2, 40), box('Exit', 29.85, 20, 0.1, 1)];
  expect(await distanceFrom(10, 20, { space: route(0.3), initial: sign })).toBeCloseTo(19.8, 4);
  expect(await distanceFrom(35, 20, { space: route(0.3), initial: sign })).toBe(Infinity);
});

test('it follows at once whatever rules do to walls and targets', async () => {
  const round = (half) => 2 * Math.hypot(10, half);
  const changes = [
    ['', round(5)],
    ['wall.rotZ = 90', 20],
    ['wall.rotZ = 0; wall.height = 20', round(10)],
    ['wall.y = 28', round(2)],
    ['wall.sensor = true', 20],
    ['wall.sensor = false', round(2)],
    ["wall.physicsType = 'NORMAL'", 20],
    ["const made = Sim.create('Wall', { x: 20, y: 20, width: 0.001, height: 6 })", round(3)],
    ['Sim.destroy(made); Sim.get(2).x = 35', 25],
    ["Sim.create('Exit', { x: 10, y: 27, radius: 1 })", 6],
    ["Sim.all('Exit').forEach((each) => Sim.destroy(each))", Infinity],
  ];
  const found = await answers(
    { space: route(), initial: [box('Wall', 20, 20, 0.001, 10, 'id="1"'), body('Exit', 30, 20, 'id="2"')] },
    `const wall = Sim.get(1); ${changes.map(([change]) => `${change}; say(Route.out.distance(at(10, 20)));`).join('\n')}`,
  );
  expect(found).toEqual(changes.map(([, length]) => expect.closeTo(length, 2)));
});

test('it follows a target that the physics moves', async () => {
  const initial = body('Exit', 20, 20, 'physicsType="KINEMATIC" vx="2" radius="1"');
  const found = await answers({ steps: 2, space: route(), initial }, 'say(Route.out.distance(at(10, 20)))');
  expect(found).toEqual([11, 13].map((length) => expect.closeTo(length, 9)));
});

test('on a torus, the way leads across the seam, and round a wall that lies on it', async () => {
  const [[distance, direction, path]] = await answers(
    { geometry: 'Toroidal', space: route(), initial: [box('Wall', 0, 21, 2, 8), body('Exit', 35, 20)] },
    'say([Route.out.distance(at(5, 20)), Route.out.direction(at(5, 20)), Space.path(at(5, 20), at(35, 20))])',
  );
  expect(distance).toBeCloseTo(12, 4);
  expect(direction).toBeCloseTo((Math.atan2(-3, -4) * 180) / Math.PI, 3);
  expect(path).toEqual([
    { x: 1, y: 17 },
    { x: 39, y: 17 },
    { x: 35, y: 20 },
  ]);
});

test('on a grid, steps in its direction lead through a maze, and never into a wall', async () => {
  const places = await answers(
    {
      steps: 40,
      space: route(0, '<TwoDimensionalGrid xMax="9" yMax="9"/>'),
      types: ['Wall', 'Exit', 'Rat'].map((name) => `<PhysicalObjectType name="${name}"/>`),
      initial: [
        '<Walls type="Wall" points="3,1 3,8"/><Walls type="Wall" points="5,9 7,2"/>',
        body('Exit', 9, 9),
        body('Rat', 1, 1, 'id="1"'),
      ],
    },
    `const rat = Sim.get(1), direction = Route.out.direction(rat);
     if (direction !== null) { rat.rotZ = direction; rat.forward(1); }
     say([rat.x, rat.y, Space.at(rat.x, rat.y, 'Wall').length]);`,
  );
  expect(places.filter(([, , walls]) => walls > 0)).toEqual([]);
  expect(places).toEqual(
    expect.arrayContaining([
      [3, 9, 0],
      [7, 1, 0],
      [9, 9, 0],
    ]),
  );
});

test('a path keeps its clearance, and without an obstacle is just its end', async () => {
  const [path, straight] = await answers(
    { space: PLANE, initial: box('Wall', 20, 10, 2, 40) },
    'say(Space.path(at(10, 20), at(30, 20), 1)); say(Space.path(at(1, 1), at(5, 5)))',
  );
  for (const { x, y } of path.slice(0, -1)) expectWithin(2, Math.hypot(Math.max(0, Math.abs(x - 20) - 1), y - 30), 1);
  expect([path.at(-1), straight]).toEqual([{ x: 30, y: 20 }, [{ x: 5, y: 5 }]]);
});

test('the nearest point is on the nearest outline, among few bodies and among many', async () => {
  const discs = '<PhysicalObjects type="Exit" count="200" hasRandomPosition="true" radius="Random.uniform(0.1, 1)"/>';
  const [wall, other, errors] = await answers(
    { space: PLANE, initial: [box('Wall', 20, 20, 2, 2, 'id="1" rotZ="45"'), discs] },
    `const { object, ...rest } = Space.nearestPoint(at(25, 20), 'Wall');
     say({ id: object.id, ...rest });
     say(Space.nearestPoint(object, 'Wall'));
     say(Array.from({ length: 40 }, (_, i) => at(i, (7 * i) % 40)).map((p) =>
       Space.nearestPoint(p, 'Exit').distance - Math.min(...Sim.all('Exit').map((e) => Math.abs(Space.distance(p, e) - e.radius)))));`,
  );
  const near = (value) => expect.closeTo(value, 9);
  expect(wall).toEqual({ id: 1, x: near(20 + Math.SQRT2), y: near(20), distance: near(5 - Math.SQRT2) });
  expect([other, errors]).toEqual([null, Array(40).fill(near(0))]);
});

test.each([
  [{ space: [PLANE, '<Route name="out" to="Idea"/>'], types: '<ObjectType name="Idea"/>' }, /Idea has no body/],
  [{ space: route(), rules: eachStep('Route.in.distance(null)') }, /no member in/],
  [{ space: PLANE, rules: eachStep("Space.nearestPoint(null, 'Wal')") }, /no object type Wal/],
  [
    { space: '<OneDimensional xMax="9"/>', types: [], rules: eachStep('Space.path(null, null)') },
    /needs a plane or a grid/,
  ],
])('mistake %# is found before the run', async (parts, message) => {
  expect(await problemsOf({ types: TYPES, ...parts })).toMatchObject([{ message: expect.stringMatching(message) }]);
});
