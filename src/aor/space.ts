// What code knows as `Space`: distances and neighbours, across the seam of a torus too.
import { cosDeg, shortWay, sinDeg, wrap } from '../math/angles.ts';
import { Fault } from './fault.ts';
import type { Cell, Grid } from './grid.ts';
import { Locator, Scan } from './locator.ts';
import type { Sighting, SpaceModel } from './modules.ts';
import type { AorObject } from './object.ts';
import type { PhysicalObject } from './physical-object.ts';
import { Changed, type PhysicalState } from './physical-state.ts';
import type { Run } from './run.ts';

interface Located {
  readonly x: number;
  readonly y: number;
  readonly $state?: PhysicalState | null;
}

/** So many bodies are quicker to go through than to search. */
const FEW = 12;

// Faults are made in functions of their own, which keeps the checks small enough to be inlined.
function refusePosition(): never {
  throw new Fault('wrong-value', 'Expected an object with a position, or { x, y }');
}

function refuseRadius(radius: number): never {
  throw new Fault('wrong-value', `A radius must be at least 0, but is ${radius}`);
}

function refuseWithoutGrid(): never {
  throw new Fault('no-grid', 'This needs a grid', { hint: 'Declare a <TwoDimensionalGrid> in <SpaceModel>.' });
}

function demandPosition(x: number, y: number): void {
  if (!Number.isFinite(x + y)) refusePosition();
}

function demandSearch(x: number, y: number, radius: number): void {
  demandPosition(x, y);
  if (!(radius >= 0)) refuseRadius(radius);
}

export class Space {
  /** The bodies that have come or changed their shapes since the last ray was cast; null before the first. */
  reshaped: Set<PhysicalState> | null = null;
  private readonly run: Run;
  private readonly model: SpaceModel;
  /** Infinite along an axis that does not wrap. */
  private periodX = Infinity;
  private periodY = Infinity;
  /** The least coordinate. */
  private readonly origin: number;
  private readonly locator: Locator;

  constructor(run: Run, model: SpaceModel) {
    this.run = run;
    this.model = model;
    this.locator = new Locator(model, run.population);
    this.origin = model.kind === 'grid' ? model.origin : 0;
  }

  /** The model has been given its size. */
  noteSize(): void {
    const { geometry, kind, xMax, yMax } = this.model;
    if (geometry !== 'Toroidal' || kind === 'none') return;
    this.periodX = xMax;
    if (kind !== 'lanes') this.periodY = yMax;
  }

  get xMax(): number {
    return this.model.xMax;
  }

  get yMax(): number {
    return this.model.yMax;
  }

  dx(from: Located, to: Located): number {
    return shortWay(to.x - from.x, this.periodX);
  }

  dy(from: Located, to: Located): number {
    return shortWay(to.y - from.y, this.periodY);
  }

