import { Mass, MassTree } from '../../src/math/mass-tree.ts';
import { Topology } from '../../src/math/topology.ts';
import { ball, body, FLOOR, G, outcome, partsOf, radians, wall } from '../support/mechanics.ts';
import { seededUniform } from '../support/physics-scene.ts';
import { eachStep, play, printedBy } from '../support/scenario.ts';

describe('forces', () => {
  test('a force acts only on its type, in its region, and follows a global at once', async () => {
    const find = await outcome({
      forces: '<Force objectType="Leaf" region="0 -9 50 9" fy="Global.wind * body.area"/>',
      globals: '<GlobalVariable name="wind" initialValue="1"/>',
      types:
        '<PhysicalObjectType name="Leaf"><Attribute name="area" type="Float" initialValue="2"/></PhysicalObjectType>',
      rules: eachStep('if (Sim.step === 30) Global.wind = 3'),
      initial: [body(1, 'x="5"', 'Leaf'), body(2, 'x="-5"', 'Leaf'), ball(3, 'x="9"')],
    });
    expect([1, 2, 3].map((id) => find(id).vy)).toEqual([expect.closeTo(4, 9), 0, 0]);
  });

  test.each([0, 0.5, 1, 2, 3])(
    'enormous drag with exponent %d stops a body and never reverses it',
    async (exponent) => {
      const forces = `<Drag coefficient="1e6" exponent="${exponent}"/>`;
      const { vx } = (await outcome({ seconds: 0.1, ms: 100, forces, initial: ball(1, 'vx="5"') }))(1);
      expect(vx).toBeGreaterThan(-1e-12);
      expect(vx).toBeLessThan(0.05);
    },
  );

  test('sliding friction on a floor holds against a weaker push, and yields to a stronger', async () => {
    const pushed = async (fx) => {
      const forces = `<Force fx="${fx}"/><Drag coefficient="2" exponent="0"/>`;
      return (await outcome({ gravity: G, forces, initial: [FLOOR, ball(1, 'y="0.5" friction="0"')] }))(1).vx;
    };
    expect([await pushed(1.5), await pushed(3)]).toEqual([expect.closeTo(0, 9), expect.closeTo(1, 6)]);
  });

  test('a torque turns a body by its moment of inertia, unless its rotation is fixed', async () => {
    const rules = eachStep('if (Sim.step === 1) for (const each of Sim.all()) each.applyTorque(50)');
    const find = await outcome({ rules, initial: [ball(1, 'inertia="hoop"'), ball(2, 'x="5" fixedRotation="true"')] });
    expect([radians(find(1).omegaZ), find(2).omegaZ]).toEqual([expect.closeTo(50 / 60 / 0.25, 9), 0]);
  });

  test.each([
    ['a plane', new Topology()],
    ['a torus', new Topology(100, 100)],
  ])('on %s, the field by Barnes and Hut nears the exact sum as theta falls', (_name, topology) => {
    const fieldBy = (sum: (tree: MassTree) => void): number[] => {
      const [tree, uniform] = [new MassTree(topology), seededUniform(4)];
      tree.minDistance = 1;
      for (let i = 0; i < 600; i++) tree.add(uniform(0, 100), uniform(0, 100), uniform(1, 5));
      for (let i = 0; i < 9; i++) tree.add(50, 50, 1);
      sum(tree);
      return [...tree.masses.subarray(0, tree.count * Mass.size)].filter((_, i) => i % Mass.size >= Mass.fieldX);
    };
    const exact = fieldBy((tree) => tree.sumPairs());
    const errorAt = (theta: number): number =>
      Math.hypot(...fieldBy((tree) => tree.sumGroups(theta)).map((value, i) => value - exact[i])) /
      Math.hypot(...exact);
    expect(errorAt(1e-9)).toBeLessThan(1e-12);
    expect(errorAt(0.5)).toBeLessThan(0.02);
    expect(errorAt(1)).toBeGreaterThan(errorAt(0.5));
  });
});

