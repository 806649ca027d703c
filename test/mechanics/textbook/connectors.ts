// Textbook cases of springs, rods, ropes, pulleys and pivots.
import {
  ball,
  body,
  ELASTIC,
  FLOOR,
  G,
  outcome,
  peakOf,
  periodOf,
  radians,
  trace,
  type Find,
  type TextbookCase,
} from '../../support/mechanics.ts';

const stretches = (attributes: string): Promise<number[]> => {
  const initial = [ball(1, 'x="6" m="2"'), `<Spring a="1" anchorB="0 0" stiffness="50" restLength="5" ${attributes}/>`];
  return trace({ seconds: 6, initial }, (find) => find(1).x - 5);
};

const PENDULUM = [ball(1, 'x="2" m="3"', 0.1), '<Rod id="5" a="1" anchorB="0 0"/>'];
const atwood = (): Promise<Find> => {
  const pulley = '<Pulley id="5" a="1" b="2" wheelA="-2 10" wheelB="2 10"/>';
  return outcome({ gravity: G, initial: [ball(1, 'x="-2" m="3"'), ball(2, 'x="2" m="1"'), pulley] });
};

/** The arithmetic-geometric mean. */
function agm(a: number, b: number): number {
  return Math.abs(a - b) < 1e-15 ? a : agm((a + b) / 2, Math.sqrt(a * b));
}

export const CONNECTORS: readonly TextbookCase[] = [
  {
    name: 'Period of a mass on a spring',
    formula: '2π √(m / k)',
    tolerance: 1e-5,
    measure: async () => [periodOf(await stretches('')), 2 * Math.PI * 0.2],
  },
  {
    name: 'Period of a damped spring',
    formula: '2π / √(k / m - c² / 4m²)',
    tolerance: 1e-5,
    measure: async () => [periodOf(await stretches('damping="4"')), (2 * Math.PI) / Math.sqrt(24)],
  },
  {
    name: 'Period of a pendulum let go at 90°',
    formula: '4 √(L / g) K(sin 45°)',
    tolerance: 2e-4,
    async measure() {
      const xs = await trace({ seconds: 10, gravity: G, initial: PENDULUM }, (find) => find(1).x);
      return [periodOf(xs), (2 * Math.PI * Math.sqrt(2 / G)) / agm(1, Math.SQRT1_2)];
    },
  },
  {
    name: 'Its greatest tension',
    formula: '3 m g',
    tolerance: 1e-3,
    async measure() {
      return [peakOf(await trace({ gravity: G, initial: PENDULUM }, (find) => find(5).force)), 9 * G];
    },
  },
  {
    name: 'Energy of a double pendulum after 20 s',
    formula: 'constant',
    tolerance: 1e-3,
    async measure() {
      const rods = ['<Rod a="1" anchorB="0 2"/>', '<Rod a="2" b="1"/>'];
      const initial = [ball(1, 'x="1" y="2"', 0.01), ball(2, 'x="2" y="2" layer="1"', 0.01), ...rods];
      const path = await trace({ seconds: 20, gravity: G, initial }, (find) => [find(1), find(2)]);
      const energies = path.at(-1)!.map(({ y, vx, vy }) => (vx * vx + vy * vy) / 2 + G * y);
      return [energies[0] + energies[1], 4 * G];
    },
  },
  {
    name: "Acceleration of Atwood's machine",
    formula: 'g (M - m) / (M + m)',
    tolerance: 1e-9,
    measure: async () => [(await atwood())(2).vy, G / 2],
  },
  {
    name: 'Its tension',
    formula: '2 g M m / (M + m)',
    tolerance: 1e-9,
    measure: async () => [(await atwood())(5).force, 1.5 * G],
  },
  {
    name: 'A weight drags a block over a table',
    formula: 'g (m - μ M) / (M + m)',
    tolerance: 1e-6,
    async measure() {
      const block = body(1, 'width="1" height="1" y="0.5" m="3" friction="0.2"');
      const pulley = '<Pulley a="1" b="2" wheelA="9 0.5" wheelB="9 0.5"/>';
      const initial = [FLOOR, block, ball(2, 'x="9" y="-1" m="2" layer="1"'), pulley];
      return [(await outcome({ gravity: G, initial }))(1).vx, (G * (2 - 0.6)) / 5];
    },
  },
  {
    name: 'A puck on a string is pulled in to half its radius',
    formula: '2 v',
    tolerance: 1e-4,
    async measure() {
      const rules = `<EnvironmentRule name="Reel"><ON-EACH-SIMULATION-STEP/>
        <DO><Code>Sim.get(5).length = Math.max(1, 2 - Sim.time)</Code></DO></EnvironmentRule>`;
      const initial = [ball(1, 'x="2" vy="1.5"', 0.1), '<Rope id="5" a="1" anchorB="0 0"/>'];
      const { vx, vy } = (await outcome({ seconds: 1.5, rules, initial }))(1);
      return [Math.hypot(vx, vy), 3];
    },
  },
  {
    name: 'Top spin of a plank that swings down',
    formula: '√(2 m g d / I)',
    tolerance: 2e-4,
    async measure() {
      const initial = [body(1, 'width="2" height="0.1" x="1"'), '<Pivot a="1" at="0 0"/>'];
      const spins = await trace({ gravity: G, initial }, (find) => -radians(find(1).omegaZ));
      return [peakOf(spins), Math.sqrt((2 * G) / (4.01 / 12 + 1))];
    },
  },
  {
    name: 'A motor spins up a disc',
    formula: 'τ t / I',
    tolerance: 1e-9,
    async measure() {
      const initial = [ball(1, 'm="4"'), '<Pivot a="1" motorSpeed="3600" maxMotorTorque="3"/>'];
      return [radians((await outcome({ initial }))(1).omegaZ), 3 / 0.5];
    },
  },
  {
    name: 'Height of a ballistic pendulum',
    formula: '(m v / (M + m))² / 2g',
    tolerance: 1e-3,
    async measure() {
      const bob = ball(1, 'm="9" restitution="0" friction="0"');
      const shot = ball(2, 'x="-1" vx="20" m="1" restitution="0" friction="0" ay="9.81"');
      const initial = [bob, shot, '<Rope a="1" anchorB="0 5"/>'];
      const rules = `<EnvironmentRule name="Stick"><WHEN eventType="CollisionStartEvent"/>
        <DO><Code>Sim.destroy(Sim.get(2))</Code></DO></EnvironmentRule>`;
      return [peakOf(await trace({ seconds: 1.5, gravity: G, initial, rules }, (find) => find(1).y)), 2 / G];
    },
  },
  {
    name: "Height of the far ball of Newton's cradle on its fifth swing",
    formula: 'h',
    tolerance: 1e-3,
    async measure() {
      const balls = [ball(1, `x="-2" y="1" ${ELASTIC}`), ...[2, 3, 4, 5].map((id) => ball(id, `x="${id}" ${ELASTIC}`))];
      const ropes = [1, 2, 3, 4, 5].map((id) => `<Rope a="${id}" anchorB="${id} 5"/>`);
      const heights = await trace({ seconds: 22, gravity: G, initial: [...balls, ...ropes] }, (find) => find(5).y);
      return [peakOf(heights.slice(-180)), 1];
    },
  },
];
