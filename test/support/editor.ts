// Works the editor's page as its user would.
import { unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { scenario } from './scenario.ts';

export const textBox = (page) => page.getByRole('textbox', { name: 'Scenario' });
export const scene = (page) => page.frameLocator('iframe[title="Scene"]');
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const sceneTitled = (page, name) => scene(page).getByRole('heading', { name, exact: true }).waitFor();
export const problem = (page, text) => page.getByRole('list', { name: 'Problems' }).getByRole('button', { name: text });

/** Of a text that is short enough to be shown whole. */
export const textIn = async (page) => (await page.locator('.cm-line').allTextContents()).join('\n');

export async function paste(page, text) {
  await textBox(page).focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

export async function startNew(page, text) {
  await button(page, 'New scenario').click();
  await sceneTitled(page, 'My scenario');
  await paste(page, text);
}

export async function openFolder(page, path) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Open folder').click()]);
  await chooser.setFiles(path);
}

export async function openFiles(page, ...paths) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Open').click()]);
  await chooser.setFiles(paths);
}

export async function downloadOf(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  const bytes = readFileSync(await download.path());
  return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
}

const XI = 'xmlns:xi="http://www.w3.org/2001/XInclude"';
export const titled = (title, parts = {}) => scenario({ root: `scenarioTitle="${title}" ${XI}`, ...parts });
export const disc = (color) => ({
  space: '<TwoDimensional xMax="10" yMax="10"/>',
  types: `<PhysicalObjectType name="Disc" radius="4" color="${color}"/>`,
  initial: '<PhysicalObject type="Disc" x="5" y="5"/>',
});
/** The colour a little off the middle of an image or a canvas. */
export const colorOf = (picture) =>
  picture.evaluate(async (element) => {
    await element.decode?.();
    const context = new OffscreenCanvas(100, 100).getContext('2d');
    context.drawImage(element, 0, 0, 100, 100);
    return [...context.getImageData(45, 42, 1, 1).data.slice(0, 3)];
  });

/** The editor as a file, with the scenarios of the folder as its gallery. */
export function builtEditor(folder) {
  folder.run('build', '.', '--editor', '-o', 'site/index.html');
  return folder.path('site/index.html');
}

/** By path, the texts in a zip. */
export const textsIn = (zip) =>
  Object.fromEntries(Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, Buffer.from(bytes).toString()]));
