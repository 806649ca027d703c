// Whether a tick was short enough for a body, from the differences between the forces of its stages.
import type { ErrorTest } from '../rates/error-test.ts';
import { Field } from '../engine/core/layout.ts';
import { offsetOf } from '../engine/rigid-body.ts';
import { Trial } from './trials.ts';

export interface Strictness {
  /** Roughness as a share of the acceleration. A swing of ω in a tick of h has (ωh)²/4. */
  readonly share: number;
  /** Roughness does not count if it moves a body by less than this share of its size in a tick. */
  readonly ofSize: number;
}

/** For small systems: ωh = 1/8, which makes a period wrong by about a millionth. */
export const FINE: Strictness = { share: 0.004, ofSize: 1e-9 };
/** For many bodies that act on each other: ωh = 1/2 for their fastest swing, whose period is then wrong by 0.02%. */
export const BROAD: Strictness = { share: 0.07, ofSize: 1e-4 };
/** Nor if it changes the speed by less than this share of it. */
const OF_SPEED = 1e-6;

/** The greatest acceleration of the stages. A constant force may be carried by the ground, so that counts only if it lessens it. */
function scaleOf(trial: number, numbers: Float64Array, reach: number): number {
  let own = 0;
  let net = 0;
  for (let stage = 0; stage < 4; stage++) {
    const x = numbers[trial + Trial.stagesX + stage];
    const y = numbers[trial + Trial.stagesY + stage];
    const turning = Math.abs(numbers[trial + Trial.stagesSpin + stage]) * reach;
    own = Math.max(own, Math.abs(x), Math.abs(y), turning);
    net = Math.max(
      net,
      Math.abs(x + numbers[trial + Trial.baseX]),
      Math.abs(y + numbers[trial + Trial.baseY]),
      turning,
    );
  }
  return Math.min(own, net);
}

export function accelerationScale(slot: number, numbers: Float64Array, records: Float64Array): number {
  return scaleOf(slot * Trial.size, numbers, records[offsetOf(slot) + Field.size]);
}

const changeOf = (stages: Float64Array, at: number): number => Math.abs(stages[at + 3] - stages[at]);

/** `scale` is the acceleration that roughness is held against. */
export function testBody(
  errorTest: ErrorTest,
  slot: number,
  scale: number,
  span: number,
  { share, ofSize }: Strictness,
  numbers: Float64Array,
  records: Float64Array,
): void {
  const trial = slot * Trial.size;
  const at = offsetOf(slot);
  const size = records[at + Field.size];
  const speed = Math.abs(records[at + Field.vx]) + Math.abs(records[at + Field.vy]);
  const negligible = (ofSize * size) / (span * span) + (OF_SPEED * speed) / span;
  // A swing that passes its middle halfway through the tick has stages on a straight line, however long the tick is.
  const change = Math.max(changeOf(numbers, trial + Trial.stagesX), changeOf(numbers, trial + Trial.stagesY));
  const swingsFar = 4 * change > scale && change * span > 16 * share * speed;
  const tolerance = swingsFar ? negligible : negligible + share * scale;
  errorTest.add(numbers, trial + Trial.stagesX, tolerance);
  errorTest.add(numbers, trial + Trial.stagesY, tolerance);
  errorTest.add(numbers, trial + Trial.stagesSpin, tolerance / size);
}
