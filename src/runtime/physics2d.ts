// What generated code imports if its bodies move, collide or perceive on a plane, or if it casts rays.
export { connectorType } from '../aor/connectors.ts';
export { createPhysics2D, createRaycast } from '../physics2d/index.ts';
