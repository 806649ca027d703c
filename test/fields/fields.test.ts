// Fields against the solutions of the diffusion equation, and their heat maps.
import { createCanvas } from '@napi-rs/canvas';
import { runOf } from '../../src/aor/simulation.ts';
import { translate } from '../../src/compiler/compile.ts';
import { Camera } from '../../src/view/camera.ts';
import { Scene } from '../../src/view/scene.ts';
import { LIGHT } from '../../src/view/theme.ts';
import { eachStep, faultOf, problemsOf, scenario, start } from '../support/scenario.ts';
import { PLANE, SECONDS, TYPES, answers, box, expectRestorable, expectWithin } from '../support/worlds.ts';

const ink = (attributes, space = PLANE) => [space, `<Field name="ink" ${attributes}/>`];

test.each([
  [40, 0.1],
  [1, 4],
])('a drop spreads as a Gaussian and decays, in %i steps of %f s', async (steps, dt) => {
  const [[total, peak, aside, slope]] = await answers(
    { steps: steps + 1, parameters: SECONDS(dt), space: ink('cellSize="0.4" diffusion="0.5" decay="0.1"') },
    `if (Sim.step === 1) Field.ink.add(at(20.2, 20.2), 10);
     if (Sim.step > ${steps}) say([Field.ink.total, Field.ink.max, Field.ink.at(at(20.2, 22.2)), Field.ink.gradient(at(20.2, 22.2))]);`,
  );
  const expected = (10 * Math.exp(-0.4)) / (8 * Math.PI);
  expect(total).toBeCloseTo(10 * Math.exp(-0.4), 10);
  expectWithin(1, peak, expected);
  expectWithin(1, aside, expected * Math.exp(-0.5));
  expectWithin(2, slope.y, -0.5 * expected * Math.exp(-0.5));
  expect(slope.x).toBeCloseTo(0, 10);
});

test.each([
  ['Euclidean', 'Math.cos(Math.PI * x / 40)', 1],
  ['Toroidal', 'Math.sin(2 * Math.PI * (x + y) / 40)', 8],
])(
  'in a %s space, a wave fades at its rate in one step far past the explicit limit',
  async (geometry, wave, factor) => {
    const dt = 200 / factor;
    const space = ink(`cellSize="${factor > 1 ? 0.35 : 0.5}" diffusion="1" initialValue="1 + ${wave}"`);
    const [[total, max]] = await answers(
      { geometry, space, parameters: SECONDS(dt) },
      'say([Field.ink.total, Field.ink.max])',
    );
    expect(total).toBeCloseTo(1600, 7);
    expectWithin(1, max - 1, Math.exp(-factor * (Math.PI / 40) ** 2 * dt));
  },
);

test.each([0.5, 1e9])(
  'with a diffusion of %f, nothing passes a thin slanted wall until it is gone',
  async (diffusion) => {
    const [, [total, behind, before], , [, later]] = await answers(
      {
        steps: 4,
        space: ink(`diffusion="${diffusion}" blockedBy="Wall"`),
        initial: box('Wall', 20.3, 20, 0.01, 60, 'id="1" rotZ="10"'),
      },
      `if (Sim.step === 1) Field.ink.add(at(20.2, 20.1), 5);
     say([Field.ink.total, Field.ink.at(at(20.35, 20.1)), Field.ink.at(at(20.2, 20.1))]);
     if (Sim.step === 3) Sim.destroy(Sim.get(1));`,
    );
    expect(total).toBeCloseTo(5, 9);
    expect(behind).toBe(0);
    expect(Math.min(before, later)).toBeGreaterThan(0);
  },
);

test('a torus wraps, and a border does not', async () => {
  const across = (geometry) =>
    answers(
      { steps: 2, geometry, space: ink('diffusion="0.1"') },
      'if (Sim.step === 1) Field.ink.set(at(0.5, 0.5), 1); else say([39.5, 1.5].map((x) => Field.ink.at(at(x, 0.5))))',
    );
  expect(await across('Toroidal')).toEqual([[0.1, 0.1]]);
  expect(await across('Euclidean')).toEqual([[0, 0.1]]);
});

test('values are interpolated between centres, and an amount is spread over its cell', async () => {
  const [[value, slope], [raised, next], [drained]] = await answers(
    { space: ink('cellSize="2" initialValue="3 * x + y"') },
    `const { ink } = Field;
     say([ink.at(at(7.3, 9.9)), ink.gradient(at(1.2, 9.9))]);
     ink.add(at(4, 5.9), 8); say([ink.at(at(5, 5)), ink.at(at(3, 5))]);
     ink.add(at(5, 5), -1000); say([ink.at(at(5, 5))]);`,
  );
  expect([value, slope.x, slope.y]).toEqual([31.8, 3, 1].map((each) => expect.closeTo(each, 10)));
  expect([raised, next, drained]).toEqual([22, 14, 0]);
});

