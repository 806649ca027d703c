// Cells: their initial values, the statements that change them, the script API, and where objects are put.
import { MANY, always, declaredFunction, log, output, problemOf, slot, snippet, updates } from '../support/parts.ts';
import { code, doing, eachStep, play, printedBy, rule, start } from '../support/scenario.ts';

const LEVEL = '<GridCellProperty name="level" type="Integer" maxValue="50"/>';
const grid = (more = '', members = LEVEL) =>
  `<TwoDimensionalGrid xMax="3" yMax="2" ${more}>${members}</TwoDimensionalGrid>`;
const ROWS = eachStep('Sim.log([1, 2].map((y) => [1, 2, 3].map((x) => Space.cell(x, y).level).join(" ")).join(" / "))');
const NUMBERED = `<GridCells><GridCellSet startX="1" endX="3" startY="1" endY="2" creationLoopVar="c">${slot('level', 'c.getPosX() + 3 * (c.getPosY() - 1)', 'Java')}</GridCellSet></GridCells>`;
const after = async (statements, parts = {}) =>
  (
    await printedBy({
      space: grid(),
      initial: NUMBERED,
      rules: [rule(null, always(updates(statements))), ROWS],
      ...parts,
    })
  ).join(', ');
const each = (attributes, ...children) =>
  `<ForEachGridCell gridCellVariable="c" ${attributes}>${children.join('')}</ForEachGridCell>`;
const BUG = '<PhysicalObjectType name="Bug"/><PhysicalObjectType name="Egg"/>';
const positions = ({ sim }) => sim.objects().map(({ x, y }) => `${x}${y}`);

test('initial slots go column by column, later ones win, and cells outside are left out', async () => {
  const initial = `<GridCells><GridCell x="3" y="2">${slot('level', 99)}</GridCell><GridCell x="4" y="1">${slot('level', 9)}</GridCell>${slot('level', '++Global.n')}</GridCells>`;
  const parts = { space: grid(), globals: '<GlobalVariable name="n"/>', initial };
  expect(await after('', parts)).toBe('1 3 5 / 2 4 50');
  expect(await problemOf(parts)).toMatchObject({ severity: 'warning', code: 'no-cell' });
});

test('one cell is updated by its coordinates', async () => {
  const update = `<UpdateGridCell gridCellVariable="c">${snippet('XCoordinate', '2')}${snippet('YCoordinate', '2')}<Increment property="level" value="1"/>${slot('level', 'c.level * 2')}</UpdateGridCell>`;
  expect(await after(update)).toBe('1 2 3 / 4 12 6');
});

describe('a loop over cells', () => {
  const FROM_THE_LEFT = 'Space.cell(c.x - 1, c.y).level';

  test('updates in place, within its bounds', async () => {
    expect(await after(each('startX="2" endY="1"', slot('level', FROM_THE_LEFT)))).toBe('1 1 1 / 4 5 6');
  });

  test.each([
    slot('level', FROM_THE_LEFT),
    code(`c.level = 0; c.level += ${FROM_THE_LEFT}`),
    code('Space.cell(c.x + 1, c.y).level = c.level'),
  ])('reads the grid as it was if it is synchronous: %s', async (edit) => {
    for (const property of [LEVEL, '<GridCellProperty name="level" type="Integer"/>']) {
      const parts = { geometry: 'Toroidal', space: grid('', property) };
      expect(await after(each('synchronous="true"', edit), parts)).toBe('3 1 2 / 6 4 5');
    }
  });

  test('runs its code once a cell, and a return ends only that run', async () => {
    expect(await after(each('', code('if (c.getPosX() == 2) return; c.setLevel(0);', 'Java')))).toBe('0 2 0 / 0 5 0');
  });

  test('tests its selection on all cells first, and hands the selected to a later loop', async () => {
    const selection = `<Selection copyToList="chosen">${snippet('Condition', `c.x > 1 && ${FROM_THE_LEFT} > 1`)}</Selection>`;
    expect(
      await after(
        each('', selection, slot('level', 0)) +
          each('selectionList="chosen"', '<Decrement property="level" value="1"/>'),
      ),
    ).toBe('1 2 -1 / 4 -1 -1');
  });

  test.each(['Global.high', 'high'])('copies its selection to the global %s', async (name) => {
    const selection = `<Selection copyToList="${name}">${snippet('Condition', 'c.level > 4')}</Selection>`;
    const globals = `<GlobalVariable name="high" refDataType="GridCell" ${MANY}/>`;
    expect(await after(each('', selection) + log('Global.high.length'), { globals })).toMatch(/^2,/);
  });
});

