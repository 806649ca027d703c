import fc from 'fast-check';
import { Changed } from '../../src/aor/entities/physical-state.ts';
import { expectNear, Scene, seededUniform, type BodySpec } from '../support/physics-scene.ts';
import { between, contains, distanceToOutline, outlineOf, samplesOf, shapes } from '../support/plane-geometry.ts';

const STILL = { autoKinematics: false, autoCollisionDetection: false };
const rad = (degrees: number): number => (degrees * Math.PI) / 180;
const offAxis = (x: number, y: number, headingDeg: number): number =>
  Math.acos(Math.cos(Math.atan2(y, x) - rad(headingDeg)));

/** The indices among `others` of what an agent at the origin perceives. */
function glance(eye: BodySpec, others: BodySpec[]): number[] {
  const scene = new Scene(STILL);
  const states = others.map((spec) => scene.add(spec));
  const agent = scene.add({ senses: {}, ...eye });
  scene.run();
  return scene.percepts.of(agent).map((state) => states.indexOf(state));
}

describe('the sector', () => {
  test('a shape is perceived when a part of it lies in the sector, at the nearest such part', () => {
    const pose = fc.record({ x: between(-6, 6), y: between(-6, 6), rotZ: between(0, 360) });
    const view = fc.record({
      rotZ: between(-720, 720),
      perceptionDirectionDeg: fc.constantFrom(0, 77),
      perceptionRadius: between(0.5, 8),
      perceptionAngle: fc.oneof(between(5, 360), fc.constantFrom(180, 360)),
    });
    const kind = fc.constantFrom('NORMAL', 'INFINITE_MASS');
    fc.assert(
      fc.property(shapes, pose, kind, view, (shape, at, physicsType, eye) => {
        const scene = new Scene(STILL);
        const [agent, target] = [scene.add({ senses: {}, ...eye }), scene.add({ ...shape, ...at, physicsType })];
        scene.run();
        const outline = outlineOf({ ...shape, ...at });
        const heading = eye.rotZ + eye.perceptionDirectionDeg;
        const half = rad(eye.perceptionAngle / 2);
        const inAngle = samplesOf(outline, 0.01).filter(([x, y]) => offAxis(x, y, heading) <= half);
        const nearest = contains(outline, [0, 0]) ? 0 : Math.min(...inAngle.map(([x, y]) => Math.hypot(x, y)));
        if (scene.percepts.of(agent).length === 0) return expect(nearest).toBeGreaterThan(eye.perceptionRadius);
        // The point that is reported lies on the shape and in the sector, and no sample is nearer.
        const { distance, ahead, left } = scene.sighting(agent, target);
        const bearing = distance > 0 ? Math.atan2(left, ahead) : 0;
        const point = [
          distance * Math.cos(rad(heading) + bearing),
          distance * Math.sin(rad(heading) + bearing),
        ] as const;
        expect(distance).toBeLessThanOrEqual(Math.min(nearest, eye.perceptionRadius) + 1e-9);
        expect(Math.abs(bearing)).toBeLessThanOrEqual(half + 1e-9);
        if (!contains(outline, point)) expect(distanceToOutline(outline, point)).toBeLessThan(0.002);
      }),
      { seed: 14, numRuns: 1500 },
    );
  });

  test('its edges and its rim are included', () => {
    const points = [
      { x: 3, y: 3 },
      { x: 3, y: -3 },
      { x: 4, y: 3 },
      { x: 3, y: 3.0001 },
      { x: 5.0001, y: 0 },
    ];
    expect(glance({ perceptionRadius: 5, perceptionAngle: 90 }, points)).toEqual([0, 1, 2]);
  });

  test('with an angle of 0 it is a ray, and with 360 it has no blind spot', () => {
    const others: BodySpec[] = [{ x: 3 }, { x: -3 }, { x: 2, y: 0.4, shape2D: 'circle', width: 1 }, { x: 3, y: 0.01 }];
    expect(glance({ perceptionRadius: 5, perceptionAngle: 0 }, others)).toEqual([0, 2]);
    expect(glance({ perceptionRadius: 5, perceptionAngle: 360 }, others)).toEqual([0, 1, 2, 3]);
  });

  test('a plane is seen where an edge of the sector enters it', () => {
    const scene = new Scene(STILL);
    const agent = scene.add({ senses: {}, perceptionRadius: 5, perceptionAngle: 60 });
    const [near] = [-2, -3].map((y) => scene.wall({ shape2D: 'plane', x: 1000, y }));
    scene.run();
    expect(scene.percepts.of(agent)).toEqual([near]);
    expectNear(scene.sighting(agent, near).distance, 4, 1e-9);
  });
});

