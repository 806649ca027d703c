import fc from 'fast-check';
import { runOf } from '../../src/aor/simulation.ts';
import { compile } from '../../src/index.ts';
import { faultOf, eachStep, printedBy, scenario, start } from '../support/scenario.ts';

const [WIDTH, HEIGHT] = [23, 11];
const SPACES = {
  plane: `<TwoDimensional xMax="${WIDTH}" yMax="${HEIGHT}"/>`,
  grid: `<TwoDimensionalGrid xMax="${WIDTH}" yMax="${HEIGHT}"/>`,
};
const TYPES = [
  '<PhysicalObjectType name="Ant"/>',
  '<PhysicalObjectType name="Queen" superType="Ant"/>',
  '<PhysicalObjectType name="Leaf"/>',
];

// Halves put many centres exactly on the edge of a radius, and a third of the points lie outside the space.
const coordinate = (length, kind) =>
  fc
    .integer({ min: (-length / 2) | 0, max: (2.5 * length) | 0 })
    .map((half) => (kind === 'grid' ? half >> 1 : half / 2));
const actions = (kind) =>
  fc.array(
    fc.record({
      verb: fc.constantFrom('create', 'create', 'move', 'setX', 'destroy', 'ask', 'ask'),
      type: fc.constantFrom('Ant', 'Queen', 'Leaf'),
      pick: fc.nat(),
      x: coordinate(WIDTH, kind),
      y: coordinate(HEIGHT, kind),
      radius: fc.constantFrom(0, 0.5, 1, 2, 2.5, 5, 9, 40, Infinity),
    }),
    { minLength: 40, maxLength: 250, size: 'max' },
  );

describe.each([
  ['plane', 'Euclidean'],
  ['plane', 'Toroidal'],
  ['grid', 'Euclidean'],
  ['grid', 'Toroidal'],
])('on a %s that is %s', (kind, geometry) => {
  const gap = (delta, length) =>
    geometry === 'Toroidal'
      ? Math.min(...[-2, -1, 0, 1, 2].map((laps) => Math.abs(delta + laps * length)))
      : Math.abs(delta);
  const gaps = (a, b) => [gap(b.x - a.x, WIDTH), gap(b.y - a.y, HEIGHT)];
  const squared = (a, b) => gaps(a, b).reduce((sum, each) => sum + each * each, 0);
  const isWithin = (a, b, radius) =>
    kind === 'grid' ? Math.max(...gaps(a, b)) <= radius : squared(a, b) <= radius * radius;
  const ids = (objects) => objects.map((object) => object.id).sort();

  test('near and nearest agree with a look at every object, amid births, moves and deaths', async () => {
    const { model } = await start({ space: SPACES[kind], geometry, types: TYPES });
    const holds = (steps) => {
      const { sim, space } = runOf(model.createSimulation());
      for (const { verb, type, pick, x, y, radius } of steps) {
        const object = sim.all()[pick % sim.count()];
        if (verb === 'create' || !object) sim.create(type, { x, y });
        else if (verb === 'move') object.moveTo(x, y);
        else if (verb === 'setX') object.x = x;
        else if (verb === 'destroy') sim.destroy(object);
        else {
          const [centre, wanted] = [pick % 2 ? object : { x, y }, pick % 3 ? type : undefined];
          const others = sim.all(wanted).filter((other) => other !== centre);
          expect(ids(space.near(centre, radius, wanted))).toEqual(
            ids(others.filter((other) => isWithin(centre, other, radius))),
          );
          if (kind === 'grid') {
            const here = sim.all(wanted).filter((other) => isWithin(centre, other, 0));
            expect(space.at(centre.x, centre.y, wanted).map(({ id }) => id)).toEqual(here.map(({ id }) => id));
          }
          const least = Math.min(...others.map((other) => squared(centre, other)));
          const nearest = others.filter((other) => squared(centre, other) === least).map(({ id }) => id);
          expect(nearest.length > 0 ? nearest : [undefined]).toContain(space.nearest(centre, wanted)?.id);
        }
      }
    };
    fc.assert(fc.property(actions(kind), holds), { seed: 5, numRuns: 40 });
  });
});

