// For the scripts that look at the player: Chromium, and a built scenario.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';

export function launchChromium() {
  const executablePath =
    process.env.AORSIM_CHROMIUM || execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath });
}

/** Returns the path of a file that lasts as long as this process. `extension` is `html` or `js`. */
export function buildPage(scenario, extension) {
  const folder = mkdtempSync(join(tmpdir(), 'aorsim-'));
  const file = join(folder, `page.${extension}`);
  process.on('exit', () => rmSync(folder, { recursive: true }));
  execFileSync(process.execPath, ['dist/cli.js', 'build', scenario, '-o', file]);
  return file;
}
