// The edges of a bounded space: p2 planes where bodies bounce, and a test of their bounds where they halt.
import { Field, Flag } from '../core/layout.ts';
import { Body, Plane } from '../p2.ts';
import type { WorldOptions } from '../world.ts';
import type { P2Body } from './p2-parts.ts';
import type { StockBody } from './stock-body.ts';

/** Counter-clockwise from the bottom. */
const SIDES = [0, 1, 2, 3];
/** A gap below this share of a body's size is rounding. */
const ROUNDING = 1e-9;

const inward = (side: number, x: number, y: number): number => (side === 0 ? y : side === 1 ? -x : side === 2 ? -y : x);

export class Borders {
  private readonly options: WorldOptions;
  /** They are in no list of the world's, so that queries find only objects. */
  private readonly planes: readonly P2Body[];
  /** Whether a point lies in a body. */
  private readonly holds: (body: StockBody, point: [number, number]) => boolean;

  constructor(options: WorldOptions, nextShapeId: () => number, holds: Borders['holds']) {
    this.options = options;
    this.holds = holds;
    this.planes = (options.edges === 'bounce' ? SIDES : []).map((side) => {
      const position = [side === 1 ? options.width : 0, side === 2 ? options.height : 0];
      // p2 keeps a pair's history by the ids of its bodies, and those of objects are above 0.
      const body = Object.assign(new Body({ type: Body.STATIC }), { id: -1 - side, position });
      body.angle = (side * Math.PI) / 2;
      body.addShape(Object.assign(new Plane(), { id: nextShapeId() }));
      return body;
    });
  }

  /** Adds two bodies to `pairs` wherever one reaches a bouncing border. */
  addPairs(bodies: readonly StockBody[], pairs: P2Body[]): void {
    if (this.planes.length === 0) return;
    const fixed = this.options.collides ? bodies.filter(({ type }) => type === Body.STATIC) : [];
    for (const body of bodies) {
      if (body.type !== Body.DYNAMIC) continue;
      for (const side of SIDES) {
        if (this.gap(body, side) <= 0 && !fixed.some((floor) => this.shields(floor, body, side)))
          pairs.push(this.planes[side], body);
      }
    }
  }

  /** Whether a fixed body lies on the border under `body`. It then bears that body alone, with its own material. */
  private shields(floor: StockBody, body: StockBody, side: number): boolean {
    const isSolid = (each: StockBody): boolean => each.is(Flag.solid) && !each.is(Flag.sensor);
    if (!isSolid(floor) || !isSolid(body) || floor.read(Field.layer) !== body.read(Field.layer)) return false;
    const { width, height } = this.options;
    const behind = ROUNDING * body.read(Field.size);
    const level = [-behind, width + behind, height + behind, -behind][side];
    const foot: [number, number] = side % 2 === 0 ? [body.position[0], level] : [level, body.position[1]];
    return this.holds(floor, foot);
  }

  /** Before a step: a body that was put on a border halts, unless it is on its way back in. */
  haltIfStranded(body: StockBody): void {
    if (this.options.edges !== 'halt' || !body.is(Flag.placed)) return;
    body.mark(Flag.placed, false);
    if (!body.isMovable) return;
    const headings = SIDES.filter((side) => this.gap(body, side) <= ROUNDING * body.read(Field.size)).map(
      (side) =>
        inward(side, body.velocity[0], body.velocity[1]) ||
        inward(side, body.read(Field.lastingX), body.read(Field.lastingY)),
    );
    const leaves = headings.every((heading) => heading >= 0) && headings.some((heading) => heading > 0);
    if (headings.length > 0 && !leaves) body.halt();
  }

  /** After a substep: a body that has run into a border goes back along its path to where it touched, and halts. */
  haltIfArrived(body: StockBody): void {
    if (this.options.edges !== 'halt' || body.type !== Body.DYNAMIC) return;
    if (SIDES.every((side) => this.gap(body, side) > 0)) return;
    const gaps = SIDES.map((side) => this.gap(body, side));
    const end = [...body.position, body.angle];
    placeOnPath(body, end, 0);
    const shares = gaps.map((after, side) => {
      const before = this.gap(body, side);
      return after <= 0 && after < before ? Math.max(0, before / (before - after)) : Infinity;
    });
    placeOnPath(body, end, Math.min(1, ...shares));
    if (Math.min(...shares) <= 1) body.halt();
  }

  private gap(body: StockBody, side: number): number {
    const { lowerBound, upperBound } = body.getAABB();
    if (side === 0 || side === 3) return lowerBound[side === 0 ? 1 : 0];
    return side === 1 ? this.options.width - upperBound[0] : this.options.height - upperBound[1];
  }
}

/** At a share of the way from where the substep began to `end`, which holds x, y and the angle. */
function placeOnPath(body: StockBody, end: readonly number[], share: number): void {
  const start = [...body.previousPosition, body.previousAngle];
  const pose = share === 1 ? end : start.map((from, i) => from + share * (end[i] - from));
  [body.position[0], body.position[1], body.angle] = pose;
  body.aabbNeedsUpdate = true;
}
