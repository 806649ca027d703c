import { describeInBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/command.ts';
import { dice, rowsOf } from '../support/sweep.ts';

const folder = scratchFolder();
const TAG = '</title><img src=x>';

describeInBrowser("a sweep's report", (open) => {
  test('its line and its band lie where the summary says, measured against the axis', async () => {
    folder.write('dice.xml', dice());
    folder.run(...'sweep dice.xml --vary p=4:0:-2 --seeds 5 -o out'.split(' '));
    const page = await open(folder.path('out/report.html'));
    const drawn = await page.evaluate(() => {
      const ticks = [...document.querySelectorAll('[text-anchor=end] text')];
      const labelOf = (tick) => Number(tick.textContent.replace('−', '-'));
      const [a, b] = [ticks[0], ticks.at(-1)].map((tick) => [tick.getAttribute('y') - 4, labelOf(tick)]);
      const valueAt = ({ y }) => a[1] + ((y - a[0]) * (b[1] - a[1])) / (b[0] - a[0]);
      return ['.line', '.band'].map((shape) => Array.from(document.querySelector(shape).points, valueAt));
    });
    const rising = rowsOf(folder.read('out/summary.csv')).reverse();
    const edge = (side) => rising.map((row) => expect.closeTo(+row['draw.mean'] + side * row['draw.ci95'], 2));
    expect(drawn).toEqual([edge(0), [...edge(1), ...edge(-1).reverse()]]);
  });

  test('it says how many runs are not finite, and marks them', async () => {
    const statistics = '<Variable name="draw"/><Variable name="ratio" expr="1 / Global.p"/>';
    folder.write('dice.xml', dice('', { statistics }));
    folder.run(...'sweep dice.xml --vary p=0:2:1 --seeds 2 -o out'.split(' '));
    const page = await open(folder.path('out/report.html'));
    expect(await page.locator('section .danger').allTextContents()).toEqual([
      expect.stringContaining('In 2 runs'),
      expect.stringContaining('an infinite mean'),
    ]);
  });

  test('two names get two plots and a heat map; text stays text; it fits a phone, light and dark', async () => {
    const root = `scenarioTitle="${TAG.replaceAll('<', '&lt;')}"`;
    folder.write('dice.xml', dice(`if (Global.p === 3) throw new Error('${TAG}')`, { root }));
    folder.run('sweep', 'dice.xml', '--vary', 'p=1:3:1', '--vary', `word=a,${TAG}`, '--seeds', '2', '-o', 'out');
    const backgrounds = [];
    for (const colorScheme of ['light', 'dark']) {
      const page = await open(folder.path('out/report.html'), { colorScheme, viewport: { width: 340, height: 700 } });
      const counts = ['.plot', '.heat-map rect', 'rect.void', 'img'].map((part) => page.locator(part).count());
      expect([await page.title(), await Promise.all(counts)]).toEqual([TAG, [2, 6, 2, 0]]);
      expect(await page.textContent('.troubles li')).toMatch(new RegExp(`4 runs failed:.*${TAG}`));
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
      backgrounds.push(await page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4))));
    }
    expect(backgrounds.map((red) => red > 128)).toEqual([true, false]);
  });
});
