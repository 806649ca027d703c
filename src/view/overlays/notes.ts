// The small print of the instruments, readable on whatever lies under it.
import { FONT_FAMILY, type Frame } from '../frame.ts';
import { inkOn } from '../theme.ts';

/** Needs screen coordinates. */
export function writeNote(
  { context, backdrop }: Frame,
  text: string,
  x: number,
  y: number,
  align: CanvasTextAlign,
): void {
  context.font = `500 11px ${FONT_FAMILY}`;
  context.textAlign = align;
  context.textBaseline = 'middle';
  context.lineJoin = 'round';
  context.lineWidth = 3;
  context.strokeStyle = backdrop;
  context.fillStyle = inkOn(backdrop);
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}
