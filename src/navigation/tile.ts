// A square of the floor, with the few waypoints among which whoever is on it chooses.
import { MemberField } from '../engine/core/layout.ts';
import { lengthOf } from '../outlines/piece.ts';
import type { Waypoint } from './way-map.ts';

const enum CornerField {
  x,
  y,
  span,
  rest,
  count,
}

export class Tile {
  /** Those found from its four corners. None if a wall or a target comes near it. */
  readonly waypoints: readonly Waypoint[];
  /** The same where a wall comes near it, and so may hide them. */
  readonly guesses: readonly Waypoint[];
  /** The numbers of `waypoints` as `CornerField` lays them out, or none if a goal is among them. */
  private readonly corners: Float64Array;
  /** Whether all of it is at least two clearances from every wall. */
  readonly isOpen: boolean;

  constructor(waypoints: readonly Waypoint[], isOpen: boolean, guesses: readonly Waypoint[] = []) {
    const numbers = waypoints.flatMap(({ corner, shiftX, shiftY, rest }) =>
      corner ? [corner.x + shiftX, corner.y + shiftY, corner.span, rest] : [],
    );
    this.waypoints = waypoints;
    this.guesses = guesses;
    this.corners = Float64Array.from(numbers.length === waypoints.length * CornerField.count ? numbers : []);
    this.isOpen = isOpen;
  }

  /**
   * Gives the member of a crowd at `self` the wish and `rest` that the map would, to the bit. False where only the map
   * can tell: with no `corners`, or right beside one.
   */
  headForCorner(numbers: Float64Array, self: number): boolean {
    const { corners } = this;
    const x = numbers[self + MemberField.x];
    const y = numbers[self + MemberField.y];
    let least = Infinity;
    let best = -1;
    let bestLeg = 0;
    for (let at = 0; at < corners.length; at += CornerField.count) {
      const dx = corners[at + CornerField.x] - x;
      const dy = corners[at + CornerField.y] - y;
      const leg = lengthOf(dx, dy);
      if (leg <= corners[at + CornerField.span]) return false;
      if (leg + corners[at + CornerField.rest] >= least) continue;
      least = leg + corners[at + CornerField.rest];
      best = at;
      bestLeg = leg;
    }
    if (best < 0) return false;
    numbers[self + MemberField.wishX] = (corners[best + CornerField.x] - x) / bestLeg;
    numbers[self + MemberField.wishY] = (corners[best + CornerField.y] - y) / bestLeg;
    numbers[self + MemberField.rest] = least;
    return true;
  }
}
