import { Report } from '../../src/diagnostics/report.ts';
import { readScenario } from '../../src/scenario/read.ts';
import { FILE, problemsOf, rule, scenario } from '../support/scenario.ts';

const plane = (attributes = '', tag = 'TwoDimensional') => `<${tag} xMax="9" yMax="9" physics="true" ${attributes}/>`;
const modelOf = (parts) => readScenario(scenario(parts), FILE, new Report()).space.model;
const BALL = '<PhysicalObjectType name="Ball" m="1" radius="0.1"/>';
const BALLS = [1, 2].map((id) => `<PhysicalObject type="Ball" id="${id}" x="${id}" y="1"/>`);
const PULLEY = '<Pulley a="1" b="2" wheelA="1 5" wheelB="2 5"/>';

describe.each(['TwoDimensional', 'TwoDimensional_LateralView'])('%s', (tag) => {
  test.each([
    ['', '', 'verlet', 'aorsim'],
    ['version="0.9"', '', 'euler', 'aorsim'],
    ['', 'integrator="euler"', 'euler', 'aorsim'],
    ['version="0.9"', 'integrator="verlet" engine="aorsim"', 'verlet', 'aorsim'],
    ['', 'engine="p2"', 'euler', 'p2'],
    ['', 'engine="p2" integrator="euler"', 'euler', 'p2'],
  ])('with a root of [%s] and [%s] has %s and %s', async (root, attributes, integrator, engine) => {
    const parts = { root, space: plane(attributes, tag) };
    expect(await problemsOf(parts)).toEqual([]);
    expect(modelOf(parts)).toMatchObject({ integrator, engine });
  });
});

describe.each(['integrator="euler"', 'engine="p2"'])('%s', (attribute) => {
  test.each([
    'OneDimensional xMax="9"',
    'OneDimensionalGrid xMax="9"',
    'TwoDimensionalGrid xMax="9" yMax="9"',
    'ThreeDimensional xMax="9" yMax="9" zMax="9"',
    'ThreeDimensionalGrid xMax="9" yMax="9" zMax="9"',
  ])('is an error on <%s>', async (space) => {
    expect(await problemsOf({ space: `<${space} ${attribute}/>` })).toMatchObject([
      { severity: 'error', code: 'unknown-attribute', hint: expect.stringContaining('<TwoDimensional>') },
    ]);
  });
});

test('an integrator has no effect without autoKinematics', async () => {
  expect(await problemsOf({ space: plane('autoKinematics="false" integrator="euler"') })).toMatchObject([
    { severity: 'warning', code: 'no-effect', message: 'integrator has no effect without autoKinematics' },
  ]);
});

describe('engine="p2"', () => {
  const hill = (attributes) => `<PhysicalObjectType name="Hill" ${attributes}/>`;
  const instance = (rest) => ({ types: hill('x0="0" x1="9"'), initial: `<PhysicalObject type="Hill" ${rest}` });
  const creating = (what) => rule(null, `<DO><UPDATE-ENV><Create>${what}</Create></UPDATE-ENV></DO>`);

  test.each([
    ['a torus', { geometry: 'Toroidal' }, 'Toroidal'],
    ['a type of curves', { types: hill('shape2D="curve"') }, 'shape2D'],
    ['a type with a curve', { types: hill('curve="x" x0="0" x1="9"') }, 'curve="x"'],
    ['a type that says so twice, once', { types: hill('shape2D="curve" curve="x" x0="0" x1="9"') }, 'shape2D'],
    ['an instance with a curve', instance('curve="x"/>'), 'curve="x"'],
    ['a slot that makes a curve', instance('>\n<Slot property="shape2D" value="curve"/></PhysicalObject>'), '<Slot'],
    ['a created curve', { types: hill(''), rules: creating('<PhysicalObject type="Hill" curve="x"/>') }, 'curve="x"'],
    ['a pulley', { types: BALL, initial: [...BALLS, PULLEY] }, '<Pulley'],
    ['a created pulley', { types: BALL, initial: BALLS, rules: creating(PULLEY) }, '<Pulley'],
  ])('refuses %s at its line', async (_, parts, culprit) => {
    const text = scenario({ ...parts, space: `\n${plane('engine="p2"')}` });
    const line = text.split('\n').findIndex((each) => each.includes(culprit)) + 1;
    expect(await problemsOf(text)).toMatchObject([
      { severity: 'error', code: 'unsupported', line, hint: 'Drop engine="p2".' },
    ]);
    expect(await problemsOf({ ...parts, space: plane() })).toEqual([]);
  });

  test('refuses a stated verlet', async () => {
    expect(await problemsOf({ space: plane('engine="p2" integrator="verlet"') })).toMatchObject([
      { severity: 'error', message: 'engine="p2" has no integrator="verlet"' },
    ]);
  });

  test('leaves alone a declared property named curve', async () => {
    const types = '<PhysicalObjectType name="Car"><Attribute name="curve" type="Float"/></PhysicalObjectType>';
    const initial = '<PhysicalObject type="Car"><Slot property="curve" value="2"/></PhysicalObject>';
    const problems = await problemsOf({ space: plane('engine="p2"'), types, initial });
    expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});
