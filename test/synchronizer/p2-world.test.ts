// What a library module can do with the p2 World, as a user of p2 would try it.
import { ELASTIC, FLOOR, G, ball, body, partsOf, wall } from '../support/mechanics.ts';
import { expectNear } from '../support/physics-scene.ts';
import { eachStep, start } from '../support/scenario.ts';

const HEAD_ON = [ball(1, `vx="2" ${ELASTIC}`), ball(2, `x="2.005" ${ELASTIC}`)];

describe.each(['aorsim', 'p2'])('with engine="%s"', (engine) => {
  /** `hooks` are further methods of the module. They get the world. */
  async function watch(setup, switches = 'border="open"', hooks = {}) {
    let bridge;
    const module = {
      simulationInitialize: ({ world, p2 }) => (bridge = { world, p2 }),
      ...Object.fromEntries(Object.entries(hooks).map(([name, hook]) => [name, (step) => hook(bridge.world, step)])),
    };
    const parts = partsOf({ ms: 10, ...setup, switches: `physics="true" engine="${engine}" ${switches}` });
    return { ...(await start(parts, { modules: [module] })), ...bridge };
  }

  const SHAPES = [
    ball(1, 'x="10" y="10"'),
    body(2, 'x="20" y="10" width="4" height="1" rotZ="90"'),
    body(3, 'x="30" y="10" shape2D="capsule" width="1" height="3"'),
    body(4, 'x="40" y="10" shape2D="polygon" points="-2,-2 2,-2 2,2 1,2 1,-1 -1,-1 -1,2 -2,2"'),
    wall(5, 'x="50" y="10" shape2D="segment" points="-1,0 1,0"'),
    wall(6, 'y="2" shape2D="plane"'),
  ];

  test('hitTest finds every kind of shape, and not the hollow of a polygon', async () => {
    const { world } = await watch({ initial: SHAPES });
    const hits = (x, y) => [...new Set(world.hitTest([x, y], world.bodies).map(({ id }) => id))];
    expect([hits(10.3, 10), hits(20, 11.9), hits(30, 11.4), hits(41.5, 11), hits(0, 1)]).toEqual([
      [1],
      [2],
      [3],
      [4],
      [6],
    ]);
    expect([hits(21, 10), hits(40, 11)]).toEqual([[], []]);
  });

  test('raycast gives the nearest surface and its normal, and passes the borders', async () => {
    const { sim, world, p2 } = await watch({ initial: SHAPES }, 'border="bounce"');
    sim.run(2);
    for (const [x, id, top] of [
      [10, 1, 10.5],
      [20.1, 2, 12],
      [30, 3, 11.5],
      [40.1, 4, 9],
      [50.1, 5, 10],
      [60, 6, 2],
    ]) {
      const [ray, result] = [new p2.Ray({ mode: p2.Ray.CLOSEST, from: [x, 120], to: [x, -5] }), new p2.RaycastResult()];
      expect(world.raycast(result, ray) && result.body.id).toBe(id);
      expectNear(result.getHitDistance(ray), 120 - top, 1e-6);
      expectNear(Math.abs(result.normal[1]), 1, 1e-6);
    }
  });

  test('each body has bounds of its own', async () => {
    const { world } = await watch({ initial: SHAPES });
    const [first, second] = world.bodies.map((each) => each.getAABB());
    expect([first.lowerBound, first.overlaps(second)]).toEqual([[9.5, 9.5], false]);
  });

  test("the events of an impact have p2's fields", async () => {
    const { sim, world } = await watch({ initial: HEAD_ON });
    const heard = [];
    const note = ({ type, target, bodyA, bodyB, shapeA, shapeB }, equation?) => {
      heard.push(type);
      expect(target === world && shapeA === bodyA.shapes[0] && shapeB === bodyB.shapes[0]).toBe(true);
      if (equation) expectNear(equation.contactPointA[0], equation.bodyA.id === 1 ? 0.5 : -0.5, 0.02);
      if (equation) expectNear(equation.normalA[0], equation.bodyA.id === 1 ? 1 : -1, 1e-9);
    };
    world.on('beginContact', (event) => note(event, event.contactEquations[0]));
    world.on('impact', (event) => {
      note(event, event.contactEquation);
      expectNear(event.contactEquation.multiplier * 0.01, 2, 1e-6);
    });
    world.on('endContact', note);
    sim.run();
    expect(heard).toEqual(['beginContact', 'impact', 'endContact']);
  });

  test('contacts are heard without autoCollisionDetection: a sensor has no impact, and a border no event', async () => {
    const initial = [ball(1, 'x="3" y="5" vx="-3"'), wall(2, 'x="1.8" y="5" radius="0.1" sensor="true"')];
    const { sim, world } = await watch({ initial }, 'border="bounce" autoCollisionDetection="false"');
    const heard = [];
    for (const type of ['beginContact', 'impact', 'endContact']) world.on(type, () => heard.push(type));
    sim.run();
    expect(heard).toEqual(['beginContact', 'endContact']);
  });

  test('listening changes no result', async () => {
    const sensor = wall(3, 'y="1" width="9" height="4" sensor="true" friction="1"');
    const initial = [FLOOR, sensor, ...[1, 2].map((id) => ball(id, `x="${id / 9}" y="${id}" friction="0"`))];
    const hashOf = async (types) => {
      const { sim, world } = await watch({ gravity: G, initial }, 'border="open" autoCollisionDetection="false"');
      for (const type of types) world.on(type, ({ pairs }) => pairs);
      sim.run();
      return sim.summary().stateHash;
    };
    expect(await hashOf(['postBroadphase', 'beginContact', 'impact', 'endContact'])).toBe(await hashOf([]));
  });

  test('addBody and removeBody name whole bodies', async () => {
    const rules = eachStep("if (Sim.step === 2) { Sim.destroy(Sim.get(1)); Sim.create('Body', { radius: 2, x: 7 }); }");
    const { sim, world } = await watch({ rules, initial: ball(1) });
    const heard = [];
    world.on('removeBody', (event) => heard.push(event.body.id));
    world.on('addBody', (event) => heard.push([event.body.id, event.body.position[0], event.body.shapes[0].radius]));
    sim.run(2);
    expect(heard).toEqual([1, [sim.objects()[0].id, 7, 2]]);
    expect(world.getBodyById(1)).toBe(false);
  });

  test('position, velocity and angle can be written between steps, also after the object was', async () => {
    const { sim, object, world, p2 } = await watch({ initial: [ball(1), wall(2, 'x="50" radius="1"')] });
    sim.run(50);
    const [moving, fixed] = world.bodies;
    p2.vec2.set(moving.position, 3, 4);
    Object.assign(moving, { velocity: [2, 0], angle: Math.PI, angularVelocity: Math.PI });
    fixed.position[1] = 7;
    sim.run();
    const { x, y, rotZ } = object(1);
    expectNear(Math.hypot(x - 4, y - 4, rotZ - 270, object(2).y - 7), 0, 1e-9);
  });

  test('rules see what a module wrote at the start of the step, and the module what they wrote at its end', async () => {
    const rules = eachStep('Sim.get(1).vy = 2 * Sim.get(1).vx;');
    const seen = [];
    const { sim } = await watch({ rules, initial: ball(1) }, undefined, {
      notifySimStepStart: (world, step) => (world.bodies[0].velocity[0] = step),
      notifySimStepEnd: (world) => seen.push([...world.bodies[0].velocity]),
    });
    sim.run(2);
    expect(seen).toEqual([
      [1, 2],
      [2, 4],
    ]);
  });

  test('an impulse off the centre gives speed and spin', async () => {
    const { sim, object, world } = await watch({ initial: ball(1, 'm="2"') });
    world.bodies[0].applyImpulse([0, 4], [0.5, 0]);
    sim.run(1);
    expectNear(object(1).vy, 2, 1e-12);
    expectNear(world.bodies[0].angularVelocity, (4 * 0.5) / 0.25, 1e-12);
  });

  test.each([
    ['postStep', 99],
    ['postBroadphase', 100],
  ])('a force that is applied in each %s adds to that of a rule', async (type, steps) => {
    const rules = eachStep('Sim.get(1).applyForce(2, 0);');
    const { sim, object, world } = await watch({ rules, initial: ball(1, 'm="2"') }, 'border="open" substeps="2"');
    world.on(type, () => world.bodies[0].applyForce([6, 0], [0, -0.5]));
    sim.run();
    expectNear(object(1).vx, 0.99 + 3 * 0.01 * steps, 1e-9);
    expectNear(world.bodies[0].angularVelocity, (3 / 0.25) * 0.01 * steps, 1e-9);
  });

  test.each(['notifySimStepStart', 'notifySimStepEnd'])(
    'a force that is applied in %s lasts one step',
    async (hook) => {
      const rules = eachStep('if (Sim.step === 3) Sim.get(1).applyForce(200, 0);');
      const hooks = { [hook]: (world, step) => step === 3 && world.bodies[0].applyForce([400, 0]) };
      const { sim, object } = await watch({ rules, initial: ball(1, 'm="2"') }, undefined, hooks);
      sim.run();
      expectNear(object(1).vx, 3, 1e-9);
    },
  );

  test.each(['postBroadphase', 'beginContact', 'impact', 'postStep'])(
    'a body can be put elsewhere in %s',
    async (type) => {
      const { sim, object, world } = await watch({
        gravity: G,
        initial: [FLOOR, ball(1, 'y="0.6"'), wall(2, 'x="20" y="4" width="4" height="2"')],
      });
      let isDone = false;
      world.on(type, () => {
        if (isDone || (type.startsWith('post') && world.time < 0.5)) return;
        Object.assign(world.getBodyById(1), { position: [20, 5.6], velocity: [0, 0] });
        isDone = true;
      });
      sim.run();
      expectNear(object(1).x, 20, 1e-9);
      expectNear(object(1).y, 5.5, 0.03);
    },
  );

  test('a velocity sets a halted body free', async () => {
    const { sim, object, world } = await watch({ initial: ball(1, 'x="1" y="5" vx="-5"') }, 'border="halt"');
    sim.run(50);
    world.bodies[0].velocity[0] = 2;
    sim.run();
    expectNear(object(1).x, 1.5, 1e-6);
  });

  test.each([
    ['Sim.create', ({ world, p2 }) => world.addBody(new p2.Body())],
    ['Sim.destroy', ({ world }) => world.removeBody(world.bodies[0])],
    ['Rod', ({ world, p2 }) => world.addConstraint(new p2.DistanceConstraint(...world.bodies))],
    ['Spring', ({ world, p2 }) => world.addSpring(new p2.LinearSpring(...world.bodies))],
    ["simulation's step", ({ world }) => world.step(0.01)],
    ['a gravity that reads a global', ({ world }) => (world.gravity[1] = -1)],
    ['shape2D', ({ world, p2 }) => world.bodies[0].addShape(new p2.Circle())],
    ['Set m', ({ world }) => (world.bodies[0].mass = 5)],
    ['<Drag>', ({ world }) => (world.bodies[0].damping = 0.5)],
    ['physicsType', ({ world, p2 }) => (world.bodies[0].type = p2.Body.STATIC)],
    ['finite', ({ world }) => (world.bodies[0].velocity[0] = NaN)],
  ])('what cannot work is refused by the next step, with the words %s', async (way, attempt) => {
    const run = await watch({ initial: HEAD_ON });
    expect(() => {
      attempt(run);
      run.sim.step();
    }).toThrow(way);
  });
});
