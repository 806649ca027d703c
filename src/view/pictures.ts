// The pictures that a scenario names.
import type { Box } from './camera.ts';
import type { Context } from './frame.ts';

/** Stretches it over a box, upright, where y points up. */
export function drawPicture(context: Context, picture: CanvasImageSource, { left, bottom, right, top }: Box): void {
  context.scale(1, -1);
  context.drawImage(picture, left, -top, right - left, top - bottom);
  context.scale(1, -1);
}
