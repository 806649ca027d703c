// Box2D v3, set up from the objects of one of our scenarios. It has SIMD, one thread, its usual four substeps and
// continuous collision, and nothing sleeps. A scene is `{ bodies, pivots, width, height, gravity, dt, ... }`.
import loadBox2d from 'box2d3-wasm';

const WALL = 4;
const SUBSTEPS = 4;

export const isMovable = ({ physicsType }) => physicsType === 'NORMAL';

/** Like our bouncing border, they have no friction. */
function wallsOf({ width, height, border, borderRestitution }) {
  const across = (y) => ({ x: width / 2, y, width: width + 2 * WALL, height: WALL });
  const upright = (x) => ({ x, y: height / 2, width: WALL, height });
  const walls = [across(-WALL / 2), across(height + WALL / 2), upright(-WALL / 2), upright(width + WALL / 2)];
  return border === 'bounce' ? walls.map((wall) => ({ ...wall, friction: 0, restitution: borderRestitution })) : [];
}

function createWorld(b2, { gravity }) {
  const definition = Object.assign(b2.b2DefaultWorldDef(), { enableSleep: false });
  definition.gravity.Set(0, -gravity);
  // Otherwise slow impacts would not bounce, and a gas would cool.
  if (gravity === 0) definition.restitutionThreshold = 0;
  return b2.b2CreateWorld(definition);
}

function addShape(b2, body, { shape2D, width, height, m, friction, restitution }) {
  const isDisc = shape2D === 'circle';
  const definition = b2.b2DefaultShapeDef();
  definition.density = (m || 1) / (isDisc ? (Math.PI / 4) * width * width : width * height);
  Object.assign(definition.material, { friction, restitution });
  if (isDisc) b2.b2CreateCircleShape(body, definition, Object.assign(new b2.b2Circle(), { radius: width / 2 }));
  else b2.b2CreatePolygonShape(body, definition, b2.b2MakeBox(width / 2, height / 2));
}

function addBody(b2, world, object) {
  const { x, y, vx = 0, vy = 0, rotZ = 0, omegaZ = 0 } = object;
  const definition = Object.assign(b2.b2DefaultBodyDef(), {
    type: isMovable(object) ? b2.b2BodyType.b2_dynamicBody : b2.b2BodyType.b2_staticBody,
    rotation: b2.b2MakeRot((rotZ * Math.PI) / 180),
    angularVelocity: (omegaZ * Math.PI) / 180,
  });
  definition.position.Set(x, y);
  definition.linearVelocity.Set(vx, vy);
  const body = b2.b2CreateBody(world, definition);
  addShape(b2, body, object);
  return body;
}

function addPivot(b2, world, byId, { a, b, anchorA, anchorB }) {
  const definition = b2.b2DefaultRevoluteJointDef();
  const { base } = definition;
  Object.assign(base, { bodyIdA: byId.get(a), bodyIdB: byId.get(b) });
  base.localFrameA.p.Set(...anchorA);
  base.localFrameB.p.Set(...anchorB);
  b2.b2CreateRevoluteJoint(world, definition);
}

/** `read` puts the movable bodies' positions into `xs` and `ys`. It goes through slow bindings, so never time it. */
export async function box2d(scene) {
  const b2 = await loadBox2d({ pthreadCount: 0 });
  const world = createWorld(b2, scene);
  for (const wall of wallsOf(scene)) addBody(b2, world, wall);
  const byId = new Map(scene.bodies.map((object) => [object.id, addBody(b2, world, object)]));
  for (const pivot of scene.pivots) addPivot(b2, world, byId, pivot);
  const movable = scene.bodies.filter(isMovable).map(({ id }) => byId.get(id));
  const [xs, ys] = [new Float64Array(movable.length), new Float64Array(movable.length)];
  const read = () =>
    movable.forEach((body, index) => {
      const position = b2.b2Body_GetPosition(body);
      [xs[index], ys[index]] = [position.x, position.y];
      position.delete();
    });
  return { step: () => b2.b2World_Step(world, scene.dt, SUBSTEPS), read, xs, ys };
}

/** Perception for Box2D, the fastest way: a grid of centres. Returns a function that counts the sightings. */
export function gridSight({ bodies: discs, width, height }, xs, ys) {
  const reach = discs[0].perceptionRadius + discs[0].width / 2;
  const cosHalf = Math.cos((discs[0].perceptionAngle * Math.PI) / 360);
  const [aheadX, aheadY] = [Math.cos, Math.sin].map((part) =>
    Float64Array.from(discs, ({ rotZ }) => part((rotZ * Math.PI) / 180)),
  );
  const rows = Math.ceil(height / reach) + 4;
  const [first, next] = [new Int32Array(rows * (Math.ceil(width / reach) + 4)), new Int32Array(discs.length)];
  return () => {
    let sightings = 0;
    first.fill(-1);
    for (let disc = 0; disc < discs.length; disc++) {
      const home = ((xs[disc] / reach + 2) | 0) * rows + ((ys[disc] / reach + 2) | 0);
      for (let near = 0; near < 9; near++) {
        for (
          let other = first[home + (((near / 3) | 0) - 1) * rows + (near % 3) - 1];
          other >= 0;
          other = next[other]
        ) {
          const dx = xs[other] - xs[disc];
          const dy = ys[other] - ys[disc];
          if (dx * dx + dy * dy > reach * reach) continue;
          const least = cosHalf * Math.sqrt(dx * dx + dy * dy);
          sightings +=
            (dx * aheadX[disc] + dy * aheadY[disc] >= least) + (-dx * aheadX[other] - dy * aheadY[other] >= least);
        }
      }
      next[disc] = first[home];
      first[home] = disc;
    }
    return sightings;
  };
}
