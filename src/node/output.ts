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
import { crc32 } from '../math/crc.ts';
import { reasonFor } from './files.ts';

const [STANDARD_OUTPUT, STANDARD_ERROR] = [1, 2];
/** A pipe takes this many bytes wholly or not at all, on any POSIX system that matters. */
const ATOMIC_BYTES = process.platform === 'linux' ? 4096 : 512;
const LINE_FEED = 10;
const BUFFER_CHARACTERS = 1 << 16;

export class OutputError extends Error {
  /** Whoever was reading has stopped, as `head` does. That is no failure. */
  readonly isClosedPipe: boolean;

  /** `draft` is the file that holds what was meant for `path`. */
  constructor(path: string, cause: unknown, draft?: string) {
    const rescue = draft === undefined ? '' : `. What was meant for it is kept as ${draft}`;
    super(`${path} cannot be written: ${reasonFor(cause)}${rescue}`, { cause });
    this.isClosedPipe = (cause as NodeJS.ErrnoException).code === 'EPIPE';
  }
}

/** Does each piece of writing even if an earlier one fails, and then throws an error that names every failure. */
export function attemptAll(writings: readonly (() => void)[]): void {
  let failure: Error | undefined;
  for (const write of writings) {
    try {
      write();
    } catch (error) {
      if (failure instanceof OutputError) failure.message += `\n${(error as Error).message}`;
      failure ??= error as Error;
    }
  }
  if (failure) throw failure;
}

/** How far a file has been written: its length in bytes, and the CRC-32 of those. */
export interface Position {
  readonly length: number;
  readonly checksum: number;
}

/** The whole lines from `from` on that a pipe takes at once, so that Ctrl-C cannot come within one. */
function atomicLength(bytes: Uint8Array, from: number): number {
  const rest = bytes.length - from;
  if (rest <= ATOMIC_BYTES) return rest;
  const end = bytes.subarray(from, from + ATOMIC_BYTES).lastIndexOf(LINE_FEED) + 1;
  return end || bytes.subarray(from).indexOf(LINE_FEED) + 1 || rest;
}

/** Repeats a read or a write while its pipe is empty or full. A run is synchronous, so it waits for the other end. */
export function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** `offset` is where in a file, and null for a pipe or a device. */
function writeAll(descriptor: number, bytes: Uint8Array, offset: number | null): void {
  for (let done = 0; done < bytes.length;) {
    if (offset === null) done += whenReady(() => writeSync(descriptor, bytes, done, atomicLength(bytes, done)));
    else done += writeSync(descriptor, bytes, done, bytes.length - done, offset + done);
  }
}

/** To standard error. Ctrl-C may break into it, which `process.stderr` would not survive. */
export function writeNote(text: string): void {
  try {
    // A console needs the stream, which converts text for it.
    if (process.platform === 'win32') process.stderr.write(text);
    else writeAll(STANDARD_ERROR, Buffer.from(text), null);
  } catch {
    // If nobody reads our messages any more, there is nobody to tell.
  }
}

/** Such a console would show raw bytes in its own code page. The stream converts text for it. */
const isWindowsConsole = (descriptor: number): boolean =>
  process.platform === 'win32' && descriptor === STANDARD_OUTPUT && process.stdout.isTTY;

export class Output {
  /** If its reader stops reading, it takes no more and reports nothing, since other outputs are still wanted. */
  mayLoseReader = false;
  /** Whether it stands in its place while it is written, and so keeps what it has after a failure. */
  isStreamed: boolean;
  readonly isFile: boolean;
  private readonly path: string;
  private readonly descriptor: number;
  /** Where it is written until it may replace an earlier file: once it is whole or, if streamed, has its first lines. */
  private draft: { readonly path: string; readonly target: string } | null;
  private buffer = '';
  private written: Position = { length: 0, checksum: 0 };
  private isOpen = true;

