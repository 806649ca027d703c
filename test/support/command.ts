// Runs the built command as a user would.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const CLI = join(__dirname, '../../dist/cli.js');

/** Returns its standard output, and throws if it fails. */
export function aorsim(...args: string[]): string {
  return execFileSync(process.execPath, [CLI, ...args], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
}

/** Gives each test of the file an empty folder to work in, and ends the processes that it has started. */
export function scratchFolder() {
  let folder: string;
  const started = [];
  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'aorsim test é-'));
  });
  afterEach(() => {
    for (const child of started.splice(0)) child.kill('SIGKILL');
    rmSync(folder, { recursive: true, force: true });
  });
  const path = (name) => join(folder, name);
  return {
    path,
    read: (name) => readFileSync(path(name), 'utf8'),
    list: () => readdirSync(folder).sort(),
    write(name, text) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), text);
    },
    run: (...args) => spawnSync(process.execPath, [CLI, ...args], { cwd: folder, env: process.env, encoding: 'utf8' }),
    /** Leaves it running. `said(pattern)` waits until its output matches. */
    start(...args) {
      const child = spawn(process.execPath, [CLI, ...args], { cwd: folder, env: process.env });
      started.push(child);
      let output = '';
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
      const status = new Promise((resolve) => child.on('close', resolve));
      const said = async (pattern) => {
        while (!pattern.test(output) && child.exitCode === null)
          await new Promise((resolve) => setTimeout(resolve, 20));
        return pattern.exec(output) ?? Promise.reject(new Error(`It ended after saying: ${output}`));
      };
      return { child, status, said };
    },
  };
}
