// Where new bodies go: random positions, and the limit of objects on a cell, which holds only in the initial state.
import type { CellTest, Grid } from './grid.ts';
import type { PhysicalObject } from './physical-object.ts';
import type { Run } from './run.ts';
import { writeTrait } from './traits.ts';

export interface PlacementRules {
  /** The element states a position, or asks for a random one, and does not waive the limit. */
  readonly isConstrained?: boolean;
  readonly isRandom?: boolean;
}

/** On a grid a body is one cell large, whatever it states. */
const SIDES = ['width', 'height'] as const;
const ANYWHERE: CellTest = { isFree: () => true };

export class Placement implements CellTest {
  private readonly run: Run;
  /** By cell; null without a limit. */
  private occupancy: Uint32Array | null = null;

  constructor(run: Run) {
    this.run = run;
  }

  /** Null once the object has its position; else why it cannot have one. */
  place(object: PhysicalObject, { isConstrained, isRandom }: PlacementRules): string | null {
    const { grid, step, spaceModel } = this.run;
    const state = object.$state;
    if (grid === null) {
      if (isRandom) this.scatter(object);
      return null;
    }
    if (state.traits !== state.type.traits) for (const side of SIDES) writeTrait(state, side, 1);
    // In a single row, x says it all.
    if (spaceModel.yMax === 1 && state.y === 0) state.y = spaceModel.origin;
    const isLimited = isConstrained === true && step === 0;
    if (isRandom) {
      const index = grid.randomIndex(isLimited ? this : ANYWHERE);
      if (index < 0) return 'every cell is full';
      object.$moveTo(grid.xAt(index), grid.yAt(index));
    }
    return isLimited ? this.occupy(grid, state.x, state.y) : null;
  }

  private occupy(grid: Grid, x: number, y: number): string | null {
    const index = grid.indexOf(x, y);
    if (index < 0) return 'it lies outside the grid';
    if (!this.isFree(index)) return `cell ${x}, ${y} is full`;
    if (this.occupancy) this.occupancy[index]++;
    return null;
  }

  isFree(index: number): boolean {
    const { definition, spaceModel } = this.run;
    const { maxOccupancy } = definition.space;
    if (maxOccupancy === Infinity) return true;
    this.occupancy ??= new Uint32Array(spaceModel.xMax * spaceModel.yMax);
    return this.occupancy[index] < maxOccupancy;
  }

  private scatter(object: PhysicalObject): void {
    const { random, spaceModel, definition } = this.run;
    const { kind, origin, xMax, yMax, zMax } = spaceModel;
    const draw = (length: number, isCounted = definition.space.isDiscrete): number =>
      isCounted ? origin + random.uniformInt(length - 1) : random.uniform(length);
    object.$moveTo(draw(xMax), kind === 'lanes' ? draw(yMax, true) : draw(yMax));
    if (kind === 'volume') writeTrait(object.$state, 'z', draw(zMax));
  }
}
