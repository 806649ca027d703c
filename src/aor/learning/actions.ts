// What a learner may be told to do.
import type { Action } from '../api/simulation.ts';
import { SettingError } from '../common/fault.ts';
import type { ObjectType } from '../entities/object.ts';
import type { Property } from '../entities/types.ts';

/** One name of `act`. A Boolean or an enumeration is numbered from 0. */
export interface Control {
  readonly name: string;
  readonly field: string;
  readonly isChoice: boolean;
  readonly min: number;
  readonly max: number;
  readonly options?: readonly (string | boolean)[];
}

export function controlsOf({ learner, properties }: ObjectType): Control[] {
  return (learner?.act ?? []).map((name) => {
    const {
      field = name,
      type,
      min = 0,
      max = 0,
      literals,
    } = properties.find((each) => each.name === name) as Property;
    const options = type === 'Boolean' ? [false, true] : literals;
    return { name, field, isChoice: type !== 'Float', min, max: options ? options.length - 1 : max, options };
  });
}

/** Undefined if it is not allowed. A bound may have been rounded to 32 bits, as Gymnasium's are; the property clamps. */
function valueFor({ isChoice, min, max, options }: Control, given: unknown): unknown {
  if (typeof given !== 'number') return options?.find((option) => option === given);
  if (!isChoice)
    return given >= Math.min(min, Math.fround(min)) && given <= Math.max(max, Math.fround(max)) ? given : undefined;
  if (!Number.isInteger(given) || given < min || given > max) return undefined;
  return options ? options[given] : given;
}

function refuseShape(controls: readonly Control[], id: number, action: Action | undefined): never {
  const isList = typeof action === 'object' && action?.length !== undefined;
  const found = action === undefined ? 'missing' : isList ? `a list of ${action.length}` : 'no list';
  throw new SettingError(
    `The action of agent ${id} must be [${controls.map(({ name }) => name).join(', ')}], but is ${found}.`,
  );
}

function refuseValue({ name, isChoice, min, max, options }: Control, id: number, given: unknown): never {
  const allowed = `${isChoice ? 'a whole number' : 'a number'} from ${min} to ${max}${options ? ` (${options.join(', ')})` : ''}`;
  throw new SettingError(`In the action of agent ${id}, ${name} must be ${allowed}, but is ${String(given)}.`);
}

/** Puts the values of its properties into `values`. Throws a `SettingError`. */
export function readAction(
  controls: readonly Control[],
  id: number,
  action: Action | undefined,
  values: unknown[],
): void {
  if (typeof action !== 'object' || action?.length !== controls.length) refuseShape(controls, id, action);
  for (let index = 0; index < controls.length; index++)
    values[index] = valueFor(controls[index], action[index]) ?? refuseValue(controls[index], id, action[index]);
}
