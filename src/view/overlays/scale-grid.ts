// Numbered lines at round coordinates of the space, to measure by.
import type { SpaceModel } from '../../aor/common/space-model.ts';
import type { Frame } from '../frame.ts';
import type { Layout } from '../space/layout.ts';
import { drawLattice, roundLength } from '../space/lines.ts';
import { inkOn } from '../theme.ts';
import { writeNote } from './notes.ts';

/** The least distance between two lines, in screen pixels. */
const SPACING = 44;

/** Needs screen coordinates. On a grid the lines run through the middles of the cells that they number. */
export function drawScaleGrid(frame: Frame, { scale, area }: Layout, { kind, origin }: SpaceModel, unit = ''): void {
  const { context, visible, screen } = frame;
  const spacing = Math.max(kind === 'grid' ? 1 : 0, roundLength((SPACING * frame.pixel) / scale));
  const zero = kind === 'grid' ? (0.5 - origin) * scale : 0;
  const stops = (from: number, to: number): number[] => {
    const [first, last] = [
      Math.ceil((from - zero) / scale / spacing),
      Math.floor((to - zero) / scale / spacing + 1e-9),
    ];
    return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => (first + index) * spacing);
  };
  const [left, right] = [Math.max(0, visible.left), Math.min(area.width, visible.right)];
  const [bottom, top] = [Math.max(0, visible.bottom), Math.min(area.height, visible.top)];
  const cell = spacing * scale;
  context.save();
  frame.useStageCoordinates();
  frame.clipTo(area);
  frame.useScreenCoordinates();
  context.globalAlpha = 0.16;
  const box = { left: zero - cell, bottom: zero - cell, right: area.width, top: area.height };
  drawLattice(frame, { box, cellWidth: cell, cellHeight: cell }, inkOn(frame.backdrop));
  context.restore();
  const text = (value: number, isLast: boolean): string =>
    `${Number(value.toPrecision(10))}${isLast ? ` ${unit}` : ''}`;
  const [xs, ys] = [stops(left, right), stops(bottom, top)];
  const baseline = Math.min(frame.screenY(0), screen.height) - 9;
  xs.forEach((x, index) => {
    const at = frame.screenX(zero + x * scale);
    if (at > frame.screenX(left) + 24) writeNote(frame, text(x, index === xs.length - 1), at - 3, baseline, 'right');
  });
  for (const y of ys) {
    const at = frame.screenY(zero + y * scale);
    writeNote(frame, text(y, false), frame.screenX(left) + 4, Math.min(at + 8, baseline), 'left');
  }
}
