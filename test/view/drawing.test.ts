// What the views draw, read back from a canvas at the places that their geometry gives.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { runOf } from '../../src/aor/simulation.ts';
import { link, translate } from '../../src/compiler/compile.ts';
import { LOCAL_FILES } from '../../src/node/files.ts';
import { Camera } from '../../src/view/camera.ts';
import { Scene } from '../../src/view/scene.ts';
import { LIGHT } from '../../src/view/theme.ts';
import { hex, quartered, withViews } from '../support/pictures.ts';

const SIDE = 400;
const [RED, LIME, BLUE, YELLOW, BLACK] = ['#ff0000', '#00ff00', '#0000ff', '#ffff00', '#000000'];
const PLANE = '<TwoDimensional xMax="10" yMax="10" autoKinematics="true" autoCollisionDetection="true"/>';
const TYPES = '<PhysicalObjectType name="Thing"><Attribute name="level" type="Integer"/></PhysicalObjectType>';
const folder = mkdtempSync(join(tmpdir(), 'aorsim-'));
mkdirSync(join(folder, 'media/images'), { recursive: true });
writeFileSync(join(folder, 'media/images/four.png'), quartered());
afterAll(() => rmSync(folder, { recursive: true }));

/** `at(x, y)` is the colour at a point of a space of 10 by 10, whose area is 320 px wide: 32 px to the unit. */
async function picture(parts, views, { space = '<TwoDimensionalSpaceView2D/>', language = 'en' } = {}) {
  const canvasView = `<SpaceView canvasWidth="${SIDE}" canvasHeight="${SIDE}">${space}</SpaceView>`;
  const content = withViews({ space: PLANE, types: TYPES, steps: 99, ...parts }, canvasView + views);
  const translation = translate({ content, fileName: join(folder, 'scenario.xml'), files: LOCAL_FILES });
  const sim = link(translation).createSimulation();
  const scene = new Scene(runOf(sim));
  const pictures = new Map();
  for (const [name, { bytes }] of translation.media) pictures.set(name, await loadImage(Buffer.from(bytes)));
  const context = createCanvas(SIDE, SIDE).getContext('2d');
  const texts = jest.spyOn(context, 'fillText');
  const screen = { width: SIDE, height: SIDE, pixelRatio: 1 };
  const draw = () =>
    scene.draw(context, {
      screen,
      camera: new Camera(),
      theme: LIGHT,
      language,
      pictures,
      flashSteps: 0,
      stepsPerSecond: 10,
    });
  const onScreen = (unit) => Math.floor(SIDE * (0.035 + 0.093 * unit));
  const at = (x, y) => hex(context.getImageData(onScreen(x), onScreen(10 - y), 1, 1).data);
  draw();
  return { at, sim, draw, texts: () => texts.mock.calls };
}

const thing = (attributes, slots = '') => `<PhysicalObject type="Thing" ${attributes}>${slots}</PhysicalObject>`;
const viewOf = (shape, extras = '', attributes = '') =>
  `<PhysicalObjectView physicalObjectType="Thing" ${attributes}><PhysicalShape2D>${shape}</PhysicalShape2D>${extras}</PhysicalObjectView>`;
const MIDDLE = { initial: thing('x="5" y="5" width="4" height="4"') };

test.each([
  ['<Rectangle fill="red" positioning="LeftBottom"/>', [8.8, 8.8], [4.8, 4.8]],
  ['<Circle fill="red"/>', [6.3, 6.3], [6.6, 6.6]],
  ['<Arc fill="red" startAngle="90" angle="90"/>', [4, 6], [6, 6]],
  // Its inscribed circle has the radius 16 / (4 + 2 √20) = 1.24.
  ['<Triangle fill="red"/>', [5, 7.4], [5, 3.6]],
  ['<RegularPolygon numberOfPoints="4" fill="red"/>', [6.8, 5], [6.2, 6.2]],
])('%s covers %j and not %j', async (shape, inside, outside) => {
  const { at } = await picture(MIDDLE, viewOf(shape));
  expect([at(...inside), at(...outside)]).toEqual([RED, BLACK]);
});

test('an outline lies inside its shape', async () => {
  const { at } = await picture(MIDDLE, viewOf('<Rectangle fill="red" stroke="blue" strokeWidth="16"/>'));
  expect([6.4, 6.6, 6.9, 7.1].map((x) => at(x, 5))).toEqual([RED, BLUE, BLUE, BLACK]);
});

