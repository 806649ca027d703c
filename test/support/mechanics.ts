// Short scenarios of bodies, and ways to measure their runs.
import type { ObjectRecord } from '../../src/index.ts';
import { start } from './scenario.ts';

export const G = 9.81;
export const ELASTIC = 'restitution="1" friction="0"';
export const radians = (degrees: number): number => (degrees * Math.PI) / 180;

/** A body or a connector, as `objects()` gives it. */
export type Body = ObjectRecord & Record<'x' | 'y' | 'vx' | 'vy' | 'rotZ' | 'omegaZ' | 'm' | 'force', number>;
export type Find = (id: number) => Body;

export interface Setup {
  /** The length of the run, and of a step in milliseconds, which is 1/60 s unless stated. */
  seconds?: number;
  ms?: number;
  gravity?: number;
  /** Attributes of the space element, and of `SimulationParameters`. */
  switches?: string;
  parameters?: string;
  forces?: string;
  types?: string;
  initial?: string | string[];
  [part: string]: unknown;
}

const TYPES = `<PhysicalObjectType name="Body"/>
<PhysicalObjectType name="Wall" physicsType="INFINITE_MASS"/>
<PhysicalObjectType name="Paddle" physicsType="KINEMATIC"/>`;

export const body = (id: number, attributes: string, type = 'Body'): string =>
  `<PhysicalObject type="${type}" id="${id}" ${attributes}/>`;
export const wall = (id: number, attributes: string): string => body(id, attributes, 'Wall');
export const ball = (id: number, attributes = '', radius = 0.5): string => body(id, `radius="${radius}" ${attributes}`);
export const FLOOR = wall(99, 'shape2D="plane"');
export const speedOf = ({ vx, vy }: Body): number => Math.hypot(vx, vy);

/** The parts of a scenario in an open space of 100 by 100. */
export function partsOf(setup: Setup): object {
  const {
    seconds = 1,
    ms = 1000 / 60,
    gravity = 0,
    switches = 'physics="true" border="open"',
    forces,
    types = '',
  } = setup;
  const space = `<TwoDimensional xMax="100" yMax="100" gravity="${gravity}" ${switches}/>`;
  return {
    ...setup,
    steps: Math.max(1, Math.round((1000 * seconds) / ms)),
    parameters: `stepDuration="${ms}" timeUnit="ms" ${setup.parameters ?? ''}`,
    space: setup.space ?? (forces ? [space, `<Forces>\n${forces}\n</Forces>`] : space),
    types: [TYPES, types],
  };
}

/** What `read` gives after each step. */
export async function trace<T>(setup: Setup, read: (find: Find) => T): Promise<T[]> {
  const { sim } = await start(partsOf(setup));
  const samples: T[] = [];
  while (sim.step()) {
    const objects = sim.objects();
    samples.push(read((id) => objects.find((object) => object.id === id) as Body));
  }
  return samples;
}

/** The objects after the last step. */
export async function outcome(setup: Setup): Promise<Find> {
  const { sim, object } = await start(partsOf(setup));
  sim.run();
  return object;
}

/** The mean time between upward crossings of zero, for samples that are `ms` apart. */
export function periodOf(samples: readonly number[], ms = 1000 / 60): number {
  const crossings = samples.flatMap((value, i) =>
    i > 0 && samples[i - 1] < 0 && value >= 0 ? [i - value / (value - samples[i - 1])] : [],
  );
  return (((crossings.at(-1)! - crossings[0]) / (crossings.length - 1)) * ms) / 1000;
}

/** The top of the parabola through the greatest sample and its two neighbours. */
export function peakOf(samples: readonly number[]): number {
  const inner = samples.slice(1, -1);
  const at = 1 + inner.indexOf(Math.max(...inner));
  const [before, top, after] = samples.slice(at - 1, at + 2);
  return top + (after - before) ** 2 / (8 * (2 * top - before - after));
}

/** A result beside the textbook's. */
export interface TextbookCase {
  readonly name: string;
  readonly formula: string;
  /** Of the relative error. */
  readonly tolerance: number;
  readonly measure: () => Promise<readonly [measured: number, expected: number]>;
}