test('a cell has its functions, and old code finds no cell outside even a torus', async () => {
  const space = grid(
    '',
    LEVEL + declaredFunction('half():Integer', 'return (level + getPosX()) / 2;', 'Java', 'GridCellFunction'),
  );
  const statements =
    'Sim.log(Simulator.spaceModel.getGridCell(3, 2).half(), Simulator.spaceModel.getGridCell(4, 2), Space.cell(4, 0).level)';
  expect(await output(statements, 'JavaScript', { space, geometry: 'Toroidal', initial: NUMBERED })).toEqual([
    '4 null 4',
  ]);
});

test.each([
  ['Euclidean', '[2,4,5]'],
  ['Toroidal', '[2,3,4,5,6]'],
])('the neighbours of a corner of a %s grid are %s, each once', async (geometry, levels) => {
  expect(
    await output('Sim.log(Space.cell(1, 1).near(1).map((c) => c.level).sort())', undefined, {
      space: grid(),
      geometry,
      initial: NUMBERED,
    }),
  ).toEqual([levels]);
});

test('the objects on a cell and the empty cells follow each move at once', async () => {
  const statements = `for (let n = 0; n < 5; n++) { const { x, y } = Space.randomEmptyCell(); Sim.create("Egg", { x, y }); }
    Sim.log(Space.randomEmptyCell()); Sim.get(1).moveTo(1, 1);
    Sim.log(Space.at(1, 1).length, Space.at(1, 1, "Bug"), Space.randomEmptyCell().x, Sim.get(1).width)`;
  expect(
    await output(statements, undefined, {
      space: grid(),
      types: BUG,
      initial: '<PhysicalObject type="Bug" id="1" x="3" y="2" width="9"/>',
    }),
  ).toEqual(['null', '2 [1] 3 1']);
});

test.each([
  ['Euclidean', ['2 1', '2 1', '3 2', 'none', 'none', 'none', 'none', 'none']],
  ['Toroidal', ['2 1', '2 1', '3 2', '3 1', '1 2', '1 2', '2 1', 'none']],
])('Space.cell on a %s grid takes fractions, and coordinates outside', async (geometry, expected) => {
  const rules = eachStep(`
    for (const [x, y] of [[2, 1], [2.9, 1.5], [3, 2], [0, 1], [4, 2], [1, -2], [2 + 3 * 2 ** 32, 1], [NaN, 1]]) {
      const cell = Space.cell(x, y);
      Sim.log(cell ? cell.x + ' ' + cell.y : 'none');
    }`);
  expect(await printedBy({ space: '<TwoDimensionalGrid xMax="3" yMax="2"/>', geometry, rules })).toEqual(expected);
});

test('cells can count from zero', async () => {
  expect(
    await output('Sim.log(Space.cell(0, 0).x, Space.cell(2, 1).y, Space.cell(3, 1))', undefined, {
      space: grid('startCountingWithZero="true"'),
    }),
  ).toEqual(['0 1 null']);
});

describe('the limit of objects on a cell', () => {
  const limited = (initial, rules) => play({ space: grid('gridCellMaxOccupancy="1"'), types: BUG, initial, rules });
  const bug = (attributes) => `<PhysicalObject type="Bug" ${attributes}/>`;

  test('keeps out an initial object on a full cell or beyond the grid, unless it is exempt', async () => {
    const run = await limited([
      bug('x="1" y="1" ignorePositionConstraint="true"'),
      bug('x="1" y="1"'),
      bug('x="1" y="1"'),
      bug('x="4" y="1"'),
      bug(''),
    ]);
    expect([positions(run), run.sim.warnings.length]).toEqual([['11', '11', '00'], 2]);
  });

  test('leads random positions to cells with room, and ends with the initial state', async () => {
    const scatter = (count) => `<PhysicalObjects type="Bug" count="${count}" hasRandomPosition="true"/>`;
    const all = positions(await limited(scatter(7), rule(null, always(updates(`<Create>${scatter(1)}</Create>`)))));
    expect(all.slice(0, 6).sort()).toEqual(['11', '12', '21', '22', '31', '32']);
    expect(all.slice(6)).toEqual([expect.stringMatching(/^[123][12]$/)]);
  });
});

