// What code may give as the centre and the radius of a search.
import { Fault } from '../common/fault.ts';
import type { Located } from '../common/space-model.ts';
import type { PhysicalState } from '../entities/physical-state.ts';

/** An object, or a point. */
export interface Centre extends Located {
  readonly $state?: PhysicalState | null;
}

// Faults are made in functions of their own, which keeps the checks small enough to be inlined.
function refusePosition(): never {
  throw new Fault('wrong-value', 'Expected an object with a position, or { x, y }');
}

function refuseRadius(radius: number): never {
  throw new Fault('wrong-value', `A radius must be at least 0, but is ${radius}`);
}

export function demandPosition(x: number, y: number): void {
  if (!Number.isFinite(x + y)) refusePosition();
}

export function demandSearch(x: number, y: number, radius: number): void {
  demandPosition(x, y);
  if (!(radius >= 0)) refuseRadius(radius);
}
