// The outline of a polygon as AORSL writes it: "x,y x,y ...".

export type Point = readonly [x: number, y: number];

/** The points of `text`, or null if it is not a list of pairs of numbers. */
export function parsePoints(text: string): Point[] | null {
  const pairs = text
    .trim()
    .replace(/\s*,\s*/g, ',')
    .split(/\s+/)
    .filter((pair) => pair !== '');
  const points = pairs.map((pair) => pair.split(',').map((part) => (part === '' ? NaN : Number(part))));
  const isSound = points.every((point) => point.length === 2 && point.every(Number.isFinite));
  return isSound ? points.map(([x, y]) => [x, y]) : null;
}

/** Positive when `p` lies to the left of the line from `a` to `b`. */
function sideOf(a: Point, b: Point, p: Point): number {
  return Math.sign((b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]));
}

/** Whether two edges of the closed outline pass through each other. Edges that merely touch do not. */
export function crossesItself(outline: readonly Point[]): boolean {
  for (let i = 0; i < outline.length; i++) {
    const [a, b] = [outline[i], outline[(i + 1) % outline.length]];
    for (let j = i + 2; j < outline.length; j++) {
      const [c, d] = [outline[j], outline[(j + 1) % outline.length]];
      if (sideOf(a, b, c) * sideOf(a, b, d) < 0 && sideOf(c, d, a) * sideOf(c, d, b) < 0) return true;
    }
  }
  return false;
}
