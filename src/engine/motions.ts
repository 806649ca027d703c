// The solver's own copy of the bodies that it works on, in one array.

/** A body: its velocity, or its push while overlaps are undone, and its inverse mass and inertia. */
export const enum Motion {
  x,
  y,
  spin,
  invMass,
  invInertia,
  size,
}

/** Sweeps end when they change the impulses by less than this share. */
export const TOLERANCE = 1e-9;
