// The text beside objects. It is gathered while they are drawn and written last, upright and at a size one can read.
import type { Side } from '../../scenario/user-interface/types.ts';
import type { Box, Extent } from '../camera.ts';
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
/** Screen pixels: between a shape and its text, and from how far off the screen a text may reach it. */
const [GAP, REACH] = [4, 300];
/** The direction in which each side lies, on the screen. */
const DIRECTIONS = { Left: [-1, 0], Right: [1, 0], Top: [0, -1], Bottom: [0, 1], Center: [0, 0] } as const;

/** The room that a text takes on the screen, about its middle. */
type Patch = Extent & { readonly x: number; readonly y: number };

/** A text that would cover an earlier one moves outward. Where that is crowded too, it waits for a zoom. */
function roomFor(wanted: Patch, outward: number, written: readonly Patch[]): Patch | undefined {
  let patch = wanted;
  for (let moves = 0; moves < 3; moves++) {
    const { x, y, width, height } = patch;
    const other = written.find(
      (each) =>
        2 * Math.abs(each.x - x) < each.width + width + GAP && 2 * Math.abs(each.y - y) < each.height + height - 1,
    );
    if (!other) return patch;
    patch = { ...patch, y: other.y + (outward * (other.height + height)) / 2 };
  }
  return undefined;
}

export function writeCaptions(frame: Frame, all: readonly Caption[]): void {
  const captions = all.filter(({ box }) => frame.shows(box.left, box.top, box.right - box.left + REACH * frame.pixel));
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
  const written: Patch[] = [];
  for (const { lines, box, side, color } of captions) {
    const [dx, dy] = DIRECTIONS[side];
    const x = frame.screenX((box.left + box.right + dx * (box.right - box.left)) / 2) + dx * GAP;
    const edge = frame.screenY((box.bottom + box.top - dy * (box.top - box.bottom)) / 2);
    const [width, height] = [
      Math.max(...lines.map((line) => context.measureText(line).width)),
      lines.length * lineHeight,
    ];
    const wanted = { x: x + (dx * width) / 2, y: edge + dy * (GAP + height / 2), width, height };
    const middle = roomFor(wanted, dy || -1, written)?.y;
    if (middle === undefined) continue;
    written.push({ ...wanted, y: middle });
    context.textAlign = dx < 0 ? 'right' : dx > 0 ? 'left' : 'center';
    context.fillStyle = color ?? ink;
    lines.forEach((line, index) => {
      const y = middle + (index - (lines.length - 1) / 2) * lineHeight;
      if (color === undefined) context.strokeText(line, x, y);
      context.fillText(line, x, y);
    });
  }
}
