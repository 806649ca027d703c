// A page is small enough to mail.
import { readdirSync } from 'node:fs';
import { translate } from '../src/compiler/compile.ts';
import { bundlePage } from '../src/node/bundle.ts';
import { readSource } from '../src/node/files.ts';
import { scratchFolder } from './support/command.ts';

const MOST_BYTES = 650_000;
const folder = scratchFolder();

/** In this process, which saves starting the command for each scenario. */
const pageOf = (name) => bundlePage(translate({ ...readSource(name), guardLoops: true }), { minify: true });

test.each(readdirSync('scenarios'))('the page of %s is at most 650 kB', async (name) => {
  expect(Buffer.byteLength(await pageOf(name))).toBeLessThanOrEqual(MOST_BYTES);
});

test('the page that is weighed is the one that the command writes', async () => {
  expect(folder.run('build', 'lander', '-o', 'page.html').status).toBe(0);
  expect(folder.read('page.html') === (await pageOf('lander'))).toBe(true);
});
