// Finds a Chromium for the tests that need one, and opens built pages in it.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome'];
const MISSING = `No browser was found. Put one of ${PROGRAMS.join(', ')} on PATH, or its path in AORSIM_CHROMIUM.`;
const CLI = join(__dirname, '../../dist/cli.js');

function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program)));
  return process.env.AORSIM_CHROMIUM || candidates.find((path) => existsSync(path));
}

/** Runs the built command, and returns its standard output. */
export function aorsim(...args: string[]): string {
  return execFileSync(process.execPath, [CLI, ...args], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
}

/** `address` is a file and, if wanted, `#` and settings. */
export type Open = (address: string, options?: BrowserContextOptions) => Promise<Page>;

/** A suite in Chromium. Any of its tests fails if a page reports an error or asks the network for something. */
export function describeInBrowser(title: string, suite: (open: Open) => void): void {
  const executablePath = findChromium();
  if (executablePath === undefined && process.env.AORSIM_NO_SKIP === '1') {
    return test(title, () => Promise.reject(new Error(MISSING)));
  }
  if (executablePath === undefined) process.stderr.write(`\n*** SKIPPED: ${title}. ${MISSING} ***\n\n`);
  (executablePath === undefined ? describe.skip : describe)(title, () => {
    let browser: Browser;
    const complaints: string[] = [];
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath });
    });
    afterAll(() => browser?.close());
    afterEach(async () => {
      await Promise.all(browser.contexts().map((context) => context.close()));
      expect(complaints.splice(0)).toEqual([]);
    });
    suite(async (address, options) => {
      const [file, settings] = address.split('#');
      const page = await browser.newPage(options);
      page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
      page.on('pageerror', (error) => complaints.push(error.message));
      page.on('request', (request) => /^https?:/.test(request.url()) && complaints.push(request.url()));
      await page.goto(`${pathToFileURL(file).href}${settings === undefined ? '' : `#${settings}`}`);
      return page;
    });
  });
}
