// Walkers, a few at a time. `npm run crowds` measures crowds.
import fc from 'fast-check';
import { doing, eachStep, faultOf, play, problemsOf, rule, start } from '../support/scenario.ts';
import { PLANE, SECONDS, TYPES, box, expectRestorable, expectWithin } from '../support/worlds.ts';

const ROUTE = '<Route name="out" to="Exit"/>';
const person = (attributes = 'route="out"', content = '') =>
  `<PhysicalAgentType name="Person" radius="0.2" m="70" ${attributes}>${content}</PhysicalAgentType>`;
const walker = (id, x, y, more = '') => `<PhysicalAgent type="Person" id="${id}" x="${x}" y="${y}" ${more}/>`;
const EAST = box('Exit', 39, 20, 1, 40);
const LEAVE = rule(
  'CollisionStartEvent',
  doing("Sim.destroy(e.a); Sim.log(Sim.time); if (Sim.count('Person') === 0) Sim.stop();"),
  'typeA="Person" typeB="Exit"',
);
const world = (parts) => ({ parameters: SECONDS(0.05), space: [PLANE, ROUTE], types: [...TYPES, person()], ...parts });

test('a walker keeps its speed and faces its way, and one with an empty route or with no way stands still', async () => {
  const cage = '<Walls type="Wall" points="4,29 6,29 6,31 4,31" closed="true"/>';
  const initial = [
    EAST,
    cage,
    walker(1, 5, 5, 'rotZ="90"'),
    walker(2, 5, 10, 'walkSpeed="1 / 2"'),
    walker(3, 5, 15, 'route="" vx="1"'),
    walker(4, 5, 30),
  ];
  const { object } = await play(world({ steps: 40, initial }));
  expect([1, 2, 3, 4].map((id) => object(id).x)).toEqual([7.68, 6, 5, 5].map((x) => expect.closeTo(x, 9)));
  expect(object(1)).toMatchObject({ rotZ: 0, route: 'out', walkSpeed: 1.34, timeGap: 0.7 });
});

test('its speed is in metres a second, whatever the space unit', async () => {
  const space = ['<TwoDimensional xMax="900" yMax="900" physics="true"/>', ROUTE];
  const initial = [box('Exit', 850, 450, 10, 900), walker(1, 100, 100, 'radius="20"')];
  const { object } = await play(world({ steps: 20, space, spaceModel: 'spatialDistanceUnit="cm"', initial }));
  expect(object(1).x).toBeCloseTo(234, 6);
});

test('rules change its route, its speed and its time gap', async () => {
  const rules = eachStep(
    "if (Sim.step === 20) { Object.assign(Sim.get(1), { route: 'out', walkSpeed: 0.5 }); Sim.get(2).timeGap = 2; }",
  );
  const lane = ['<Walls type="Wall" points="1,19.65 38,19.65"/><Walls type="Wall" points="1,20.35 38,20.35"/>', EAST];
  const { object } = await play(
    world({ steps: 420, rules, initial: [...lane, walker(1, 8, 20, 'route=""'), walker(2, 3, 20)] }),
  );
  expect(object(1).x).toBeCloseTo(18, 6);
  expectWithin(1, object(1).x - object(2).x, 0.4 + 0.5 * 2);
});

test('it steps around one that stands in its way, and one that comes toward it', async () => {
  const space = [PLANE, ROUTE, '<Route name="back" to="Home"/>'];
  const types = [...TYPES, person(), '<PhysicalObjectType name="Home" physicsType="INFINITE_MASS" sensor="true"/>'];
  const initial = [
    EAST,
    box('Home', 1, 20, 1, 40),
    walker(1, 10, 10),
    walker(2, 14, 10, 'route=""'),
    walker(3, 10, 20),
    walker(4, 18, 20, 'route="back"'),
  ];
  const { object, events } = await play(world({ steps: 140, space, types, initial }));
  expect(Math.min(object(1).x, object(3).x, 28 - object(4).x)).toBeGreaterThan(18);
  expect([object(2).x, object(2).y, events('CollisionStartEvent')]).toEqual([14, 10, []]);
});

test.each([0, 0.25])('a group passes a narrow door, on a route with a clearance of %f', async (clearance) => {
  const space = [PLANE, `<Route name="out" to="Exit" clearance="${clearance}"/>`];
  const group = '<PhysicalAgents type="Person" count="6" hasRandomPosition="true" region="34 18 34.8 22"/>';
  const initial = [
    '<Walls type="Wall" points="35,0 35,19.6"/><Walls type="Wall" points="35,20.4 35,40"/>',
    EAST,
    group,
  ];
  for (let seed = 1; seed <= 8; seed++)
    expect((await play(world({ steps: 300, space, rules: LEAVE, initial }), { seed })).printed).toHaveLength(6);
});

