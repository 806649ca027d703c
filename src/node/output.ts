// Writes files so that a failure leaves no half of a line, and destroys no earlier file without need.
import {
  closeSync,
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

const STANDARD_OUTPUT = 1;
const BUFFER_CHARACTERS = 1 << 16;

export class OutputError extends Error {
  /** Whoever was reading has stopped, as `head` does. That is no failure. */
  readonly isClosedPipe: boolean;

  constructor(path: string, cause: unknown) {
    super(`${path} cannot be written: ${reasonFor(cause)}`, { cause });
    this.isClosedPipe = (cause as NodeJS.ErrnoException).code === 'EPIPE';
  }
}

function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) {
    try {
      done += writeSync(descriptor, bytes, done);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      // The pipe is full. A run is synchronous, so it waits for the reader.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

export class Output {
  private readonly path: string;
  private readonly descriptor: number;
  private readonly isFile: boolean;
  /** For a file that appears only when whole: where it is written meanwhile, and what it will replace. */
  private readonly draft: { readonly path: string; readonly target: string } | null;
  private buffer = '';
  private bytesWritten = 0;
  private isOpen = true;

  /** `-` is standard output. */
  constructor(path: string, mode: 'streamed' | 'whole') {
    this.path = path === '-' ? 'Standard output' : path;
    try {
      const existing = path === '-' ? undefined : statSync(path, { throwIfNoEntry: false });
      this.isFile = path !== '-' && (existing?.isFile() ?? true);
      const target = existing?.isFile() ? realpathSync(path) : path;
      this.draft = mode === 'whole' && this.isFile ? { path: `${target}.${process.pid}.part`, target } : null;
      if (this.isFile) mkdirSync(dirname(target), { recursive: true });
      this.descriptor = path === '-' ? STANDARD_OUTPUT : openSync(this.draft?.path ?? target, 'w');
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
      writeAll(this.descriptor, bytes);
      this.bytesWritten += bytes.length;
    } catch (error) {
      if (this.isFile) ftruncateSync(this.descriptor, this.bytesWritten);
      this.discard();
      throw new OutputError(this.path, error);
    }
  }

  finish(): void {
    this.flush();
    if (this.isOpen && this.draft) renameSync(this.draft.path, this.draft.target);
    this.discard();
  }

  /** After a failure elsewhere: a streamed file keeps what it was given, and a draft is dropped. */
  abandon(): void {
    if (!this.draft) this.flush();
    this.discard();
  }

  private discard(): void {
    if (this.isOpen && this.descriptor !== STANDARD_OUTPUT) closeSync(this.descriptor);
    if (this.draft) rmSync(this.draft.path, { force: true });
    this.isOpen = false;
  }
}

export function writeWhole(path: string, content: string | Uint8Array): void {
  const output = new Output(path, 'whole');
  output.writeBytes(typeof content === 'string' ? Buffer.from(content) : content);
  output.finish();
}
