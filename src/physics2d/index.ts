// The AOR module for continuous two-dimensional spaces.
export { createPhysics2D } from './physics-2d.ts';
export { createRaycast } from './rays.ts';
export { ColliderIndex } from './collider-index.ts';
export { PlaneFreePlaces } from './free-places.ts';
export { RangeSensors } from './range-sensors.ts';
export { energyOf } from './energy.ts';
