// What generated code imports if its bodies move or perceive on lanes or a grid.
export { createGridPhysics } from '../kinematics/grid-physics.ts';
export { createLanePhysics } from '../kinematics/lane-physics.ts';
export { LaneFreePlaces } from '../kinematics/lane-places.ts';
