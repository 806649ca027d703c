// Sees the end of the heap coming, since V8 ends a process that reaches it without a word about the scenario. It asks
// Node by feature and not by import, because it is part of pages too, where it knows nothing.
import type { Problem } from './report.ts';

/** The part of V8's limit that is kept for young objects. */
const YOUNG_BYTES = 48 * 2 ** 20;
/** Shares of the heap. Garbage is collected above the first, and the gap between them keeps that rare. */
const [SUSPECT, FULL] = [0.85, 0.75];
/** Below this many bytes, asking costs more than it can save. */
const NEGLIGIBLE = 2 ** 24;

const node = (globalThis as { process?: Partial<NodeJS.Process> }).process;

function collectGarbage(): void {
  node?.getBuiltinModule?.('node:v8').setFlagsFromString('--expose-gc');
  (node?.getBuiltinModule?.('node:vm').runInNewContext('gc') as () => void)();
}

/** Null if the heap has room to go on, and for `bytes` more. */
export function lackOfMemory(what: string, bytes = 0): Problem | null {
  const v8 = node?.getBuiltinModule?.('node:v8');
  if (!v8) return null;
  const limit = v8.getHeapStatistics().heap_size_limit - YOUNG_BYTES;
  const share = (): number => (v8.getHeapStatistics().used_heap_size + bytes) / limit;
  if (share() < SUSPECT) return null;
  collectGarbage();
  if (share() < FULL) return null;
  const megabytes = Math.round(limit / 2 ** 20);
  return {
    code: 'limit',
    message: `${what} would pass the memory limit of ${megabytes} MB`,
    hint: `If that much is meant, raise the limit: NODE_OPTIONS=--max-old-space-size=${2 * megabytes}`,
  };
}

/** The same, for work whose need is estimated beforehand. */
export function lackOfMemoryFor(what: string, bytes: number): Problem | null {
  return bytes < NEGLIGIBLE ? null : lackOfMemory(what, bytes);
}
