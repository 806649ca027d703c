// What an index must know of the space that it covers.
export interface Domain {
  /** On a `grid`, positions are cells and a radius spans a square. On `lanes`, only x counts. */
  readonly kind: 'none' | 'plane' | 'volume' | 'grid' | 'lanes';
  readonly geometry: 'Euclidean' | 'Toroidal';
  /** The least coordinate of a grid. */
  readonly origin: number;
  readonly xMax: number;
  readonly yMax: number;
}
