// A world's state as one run of bytes, its image: the length of each of its buffers, and then their contents. It
// crosses to and from the host through a window of fixed size, so a small world takes one copy, and a large one no room.
import { borderHits } from './borders';
import { earlierTouches, touches } from './contacts/touches';
import { Image } from './layout';
import { Buffer, List, worldBuffers } from './pool';

const window = heap.alloc(Image.windowBytes);
/** For each buffer, the items that the image has of it. */
const lengths = new List<i32>();

function worldBuffer(index: i32): Buffer {
  return changetype<Buffer>(worldBuffers.get(index));
}

function bytesInImage(index: i32): usize {
  return <usize>lengths.get(index) * <usize>worldBuffer(index).stride;
}

export function windowAddress(): usize {
  return window;
}

/** Begins an image of the world in hand, and returns its bytes. */
export function measureImage(omitsTouches: bool): usize {
  lengths.resize(worldBuffers.length);
  let bytes = lengths.end - lengths.base;
  for (let index = 0; index < worldBuffers.length; index++) {
    const buffer = worldBuffer(index);
    const isOmitted = omitsTouches && (buffer === touches || buffer === earlierTouches || buffer === borderHits);
    lengths.set(index, isOmitted ? 0 : buffer.length);
    bytes += bytesInImage(index);
  }
  return bytes;
}

/** Copies the contents that lie in the window, which shows the image from byte `start` on. */
// @inline
function copyContents(start: usize, isOutward: bool): void {
  let at = lengths.end - lengths.base;
  for (let index = 0; index < worldBuffers.length; index++) {
    if (lengths.get(index) === 0) continue;
    const end = at + bytesInImage(index);
    const from = max(at, start);
    const to = min(end, start + Image.windowBytes);
    const inBuffer = worldBuffer(index).base + (from - at);
    const inWindow = window + (from - start);
    if (from < to) memory.copy(isOutward ? inWindow : inBuffer, isOutward ? inBuffer : inWindow, to - from);
    at = end;
  }
}

/** After `measureImage`. */
export function fillWindow(start: usize): void {
  if (start === 0) memory.copy(window, lengths.base, lengths.end - lengths.base);
  copyContents(start, true);
}

/** Replaces the world in hand by an image, whose first part must come first. */
export function takeWindow(start: usize): void {
  lengths.resize(worldBuffers.length);
  for (let index = 0; start === 0 && index < worldBuffers.length; index++) {
    lengths.set(index, load<i32>(window + <usize>index * sizeof<i32>()));
    worldBuffer(index).resize(lengths.get(index));
  }
  copyContents(start, false);
}

export function clearBuffers(): void {
  for (let index = 0; index < worldBuffers.length; index++) worldBuffer(index).length = 0;
}