  /** Between centres, in a straight line; on lanes, along them. */
  distance(from: Located, to: Located): number {
    const dx = this.dx(from, to);
    const dy = this.model.kind === 'lanes' ? 0 : this.dy(from, to);
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** The objects whose centres are within `radius`, edge included. `centre` is left out. */
  near(centre: Located, radius: number, typeName?: string): PhysicalObject[] {
    return this.locator.list(this.search(centre, radius, typeName));
  }

  /** What `near` is compiled to at the head of a loop. */
  scan(centre: Located, radius: number, typeName?: string): Scan {
    return new Scan(this.locator, this.search(centre, radius, typeName));
  }

  /** What `near(...).length` is compiled to. */
  count(centre: Located, radius: number, typeName = 'Physical'): number {
    const { x, y } = centre;
    demandSearch(x, y, radius);
    return this.locator.count(x, y, radius, typeName, centre.$state ?? null);
  }

  /** What `near` is compiled to where only tallies are taken of its list, which may not be reached: its faults. */
  vet({ x, y }: Located, radius: number): void {
    demandSearch(x, y, radius);
  }

  /** How many of those that `near` would give have this value of a mirrored property. Code is compiled to it. */
  tally(name: string, value: unknown, centre: Located, radius: number, typeName = 'Physical'): number {
    const { x, y, $state: body = null } = centre;
    const isBody = body !== null && body.x === x && body.y === y;
    const count = isBody ? this.locator.tallyAlike(body.locatorSlot, name, value, radius, typeName) : -1;
    if (count >= 0) return count;
    demandSearch(x, y, radius);
    return this.locator.tally(name, value, x, y, radius, typeName, body);
  }

  /** Of several equally near, the one created first. */
  nearest(centre: Located, typeName = 'Physical'): PhysicalObject | null {
    const { population } = this.run;
    const kin = population.count(typeName);
    if (kin <= FEW) return this.nearestOf(centre, population.ofType(typeName));
    const widest = this.model.xMax + this.model.yMax;
    for (let radius = widest / Math.sqrt(kin) / 2; ; radius = radius < widest ? 2 * radius : Infinity) {
      const best = this.locator.nearestFound(this.search(centre, radius, typeName), centre.x, centre.y);
      // On a grid the search covers a square, whose corners are farther off than what may lie just outside it.
      if (radius === Infinity || (best !== null && this.distance(centre, best) <= radius)) return best;
    }
  }

  /** Wrapped on a torus; null outside any other grid. */
  cell(x: number, y: number): Cell | null {
    return this.demandGrid().wrappedCell(x, y);
  }

  /** Column by column. */
  cells(): Cell[] {
    return this.demandGrid().region().slice();
  }

  /** The objects on a cell, in creation order. */
  at(x: number, y: number, typeName = 'Physical'): PhysicalObject[] {
    const index = this.demandGrid().indexOfCell(x, y);
    if (index < 0) demandPosition(x, y);
    return this.locator.listAt(index, x, y, typeName);
  }

  /** Null if every cell is taken. */
  randomEmptyCell(): Cell | null {
    const grid = this.demandGrid();
    const index = grid.randomIndex(this.locator.vacancy(grid));
    return index < 0 ? null : grid.cellAt(index);
  }

  wrapX(x: number): number {
    return this.periodX < Infinity ? this.origin + wrap(x - this.origin, this.periodX) : x;
  }

  wrapY(y: number): number {
    return this.periodY < Infinity ? this.origin + wrap(y - this.origin, this.periodY) : y;
  }

  /** Describes where `other`'s centre lies for `agent`. */
  sightCentre(agent: PhysicalState, other: PhysicalState, result: Sighting): void {
    const [dx, dy] = [this.dx(agent, other), this.dy(agent, other)];
    const viewDeg = agent.rotZ + agent.traits.perceptionDirectionDeg;
    const [cos, sin] = [cosDeg(viewDeg), sinDeg(viewDeg)];
    result.dx = dx;
    result.dy = dy;
    result.distance = this.distance(agent, other);
    result.ahead = dx * cos + dy * sin;
    result.left = dy * cos - dx * sin;
  }

  noteShape(body: PhysicalState): void {
    this.reshaped?.add(body);
  }

  noteBirth(body: PhysicalState): void {
    this.noteShape(body);
    this.locator.noteBirth(body);
  }

  noteDeath(body: PhysicalState): void {
    this.reshaped?.delete(body);
    this.locator.noteDeath(body);
  }

  move(body: PhysicalState, x: number, y: number): void {
    body.x = x > this.origin && x < this.periodX ? x : this.wrapX(x);
    body.y = y > this.origin && y < this.periodY ? y : this.wrapY(y);
    if (body.type.hasBounds === true) body.owner.$clamp();
    this.noteMove(body);
  }

  /** A rule has written the body's position. */
  noteMove(body: PhysicalState): void {
    body.changed |= Changed.position;
    this.locator.noteMove(body);
  }

  /** A rule has written a mirrored property. */
  noteWrite(body: PhysicalState, name: string, value: unknown): void {
    if (body.locatorSlot > 0) this.locator.noteWrite(body.locatorSlot, name, value);
  }

  /** The physics has moved any number of bodies. */
  forgetPositions(): void {
    this.locator.forget();
  }

  private search(centre: Located, radius: number, typeName = 'Physical'): number {
    const { x, y } = centre;
    demandSearch(x, y, radius);
    return this.locator.search(x, y, radius, typeName, centre.$state ?? null);
  }

  private nearestOf(centre: Located, candidates: readonly AorObject[]): PhysicalObject | null {
    demandPosition(centre.x, centre.y);
    let best: PhysicalState | null = null;
    let least = Infinity;
    for (const { $state: body } of candidates) {
      if (body === null || body === centre.$state) continue;
      const distance = this.distance(centre, body);
      if (distance > least || (distance === least && best !== null && best.serial < body.serial)) continue;
      best = body;
      least = distance;
    }
    return best?.owner ?? null;
  }

  private demandGrid(): Grid {
    return this.run.grid ?? refuseWithoutGrid();
  }
}
