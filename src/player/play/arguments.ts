// From what a person has typed, chosen or clicked to the parameters of an action rule.
import type { SettingValue } from '../../aor/api/values.ts';
import { plainValue } from '../../aor/entities/records.ts';
import type { ActionArguments } from '../../aor/input/user-state.ts';
import type { Run } from '../../aor/run.ts';
import type { Argument, ClickTrigger, Parameter } from '../../scenario/user-interface/presentation-types.ts';
import { valueOf } from '../../view/maps.ts';
import type { Target } from './host.ts';

export const isNumeric = (parameter?: Parameter): boolean =>
  parameter?.type === 'Integer' || parameter?.type === 'Float';

function convert(value: unknown, parameter: Parameter): SettingValue | null {
  const { type, literals } = parameter;
  const text =
    typeof value === 'string' ? value : typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';
  const number = text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : null;
  if (isNumeric(parameter)) return type === 'Integer' ? Math.trunc(number ?? 0) : (number ?? 0);
  if (type === 'Boolean') return /^(true|1)$/i.test(text);
  if (literals) return literals.find((literal) => text === literal || text === `${type}.${literal}`) ?? null;
  return type === 'String' ? text : (number ?? text);
}

/** Every parameter gets a value of its type, given or not. */
export function argumentsFor(parameters: readonly Parameter[], given: ReadonlyMap<string, unknown>): ActionArguments {
  const entries = parameters.map((parameter) => {
    const value = given.get(parameter.name);
    const items = Array.isArray(value) ? value.flatMap((item) => convert(item, parameter) ?? []) : null;
    return [parameter.name, items ?? convert(value, parameter)];
  });
  return Object.fromEntries(entries) as ActionArguments;
}

/** On a grid, a click is at the cell that it falls in. */
function placeOf({ space: { grid } }: Run, { x, y }: Target): { x: number; y: number } {
  return grid ? { x: Math.round(x), y: Math.round(y) } : { x, y };
}

export function isHit(run: Run, trigger: ClickTrigger, target: Target): boolean {
  const { targetType, targetObjectIdRef, targetObjectName, targetX, targetY } = trigger;
  const { object } = target;
  const { x, y } = placeOf(run, target);
  const { xMax, yMax, kind } = run.spaceModel;
  const isInside = run.space.grid
    ? run.space.grid.indexOf(x, y) >= 0
    : kind !== 'plane' || (x >= 0 && x <= xMax && y >= 0 && y <= yMax);
  const isSpace = targetType === undefined || targetType === '2D-Space' || targetType === 'GridCell';
  const wishes = [
    [targetObjectIdRef, object?.$id],
    [targetObjectName, object?.$name],
    [targetX, Math.round(x)],
    [targetY, Math.round(y)],
  ];
  const isOfType = isSpace ? isInside : object?.$type.lineage.includes(targetType) === true;
  return isOfType && wishes.every(([wanted, found]) => wanted === undefined || wanted === found);
}

export function slotValue(run: Run, { value, take }: Argument, trigger?: ClickTrigger, target?: Target): unknown {
  if (take === undefined || target === undefined) return value;
  const place = placeOf(run, target);
  const isCell = trigger?.targetType === 'GridCell';
  const object = isCell ? null : target.object;
  if (take === 'x' || take === 'y') return place[take];
  if (take === 'type') return object?.$type.name ?? (run.space.grid ? 'GridCell' : '2D-Space');
  if (take === 'name' || take === 'id') return take === 'name' ? object?.$name : object?.$id;
  const holder = object ?? run.space.grid?.cell(place.x, place.y);
  return holder ? plainValue(valueOf(holder, take.property)) : undefined;
}