const CORNER = [
  '<Walls type="Wall" points="1,1 13,1 13,13 11,13 11,3 1,3" closed="true" thickness="0.1"/>',
  box('Exit', 12, 12.5, 1.8, 0.5),
  '<PhysicalAgents type="Person" count="20" hasRandomPosition="true" region="5 1.3 11 2.7"/>',
];

test.each([0.05, 0.5])('twenty go round a corner in steps of %f s, and stay between its walls', async (dt) => {
  const { sim, printed } = await start(
    world({ steps: 40 / dt, parameters: SECONDS(dt), rules: LEAVE, initial: CORNER }),
  );
  const isOutside = ({ type, x, y }) =>
    type === 'Person' && !(x > 1.2 && x < 12.8 && y > 1.2 && (y < 2.95 || x > 11.05));
  while (sim.step()) expect(sim.objects().filter(isOutside)).toEqual([]);
  expect(printed).toHaveLength(20);
});

test('one that starts beside a thin wall takes the shorter way round it', async () => {
  const holds = async (foot, top, side, y) => {
    const x = 20 + side * 0.26;
    const wall = `<Walls type="Wall" points="20,${foot} 20,${top}" thickness="0.02"/>`;
    const initial = [box('Exit', 20 - side * 5, 20, 0.2, 0.2), wall, walker(1, x, y)];
    const { sim } = await play(world({ steps: 900, rules: LEAVE, initial }));
    const shortest = Math.min(...[foot, top].map((end) => Math.abs(end - y) + Math.hypot(5, end - 20)));
    expect(Math.abs(1.34 * sim.summary().steps * 0.05 - shortest)).toBeLessThan(1);
  };
  const between = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((hundredths) => hundredths / 100);
  const scenes = [between(8, 14), between(26, 32), fc.constantFrom(-1, 1), between(14, 26)];
  await fc.assert(fc.asyncProperty(...scenes, holds), { seed: 1, numRuns: 25 });
});

test('on a torus it crosses the seam, and keeps its gap across it', async () => {
  const initial = [box('Exit', 10, 20, 1, 40), walker(1, 0.2, 20, 'walkSpeed="0.1"'), walker(2, 39.4, 20)];
  const { sim, object } = await start(world({ steps: 100, geometry: 'Toroidal', initial }));
  sim.step();
  expect(object(2).vx).toBeCloseTo(0.4 / 0.7, 9);
  sim.run();
  expect(object(2).x).toBeLessThan(10);
});

test('a crowd goes on from a checkpoint', () => expectRestorable(world({ steps: 120, rules: LEAVE, initial: CORNER })));

test('subtypes walk too, and a declared property of the same name stays what it is', async () => {
  const types = [
    ...TYPES,
    person('route="out"', '<Attribute name="walkSpeed" type="Float" initialValue="2"/>'),
    '<PhysicalAgentType name="Child" superType="Person" walkSpeed="1"/>',
    '<PhysicalAgentType name="Bus" radius="1" vx="3"><Attribute name="route" type="Integer" initialValue="7"/></PhysicalAgentType>',
  ];
  const initial = [
    EAST,
    walker(1, 5, 5),
    walker(2, 5, 10).replace('Person', 'Child'),
    walker(3, 5, 20).replace('Person', 'Bus'),
  ];
  const { object } = await play(world({ steps: 20, types, initial }));
  expect([1, 2, 3].map((id) => object(id).x)).toEqual([7, 6, 8].map((x) => expect.closeTo(x, 9)));
});

test.each([
  [{ types: [...TYPES, person('route="otu"')] }, /no route otu/],
  [{ types: [...TYPES, person('route="out" walkSpeed="-1"')] }, /walkSpeed/],
  [
    { space: ['<TwoDimensional xMax="9" yMax="9" physics="false"/>', ROUTE], types: [TYPES[1], person()] },
    /needs a plane with physics/,
  ],
])('mistake %# is found before the run', async (parts, message) => {
  expect(await problemsOf(world(parts))).toMatchObject([{ message: expect.stringMatching(message) }]);
});

test.each([
  ["route = 'otu'", /no route otu, which Person 1/],
  ['walkSpeed = -1', /walkSpeed of Person 1 must be at least 0/],
])('%s is a fault at the walker', async (change, message) => {
  const fault = await faultOf(
    world({ steps: 2, initial: [EAST, walker(1, 5, 5)], rules: eachStep(`Sim.get(1).${change}`) }),
  );
  expect(fault).toMatchObject({
    message: expect.stringMatching(message),
    source: expect.stringMatching(/^<PhysicalAgent /),
  });
});
