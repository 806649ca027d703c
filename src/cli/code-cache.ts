// Runs a bundle from V8's code cache, which spares a short run the scanning and compiling that would be a third of it.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';

/** Bytecode suits only the Node that has made it. V8 itself refuses a cache that was made under other flags. */
export const cachePathOf = (bundle: string): string =>
  `${bundle}.${process.version}-${process.platform}-${process.arch}.cache`;

/** Without a cache, the bundle is compiled as usual. */
function readCache(bundle: string): Buffer | undefined {
  try {
    return readFileSync(cachePathOf(bundle));
  } catch {
    return undefined;
  }
}

/** `bundle` is the path of a CommonJS file with no `import()`, which cached code cannot call. */
export function runBundle(bundle: string): Script {
  const source = `(function (require, __filename, __dirname) {${readFileSync(bundle, 'utf8')}\n})`;
  const script = new Script(source, { filename: bundle, cachedData: readCache(bundle) });
  const run = script.runInThisContext() as (require: NodeJS.Require, file: string, folder: string) => void;
  run(createRequire(bundle), bundle, dirname(bundle));
  return script;
}
