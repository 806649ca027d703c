// The straight lines of a space: its frame and its grids. They are laid on device pixels, to be sharp.
import type { Box } from '../camera.ts';
import type { Frame } from '../frame.ts';

export interface Lattice {
  readonly box: Box;
  readonly cellWidth: number;
  readonly cellHeight: number;
}

/** Needs screen coordinates. */
export function fillBox(frame: Frame, { left, bottom, right, top }: Box): void {
  const [x, y] = [frame.screenX(left), frame.screenY(top)];
  frame.context.fillRect(x, y, frame.screenX(right) - x, frame.screenY(bottom) - y);
}

/** The lines that are on the screen, from the bottom left on. Needs screen coordinates; `width` is in its pixels. */
export function drawLattice(frame: Frame, { box, cellWidth, cellHeight }: Lattice, color: string, width = 1): void {
  const { context, visible, screen } = frame;
  const thickness = Math.max(1, Math.round(width * screen.pixelRatio)) / screen.pixelRatio;
  const inset = Math.floor((thickness * screen.pixelRatio) / 2) / screen.pixelRatio;
  const [left, top] = [frame.screenX(box.left) - inset, frame.screenY(box.top) - inset];
  const [across, down] = [frame.screenX(box.right) - inset - left, frame.screenY(box.bottom) - inset - top];
  context.fillStyle = color;
  for (const x of stops(box.left, cellWidth, visible.left, Math.min(box.right, visible.right))) {
    context.fillRect(frame.screenX(x) - inset, top, thickness, down + thickness);
  }
  for (const y of stops(box.bottom, cellHeight, visible.bottom, Math.min(box.top, visible.top))) {
    context.fillRect(left, frame.screenY(y) - inset, across + thickness, thickness);
  }
}

export function drawBorder(frame: Frame, box: Box, color: string): void {
  drawLattice(frame, { box, cellWidth: box.right - box.left, cellHeight: box.top - box.bottom }, color);
}

/** `start` plus whole numbers of `step`, between `from` and `to`. */
function stops(start: number, step: number, from: number, to: number): number[] {
  const first = Math.max(0, Math.ceil((from - start) / step));
  const last = Math.floor((to - start) / step + 1e-9);
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => start + (first + index) * step);
}

/** The least of 1, 2, 5, 10, 20... (and of their tenths, and so on) that is not below `least`. */
export function roundLength(least: number): number {
  const decade = 10 ** Math.floor(Math.log10(least));
  return decade * ([1, 2, 5].find((factor) => decade * factor >= least) ?? 10);
}
