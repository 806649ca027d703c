// Built pages, opened from file:// and used as a reader would use them.
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import type { Summary } from '../../src/aor/api/simulation.ts';
import type { PlayerHandle } from '../../src/player/index.ts';
import { describeInBrowser } from '../support/browser.ts';
import { aorsim } from '../support/command.ts';

declare global {
  interface Window {
    aorsim: PlayerHandle;
    players: PlayerHandle[];
  }
}

const BOXES = join(__dirname, 'boxes.xml');
const SHIPPED = readdirSync(join(__dirname, '../../scenarios'));

const summaryOf = (page: Page): Promise<Summary> => page.evaluate(() => window.aorsim.simulation.summary());
const summaryInNode = (...args: string[]): Summary => JSON.parse(aorsim('run', ...args, '--json'));
const press = (page: Page, name: string): Promise<void> => page.getByRole('button', { name, exact: true }).click();
const reachStep = (page: Page, step: number): Promise<unknown> =>
  page.waitForFunction((least) => window.aorsim.simulation.summary().steps >= least, step);

/** The scene, once whatever is due has been drawn. */
function pictureOf(page: Page): Promise<string> {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    return document.querySelector('canvas')!.toDataURL();
  });
}

/** How many device pixels have the colour of the boxes. */
function redArea(page: Page): Promise<number> {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const canvas = document.querySelector('canvas')!;
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, index) => index % 4 === 0 && red > 150 && data[index + 1] < 100).length;
  });
}

