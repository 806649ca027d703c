// The AOR module for continuous two-dimensional spaces.
export { createPhysics2D } from './physics-2d.ts';
export { createRaycast } from './rays.ts';
