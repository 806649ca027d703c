// `node scripts/player-pictures.mjs [DIR]`: takes the manual's pictures of the player and the editor, into docs/ or DIR.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { buildPage, launchChromium } from './browser.mjs';

const DESKTOP = { viewport: { width: 1280, height: 760 } };
const PHONE = { viewport: { width: 375, height: 760 }, hasTouch: true };
const GAP = 24;

const folder = process.argv[2] ?? 'docs';
mkdirSync(folder, { recursive: true });
const browser = await launchChromium();
const press = (page, name) => page.getByRole('button', { name }).first().click();

/** `use` sets the player up before it goes to `step`. */
async function picture(scenario, options, step, use = () => {}) {
  const page = await browser.newPage(options);
  await page.goto(`${pathToFileURL(buildPage(scenario, 'html'))}#seed=4`);
  await use(page);
  await page.getByRole('slider', { name: 'Timeline' }).fill(String(step));
  await page.waitForFunction((last) => globalThis.aorsim.simulation.summary().steps === last, step);
  await page.evaluate(() => globalThis.document.activeElement.blur());
  await page.locator('.aorsim').evaluate((root) => root.scrollTo(0, 0));
  await page.mouse.move(0, 0);
  return page.screenshot();
}

async function sideBySide(file, pictures) {
  const images = await Promise.all(pictures.map((each) => loadImage(each)));
  const { width, height } = images[0];
  const canvas = createCanvas(images.length * (width + GAP) - GAP, height);
  images.forEach((image, index) => canvas.getContext('2d').drawImage(image, index * (width + GAP), 0));
  writeFileSync(join(folder, file), await canvas.encode('webp', 88));
}

async function studyTheBall(page) {
  for (const name of ['Trails', 'Velocity', 'Force', /^Ball/, 'New graph']) await press(page, name);
  await page.getByRole('combobox', { name: 'Plot' }).selectOption('ball: vx');
  await page.getByRole('combobox', { name: 'Against' }).selectOption('ball: x');
  for (const name of ['Add', 'Console']) await press(page, name);
  await page.keyboard.type('selected.m * 9.81 * selected.y\n');
}

async function editorPicture() {
  const page = await browser.newPage(DESKTOP);
  await page.goto(`${pathToFileURL(buildPage('--editor', 'html'))}#scenario=epidemic/scenario.xml`);
  await page.frameLocator('iframe').locator('canvas').first().waitFor();
  await page.locator('.cm-scroller').evaluate((scroller) => scroller.scrollTo(0, 0.62 * scroller.scrollHeight));
  await page.locator('.cm-line', { hasText: 'Sim.stop();' }).click();
  for (const key of ['End', ...Array('stop();'.length).fill('ArrowLeft'), 'Control+Space'])
    await page.keyboard.press(key);
  await page.getByRole('option').first().waitFor();
  return page.screenshot();
}

writeFileSync(join(folder, 'player.png'), await picture('galton', { ...DESKTOP, colorScheme: 'dark' }, 1200));
await sideBySide('player-instruments.webp', [await picture('valley', DESKTOP, 645, studyTheBall)]);
await sideBySide('player-phone.webp', [
  await picture('predators', PHONE, 400),
  await picture('patrol', { ...PHONE, colorScheme: 'dark' }, 500, (page) => press(page, /^Guard/)),
  await picture('cradle', PHONE, 48, (page) => press(page, 'Velocity')),
]);
writeFileSync(join(folder, 'editor.png'), await editorPicture());
await browser.close();
