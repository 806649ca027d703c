// `aorsim render`, and the media files that it and `build` take.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { validate } from '../../src/index.ts';
import { CLI, scratchFolder } from '../support/command.ts';
import { hex, quartered, silence, withViews } from '../support/pictures.ts';
import { scenario } from '../support/scenario.ts';

const folder = scratchFolder();
const PARTS = {
  steps: 6,
  space: '<TwoDimensional xMax="20" yMax="10" autoKinematics="true"/>',
  globals: '<GlobalVariable name="speed" initialValue="1"/>',
  types: '<PhysicalObjectType name="Box" color="red"/>',
  initial: '<PhysicalObject type="Box" x="2" y="5" width="2" height="2" vx="Global.speed"/>',
};
const textured = (name) =>
  `<PhysicalObjectView physicalObjectType="Box"><PhysicalShape2D><Rectangle texture="${name}"/></PhysicalShape2D></PhysicalObjectView>`;

/** The colour at a share of the picture's width, half way up. */
async function colorsOf(name) {
  const image = await loadImage(readFileSync(folder.path(name)));
  const context = createCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const at = (share) => hex(context.getImageData(share * image.width, image.height / 2 + 3, 1, 1).data);
  return { size: [image.width, image.height], at };
}

test('a PNG shows the last step, in the proportions of the space', async () => {
  folder.write('a.xml', withViews(PARTS, ''));
  const flags = ['--steps', '4', '--set', 'speed=2', '--width', '200', '--scale', '2', '--theme', 'dark'];
  expect(folder.run('render', 'a.xml', '-o', 'new/a.png', ...flags)).toMatchObject({ status: 0, stderr: '' });
  const { size, at } = await colorsOf('new/a.png');
  expect([size, at(0.5), at(0)]).toEqual([[400, 200], '#ff0000', '#0d1117']);
});

