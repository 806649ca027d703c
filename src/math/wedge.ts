// A sector of a circle, as a search of the grid takes it.

export interface Wedge {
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