test('an attached shape turns with its body, and a map colours it', async () => {
  const map =
    '<ShapePropertyVisualizationMap shapeProperty="fill" property="level" mapType="caseWise" a0="2" v0="red" v1="lime"/>';
  const attached = `<AttachedShape2D offsetX="75%"><Shape2D><Circle r="10">${map}</Circle></Shape2D></AttachedShape2D>`;
  const initial = thing('x="5" y="5" width="4" height="1" rotZ="90"', '<Slot property="level" value="2"/>');
  const { at } = await picture({ initial }, viewOf('<Rectangle fill="blue"/>', attached));
  expect([at(5, 8), at(8, 5), at(5, 6.8)]).toEqual([LIME, BLACK, BLUE]);
});

describe('a picture that is red, lime, blue and yellow in reading order', () => {
  const corners = (at, near, far) => [at(near, far), at(far, far), at(near, near), at(far, near)];

  test('stands upright on a shape, and is clipped to it', async () => {
    const { at } = await picture(MIDDLE, viewOf('<Circle texture="four.png"/>'));
    expect([...corners(at, 4, 6), at(6.8, 6.8)]).toEqual([RED, LIME, BLUE, YELLOW, BLACK]);
  });

  test('turns with the body', async () => {
    const initial = thing('x="5" y="5" width="4" height="4" rotZ="90"');
    const { at } = await picture({ initial }, viewOf('<Rectangle texture="four.png"/>'));
    expect(corners(at, 4, 6)).toEqual([LIME, YELLOW, RED, BLUE]);
  });

  test('covers the space as its background', async () => {
    const { at } = await picture({}, '', { space: '<TwoDimensionalSpaceView2D backgroundImage="four.png"/>' });
    expect(corners(at, 1, 9)).toEqual([RED, LIME, BLUE, YELLOW]);
  });

  test('fills each cell that a map gives it to', async () => {
    const map =
      '<GridCellPropertyVisualizationMap cellViewProperty="texture" property="x" mapType="equalityCaseWise" a0="1" v0="four.png"/>';
    const space = `<TwoDimensionalGridSpaceView2D backgroundColor="black">${map}</TwoDimensionalGridSpaceView2D>`;
    const { at } = await picture({ space: '<TwoDimensionalGrid xMax="2" yMax="2"/>' }, '', { space });
    expect([...corners(at, 1, 4), at(1, 9), at(6, 9)]).toEqual([RED, LIME, BLUE, YELLOW, RED, BLACK]);
  });

  test('marks a collision between the two bodies for its duration', async () => {
    const initial = [thing('x="4" y="5" radius="0.6" vx="0.5"'), thing('x="5.5" y="5" radius="0.6"')];
    const effect = '<EventView duration="300"><VisualEffect2D image="four.png" width="80%" height="80%"/></EventView>';
    const types = TYPES;
    const { at, sim, draw } = await picture(
      { initial, types },
      `<EventAppearance eventType="CollisionStartEvent">${effect}</EventAppearance>`,
    );
    const seen = Array.from({ length: 4 }, () => (sim.step(), draw(), at(3, 7)));
    expect(seen).toEqual([RED, RED, RED, BLACK]);
  });
});

test('the colours apply where a texture is missing', async () => {
  const { at } = await picture(MIDDLE, viewOf('<Rectangle texture="lost.png" fill="blue"/>'));
  expect(at(5, 5)).toBe(BLUE);
});

test("captions are in the reader's language, and keep clear of each other", async () => {
  const info = '<DisplayInfo property="level" content="floors"><Content xml:lang="de">Etagen</Content></DisplayInfo>';
  const initial = [5, 5.2].map((x) => thing(`x="${x}" y="5" radius="1"`));
  const [first, second] = (await picture({ initial }, viewOf('<Circle/>', info), { language: 'de-AT' })).texts();
  expect([first[0], second[0]]).toEqual(['0 Etagen', '0 Etagen']);
  expect(first[2] - second[2]).toBeGreaterThanOrEqual(12);
});

test.each([
  ['its own colour', '', 'color="red"'],
  ['the colour of its view', viewOf('<Circle fill="red"/>'), ''],
])('a speck of a crowd lies at its place in %s', async (_, views, color) => {
  const initial = `<PhysicalObjects type="Thing" count="2500" radius="0.05" x="0.1 + 0.2 * (i % 50)" y="0.1 + 0.2 * Math.floor(i / 50)" ${color}/>`;
  const { at } = await picture({ initial }, views);
  expect([at(0.1, 0.1), at(7.3, 2.9), at(7.4, 3)]).toEqual([RED, RED, BLACK]);
});
