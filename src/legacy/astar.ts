// `js.algorithms.ASTAR`: shortest paths on a map of cells.

interface Point {
  readonly x: number;
  readonly y: number;
}

const MOVES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

export class ASTAR {
  /** Rows, the top one first. */
  private readonly map: readonly (readonly unknown[])[];
  private readonly passable: readonly unknown[];

  constructor(map: ASTAR['map'], passable: ASTAR['passable']) {
    this.map = map;
    this.passable = passable;
  }

  /**
   * A shortest path through side neighbours, without its start; empty if there is none. Points count from 0, and y
   * from the bottom. Every move costs the same, so a search by breadth finds what A* would.
   */
  search(start: Point, goal: Point): Point[] {
    const keyOf = ({ x, y }: Point): string => `${x} ${y}`;
    const cameFrom = new Map<string, Point | null>([[keyOf(start), null]]);
    const frontier = [start];
    for (const point of frontier) {
      if (keyOf(point) === keyOf(goal)) {
        const path: Point[] = [];
        for (let at = point; at !== start; at = cameFrom.get(keyOf(at)) ?? start) path.push(at);
        return path.reverse();
      }
      for (const [dx, dy] of MOVES) {
        const next = { x: point.x + dx, y: point.y + dy };
        if (cameFrom.has(keyOf(next)) || !this.isPassable(next)) continue;
        cameFrom.set(keyOf(next), point);
        frontier.push(next);
      }
    }
    return [];
  }

  private isPassable({ x, y }: Point): boolean {
    const value = (this.map[this.map.length - 1 - y] as ASTAR['map'][number] | undefined)?.[x];
    return value !== undefined && this.passable.includes(value);
  }
}
