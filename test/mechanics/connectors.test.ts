import { ball, body, ELASTIC, G, outcome, partsOf, radians, speedOf, trace, wall } from '../support/mechanics.ts';
import { doing, eachStep, play, reaction, rule } from '../support/scenario.ts';

const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i + 1);
const HANGING = ball(1, 'y="-2" m="3"');

describe('rods and ropes', () => {
  test('a rod that holds a body up from below has a negative force', async () => {
    const find = await outcome({ gravity: G, initial: [ball(1, 'y="2" m="3"'), '<Rod id="5" a="1" anchorB="0 0"/>'] });
    expect(find(5)).toMatchObject({ type: 'Rod', a: 1, b: null, length: 2, force: expect.closeTo(-3 * G, 9) });
  });

  test.each(['Rod', 'Rope'])(
    'a %s of another length than the distance moves its body and gives it no speed',
    async (kind) => {
      const find = await outcome({ initial: [HANGING, `<${kind} a="1" anchorB="0 0" length="1"/>`] });
      expect([find(1).y, speedOf(find(1))]).toEqual([expect.closeTo(-1, 6), 0]);
    },
  );

  test('a rope that a rule shortens at once does not fling its load', async () => {
    const rules = eachStep('if (Sim.step === 9) Sim.get(5).length = 1');
    const find = await outcome({ gravity: G, rules, initial: [HANGING, '<Rope id="5" a="1" anchorB="0 0"/>'] });
    expect([find(1).y, speedOf(find(1))]).toEqual([expect.closeTo(-1, 6), expect.closeTo(0, 6)]);
  });

  test.each(['Rod', 'Rope'])('a chain of 30 light links of %s carries a load 1000 times as heavy', async (kind) => {
    const balls = range(30).map((id) => ball(id, `y="${-id}" m="${id === 30 ? 100 : 0.1}"`, 0.1));
    const links = range(30).map(
      (id) => `<${kind} id="${100 + id}" a="${id}" ${id > 1 ? `b="${id - 1}"` : 'anchorB="0 0"'}/>`,
    );
    const find = await outcome({ gravity: G, initial: [...balls, ...links] });
    expect([find(30).y, find(101).force]).toEqual([expect.closeTo(-30, 5), expect.closeTo(102.9 * G, 3)]);
  });

  test.each([0.1, 1000])('a hub of %d kg from which 80 bodies hang weighs as much as all together', async (mass) => {
    const balls = range(80).map((id) => ball(id, `y="${-1 - id / 10}" m="1" physicsType="PHANTOM"`, 0.01));
    const links = range(80).map((id) => `<Rod a="${id}" b="100"/>`);
    const hub = [ball(100, `y="-1" m="${mass}"`, 0.01), '<Rod id="101" a="100" anchorB="0 0"/>'];
    const find = await outcome({ gravity: G, initial: [...balls, ...hub, ...links] });
    expect([find(80).y, find(101).force]).toEqual([expect.closeTo(-9, 6), expect.closeTo((80 + mass) * G, 4)]);
  });

  test.each(['Rod', 'Rope'])('a bridge of %s that is stretched straight stays calm', async (kind) => {
    const balls = range(9).map((id) => ball(id, `x="${id}"`, 0.1));
    const links = range(9).map((id) => `<${kind} a="${id}" ${id > 1 ? `b="${id - 1}"` : 'anchorB="0 0"'}/>`);
    const initial = [...balls, ...links, `<${kind} a="9" anchorB="10 0"/>`];
    const path = await trace({ seconds: 5, ms: 10, gravity: G, initial }, (find) => find(5));
    expect(Math.max(...path.map(({ y }) => Math.abs(y)))).toBeLessThan(0.3);
    expect(Math.max(...path.slice(-100).map(speedOf))).toBeLessThan(0.3);
  });

  test('an elastic pendulum that hits a wall aslant swings back to its height', async () => {
    const initial = [
      wall(9, 'shape2D="plane" x="-1.5" rotZ="-90"'),
      ball(1, `x="2" ${ELASTIC}`),
      '<Rod a="1" anchorB="0 0"/>',
    ];
    const heights = await trace({ seconds: 6, gravity: G, initial }, (find) => find(1).y);
    expect(Math.max(...heights.slice(-1200)) / 2).toBeCloseTo(0, 2);
  });

  test('a chain that cracks like a whip, at far too long a step, never gains energy', async () => {
    const balls = range(20).map((id) => ball(id, `x="${id / 4}" m="${id === 20 ? 100 : 1}" layer="${id}"`, 0.05));
    const links = range(20).map((id) => `<Rod a="${id}" ${id > 1 ? `b="${id - 1}"` : 'anchorB="0 0"'}/>`);
    const energies = await trace({ seconds: 8, ms: 16, gravity: G, initial: [...balls, ...links] }, (find) =>
      range(20).reduce((sum, id) => sum + find(id).m * (speedOf(find(id)) ** 2 / 2 + G * find(id).y), 0),
    );
    expect(Math.max(...energies)).toBeLessThan(0.02 * 100 * G * 5);
  });

  test.each([
    [150, 90],
    [400, 17],
  ])('a chain of %i rods that swings from %i degrees keeps its energy', async (count, angle) => {
    const [dx, dy] = [Math.sin(radians(angle)), -Math.cos(radians(angle))].map((share) => (4 * share) / count);
    const balls = range(count).map((id) =>
      ball(id, `x="${id * dx}" y="${id * dy}" m="1" physicsType="PHANTOM"`, 1 / count),
    );
    const links = range(count).map((id) => `<Rod a="${id}" ${id > 1 ? `b="${id - 1}"` : 'anchorB="0 0"'}/>`);
    const find = await outcome({ seconds: 2.4, ms: 20, gravity: G, initial: [...balls, ...links] });
    const gain = range(count).reduce((sum, id) => sum + speedOf(find(id)) ** 2 / 2 + G * (find(id).y - id * dy), 0);
    const swing = count * G * 2 * (1 - Math.cos(radians(angle)));
    expect(Math.abs(gain / swing)).toBeLessThan(0.001);
  });

  test.each([0, 0.001, 0.02])(
    'with gaps of %d, a cradle still swings one ball after 20 s of long steps',
    async (gap) => {
      const place = (id: number): number => id * (1 + gap);
      const balls = range(5).map((id) =>
        ball(id, `${id > 1 ? `x="${place(id)}"` : `x="${place(1) - 3}" y="1"`} ${ELASTIC}`),
      );
      const rods = range(5).map((id) => `<Rod a="${id}" anchorB="${place(id)} 5"/>`);
      const heights = await trace(
        { seconds: 22, ms: 16, gravity: G, initial: [...balls, ...rods] },
        (find) => find(5).y,
      );
      expect(Math.max(...heights.slice(-200))).toBeCloseTo(1, 1);
    },
  );

  test('a rod holds across the seam of a torus', async () => {
    const initial = [ball(1, 'x="99" y="5" vx="2"'), ball(2, 'x="1" y="5"'), '<Rod id="5" a="1" b="2"/>'];
    const find = await outcome({ seconds: 2, switches: 'physics="true"', geometry: 'Toroidal', initial });
    expect([find(5).length, find(1).x, find(2).x]).toEqual([2, expect.closeTo(1, 6), expect.closeTo(3, 6)]);
  });
});

