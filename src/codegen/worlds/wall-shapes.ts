// The shapes of walls: along a line, around a walkable area, and on the cells of a grid.
import { directionDeg } from '../../math/angles.ts';
import type { Point } from '../../math/points.ts';
import { Piece, lengthOf } from '../../outlines/piece.ts';
import type { WalkableArea } from '../../scenario/floor-plans.ts';

/** A rectangle, or with `points` a polygon. */
export type WallShape = readonly [x: number, y: number, rotZ: number, width: number, height: number, points?: string];

interface Edge {
  readonly from: Point;
  readonly to: Point;
  readonly length: number;
  /** Its direction. */
  readonly dx: number;
  readonly dy: number;
}

function edgesOf(line: readonly Point[], isClosed: boolean): Edge[] {
  return line.slice(0, isClosed ? undefined : -1).flatMap((from, index) => {
    const to = line[(index + 1) % line.length];
    const length = lengthOf(to[0] - from[0], to[1] - from[1]);
    return length > 0 ? [{ from, to, length, dx: (to[0] - from[0]) / length, dy: (to[1] - from[1]) / length }] : [];
  });
}

const pointAt = ({ from, dx, dy }: Edge, along: number, left: number): Point => [
  from[0] + along * dx - left * dy,
  from[1] + along * dy + left * dx,
];
const leftOf = ({ from, dx, dy }: Edge, [x, y]: Point): number => dx * (y - from[1]) - dy * (x - from[0]);

/** The tangent of half the turn to the left, up to that of a right angle: how far a wall 1 aside runs on to its mitre. */
function mitre(before: Edge | undefined, after: Edge | undefined): number {
  if (!before || !after) return 0;
  const [sin, cos] = [before.dx * after.dy - before.dy * after.dx, before.dx * after.dx + before.dy * after.dy];
  return cos > 0 ? sin / (1 + cos) : Math.sign(sin);
}

function rectangle(edge: Edge, start: number, end: number, left: number, thickness: number): WallShape {
  return [...pointAt(edge, (start + end) / 2, left), directionDeg(edge.dx, edge.dy), end - start, thickness];
}

function polygon(corners: readonly Point[]): WallShape {
  const { left, bottom, right, top } = new Piece(corners);
  const [x, y] = [(left + right) / 2, (bottom + top) / 2];
  return [x, y, 0, right - left, top - bottom, corners.map((at) => `${at[0] - x},${at[1] - y}`).join(' ')];
}

export function wallsAlong(line: readonly Point[], isClosed: boolean, thickness: number): WallShape[] {
  const edges = edgesOf(line, isClosed);
  const at = (index: number): Edge | undefined => (isClosed ? edges.at(index % edges.length) : edges[index]);
  const overrun = (index: number): number => (Math.abs(mitre(at(index - 1), at(index))) * thickness) / 2;
  return edges.map((edge, index) => rectangle(edge, -overrun(index), edge.length + overrun(index + 1), 0, thickness));
}

/** The part of a convex outline to the right of an edge. */
function rightPart(corners: readonly Point[], edge: Edge): Point[] {
  return corners.flatMap((from, index) => {
    const to = corners[(index + 1) % corners.length];
    const [here, there] = [leftOf(edge, from), leftOf(edge, to)];
    const share = here / (here - there);
    const crossing: Point = [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
    return [...(here <= 0 ? [from] : []), ...(here * there < 0 ? [crossing] : [])];
  });
}

/** A wall to the right of an edge. Where it would reach into the area across a thin or pointed part, it is cut back. */
function wallBeside(edge: Edge, [before, after]: readonly number[], depth: number, all: readonly Edge[]): WallShape {
  const [start, end, slack] = [-before * depth, edge.length + after * depth, 1e-6 * Math.min(depth, edge.length)];
  const box = (inset: number): Point[] => [
    pointAt(edge, start + inset, -inset),
    pointAt(edge, start + inset, inset - depth),
    pointAt(edge, end - inset, inset - depth),
    pointAt(edge, end - inset, -inset),
  ];
  const inside = new Piece(box(2 * slack));
  const crossing = all.filter(
    ({ from, to, length }) => inside.mayBeNear(from[0], from[1], length) && inside.blocks(...from, ...to, slack),
  );
  if (crossing.length === 0) return rectangle(edge, start, end, -depth / 2, depth);
  const sparesFace = crossing.every((other) => Math.max(leftOf(other, edge.from), leftOf(other, edge.to)) <= slack);
  if (sparesFace || depth < 1e-4 * edge.length) return polygon((sparesFace ? crossing : []).reduce(rightPart, box(0)));
  return wallBeside(edge, [before, after], depth / 2, all);
}

/** With the area on their left. */
function boundaryOf(ring: readonly Point[], isHole: boolean): Edge[] {
  const twiceArea = edgesOf(ring, true).reduce((sum, { from, to }) => sum + from[0] * to[1] - from[1] * to[0], 0);
  return edgesOf(twiceArea < 0 === isHole ? ring : [...ring].reverse(), true);
}

/** A hole is one solid body, unless another area may lie in it. */
export function wallsAround(areas: readonly WalkableArea[], thickness: number): WallShape[] {
  const rings = areas.flatMap((area) =>
    area.map((ring, index) => {
      const box = new Piece(ring);
      const isFilled = index > 0 && !areas.some((other) => other !== area && box.mayBeNear(...other[0][0], 0));
      return { edges: boundaryOf(ring, index > 0), isFilled };
    }),
  );
  const all = rings.flatMap(({ edges }) => edges);
  return rings.flatMap(({ edges, isFilled }) => {
    if (isFilled && edges.length > 0) return [polygon(edges.map(({ from }) => from))];
    const overrun = (index: number): number => Math.max(0, mitre(edges.at(index - 1), edges[index % edges.length]));
    return edges.map((edge, index) => wallBeside(edge, [overrun(index), overrun(index + 1)], thickness, all));
  });
}

/** The cells along a line, each of which shares a side with the next. */
export function wallCells(line: readonly Point[], isClosed: boolean): WallShape[] {
  const cells = new Map<string, WallShape>();
  for (const edge of edgesOf(line, isClosed)) {
    const [[toX, toY], stepX, stepY] = [edge.to, Math.sign(edge.dx), Math.sign(edge.dy)];
    for (let [x, y] = edge.from; ;) {
      cells.set(`${x} ${y}`, [x, y, 0, 1, 1]);
      if (x === toX && y === toY) break;
      const isAcrossNearer = Math.abs(leftOf(edge, [x + stepX, y])) <= Math.abs(leftOf(edge, [x, y + stepY]));
      if (y === toY || (x !== toX && isAcrossNearer)) x += stepX;
      else y += stepY;
    }
  }
  return [...cells.values()];
}
