// Plane figures of uniform density, alone or as the parts of one body: their area, balance and inertia.
import { cosDeg, sinDeg } from './angles.ts';
import { capsuleInertia, circleInertia, rectangleInertia } from './inertia.ts';
import { parsePoints, type Point } from './points.ts';
import { laminaOf, type Lamina } from './polygon.ts';

export interface Figure {
  readonly shape2D: string;
  /** A circle's diameter. */
  readonly width: number;
  readonly height: number;
  readonly points: string;
}

/** A figure in the frame of its body. */
export interface Part extends Figure {
  readonly x: number;
  readonly y: number;
  readonly rotZ: number;
}

const centred = (area: number, inertiaPerMass: number): Lamina => ({ area, centroid: [0, 0], inertiaPerMass });

/** Planes, segments and curves have no area. */
export function laminaOfFigure({ shape2D, width, height, points }: Figure): Lamina {
  const side = Math.min(width, height);
  if (shape2D === 'circle') return centred((Math.PI * width * width) / 4, circleInertia(width / 2, 'disc'));
  if (shape2D === 'rectangle') return centred(width * height, rectangleInertia(width, height));
  if (shape2D === 'capsule')
    return centred(width * height - (1 - Math.PI / 4) * side * side, capsuleInertia(width, height));
  const outline = shape2D === 'polygon' ? (parsePoints(points) ?? []) : [];
  const lamina = outline.length > 2 ? laminaOf([outline]) : null;
  return lamina?.area ? { ...lamina, area: Math.abs(lamina.area) } : centred(0, 0);
}

/** From the frame of a part to that of its body. */
export function placedBy({ x, y, rotZ }: Part, [along, left]: Point): Point {
  const [cos, sin] = [cosDeg(rotZ), sinDeg(rotZ)];
  return [x + cos * along - sin * left, y + sin * along + cos * left];
}

/** Where parts overlap, both count. */
export function laminaOfParts(parts: readonly Part[]): Lamina {
  const placed = parts.map((part) => {
    const lamina = laminaOfFigure(part);
    return { ...lamina, centroid: placedBy(part, lamina.centroid) };
  });
  const area = placed.reduce((sum, each) => sum + each.area, 0);
  const mean = (of: (lamina: Lamina) => number): number =>
    placed.reduce((sum, each) => sum + each.area * of(each), 0) / area;
  const [x, y] = [mean(({ centroid }) => centroid[0]), mean(({ centroid }) => centroid[1])];
  const inertiaPerMass = mean(
    ({ centroid: [ownX, ownY], inertiaPerMass: own }) => own + (ownX - x) * (ownX - x) + (ownY - y) * (ownY - y),
  );
  return { area, centroid: [x, y], inertiaPerMass };
}

/** The width and height of the least box around the origin of the body that holds the parts. */
export function extentOfParts(parts: readonly Part[]): Point {
  const reaches = parts.flatMap((part) => {
    const { shape2D, width, height } = part;
    const radius = shape2D === 'circle' ? width / 2 : 0;
    const box = [-1, 1].flatMap((x) => [-1, 1].map((y): Point => [(x * width) / 2, (y * height) / 2]));
    const corners = shape2D === 'polygon' ? (parsePoints(part.points) ?? []) : radius > 0 ? [[0, 0] as Point] : box;
    return corners.map((corner) => placedBy(part, corner).map((offset) => Math.abs(offset) + radius));
  });
  const across = (axis: number): number => 2 * reaches.reduce((most, reach) => Math.max(most, reach[axis]), 0);
  return [across(0), across(1)];
}
