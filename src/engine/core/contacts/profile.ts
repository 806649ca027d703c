// The graph of a curve: cubic pieces that are each nearly straight, in the coordinates of the world.
import { List } from '../pool';
import { Box, Shape, Vertex, vertices } from '../shape';
import { clamp } from '../world';

/** It takes the room of two vertices. */
@unmanaged
export class Piece {
  from: f64;
  to: f64;
  /** By rising powers of the distance from `from`. */
  c0: f64;
  c1: f64;
  c2: f64;
  c3: f64;
  /** No part lies below or above these. */
  low: f64;
  high: f64;

  @inline heightAt(x: f64): f64 {
    const u = x - this.from;
    return this.c0 + u * (this.c1 + u * (this.c2 + u * this.c3));
  }

  @inline slopeAt(x: f64): f64 {
    const u = x - this.from;
    return this.c1 + u * (2 * this.c2 + 3 * u * this.c3);
  }

  /** Positive in a valley. */
  curvatureAt(x: f64): f64 {
    const slope = this.slopeAt(x);
    const stretch = 1 + slope * slope;
    return (2 * this.c2 + 6 * this.c3 * (x - this.from)) / (stretch * sqrt(stretch));
  }
}

export const VERTICES_PER_PIECE = <i32>(offsetof<Piece>() / offsetof<Vertex>());

const MOST_REFINEMENTS = 30;
/** A root is found once the guess moves by less than this share of its piece. */
const ROOT_TOLERANCE: f64 = 1e-13;

export function pieceCount(curve: Shape): i32 {
  return curve.vertexCount / VERTICES_PER_PIECE;
}

export function pieceOf(curve: Shape, index: i32): Piece {
  return changetype<Piece>(vertices.at(curve.firstVertex + VERTICES_PER_PIECE * index));
}

export function startOf(curve: Shape): f64 {
  return pieceOf(curve, 0).from;
}

export function endOf(curve: Shape): f64 {
  return pieceOf(curve, pieceCount(curve) - 1).to;
}

/** The first or the last, for an x outside the range. */
function indexAt(curve: Shape, x: f64): i32 {
  let low = 0;
  for (let high = pieceCount(curve) - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (pieceOf(curve, middle).from <= x) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function pieceAt(curve: Shape, x: f64): Piece {
  return pieceOf(curve, indexAt(curve, x));
}

/** Level beyond the ends. */
export function heightAt(curve: Shape, x: f64): f64 {
  return pieceAt(curve, x).heightAt(clamp(x, startOf(curve), endOf(curve)));
}

export function boundCurve(curve: Shape, box: Box): void {
  box.empty();
  for (let index = 0; index < pieceCount(curve); index++) {
    const piece = pieceOf(curve, index);
    box.include(piece.from, piece.low);
    box.include(piece.to, piece.high);
  }
}

/** False if no part is within `reach` of (x, y) along both axes. It is far quicker than a search. */
export function mayReach(curve: Shape, x: f64, y: f64, reach: f64): bool {
  if (x + reach < startOf(curve) || x - reach > endOf(curve)) return false;
  for (let index = indexAt(curve, x - reach); index < pieceCount(curve); index++) {
    const piece = pieceOf(curve, index);
    if (piece.from > x + reach) break;
    if (piece.low <= y + reach && piece.high >= y - reach) return true;
  }
  return false;
}

/** The x of each local minimum that the last search has found, ascending. */
export const minima = new List<f64>();

// The quantity that is being minimised: with `pull` 1 half the squared distance from a point, and with 0 the height
// along a direction. Its derivative by x is (pull x + constantX) + (pull y + constantY) slope.
let pull: f64 = 0;
let constantX: f64 = 0;
let constantY: f64 = 0;

function gradientAt(piece: Piece, x: f64): f64 {
  return pull * x + constantX + (pull * piece.heightAt(x) + constantY) * piece.slopeAt(x);
}

/** The Illinois method, on a piece at whose ends the gradient differs in sign. */
function rootIn(piece: Piece, atStart: f64, atEnd: f64): f64 {
  let kept = piece.from;
  let atKept = atStart;
  let guess = piece.to;
  let atGuess = atEnd;
  for (let round = 0; round < MOST_REFINEMENTS && atGuess !== 0; round++) {
    const next = guess - (atGuess * (guess - kept)) / (atGuess - atKept);
    if (abs(next - guess) <= ROOT_TOLERANCE * (piece.to - piece.from)) return next;
    const atNext = gradientAt(piece, next);
    if (atNext * atGuess < 0) {
      kept = guess;
      atKept = atGuess;
    } else atKept /= 2;
    guess = next;
    atGuess = atNext;
  }
  return guess;
}

function findMinima(curve: Shape, x: f64, y: f64, reach: f64): void {
  minima.length = 0;
  if (!mayReach(curve, x, y, reach)) return;
  const first = indexAt(curve, x - reach);
  const last = indexAt(curve, x + reach);
  let wasFalling = first === 0;
  for (let index = first; index <= last; index++) {
    const piece = pieceOf(curve, index);
    const atStart = gradientAt(piece, piece.from);
    const atEnd = gradientAt(piece, piece.to);
    if (wasFalling && atStart >= 0) minima.push(piece.from);
    if (atStart < 0 && atEnd >= 0) minima.push(rootIn(piece, atStart, atEnd));
    wasFalling = atEnd < 0;
  }
  if (wasFalling && last === pieceCount(curve) - 1) minima.push(endOf(curve));
}

/** Sets `minima` to the points that are nearer to (x, y) than their neighbours, at least those within `reach`. */
export function findFeet(curve: Shape, x: f64, y: f64, reach: f64): void {
  pull = 1;
  constantX = -x;
  constantY = -y;
  findMinima(curve, x, y, reach);
}

/** Sets `minima` to the points within `reach` of (x, y) that stick out farthest against a unit direction. */
export function findCrests(curve: Shape, x: f64, y: f64, reach: f64, directionX: f64, directionY: f64): void {
  pull = 0;
  constantX = directionX;
  constantY = directionY;
  findMinima(curve, x, y, reach);
}
