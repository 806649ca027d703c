// One step of many copies with one learner each, with the actions and the results as tables of numbers.
import { SettingError } from '../common/fault.ts';
import type { Episodes } from './episodes.ts';
import type { Feedback } from './feedback.ts';

/** After the observation, a row of results has the reward, and a 1 or 0 each for terminated and truncated. */
const EXTRA_COLUMNS = 3;

function only<T>(learners: readonly T[]): T {
  if (learners.length === 1) return learners[0];
  throw new SettingError(`This needs exactly one learner, and the scenario has ${learners.length}. See ParallelEnv.`);
}

/** `table` has a row for each copy. That of a copy that has ended is unused. Moves nothing. */
export function acceptActions(copies: readonly Episodes[], table: Float64Array): void {
  const width = table.length / copies.length;
  if (!Number.isInteger(width))
    throw new SettingError(`${table.length} numbers do not make ${copies.length} actions of one length.`);
  const action: number[] = [];
  for (let copy = 0; copy < copies.length; copy++) {
    if (copies[copy].hasEnded) continue;
    for (let index = 0; index < width; index++) action[index] = table[copy * width + index];
    only(copies[copy].pending).accept(action);
  }
}

function writeRow({ observation, reward, terminated, truncated }: Feedback, table: Float64Array, start: number): void {
  let at = start;
  for (const item of observation) table[at++] = item;
  table[at] = reward;
  table[at + 1] = terminated ? 1 : 0;
  table[at + 2] = truncated ? 1 : 0;
}

/** After `acceptActions`. Gives a row for each copy, and resets those that had ended. `length` is that of an observation. */
export function stepAll(
  copies: readonly Episodes[],
  length: number,
  reset: (episodes: Episodes) => Feedback[],
): Float64Array {
  const width = length + EXTRA_COLUMNS;
  const table = new Float64Array(copies.length * width);
  for (let copy = 0; copy < copies.length; copy++) {
    const episodes = copies[copy];
    const feedback = only(episodes.hasEnded ? reset(episodes) : episodes.step());
    if (feedback.observation.length !== length)
      throw new SettingError(`Every copy must observe ${length} items, but a ${feedback.type.name} does not.`);
    writeRow(feedback, table, copy * width);
  }
  return table;
}
