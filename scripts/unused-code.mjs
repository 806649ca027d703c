// The parts of libraries that no page runs. The command line keeps them, and
// test/browser/repeatability.test.ts holds pages to its results.

const NOTHING = 'module.exports = null;';
const EMPTY_CLASS = 'module.exports = function () {};';

/** What stands in for a whole CommonJS module, by its path under node_modules, where our engine steps the world. */
export const P2_STAND_INS = [
  // The engine has its own joints, curves and convex pieces, and makes only circles, convex shapes and planes.
  [/^poly-decomp\//, NOTHING],
  [
    /^p2\/src\/(constraints\/|.*(Spring|TopDownVehicle|Heightfield|NaiveBroadphase|Capsule|Line|Particle)\.js)/,
    NOTHING,
  ],
  [/^p2\/src\/equations\/(AngleLock|RotationalVelocity)Equation\.js/, NOTHING],
  [/^p2\/package\.json/, 'module.exports = {};'],
  // p2 makes one of each before the engine puts its own in their place, or for a method that is cut below.
  [/^p2\/src\/.*\/(GSSolver|IslandManager|Ray|RaycastResult|Box)\.js/, EMPTY_CLASS],
  [/^p2\/src\/collision\/SAPBroadphase\.js/, "module.exports = require('./Broadphase');"],
];

/** The same for every page. */
export const STAND_INS = [
  // Polyfills, with their feature tests and a printf for their errors, for engines older than the rest of a page allows.
  [/^@stdlib\/utils-define-property\//, 'module.exports = Object.defineProperty;'],
  [/^@stdlib\/array-float64\//, 'module.exports = Float64Array;'],
  [/^@stdlib\/array-uint32\//, 'module.exports = Uint32Array;'],
  [/^@stdlib\/array-uint16\//, 'module.exports = Uint16Array;'],
  [/^@stdlib\/array-uint8\//, 'module.exports = Uint8Array;'],
];

/** Functions that a module of p2 assigns to a class or its prototype. */
export const UNUSED_METHODS = {
  // All resolvers but those of a plane with a circle or a convex shape.
  'p2/src/collision/Narrowphase.js': `
    bodiesOverlap convexLine lineBox convexCapsule lineCapsule capsuleCapsule lineLine planeLine particleCapsule
    circleLine circleCapsule circleConvex particleConvex circleCircle particlePlane circleParticle planeCapsule
    convexConvex projectConvexOntoAxis findSeparatingAxis getClosestEdge circleHeightfield convexHeightfield`,
  'p2/src/world/World.js': 'runNarrowphase clear hitTest setGlobalStiffness setGlobalRelaxation raycast',
  'p2/src/objects/Body.js': 'fromPolygon adjustCenterOfMass integrate integrateToTimeOfImpact',
  'p2/src/shapes/Circle.js': 'raycast',
  'p2/src/shapes/Convex.js': 'raycast projectOntoLocalAxis projectOntoWorldAxis',
  'p2/src/shapes/Plane.js': 'raycast',
};

export const UPLOT_EDITS = [
  // Styles of line that no chart has.
  [/\(paths\.(stepped|bars|spline) += \w+\);/g, ''],
  // It would throw on loading where the browser names its language as `en-US@posix`. The charts format their own numbers.
  [/domEnv \? nav\.language : 'en-US'/, "'en-US'"],
];
