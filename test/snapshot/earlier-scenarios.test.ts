// A checkpoint of a shipped scenario opens by that name, whatever has become of its text.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { compile, compileFile } from '../../src/index.ts';
import { markShipped } from '../../src/node/shipped.ts';
import { scratchFolder } from '../support/command.ts';

const folder = scratchFolder();
const OPTIONS = { seed: 1, onLog() {} };
const files = readdirSync('earlier-scenarios', { recursive: true }).filter((file) => file.endsWith('.xml'));

function after(steps, simulation) {
  simulation.run(steps);
  return simulation;
}

test.each(files)('one of %s goes on under that text', async (file) => {
  const earlier = after(3, (await compileFile(join('earlier-scenarios', file))).createSimulation(OPTIONS));
  const restored = (await compileFile(/([\w-]+)\.xml$/.exec(file)[1])).restore(earlier.snapshot(), OPTIONS);
  expect(after(3, restored).summary()).toEqual(after(3, earlier).summary());
});

test('the command opens what release 0.1 saved at step 40 of 5 ms, and what it saves of that', () => {
  const resume = (file, ...flags) =>
    JSON.parse(folder.run('run', 'valley', '--json', '--resume', file, ...flags).stdout);
  expect(resume(join(__dirname, 'format-1/valley.bin'), '--steps', '50', '--checkpoint', 'a.bin').time).toBe(0.25);
  expect(resume('a.bin', '--steps', '100').time).toBe(0.5);
});

test("a text that is not kept opens as an edit, but a user's own copy stays foreign", async () => {
  const [model, text] = [await compileFile('queue'), `${readFileSync('scenarios/queue/scenario.xml')}\n`];
  const other = await compile(text, { fileName: 'queue.xml' });
  const saved = after(3, other.createSimulation(OPTIONS));
  expect(() => model.restore(saved.snapshot())).toThrow(/another version of/);
  markShipped(other, 'queue');
  expect(model.restore(saved.snapshot()).summary()).toEqual(saved.summary());
});
