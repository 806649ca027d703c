// The WebAssembly module of the core, and its instances.
import { crc32 } from '../math/crc.ts';
import { Overflow } from '../math/int-list.ts';
import coreBytes from './core.wasm';
import type { JointKind, ShapeKind, Table } from './core/layout.ts';

/** A buffer of the core, by its address. */
type Buffer = number;

/** core/index.ts has the meanings. Bodies go by their indices, which are `Reserved.bodies` above their slots. */
export interface Exports {
  readonly memory: WebAssembly.Memory;
  createWorld(options: number, width: number, height: number, borderRestitution: number, borderFriction: number): void;
  recordTouches(): void;
  windowAddress(): number;
  measureImage(omitsTouches: boolean): number;
  fillWindow(start: number): void;
  takeWindow(start: number): void;
  swapWithShelf(shelf: number): void;
  table(which: Table): Buffer;
  addressOf(buffer: Buffer): number;
  bytesOf(buffer: Buffer): number;
  liesAt(which: Table, address: number, bytes: number): boolean;
  resize(buffer: Buffer, bytes: number): void;
  addBodies(count: number): void;
  removeBodies(): void;
  clearShapes(body: number): void;
  addShape(body: number, kind: ShapeKind, radius: number): void;
  addVertex(x: number, y: number): void;
  addPiece(...piece: number[]): void;
  finishShapes(body: number): void;
  tidyShapes(): void;
  addJoint(kind: JointKind, a: number, b: number): void;
  removeJoints(): void;
  beginStep(duration: number, gravityX: number, gravityY: number, isFirstSubstep: boolean): void;
  runUntil(time: number): void;
  finishLoad(body: number): void;
  endStep(moves: boolean): void;
  contactCount(): number;
  contactBody(contact: number, isSecond: boolean): number;
  searchViews(range: number, hasOcclusion: boolean, skin: number, limit: number): void;
  makeVerletLists(): void;
  measureDrift(lever: number): number;
  siftVerletLists(): void;
  findNeighbours(reach: number, left: number, bottom: number, periodX: number, periodY: number, limit: number): void;
  addRepulsions(metresPerUnit: number): void;
  measureRooms(): void;
}

const IMPORTS = {
  pool: {
    overflow(): never {
      throw new Overflow();
    },
  },
};

let module: WebAssembly.Module | undefined;
let version: number | undefined;

/** Compiling is synchronous, and takes about a millisecond: an engine compiles each function when it is first called. */
export function instantiate(): Exports {
  module ??= new WebAssembly.Module(coreBytes);
  return new WebAssembly.Instance(module, IMPORTS).exports as unknown as Exports;
}

/** Differs between any two builds of the core, whose records may then be laid out differently. */
export function coreVersion(): number {
  return (version ??= crc32(coreBytes));
}
