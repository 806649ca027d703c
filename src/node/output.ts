// Writes files so that a failure leaves no half of a line, and destroys no earlier file without need.
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { reasonFor } from './files.ts';

const [STANDARD_OUTPUT, STANDARD_ERROR] = [1, 2];
/** A pipe takes this many bytes wholly or not at all, on any POSIX system that matters. */
const ATOMIC_BYTES = process.platform === 'linux' ? 4096 : 512;
const LINE_FEED = 10;
const BUFFER_CHARACTERS = 1 << 16;

export class OutputError extends Error {
  /** Whoever was reading has stopped, as `head` does. That is no failure. */
  readonly isClosedPipe: boolean;

  constructor(path: string, cause: unknown) {
    super(`${path} cannot be written: ${reasonFor(cause)}`, { cause });
    this.isClosedPipe = (cause as NodeJS.ErrnoException).code === 'EPIPE';
  }
}

/** The whole lines from `from` on that a pipe takes at once, so that Ctrl-C cannot come within one. */
function atomicLength(bytes: Uint8Array, from: number): number {
  const rest = bytes.length - from;
  if (rest <= ATOMIC_BYTES) return rest;
  const end = bytes.subarray(from, from + ATOMIC_BYTES).lastIndexOf(LINE_FEED) + 1;
  return end || bytes.subarray(from).indexOf(LINE_FEED) + 1 || rest;
}

function writeAll(descriptor: number, bytes: Uint8Array, isFile: boolean): void {
  for (let done = 0; done < bytes.length;) {
    try {
      done += writeSync(descriptor, bytes, done, isFile ? bytes.length - done : atomicLength(bytes, done));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      // The pipe is full. A run is synchronous, so it waits for the reader.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** To standard error. Ctrl-C may break into it, which `process.stderr` would not survive. */
export function writeNote(text: string): void {
  try {
    // A console needs the stream, which converts text for it.
    if (process.platform === 'win32') process.stderr.write(text);
    else writeAll(STANDARD_ERROR, Buffer.from(text), false);
  } catch {
    // If nobody reads our messages any more, there is nobody to tell.
  }
}

export class Output {
  /** If its reader stops reading, it takes no more and reports nothing, since other outputs are still wanted. */
  mayLoseReader = false;
  private readonly path: string;
  private readonly descriptor: number;
  private readonly isFile: boolean;
  readonly isStreamed: boolean;
  /** Where it is written until it may replace an earlier file: once it is whole or, if streamed, has its first lines. */
  private draft: { readonly path: string; readonly target: string } | null;
  private buffer = '';
  private bytesWritten = 0;
  private isOpen = true;

  /** `-` is standard output. */
  constructor(path: string, mode: 'streamed' | 'whole') {
    this.path = path === '-' ? 'Standard output' : path;
    this.isStreamed = mode === 'streamed';
    try {
      if (/[\\/]$/.test(path)) throw new Error('it names a folder');
      const existing = path === '-' ? undefined : statSync(path, { throwIfNoEntry: false });
      this.isFile = path !== '-' && (existing?.isFile() ?? true);
      const target = existing?.isFile() ? realpathSync(path) : path;
      const needsDraft = this.isFile && (mode === 'whole' || existing !== undefined);
      this.draft = needsDraft ? { path: `${target}.${process.pid}.part`, target } : null;
      // Renaming a draft over it would get round its protection.
      if (existing?.isFile()) accessSync(target, constants.W_OK);
      if (this.isFile) mkdirSync(dirname(target), { recursive: true });
      this.descriptor = path === '-' ? STANDARD_OUTPUT : openSync(this.draft?.path ?? target, 'w', existing?.mode);
    } catch (error) {
      throw new OutputError(path, error);
    }
  }

  readonly write = (lines: string): void => {
    this.buffer += lines;
    if (this.buffer.length >= BUFFER_CHARACTERS) this.flush();
  };

  flush(): void {
    const bytes = Buffer.from(this.buffer);
    this.buffer = '';
    this.writeBytes(bytes);
  }

  writeBytes(bytes: Uint8Array): void {
    if (!this.isOpen) return;
    try {
      writeAll(this.descriptor, bytes, this.isFile);
      this.bytesWritten += bytes.length;
      if (this.isStreamed && bytes.length > 0) this.publish();
    } catch (error) {
      if (this.isFile) ftruncateSync(this.descriptor, this.bytesWritten);
      this.discard();
      const failure = new OutputError(this.path, error);
      if (!(failure.isClosedPipe && this.mayLoseReader)) throw failure;
    }
  }

  /** A durable file is on the disk before it replaces an earlier one, so that a power cut leaves one of the two. */
  finish(isDurable = false): void {
    this.flush();
    try {
      if (this.isOpen && this.draft && isDurable) fsyncSync(this.descriptor);
      if (this.isOpen) this.publish();
    } catch (error) {
      throw new OutputError(this.path, error);
    } finally {
      this.discard();
    }
  }

  /** After a failure elsewhere: a streamed file keeps what it was given, and any other is dropped. */
  abandon(): void {
    if (this.isStreamed) this.finish();
    else this.discard();
  }

  private publish(): void {
    // Ctrl-C may have come right after a log was renamed.
    if (this.draft && (!this.isStreamed || existsSync(this.draft.path))) renameSync(this.draft.path, this.draft.target);
    this.draft = null;
  }

  private discard(): void {
    if (this.isOpen && this.descriptor !== STANDARD_OUTPUT) closeSync(this.descriptor);
    if (this.draft) rmSync(this.draft.path, { force: true });
    this.isOpen = false;
  }
}

export function writeWhole(path: string, content: string | Uint8Array, { isDurable = false } = {}): void {
  const output = new Output(path, 'whole');
  output.writeBytes(typeof content === 'string' ? Buffer.from(content) : content);
  output.finish(isDurable);
}
