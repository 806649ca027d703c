// A page is passed on, so it takes no picture or sound from outside the scenario's folder unless it is asked to.
import { symlinkSync } from 'node:fs';
import { scratchFolder } from '../support/command.ts';
import { scenario } from '../support/scenario.ts';

const folder = scratchFolder();

const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg"><title>A private picture</title></svg>';
const SOUND = 'RIFF0000WAVEfmt a private recording';
const holds = (page, content) => page.includes(Buffer.from(content).toString('base64'));

const views = (texture) =>
  `<Views><PhysicalObjectView physicalObjectType="Ball"><PhysicalShape2D>\n<Circle texture="${texture}"/></PhysicalShape2D></PhysicalObjectView></Views>`;

function write(inside, attributes = '') {
  const parts = { space: '<TwoDimensional xMax="9" yMax="9"/>', types: '<PhysicalObjectType name="Ball"/>' };
  const ui = `<UserInterface><AnimationUI ${attributes}>${inside}</AnimationUI></UserInterface></SimulationScenario>`;
  folder.write('mine/scenario.xml', scenario(parts).replace('</SimulationScenario>', ui));
}

function build(output, ...flags) {
  const { stderr } = folder.run('build', 'mine/scenario.xml', '-o', output, ...flags);
  return { stderr, text: folder.read(output) };
}

beforeEach(() => {
  folder.write('private/photo.svg', PICTURE);
  folder.write('private/voice.wav', SOUND);
});

test.each(['page.html', 'module.js'])(
  '%s leaves out what lies outside or behind a link, until --root covers it',
  (output) => {
    write(views('../private/photo.svg'), 'introSoundFile="voice.wav"');
    symlinkSync('../private', folder.path('mine/media'));
    const { stderr, text } = build(output);
    const line = folder.read('mine/scenario.xml').split('<Circle')[0].split('\n').length;
    expect(stderr).toMatch(
      new RegExp(`scenario.xml:${line}:\\d+: warning: ../private/photo.svg lies outside[^]*--root`),
    );
    expect(stderr).toContain('voice.wav lies outside');
    expect([holds(text, PICTURE), holds(text, SOUND)]).toEqual([false, false]);
    const opened = build(output, '--root', 'private');
    expect([opened.stderr, holds(opened.text, PICTURE), holds(opened.text, SOUND)]).toEqual(['', true, true]);
  },
);

test('an included file brings its own folder, for the media that it names', () => {
  folder.write('private/views.xml', views('photo.svg'));
  write(
    '<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="../private/views.xml"/>',
    'introSoundFile="../private/voice.wav"',
  );
  const { text } = build('page.html');
  expect([holds(text, PICTURE), holds(text, SOUND)]).toEqual([true, false]);
});

test.each([
  ['mine/scenario.xml', [], false],
  ['mine/scenario.xml', ['--root', '.'], true],
  ['mine', ['--root', '.'], true],
])('serve %s %j holds a linked picture: %s', async (given, flags, isHeld) => {
  write(views('photo.svg'));
  symlinkSync('../private/photo.svg', folder.path('mine/photo.svg'));
  const [address] = await folder.start('serve', given, '--port', '0', ...flags).said(/http:\S+/);
  expect(holds(await (await fetch(address)).text(), PICTURE)).toBe(isHeld);
});

test('--root needs a folder, and one scenario', () => {
  const statusOf = (...flags) => folder.run('build', ...flags, '-o', 'page.html').status;
  expect([statusOf('queue', '--root', 'nowhere'), statusOf('--editor', '--root', '.')]).toEqual([2, 2]);
});