describe('rates', () => {
  const tank = (rates: string, name = 'Tank'): string =>
    `<ObjectType name="${name}"><Attribute name="level" type="Float"/>${rates}</ObjectType>`;

  test('the rates of different objects are one system', async () => {
    const types = tank('<Rate property="level" expr="Sim.get(3 - this.id).level - this.level"/>');
    const initial =
      '<Object type="Tank" id="1"><Slot property="level" value="2"/></Object><Object type="Tank" id="2"/>';
    expect((await outcome({ ms: 10, types, initial }))(2).level).toBeCloseTo(1 - Math.exp(-2), 8);
  });

  test('each stage sees its own time, and a subtype replaces the rate that it inherits', async () => {
    const types = `${tank('<Rate property="level" expr="Math.cos(Sim.time)"/>')}<ObjectType name="Same" superType="Tank"/>
      <ObjectType name="Other" superType="Tank"><Rate property="level" expr="3"/></ObjectType>`;
    const find = await outcome({ ms: 10, types, initial: '<Object type="Same" id="1"/><Object type="Other" id="2"/>' });
    expect([find(1).level, find(2).level]).toEqual([expect.closeTo(Math.sin(1), 9), expect.closeTo(3, 9)]);
  });

  test('without physics, rates move a body, around a torus too', async () => {
    const types =
      '<PhysicalObjectType name="Dot"><Rate property="x" expr="this.vx"/><Rate property="vx" expr="40"/></PhysicalObjectType>';
    const find = await outcome({ switches: '', geometry: 'Toroidal', types, initial: body(1, 'x="90"', 'Dot') });
    expect(find(1).x).toBeCloseTo(10, 9);
  });
});

describe('rays', () => {
  test.each(['Euclidean', 'Toroidal'])(
    'in a %s crowd a ray hits what a walk along it meets first',
    async (geometry) => {
      const code = `for (const walker of Sim.all('Body').slice(0, 40)) {
      walker.forward(Random.uniform(0, 9));
      if (walker.id % 7 === 0) walker.radius = Random.uniform(0.1, 8);
      const angle = Random.uniform(0, 2 * Math.PI);
      const hit = Space.raycast(walker, (angle * 180) / Math.PI, 60);
      const others = Sim.all('Body').filter((other) => other !== walker);
      let walked = 0;
      for (let room = 1; room > 1e-9 && walked <= 60; walked += room) {
        const point = { x: walker.x + walked * Math.cos(angle), y: walker.y + walked * Math.sin(angle) };
        room = Math.max(0, Math.min(...others.map((other) => Space.distance(point, other) - other.radius)));
      }
      Sim.log(Math.abs(Math.min(walked, 60) - (hit?.distance ?? 60)) < 1e-5);
    }`;
      const initial =
        '<PhysicalObjects type="Body" count="150" hasRandomPosition="true" radius="Random.uniform(0.2, 1)"/>';
      const printed = await printedBy(
        partsOf({ seconds: 2 / 60, switches: '', geometry, rules: eachStep(code), initial }),
      );
      expect(printed).toEqual(Array(80).fill('true'));
    },
  );

  test('a ray passes sensors, and meets a turned wall that a rule has just made', async () => {
    const rules = eachStep(`Sim.log(Space.raycast({ x: 0, y: 0 }, 0, 20));
      Sim.create('Wall', { id: 7, x: 10, width: 2, height: 2, rotZ: 45 });
      Sim.log(Space.raycast({ x: 0, y: 0 }, 0, 20));`);
    const { printed } = await play(
      partsOf({ seconds: 0.002, rules, initial: wall(1, 'x="5" radius="1" sensor="true"') }),
    );
    const distance = expect.closeTo(10 - Math.SQRT2, 9);
    expect(printed.map((line) => JSON.parse(line))).toEqual([null, { object: 7, distance, x: distance, y: 0 }]);
  });
});
