// `node bench/player.mjs`: how much the whole player slows 10,000 colliding discs, and how long a step back takes.
import { buildPage, launchChromium } from '../scripts/browser.mjs';

const [ROUNDS, WARM_UP, STEPS] = [5, 100, 900];
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** In the page: the milliseconds of the same steps in a bare loop, and played at Max; then those of a step back. */
async function round([warmUp, steps]) {
  const { document, requestAnimationFrame, aorsim: player } = globalThis;
  const press = (name) => document.querySelector(`[aria-label="${name}"]`).click();
  const clock = document.querySelector('[aria-label="Timeline"]');
  const until = async (step) => {
    while (player.simulation.state.step !== step) await new Promise(requestAnimationFrame);
  };
  const timed = async (work) => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
  const simulation = globalThis.model.createSimulation({ seed: 1 });
  simulation.run(warmUp);
  const bare = await timed(() => simulation.run(steps));
  press('Reset');
  player.simulation.run(warmUp);
  const played = await timed(() => (player.play(), until(warmUp + steps)));
  const back = await timed(() => (press('Step back'), until(Number(clock.value))));
  return { bare, played, back };
}

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
await page.setContent('<body style="margin: 0; height: 100vh">');
await page.evaluate(
  async (code) => {
    const { model, mount } = await import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
    Object.assign(globalThis, { model, aorsim: mount(globalThis.document.body, { seed: 1 }) });
  },
  buildPage('bench/scenarios/discs.xml', 'js'),
);
await page.getByRole('combobox', { name: 'Speed' }).selectOption('Max');
const rounds = [];
for (let done = 0; done < ROUNDS; done++) rounds.push(await page.evaluate(round, [WARM_UP, STEPS]));
await browser.close();

for (const { bare, played, back } of rounds) {
  const [alone, shown] = [bare, played].map((time) => (time / STEPS).toFixed(2));
  console.log(`${alone} ms a step alone, ${shown} ms in the player; a step back ${Math.round(back)} ms`);
}
console.log(`Median ratio: ${median(rounds.map(({ bare, played }) => played / bare)).toFixed(2)}`);
