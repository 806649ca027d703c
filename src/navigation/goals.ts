// Where a way can end: the parts of the targets' outlines that keep the clearance from all obstacles.
import type { Point } from '../math/points.ts';
import { cos, sin } from '../math/portable.ts';
import { Offset, Piece } from '../outlines/piece.ts';
import type { Obstacles } from './obstacles.ts';

export interface Goal {
  /** A way ends at its nearest point. */
  readonly shape: Piece;
  /** Where a target lies wholly within the clearance, `shape` is the edge of that, and the way goes on to this. */
  readonly beyond: Piece | null;
}

const CHORDS_OF_CIRCLE = 64;
const HALVINGS = 48;

/** Its corners, or points all around it where it is round. */
function outlineOf({ corners, radius }: Piece, margin: number): readonly Point[] {
  const reach = radius + margin;
  if (reach === 0) return corners;
  return Array.from({ length: CHORDS_OF_CIRCLE }, (_, index) => {
    const angle = (2 * Math.PI * index) / CHORDS_OF_CIRCLE;
    const [dx, dy] = [cos(angle), sin(angle)];
    const [x, y] = corners.reduce((a, b) => (b[0] * dx + b[1] * dy > a[0] * dx + a[1] * dy ? b : a));
    return [x + reach * dx, y + reach * dy];
  });
}

const between = ([x, y]: Point, [toX, toY]: Point, share: number): Point => [
  x + share * (toX - x),
  y + share * (toY - y),
];

/** The share of the way from `from` to `to` at which the line first comes within `clearance` of a piece that blocks it. */
function entryShare(from: Point, to: Point, piece: Piece, clearance: number): number {
  let [free, blocked] = [0, 1];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (free + blocked) / 2;
    if (piece.blocks(...from, ...between(from, to, middle), clearance)) blocked = middle;
    else free = middle;
  }
  return free;
}

function freeParts(from: Point, to: Point, { index, clearance, leastDistance, area }: Obstacles): Piece[] {
  const blocked = [...index.nearBox(new Piece([from, to]))]
    .filter((piece) => piece.blocks(...from, ...to, leastDistance))
    .map((piece) => [entryShare(from, to, piece, clearance), 1 - entryShare(to, from, piece, clearance)]);
  const [first, last] = area.sharesInside(from, to);
  const parts: Piece[] = [];
  let start = first;
  for (const [entry, exit] of [...blocked.sort((a, b) => a[0] - b[0]), [last, last]]) {
    const end = Math.min(entry, last);
    if (end > start) parts.push(new Piece([between(from, to, start), between(from, to, end)]));
    start = Math.max(start, exit);
  }
  return parts;
}

function freeOutline(target: Piece, margin: number, obstacles: Obstacles): Piece[] {
  const outline = outlineOf(target, margin);
  if (outline.length === 1) return [];
  return outline.flatMap((from, index) => freeParts(from, outline[(index + 1) % outline.length], obstacles));
}

function standsFree(target: Piece, { area, index, leastDistance }: Obstacles): boolean {
  const { corners, radius } = target;
  const isFree = (from: Point, at: number): boolean =>
    area.holds(...from, radius) &&
    ![...index.nearBox(target)].some((piece) =>
      piece.blocks(...from, ...corners[(at + 1) % corners.length], leastDistance + radius),
    );
  return corners.every(isFree);
}

export function goalsOf(target: Piece, obstacles: Obstacles): Goal[] {
  if (standsFree(target, obstacles)) return [{ shape: target, beyond: null }];
  const parts = freeOutline(target, 0, obstacles);
  if (parts.length > 0) return parts.map((shape) => ({ shape, beyond: null }));
  // Such as a sign on a wall. The margin makes up for the chords.
  return freeOutline(target, 1.01 * obstacles.clearance, obstacles).map((shape) => ({ shape, beyond: target }));
}

/** The last leg of a way. */
export class Approach {
  /** The nearest point of the goal. */
  x = 0;
  y = 0;
  /** To the target. */
  length = 0;
  private readonly offset = new Offset();

  measure({ shape, beyond }: Goal, fromX: number, fromY: number): number {
    const { offset } = this;
    const distance = Math.max(0, shape.measure(fromX, fromY, offset));
    this.x = fromX - distance * offset.normalX;
    this.y = fromY - distance * offset.normalY;
    return (this.length = distance + (beyond === null ? 0 : Math.max(0, beyond.measure(this.x, this.y))));
  }
}
