// What `render` adds for a worksheet, and captions in reports.
import { readFileSync } from 'node:fs';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { scratchFolder } from '../support/command.ts';
import { scenario } from '../support/scenario.ts';

const folder = scratchFolder();
beforeEach(() =>
  folder.write(
    'a.xml',
    scenario({
      steps: 100,
      parameters: 'stepDuration="100" timeUnit="ms"',
      space: '<TwoDimensional xMax="20" yMax="10" autoKinematics="true"/>',
      globals: '<GlobalVariable name="speed" label="Speed &lt;b>" unit="m/s" initialValue="1"/>',
      statistics: `<Variable name="way" label="Way" unit="m" expr="Sim.get(1).x - 2"/>`,
      types: '<PhysicalObjectType name="Dot" radius="0.3" color="#ff0000"/>',
      initial: '<PhysicalObject type="Dot" id="1" x="2" y="5.3" vx="Global.speed"/>',
    }),
  ),
);

function render(...flags) {
  expect(folder.run('render', 'a.xml', '-o', 'a.png', '--width', '400', ...flags)).toMatchObject({
    status: 0,
    stderr: '',
  });
  return readFileSync(folder.path('a.png'));
}

/** Of the pixels that differ, below the keys: in metres, where they begin and end. */
async function spanOfDifference(...pictures) {
  const [a, b] = (await Promise.all(pictures.map((each) => loadImage(each)))).map((image) => {
    const context = createCanvas(400, 200).getContext('2d');
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 60, 400, 100).data;
  });
  const xs = [...a.keys()].filter((at) => a[at] !== b[at]).map((at) => ((Math.floor(at / 4) % 400) - 14) / 18.6);
  return [Math.min(...xs), Math.max(...xs)];
}

test('a trail covers the way that a body has come, and an arrow points ahead', async () => {
  const plain = render();
  const [from, to] = await spanOfDifference(plain, render('--trails'));
  expect([Math.abs(from - 2) < 1, Math.abs(to - 12) < 0.5]).toEqual([true, true]);
  const [tail, tip] = await spanOfDifference(plain, render('--arrows', 'velocity'));
  expect([Math.abs(tail - 12) < 0.5, tip > 13]).toEqual([true, true]);
});

test('a graph stands under the scene, and follows its statistic', async () => {
  const [plain, slow, fast] = await Promise.all(
    [render(), render('--graph', 'way'), render('--graph', 'way', '--set', 'speed=1.5')].map((each) => loadImage(each)),
  );
  const below = (image) => {
    const canvas = createCanvas(400, image.height - plain.height);
    canvas.getContext('2d').drawImage(image, 0, -plain.height);
    return canvas.toDataURL();
  };
  expect(slow.height).toBeGreaterThan(plain.height + 80);
  expect(below(slow)).not.toBe(below(fast));
});

test('a checkpoint is drawn as its run would be, at its step or later', () => {
  folder.run('run', 'a.xml', '--steps', '30', '--set', 'speed=1.5', '--checkpoint', 'a.bin');
  expect(folder.run('run', 'a.xml', '--resume', 'a.bin', '--set', 'speed=2').stderr).toContain(
    'only the initial state',
  );
  expect(render('--resume', 'a.bin').equals(render('--steps', '30', '--set', 'speed=1.5'))).toBe(true);
  expect(render('--resume', 'a.bin', '--steps', '60').equals(render('--steps', '60', '--set', 'speed=1.5'))).toBe(true);
});

test.each([
  [['render', 'a.xml', '-o', 'a.png', '--graph', 'wey'], 'Did you mean "way"?'],
  [['render', 'a.xml', '-o', 'a.png', '--arrows', 'speed'], '--arrows does not know speed'],
  [['render', 'a.xml', '-o', 'a.png', '--graph', 'way', '--height', '200'], '--height of at least 280'],
  [['build', 'a.xml', '-o', 'a.html', '--set', 'sped=2'], 'Did you mean "speed"?'],
])('%j is refused', (command, message) => {
  expect(folder.run(...command)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(folder.list()).toEqual(['a.xml']);
});

test('a report has labels and units as text, and its tables keep the names', () => {
  folder.run('sweep', 'a.xml', '--vary', 'speed=1,1.5', '--seeds', '1', '-o', 'out');
  const report = folder.read('out/report.html');
  expect([report.includes('Way (m)'), /Speed &\S+;b&\S+; \(m\/s\)/.test(report), report.includes('Speed <b>')]).toEqual(
    [true, true, false],
  );
  expect(folder.read('out/runs.csv')).toMatch(/^.*speed.*way/);
});
