// What code knows as `Space`: distances and neighbours, across the seam of a torus too.
import { cosDeg, shortWay, sinDeg, wrap } from '../math/angles.ts';
import { Fault } from './fault.ts';
import type { Cell, Grid } from './grid.ts';
import type { Sighting, SpaceModel } from './modules.ts';
import type { PhysicalObject } from './physical-object.ts';
import { Changed, type PhysicalState } from './physical-state.ts';
import { PositionIndex } from './position-index.ts';
import type { Run } from './run.ts';

interface Located {
  readonly x: number;
  readonly y: number;
  readonly $state?: PhysicalState | null;
}

const bySerial = (a: PhysicalState, b: PhysicalState): number => a.serial - b.serial;

export class Space {
  private readonly run: Run;
  private readonly model: SpaceModel;
  private readonly wrapsX: boolean;
  private readonly wrapsY: boolean;
  /** The least coordinate. */
  private readonly origin: number;
  /** Built by the first query that needs it. */
  private index: PositionIndex | null = null;

  constructor(run: Run, model: SpaceModel) {
    this.run = run;
    this.model = model;
    this.wrapsX = model.geometry === 'Toroidal' && model.kind !== 'none';
    this.wrapsY = this.wrapsX && model.kind !== 'lanes';
    this.origin = model.kind === 'grid' ? model.origin : 0;
  }

  get xMax(): number {
    return this.model.xMax;
  }

  get yMax(): number {
    return this.model.yMax;
  }

  dx(from: Located, to: Located): number {
    return this.wrapsX ? shortWay(to.x - from.x, this.model.xMax) : to.x - from.x;
  }

  dy(from: Located, to: Located): number {
    return this.wrapsY ? shortWay(to.y - from.y, this.model.yMax) : to.y - from.y;
  }

  /** Between centres, in a straight line; on lanes, along them. */
  distance(from: Located, to: Located): number {
    const dx = this.dx(from, to);
    const dy = this.model.kind === 'lanes' ? 0 : this.dy(from, to);
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** The objects whose centres are within `radius`, edge included, in creation order. `centre` is left out. */
  near(centre: Located, radius: number, typeName?: string): PhysicalObject[] {
    return this.bodiesNear(centre, radius, typeName)
      .sort(bySerial)
      .map((body) => body.owner);
  }

  /** Of several equally near, the one created first. */
  nearest(centre: Located, typeName?: string): PhysicalObject | null {
    const { xMax, yMax } = this.model;
    const widest = xMax + yMax;
    const kin = typeName === undefined ? this.run.bodies().length : this.run.population.count(typeName);
    for (let radius = widest / Math.sqrt(kin + 1) / 2; ; radius = radius < widest ? 2 * radius : Infinity) {
      const found = this.bodiesNear(centre, radius, typeName).sort(bySerial);
      const distances = found.map((body) => this.distance(centre, body));
      const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
      // On a grid the search covers a square, whose corners are farther off than what may lie just outside it.
      if (least <= radius) return found[distances.indexOf(least)]?.owner ?? null;
    }
  }

  /** Wrapped on a torus; null outside any other grid. */
  cell(x: number, y: number): Cell | null {
    return this.demandGrid().cell(this.wrapX(x), this.wrapY(y));
  }

  /** Column by column. */
  cells(): Cell[] {
    return this.demandGrid().region();
  }

  /** The objects on a cell, in creation order. */
  at(x: number, y: number, typeName?: string): PhysicalObject[] {
    this.demandGrid();
    return this.near({ x, y }, 0, typeName);
  }

  /** Null if every cell is taken. */
  randomEmptyCell(): Cell | null {
    return this.demandGrid().randomCell((cell) => this.bodiesNear(cell, 0).length === 0);
  }

  wrapX(x: number): number {
    return this.wrapsX ? this.origin + wrap(x - this.origin, this.model.xMax) : x;
  }

  wrapY(y: number): number {
    return this.wrapsY ? this.origin + wrap(y - this.origin, this.model.yMax) : y;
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

  noteBirth(body: PhysicalState): void {
    this.index?.add(body);
    if (this.index?.isCrowded) this.index = null;
  }

  noteDeath(body: PhysicalState): void {
    this.index?.remove(body);
  }

  /** A rule has written the body's position. */
  noteMove(body: PhysicalState): void {
    body.changed |= Changed.position;
    if (this.index !== null && body.isAlive) this.index.refile(body);
  }

  /** The physics has moved any number of bodies. */
  forgetPositions(): void {
    this.index = null;
  }

  private bodiesNear(centre: Located, radius: number, typeName?: string): PhysicalState[] {
    const point = { x: centre.x, y: centre.y };
    if (!Number.isFinite(point.x + point.y))
      throw new Fault('wrong-value', 'Expected an object with a position, or { x, y }');
    if (!(radius >= 0)) throw new Fault('wrong-value', `A radius must be at least 0, but is ${radius}`);
    if (typeName !== undefined) this.run.population.demandType(typeName);
    const self = centre.$state;
    const isSquare = this.model.kind === 'grid';
    this.index ??= new PositionIndex(this.model, this.run.bodies());
    return this.index.search(point.x, point.y, radius, (body) => {
      const distance = isSquare
        ? Math.max(Math.abs(this.dx(point, body)), Math.abs(this.dy(point, body)))
        : this.distance(point, body);
      return distance <= radius && body !== self && (typeName === undefined || body.type.lineage.includes(typeName));
    });
  }

  private demandGrid(): Grid {
    if (this.run.grid) return this.run.grid;
    throw new Fault('no-grid', 'This needs a grid', { hint: 'Declare a <TwoDimensionalGrid> in <SpaceModel>.' });
  }
}
