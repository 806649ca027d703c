// Finds a Chromium for the tests that need one, and opens built pages in it.
import { pathToFileURL } from 'node:url';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { describeUnless, findProgram } from './programs.ts';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome'];
const MISSING = `No browser was found. Put one of ${PROGRAMS.join(', ')} on PATH, or its path in AORSIM_CHROMIUM.`;

/** `address` is a file or a test server's address and, if wanted, `#` and settings. */
export type Open = (address: string, options?: BrowserContextOptions) => Promise<Page>;

export function describeWithChromium(title: string, suite: (executablePath: string) => void): void {
  const executablePath = process.env.AORSIM_CHROMIUM || findProgram(PROGRAMS);
  describeUnless(executablePath === undefined && MISSING, title, () => suite(executablePath));
}

/** A suite in Chromium. Any of its tests fails if a page reports an error or asks the network for something. */
export function describeInBrowser(title: string, suite: (open: Open) => void): void {
  describeWithChromium(title, (executablePath) => {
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
      const isServed = file.startsWith('http:');
      const isForeign = (url: string): boolean => /^https?:/.test(url) && !(isServed && url.startsWith(file));
      page.on('request', (request) => isForeign(request.url()) && complaints.push(request.url()));
      await page.goto(`${isServed ? file : pathToFileURL(file).href}${settings === undefined ? '' : `#${settings}`}`);
      return page;
    });
  });
}
