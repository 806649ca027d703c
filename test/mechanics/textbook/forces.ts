// Textbook cases of free flight, forces and rates.
import { ball, G, outcome, periodOf, speedOf, trace, wall, type TextbookCase } from '../../support/mechanics.ts';

const fall = async (forces: string): Promise<number> =>
  -(await outcome({ seconds: 12, gravity: G, forces, initial: ball(1, 'm="2"') }))(1).vy;

const SWING = `<ObjectType name="Swing"><Attribute name="q" type="Float" initialValue="1"/><Attribute name="p" type="Float"/>
<Rate property="q" expr="this.p"/><Rate property="p" expr="-this.q"/></ObjectType>`;

const swingBy = (solver: string, tolerance: number): TextbookCase => ({
  name: `Harmonic oscillator as rates, by ${solver}`,
  formula: 'q = cos t',
  tolerance,
  async measure() {
    const setup = { seconds: 10, parameters: `solver="${solver}"`, types: SWING };
    return [(await outcome({ ...setup, initial: '<Object type="Swing" id="1"/>' }))(1).q as number, Math.cos(10)];
  },
});

export const FORCES: readonly TextbookCase[] = [
  {
    name: 'Range of a projectile at 45°',
    formula: 'v² / g',
    tolerance: 1e-9,
    async measure() {
      const path = await trace({ seconds: 3, gravity: G, initial: ball(1, 'vx="10" vy="10"') }, (find) => find(1));
      const { x, y, vx, vy } = path.find((point) => point.y < 0)!;
      const sinceLanding = (-vy - Math.sqrt(vy * vy + 2 * G * y)) / G;
      return [x - vx * sinceLanding, 200 / G];
    },
  },
  {
    name: 'Terminal speed, linear drag',
    formula: 'm g / c',
    tolerance: 1e-9,
    measure: async () => [await fall('<Drag coefficient="4"/>'), (2 * G) / 4],
  },
  {
    name: 'Terminal speed, quadratic drag',
    formula: '√(m g / c)',
    tolerance: 1e-9,
    measure: async () => [await fall('<Drag coefficient="0.5" exponent="2"/>'), Math.sqrt((2 * G) / 0.5)],
  },
  {
    name: 'Coasting against linear drag',
    formula: 'v exp(-c t / m)',
    tolerance: 1e-5,
    async measure() {
      const find = await outcome({ forces: '<Drag coefficient="4"/>', initial: ball(1, 'm="2" vx="5"') });
      return [find(1).vx, 5 * Math.exp(-2)];
    },
  },
  {
    name: 'Stopping distance under sliding friction',
    formula: 'm v² / 2F',
    tolerance: 1e-9,
    async measure() {
      const forces = '<Drag coefficient="2" exponent="0"/>';
      return [(await outcome({ seconds: 3, forces, initial: ball(1, 'vx="4"') }))(1).x, 4];
    },
  },
  {
    name: 'Speed of a charge after 10 turns in a magnetic field',
    formula: 'constant',
    tolerance: 1e-4,
    async measure() {
      const forces = '<Force fx="2 * Math.PI * body.vy" fy="-2 * Math.PI * body.vx"/>';
      return [speedOf((await outcome({ seconds: 10, forces, initial: ball(1, 'vx="3"') }))(1)), 3];
    },
  },
  {
    name: 'Period of an orbit with eccentricity 0.5',
    formula: '2π √(a³ / G M)',
    tolerance: 1e-4,
    async measure() {
      const initial = [wall(2, 'radius="0.1" m="100"'), ball(1, `x="3" vy="${Math.sqrt(50 / 3)}"`, 0.1)];
      const heights = await trace({ seconds: 8, forces: '<Attraction G="1"/>', initial }, (find) => find(1).y);
      return [periodOf(heights), 2 * Math.PI * Math.sqrt(8 / 100)];
    },
  },
  swingBy('rk4', 1e-8),
  swingBy('midpoint', 1e-3),
  swingBy('euler', 0.1),
];
