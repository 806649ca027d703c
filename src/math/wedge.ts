// A sector of a circle, as a search of the grid takes it.

export interface Wedge {
  /** The id of the circle that looks, which a search leaves out. */
  readonly owner: number;
  /** The apex. */
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  /** The unit vector along the middle. */
  readonly aheadX: number;
  readonly aheadY: number;
  /** Of the angle between the middle and either edge. */
  readonly cosHalf: number;
  readonly sinHalf: number;
}

/**
 * 1 if any part of a circle at (dx, dy) from the apex lies in the wedge, else 0: its centre is within the angle and it
 * reaches the rim, or it touches the nearer edge. There is no branch here, since in a crowd each would be a toss-up.
 */
export function reachesCircle(wedge: Wedge, dx: number, dy: number, circleRadius: number): number {
  const { radius, aheadX, aheadY, cosHalf, sinHalf } = wedge;
  const ahead = dx * aheadX + dy * aheadY;
  const aside = Math.abs(dy * aheadX - dx * aheadY);
  const beyondEdge = aside * cosHalf - ahead * sinHalf;
  const alongEdge = ahead * cosHalf + aside * sinHalf;
  const beyondRim = alongEdge - radius;
  const offEnds = (beyondRim + Math.abs(beyondRim) + (alongEdge - Math.abs(alongEdge))) / 2;
  const reach = radius + circleRadius;
  const touchesEdge = +(offEnds * offEnds + beyondEdge * beyondEdge <= circleRadius * circleRadius);
  return (+(beyondEdge <= 0) & +(dx * dx + dy * dy <= reach * reach)) | touchesEdge;
}
