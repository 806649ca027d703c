// Textbook cases of friction, rolling, curves and impacts.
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
  speedOf,
  trace,
  wall,
  type TextbookCase,
} from '../../support/mechanics.ts';

const [SIN, COS] = [Math.sin(radians(30)), Math.cos(radians(30))];

/** After 1 s on a slope of 30°, for a body that is 1 high. */
async function speedOnSlope(attributes: string): Promise<number> {
  const placed = `x="${SIN / 2}" y="${COS / 2}" rotZ="-30" restitution="0" ${attributes}`;
  return speedOf((await outcome({ gravity: G, initial: [wall(9, 'shape2D="plane" rotZ="-30"'), body(1, placed)] }))(1));
}

const rolling = (inertia: string, share: number, formula: string): TextbookCase => ({
  name: `A ${inertia} rolls down a slope`,
  formula,
  tolerance: 1e-6,
  measure: async () => [await speedOnSlope(`radius="0.5" friction="1" inertia="${inertia}"`), G * SIN * share],
});

const inValley = (how: string, attributes: string, share: number, formula: string): TextbookCase => ({
  name: `Top speed after 20 s of ${how} in a valley`,
  formula,
  tolerance: 1e-3,
  async measure() {
    const start = `x="Sim.get(9).centerAt(-3, 0.4).x" y="Sim.get(9).centerAt(-3, 0.4).y" ${attributes}`;
    const initial = [wall(9, 'curve="0.1 * x * x" x0="-5" x1="5"'), ball(1, start, 0.4)];
    const speeds = await trace({ seconds: 20, gravity: G, initial }, (find) => speedOf(find(1)));
    const drop = 0.9 + 0.4 / Math.hypot(1, 0.6) - 0.4;
    return [peakOf(speeds.slice(-180)), Math.sqrt(2 * G * drop * share)];
  },
});

export const CONTACTS: readonly TextbookCase[] = [
  {
    name: 'A block slides down a slope',
    formula: 'g (sin θ - μ cos θ)',
    tolerance: 1e-6,
    measure: async () => [await speedOnSlope('width="2" height="1" friction="0.3"'), G * (SIN - 0.3 * COS)],
  },
  rolling('sphere', 5 / 7, '5/7 g sin θ'),
  rolling('disc', 2 / 3, '2/3 g sin θ'),
  rolling('hoop', 1 / 2, '1/2 g sin θ'),
  {
    name: 'A sphere slips down a slope',
    formula: 'g (sin θ - μ cos θ)',
    tolerance: 1e-6,
    measure: async () => [await speedOnSlope('radius="0.5" friction="0.1" inertia="sphere"'), G * (SIN - 0.1 * COS)],
  },
  {
    name: 'A bowled sphere starts to roll',
    formula: '5/7 v',
    tolerance: 1e-6,
    async measure() {
      const initial = [FLOOR, ball(1, 'y="0.5" vx="7" friction="0.5" inertia="sphere"')];
      return [(await outcome({ gravity: G, initial }))(1).vx, 5];
    },
  },
  {
    name: 'A sphere is put on a belt',
    formula: '2/7 v',
    tolerance: 1e-6,
    async measure() {
      const belt = wall(9, 'shape2D="segment" points="-9,0 9,0" belt="7"');
      return [(await outcome({ gravity: G, initial: [belt, ball(1, 'y="0.5" inertia="sphere"')] }))(1).vx, 2];
    },
  },
  inValley('sliding', 'friction="0"', 1, '√(2 g h)'),
  inValley('rolling', 'friction="2" inertia="sphere"', 5 / 7, '√(10/7 g h)'),
  {
    name: 'Period of a sphere that rolls in a round bowl',
    formula: '2π √(7 (R - r) / 5 g)',
    tolerance: 1e-4,
    async measure() {
      const start = `x="${1.5 * Math.sin(0.01)}" y="${-1.5 * Math.cos(0.01)}" inertia="sphere"`;
      const initial = [wall(9, 'curve="-Math.sqrt(4 - x * x)" x0="-2" x1="2"'), ball(1, start)];
      const xs = await trace({ seconds: 9, gravity: G, initial }, (find) => find(1).x);
      return [periodOf(xs), 2 * Math.PI * Math.sqrt((7 * 1.5) / (5 * G))];
    },
  },
  {
    name: 'Height at which a puck leaves a dome',
    formula: '2/3 R',
    tolerance: 1e-3,
    async measure() {
      const start = `x="${3 * Math.sin(0.02)}" y="${3 * Math.cos(0.02)}" friction="0"`;
      const initial = [wall(9, 'curve="Math.sqrt(6.25 - x * x)" x0="-2.5" x1="2.5"'), ball(1, start)];
      // It leaves where v² = g h, and keeps the part h / R of that velocity that is level.
      const { vx } = (await outcome({ seconds: 4, gravity: G, initial }))(1);
      return [Math.cbrt((9 * vx * vx) / G), 2 * Math.cos(0.02)];
    },
  },
  {
    name: 'Height of a bounce',
    formula: 'e² h',
    tolerance: 1e-9,
    async measure() {
      const initial = [FLOOR, ball(1, 'y="5.5" restitution="0.8"')];
      const heights = await trace({ seconds: 2.4, gravity: G, initial }, (find) => find(1).y - 0.5);
      return [peakOf(heights.slice(72)), 3.2];
    },
  },
  {
    name: 'A moving wall hits a ball',
    formula: '(1 + e) u',
    tolerance: 1e-9,
    async measure() {
      const initial = [body(9, 'width="1" height="4" vx="3"', 'Paddle'), ball(1, 'x="2" restitution="0.6"')];
      return [(await outcome({ initial }))(1).vx, 4.8];
    },
  },
  {
    name: 'The last of five touching balls takes the speed',
    formula: 'v',
    tolerance: 1e-9,
    async measure() {
      const row = [2, 3, 4, 5].map((id) => ball(id, `x="${id}" ${ELASTIC}`));
      return [(await outcome({ initial: [ball(1, `x="0.123" vx="2" ${ELASTIC}`), ...row] }))(5).vx, 2];
    },
  },
];
