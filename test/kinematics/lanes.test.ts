// Motion, collisions and perception in one dimension.
import { doing, play, printedBy, reaction, rule } from '../support/scenario.ts';

const TYPES = [
  '<PhysicalObjectType name="Car" width="2" y="1"/><PhysicalObjectType name="Wall" physicsType="INFINITE_MASS" width="2" y="1"/>',
  '<PhysicalObjectType name="Fog" physicsType="IMMATERIAL" width="2" y="1"/>',
  '<PhysicalObjectType name="Tram" superType="Car"><InheritedAttributeSettings attribute="vx" minValue="0"/></PhysicalObjectType>',
];
const road = (bodies, { switches = 'physics="true"', ...parts } = {}) => ({
  space: `<OneDimensional xMax="100" multiplicity="3" ${switches}/>`,
  types: TYPES,
  rules: rule('CollisionEvent', doing('Sim.log(Sim.step, e.getPhysicalObject1().id, e.getPhysicalObject2().id)')),
  initial: bodies.map(
    (body, index) => `<PhysicalObject id="${index + 1}" ${body.includes('type=') ? '' : 'type="Car"'} ${body}/>`,
  ),
  ...parts,
});
const near = (fields) =>
  Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, expect.closeTo(value, 9)]));

test('velocity is in metres a second whatever the units, and changes before the position', async () => {
  const { object } = await play(
    road(['x="10" ax="2"'], {
      steps: 3,
      parameters: 'stepDuration="100" timeUnit="ms"',
      spaceModel: 'spatialDistanceUnit="cm"',
    }),
  );
  expect(object(1)).toMatchObject(near({ vx: 0.6, x: 10 + 2 + 4 + 6 }));
});

test('bounds hold against the physics', async () => {
  expect((await play(road(['type="Tram" x="10" vx="3" ax="-2"'], { steps: 4 }))).object(1)).toMatchObject({
    vx: 0,
    x: 11,
  });
});

test('the end of a lane halts a body, and a torus wraps it', async () => {
  expect((await play(road(['x="95" vx="9" ax="1"']))).object(1)).toMatchObject({ x: 100, vx: 0, ax: 0 });
  expect((await play(road(['x="95" vx="9"'], { geometry: 'Toroidal' }))).object(1)).toMatchObject({ x: 4, vx: 9 });
});

test('an impact follows the law of restitution, from the moment of contact', async () => {
  const { object, printed } = await play(
    road(['x="14" m="1" materialType="Rubber"', 'x="10" vx="4" m="3" materialType="Iron"']),
  );
  const [behind, ahead] = [(12 - 0.3 * 1 * 4) / 4, (12 + 0.3 * 3 * 4) / 4];
  expect([object(2), object(1)]).toMatchObject([
    near({ vx: behind, x: 12 + behind / 2 }),
    near({ vx: ahead, x: 14 + ahead / 2 }),
  ]);
  expect(printed).toEqual(['1 2 1']);
});

test('an immovable body reflects, also across the seam of a torus', async () => {
  const { object } = await play(road(['x="97" vx="4"', 'type="Wall" x="1"'], { geometry: 'Toroidal' }));
  expect([object(1), object(2)]).toMatchObject([near({ vx: -2, x: 98 }), { x: 1, vx: 0 }]);
});

test('a chain of impacts within a step keeps the momentum', async () => {
  const { sim, printed } = await play(road(['x="10" vx="2"', 'x="12.2"', 'x="14.4"']));
  expect(sim.objects().reduce((sum, { vx }) => sum + vx, 0)).toBeCloseTo(2, 9);
  expect(printed).toEqual(expect.arrayContaining(['1 1 2', '1 2 3']));
});

test('other lanes and immaterial bodies are passed', async () => {
  const { object, printed } = await play(road(['x="10" vx="4"', 'x="14" y="2"', 'type="Fog" x="14"']));
  expect([object(1).vx, printed]).toEqual([4, []]);
});

test('without handling, bodies pass through and raise an event in each step of overlap', async () => {
  const switches = 'autoKinematics="true" autoCollisionDetection="true"';
  expect(await printedBy(road(['x="10"', 'x="14" vx="-1.6"'], { steps: 5, switches }))).toEqual(['2 1 2', '3 1 2']);
  expect(await printedBy(road(['x="11"', 'x="10"'], { switches }))).toEqual(['1 2 1']);
});

describe('perception', () => {
  const sees = (agent, bodies, geometry = 'Euclidean') => {
    const parts = road(bodies, { switches: '', geometry, rules: [] });
    const looking = reaction(
      'PhysicalObjectPerceptionEvent',
      doing('Sim.log(e.getDistance(), e.getPerceptionAngle())'),
    );
    return printedBy({
      ...parts,
      types: [...TYPES, `<PhysicalAgentType name="A">${looking}</PhysicalAgentType>`],
      initial: [...parts.initial, `<PhysicalAgent type="A" y="2" vx="-1" ${agent}/>`],
    });
  };

  test('covers all lanes, to the near edge, with one of four angles', async () => {
    const bodies = ['x="60.5" y="2"', 'x="45" y="2"', 'x="53" y="3"', 'x="47" y="1"', 'x="61.5" y="2"'];
    expect(await sees('x="50" perceptionRadius="10"', bodies)).toEqual(['9.5 0', '4 180', '2 90', '2 270']);
  });

  test('needs a radius beyond the own body', async () =>
    expect(await sees('x="50" width="8" perceptionRadius="4"', ['x="52"'])).toEqual([]));
  test('wraps on a torus', async () =>
    expect(await sees('x="2" perceptionRadius="5"', ['x="98" y="2"'], 'Toroidal')).toEqual(['3 180']));
});
