// `Walls`, from points and from WKT, and the `region` of a random position.
import fc from 'fast-check';
import { compileFile } from '../../src/index.ts';
import { parseAreas } from '../../src/scenario/floor-plans.ts';
import { scratchFolder } from '../support/command.ts';
import { eachStep, faultOf, play, problemsOf, scenario } from '../support/scenario.ts';
import { PLANE, TYPES, answers, box } from '../support/worlds.ts';

const folder = scratchFolder();
const IS_SOLID = 'const isSolid = (x, y) => Space.raycast({ x, y }, 0, 1e-6) !== null;';

test('walls are centred on their line, flat at its ends and whole at its corners, and nothing moves them', async () => {
  const [solid, free, kinds] = await answers(
    {
      space: PLANE,
      types: '<PhysicalObjectType name="Wall" radius="3"/>',
      initial: '<Walls type="Wall" points="5,5 15,5 15,5 15,15 20,20" thickness="1"/>',
    },
    `${IS_SOLID} say([[5.01, 5.49], [15.49, 4.51], [14.51, 15.19]].map((p) => isSolid(...p)));
     say([[4.99, 5], [10, 5.51], [15.51, 4.5], [14.51, 15.25], [20.01, 20.01], [12, 12]].map((p) => isSolid(...p)));
     say(Sim.all('Wall').map((wall) => wall.physicsType));`,
  );
  expect([solid, free, kinds]).toEqual([Array(3).fill(true), Array(6).fill(false), Array(3).fill('INFINITE_MASS')]);
});

test.each([true, false])(
  'with closed="%s", there is a way out of a sharp triangle only if it is open',
  async (closed) => {
    const initial = `<Walls type="Wall" points="5,5 35,6 5,9" closed="${closed}"/>`;
    expect(await answers({ space: PLANE, initial }, 'say(Space.path(at(7, 7), at(30, 30)) === null)')).toEqual([
      closed,
    ]);
  },
);

/** With a slit that is thinner than a wall, a pointed notch, and a thin hole. */
const RINGS = [
  [
    [2, 2],
    [10, 2],
    [10, 8],
    [10.1, 8],
    [10.1, 2],
    [20, 2],
    [20, 7],
    [14, 8],
    [20, 9],
    [20, 14],
    [2, 14],
  ],
  [
    [4, 5],
    [7, 5],
    [7, 5.1],
    [4.1, 5.1],
    [4.1, 9],
    [4, 9],
  ],
];
const wkt = (rings) =>
  `POLYGON (${rings.map((ring) => `(${[...ring, ring[0]].map((p) => p.join(' ')).join(', ')})`).join(', ')})`;

function isWalkable([x, y]) {
  const crosses = ([ax, ay], [bx, by]) => ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
  return RINGS.flatMap((ring) => ring.filter((from, index) => crosses(from, ring.at(index - 1)))).length % 2 === 1;
}

function compilePlan(text, code = '') {
  folder.write('plan.wkt', text);
  folder.write(
    'plan.xml',
    scenario({
      space: PLANE,
      types: TYPES,
      rules: eachStep(code),
      initial: '<Walls type="Wall" file="plan.wkt" thickness="0.5"/>',
    }),
  );
  return compileFile(folder.path('plan.xml'));
}

test.each([
  ['as shapely writes it', wkt(RINGS)],
  [
    'as JuPedSim writes it, wound the other way',
    `\uFEFFGEOMETRYCOLLECTION (\r\n  ${wkt(RINGS.map((ring) => ring.toReversed()))}\r\n)\r\n`,
  ],
])('the walls of an area %s lie all along its outline, and outside it', async (_, text) => {
  const around = [
    [0.013, 0.021],
    [-0.021, 0.013],
    [-0.013, -0.021],
    [0.021, -0.013],
  ];
  const along = RINGS.flatMap((ring) =>
    ring.flatMap(([x, y], index) =>
      [0, 0.03, 0.5, 0.97].map((share) => [
        x + share * (ring.at(index - 1)[0] - x),
        y + share * (ring.at(index - 1)[1] - y),
      ]),
    ),
  );
  const probes = along.flatMap(([x, y]) => around.map(([dx, dy]) => [x + dx, y + dy]));
  const model = await compilePlan(text, `${IS_SOLID} Sim.log(${JSON.stringify(probes)}.map((p) => isSolid(...p)))`);
  let solid;
  model.createSimulation({ onLog: (line) => (solid = JSON.parse(line)) }).run();
  expect(probes.filter((probe, index) => solid[index] === isWalkable(probe))).toEqual([]);
});

