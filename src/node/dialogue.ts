// Lines to and from another program, on the standard input and output. Both block, since a turn of the event loop
// would cost more than many a message does.
import { readSync, writeSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { OutputError, whenReady } from './output.ts';

const [STANDARD_INPUT, STANDARD_OUTPUT] = [0, 1];
const CHUNK_BYTES = 1 << 16;

/** Returns the count of bytes, which is 0 at the end of the input. */
function readInto(chunk: Buffer): number {
  try {
    return whenReady(() => readSync(STANDARD_INPUT, chunk, 0, chunk.length, null));
  } catch (error) {
    // So Windows reports the end of a pipe.
    if ((error as NodeJS.ErrnoException).code === 'EOF') return 0;
    throw error;
  }
}

export function* receiveLines(): Generator<string> {
  const [chunk, decoder] = [Buffer.alloc(CHUNK_BYTES), new StringDecoder()];
  let begun = '';
  for (let count = readInto(chunk); count > 0; count = readInto(chunk)) {
    const lines = decoder.write(chunk.subarray(0, count)).split('\n');
    lines[0] = begun + lines[0];
    begun = lines.pop()!;
    yield* lines;
  }
  if (begun !== '') yield begun;
}

/** `data` follows the line. */
export function sendLine(line: string, data?: Uint8Array): void {
  const text = Buffer.from(`${line}\n`);
  const bytes = data ? Buffer.concat([text, data]) : text;
  try {
    for (let done = 0; done < bytes.length;) done += whenReady(() => writeSync(STANDARD_OUTPUT, bytes, done));
  } catch (error) {
    throw new OutputError('Standard output', error);
  }
}
