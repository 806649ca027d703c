// An endless GIF in which each frame holds only the pixels that have changed, which makes it several times smaller.
import type { GifEncoder } from '@napi-rs/canvas';

export class Gif {
  private readonly encoder: GifEncoder;
  private readonly width: number;
  private readonly delay: number;
  private previous: Uint32Array | null = null;

  /** `delay` is in milliseconds. */
  constructor(Encoder: typeof GifEncoder, width: number, height: number, delay: number) {
    this.encoder = new Encoder(width, height, { repeat: 0, quality: 20 });
    this.width = width;
    this.delay = delay;
  }

  /** `rgba` is opaque, and is kept. */
  add(rgba: Uint8ClampedArray): void {
    const { width, previous, delay } = this;
    const pixels = (this.previous = new Uint32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4));
    const changes = pixels.map((pixel, at) => (previous?.[at] === pixel ? 0 : pixel));
    const rowOf = (at: number): number => Math.floor(Math.max(0, at) / width);
    const [top, last] = [rowOf(changes.findIndex(Boolean)), rowOf(changes.findLastIndex(Boolean))];
    const rows = changes.slice(top * width, (last + 1) * width);
    this.encoder.addFrame(new Uint8Array(rows.buffer), width, last + 1 - top, { delay, top, disposal: 0 });
  }

  finish(): Buffer {
    return this.encoder.finish();
  }
}
