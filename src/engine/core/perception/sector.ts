// An agent's field of view, placed in the world, and the exact test of a circle against it.
import { bodies } from '../body';
import { Reserved } from '../layout';
import { List, Pool } from '../pool';
import { clamp, shortWay, world } from '../world';

/** `ViewField` describes it. */
@unmanaged
export class View {
  slot: f64;
  radius: f64;
  cosHalf: f64;
  sinHalf: f64;
  aheadX: f64;
  aheadY: f64;
  apexX: f64;
  apexY: f64;

  @inline get half(): v128 {
    return v128.load(changetype<usize>(this), offsetof<View>('cosHalf'));
  }

  @inline get ahead(): v128 {
    return v128.load(changetype<usize>(this), offsetof<View>('aheadX'));
  }

  @inline get apex(): v128 {
    return v128.load(changetype<usize>(this), offsetof<View>('apexX'));
  }
}

/** The host fills in the views. The slots that each finds lie in `sighted`, up to its entry in `sightedEnds`. */
export const views = new Pool<View>();
export const sighted = new List<i32>();
export const sightedEnds = new List<i32>();

/** Sets `sector` to the view as it lies in the world. */
// @inline
export function place(view: View, sector: View): void {
  const body = bodies.at(<i32>view.slot + Reserved.bodies);
  sector.radius = view.radius;
  sector.cosHalf = view.cosHalf;
  sector.sinHalf = view.sinHalf;
  sector.aheadX = body.turnedX(view.aheadX, view.aheadY);
  sector.aheadY = body.turnedY(view.aheadX, view.aheadY);
  sector.apexX = body.x + body.turnedX(view.apexX, view.apexY);
  sector.apexY = body.y + body.turnedY(view.apexX, view.apexY);
}

/** Whether the body's circle, `skin` larger, has its centre within the angle and reaches the rim, or touches the nearer edge. */
export function reaches(sector: View, slot: i32, skin: f64): bool {
  const body = bodies.at(slot + Reserved.bodies);
  const size = body.reach + skin;
  const dx = shortWay(body.x - sector.apexX, world.periodX);
  const dy = shortWay(body.y - sector.apexY, world.periodY);
  const ahead = dx * sector.aheadX + dy * sector.aheadY;
  const aside = abs(dy * sector.aheadX - dx * sector.aheadY);
  const beyondEdge = aside * sector.cosHalf - ahead * sector.sinHalf;
  const reach = sector.radius + size;
  if (beyondEdge <= 0 && dx * dx + dy * dy <= reach * reach) return true;
  const alongEdge = ahead * sector.cosHalf + aside * sector.sinHalf;
  const offEnds = alongEdge - clamp(alongEdge, 0, sector.radius);
  return offEnds * offEnds + beyondEdge * beyondEdge <= size * size;
}
