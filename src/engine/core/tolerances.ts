// Tolerances of contacts, as shares of the size of the smaller movable body, so that no result depends on the units.

/** Gaps below this are rounding. */
export const ROUNDING: f64 = 1e-9;
/** Bodies this near have met. */
export const SKIN: f64 = 2e-4;
/** This much overlap is left alone. */
export const SLOP: f64 = 0.004;
/** Corners that overlap by less than this slide past each other. */
export const GRAZE: f64 = 0.008;
/** A resting pair stays in contact across a gap of this much. */
export const HOLD: f64 = 0.02;
/** No manifold has a point that is farther apart than this. */
export const FARTHEST: f64 = 0.5;
