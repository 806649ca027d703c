// Where new bodies go: random and free positions, and the limit of objects on a cell, which holds only in the initial state.
import type { Random } from '../../math/random.ts';
import { FreeCells, type CellTest } from '../../spatial/free-cells.ts';
import { Fault } from '../common/fault.ts';
import type { Warnings } from '../common/warnings.ts';
import { clamp } from '../entities/entity.ts';
import type { PhysicalObject } from '../entities/physical-object.ts';
import { isGround, isMovable, isSolid, type PhysicalState } from '../entities/physical-state.ts';
import type { Population } from '../entities/population.ts';
import { numbers, writeTrait } from '../entities/traits.ts';
import type { Grid } from './grid.ts';
import type { SpaceDefinition } from './space-definition.ts';
import type { Space } from './space.ts';

export interface PlacementRules {
  /** The element states a position, or asks for a random one, and does not waive the limit. */
  readonly isConstrained?: boolean;
  readonly isRandom?: boolean;
  /** Bounds a random position: x0, y0, x1 and y1, as code has given them. */
  readonly region?: unknown;
}

/** The least and the greatest x, then the same of y, within the space. Absent for all of the space. */
type Region = readonly (readonly [least: number, most: number])[] | undefined;

/** Knows the shapes of the bodies in a space where they collide. */
export interface FreePlaces {
  /** Whether the body may start where it is. */
  isFree(body: PhysicalState): boolean;
  /** The bodies that `obstacle` would collide with, and whose centres lie inside it. */
  bodiesInside(obstacle: PhysicalState): PhysicalState[];
}

/** Draws for one free place: enough to find a nook among a few bodies, and few enough to give up soon on a full crowd. */
const MOST_DRAWS = 100_000;
const MOST_DRAWS_IN_CROWD = 2000;
const CROWD_WORK = 1e7;

const ANYWHERE: CellTest = { isFree: () => true };

/** On a grid a body is one cell large, whatever it states. */
function makeCellSized(body: PhysicalState): void {
  writeTrait(body, 'width', 1);
  writeTrait(body, 'height', 1);
}

/** A body with neither a size nor a position, such as one that only runs rules, is meant to be nowhere. */
const mayBeBuried = ({ traits, x, y }: PhysicalState): boolean =>
  isSolid(traits) && isMovable(traits) && (x !== 0 || y !== 0 || traits.width > 0);

/** As a wheel is to its mount. */
const areJoined = (a: PhysicalState, b: PhysicalState): boolean =>
  [...(a.connectors ?? [])].some((connector) => b.connectors?.has(connector));

export class Placement implements CellTest {
  private readonly space: Space;
  private readonly definition: SpaceDefinition;
  private readonly population: Population;
  private readonly random: Random;
  /** Absent where a random position may be any. */
  private readonly createFreePlaces: (() => FreePlaces) | undefined;
  /** Until the initial state stands. */
  private isInitial = true;
  /** By cell; null without a limit. */
  private occupancy: Uint32Array | null = null;
  private free: FreeCells | null = null;
  private freePlaces: FreePlaces | undefined;
  /** The initial bodies that have been given a free place, and how many of them came before one that has its own. */
  private scattered: { readonly body: PhysicalState; readonly region: Region; x: number; y: number }[] = [];
  private unsettled = 0;

  constructor(space: Space, population: Population, random: Random, createFreePlaces?: () => FreePlaces) {
    this.space = space;
    this.definition = space.definition;
    this.population = population;
    this.random = random;
    this.createFreePlaces = createFreePlaces;
  }

  /** Null once the object has its position; else why it cannot have one. */
  place(object: PhysicalObject, rules: PlacementRules): string | null {
    const { grid } = this.space;
    if (grid !== null) this.fitToGrid(object.$state);
    else if (rules.isRandom) this.placeAtRandom(object, this.regionOf(rules.region));
    else this.unsettled = this.scattered.length;
    return grid !== null && (rules.isRandom || rules.isConstrained) ? this.placeOnGrid(grid, object, rules) : null;
  }

  /** Finds another place for each initial body on whose random place a later one, such as a wall, has been put. */
  settle(): void {
    for (const entry of this.scattered.slice(0, this.unsettled)) {
      const { body, region, x, y } = entry;
      const isUntouched = body.isAlive && body.x === x && body.y === y && !body.connectors?.size;
      if (!isUntouched || this.freePlaces?.isFree(body)) continue;
      this.findFreePlace(body, region, body.owner.$place);
      [entry.x, entry.y] = [body.x, body.y];
    }
    this.unsettled = 0;
  }

  /** Once the initial state stands, or a snapshot has taken its place. */
  finish(): void {
    this.settle();
    this.isInitial = false;
    this.scattered = [];
    this.occupancy = this.free = null;
  }

  /** Names each movable body that starts inside an immovable one. One with no size stays, and others may creep for seconds. */
  warnOfBuried(warnings: Pick<Warnings, 'warn'>): void {
    if (!this.createFreePlaces || this.space.model.kind === 'volume') return;
    const bodies = this.population.bodies();
    if (!bodies.some(mayBeBuried)) return;
    for (const obstacle of bodies.filter(({ traits }) => isSolid(traits) && !isMovable(traits))) {
      for (const body of (this.freePlaces ??= this.createFreePlaces()).bodiesInside(obstacle)) {
        if (!mayBeBuried(body) || areJoined(body, obstacle)) continue;
        const problem = `${body.owner.toString()} starts inside ${obstacle.owner.toString()}, which is solid and immovable`;
        const advice = 'State another x and y, or ask for a free place with hasRandomPosition="true"';
        warnings.warn(body.owner.$place, 'starts-inside', `${problem}. ${advice}`);
      }
    }
  }

