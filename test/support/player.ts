// Works a player as its user would.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { aorsim } from './command.ts';

export const LAB = join(__dirname, '../browser/lab.xml');
export const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];

export const summaryOf = (page) => page.evaluate(() => window.aorsim.simulation.summary());
export const objectOf = async (page, id) => (await page.evaluate(() => window.aorsim.simulation.objects()))[id - 1];
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const press = (page, name) => button(page, name).click();
export const slider = (page, name) => page.getByRole('slider', { name, exact: true });
export const panel = (page, name) => page.getByRole('region', { name, exact: true });
export const arrive = (page, step) =>
  page.waitForFunction((at) => window.aorsim.simulation.summary().steps === at, step);

export async function goTo(page, step) {
  await slider(page, 'Timeline').fill(String(step));
  await arrive(page, step);
}

export async function enter(box, text) {
  await box.fill(text);
  await box.press('Enter');
}

/** The pixels of the scene that have a colour: how many, and their middle and width in the window. */
export function find(page, color, tolerance = 8) {
  return page.evaluate(
    async ([rgb, most]) => {
      await new Promise(requestAnimationFrame);
      const canvas = document.querySelector('canvas');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const [xs, ys] = [[], []];
      for (let at = 0; at < data.length; at += 4) {
        if (Math.abs(data[at] - rgb[0]) + Math.abs(data[at + 1] - rgb[1]) + Math.abs(data[at + 2] - rgb[2]) > most)
          continue;
        xs.push((at / 4) % canvas.width);
        ys.push(Math.floor(at / 4 / canvas.width));
      }
      const { left, top } = canvas.getBoundingClientRect();
      const middle = (list) => (Math.min(...list) + Math.max(...list) + 1) / 2;
      return {
        count: xs.length,
        x: left + middle(xs),
        y: top + middle(ys),
        width: Math.max(...xs) - Math.min(...xs) + 1,
      };
    },
    [color, tolerance],
  );
}

export async function clickOn(page, color) {
  const { x, y } = await find(page, color);
  await page.mouse.click(x, y);
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** Gives a function that builds the page of a scenario, which is named or written out, once for all tests of the file. */
export function pageBuilder() {
  const [folder, pages] = [mkdtempSync(join(tmpdir(), 'aorsim-')), new Map()];
  afterAll(() => rmSync(folder, { recursive: true }));
  return (scenario, ...flags) => {
    const [key, file] = [[scenario, ...flags].join(), join(folder, `${pages.size}.xml`)];
    if (pages.has(key)) return pages.get(key);
    if (scenario.includes('<')) writeFileSync(file, scenario);
    aorsim('build', scenario.includes('<') ? file : scenario, ...flags, '-o', `${file}.html`);
    return pages.set(key, `${file}.html`).get(key);
  };
}
