// The positions and types of the bodies that searches ask about, in tables by slot. Slots rise with the order of creation.
import { shortWay } from '../math/angles.ts';
import { NONE, grown } from './buckets.ts';
import { fieldsOf } from './entity.ts';
import type { SpaceModel } from './modules.ts';
import type { PhysicalObject } from './physical-object.ts';
import type { PhysicalState } from './physical-state.ts';

/** Rounding could file a body that is still nearer to the far seam in the first strip. */
const INSIDE = 1 - 1e-12;

export class BodySlots {
  /** Never changed but by appending, so that a loop over a search can keep it. */
  owners: (PhysicalObject | null)[] = [null];
  /** x and y in turn. */
  positions = new Float64Array(0);
  /** One more than each body's type index, as masks of types are indexed; 0 once it has died. */
  typeKeys = new Int32Array(0);
  /** How many are not `isHome`. */
  strays = 0;
  private deaths = 0;
  /** Copies, by slot, of the properties that searches count by. */
  private mirrors: { readonly name: string; readonly values: unknown[] }[] = [];
  private readonly space: SpaceModel;
  private readonly isGrid: boolean;
  private readonly isLanes: boolean;
  private readonly wraps: boolean;

  constructor(space: SpaceModel) {
    this.space = space;
    this.isGrid = space.kind === 'grid';
    this.isLanes = space.kind === 'lanes';
    this.wraps = space.geometry === 'Toroidal' && space.kind !== 'none';
  }

  /** Slot 0, which is no body's, included. */
  get length(): number {
    return this.owners.length;
  }

  get capacity(): number {
    return this.typeKeys.length;
  }

  /** Whether most slots belong to the dead. */
  get isWasteful(): boolean {
    return 2 * this.deaths > this.owners.length + 256;
  }

  /** Starts again, with these. */
  deal(objects: readonly PhysicalObject[]): void {
    const owners = (this.owners = new Array<PhysicalObject | null>(objects.length + 1));
    owners[NONE] = null;
    this.mirrors = [];
    this.strays = this.deaths = 0;
    for (let index = 0; index < objects.length; index++)
      this.assign(index + 1, (owners[index + 1] = objects[index]).$state);
  }

  grow(capacity: number): void {
    this.positions = grown(this.positions, 2 * capacity);
    this.typeKeys = grown(this.typeKeys, capacity);
  }

  /** Returns its slot. */
  add(body: PhysicalState): number {
    const slot = this.owners.push(body.owner) - 1;
    this.assign(slot, body);
    for (const { name, values } of this.mirrors) values.push(fieldsOf(body.owner)[name]);
    return slot;
  }

  mirrorOf(name: string): readonly unknown[] {
    const { mirrors } = this;
    for (let index = 0; index < mirrors.length; index++) if (mirrors[index].name === name) return mirrors[index].values;
    return this.addMirror(name);
  }

  write(slot: number, name: string, value: unknown): void {
    for (const mirror of this.mirrors) if (mirror.name === name) mirror.values[slot] = value;
  }

  remove(slot: number): void {
    if (this.strays > 0) this.forgetStray(slot);
    this.typeKeys[slot] = NONE;
    this.deaths++;
  }

  move(slot: number, x: number, y: number): void {
    if (this.strays > 0) this.forgetStray(slot);
    this.store(slot, x, y);
  }

  /** Whether the quick searches can rely on a position: on a grid it is a cell, and on another torus it lies inside. */
  isHome(x: number, y: number): boolean {
    if (this.isGrid === true) return this.isCell(x, y);
    const { xMax, yMax } = this.space;
    return this.wraps === false || (x >= 0 && y >= 0 && x < INSIDE * xMax && y < INSIDE * yMax);
  }

  /** On a grid. */
  isCell(x: number, y: number): boolean {
    const { origin, xMax, yMax } = this.space;
    return (x | 0) === x && (y | 0) === y && x >= origin && y >= origin && x < origin + xMax && y < origin + yMax;
  }

  /** Keeps those of `found`, from `start` to `end`, that lie within `radius` of a point. Returns their end. */
  keepWithin(found: Int32Array, start: number, end: number, x: number, y: number, radius: number): number {
    const { isGrid } = this;
    let kept = start;
    for (let index = start; index < end; index++) {
      const slot = found[index];
      const dx = this.dx(slot, x);
      const dy = this.dy(slot, y);
      const distance = isGrid ? Math.max(Math.abs(dx), Math.abs(dy)) : Math.sqrt(dx * dx + dy * dy);
      found[kept] = slot;
      kept = (kept + Number(distance <= radius)) | 0;
    }
    return kept;
  }

  /** In a straight line. Of several equally near, the one created first. */
  nearestAmong(found: Int32Array, start: number, end: number, x: number, y: number): number {
    let best = NONE;
    let least = Infinity;
    for (let index = start; index < end; index++) {
      const slot = found[index];
      const dx = this.dx(slot, x);
      const dy = this.dy(slot, y);
      const distance = Math.sqrt(dx * dx + dy * dy);
      if (distance > least || (distance === least && best !== NONE && best < slot)) continue;
      best = slot;
      least = distance;
    }
    return best;
  }

  private dx(slot: number, x: number): number {
    const offset = this.positions[2 * slot] - x;
    return this.wraps ? shortWay(offset, this.space.xMax) : offset;
  }

  private dy(slot: number, y: number): number {
    const offset = this.isLanes ? 0 : this.positions[2 * slot + 1] - y;
    return this.wraps ? shortWay(offset, this.space.yMax) : offset;
  }

  private addMirror(name: string): readonly unknown[] {
    const values: unknown[] = [];
    for (const owner of this.owners) values.push(owner === null ? 0 : fieldsOf(owner)[name]);
    this.mirrors.push({ name, values });
    return values;
  }

  private assign(slot: number, body: PhysicalState): void {
    body.locatorSlot = slot;
    this.typeKeys[slot] = body.type.index + 1;
    this.store(slot, body.x, body.y);
  }

  private store(slot: number, x: number, y: number): void {
    this.positions[2 * slot] = x;
    this.positions[2 * slot + 1] = y;
    if (!this.isHome(x, y)) this.strays++;
  }

  private forgetStray(slot: number): void {
    if (!this.isHome(this.positions[2 * slot], this.positions[2 * slot + 1])) this.strays--;
  }
}
