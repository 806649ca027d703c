// The default views of segments and curves, and the outlines of the shapes that are made of arcs.
import type { PhysicalState } from '../../aor/entities/physical-state.ts';
import { placedBy, type Part } from '../../math/figures.ts';
import { parsePoints, type Point } from '../../math/points.ts';
import { laminaOf } from '../../math/polygon.ts';
import type { Profile } from '../../math/profile.ts';
import type { Context, Frame } from '../frame.ts';
import { rectangle, regularPolygon } from './outline.ts';

/** Widths in screen pixels: of the line, and of the shade beneath a curve. */
const [LINE, SHADE] = [3, 12];
/** The length of a stripe on a belt, in screen pixels. */
const STRIPE = 10;
const CORNERS_OF_A_CAP = 16;

/** Its pieces are nearly straight, so their knots draw it well. */
export function curvePoints(profile: Profile | null): Point[] {
  return profile?.knots.map((x): Point => [x, profile.heightAt(x)]) ?? [];
}

export function capsule(width: number, height: number): Point[] {
  const radius = Math.min(width, height) / 2;
  const start = width > height ? -Math.PI / 2 : 0;
  const cap = Array.from({ length: CORNERS_OF_A_CAP + 1 }, (_, corner): Point => {
    const angle = start + (Math.PI * corner) / CORNERS_OF_A_CAP;
    return [width / 2 - radius + radius * Math.cos(angle), height / 2 - radius + radius * Math.sin(angle)];
  });
  return [...cap, ...cap.map(([x, y]): Point => [-x, -y])];
}

export function traceLine(context: Context, points: readonly Point[]): void {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}

/** `points` are on the stage. `travel` is how far a belt has run there, toward the last point. */
export function drawLine(frame: Frame, { traits }: PhysicalState, points: readonly Point[], travel: number): void {
  const { context, pixel, theme } = frame;
  context.save();
  context.strokeStyle = context.fillStyle = theme.fixture;
  context.strokeStyle = context.fillStyle = traits.color || theme.fixture;
  if (traits.shape2D === 'curve') {
    traceLine(context, [...points, ...points.map(([x, y]): Point => [x, y - SHADE * pixel]).reverse()]);
    context.globalAlpha = 0.3;
    context.fill();
  }
  traceLine(context, points);
  context.globalAlpha = traits.sensor ? 0.55 : 1;
  context.lineWidth = LINE * pixel;
  context.lineCap = 'round';
  context.stroke();
  if (traits.belt !== 0) {
    context.lineCap = 'butt';
    context.strokeStyle = theme.ink;
    context.setLineDash([STRIPE * pixel, STRIPE * pixel]);
    context.lineDashOffset = -travel % (2 * STRIPE * pixel);
    context.stroke();
  }
  context.restore();
}

const SIDES_OF_A_DISC = 32;
const outlines = new WeakMap<readonly Part[], Point[][]>();

function outlineOf(part: Part): Point[] {
  const { shape2D, width, height, points } = part;
  const own =
    shape2D === 'circle'
      ? regularPolygon(SIDES_OF_A_DISC, width / 2)
      : shape2D === 'polygon'
        ? (parsePoints(points) ?? [])
        : (shape2D === 'capsule' ? capsule : rectangle)(width, height);
  const placed = own.map((corner) => placedBy(part, corner));
  // Outlines that wind in opposite ways would cancel where they overlap in one path.
  return laminaOf([placed]).area < 0 ? placed.reverse() : placed;
}

/** In the frame of their body, counter-clockwise. */
export function outlinesOfParts(parts: readonly Part[]): Point[][] {
  if (!outlines.has(parts)) outlines.set(parts, parts.map(outlineOf));
  return outlines.get(parts)!;
}
