// What generated code imports if its bodies move, collide or perceive on a plane, or if it casts rays.
export { connectorType } from '../aor/entities/connector-types.ts';
export {
  ColliderIndex,
  PlaneFreePlaces,
  RangeSensors,
  createPhysics2D,
  createRaycast,
  energyOf,
} from '../physics2d/index.ts';
