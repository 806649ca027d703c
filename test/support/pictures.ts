// Media files made on the spot, and scenarios with a user interface.
import { createCanvas } from '@napi-rs/canvas';
import { scenario } from './scenario.ts';

export const hex = (rgba): string => `#${Buffer.from([...rgba].slice(0, 3)).toString('hex')}`;

/** A PNG whose quarters are red, lime, blue and yellow, in reading order. */
export function quartered(): Buffer {
  const canvas = createCanvas(64, 64);
  const context = canvas.getContext('2d');
  ['red', 'lime', 'blue', 'yellow'].forEach((color, index) => {
    context.fillStyle = color;
    context.fillRect(32 * (index % 2), 32 * (index >> 1), 32, 32);
  });
  return canvas.toBuffer('image/png');
}

/** A WAV of a tenth of a second. */
export function silence(): Buffer {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const format = words(16, 0x10001, 8000, 8000, 0x80001);
  const parts = ['RIFF', words(836), 'WAVEfmt ', format, 'data', words(800), Buffer.alloc(800, 128)];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

export const withAnimation = (parts, content: string): string =>
  scenario(parts).replace(
    '</SimulationScenario>',
    (end) => `<UserInterface><AnimationUI>\n${content}\n</AnimationUI></UserInterface>\n${end}`,
  );

export const withViews = (parts, views: string): string => withAnimation(parts, `<Views>\n${views}\n</Views>`);