test('a GIF has a frame for every nth step and for the last, at the rate asked for', async () => {
  folder.write('a.xml', withViews(PARTS, ''));
  folder.run('render', 'a.xml', '-o', 'a.gif', '--from', '1', '--every', '2', '--fps', '5', '--width', '100');
  const delays = [...readFileSync(folder.path('a.gif'), 'hex').matchAll(/21f904..(..)00..002c/g)].map(([, delay]) =>
    parseInt(delay, 16),
  );
  expect(delays).toEqual([20, 20, 20, 20]);
  expect((await colorsOf('a.gif')).at(0.035 + (0.93 * 3) / 20)).toMatch(/^#f.0.0.$/);
});

test.each([
  [['-o', 'a.jpg'], /\.png/],
  [['-o', 'a.png', '--every', '2'], /--every is for a \.gif/],
  [['-o', 'a.gif', '--from', '7'], /after the last step/],
  [['-o', 'a.png', '--width', '16000', '--scale', '4'], /million pixels/],
  [['-o', 'four.png'], /cannot be an output/],
])('%j is a wrong command line', (flags, message) => {
  folder.write('a.xml', withViews(PARTS, textured('four.png')));
  folder.write('four.png', quartered());
  expect(folder.run('render', 'a.xml', ...flags)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(folder.list()).toEqual(['a.xml', 'four.png']);
});

test('a run that fails leaves the earlier picture', () => {
  folder.write('a.xml', withViews({ ...PARTS, statistics: '<Variable name="v" expr="Sim.get(9).x"/>' }, ''));
  folder.write('a.gif', 'earlier');
  expect(folder.run('render', 'a.xml', '-o', 'a.gif').status).toBe(1);
  expect([folder.read('a.gif'), folder.list()]).toEqual(['earlier', ['a.gif', 'a.xml']]);
});

test('without the canvas package, it says what to install', () => {
  const root = dirname(dirname(CLI));
  for (const part of ['dist', 'package.json']) cpSync(join(root, part), folder.path(part), { recursive: true });
  mkdirSync(folder.path('node_modules'));
  for (const name of readdirSync(join(root, 'node_modules')).filter((each) => each !== '@napi-rs'))
    symlinkSync(join(root, 'node_modules', name), folder.path(`node_modules/${name}`));
  folder.write('a.xml', withViews(PARTS, ''));
  const { status, stderr } = spawnSync(process.execPath, ['dist/cli.js', 'render', 'a.xml', '-o', 'a.png'], {
    cwd: folder.path(''),
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining('npm install @napi-rs/canvas')]);
});

describe('media', () => {
  test('a page holds the pictures and sounds that are found in the usual folders', () => {
    const sound = '<EventAppearance><Sound soundFile="knock"/></EventAppearance>';
    folder.write('a.xml', withViews(PARTS, textured('deep\\four.png') + sound));
    folder.write('media/img/deep/four.png', quartered());
    folder.write('media/sounds/knock.wav', silence());
    expect(folder.run('build', 'a.xml', '-o', 'a.html').stderr).toBe('');
    expect(folder.read('a.html')).toContain(`data:image/png;base64,${quartered().toString('base64')}`);
    expect(folder.read('a.html')).toContain(`data:audio/wav;base64,${silence().toString('base64')}`);
  });

  test('a served page holds them too', async () => {
    folder.write('a.xml', withViews(PARTS, textured('four.png')));
    folder.write('media/four.png', quartered());
    const [address] = await folder.start('serve', 'a.xml', '--port', '0').said(/http:\S+/);
    expect(await (await fetch(address)).text()).toContain(quartered().toString('base64'));
  });

  test.each([
    ['lost.png', /not found/],
    ['notes.png', /not a PNG/],
    ['knock.wav', /not a PNG/],
    ['pipe.png', /not found/],
    ['https://example.invalid/a.png', /relative path/],
  ])('the texture %s is a warning at its line, and stays out of the page', (name, message) => {
    const text = withViews(PARTS, textured(name));
    folder.write('a.xml', text);
    folder.write('notes.png', 'private notes');
    folder.write('knock.wav', silence());
    if (process.platform !== 'win32') execFileSync('mkfifo', [folder.path('pipe.png')]);
    const { status, stderr } = folder.run('build', 'a.xml', '-o', 'a.html');
    const line = text.split('\n').findIndex((each) => each.includes(name)) + 1;
    expect([status, stderr]).toEqual([0, expect.stringMatching(message)]);
    expect(stderr).toContain(`a.xml:${line}:`);
    expect(folder.read('a.html')).not.toContain(';base64,');
  });
});

test.each([
  ['<AnimationUI showZoomControlPanel="true"/>', []],
  ['<AnimationUI showZoomControlPanel="false"/>', ['showZoomControlPanel']],
  ['<InitialStateUI><GlobalVariableUI variable="g" inputFieldLength="3"/></InitialStateUI>', ['inputFieldLength']],
  ['<InitialStateUI><GlobalVariableUI variable="g" widget="Slider"/></InitialStateUI>', ['widget']],
  ['<InitialStateUI><GlobalVariableUI variable="bounded" widget="Slider"/></InitialStateUI>', []],
  [
    '<InitialStateUI><ObjectUI><PropertyUI property="x" sliderStepSize="2"/></ObjectUI></InitialStateUI>',
    ['sliderStepSize'],
  ],
  ['<InitialStateUI><ObjectUI maxNmrOfInstances="3"/></InitialStateUI>', []],
])('in %s, a wish that the player does not grant is warned of', async (part, ignored) => {
  const text = scenario({
    globals: '<GlobalVariable name="g" minValue="0"/><GlobalVariable name="bounded" minValue="0" maxValue="1"/>',
  });
  const problems = await validate(text.replace('</SimulationScenario>', `<UserInterface>${part}</UserInterface>$&`));
  expect(problems.map(({ message }) => message.split(' has no effect')[0])).toEqual(ignored);
});

test('what the player does not show is warned of', () => {
  const map = '<ShapePropertyVisualizationMap shapeProperty="depth" property="widht" mapType="polynomial"/>';
  const views = `<SpaceView><OneDimensionalSpaceView3D><Skybox/></OneDimensionalSpaceView3D></SpaceView>
    <PhysicalObjectView physicalObjectType="Box"><PhysicalShape3D><Cuboid>${map}</Cuboid></PhysicalShape3D></PhysicalObjectView>`;
  folder.write('a.xml', withViews(PARTS, views));
  expect(JSON.parse(folder.run('validate', 'a.xml', '--json').stdout).map(({ message }) => message)).toEqual([
    '<OneDimensionalSpaceView3D> has no effect: the model has another kind of space',
    '<Skybox> has no effect: the picture is flat',
    'A map to depth has no effect: the picture is flat',
    'No object has a property widht',
  ]);
});
