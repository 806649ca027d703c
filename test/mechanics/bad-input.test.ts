import { ball, body, outcome, partsOf, trace, wall, type Setup } from '../support/mechanics.ts';
import { eachStep, faultOf, play, problemsOf } from '../support/scenario.ts';

const NO_PHYSICS = { switches: '' };
const withRate = (rate: string): Setup => ({
  types: `<PhysicalObjectType name="Thing"><Attribute name="n" type="Integer"/><Attribute name="q" type="Float" initialValue="1"/>${rate}</PhysicalObjectType>`,
  initial: body(1, '', 'Thing'),
});
const linked = (connector: string): Setup => ({ initial: [ball(1, 'x="3"'), connector] });
const spring = (stiffness: number): Setup => ({
  ms: 10,
  initial: [ball(1, 'x="3"'), `<Spring a="1" anchorB="0 0" restLength="2" stiffness="${stiffness}"/>`],
});

test.each<[string, Setup, string]>([
  ['has no mass', { initial: wall(1, 'curve="x" x0="0" x1="1" m="2"') }, 'm="2"'],
  ['has no mass', { initial: wall(1, 'shape2D="segment" points="0,0 1,1" m="2"') }, 'm="2"'],
  ['no such object', linked('<Rod a="1" b="7"/>'), 'b="7"'],
  ['2 numbers with spaces', linked('<Rod a="1" anchorB="1,2"/>'), 'anchorB'],
  ['needs the attribute stiffness', linked('<Spring a="1" anchorB="0 0"/>'), '<Spring'],
  ['physics moves nothing', { ...NO_PHYSICS, ...linked('<Rod a="1" anchorB="0 0"/>') }, '<Rod'],
  ['physics moves nothing', { ...NO_PHYSICS, forces: '<Force fx="1"/>' }, '<Force'],
  ['nothing named body', { forces: '<Attraction G="body.m"/>' }, 'body.m'],
  ['of its own', { ...linked('<Rope a="1" anchorB="0 0"/>'), types: '<ObjectType name="Rope"/>' }, '<Rope'],
  ['not a single Float', withRate('<Rate property="n" expr="1"/>'), 'property="n"'],
  ['changed by physics', withRate('<Rate property="x" expr="1"/>'), 'property="x"'],
  [
    'has a rate already',
    withRate('<Rate property="q" expr="1"/><Rate property="q" expr="2"/>'),
    '<Rate property="q" expr="2"',
  ],
  [
    'two-dimensional space',
    { space: '<OneDimensional xMax="9"/>', rules: eachStep('Space.raycast(null, 0, 1)') },
    'raycast',
  ],
])('before the run, "%s" is reported at its place', async (message, setup, source) => {
  const [problem, ...others] = await problemsOf(partsOf(setup));
  expect(problem).toMatchObject({ severity: 'error', message: expect.stringContaining(message) });
  expect([problem.source.slice(0, source.length), others]).toEqual([source, []]);
});

test.each<[string, Setup, string]>([
  ['is NaN at x = -1', { initial: wall(1, 'curve="Math.sqrt(x)" x0="-1" x1="1"') }, '<PhysicalObject'],
  ['not finite near x = 0.3', { initial: wall(1, 'curve="1 / (x - 0.3)" x0="-1" x1="1"') }, '<PhysicalObject'],
  ['jumps', { initial: wall(1, 'curve="Math.floor(x)" x0="0.1" x1="2.4"') }, '<PhysicalObject'],
  ['x0 below its x1', { initial: wall(1, 'curve="x"') }, '<PhysicalObject'],
  ['two different points', { initial: wall(1, 'shape2D="segment" points="1,1"') }, '<PhysicalObject'],
  ['has no mass', { initial: wall(1, 'shape2D="plane"'), rules: eachStep('Sim.get(1).m = 1') }, 'Sim.get(1).m'],
  ['no such object', linked('<Rod a="1" b="3 + 4"/>'), '3 + 4'],
  ['to itself', linked('<Rod a="1" b="1"/>'), '<Rod'],
  ['or a point of the world', linked('<Rope a="1"/>'), '<Rope'],
  ['above its maxAngle', linked('<Pivot a="1" minAngle="5" maxAngle="1"/>'), '<Pivot'],
  ['fx must be a finite number', { forces: '<Force fx="1 / body.y"/>', initial: ball(1) }, 'fx='],
  [
    'needs a two-dimensional space with physics',
    { ...NO_PHYSICS, initial: ball(1), rules: eachStep('Sim.get(1).applyForce(1, 0)') },
    'Sim.get',
  ],
  ['not a finite number', withRate('<Rate property="q" expr="9 * this.q * this.q"/>'), '<Rate'],
  ['too stiff', spring(1e10), '<Spring'],
])('in the run, "%s" is reported at its place', async (message, setup, source) => {
  const fault = await faultOf(partsOf(setup));
  expect([fault.message, fault.source.slice(0, source.length)]).toEqual([expect.stringContaining(message), source]);
});

const EULER = 'physics="true" border="open" integrator="euler"';

test.each<[string, Setup]>([
  ['spring', spring(1e10)],
  ['spring by the Euler method', { ...spring(1e5), switches: EULER }],
  ['force', { ms: 10, initial: ball(1, 'x="3"'), forces: '<Force fx="1e10 * (2 - body.x)"/>' }],
])('the step and the substeps that are named for a stiff %s do', async (_, setup) => {
  const { message } = await faultOf(partsOf(setup));
  const [, ms, substeps] = /step of ([\d.]+) ms would do, or substeps="(\d+)"/.exec(message)!;
  const switches = `${setup.switches ?? 'physics="true" border="open"'} substeps="${substeps}"`;
  for (const cure of [{ ms: Number(ms) }, { switches }]) {
    const cured = { ...setup, ...cure, seconds: 0.05 };
    expect(Math.max(...(await trace(cured, (find) => Math.abs(find(1).x - 2))))).toBeLessThan(1.05);
    expect((await play(partsOf(cured))).sim.warnings).toEqual([]);
  }
});

test('with the Euler method, a spring that is stable but coarsely stepped gets a warning', async () => {
  const { sim } = await play(partsOf({ ...spring(1e4), switches: EULER }));
  expect(sim.warnings).toMatchObject([{ severity: 'warning', code: 'too-stiff' }]);
});

test('an attribute that can have no effect gets a warning', async () => {
  const initial = [wall(1, 'curve="x" x0="0" x1="1" y="3"'), body(2, 'shape2D="rectangle" inertia="hoop"')];
  const problems = await problemsOf(partsOf({ initial, parameters: 'solver="euler"' }));
  expect(problems.map(({ code, source }) => [code, source.split('=')[0]])).toEqual(
    ['solver', 'y', 'inertia'].map((name) => ['no-effect', name]),
  );
});

test('names that a scenario declares are its own', async () => {
  const types = `<PhysicalObjectType name="Spring" radius="0.5"><Attribute name="layer" type="String" initialValue="top"/>
    <Attribute name="maxSpeed" type="Float" initialValue="1"/><Attribute name="sensor" type="Integer" initialValue="4"/>
    </PhysicalObjectType>`;
  const find = await outcome({ types, initial: [body(1, 'vx="4" restitution="1"', 'Spring'), ball(2, 'x="2"')] });
  expect([find(1), find(2).vx]).toMatchObject([{ layer: 'top', maxSpeed: 1, sensor: 4 }, 4]);
});