describe('pivots', () => {
  const PLANK = body(1, 'width="2" height="0.1" x="1" m="2"');

  test('a plank comes to rest on its stop', async () => {
    const find = await outcome({ gravity: G, initial: [PLANK, '<Pivot id="5" a="1" at="0 0" minAngle="-30"/>'] });
    expect(find(5)).toMatchObject({ angle: expect.closeTo(-30, 5), force: expect.closeTo(2 * G, 5) });
  });

  test('a tiny ball on a long arm keeps its swing', async () => {
    const initial = [ball(1, `x="1" y="${-Math.sqrt(3)}"`, 0.01), '<Pivot a="1" at="0 0"/>'];
    const xs = await trace({ seconds: 20, ms: 10, gravity: G, initial }, (find) => find(1).x);
    expect(Math.max(...xs.slice(-300))).toBeCloseTo(1, 3);
  });

  test('a motor holds a plank with the torque of its weight, and yields if it has less', async () => {
    const held = (limit) =>
      outcome({ gravity: G, initial: [PLANK, `<Pivot id="5" a="1" at="0 0" maxMotorTorque="${limit}"/>`] });
    expect((await held(20))(5)).toMatchObject({ angle: expect.closeTo(0, 5), torque: expect.closeTo(2 * G, 5) });
    expect((await held(19))(5).angle).toBeLessThan(-5);
  });

  test('a cart on motor wheels rolls at their rim speed, and does not collide with them', async () => {
    const wheels = [2, 3].flatMap((id) => [
      ball(id, `x="${2 * id - 5}" y="0.5"`),
      `<Pivot a="${id}" b="1" motorSpeed="-180" maxMotorTorque="5"/>`,
    ]);
    const initial = [wall(9, 'shape2D="plane"'), body(1, 'width="3" height="0.4" y="0.6" m="5"'), ...wheels];
    expect((await outcome({ seconds: 3, ms: 10, gravity: G, initial }))(1).vx).toBeCloseTo(radians(180) * 0.5, 4);
  });
});