describe('a grid of one dimension', () => {
  const parts = (more = '') => ({
    space: `<OneDimensionalGrid xMax="4" ${more}>${LEVEL}</OneDimensionalGrid>`,
    types: BUG,
    initial: '<PhysicalObject type="Bug" id="1" x="2" vx="1"/>',
  });

  test('has its objects and cells in row 1, which its elements need not say', async () => {
    const rules = rule(
      null,
      always(updates(`<UpdateGridCell>${snippet('XCoordinate', '2')}${slot('level', 7)}</UpdateGridCell>`)),
    );
    expect(
      await output('Sim.log(Sim.get(1).x, Space.cell(2, 1).level, Space.cell(5, 1))', undefined, { ...parts(), rules }),
    ).toEqual(['2 7 null']);
  });

  test('moves nothing, and says so', async () => {
    expect((await play(parts('autoKinematics="true"'))).object(1).x).toBe(2);
    expect(await problemOf(parts('autoKinematics="true"'))).toMatchObject({ severity: 'warning', code: 'no-effect' });
  });
});

describe('three dimensions', () => {
  const volume = (tag, more = '', members = '') => `<${tag} xMax="2" yMax="2" zMax="2" ${more}>${members}</${tag}>`;

  test('run where rules compute the motion', async () => {
    const types =
      '<PhysicalObjectType name="Ball"><InheritedAttributeSettings attribute="shape3D" initialValue="sphere"/></PhysicalObjectType>';
    const rules = eachStep('const ball = Sim.get(1); ball.z += ball.vz');
    const { object } = await play({
      steps: 4,
      space: volume('ThreeDimensional'),
      types,
      rules,
      initial: '<PhysicalObject type="Ball" id="1" pos="1 1 0" v="1 0 0.25"/>',
    });
    expect(object(1)).toMatchObject({ x: 1, y: 1, z: 1 });
  });

  test('have whole random positions on a grid', async () => {
    const { sim } = await start({
      space: volume('ThreeDimensionalGrid'),
      types: BUG,
      initial: '<PhysicalObjects type="Bug" count="99" hasRandomPosition="true"/>',
    });
    expect([...new Set(sim.objects().map(({ x, y, z }) => `${x}${y}${z}`))].sort().join(' ')).toBe(
      '111 112 121 122 211 212 221 222',
    );
  });

  test.each([
    [volume('ThreeDimensional', 'autoKinematics="true"'), /^autoKinematics/],
    [volume('ThreeDimensionalGrid', '', LEVEL), /^<GridCellProperty/],
  ])('refuse %s', async (space, source) => {
    expect(await problemOf({ space })).toMatchObject({
      severity: 'error',
      code: 'unsupported',
      source: expect.stringMatching(source),
    });
  });
});

describe.each(['Euclidean', 'Toroidal'])('on a grid that is %s and mostly has one object to a cell', (geometry) => {
  const TURN = `
    const isNear = (o) => Math.max(Math.abs(Space.dx(centre, o)), Math.abs(Space.dy(centre, o))) <= radius;
    const ids = (list) => list.map((o) => o.id).sort().join();
    const centre = Random.pick([me, me, me, Space.cell(me.x, me.y), { x: me.x - 1, y: me.y + 1 }]);
    Sim.log(ids(Space.near(centre, radius, 'Ant')) === ids(Sim.all('Ant').filter((o) => o !== centre && isNear(o))));

    const move = (o, { x, y }) => o.moveTo(x, y);
    const isEmpty = ({ x, y }) => !Sim.all().some((o) => o.x === x && o.y === y);
    const luck = Random.uniformInt(0, 99);
    if (luck < 40 || me.x % 1 > 0) move(me, Random.pick(Space.cells().filter(isEmpty)));
    else if (luck < 50) move(me, Space.randomEmptyCell());
    else if (luck === 50) Sim.destroy(me);
    else if (luck === 51) move(Sim.create('Ant', { x: 1, y: 1 }), Space.randomEmptyCell());
    else if (luck === 52) for (const o of Sim.all('Ant')) o.x = 1 + (o.x % 12);
    else if (luck === 53 && Sim.step % 4 === 0) move(me, Random.pick(Sim.all()));
    else if (luck === 54 && Sim.step % 4 === 2) me.x = 3.5;`;

  const CASES = [1, 2, 3].flatMap((radius) => [12, 60].map((count) => [radius, count]));

  test.each(CASES)('a search of radius %d among %d finds what a look at all objects finds', async (radius, count) => {
    const printed = await printedBy({
      space: '<TwoDimensionalGrid xMax="12" yMax="10" gridCellMaxOccupancy="1"/>',
      geometry,
      steps: 16,
      types: '<PhysicalObjectType name="Ant"/>',
      initial: `<PhysicalObjects type="Ant" count="${count}" hasRandomPosition="true"/>`,
      rules: rule(
        null,
        `<FOR-ObjectVariable variable="me" objectType="Ant"/>${doing(`const radius = ${radius}; ${TURN}`)}`,
      ),
    });
    expect(new Set(printed)).toEqual(new Set(['true']));
  });
});
