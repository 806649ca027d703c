// What a learner is told: its observation, its reward, and whether it has ended.
import { Fault } from '../common/fault.ts';
import type { AorObject, ObjectType } from '../entities/object.ts';

/** The methods are made from the attributes of its `Learner`. */
export interface Learner extends AorObject {
  $observe(): unknown;
  $reward(): unknown;
  $done(): unknown;
}

export interface Feedback {
  readonly id: number;
  readonly type: ObjectType;
  readonly observation: number[];
  readonly reward: number;
  readonly terminated: boolean;
  readonly truncated: boolean;
}

/** NaN or an infinity would spoil a training in silence. */
function finiteIn(attribute: 'observe' | 'reward', learner: Learner, value: unknown, index?: number): number {
  if (typeof value === 'boolean' || Number.isFinite(value)) return Number(value);
  const found = Array.isArray(value) ? 'a list' : typeof value === 'string' ? `the text "${value}"` : String(value);
  const what = index === undefined ? 'The reward' : `Item ${index + 1} of the observation`;
  throw new Fault('wrong-value', `${what} of ${learner.toString()} must be a finite number, but is ${found}`, {
    place: learner.$type.learner?.places[attribute],
    hint:
      Array.isArray(value) && index !== undefined
        ? 'Spread a list into it, as in [...this.lidar, this.speed].'
        : undefined,
  });
}

export const rewardOf = (learner: Learner): number => finiteIn('reward', learner, learner.$reward());

/** `lengths` has that of each type's first observation, which all later ones must have. */
export function observationOf(learner: Learner, lengths: Map<ObjectType, number>): number[] {
  const [seen, type] = [learner.$observe(), learner.$type];
  const items: unknown[] = Array.isArray(seen) ? seen : ArrayBuffer.isView(seen) ? [...(seen as Float64Array)] : [seen];
  const length = lengths.get(type);
  if (length === undefined) lengths.set(type, items.length);
  else if (length !== items.length) {
    const message = `Observations of a ${type.name} had ${length} items, and this one has ${items.length}`;
    throw new Fault('wrong-value', message, {
      place: type.learner?.places.observe,
      hint: 'Fill up a list that may be short.',
    });
  }
  const observation = new Array<number>(items.length);
  for (let index = 0; index < items.length; index++)
    observation[index] = finiteIn('observe', learner, items[index], index);
  return observation;
}