describeInBrowser('a built page', (open) => {
  let folder: string;
  let boxes: string;
  const build = (scenario: string, name: string): string => {
    aorsim('build', scenario, '-o', join(folder, name));
    return join(folder, name);
  };
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'aorsim-'));
    boxes = build(BOXES, 'boxes.html');
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test('starts paused with the scene drawn, moves on Play and stands still on Pause', async () => {
    const page = await open(boxes);
    const start = await pictureOf(page);
    expect(await redArea(page)).toBeGreaterThan(10_000);
    expect((await summaryOf(page)).steps).toBe(0);
    await press(page, 'Play');
    await reachStep(page, 20);
    await press(page, 'Pause');
    const { steps } = await summaryOf(page);
    expect(await pictureOf(page)).not.toBe(start);
    await page.waitForTimeout(150);
    expect((await summaryOf(page)).steps).toBe(steps);
  });

  test('ends a chaotic scene in the very state that Node does, though it is watched', async () => {
    const page = await open(boxes);
    await page.getByRole('combobox', { name: 'Speed' }).selectOption('10×');
    await press(page, 'Play');
    await reachStep(page, 600);
    const summary = await summaryOf(page);
    expect(summary.events.CollisionEvent).toBeGreaterThan(1000);
    expect(summary).toEqual(summaryInNode(BOXES));
    await page.getByRole('button', { name: 'Play' }).waitFor();
    expect(await page.getByRole('list', { name: 'Event log' }).innerText()).toMatch(/Box #\d+ and Box #\d+/);
  });

  test('does not run ahead of the clock at normal speed', async () => {
    const page = await open(boxes);
    const start = Date.now();
    await press(page, 'Play');
    await reachStep(page, 50);
    expect((await summaryOf(page)).time).toBeLessThanOrEqual((Date.now() - start) / 1000);
  });

  test('makes one step on Step, returns to the same start on Reset, and to another on New seed', async () => {
    const page = await open(boxes);
    const start = await summaryOf(page);
    await press(page, 'Step');
    await press(page, 'Step');
    expect((await summaryOf(page)).steps).toBe(2);
    await press(page, 'Reset');
    expect(await summaryOf(page)).toEqual(start);
    await press(page, 'New seed');
    expect((await summaryOf(page)).stateHash).not.toBe(start.stateHash);
  });

  test('pans and zooms by keys, wheel and drag, and finds back to the whole scene', async () => {
    const page = await open(boxes);
    const [whole, area] = [await pictureOf(page), await redArea(page)];
    await page.keyboard.press('-');
    expect((await redArea(page)) / area).toBeCloseTo(1 / 1.4 ** 2, 1);
    await page.keyboard.press('0');
    expect(await pictureOf(page)).toBe(whole);
    await page.mouse.move(400, 300);
    await page.mouse.wheel(0, 300);
    await page.waitForTimeout(100);
    expect(await redArea(page)).toBeLessThan(area / 2);
    await press(page, 'Whole scene');
    await page.mouse.move(260, 150);
    await page.mouse.down();
    await page.mouse.move(260, 600);
    await page.mouse.up();
    expect(await redArea(page)).toBeLessThan(area / 2);
  });

  test('takes its seed and settings from the address, also when that changes', async () => {
    const page = await open(`${boxes}#seed=11&g=1.62`);
    await page.evaluate(() => window.aorsim.simulation.run());
    expect(await summaryOf(page)).toEqual(summaryInNode(BOXES, '--seed', '11', '--set', 'g=1.62'));
    await page.getByText('step 600 of 600').waitFor();
    await page.evaluate(() => (location.hash = 'seed=12'));
    await page.getByText('seed 12').waitFor();
  });

  test('says what is wrong with its address, and shows the scenario all the same', async () => {
    const page = await open(`${boxes}#g=99`);
    expect(await page.getByRole('alert').innerText()).toContain('g must be a number from 0 to 25');
    expect(await redArea(page)).toBeGreaterThan(10_000);
  });

  test('stops at a fault and shows its file, line, rule and step', async () => {
    const line = readFileSync(BOXES, 'utf8').split("Sim.get('nobody')")[0].split('\n').length;
    const page = await open(`${boxes}#failAt=5`);
    await press(page, 'Play');
    expect(await page.getByRole('alert').innerText()).toMatch(RegExp(`boxes.xml:${line}:\\d+ · rule Fail · step 5`));
    expect(await page.getByRole('button', { name: 'Play' }).isDisabled()).toBe(true);
    await press(page, 'Reset');
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test("shows a scenario's text as text", async () => {
    const page = await open(boxes);
    expect(await page.getByRole('heading', { level: 1 }).innerText()).toContain('<img src=x');
    expect(await page.locator('img').count()).toBe(0);
  });

  test('fits a phone, with a canvas pixel for each pixel of its screen', async () => {
    const page = await open(boxes, { viewport: { width: 360, height: 700 }, deviceScaleFactor: 3 });
    expect(
      await page
        .locator('canvas')
        .first()
        .evaluate((canvas: HTMLCanvasElement) => canvas.width),
    ).toBe(3 * 360);
    expect(await page.locator('.aorsim').evaluate((root) => root.scrollWidth)).toBe(360);
  });

  test('holds two players that disturb neither each other nor the page', async () => {
    const module = readFileSync(build(BOXES, 'boxes.js'), 'utf8');
    writeFileSync(join(folder, 'host.html'), '<!doctype html><h1>Host</h1><div id="a"></div><div id="b"></div>');
    const page = await open(join(folder, 'host.html'));
    await page.evaluate(`import(URL.createObjectURL(new Blob([${JSON.stringify(module)}], { type: 'text/javascript' })))
      .then(({ mount }) => { window.players = [mount(a, { seed: 1 }), mount(b, { seed: 2 })]; })`);
    await page.locator('#a').getByRole('button', { name: 'Step', exact: true }).click();
    const steps = await page.evaluate(() => window.players.map(({ simulation }) => simulation.summary().steps));
    expect(steps).toEqual([1, 0]);
    expect((await page.locator('#b canvas').first().boundingBox())?.height).toBeGreaterThan(300);
    expect(await page.locator('body > h1').evaluate((heading) => getComputedStyle(heading).fontSize)).toBe('32px');
    await page.evaluate(() => window.players.forEach((player) => player.destroy()));
    expect(await page.evaluate(() => document.head.innerHTML + document.body.innerHTML)).toBe(
      '<h1>Host</h1><div id="a"></div><div id="b"></div>',
    );
  });

  test.each(SHIPPED)('plays %s as Node runs it, and steps back in it', async (name) => {
    const page = await open(`${build(name, `${name}.html`)}#seed=1`);
    const start = await pictureOf(page);
    await page.getByRole('combobox', { name: 'Speed' }).selectOption('10×');
    await press(page, 'Play');
    // A scenario may stop itself earlier, and then has no Pause button.
    await reachStep(page, summaryInNode(name, '--seed', '1', '--steps', '200').steps);
    await page.evaluate(() => window.aorsim.pause());
    const { steps, stateHash } = await summaryOf(page);
    const paused = await pictureOf(page);
    expect(stateHash).toBe(summaryInNode(name, '--seed', '1', '--steps', String(steps)).stateHash);
    await press(page, 'Step back');
    await page.waitForFunction((step) => window.aorsim.simulation.summary().steps === step, steps - 1);
    // A machine may be paused after a whole number of turns, and then looks as it began.
    expect(paused === start ? await pictureOf(page) : paused).not.toBe(start);
    await press(page, 'Step');
    await reachStep(page, steps);
    expect((await summaryOf(page)).stateHash).toBe(stateHash);
  });
});