describe('connectors as objects', () => {
  test('of two ropes in line the weaker breaks, and takes no momentum with it', async () => {
    const ropes = ['<Rope id="5" a="1" anchorB="0 0" breakForce="40"/>', '<Rope id="6" a="2" b="1" breakForce="9"/>'];
    const find = await outcome({ gravity: G, initial: [HANGING, ball(2, 'y="-4"'), ...ropes] });
    expect([find(5).force, find(6), find(2).vy]).toEqual([expect.closeTo(3 * G, 6), undefined, expect.closeTo(-G, 6)]);
  });

  test('a spring breaks at the stretch that its breakForce allows', async () => {
    const initial = [ball(1, 'x="1" vx="5"'), '<Spring a="1" anchorB="0 0" stiffness="16" breakForce="12"/>'];
    expect((await outcome({ ms: 0.5, seconds: 0.5, initial }))(1).vx).toBeCloseTo(Math.sqrt(25 - 9), 2);
  });

  test('rules create, find, change and lose them', async () => {
    const creation =
      '<DO><UPDATE-ENV><Create><Spring name="coil" a="1" anchorB="[0, Sim.step]" stiffness="7"/></Create></UPDATE-ENV></DO>';
    const change = `<FOR-ObjectVariable variable="spring" objectType="Spring"/>${doing(
      `spring.stiffness *= 2;
      Sim.log(spring.name, spring.stiffness, spring.restLength, spring.a.id, spring.is('Connector'));
      Sim.destroy(spring.a);
      Sim.log(Sim.count('Connector'));`,
    )}`;
    const { printed } = await play(
      partsOf({
        seconds: 0.1,
        types: '<CausedEventType name="Tie"/><CausedEventType name="Cut"/>',
        rules: [rule('Tie', creation), rule('Cut', change)],
        initial: [HANGING, '<CausedEvent type="Tie" occurrenceTime="1"/><CausedEvent type="Cut" occurrenceTime="3"/>'],
      }),
    );
    expect(printed).toEqual(['coil 14 3 1 true', '0']);
  });

  test('an agent tows a load by the force of its own rule', async () => {
    const types = `<PhysicalAgentType name="Tug" radius="0.5" m="1">${reaction(null, doing('me.applyForce(8, 0)'))}</PhysicalAgentType>`;
    const initial = ['<Rope id="5" a="1" b="2"/>', '<PhysicalAgent type="Tug" id="1" x="3"/>', ball(2, 'm="3"')];
    const find = await outcome({ switches: 'physics="true" border="open" substeps="3"', types, initial });
    expect([find(2).vx, find(5).force]).toEqual([expect.closeTo((2 * 59) / 60, 9), expect.closeTo(6, 9)]);
  });
});
