// One scenario and seed give one state hash in every engine, and a checkpoint goes on in any of them.
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeInBrowser } from '../support/browser.ts';
import { aorsim } from '../support/command.ts';
import { testInFirefox } from '../support/firefox.ts';
import { testInJavaScriptCore } from '../support/javascriptcore.ts';

const SHIPPED = readdirSync('scenarios').filter((name) => !name.includes('.'));
const [HALFWAY, STEPS] = [100, 200];
const PATIENCE_MS = 600_000;

const hashOf = (name, ...flags) => JSON.parse(aorsim('run', name, '--json', '--seed', '1', ...flags)).stateHash;

// A change here changes the results of users' runs. Make it on purpose, and say why in the commit.
test.each([
  ['galton', '006e7d1263ec12fa'],
  ['predators', '59b7ed510fb43505'],
  ['wolfsheep', 'c2a7e31853e0a3a8'],
])('%s has the hash %s', (name, hash) => {
  expect(hashOf(name, '--steps', String(STEPS))).toBe(hash);
});

/** For each scenario, the hash of a whole run and that of one that goes on from the command line's checkpoint. */
const SCRIPT = `async (scenarios, load = (code) => import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })))) => {
  const hashes = {};
  for (const { name, code, checkpoint } of scenarios) {
    const { model } = await load(code);
    const options = { seed: 1, steps: ${STEPS}, onLog() {} };
    const simulations = [model.createSimulation(options), model.restore(new Uint8Array(checkpoint), options)];
    for (const simulation of simulations) simulation.run();
    hashes[name] = simulations.map((simulation) => simulation.summary().stateHash);
  }
  return hashes;
}`;

describe('every shipped scenario, minified,', () => {
  const [inNode, scenarios] = [{}, []];
  let folder;
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'aorsim-engines-'));
    const [module, saved] = [join(folder, 'model.js'), join(folder, 'saved.bin')];
    for (const name of SHIPPED) {
      aorsim('build', name, '-o', module);
      hashOf(name, '--steps', String(HALFWAY), '--checkpoint', saved);
      scenarios.push({ name, code: readFileSync(module, 'utf8'), checkpoint: [...readFileSync(saved)] });
      inNode[name] = Array(2).fill(hashOf(name, '--steps', String(STEPS)));
    }
  }, PATIENCE_MS);
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  describeInBrowser('in Chromium', (open) => {
    test(
      "gives Node's hash",
      async () => {
        writeFileSync(join(folder, 'blank.html'), '<!doctype html>');
        const page = await open(join(folder, 'blank.html'));
        expect(await page.evaluate(`(${SCRIPT})(${JSON.stringify(scenarios)})`)).toEqual(inNode);
      },
      PATIENCE_MS,
    );
  });

  testInFirefox("in Firefox gives Node's hash", async (visit) => {
    expect(await visit('<!doctype html>', scenarios, SCRIPT)).toEqual(inNode);
  });

  testInJavaScriptCore("in JavaScriptCore gives Node's hash", (call) => {
    const modules = scenarios.map(({ code }) => code);
    expect(call(SCRIPT, scenarios, modules)).toEqual(inNode);
  });
});
