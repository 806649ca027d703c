// What generated code imports for routes, paths, outlines and walking.
export { createNearestPoint } from '../navigation/nearest-point.ts';
export { createPathFinder } from '../navigation/paths.ts';
export { Route } from '../navigation/route.ts';
export { Walking } from '../navigation/walking.ts';
export { shapeWall } from '../navigation/walls.ts';
