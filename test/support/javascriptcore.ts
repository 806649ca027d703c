// Tests in JavaScriptCore, Safari's engine, through its shell `jsc`.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeUnless, findProgram } from './programs.ts';

const MISSING = 'No JavaScriptCore was found. Put jsc on PATH, or its path in AORSIM_JSC.';
const PATIENCE_MS = 600_000;

/** What every page has and the shell lacks, as far as a model needs it. */
const WEB_GLOBALS = `
  globalThis.TextEncoder ??= class {
    encode = (text) => Uint8Array.from(unescape(encodeURIComponent(text)), (character) => character.charCodeAt(0));
  };
  globalThis.TextDecoder ??= class {
    decode = (bytes) => decodeURIComponent(Array.from(bytes, (byte) => '%' + byte.toString(16).padStart(2, '0')).join(''));
  };
  globalThis.console ??= { log: printErr, warn: printErr, error: printErr };
`;

function call(program: string, script: string, argument: unknown, modules: readonly string[]): unknown {
  const folder = mkdtempSync(join(tmpdir(), 'aorsim-jsc-'));
  const driver = `${WEB_GLOBALS}
    const modules = ${JSON.stringify(modules)};
    const load = (code) => import('./' + modules.indexOf(code) + '.mjs');
    print(JSON.stringify(await (${script})(${JSON.stringify(argument)}, load)));`;
  try {
    modules.forEach((code, index) => writeFileSync(join(folder, `${index}.mjs`), code));
    writeFileSync(join(folder, 'driver.mjs'), driver);
    const options = { cwd: folder, encoding: 'utf8', timeout: PATIENCE_MS } as const;
    const { status, stdout, stderr, error } = spawnSync(program, ['-m', 'driver.mjs'], options);
    if (status !== 0) throw error ?? new Error(`jsc failed: ${stdout}${stderr}`);
    return JSON.parse(stdout);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * `call(script, argument, modules)` gives the result of `script(argument, load)`. The shell imports only files, so
 * `load(code)` takes just the texts in `modules`.
 */
export function testInJavaScriptCore(title: string, body: (call) => void): void {
  const program = process.env.AORSIM_JSC || findProgram(['jsc']);
  describeUnless(program === undefined && MISSING, title, () =>
    test('in JavaScriptCore', () => body(call.bind(null, program)), PATIENCE_MS + 30_000),
  );
}