test('the order of neighbours depends on where they are, and not on how they got there or on earlier searches', async () => {
  const { model } = await start({ space: SPACES.plane, types: TYPES });
  const spot = (index) => ({ x: (index * 7.3) % WIDTH, y: (index * 3.1) % HEIGHT });
  const orderAfter = (hasHistory) => {
    const { sim, space } = runOf(model.createSimulation());
    const ants = Array.from({ length: 200 }, (_, index) => sim.create('Ant', spot(hasHistory ? 200 - index : index)));
    if (hasHistory) for (const radius of [0.1, 3, 20]) space.near(ants[0], radius);
    if (hasHistory) for (const [index, ant] of [...ants.entries()].reverse()) Object.assign(ant, spot(index));
    return space.near({ x: 10, y: 5 }, 3).map(({ id }) => id);
  };
  expect(orderAfter(false).length).toBeGreaterThan(10);
  expect(orderAfter(true)).toEqual(orderAfter(false));
});

test.each(['Euclidean', 'Toroidal'])(
  'on a %s plane, near agrees with distance to the last bit, and a body outside changes no order',
  async (geometry) => {
    const { sim, space } = runOf((await start({ space: SPACES.plane, geometry, types: TYPES })).sim);
    const ants = Array.from({ length: 120 }, (_, i) =>
      sim.create('Ant', { x: (i * 7.31) % WIDTH, y: (i * 3.17) % HEIGHT }),
    );
    const questions = ants.slice(0, 12).flatMap((ant) => ants.map((other) => [ant, space.distance(ant, other)]));
    const answers = () => questions.map(([ant, radius]) => space.near(ant, radius, 'Ant').map(({ id }) => id));
    const within = ([ant, radius]) => ants.filter((other) => other !== ant && space.distance(ant, other) <= radius);
    const found = answers();
    expect(found.map((ids) => ids.toSorted((a, b) => b - a))).toEqual(
      questions.map((each) => within(each).map(({ id }) => id)),
    );
    space.near(sim.create('Leaf', { x: -5, y: 3 }), 1, 'Leaf');
    expect(answers()).toEqual(found);
  },
);

const SIZES = [
  [WIDTH, HEIGHT, 45],
  [7, 7, 10],
  [6, 12, 12],
  [3, 20, 12],
  [15, 4, 12],
  [5, 9, 10],
  [60, 1, 12],
  [40, 30, 15],
];

test.each(['Euclidean', 'Toroidal'].flatMap((geometry) => SIZES.map((size) => [geometry, ...size])))(
  'on a %s grid of %i by %i, repeated searches list the same in the same order whether or not two bodies share a cell elsewhere',
  async (geometry, width, height, count) => {
    const initial = ['Ant', 'Queen', 'Leaf'].map(
      (type) => `<PhysicalObjects type="${type}" count="${count}" hasRandomPosition="true"/>`,
    );
    const space = `<TwoDimensionalGrid xMax="${width}" yMax="${height}" gridCellMaxOccupancy="1"/>`;
    const { model } = await start({ space, geometry, types: TYPES, initial });
    const listsOf = (isShared) => {
      const { sim, space, random } = runOf(model.createSimulation({ seed: 7 }));
      const [fixed, ...bodies] = sim.all();
      // With a twin, every search follows the lists of the cells.
      const twin = isShared ? sim.create('Ant', { id: 999, x: fixed.x, y: fixed.y }) : null;
      const move = (body) => {
        const [x, y] = [random.uniformInt(1, width), random.uniformInt(1, height)];
        if (space.at(x, y).length === 0) body.moveTo(x, y);
      };
      // After so many moves with no search between them, all bodies are filed anew.
      const changePlaces = () => {
        const places = Array.from({ length: width * height }, (_, cell) => [
          1 + (cell % width),
          1 + Math.floor(cell / width),
        ]);
        const free = random.shuffle(places.filter(([x, y]) => x !== fixed.x || y !== fixed.y));
        bodies.forEach((body, index) => body.moveTo(...free[index]));
      };
      const turn = (body, radius, type) => {
        const centre = random.pick([body, body, { x: body.x, y: body.y }, { x: body.x + 0.5, y: body.y }]);
        const found = space.near(centre, radius, type).filter((other) => other !== twin);
        if (random.bernoulli(0.3)) move(body);
        if (random.bernoulli(0.02)) changePlaces();
        return found.map(({ id }) => id);
      };
      return [1, 1.5, 2, 3].flatMap((radius) =>
        ['Ant', undefined].flatMap((type) => bodies.map((body) => turn(body, radius, type))),
      );
    };
    const lists = listsOf(false);
    expect(lists).toEqual(listsOf(true));
    expect(lists.flat().length).toBeGreaterThan(100);
  },
);