  /** `-` is standard output. A file that is `continued` is there already, and must be given its position by `rewind`. */
  constructor(path: string, mode: 'streamed' | 'whole' | 'continued') {
    this.path = path === '-' ? 'Standard output' : path;
    this.isStreamed = mode !== 'whole';
    try {
      if (/[\\/]$/.test(path)) throw new Error('it names a folder');
      const existing = path === '-' ? undefined : statSync(path, { throwIfNoEntry: false });
      this.isFile = path !== '-' && (existing?.isFile() ?? true);
      const target = existing?.isFile() ? realpathSync(path) : path;
      const needsDraft = this.isFile && (mode === 'whole' || (mode === 'streamed' && existing !== undefined));
      this.draft = needsDraft ? { path: `${target}.${process.pid}.part`, target } : null;
      // Renaming a draft over it would get round its protection.
      if (existing?.isFile()) accessSync(target, constants.W_OK);
      if (this.isFile) mkdirSync(dirname(target), { recursive: true });
      const flags = mode === 'continued' ? 'r+' : 'w';
      this.descriptor = path === '-' ? STANDARD_OUTPUT : openSync(this.draft?.path ?? target, flags, existing?.mode);
    } catch (error) {
      throw new OutputError(path, error);
    }
  }

  readonly write = (lines: string): void => {
    this.buffer += lines;
    if (this.buffer.length >= BUFFER_CHARACTERS) this.flush();
  };

  /** Returns how far it has been written then. */
  flush(): Position {
    const bytes = Buffer.from(this.buffer);
    this.buffer = '';
    this.writeBytes(bytes);
    return this.written;
  }

  writeBytes(bytes: Uint8Array): void {
    if (!this.isOpen || bytes.length === 0) return;
    const { length, checksum } = this.written;
    try {
      if (isWindowsConsole(this.descriptor)) process.stdout.write(bytes);
      else writeAll(this.descriptor, bytes, this.isFile ? length : null);
    } catch (error) {
      if (this.isFile) ftruncateSync(this.descriptor, length);
      this.discard();
      const failure = new OutputError(this.path, error);
      if (failure.isClosedPipe && this.mayLoseReader) return;
      throw failure;
    }
    this.written = { length: length + bytes.length, checksum: crc32(bytes, checksum) };
    if (this.isStreamed) this.publish();
  }

  /** Drops all of a file that follows `position`. */
  rewind({ length, checksum }: Position): void {
    this.buffer = '';
    this.written = { length, checksum };
    this.attempt(() => ftruncateSync(this.descriptor, length));
  }

  /** Puts what it has so far on the disk, so that it outlasts a power cut, and in its place. From here on it is streamed. */
  commit(): void {
    this.flush();
    if (this.isFile) this.attempt(() => fsyncSync(this.descriptor));
    this.isStreamed = true;
    this.publish();
  }

  /** A durable file is on the disk before it replaces an earlier one, so that a power cut leaves one of the two. */
  finish(isDurable = false): void {
    if (isDurable) this.commit();
    this.flush();
    this.publish();
    this.discard();
  }

  /** After a failure elsewhere: a streamed file keeps what it was given, and any other is dropped. */
  abandon(): void {
    if (this.isStreamed) this.finish();
    else this.discard();
  }

  private attempt(operation: () => void): void {
    try {
      if (this.isOpen) operation();
    } catch (error) {
      this.discard();
      throw new OutputError(this.path, error);
    }
  }

  /** A rename fails on Windows while a spreadsheet has the earlier file open. The draft may be hours of work, so it stays. */
  private publish(): void {
    const { draft } = this;
    if (draft === null) return;
    try {
      // Ctrl-C may have come right after a streamed file was renamed.
      if (!this.isStreamed || existsSync(draft.path) || !existsSync(draft.target)) renameSync(draft.path, draft.target);
      this.draft = null;
    } catch (error) {
      this.draft = null;
      this.discard();
      throw new OutputError(this.path, error, existsSync(draft.path) ? draft.path : undefined);
    }
  }

  private discard(): void {
    if (this.isOpen && this.descriptor !== STANDARD_OUTPUT) closeSync(this.descriptor);
    if (this.draft) rmSync(this.draft.path, { force: true });
    this.draft = null;
    this.isOpen = false;
  }
}

export function writeWhole(path: string, content: string | Uint8Array, { isDurable = false } = {}): void {
  const output = new Output(path, 'whole');
  output.writeBytes(typeof content === 'string' ? Buffer.from(content) : content);
  output.finish(isDurable);
}