describe('who perceives whom', () => {
  test('a moving crowd on a torus, with births and deaths, perceives what brute force says, in creation order', () => {
    const scene = new Scene({ geometry: 'Toroidal', xMax: 60, yMax: 60, dt: 0.1 });
    const uniform = seededUniform(6);
    const short = (delta: number): number => delta - 60 * Math.round(delta / 60);
    const bear = (): unknown =>
      scene.add({
        senses: {},
        physicsType: uniform(0, 1) < 0.2 ? 'INFINITE_MASS' : 'NORMAL',
        ...{ x: uniform(0, 60), y: uniform(0, 60), vx: uniform(-40, 40), omegaZ: uniform(-900, 900) },
        ...{ perceptionRadius: uniform(1, 9) ** 2, perceptionAngle: uniform(10, 360) },
      });
    Array.from({ length: 200 }, bear);
    scene.run(10, () => {
      const all = scene.bodies();
      for (const a of all) {
        const expected = all.filter((b) => {
          const [dx, dy] = [short(b.x - a.x), short(b.y - a.y)];
          const isNear = a !== b && Math.hypot(dx, dy) <= a.traits.perceptionRadius;
          return isNear && offAxis(dx, dy, a.rotZ) <= rad(a.traits.perceptionAngle / 2);
        });
        expect(scene.percepts.of(a).map((b) => b.serial)).toEqual(expected.map((b) => b.serial));
      }
      for (let i = 0; i < 5; i++) scene.destroy(all[Math.floor(uniform(0, 200))]);
      Array.from({ length: 5 }, bear);
    });
  });

  test('phantoms and unlisted types are not perceived', () => {
    const others: BodySpec[] = [{ physicsType: 'PHANTOM' }, { physicsType: 'IMMATERIAL' }, { typeIndex: 1 }];
    expect(glance({ perceptionRadius: 1, senses: { perceives: [true, false] } }, others)).toEqual([1]);
  });

  test('with occlusion a solid body hides what is behind it, but not the tile beside it', () => {
    const tile = { physicsType: 'INFINITE_MASS', x: 5, width: 1, height: 2 } as const;
    const mist = { physicsType: 'IMMATERIAL', y: 5, width: 4, height: 1 } as const;
    const others = [tile, { ...tile, y: 2 }, { x: 10 }, mist, { y: 10 }];
    expect(glance({ perceptionRadius: 20, senses: { occlusion: true } }, others)).toEqual([0, 1, 3, 4]);
  });

  test.each([
    ['a plane', {}],
    ['a torus', { geometry: 'Toroidal', xMax: 60, yMax: 60 }],
  ])('on %s, hundreds of discs of all sizes hide what brute force says', (_, space) => {
    const uniform = seededUniform(5);
    const scene = new Scene({ ...STILL, ...space });
    const discs = Array.from({ length: 500 }, (_, i) => {
      const sight = i % 50 === 0 ? { senses: { occlusion: true }, perceptionRadius: 25 } : {};
      const width = 0.02 * 100 ** uniform(0, 1);
      return scene.add({ shape2D: 'circle', x: uniform(0, 60), y: uniform(0, 60), width, ...sight });
    });
    scene.run();
    const shortWay = (delta) => ('geometry' in space ? delta - 60 * Math.round(delta / 60) : delta);
    for (const agent of discs.filter(({ type }) => type.senses !== null)) {
      const others = discs
        .filter((disc) => disc !== agent)
        .map((disc) => ({
          disc,
          x: shortWay(disc.x - agent.x),
          y: shortWay(disc.y - agent.y),
          r: disc.traits.width / 2,
        }));
      const isSeen = (target): boolean => {
        const centre = Math.hypot(target.x, target.y);
        const hides = ({ x, y, r }): boolean => {
          const along = Math.min(Math.max((x * target.x + y * target.y) / centre, 0), centre - target.r);
          return Math.hypot(x - (along * target.x) / centre, y - (along * target.y) / centre) < r;
        };
        return (
          centre <= target.r || (centre - target.r <= 25 && !others.some((other) => other !== target && hides(other)))
        );
      };
      const expected = others.filter(isSeen).map(({ disc }) => disc.serial);
      expect(scene.percepts.of(agent).map(({ serial }) => serial)).toEqual(expected);
    }
  });

  test('agents that look for different types each perceive their own', () => {
    const scene = new Scene(STILL);
    const bodies = [0, 1, 0, 1].map((typeIndex, i) => scene.add({ typeIndex, x: i, y: 1, width: 0.1, height: 0.1 }));
    const agents = [[false, true, false], null, [true, false, false]].map((perceives) =>
      scene.add({ typeIndex: 2, senses: { perceives }, perceptionRadius: 9 }),
    );
    scene.run();
    expect(agents.map((agent) => scene.percepts.of(agent))).toEqual([
      [bodies[1], bodies[3]],
      [...bodies, agents[0], agents[2]],
      [bodies[0], bodies[2]],
    ]);
  });

  test('a wall hides a body across the seam of a torus', () => {
    const scene = new Scene({ ...STILL, geometry: 'Toroidal' });
    const agent = scene.add({ x: 98, y: 50, senses: { occlusion: true }, perceptionRadius: 9 });
    const wall = scene.wall({ x: 1, y: 50, width: 1, height: 4 });
    scene.add({ x: 4, y: 50 });
    scene.run();
    expect(scene.percepts.of(agent)).toEqual([wall]);
    expect(scene.sighting(agent, wall)).toMatchObject({ distance: 2.5, dx: 3, dy: 0 });
  });

  test('a percept is measured as it was sensed, whatever rules have done since', () => {
    const scene = new Scene();
    const [agent, ball] = [scene.add({ senses: {}, perceptionRadius: 9, rotZ: 90 }), scene.ball({ x: -3 })];
    scene.run();
    Object.assign(agent.ownTraits(), { perceptionAngle: 1, perceptionDirectionDeg: 45 });
    Object.assign(agent, { x: 50 }).note(Changed.position | Changed.sensor);
    scene.destroy(ball);
    expect(scene.sighting(agent, ball)).toMatchObject({ distance: 2.5, ahead: expect.closeTo(0, 12), left: 1, dx: -3 });
  });

  test.each([
    [0, 'NORMAL', -3],
    [0, 'INFINITE_MASS', -3],
    [180, 'NORMAL', 3],
    [180, 'INFINITE_MASS', 3],
  ] as const)(
    'an agent solid only to what it sees, heading %d at a %s post, ends at %d m/s',
    (rotZ, physicsType, vx) => {
      const scene = new Scene();
      const view = { senses: { collidesWithPerceived: true }, perceptionRadius: 4, perceptionAngle: 60 };
      const agent = scene.ball({ ...view, rotZ, vx: 3, restitution: 1 });
      scene.ball({ x: 2, width: 0.2, m: 1e12, physicsType });
      scene.run(60);
      expectNear(agent.vx, vx, 1e-9);
    },
  );
});