  private fitToGrid(body: PhysicalState): void {
    const { yMax, origin } = this.space.model;
    if (body.traits !== body.type.traits) makeCellSized(body);
    // In a single row, x says it all.
    if (yMax === 1 && body.y === 0) body.y = origin;
  }

  private placeOnGrid(grid: Grid, object: PhysicalObject, rules: PlacementRules): string | null {
    const isLimited = rules.isConstrained === true && this.isInitial;
    if (rules.isRandom) {
      const index = this.randomCell(grid, isLimited ? this : ANYWHERE, this.regionOf(rules.region));
      if (index < 0) return 'every cell is full';
      object.$moveTo(grid.xAt(index), grid.yAt(index));
    }
    return isLimited ? this.occupy(grid, object.$state.x, object.$state.y) : null;
  }

  private regionOf(stated: unknown): Region {
    if (stated === undefined) return undefined;
    const [x0, y0, x1, y1] = numbers(stated, 'region', 4);
    const { kind, origin, xMax, yMax } = this.space.model;
    const span = (from: number, to: number, length: number, isCounted: boolean): [number, number] => {
      const [least, most] = [Math.min(from, to), Math.max(from, to)];
      if (!isCounted) return [Math.max(0, least), Math.min(length, most)];
      return [Math.max(origin, Math.ceil(least)), Math.min(origin + length - 1, Math.floor(most))];
    };
    const { isDiscrete } = this.definition;
    const region = [span(x0, x1, xMax, isDiscrete), span(y0, y1, yMax, isDiscrete || kind === 'lanes')];
    if (region.every(([least, most]) => least <= most)) return region;
    throw new Fault('wrong-value', `The region ${x0} ${y0} ${x1} ${y1} has no place inside the space`);
  }

  /** -1 if no cell passes the test. */
  private randomCell(grid: Grid, test: CellTest, region: Region): number {
    if (!region) return grid.randomIndex(test, this.random);
    const [[left, right], [bottom, top]] = region;
    const columns = right - left + 1;
    const count = columns * (top - bottom + 1);
    const cellAt = (at: number): number => grid.indexOf(left + (at % columns), bottom + Math.floor(at / columns));
    // As many draws as cells seldom miss a free one.
    for (let draw = 0; draw < count; draw++) {
      const index = cellAt(this.random.below(count));
      if (test.isFree(index)) return index;
    }
    const free = Array.from({ length: count }, (_, at) => cellAt(at)).filter((index) => test.isFree(index));
    return free.length > 0 ? free[this.random.below(free.length)] : -1;
  }

  private placeAtRandom(object: PhysicalObject, region: Region): void {
    const body = object.$state;
    this.freePlaces ??= this.createFreePlaces?.();
    if (!this.freePlaces || isGround(body.traits.shape2D)) return this.scatter(object, region);
    this.findFreePlace(body, region);
    if (this.isInitial) this.scattered.push({ body, region, x: body.x, y: body.y });
  }

  private findFreePlace(body: PhysicalState, region: Region, place?: number): void {
    const draws = clamp(CROWD_WORK / this.population.size, MOST_DRAWS_IN_CROWD, MOST_DRAWS);
    for (let draw = 0; draw < draws; draw++) {
      this.scatter(body.owner, region);
      if (this.freePlaces?.isFree(body)) return;
    }
    const hint = 'Random places fill about half of a space. Make it larger or the bodies fewer, or state x and y.';
    throw new Fault('no-room', `No free place is left for ${body.owner.toString()}`, { hint, place });
  }

  private occupy(grid: Grid, x: number, y: number): string | null {
    const index = grid.indexOf(x, y);
    if (index < 0) return 'it lies outside the grid';
    if (!this.isFree(index)) return `cell ${x}, ${y} is full`;
    if (this.occupancy) this.occupancy[index]++;
    if (!this.isFree(index)) this.free?.change(index, -1);
    return null;
  }

  isFree(index: number): boolean {
    const { maxOccupancy } = this.definition;
    if (maxOccupancy === Infinity) return true;
    this.occupancy ??= new Uint32Array(this.space.model.xMax * this.space.model.yMax);
    return this.occupancy[index] < maxOccupancy;
  }

  freeCells(): FreeCells {
    const { xMax, yMax } = this.space.model;
    return (this.free ??= new FreeCells(this, xMax * yMax));
  }

  private scatter(object: PhysicalObject, region: Region): void {
    const { random, definition } = this;
    const { kind, origin, xMax, yMax, zMax } = this.space.model;
    const draw = (length: number, isCounted = definition.isDiscrete): number =>
      isCounted ? origin + random.uniformInt(length - 1) : random.uniform(length);
    const within = ([least, most]: readonly number[], isCounted: boolean): number =>
      least + (isCounted ? random.below(most - least + 1) : random.next() * (most - least));
    const { isDiscrete } = definition;
    if (region) object.$moveTo(within(region[0], isDiscrete), within(region[1], isDiscrete || kind === 'lanes'));
    else object.$moveTo(draw(xMax), kind === 'lanes' ? draw(yMax, true) : draw(yMax));
    if (kind === 'volume') writeTrait(object.$state, 'z', draw(zMax));
  }
}
