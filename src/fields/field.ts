// What code knows as `Field.name`: a concentration over a plane or a grid.
import { Fault, locate } from '../aor/common/fault.ts';
import type { Located } from '../aor/common/space-model.ts';
import { clamp } from '../aor/entities/entity.ts';
import { finite, notNegative } from '../aor/entities/traits.ts';
import type { ModuleHost } from '../aor/modules.ts';
import { Area, demandPlace } from '../outlines/area.ts';
import { WatchedBodies, ofTypes } from '../outlines/watched-bodies.ts';
import { Diffusion } from './diffusion.ts';
import { Lattice, Side } from './lattice.ts';

export interface FieldDefinition {
  readonly name: string;
  readonly place: number;
  readonly color?: string;
  readonly blockedBy?: readonly string[];
  /** Evaluated once. */
  readonly cellSize: () => number;
  readonly initialValue?: (x: number, y: number) => number;
  /** Evaluated in every step. */
  readonly diffusion: () => number;
  readonly decay: () => number;
}

/** The four centres around a place, from the lower left one on, and their weights, which add up to 1. */
const stencil = { column: 0, row: 0, weights: new Float64Array(4) };
const columnAt = (corner: number): number => stencil.column + (corner & 1);
const rowAt = (corner: number): number => stencil.row + (corner >> 1);

/** The members with a `$` are for the module and the view. */
export class Field {
  readonly $definition: FieldDefinition;
  /** By cell, once `$lattice` has been called. */
  $values = new Float64Array(0) as Float64Array;
  $cellSize = 0;
  private readonly host: ModuleHost;
  private readonly walls: WatchedBodies | null;
  private readonly diffusion = new Diffusion();
  private lattice: Lattice | null = null;

  constructor(host: ModuleHost, definition: FieldDefinition) {
    this.host = host;
    this.$definition = definition;
    this.walls = definition.blockedBy?.length ? new WatchedBodies(host, ofTypes(host, definition.blockedBy)) : null;
  }

  get total(): number {
    const { cellWidth, cellHeight } = this.$lattice();
    const values = this.$values;
    let sum = 0;
    for (let cell = 0; cell < values.length; cell++) sum += values[cell];
    return sum * cellWidth * cellHeight;
  }

  get max(): number {
    this.$lattice();
    const values = this.$values;
    let most = 0;
    for (let cell = 0; cell < values.length; cell++) if (values[cell] > most) most = values[cell];
    return most;
  }

  at(place: Located): number {
    const lattice = this.surround(place);
    let value = 0;
    for (let corner = 0; corner < 4; corner++)
      value += stencil.weights[corner] * this.$values[lattice.cell(columnAt(corner), rowAt(corner))];
    return value;
  }

  gradient(place: Located): Located {
    const lattice = this.surround(place);
    let [x, y] = [0, 0];
    for (let corner = 0; corner < 4; corner++) {
      const cell = lattice.cell(columnAt(corner), rowAt(corner));
      x += stencil.weights[corner] * this.rise(lattice, cell, 1, 0);
      y += stencil.weights[corner] * this.rise(lattice, cell, 0, 1);
    }
    return { x: x / lattice.cellWidth, y: y / lattice.cellHeight };
  }

  /** A negative amount takes at most what the cell has. */
  add(place: Located, amount: number): void {
    const lattice = this.surround(place);
    const cell = nearestCell(lattice);
    const rise = finite(amount, 'The amount') / (lattice.cellWidth * lattice.cellHeight);
    this.$values[cell] = Math.max(0, this.$values[cell] + rise);
  }

  set(place: Located, value: number): void {
    const cell = nearestCell(this.surround(place));
    this.$values[cell] = notNegative(value, 'The value of a field');
  }

  /** The cells are made at first use, so that the initial state can use them, and their values can use its objects. */
  $lattice(): Lattice {
    const lattice = this.lattice ?? this.located(() => this.start());
    if (this.walls !== null) lattice.setWalls(this.walls.pieces());
    return lattice;
  }

  $advance(): void {
    const [{ dt }, { diffusion, decay }] = [this.host.clock, this.$definition];
    const lattice = this.$lattice();
    const rates = this.located(() => [notNegative(diffusion(), 'diffusion'), notNegative(decay(), 'decay')]);
    this.$values = this.diffusion.advance(lattice, this.$values, rates[0] * dt, rates[1] * dt);
  }

  $load(cellSize: number, values: Float64Array): void {
    this.lattice = new Lattice(new Area(this.host.spaceModel), cellSize);
    [this.$cellSize, this.$values] = [cellSize, values];
  }

  private start(): Lattice {
    const { cellSize, initialValue } = this.$definition;
    const size = finite(cellSize(), 'cellSize');
    if (size <= 0) throw new Fault('wrong-value', `cellSize must be above 0, but is ${size}`);
    const lattice = (this.lattice = new Lattice(new Area(this.host.spaceModel), size));
    this.$cellSize = size;
    const values = (this.$values = new Float64Array(lattice.closed.length));
    for (let cell = 0; initialValue && cell < values.length; cell++) {
      const [x, y] = [lattice.centreX(cell % lattice.columns), lattice.centreY(Math.floor(cell / lattice.columns))];
      values[cell] = notNegative(initialValue(x, y), 'initialValue');
    }
    return lattice;
  }

  private located<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw locate(error, this.$definition.place);
    }
  }

  /** Sets the stencil. A place outside the space counts as the nearest one inside. */
  private surround(place: Located): Lattice {
    demandPlace(place);
    const lattice = this.$lattice();
    const { area } = lattice;
    const x = clamp(area.wrapX(place.x), area.left, area.right);
    const y = clamp(area.wrapY(place.y), area.bottom, area.top);
    const [across, up] = [lattice.across(x) - 0.5, lattice.up(y) - 0.5];
    const right = across - (stencil.column = Math.floor(across));
    const above = up - (stencil.row = Math.floor(up));
    for (let corner = 0; corner < 4; corner++)
      stencil.weights[corner] = (corner & 1 ? right : 1 - right) * (corner & 2 ? above : 1 - above);
    if (lattice.closed[lattice.cell(Math.round(across), Math.round(up))] & Side.isNearWall) dropHidden(lattice, x, y);
    return lattice;
  }

  /** The change from cell to cell in one direction, by the neighbours that are open to it. */
  private rise(lattice: Lattice, cell: number, across: 0 | 1, up: 0 | 1): number {
    const [column, row, closed] = [cell % lattice.columns, Math.floor(cell / lattice.columns), lattice.closed[cell]];
    const back = closed & (across ? Side.left : Side.below) ? 0 : 1;
    const on = closed & (across ? Side.right : Side.above) ? 0 : 1;
    const from = this.$values[lattice.cell(column - back * across, row - back * up)];
    return (this.$values[lattice.cell(column + on * across, row + on * up)] - from) / (back + on || 1);
  }
}

/** Takes the centres behind a wall out of the stencil, unless all are. */
function dropHidden(lattice: Lattice, x: number, y: number): void {
  const seen = stencil.weights.map((weight, corner) =>
    lattice.sees(x, y, columnAt(corner), rowAt(corner)) ? weight : 0,
  );
  const sum = seen[0] + seen[1] + seen[2] + seen[3];
  if (sum > 0) stencil.weights.set(seen.map((weight) => weight / sum));
}

/** Of the stencil. A place on the side of two cells belongs to the later one. */
function nearestCell(lattice: Lattice): number {
  let best = 0;
  for (let corner = 1; corner < 4; corner++) if (stencil.weights[corner] >= stencil.weights[best]) best = corner;
  return lattice.cell(columnAt(best), rowAt(best));
}
