// A calm crowd is searched once in many steps, with a skin around each body. In between, each agent tests only what that
// search found, until something has moved too far.
import { bodies } from '../body';
import { gatherThird, gatherX, gatherY } from '../bulk/lanes';
import { Reserved } from '../layout';
import { Pool } from '../pool';
import { greater, isTorus, shortWay, world } from '../world';
import { place, reachesCircles, sector, shortWays, sighted, sightedEnds, views } from './sector';

/** Where a body was at the search. */
@unmanaged
class Mark {
  x: f64;
  y: f64;
  angle: f64;
}

@unmanaged
class Circle {
  x: f64;
  y: f64;
  radius: f64;
}

/** By slot. The host keeps the marks from step to step. */
export const marks = new Pool<Mark>();
const circles = new Pool<Circle>();

export function markBodies(): void {
  marks.resize(bodies.length - Reserved.bodies);
  for (let slot = 0; slot < marks.length; slot++) {
    const body = bodies.at(slot + Reserved.bodies);
    marks.at(slot).x = body.x;
    marks.at(slot).y = body.y;
    marks.at(slot).angle = body.angle;
  }
}

/** How far any disc may have come toward any view since the marks. No point of a view is more than `lever` from its body. */
export function measureDrift(lever: f64): f64 {
  let squaredShift: f64 = 0;
  let widestTurn: f64 = 0;
  circles.resize(marks.length);
  for (let slot = 0; slot < marks.length; slot++) {
    const body = bodies.at(slot + Reserved.bodies);
    const mark = marks.at(slot);
    const dx = shortWay(body.x - mark.x, world.periodX);
    const dy = shortWay(body.y - mark.y, world.periodY);
    squaredShift = greater(dx * dx + dy * dy, squaredShift);
    widestTurn = greater(abs(body.angle - mark.angle), widestTurn);
    circles.at(slot).x = body.x;
    circles.at(slot).y = body.y;
    circles.at(slot).radius = body.reach;
  }
  return 2 * sqrt(squaredShift) + widestTurn * lever;
}

/** After `measureDrift`. The host has filled `sighted` with the Verlet lists, of which this keeps what is in view now. */
export function siftVerletLists(): void {
  const wraps = isTorus();
  const list = sighted.base;
  let kept = 0;
  for (let row = 0, next = 0; row < views.length; row++) {
    const end = sightedEnds.get(row);
    place(views.at(row));
    for (; next < end; next += 2) {
      const first = load<i32>(list + <usize>next * 4);
      const second = load<i32>(list + <usize>min(next + 1, end - 1) * 4);
      const one = changetype<usize>(circles.at(first));
      const other = changetype<usize>(circles.at(second));
      let dx = f64x2.sub(gatherX(one, other), f64x2.splat(sector.apexX));
      let dy = f64x2.sub(gatherY(one, other), f64x2.splat(sector.apexY));
      if (wraps) dx = shortWays(dx, world.periodX);
      if (wraps) dy = shortWays(dy, world.periodY);
      const bits = reachesCircles(dx, dy, gatherThird(one, other));
      store<i32>(list + <usize>kept * 4, first);
      kept += bits & 1;
      // The place behind the last of a row is the next row's.
      store<i32>(list + <usize>min(kept, end - 1) * 4, second);
      kept += (bits >> 1) & i32(next + 1 < end);
    }
    next = end;
    sightedEnds.set(row, kept);
  }
  sighted.length = kept;
}
