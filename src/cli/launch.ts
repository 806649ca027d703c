#!/usr/bin/env node
// Starts the bundled command line from V8's code cache, since parsing it would be half of a short run.
// The cache lies beside the bundle, where only those can write who could change the bundle itself.
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

type Bundle = (require: NodeJS.Require, url: string) => void;

const bundleFile = fileURLToPath(new URL('command.js', import.meta.url));
const cacheFile = `${bundleFile}.${process.version}-${process.arch}.cache`;

function readCache(): Buffer | undefined {
  try {
    return readFileSync(cacheFile);
  } catch {
    return undefined;
  }
}

/** After a run, so that it holds the functions that a run needs. Where it cannot be written, starts are only slower. */
function writeCache(script: Script): void {
  const part = `${cacheFile}.${process.pid}.cache`;
  try {
    writeFileSync(part, script.createCachedData(), { flush: true });
    renameSync(part, cacheFile);
  } catch {
    rmSync(part, { force: true });
  }
}

const cachedData = readCache();
const script = new Script(readFileSync(bundleFile, 'utf8'), { filename: bundleFile, cachedData });
if (cachedData === undefined && process.argv[2] === 'run')
  process.once('exit', (status) => status === 0 && writeCache(script));
(script.runInThisContext() as Bundle)(createRequire(import.meta.url), import.meta.url);