test('at lists those on a cell in the order of their creation, wherever they came from', async () => {
  const { sim, space } = runOf((await start({ space: SPACES.grid, types: TYPES })).sim);
  const ants = Array.from({ length: 60 }, () => sim.create('Ant', { hasRandomPosition: true }));
  for (const [index, ant] of [...ants.entries()].reverse()) {
    ant.moveTo(1 + (index % 3), 1 + (index % 2));
    const here = ants.filter(({ x, y }) => x === ant.x && y === ant.y);
    expect(space.at(ant.x, ant.y, 'Ant').map(({ id }) => id)).toEqual(here.map(({ id }) => id));
  }
  expect(space.at(1, 1, 'Leaf')).toEqual([]);
});

test('every empty cell is equally likely, and a full grid has none', async () => {
  const { sim: simulation } = await start({ space: '<TwoDimensionalGrid xMax="3" yMax="2"/>', types: TYPES });
  const { sim, space } = runOf(simulation);
  const fill = () => {
    const { x, y } = space.randomEmptyCell();
    sim.create('Ant', { x, y });
  };
  for (let count = 0; count < 3; count++) fill();
  const draws = new Map();
  for (const cell of Array.from({ length: 3000 }, () => space.randomEmptyCell()))
    draws.set(cell, (draws.get(cell) ?? 0) + 1);
  // Four standard deviations of a binomial count.
  expect([...draws.values()].map((count) => Math.abs(count - 1000) < 104)).toEqual([true, true, true]);
  for (let count = 0; count < 3; count++) fill();
  expect(space.randomEmptyCell()).toBeNull();
});

test.each(['Euclidean', 'Toroidal'])(
  'on a %s grid, a cell is near each other one within its reach, once',
  async (geometry) => {
    const space =
      '<TwoDimensionalGrid xMax="7" yMax="4"><GridCellProperty name="level" type="Float"/></TwoDimensionalGrid>';
    const cells = runOf((await start({ space, geometry })).sim).space.cells();
    const gap = (delta, length) =>
      Math.min(Math.abs(delta), geometry === 'Toroidal' ? length - Math.abs(delta) : Infinity);
    const indices = (some) => some.map((cell) => cells.indexOf(cell)).sort((a, b) => a - b);
    for (const reach of [-1, 0, 1, 1.5, 2, 3, 50, Infinity]) {
      for (const cell of cells) {
        const isNear = (other) =>
          other !== cell && Math.max(gap(other.x - cell.x, 7), gap(other.y - cell.y, 4)) <= reach;
        expect(indices(cell.near(reach))).toEqual(indices(cells.filter(isNear)));
      }
    }
  },
);

const asking = (text, parts) => ({ types: TYPES, rules: eachStep(text), ...parts });

// For some widths, such as 49, the width times the number of buckets for each unit is less than that number.
test('a body on the seam of a torus is found from exactly one radius away, whatever the width', async () => {
  const model = await compile(
    scenario(
      asking(
        `const [ant] = [Space.xMax - 1, 0].map((x) => Sim.create('Ant', { x, y: 1 }));
         Sim.log(Space.near(ant, 1).length);`,
        {
          ...{ space: '<TwoDimensional xMax="Global.width" yMax="2"/>', geometry: 'Toroidal' },
          globals: '<GlobalVariable name="width"/>',
        },
      ),
    ),
  );
  const counts = new Set();
  for (let width = 3; width < 200; width++)
    model.createSimulation({ set: { width }, onLog: (count) => counts.add(count) }).run();
  expect([...counts]).toEqual(['1']);
});

test('a move that is refused leaves the body where searches find it', async () => {
  const text = `const ant = Sim.create('Ant', { x: 1, y: 1 });
    try { ant.moveTo(9, NaN); } catch { Sim.log(ant.x, ant.y); }`;
  expect(await printedBy(asking(text, { space: SPACES.plane }))).toEqual(['1 1']);
});

test('with no space, a toroidal geometry joins nothing', async () => {
  const text = "Sim.create('Ant', { x: 1 }); Sim.log(Space.near({ x: 0, y: 0 }, 2).length);";
  expect(await printedBy(asking(text, { model: '<SpaceModel geometry="Toroidal"/>' }))).toEqual(['1']);
});

test('a search before the space has its size is refused', async () => {
  const globals = '<GlobalVariable name="crowd" initialValue="Space.near({ x: 1, y: 1 }, 2).length"/>';
  expect(await faultOf({ space: SPACES.grid, types: TYPES, globals })).toMatchObject({ code: 'no-space', step: 0 });
});
