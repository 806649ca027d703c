// `node bench/player.mjs [--quick]`: how much the player slows 10,000 colliding discs, and how long a step back takes.
/* global aorsim, document, model, setup */
import { readFileSync } from 'node:fs';
import { buildPage, launchChromium } from '../scripts/browser.mjs';
import { chosenCases, isQuick } from './options.mjs';

chosenCases();
/** `SIDE` is that of the square of discs. */
const [ROUNDS, SIDE] = isQuick ? [1, 10] : [11, 100];
const [WARM_UP, LAST_STEP] = [100, 1000];
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
const session = await page.context().newCDPSession(page);
await session.send('Performance.enable');

/** Milliseconds: on the clock, and of the processor for the page's thread, which other programs disturb far less. */
async function timed(work, argument) {
  const now = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return ['Timestamp', 'ThreadTime'].map((key) => 1000 * metrics.find(({ name }) => name === key).value);
  };
  const start = await now();
  await page.evaluate(work, argument);
  return (await now()).map((time, index) => time - start[index]);
}

/** In the page. */
async function pressAndAwait([name, step]) {
  document.querySelector(`[aria-label="${name}"]`).click();
  while (aorsim.simulation.state.step !== step) await new Promise((resolve) => setTimeout(resolve, 20));
}

async function round() {
  await page.evaluate(pressAndAwait, ['Reset', 0]);
  await page.evaluate((steps) => (globalThis.bare = model.createSimulation(setup)).run(steps), WARM_UP);
  const bare = await timed(() => (globalThis.bare.run(), delete globalThis.bare));
  await page.evaluate((steps) => aorsim.simulation.run(steps), WARM_UP);
  const played = await timed(pressAndAwait, ['Play', LAST_STEP]);
  const [, back] = await timed(pressAndAwait, ['Step back', LAST_STEP - 1]);
  const [, again] = await timed(pressAndAwait, ['Step back', LAST_STEP - 2]);
  return {
    'processor ms a step, alone': bare[1] / (LAST_STEP - WARM_UP),
    'player over alone, processor': played[1] / bare[1],
    'player over alone, clock': played[0] / bare[0],
    'processor ms, a step back': back,
    'processor ms, the next': again,
  };
}

await page.setContent('<body style="margin: 0; height: 100vh">');
await page.evaluate(
  async ([code, setup]) => {
    const built = await import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
    Object.assign(globalThis, { model: built.model, setup, aorsim: built.mount(document.body, setup) });
  },
  [readFileSync(buildPage('bench/scenarios/discs.xml', 'js'), 'utf8'), { seed: 1, set: { side: SIDE } }],
);
await page.getByRole('combobox', { name: 'Speed' }).selectOption('Max');
const rounds = [];
for (let done = 0; done < ROUNDS; done++) rounds.push(await round());
await browser.close();

for (const name of Object.keys(rounds[0])) {
  const values = rounds.map((each) => Number(each[name].toPrecision(3)));
  console.log(`${name}: ${median(values)} (${values.join(', ')})`);
}
