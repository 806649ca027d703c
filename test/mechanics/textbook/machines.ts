// Textbook cases of sliders, welds, gears, compound bodies, static friction and driven wheels.
import {
  ball,
  body,
  FLOOR,
  G,
  outcome,
  periodOf,
  radians,
  speedOf,
  trace,
  wall,
  type TextbookCase,
} from '../../support/mechanics.ts';
import { eachStep } from '../../support/scenario.ts';

const BOX = 'width="1" height="1"';
const once = (code: string): string => eachStep(`if (Sim.step === 1) { ${code} }`);

export const MACHINES: readonly TextbookCase[] = [
  {
    name: 'A bead on a slider that slopes by θ',
    formula: 'g sin θ t² / 2',
    tolerance: 1e-9,
    async measure() {
      const find = await outcome({ gravity: G, initial: [body(1, BOX), '<Slider id="5" a="1" axis="4 -3"/>'] });
      return [find(5).position as number, 0.3 * G];
    },
  },
  {
    name: 'Period of a mass on a sprung slider',
    formula: '2π √(m / k)',
    tolerance: 1e-5,
    async measure() {
      const initial = [body(1, `${BOX} m="2" vx="1" vy="1"`), '<Slider id="5" a="1" axis="1 1" stiffness="50"/>'];
      return [periodOf(await trace({ seconds: 6, initial }, (find) => find(5).position as number)), 2 * Math.PI * 0.2];
    },
  },
  {
    name: 'A bead on a slider that turns evenly',
    formula: 'r cosh ω t',
    tolerance: 1e-3,
    async measure() {
      const initial = [
        body(2, `${BOX} omegaZ="90"`, 'Paddle'),
        ball(1, `x="1" vy="${Math.PI / 2}" omegaZ="90"`, 0.1),
        '<Slider a="1" b="2"/>',
      ];
      const { x, y } = (await outcome({ initial }))(1);
      return [Math.hypot(x, y), Math.cosh(Math.PI / 2)];
    },
  },
  {
    name: 'A piston on a crank, at 3590° a second',
    formula: 'r cos θ + √(l² - r² sin² θ)',
    tolerance: 1e-8,
    async measure() {
      const joints = '<Pivot a="1" motorSpeed="3590"/><Rod a="2" b="1" anchorB="0.5 0"/><Slider a="2"/>';
      const find = await outcome({ initial: [ball(1), body(2, `${BOX} x="2.5"`), joints] });
      const angle = radians(find(1).rotZ);
      return [find(2).x, 0.5 * Math.cos(angle) + Math.sqrt(4 - 0.25 * Math.sin(angle) ** 2)];
    },
  },
  {
    name: 'Sag of a car on two sprung wheels',
    formula: 'm g / 2k',
    tolerance: 1e-5,
    async measure() {
      const axle = (id: number): string =>
        `<Slider id="${id + 5}" a="${id}" b="1" axis="0 1" stiffness="5000" damping="900" turns="true"/>`;
      const wheels = [ball(2, 'x="-1.5" y="0.5" m="5"'), ball(3, 'x="1.5" y="0.5" m="5"'), axle(2), axle(3)];
      const find = await outcome({
        seconds: 4,
        gravity: G,
        initial: [FLOOR, body(1, 'y="1.2" width="4" height="0.4" m="100"'), ...wheels],
      });
      return [find(7).position as number, (100 * G) / 10_000];
    },
  },
  {
    name: 'Spin of two welded discs after a blow',
    formula: 'J d / (2 I + 2 m d²)',
    tolerance: 1e-6,
    async measure() {
      const initial = [ball(1, 'x="-1"'), ball(2, 'x="1"'), '<Weld a="2" b="1"/>'];
      return [radians((await outcome({ initial, rules: once('Sim.get(2).applyImpulse(0, 1)') }))(1).omegaZ), 1 / 2.25];
    },
  },
  {
    name: 'Two gears under a torque',
    formula: 'τ t / (I₁ + n² I₂)',
    tolerance: 1e-9,
    async measure() {
      const joints = '<Pivot a="1"/><Pivot a="2"/><Gear a="1" b="2" ratio="-2"/>';
      const initial = [ball(1, 'inertia="2"'), ball(2, 'x="3" inertia="1"'), joints];
      const find = await outcome({ seconds: 61 / 60, initial, rules: eachStep('Sim.get(1).applyTorque(1)') });
      return [radians(find(1).omegaZ), 1 / 6];
    },
  },
  {
    name: 'Period of a hammer of two parts',
    formula: '2π √(I / m g d)',
    tolerance: 1e-4,
    async measure() {
      const types =
        '<PhysicalObjectType name="Hammer" density="1"><Part y="-1" width="0.1" height="2"/><Part y="-2.3" radius="0.3"/></PhysicalObjectType>';
      const initial = [body(1, 'rotZ="0.5"', 'Hammer'), '<Pivot a="1"/>'];
      const head = Math.PI * 0.09;
      const inertia = 0.2 * (4.01 / 12 + 1) + head * (0.045 + 2.3 ** 2);
      const period = periodOf(await trace({ seconds: 12, gravity: G, types, initial }, (find) => find(1).rotZ));
      return [period, 2 * Math.PI * Math.sqrt(inertia / (G * (0.2 + head * 2.3)))];
    },
  },
  {
    name: 'A block on a slope just too steep for its static friction',
    formula: 'g (sin θ - μ cos θ)',
    tolerance: 1e-9,
    async measure() {
      const [sin, cos] = [Math.sin(radians(31)), Math.cos(radians(31))];
      const block = body(
        1,
        `width="4" height="1" x="${-sin / 2}" y="${cos / 2}" rotZ="31" friction="0.3" staticFriction="0.6"`,
      );
      const find = await outcome({ gravity: G, initial: [wall(9, 'shape2D="plane" rotZ="31"'), block] });
      return [speedOf(find(1)), G * (sin - 0.3 * cos)];
    },
  },
  {
    name: 'Circle of a robot with unequal wheels',
    formula: 'track (r + l) / (r - l)',
    tolerance: 2e-4,
    async measure() {
      const types = '<PhysicalObjectType name="Robot" radius="0.2"><Drive track="0.4"/></PhysicalObjectType>';
      const rules = eachStep('Sim.get(1).drive(0.4, 0.8)');
      const heights = await trace({ seconds: 14, types, rules, initial: body(1, '', 'Robot') }, (find) => find(1).y);
      return [Math.max(...heights) - Math.min(...heights.slice(200)), 1.2];
    },
  },
];
