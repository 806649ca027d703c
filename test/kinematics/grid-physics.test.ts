// Motion and perception on a grid.
import { doing, eachStep, printedBy, reaction } from '../support/scenario.ts';

const space = '<TwoDimensionalGrid xMax="9" yMax="9" autoKinematics="true"/>';

const path = async (attributes, { geometry = 'Euclidean', each = '', shown = 'it.x' } = {}) => {
  const rules = eachStep(`const it = Sim.get(1); Sim.log(${shown}); ${each}`);
  const initial = `<PhysicalObject type="B" id="1" y="1" ${attributes}/>`;
  return (
    await printedBy({
      steps: 4,
      parameters: 'stepDuration="7"',
      space,
      geometry,
      types: '<PhysicalObjectType name="B"/>',
      rules,
      initial,
    })
  ).join(' ');
};

test.each([
  ['half a cell a step is a cell every second step', 'x="1" vx="0.5"', '1 2 2 3'],
  ['the same holds backwards', 'x="5" vx="-0.5"', '5 4 4 3'],
  ['acceleration is added before the move', 'x="1" ax="0.5"', '1 2 4 6'],
])('%s', async (_, attributes, expected) => expect(await path(attributes)).toBe(expected));

test('a border stops the position and keeps the velocity', async () => {
  expect(await path('x="6" vx="2"', { shown: '`${it.x}:${it.vx}`' })).toBe('8:2 9:2 9:2 9:2');
});

test('a torus wraps', async () => expect(await path('x="2" vx="-1"', { geometry: 'Toroidal' })).toBe('1 9 8 7'));

test('a rule that sets a coordinate resets the hidden one', async () => {
  expect(await path('x="1" vx="0.5"', { each: 'if (Sim.step === 1) it.x = 5' })).toBe('1 5 6 6');
});

test('a rule that sets one coordinate leaves the progress along the other', async () => {
  expect(await path('x="1" vx="0.5"', { each: 'it.y++' })).toBe('1 2 2 3');
});

describe('perception', () => {
  const sees = (agent, cells, geometry = 'Euclidean') =>
    printedBy({
      space,
      geometry,
      types: [
        '<PhysicalObjectType name="B"/><PhysicalObjectType name="Ghost" physicsType="PHANTOM"/>',
        `<PhysicalAgentType name="A">${reaction('PhysicalObjectPerceptionEvent', doing('Sim.log(e.getDistance(), e.getPerceptionAngle())'))}</PhysicalAgentType>`,
      ],
      initial: [
        `<PhysicalAgent type="A" perceptionRadius="2" perceptionAngle="10" ${agent}/>`,
        '<PhysicalObject type="Ghost" x="5" y="5"/>',
        ...cells.map(([x, y]) => `<PhysicalObject type="B" x="${x}" y="${y}"/>`),
      ],
    });

  test('covers a square, own cell included, whatever the field of view', async () => {
    expect(
      await sees('x="5" y="5"', [
        [5, 5],
        [7, 7],
        [5, 6],
        [3, 5],
        [5, 3],
        [8, 5],
      ]),
    ).toEqual(['0 0', '2 45', '1 90', '2 180', '2 270']);
  });

  test('measures angles from the heading', async () => {
    expect(
      await sees('x="5" y="5" rotZ="90"', [
        [5, 6],
        [6, 5],
      ]),
    ).toEqual(['1 0', '1 270']);
  });

  test('takes the short way round a torus', async () => {
    expect(
      await sees(
        'x="1" y="9"',
        [
          [8, 9],
          [1, 1],
          [7, 9],
        ],
        'Toroidal',
      ),
    ).toEqual(['2 180', '1 90']);
  });
});
