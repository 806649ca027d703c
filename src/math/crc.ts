// CRC-32 as in zip and PNG. Stored files hold it, so unlike a `Digest` it can never change.
import { buf } from 'crc-32';

/** Unsigned. `before` is the checksum of the bytes that precede these. */
export const crc32 = (bytes: Uint8Array, before = 0): number => buf(bytes, before) >>> 0;
