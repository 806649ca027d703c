// Other physics engines, each set up with the same discs. Each gives a function that makes a step and puts every
// disc's position into `xs` and `ys`, as a model's rules would need it. Nothing sleeps, is damped or is swept.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const WALL = 4;

/** Centre and half size. */
function wallsOf({ width, height }) {
  const across = (y) => ({ x: width / 2, y, halfWidth: width / 2 + WALL, halfHeight: WALL / 2 });
  const upright = (x) => ({ x, y: height / 2, halfWidth: WALL / 2, halfHeight: height / 2 });
  return [across(-WALL / 2), across(height + WALL / 2), upright(-WALL / 2), upright(width + WALL / 2)];
}

function p2(scene, xs, ys) {
  const { World, Body, Box, Circle } = require('p2');
  const { restitution, friction } = scene.discs[0];
  const world = new World({ gravity: [0, -scene.gravity] });
  Object.assign(world.defaultContactMaterial, { restitution, friction });
  world.applyDamping = false;
  const add = (options, shape) => {
    const body = new Body(options);
    body.addShape(shape);
    world.addBody(body);
    return body;
  };
  for (const { x, y, halfWidth, halfHeight } of wallsOf(scene))
    add({ position: [x, y] }, new Box({ width: 2 * halfWidth, height: 2 * halfHeight }));
  const bodies = scene.discs.map(({ x, y, vx, vy, width }) =>
    add({ mass: 1, position: [x, y], velocity: [vx, vy] }, new Circle({ radius: width / 2 })),
  );
  return () => {
    world.step(scene.dt);
    bodies.forEach(({ position }, index) => ([xs[index], ys[index]] = position));
  };
}

async function rapier(scene, xs, ys) {
  const engine = require('@dimforge/rapier2d-simd-compat');
  await engine.init();
  const { restitution, friction } = scene.discs[0];
  const world = Object.assign(new engine.World({ x: 0, y: -scene.gravity }), { timestep: scene.dt });
  const attach = (shape, body) => world.createCollider(shape.setRestitution(restitution).setFriction(friction), body);
  for (const { x, y, halfWidth, halfHeight } of wallsOf(scene))
    attach(engine.ColliderDesc.cuboid(halfWidth, halfHeight).setTranslation(x, y));
  const bodies = scene.discs.map(({ x, y, vx, vy, width }) => {
    const body = world.createRigidBody(
      engine.RigidBodyDesc.dynamic().setCanSleep(false).setTranslation(x, y).setLinvel(vx, vy),
    );
    attach(engine.ColliderDesc.ball(width / 2), body);
    return body;
  });
  return () => {
    world.step();
    bodies.forEach((body, index) => ({ x: xs[index], y: ys[index] } = body.translation()));
  };
}

async function box2d(scene, xs, ys) {
  const file = require.resolve('box2d-wasm').replace('entry.js', 'Box2D.simd');
  const engine = await require(`${file}.js`)({ wasmBinary: readFileSync(`${file}.wasm`) });
  const { restitution, friction, width } = scene.discs[0];
  const world = new engine.b2World(new engine.b2Vec2(0, -scene.gravity));
  world.SetAllowSleeping(false);
  world.SetContinuousPhysics(false);
  const fixture = Object.assign(new engine.b2FixtureDef(), {
    restitution,
    friction,
    density: 1,
    restitutionThreshold: 0,
  });
  const add = (type, { x, y, vx = 0, vy = 0 }, shape) => {
    const definition = Object.assign(new engine.b2BodyDef(), { type });
    definition.position.Set(x, y);
    definition.linearVelocity.Set(vx, vy);
    const body = world.CreateBody(definition);
    body.CreateFixture(Object.assign(fixture, { shape }));
    return body;
  };
  for (const wall of wallsOf(scene)) {
    const box = new engine.b2PolygonShape();
    box.SetAsBox(wall.halfWidth, wall.halfHeight);
    add(engine.b2_staticBody, wall, box);
  }
  const circle = Object.assign(new engine.b2CircleShape(), { m_radius: width / 2 });
  // Straight from its memory, which is the fastest way.
  const addresses = scene.discs.map(
    (disc) => engine.getPointer(add(engine.b2_dynamicBody, disc, circle).GetPosition()) / 4,
  );
  return () => {
    world.Step(scene.dt, 8, 3);
    const memory = engine.HEAPF32;
    for (let index = 0; index < addresses.length; index++) {
      xs[index] = memory[addresses[index]];
      ys[index] = memory[addresses[index] + 1];
    }
  };
}

export const ENGINES = { 'stock p2': p2, Rapier: rapier, Box2D: box2d };

/** Perception for those engines, the fastest way: a grid of centres. Returns a function that counts the sightings. */
export function gridSight({ discs, width, height }, xs, ys) {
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
