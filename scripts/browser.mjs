// For the scripts that look at the player: Chromium, and the text of a built scenario.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';

export function launchChromium() {
  const executablePath =
    process.env.AORSIM_CHROMIUM || execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath });
}

/** `extension` is `html` or `js`. */
export function buildPage(scenario, extension) {
  const folder = mkdtempSync(join(tmpdir(), 'aorsim-'));
  try {
    const file = join(folder, `page.${extension}`);
    execFileSync(process.execPath, ['dist/cli.js', 'build', scenario, '-o', file]);
    return readFileSync(file, 'utf8');
  } finally {
    rmSync(folder, { recursive: true });
  }
}
