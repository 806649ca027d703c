// Tests in an ordinary Firefox, which Playwright cannot drive: a script in the page does the work, and reports back.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { launch } from 'puppeteer-core';
import { describeUnless, findProgram } from './programs.ts';

const PROGRAMS = ['firefox-esr', 'firefox'];
const MISSING = `No Firefox was found. Put one of ${PROGRAMS.join(', ')} on PATH, or its path in AORSIM_FIREFOX.`;
const PATIENCE_MS = 300_000;
/** Without names to look up, a new profile cannot call its makers. */
const PREFERENCES = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n';

async function visit(program: string, html: string, argument: unknown, script: string | ((argument) => unknown)) {
  const call = `(${script})(${JSON.stringify(argument).replaceAll('<', '\\u003c')})`;
  const driver = `<script type="module">
    const outcome = await (async () => ${call})().then((value) => ({ value }), (error) => ({ error: String(error) }));
    fetch('/', { method: 'POST', body: JSON.stringify(outcome) });
  </script>`;
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') server.emit('outcome', await json(request));
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(html + driver);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const profile = mkdtempSync(join(tmpdir(), 'aorsim-firefox-'));
  writeFileSync(join(profile, 'user.js'), PREFERENCES);
  const address = `http://127.0.0.1:${server.address().port}/`;
  const browser = spawn(program, ['--headless', '--no-remote', '--profile', profile, address], { stdio: 'ignore' });
  const ended = once(browser, 'exit');
  try {
    const [{ value, error }] = await once(server, 'outcome', { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (error) throw new Error(error);
    return value;
  } finally {
    browser.kill();
    await ended;
    server.close().closeAllConnections();
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}

/** `visit(html, argument, script)` shows the page, calls `script` in it at each load, and resolves to its first result. */
export function testInFirefox(title: string, body: (visit) => Promise<void>): void {
  const program = process.env.AORSIM_FIREFOX || findProgram(PROGRAMS);
  describeUnless(program === undefined && MISSING, title, () =>
    test('in Firefox', () => body(visit.bind(null, program)), PATIENCE_MS + 30_000),
  );
}

/** A suite that works Firefox through Puppeteer. `open(address)` gives a page, and a test fails if that reports an error. */
export function describeInFirefox(title: string, suite: (open) => void): void {
  const executablePath = process.env.AORSIM_FIREFOX || findProgram(PROGRAMS);
  describeUnless(executablePath === undefined && MISSING, title, () => {
    let browser;
    const complaints: string[] = [];
    beforeEach(async () => {
      browser = await launch({
        browser: 'firefox',
        executablePath,
        extraPrefsFirefox: { 'network.dns.disabled': true },
      });
    });
    afterEach(async () => {
      await browser.close();
      expect(complaints.splice(0)).toEqual([]);
    });
    suite(async (address) => {
      const page = await browser.newPage();
      page.on('pageerror', ({ message }) => complaints.push(message));
      await page.setViewport({ width: 1280, height: 800 });
      await page.goto(address);
      return page;
    });
  });
}