test('on a grid, its cells are those of the grid', async () => {
  const space = ink('initialValue="10 * x + y"', '<TwoDimensionalGrid xMax="4" yMax="3"/>');
  expect(await answers({ space, types: [] }, 'say([Field.ink.at(at(1, 1)), Field.ink.max])')).toEqual([[11, 43]]);
});

test('a run with a field goes on from a checkpoint', () =>
  expectRestorable({
    steps: 10,
    parameters: SECONDS(1),
    space: ink('cellSize="2" diffusion="1" decay="0.1" initialValue="Math.random()" blockedBy="Wall"'),
    types: TYPES,
    initial: box('Wall', 20, 20, 1, 30, 'id="1"'),
    rules: eachStep('Sim.get(1).x += Field.ink.at({ x: 9, y: 9 }); Field.ink.add({ x: 5, y: 5 }, 3);'),
  }));

test.each([
  [{ space: ink('cellSize="0.001"') }, /at most 25000000 cells/],
  [{ space: ink('diffusion="-1"') }, /diffusion/],
  [{ space: ink('color="gren"') }, /gren is no colour/],
  [{ space: ink('blockedBy="Rock"') }, /no object type Rock/],
  [{ space: ink('', '<OneDimensional xMax="9"/>') }, /needs a plane or a grid/],
  [{ space: [...ink(''), '<Field name="ink"/>'] }, /already a field ink/],
  [{ space: ink(''), rules: eachStep('Field.inc.max') }, /no member inc/],
  [{ space: ink(''), rules: eachStep('Field.ink.maximum') }, /no member maximum/],
  [{ space: ink(''), rules: eachStep('Field.ink.at(1, 2)') }, /at most 1 argument/],
])('mistake %# is found before the run', async (parts, message) => {
  expect(await problemsOf(parts)).toMatchObject([{ severity: 'error', message: expect.stringMatching(message) }]);
});

test.each([
  ['initialValue="x - 5"', '', /initialValue must be at least 0/, /^<Field/],
  ['cellSize="1 / 1000"', '', /at most 25000000 cells/, /^<Field/],
  ['', 'Field.ink.set({ x: 1, y: 1 }, -1)', /at least 0/, /^Field.ink.set/],
  ['', 'Field.ink.add({ x: 1, y: 1 }, NaN)', /finite/, /^Field.ink.add/],
  ['', 'Field.ink.at(null)', /position/, /^Field.ink.at/],
])('%s%s is a fault at its line', async (attributes, code, message, source) => {
  const fault = await faultOf({ space: ink(attributes), rules: eachStep(code) });
  expect(fault).toMatchObject({ message: expect.stringMatching(message), source: expect.stringMatching(source) });
});

test('a type that is named Field keeps its name, and a scenario without fields or routes imports neither', () => {
  const dataTypes = '<Enumeration name="Field"><EnumerationLiteral>ink</EnumerationLiteral></Enumeration>';
  const translated = (parts) => translate({ content: scenario(parts), fileName: 'test.xml' });
  expect(translated({ space: ink(''), dataTypes, rules: eachStep('Sim.log(Field.ink)') }).code).toContain('log("ink")');
  expect([...translated({ space: '<TwoDimensional xMax="9" yMax="9"/>' }).imports.values()].join()).not.toMatch(
    /fields|navigation/,
  );
});

test('the heat map is deeper where there is more, has a key, and can be switched off', async () => {
  const { sim } = await start({
    space: ink('color="red" initialValue="y > 20 ? 0 : x"', '<TwoDimensional xMax="40" yMax="40"/>'),
  });
  const draw = (showsFields) => {
    const context = createCanvas(400, 400).getContext('2d');
    const view = { screen: { width: 400, height: 400, pixelRatio: 1 }, camera: new Camera(), theme: LIGHT };
    const written = jest.spyOn(context, 'fillText');
    new Scene(runOf(sim)).draw(context, { ...view, language: 'en', flashSteps: 0, showsFields });
    const greenAt = (x, y) => context.getImageData(x, y, 1, 1).data[1];
    return {
      greens: [greenAt(95, 125), greenAt(95, 305), greenAt(305, 305)],
      texts: written.mock.calls.map(([text]) => text),
    };
  };
  const { greens, texts } = draw(true);
  expect([greens[0], greens[1] < 230, greens[2] < greens[1] - 40]).toEqual([255, true, true]);
  expect(texts).toEqual(['ink', '0', '50']);
  expect(draw(false)).toEqual({ greens: [255, 255, 255], texts: [] });
});
