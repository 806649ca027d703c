// The player as a laboratory: time, controls, graphs, instruments and the hand, each used as a reader would.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeInBrowser } from '../support/browser.ts';
import { aorsim } from '../support/command.ts';
import {
  BLUE,
  GREEN,
  LAB,
  RED,
  arrive,
  button,
  clickOn,
  download,
  enter,
  find,
  goTo,
  objectOf,
  panel,
  press,
  slider,
  summaryOf,
} from '../support/player.ts';
import { scenario } from '../support/scenario.ts';

const inNode = (...args) => JSON.parse(aorsim('run', LAB, ...args, '--json'));

/** The green ball and the eye stand 3 m apart. */
async function pixelsToAMetre(page) {
  return ((await find(page, BLUE)).x - (await find(page, GREEN)).x) / 3;
}

describeInBrowser('the laboratory', (open) => {
  let folder, lab;
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'aorsim-'));
    aorsim('build', LAB, '-o', (lab = join(folder, 'lab.html')));
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test('scrubs over the whole run and steps back, to the very states that Node has', async () => {
    const page = await open(lab);
    expect(await button(page, 'Step back').isDisabled()).toBe(true);
    await press(page, 'Step');
    await press(page, 'Step back');
    await page.keyboard.press('.');
    await arrive(page, 1);
    await goTo(page, 1000);
    await goTo(page, 302);
    await press(page, 'Step back');
    await page.keyboard.press(',');
    await arrive(page, 300);
    expect(await summaryOf(page)).toEqual(inNode('--steps', '300'));
    await page.getByRole('combobox', { name: 'Speed' }).selectOption('Max');
    await press(page, 'Play');
    await arrive(page, 1000);
    expect(await summaryOf(page)).toEqual(inNode());
  });

  test('has controls that act at once, are replayed, outlast a reset, travel in the address and can be restored', async () => {
    const page = await open(lab);
    await goTo(page, 20);
    await slider(page, 'Gravity').fill('4.5');
    await goTo(page, 45);
    expect((await objectOf(page, 1)).vy).toBeCloseTo(-4.5 * 0.5, 9);
    const fallen = await summaryOf(page);
    await goTo(page, 5);
    expect(await slider(page, 'Gravity').inputValue()).toBe('0');
    await goTo(page, 45);
    expect(await summaryOf(page)).toEqual(fallen);

    await press(page, 'Reset');
    expect(await slider(page, 'Gravity').inputValue()).toBe('4.5');
    await slider(page, 'start').press('End');
    expect((await objectOf(page, 1)).x).toBe(9);
    await page.getByRole('switch', { name: 'talks' }).click();
    await page.getByRole('combobox', { name: 'mood' }).selectOption('wild');
    await enter(page.getByRole('textbox', { name: 'word' }), 'a+b & r');
    await enter(page.getByRole('spinbutton', { name: 'period' }), '7');
    await enter(page.getByRole('group', { name: 'red' }).getByRole('spinbutton', { name: 'Mass' }), '3');
    await goTo(page, 60);
    const settings = ['g=4.5', 'start=9', 'talks=false', 'mood=wild', 'word=a+b & r', 'period=7', '1.m=3'];
    const expected = inNode('--steps', '60', ...settings.flatMap((each) => ['--set', each]));
    expect(await summaryOf(page)).toEqual(expected);
    await page.waitForURL(/1\.m=3/);
    await page.reload();
    await goTo(page, 60);
    expect(await summaryOf(page)).toEqual(expected);

    await press(page, 'Restore Gravity');
    expect(await slider(page, 'Gravity').inputValue()).toBe('0');
    await press(page, 'Restore all');
    await press(page, 'Reset');
    expect((await summaryOf(page)).stateHash).toBe(inNode('--steps', '0').stateHash);
    await page.waitForURL(/#seed=5$/);
  });

  test('refuses a value outside its bounds, says why, and keeps the run', async () => {
    const page = await open(lab);
    const box = page.getByRole('spinbutton', { name: 'Value of Gravity' });
    for (const step of [0, 3]) {
      await goTo(page, step);
      const before = await summaryOf(page);
      await enter(box, '21');
      expect(await page.getByRole('alert').innerText()).toContain('from 0 to 20');
      expect([await box.inputValue(), await summaryOf(page)]).toEqual(['0', before]);
    }
    expect(await page.getByRole('spinbutton', { name: '<img src=x>' }).first().isDisabled()).toBe(true);
  });

  test('plots statistics, reads them out under the pointer, and goes to a step that is clicked', async () => {
    const page = await open(lab);
    await goTo(page, 400);
    const graphs = panel(page, 'Graphs');
    expect(await graphs.innerText()).toMatch(/Way\s+6\.00 m/);
    expect(await graphs.locator('canvas').count()).toBe(2);
    expect(await page.getByRole('group', { name: 'Energy' }).innerText()).toContain(`${(2 * 0.5 ** 2) / 2} J`);
    const bins = page.getByRole('group', { name: 'Distribution of m' }).getByRole('img');
    expect(await bins.evaluateAll((all) => all.map((bin) => bin.ariaLabel))).toEqual([
      '0 to 2: 50 %',
      '2 to 4: 50 %',
      '4 to 6: 0 %',
    ]);
    const chart = page.getByRole('img', { name: 'Way against time' });
    await chart.hover();
    const step = Number(/at step (\d+)/.exec(await graphs.locator('output').innerText())[1]);
    expect(Math.abs(step - 200)).toBeLessThan(40);
    expect(await graphs.innerText()).toContain(`${(2 + step / 100).toFixed(2)} m`);
    await chart.click();
    await arrive(page, step);
  });

  test('plots a property and one quantity against another, past included, and hands out data, events and picture', async () => {
    const page = await open(lab);
    await goTo(page, 120);
    await clickOn(page, RED);
    await press(page, 'Plot vx');
    await press(page, 'New graph');
    await page.getByRole('combobox', { name: 'Plot' }).selectOption('red: y');
    await page.getByRole('combobox', { name: 'Against' }).selectOption('red: x');
    await press(page, 'Add');
    await page.getByText('replaying').first().waitFor({ state: 'detached' });
    const chart = page.getByRole('img', { name: 'red: y against red: x' });
    await chart.hover({ position: { x: 2, y: 50 } });
    expect(await chart.locator('..').innerText()).toMatch(/red: x\s+2(\.01)? m[^]*at step [01],/);

    const data = await download(page, 'Download data');
    const [header, ...rows] = String(data.bytes)
      .trim()
      .split('\r\n')
      .map((row) => row.split(','));
    expect([data.name, header.join(), rows.length]).toEqual([
      'Lab-data.csv',
      'step,time,Way (m),<img src=x>,masses,red: vx (m/s),red: x (m),red: y (m)',
      121,
    ]);
    for (const [step, , , , , vx, x] of rows)
      expect([Number(vx), Number(x)]).toEqual([0.5, expect.closeTo(2 + step / 100, 9)]);
    const events = await download(page, 'Download events');
    aorsim('run', LAB, '--steps', '120', '--event-types', 'Tick', '--events', join(folder, 'events.csv'));
    expect(String(events.bytes)).toBe(readFileSync(join(folder, 'events.csv'), 'utf8'));
    const picture = await download(page, 'Download picture');
    expect([picture.name, picture.bytes.toString('latin1', 1, 4)]).toEqual(['Lab-step-120.png', 'PNG']);
    await press(page, 'Remove graph of red: y');
    expect(await chart.count()).toBe(0);
  });

  test('inspects an object, and filters the log by type and object, and jumps to an event', async () => {
    const page = await open(lab);
    const [inspector, log] = [panel(page, 'Inspector'), page.getByRole('list', { name: 'Event log' })];
    await goTo(page, 220);
    expect(await log.getByText('Tick').count()).toBe(4);
    await clickOn(page, BLUE);
    await inspector.getByText('Eye 3 sees').waitFor();
    await inspector.getByRole('group', { name: 'Perceives' }).getByRole('button', { name: '<img src=x>' }).click();
    expect(await inspector.getByRole('row', { name: /^m / }).innerText()).toContain('4 kg');
    expect(await page.locator('img').count()).toBe(0);
    expect(await log.innerText()).toContain('<img src=x onerror');
    await press(page, 'Next Ball');
    await page.getByRole('checkbox', { name: 'Only red' }).check();
    await log.getByText('201').waitFor();
    expect(await log.locator('time').allInnerTexts()).toEqual(['201', '101']);
    await log.getByRole('button', { name: /^101/ }).click();
    await arrive(page, 101);
    await page.keyboard.press('Escape');
    expect(await inspector.count()).toBe(0);
    await page.getByText(/1 of \d types/).click();
    await page.getByRole('checkbox', { name: 'Tick' }).uncheck();
    await page.getByRole('checkbox', { name: 'PerceptionStartEvent' }).check();
    await log.getByText('Eye 3 sees').waitFor();
    expect(await log.getByText('Tick').count()).toBe(0);
  });

  test('draws each instrument and follows a body, without changing the run', async () => {
    const page = await open(`${lab}#g=1`);
    await goTo(page, 100);
    const picture = () =>
      page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        return document.querySelector('canvas').toDataURL();
      });
    for (const name of ['Trails', 'Velocity', 'Force', 'Labels', 'Grid']) {
      const before = await picture();
      await press(page, name);
      await arrive(page, 100);
      expect(await picture()).not.toBe(before);
    }
    for (const name of ['Velocity', 'Force']) await press(page, name);
    await clickOn(page, RED);
    await press(page, 'Follow');
    await goTo(page, 150);
    const [{ x, y }, box] = [await find(page, RED), await page.locator('canvas').first().boundingBox()];
    expect(Math.hypot(x - box.x - box.width / 2, y - box.y - box.height / 2)).toBeLessThan(2);
    expect(await summaryOf(page)).toEqual(inNode('--steps', '150', '--set', 'g=1'));
    await page.locator('canvas').first().dispatchEvent('dblclick');
    await page.getByRole('button', { name: 'Follow', pressed: false }).waitFor();
  });

  test('puts a dragged body down where it is let go, and moves it by keys', async () => {
    const page = await open(lab);
    const [{ x, y }, metre] = [await find(page, RED), await pixelsToAMetre(page)];
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 3 * metre, y + 2 * metre, { steps: 3 });
    await page.mouse.up();
    const placed = await objectOf(page, 1);
    expect(placed).toMatchObject({ x: expect.closeTo(5, 1), y: expect.closeTo(8, 1), vx: 0 });
    await slider(page, 'Gravity').fill('1');
    await clickOn(page, RED);
    await page.keyboard.press('Shift+ArrowRight');
    expect((await objectOf(page, 1)).x).toBeCloseTo(placed.x + 0.2, 9);
  });

  test.each([
    ['a grid', '<TwoDimensionalGrid xMax="9" yMax="5"/>', [2, 2], [7, 4], 0],
    ['lanes', '<OneDimensional xMax="100" multiplicity="2"/>', [20, 1], [70, 2], 1],
  ])('drags a body on %s to the place of another', async (_, space, from, to, tolerance) => {
    const body = (id, [x, y], color) => `<PhysicalObject type="Car" id="${id}" x="${x}" y="${y}" color="${color}"/>`;
    const types = '<PhysicalObjectType name="Car" width="5" height="3"/>';
    const file = join(folder, 'drag.xml');
    writeFileSync(file, scenario({ space, types, initial: [body(1, from, '#f00'), body(2, to, '#0f0')] }));
    aorsim('build', file, '-o', `${file}.html`);
    const page = await open(`${file}.html`);
    const [start, end] = [await find(page, RED), await find(page, GREEN)];
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 3 });
    await page.mouse.up();
    const { x, y } = await objectOf(page, 1);
    expect(Math.abs(x - to[0])).toBeLessThanOrEqual(tolerance);
    expect(y).toBe(to[1]);
  });

  test('throws a body with the speed of the pointer, and replays the throw exactly', async () => {
    const page = await open(lab);
    const [{ x, y }, metre] = [await find(page, GREEN), await pixelsToAMetre(page)];
    await page.getByRole('combobox', { name: 'Speed' }).selectOption('0.5×');
    await press(page, 'Play');
    // The events carry their own times, so the throw is the same however busy the machine is.
    const input = await page.context().newCDPSession(page);
    const start = Date.now() / 1000;
    const send = (type, seconds) =>
      input.send('Input.dispatchMouseEvent', {
        type,
        button: 'left',
        clickCount: 1,
        x: x - 4 * metre * seconds,
        y,
        timestamp: start + seconds,
      });
    await send('mousePressed', 0);
    for (const seconds of [0.1, 0.2, 0.25, 0.3]) await send('mouseMoved', seconds);
    await send('mouseReleased', 0.3);
    await page.evaluate(() => window.aorsim.pause());
    expect(Math.abs((await objectOf(page, 2)).vx)).toBeCloseTo(4 / 0.5, 0);
    const later = (await summaryOf(page)).steps + 100;
    await goTo(page, later);
    const thrown = await summaryOf(page);
    await goTo(page, 0);
    await goTo(page, later);
    expect(await summaryOf(page)).toEqual(thrown);
  });

  test('quotes the line of a fault, and steps back out of it', async () => {
    const page = await open(`${lab}#failAt=30`);
    await slider(page, 'Timeline').fill('100');
    expect(await page.getByRole('alert').innerText()).toContain(
      "if (Sim.step === Global.failAt) Sim.get('nobody').x = 1;",
    );
    await press(page, 'Step back');
    await arrive(page, 29);
    expect(await page.getByRole('alert').count()).toBe(0);
    await enter(page.getByRole('spinbutton', { name: 'failAt' }), '0');
    await goTo(page, 100);
    expect(await summaryOf(page)).toEqual(inNode('--steps', '100'));
  });

  test('is used by touch on a phone, with nothing wider than the screen', async () => {
    const page = await open(lab, { viewport: { width: 360, height: 700 }, hasTouch: true });
    const { x, y } = await find(page, RED);
    await page.touchscreen.tap(x + 12, y);
    await panel(page, 'Inspector').getByText('red', { exact: true }).waitFor();
    const input = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => input.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', { x, y });
    await touch('touchMove', { x: x + 100, y });
    await touch('touchEnd');
    await page.waitForFunction(() => window.aorsim.simulation.objects()[0].x > 7);
    await button(page, 'Step').tap();
    await button(page, 'New graph').tap();
    expect(await page.locator('.aorsim').evaluate((root) => root.scrollWidth)).toBe(360);
  });

  test('says so when a table has more objects than controls', async () => {
    const many = '<PhysicalObjects type="Ball" count="250" x="1 + i % 18" y="6 + i / 50"/></InitialState>';
    writeFileSync(join(folder, 'many.xml'), readFileSync(LAB, 'utf8').replace('</InitialState>', many));
    aorsim('build', join(folder, 'many.xml'), '-o', join(folder, 'many.html'));
    const page = await open(join(folder, 'many.html'));
    expect(await panel(page, 'Controls').innerText()).toContain('Only the first 200 of 252 have controls.');
  });

  test('works in a sandboxed frame', async () => {
    writeFileSync(join(folder, 'frame.html'), '<iframe sandbox="allow-scripts" width="1200" height="700"></iframe>');
    const page = await open(join(folder, 'frame.html'));
    await page.locator('iframe').evaluate((frame, html) => (frame.srcdoc = html), readFileSync(lab, 'utf8'));
    const frame = page.frameLocator('iframe');
    await slider(frame, 'Gravity').fill('2');
    for (const name of ['Step', 'Step', 'Step back']) await press(frame, name);
    await frame.getByText('step 1 of 1,000').waitFor();
  });
});