test('a checkpoint belongs to its floor plan', async () => {
  const saved = (await compilePlan(wkt(RINGS))).createSimulation().snapshot();
  const other = await compilePlan(wkt([RINGS[0]]));
  expect(() => other.restore(saved)).toThrow(
    expect.objectContaining({ diagnostics: [expect.objectContaining({ code: 'checkpoint-foreign' })] }),
  );
});

test.each([
  ['LINESTRING (0 0, 1 1)', /no area/],
  ['POLYGON ((0 0, 4 0, 4 4, 0 4))', /its first again/],
  ['POLYGON ((0 0, 4 4, 4 0, 0 4, 0 0))', /crosses itself/],
  [`${wkt(RINGS)}\n${wkt(RINGS)}`, /one whole geometry/],
  ['POLYGON EMPTY', /in WKT/],
])('%s is refused', (text, message) => expect(compilePlan(text)).rejects.toThrow(message));

test('WKT is read as it was written, and what is cut short is refused', () => {
  const coordinate = fc.double({ min: -1e6, max: 1e6, noNaN: true }).map((value) => value + 0);
  const rings = fc.array(fc.array(fc.tuple(coordinate, coordinate), { minLength: 3 }), { minLength: 1, maxLength: 3 });
  const holds = (area, cut) => {
    expect(parseAreas(wkt(area))).toEqual([area]);
    expect(() => parseAreas(wkt(area).slice(0, cut % wkt(area).length))).toThrow(/WKT|ring/);
  };
  fc.assert(fc.property(rings, fc.nat(), holds), { seed: 1, numRuns: 200 });
});

test.each([
  ['<Walls type="Wall"/>', /needs points or file/],
  ['<Walls type="Wall" points="1,1 1,1"/>', /two different points/],
  ['<Walls type="Wall" file="missing.wkt"/>', /missing.wkt cannot be read/],
  ['<Walls type="Physical" points="1,1 2,2"/>', /built in/],
  ['<PhysicalObject type="Wall" region="1 1 2 2"/>', /bounds a random position/],
  ['<PhysicalObject type="Wall" hasRandomPosition="true" region="1 1 2"/>', /4 numbers/],
])('%s is refused', async (initial, message) => {
  expect(await problemsOf({ space: PLANE, types: TYPES, initial })).toMatchObject([
    { message: expect.stringMatching(message) },
  ]);
});

describe('a region', () => {
  const types = [...TYPES, '<PhysicalObjectType name="Ball" radius="0.1"/>'];
  const balls = (count, region) =>
    `<PhysicalObjects type="Ball" count="${count}" hasRandomPosition="true" region="${region}"/>`;
  const placesIn = async (parts) =>
    (await play({ types, parameters: 'stepDuration="1" timeUnit="ms"', ...parts })).sim
      .objects()
      .filter(({ type }) => type === 'Ball');

  test('bounds a free place, also where a later wall takes the first one, and in Sim.create', async () => {
    const rules = eachStep("Sim.create('Ball', { hasRandomPosition: true, region: [5, 6, 9, 8] })");
    const places = await placesIn({
      space: PLANE,
      rules,
      initial: [balls(30, '[5, 6, 3 * 3, 8]'), box('Wall', 6, 7, 2, 4)],
    });
    expect(places.filter(({ x, y }) => x >= 7.1 && x <= 9 && y >= 6 && y <= 8)).toHaveLength(31);
  });

  test('on a grid has the cells on its edges too', async () => {
    const space = '<TwoDimensionalGrid xMax="9" yMax="9" gridCellMaxOccupancy="1"/>';
    const places = await placesIn({ space, types: '<PhysicalObjectType name="Ball"/>', initial: balls(6, '2 3 4 4') });
    expect(places.map(({ x, y }) => `${x}${y}`).sort()).toEqual(['23', '24', '33', '34', '43', '44']);
  });

  test.each([
    [balls(1, '50 50 60 60'), /no place inside the space/],
    [balls(2, '1 1 1.1 1.1'), /No free place/],
  ])('%s is a fault', async (initial, message) => {
    expect((await faultOf({ space: PLANE, types, initial })).message).toMatch(message);
  });
});
