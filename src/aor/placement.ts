// Where new bodies go: random positions, and the limit of objects on a cell, which holds only in the initial state.
import type { Cell } from './grid.ts';
import type { PhysicalObject } from './physical-object.ts';
import type { Run } from './run.ts';
import { writeTrait } from './traits.ts';

export interface PlacementRules {
  /** The element states a position, or asks for a random one, and does not waive the limit. */
  readonly isConstrained?: boolean;
  readonly isRandom?: boolean;
}

export class Placement {
  private readonly run: Run;
  private readonly occupancy = new Map<Cell, number>();

  constructor(run: Run) {
    this.run = run;
  }

  /** Null once the object has its position; else why it cannot have one. */
  place(object: PhysicalObject, { isConstrained, isRandom }: PlacementRules): string | null {
    const { grid, step, definition } = this.run;
    if (grid === null) {
      if (isRandom) this.scatter(object);
      return null;
    }
    for (const side of ['width', 'height'] as const) writeTrait(object.$state, side, 1);
    const isLimited = isConstrained === true && step === 0;
    const hasRoom = (cell: Cell): boolean =>
      !isLimited || (this.occupancy.get(cell) ?? 0) < definition.space.maxOccupancy;
    const cell = isRandom ? grid.randomCell(hasRoom) : grid.cell(object.$state.x, object.$state.y);
    if (cell && isRandom) object.$moveTo(cell.$x, cell.$y);
    if (!isLimited) return null;
    if (cell === null) return isRandom ? 'every cell is full' : 'it lies outside the grid';
    if (!hasRoom(cell)) return `cell ${cell.$x}, ${cell.$y} is full`;
    this.occupancy.set(cell, (this.occupancy.get(cell) ?? 0) + 1);
    return null;
  }

  private scatter(object: PhysicalObject): void {
    const { random, spaceModel } = this.run;
    const { kind, origin, xMax, yMax, zMax } = spaceModel;
    const x = random.uniform(xMax);
    object.$moveTo(x, kind === 'lanes' ? origin + random.uniformInt(yMax - 1) : random.uniform(yMax));
    if (kind === 'volume') writeTrait(object.$state, 'z', random.uniform(zMax));
  }
}
