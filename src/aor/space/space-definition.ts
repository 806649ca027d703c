// What the compiler says of a space, and the check of its size.
import type { SpaceSettings } from '../../math/space-settings.ts';
import { Fault } from '../common/fault.ts';
import type { EntityHost } from '../entities/entity.ts';
import type { Property } from '../entities/types.ts';
import type { Cell, CellHost } from './grid.ts';

export interface SpaceDefinition {
  readonly model: SpaceSettings;
  readonly place: number;
  /** Whether it is seen from the side. */
  readonly isLateral: boolean;
  /** Whether positions count cells, in any number of dimensions. */
  readonly isDiscrete: boolean;
  /** Evaluated once, after the globals. */
  readonly size: (run: EntityHost) => readonly [xMax: number, yMax: number, zMax: number];
  /** Evaluated in every step. */
  readonly gravity: (run: EntityHost) => number;
  readonly maxOccupancy: number;
  readonly cellProperties: readonly Property[];
  /** The fields of bodies that loops over neighbours read from columns. */
  readonly columnFields?: readonly string[];
  /** Absent unless it is a grid. */
  readonly buildCell?: (run: CellHost, x: number, y: number) => Cell;
}

/** Once the globals stand, which the size may read. */
export function sizeOf({ size, buildCell, model, place }: SpaceDefinition, host: EntityHost): readonly number[] {
  const [xMax, yMax, zMax] = size(host);
  const isSize = (length: number): boolean => (buildCell ? Number.isInteger(length) : length < Infinity) && length > 0;
  if (model.kind === 'none' || (isSize(xMax) && isSize(yMax))) return [xMax, yMax, zMax];
  const needed = buildCell ? 'whole numbers' : 'numbers';
  throw new Fault('wrong-value', `The size of the space must be ${needed} above 0, but is ${xMax} by ${yMax}`, {
    place,
  });
}
