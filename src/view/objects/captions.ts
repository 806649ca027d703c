// The text beside objects. It is gathered while they are drawn and written last, upright and at a size one can read.
import type { Side } from '../../scenario/user-interface/types.ts';
import type { Box } from '../camera.ts';
import { FONT_FAMILY, type Frame } from '../frame.ts';
import { inkOn } from '../theme.ts';

export interface Caption {
  readonly lines: readonly string[];
  /** What it belongs to, on the stage. */
  readonly box: Box;
  readonly side: Side;
  readonly color?: string;
}

/** More than this could not be read anyway. */
const MOST_CAPTIONS = 400;
const GAP = 4;
/** The direction in which each side lies, on the screen. */
const DIRECTIONS = { Left: [-1, 0], Right: [1, 0], Top: [0, -1], Bottom: [0, 1], Center: [0, 0] } as const;

export function writeCaptions(frame: Frame, captions: readonly Caption[]): void {
  if (captions.length > MOST_CAPTIONS) return;
  const { context } = frame;
  const fontSize = Math.min(14, Math.max(9, Math.round(13 * frame.projection.scale)));
  const lineHeight = fontSize + 2;
  const halo = frame.backdrop;
  const ink = inkOn(halo);
  context.font = `500 ${fontSize}px ${FONT_FAMILY}`;
  context.textBaseline = 'middle';
  context.lineJoin = 'round';
  context.lineWidth = 3;
  context.strokeStyle = halo;
  for (const { lines, box, side, color } of captions) {
    const [dx, dy] = DIRECTIONS[side];
    const x = frame.screenX((box.left + box.right + dx * (box.right - box.left)) / 2) + dx * GAP;
    const edge = frame.screenY((box.bottom + box.top - dy * (box.top - box.bottom)) / 2);
    const middle = edge + dy * (GAP + (lines.length * lineHeight) / 2);
    context.textAlign = dx < 0 ? 'right' : dx > 0 ? 'left' : 'center';
    context.fillStyle = color ?? ink;
    lines.forEach((line, index) => {
      const y = middle + (index - (lines.length - 1) / 2) * lineHeight;
      if (color === undefined) context.strokeText(line, x, y);
      context.fillText(line, x, y);
    });
  }
}
