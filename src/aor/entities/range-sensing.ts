// What a view may ask of the range sensors of a run.
import type { PhysicalState } from './physical-state.ts';

/** From a point, along a vector, in space units. */
export interface Ray extends Readonly<Record<'x' | 'y' | 'dx' | 'dy', number>> {
  readonly hasHit: boolean;
}

/** The run's `shared.rangeSensors`, if a type has any. */
export interface RangeSensing {
  raysOf(body: PhysicalState): Ray[];
}
