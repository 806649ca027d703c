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

  test('every listed value has its whole label, and its marks stand nearest to that', async () => {
    const words = ['LOCKDOWN_NOW', 'MOCKDOWN_NOW', 'WWWWWWWWWWWW', ...'abcdefghijklmnopqrstuvwxyz'];
    folder.write('dice.xml', dice());
    for (const names of [
      ['q', 'word'],
      ['word', 'q'],
    ]) {
      const values = { q: '1,2,5,987654', word: words.join() };
      const out = names.join('-');
      folder.run(
        'sweep',
        'dice.xml',
        ...names.flatMap((name) => ['--vary', `${name}=${values[name]}`]),
        '--seeds',
        '1',
        '-o',
        out,
      );
      const page = await open(folder.path(`${out}/report.html`), { viewport: { width: 340, height: 700 } });
      const pictures = await page.evaluate(() =>
        [...document.querySelectorAll('figure svg')].map((svg) => {
          const frame = svg.getBoundingClientRect();
          const isWhole = ({ left, right, bottom }) =>
            left >= frame.left && right <= frame.right && bottom <= frame.bottom;
          const texts = [...svg.querySelectorAll('[text-anchor] text')];
          return {
            name: svg.ariaLabel,
            labels: texts.filter((text) => isWhole(text.getBoundingClientRect())).map((text) => text.textContent),
            dots: [...svg.querySelectorAll('.dot')].map((dot) => [dot.cx.baseVal.value, dot.textContent]),
          };
        }),
      );
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
      const [plot, map] = [/against word/, /over/].map((name) => pictures.find((picture) => name.test(picture.name)));
      expect(plot.labels).toEqual(expect.arrayContaining(words));
      expect(map.labels.toSorted()).toEqual([...words, ...values.q.split(',')].sort());
      const fromLeft = plot.dots.toSorted(([a], [b]) => a - b).map(([, tip]) => /word = (\w+)/.exec(tip)[1]);
      expect(fromLeft).toEqual(words.flatMap((word) => Array(4).fill(word)));
    }
  });

  test('a line that an equal one covers is drawn wider than that', async () => {
    folder.write('dice.xml', dice('SimStatistics.draw.value = Global.p * Global.word.length; return;'));
    folder.run(...'sweep dice.xml --vary p=1:3:1 --vary word=a,bb,c --seeds 1 -o out'.split(' '));
    const page = await open(folder.path('out/report.html'));
    const [a, bb, c] = await page.evaluate(() =>
      [...document.querySelectorAll('.line')].map((line) => parseFloat(getComputedStyle(line).strokeWidth)),
    );
    expect([a > c + 2, bb]).toEqual([true, c]);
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
