// Keys, fingers and loudspeakers.
import { readFileSync, writeFileSync } from 'node:fs';
import { describeInBrowser } from '../support/browser.ts';
import { aorsim } from '../support/command.ts';
import { withViews } from '../support/pictures.ts';
import { LAB, button, goTo, pageBuilder, press, slider, summaryOf } from '../support/player.ts';
import { eachStep, scenario } from '../support/scenario.ts';

const pageOf = pageBuilder();
const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
const TOWER = scenario({
  space: '<TwoDimensionalGrid xMax="10" yMax="30"/>',
  model: `<documentation><shortDescription>${'Climb. '.repeat(40)}</shortDescription></documentation>`,
  statistics: ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'].map(
    (key) => `<Variable name="${key}" expr="Number(Input.isDown('${key}'))"/>`,
  ),
});
const stepOf = async (page) => (await summaryOf(page)).steps;

/** From a share of the way along an element, by real touch events. */
async function swipe(page, element, share, [dx, dy]) {
  await element.evaluate((each) => each.scrollIntoView({ block: 'center' }));
  const { x, y, width, height } = await element.boundingBox();
  const input = await page.context().newCDPSession(page);
  const at = (part) => [{ x: x + share * width + part * dx, y: y + height / 2 + part * dy }];
  await input.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(0) });
  for (let part = 1; part <= 8; part++)
    await input.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(part / 8) });
  await input.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

describeInBrowser('the keys of a player', (open) => {
  test('go on working after a graph is added, and a capital R resets', async () => {
    const page = await open(pageOf(LAB));
    for (const name of ['New graph', 'Add']) await press(page, name);
    for (const key of '..') await page.keyboard.press(key);
    expect(await stepOf(page)).toBe(2);
    await page.keyboard.press('Shift+R');
    expect(await stepOf(page)).toBe(0);
  });

  test.each([
    ['a slider', (page) => slider(page, 'Thrust').click()],
    ['a button', (page) => press(page, 'Trails')],
    ['the timeline', (page) => slider(page, 'Timeline').click({ position: { x: 1, y: 5 } })],
    [
      'a list',
      async (page) => (await page.getByRole('combobox', { name: 'Speed' }).click(), page.keyboard.press('Enter')),
    ],
    ['a box', async (page) => (await page.getByRole('spinbutton').first().click(), page.keyboard.press('Enter'))],
  ])('fly the lander after the use of %s', async (_, use) => {
    const page = await open(pageOf('lander'));
    await use(page);
    const values = () => page.locator('aside input, select').evaluateAll((all) => all.map(({ value }) => value));
    const before = await values();
    await page.keyboard.down('ArrowUp');
    for (const key of '..') await page.keyboard.press(key);
    expect(await page.evaluate(() => window.aorsim.simulation.objects().at(-1))).toMatchObject({
      manual: true,
      burning: true,
    });
    expect(await values()).toEqual(before);
  });

  test('send no form of the page around it', async () => {
    const host = pageOf(LAB).replace(/html$/, 'host.html');
    aorsim('build', LAB, '-o', `${host}.js`);
    writeFileSync(
      host,
      '<!doctype html><form onsubmit="window.wasSent = true; return false"><div id="a"></div><button>Send</button></form>',
    );
    const page = await open(host);
    await page.evaluate(`import(URL.createObjectURL(new Blob([${JSON.stringify(readFileSync(`${host}.js`, 'utf8'))}], { type: 'text/javascript' })))
      .then(({ mount }) => { window.aorsim = mount(a); })`);
    await goTo(page, 5);
    await press(page, 'Console');
    await page.getByRole('spinbutton', { name: 'Value of Gravity' }).fill('3');
    await page.keyboard.press('Enter');
    for (const role of ['textbox', 'slider', 'switch']) await page.getByRole(role).first().press('Enter');
    await page.getByRole('combobox', { name: 'Line of code' }).press('Enter');
    expect([
      await page.evaluate(() => window.wasSent),
      await stepOf(page),
      await slider(page, 'Gravity').inputValue(),
    ]).toEqual([undefined, 5, '3']);
    await press(page, 'Send');
    expect(await page.evaluate(() => window.wasSent)).toBe(true);
  });
});

describeInBrowser('a player on a phone', (open) => {
  test.each(['Gravity', 'Timeline'])(
    'only scrolls under a finger that starts on %s, which a sideways one moves',
    async (name) => {
      const page = await open(pageOf(LAB), PHONE);
      const control = slider(page, name);
      await control.evaluate((each) => each.scrollIntoView({ block: 'center' }));
      const { y } = await control.boundingBox();
      await swipe(page, control, 0.6, [4, -120]);
      expect([await control.inputValue(), await stepOf(page)]).toEqual(['0', 0]);
      await page.waitForFunction(
        ([element, top]) => element.getBoundingClientRect().top < top - 50,
        [await control.elementHandle(), y],
      );
      await page.reload();
      await swipe(page, control, 0.02, [120, 3]);
      expect(Number(await control.inputValue())).toBeGreaterThan(0);
    },
  );

  test.each(['lander', 'car', 'life', 'a tall game'])(
    'has Play, the scene and the keys of %s in view together',
    async (name) => {
      const page = await open(pageOf(name === 'a tall game' ? TOWER : name), PHONE);
      const keys = await page.getByRole('button', { name: /^Key / }).all();
      const play = await button(page, 'Play').boundingBox();
      expect(play.y + play.height).toBeLessThanOrEqual(720);
      for (const each of [page.locator('canvas').first(), ...keys]) {
        const { y, height } = await each.boundingBox();
        expect(y + height).toBeLessThanOrEqual(play.y);
      }
    },
  );

  test('holds a key down for as long as a finger rests on it', async () => {
    const page = await open(pageOf('lander'), PHONE);
    const { x, y } = await button(page, 'Key ArrowUp').boundingBox();
    const input = await page.context().newCDPSession(page);
    await input.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + 9, y: y + 9 }] });
    const fuelAfter = (steps) =>
      page.evaluate(
        (count) => (window.aorsim.simulation.run(count), window.aorsim.simulation.summary().statistics.fuel),
        steps,
      );
    expect(await fuelAfter(4)).toBeCloseTo(100 - 4 * 5 * 0.02, 9);
    await input.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    expect(await fuelAfter(8)).toBeCloseTo(100 - 4 * 5 * 0.02, 9);
  });
});

describeInBrowser('the sound of an event', (open) => {
  test('reaches the loudspeaker as a wave of the pitch of its note', async () => {
    const parts = { steps: 100, types: '<CausedEventType name="Knock"/>', rules: eachStep("Sim.schedule('Knock')") };
    const page = await open(
      pageOf(
        withViews(parts, '<EventAppearance eventType="Knock"><MidiSound noteSequence="69/3000"/></EventAppearance>'),
      ),
    );
    await page.evaluate(() => {
      const { connect } = AudioNode.prototype;
      AudioNode.prototype.connect = function (target) {
        if (target instanceof AudioDestinationNode)
          connect.call(this, (window.ear ??= new AnalyserNode(this.context, { fftSize: 8192 })));
        return connect.call(this, target);
      };
    });
    for (const name of ['Step', 'Step']) await press(page, name);
    const hertz = await page.waitForFunction(() => {
      const levels = new Float32Array(4096);
      window.ear?.getFloatFrequencyData(levels);
      const loudest = Math.max(...levels);
      return window.ear && loudest > -50 && (levels.indexOf(loudest) * window.ear.context.sampleRate) / 8192;
    });
    expect(Math.abs((await hertz.jsonValue()) - 440)).toBeLessThan(12);
  });
});
