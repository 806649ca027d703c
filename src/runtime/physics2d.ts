// What generated code imports if its bodies move, collide or perceive on a plane.
export { createPhysics2D } from '../physics2d/index.ts';
