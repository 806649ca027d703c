// The player and the editor in Firefox, worked by real input.
import { pathToFileURL } from 'node:url';
import { aorsim, scratchFolder } from '../support/command.ts';
import { builtEditor, disc, titled } from '../support/editor.ts';
import { describeInFirefox } from '../support/firefox.ts';
import { LAB, pageBuilder } from '../support/player.ts';
import { eachStep } from '../support/scenario.ts';

const [folder, pageOf] = [scratchFolder(), pageBuilder()];
const click = async (page, name) => (await page.waitForSelector(`[aria-label="${name}"]`)).click();
const shows = (page, text) =>
  page.waitForFunction((wanted) => document.body.innerText.includes(wanted), { polling: 50 }, text);

async function paste(page, text) {
  await (await page.waitForSelector('.cm-content')).evaluate((box, typed) => void (box.textContent = typed), text);
}

async function sceneOf(page, title) {
  const frame = await (await page.waitForSelector('iframe[title="Scene"]')).contentFrame();
  await shows(frame, title);
  return frame;
}

describeInFirefox('in Firefox', (open) => {
  test('the player steps by keys, takes a control and a line of the console, and replays them', async () => {
    const page = await open(pathToFileURL(pageOf(LAB)).href);
    const summary = () => page.evaluate(() => JSON.stringify(window.aorsim.simulation.summary())).then(JSON.parse);
    await (await page.$('[type=range][aria-label=Gravity]')).press('End');
    await page.keyboard.type('.....');
    expect(await summary()).toEqual(JSON.parse(aorsim('run', LAB, '--steps', '5', '--set', 'g=20', '--json')));
    await click(page, 'Console');
    await page.keyboard.type('Sim.get(1).vx = 3\n');
    await shows(page, 'Changed the run at step 5');
    await click(page, 'Step');
    const changed = await summary();
    await page.keyboard.type(',,,...');
    expect(await summary()).toEqual(changed);
    expect(await page.evaluate(() => window.aorsim.simulation.objects()[0].x)).toBeCloseTo(2 + 0.5 * 0.1 + 3 * 0.02, 9);
  });

  test('the editor opens a project, completes in its code, and keeps its files', async () => {
    const page = await open(pathToFileURL(builtEditor(folder)).href);
    folder.write(
      'a.xml',
      titled('Opened', {
        ...disc(),
        types: '<xi:include href="parts/b.xml"/>',
        model: '<Script as="C" src="c.js"/>',
      }),
    );
    folder.write('b.xml', disc('red').types);
    folder.write('c.js', 'export const f = () => 1 + ');
    await (await page.waitForSelector('input[type=file]')).uploadFile(...['a.xml', 'b.xml', 'c.js'].map(folder.path));
    await shows(page, 'c.js, line 1');
    await page.click('[role=tab]:nth-child(2)');
    await (await page.waitForSelector('[aria-label="c.js"]')).press('End');
    await page.keyboard.type('Sim.ti');
    await (await page.waitForSelector('.cm-completionLabel')).click();
    await sceneOf(page, 'Opened');
    await page.reload();
    await sceneOf(page, 'Opened');
    expect(await page.$$eval('[role=tab]', (tabs) => tabs.map(({ textContent }) => textContent))).toEqual([
      'a.xml',
      'c.js',
      'parts/b.xml',
    ]);
  });

  // There a sandboxed frame shares the page's thread, so Stop is heard once the guard or Firefox has ended the step.
  test.each([
    ['an endless loop', 'while (true) {}'],
    ['a regular expression that backtracks', "/(a+)+$/.test('a'.repeat(60) + '!')"],
  ])('Stop works on %s, and the mended text runs', async (_, code) => {
    const page = await open(pathToFileURL(builtEditor(folder)).href);
    await click(page, 'New scenario');
    await paste(page, titled('Hanging', { rules: eachStep(code) }));
    const frame = await sceneOf(page, 'Hanging');
    await frame.evaluate(() => void setTimeout(() => document.querySelector('[aria-label=Play]').click(), 100));
    await new Promise((resolve) => setTimeout(resolve, 500));
    await click(page, 'Stop');
    await shows(page, 'The scenario is stopped.');
    await paste(page, titled('Mended'));
    await click(page, 'Run it');
    expect(await (await sceneOf(page, 'Mended')).$eval('h1', ({ textContent }) => textContent)).toBe('Mended');
  });
});
