// Works the editor's page as its user would.
import { readFileSync } from 'node:fs';

export const textBox = (page) => page.getByRole('textbox', { name: 'Scenario' });
export const scene = (page) => page.frameLocator('iframe[title="Scene"]');
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const sceneTitled = (page, name) => scene(page).getByRole('heading', { name, exact: true }).waitFor();
export const problem = (page, text) => page.getByRole('list', { name: 'Problems' }).getByRole('button', { name: text });

/** Of a text that is short enough to be shown whole. */
export const textIn = async (page) => (await page.locator('.cm-line').allTextContents()).join('\n');

export async function paste(page, text) {
  await textBox(page).click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

export async function startNew(page, text) {
  await button(page, 'New scenario').click();
  await sceneTitled(page, 'My scenario');
  await paste(page, text);
}

export async function openFiles(page, ...paths) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Open').click()]);
  await chooser.setFiles(paths);
}

export async function downloadOf(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
}
