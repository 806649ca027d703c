// A file that is there already, where a resumed run is to write its log or a table.
import { closeSync, existsSync, openSync, readSync, realpathSync, renameSync, statSync } from 'node:fs';
import { format, parse } from 'node:path';
import { crc32 } from '../math/crc.ts';
import { OutputError, type Position } from '../node/output.ts';

const BLOCK_BYTES = 1 << 20;
/** The first row of CSV follows its header, and that of JSON Lines begins the file. */
const FIRST_STEP = /^\{"step":(\d+)|\n(\d+)/;

/** Hands over the first `length` bytes of an ordinary file, or as many as it has, a block at a time. */
function readStart(path: string, length: number, take: (block: Buffer) => void): void {
  try {
    if (path === '-' || !existsSync(path) || !statSync(path).isFile()) return;
    const [descriptor, block] = [openSync(path, 'r'), Buffer.alloc(BLOCK_BYTES)];
    for (let left = length, count = 1; left > 0 && count > 0; left -= count) {
      count = readSync(descriptor, block, 0, Math.min(left, BLOCK_BYTES), null);
      take(block.subarray(0, count));
    }
    closeSync(descriptor);
  } catch (error) {
    throw new OutputError(path, error);
  }
}

/** Whether it begins with the very bytes that had been written at `position`, and those are some. */
export function reaches(path: string, position: Position): boolean {
  let [length, checksum] = [0, 0];
  readStart(path, position.length, (block) => ([length, checksum] = [length + block.length, crc32(block, checksum)]));
  return length > 0 && length === position.length && checksum === position.checksum;
}

/**
 * A run that goes on after `step` cannot write the rows up to it again, so a file with such rows is renamed and not
 * replaced. Returns its new name, if it has one.
 */
export function setAside(path: string, step: number): string | undefined {
  let start = '';
  readStart(path, BLOCK_BYTES, (block) => (start += block.toString('latin1')));
  const [, ofRecord, ofRow] = FIRST_STEP.exec(start) ?? [];
  if (!(Number(ofRecord ?? ofRow) <= step)) return undefined;
  try {
    const file = realpathSync(path);
    const { dir, name, ext } = parse(file);
    for (let number = 1; ; number++) {
      const aside = format({ dir, name: `${name}.earlier-${number}`, ext });
      if (existsSync(aside)) continue;
      renameSync(file, aside);
      return aside;
    }
  } catch (error) {
    throw new OutputError(path, error);
  }
}
