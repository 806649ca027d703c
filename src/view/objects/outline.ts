// The geometry of shapes, about their anchors.
import type { Traits } from '../../aor/entities/physical-state.ts';
import { RADIANS_PER_DEGREE, wrap } from '../../math/angles.ts';
import { parsePoints, type Point } from '../../math/points.ts';
import type { ShapeKind, ShapeProperties, Size } from '../../scenario/user-interface/types.ts';
import type { Box, Extent } from '../camera.ts';
import type { Context } from '../frame.ts';
import { toPixels } from '../maps.ts';

export type Outline =
  | { readonly kind: 'ellipse'; readonly rx: number; readonly ry: number }
  /** Radians, counter-clockwise. */
  | { readonly kind: 'sector'; readonly r: number; readonly from: number; readonly to: number }
  | { readonly kind: 'polygon' | 'line'; readonly points: readonly Point[] };

/** What a body dictates to its main shape. A length of 0, or no points, leaves that to the shape. */
export interface BodySize extends Extent {
  readonly points: readonly Point[];
}

const MOST_CORNERS = 360;

/** Remembers the corners of bodies, which their traits hold as text. */
export class Corners {
  private readonly known = new WeakMap<Readonly<Traits>, { text: string; points: readonly Point[] }>();

  of(traits: Readonly<Traits>): readonly Point[] {
    const found = this.known.get(traits);
    if (found?.text === traits.points) return found.points;
    const points = parsePoints(traits.points) ?? [];
    this.known.set(traits, { text: traits.points, points });
    return points;
  }
}

export function rectangle(width: number, height: number, positioning = 'CenterCenter'): Point[] {
  const left = positioning.startsWith('Left') ? 0 : positioning.startsWith('Right') ? -width : -width / 2;
  const bottom = positioning.endsWith('Bottom') ? 0 : positioning.endsWith('Top') ? -height : -height / 2;
  return [
    [left, bottom],
    [left + width, bottom],
    [left + width, bottom + height],
    [left, bottom + height],
  ];
}

/** About the centre of its inscribed circle. */
function triangle(width: number, height: number): Point[] {
  const inradius = (width * height) / (width + 2 * Math.hypot(width / 2, height)) || 0;
  return [
    [-width / 2, -inradius],
    [width / 2, -inradius],
    [0, height - inradius],
  ];
}

export function regularPolygon(corners: number, radius: number): Point[] {
  return Array.from({ length: corners }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / corners;
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

function sector(r: number, { startAngle = 0, angle = 360, endAngle }: ShapeProperties): Outline {
  const stated = endAngle === undefined ? angle : endAngle - startAngle;
  const sweep = stated < 0 ? wrap(stated, 360) : Math.min(stated, 360);
  if (sweep === 360) return { kind: 'ellipse', rx: r, ry: r };
  return { kind: 'sector', r, from: startAngle * RADIANS_PER_DEGREE, to: (startAngle + sweep) * RADIANS_PER_DEGREE };
}

/** Percentages are of `whole`. */
export function outlineOf(kind: ShapeKind, properties: ShapeProperties, whole: Extent, body?: BodySize): Outline {
  const across = (size: Size = 0): number => toPixels(size, whole.width);
  const up = (size: Size = 0): number => toPixels(size, whole.height);
  const width = body?.width || across(properties.width);
  const height = body?.height || up(properties.height);
  const radius = Math.max(0, body?.width ? width / 2 : across(properties.r));
  switch (kind) {
    case 'Square':
    case 'Rectangle':
      return { kind: 'polygon', points: rectangle(width, kind === 'Square' ? width : height, properties.positioning) };
    case 'Triangle':
      return { kind: 'polygon', points: triangle(width, height) };
    case 'Circle':
      return { kind: 'ellipse', rx: radius, ry: radius };
    case 'Ellipse': {
      const [rx, ry] = [width / 2 || across(properties.rx), height / 2 || up(properties.ry)];
      return { kind: 'ellipse', rx: Math.max(0, rx), ry: Math.max(0, ry) };
    }
    case 'Arc':
      return sector(radius, properties);
    case 'RegularPolygon': {
      const corners = Math.min(Math.max(3, Math.round(properties.numberOfPoints ?? 3)), MOST_CORNERS);
      const diameter =
        width || across(properties.diameter) || across(properties.sideLength) / Math.sin(Math.PI / corners);
      return { kind: 'polygon', points: regularPolygon(corners, diameter / 2) };
    }
    case 'Polygon':
    case 'Polyline': {
      const points = body?.points.length ? body.points : (properties.points ?? []);
      return { kind: kind === 'Polygon' ? 'polygon' : 'line', points };
    }
  }
}

export function boundsOf(outline: Outline): Box {
  if (outline.kind === 'ellipse') return { left: -outline.rx, bottom: -outline.ry, right: outline.rx, top: outline.ry };
  if (outline.kind === 'sector') return { left: -outline.r, bottom: -outline.r, right: outline.r, top: outline.r };
  if (outline.points.length === 0) return { left: 0, bottom: 0, right: 0, top: 0 };
  const [xs, ys] = [outline.points.map(([x]) => x), outline.points.map(([, y]) => y)];
  return { left: Math.min(...xs), bottom: Math.min(...ys), right: Math.max(...xs), top: Math.max(...ys) };
}

/** Starts a new path. */
export function trace(context: Context, outline: Outline): void {
  context.beginPath();
  if (outline.kind === 'ellipse') context.ellipse(0, 0, outline.rx, outline.ry, 0, 0, 2 * Math.PI);
  else if (outline.kind === 'sector') {
    context.moveTo(0, 0);
    context.arc(0, 0, outline.r, outline.from, outline.to);
  } else for (const [x, y] of outline.points) context.lineTo(x, y);
  if (outline.kind !== 'line') context.closePath();
}
