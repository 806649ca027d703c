// The core as the host sees it. It holds one world at a time; image.ts gives the bytes that are that world.
import { bodies, checkBodyLayout } from './body';
import { borderHits, raiseBorders } from './borders';
import { contactAt, contacts } from './contacts/contact';
import { admitted } from './contacts/filter';
import { earlierTouches, touches } from './contacts/touches';
import { addBodies, doomed } from './colliders';
import { clearBuffers } from './image';
import { checkJointLayout, joints } from './joints/joint';
import { Flag, Option, Reserved, Table } from './layout';
import { sighted, sightedEnds, views } from './perception/sector';
import { blocks, marks } from './perception/verlet-lists';
import { roles } from './perception/targets';
import { Buffer } from './pool';
import { members } from './walking/members';
import { neighbours } from './walking/neighbours';
import { clearWorld, world } from './world';

export {
  addBodies,
  addPiece,
  addShape,
  addVertex,
  clearShapes,
  finishShapes,
  removeBodies,
  tidyShapes,
} from './colliders';
export { fillWindow, measureImage, takeWindow, windowAddress } from './image';
export { addJoint, removeJoints } from './joints/joint';
export { searchViews } from './perception/search';
export { makeVerletLists, measureDrift, siftVerletLists } from './perception/verlet-lists';
export { swapWithShelf } from './shelves';
export { beginStep, endStep, finishLoad, runUntil } from './step';
export { addRepulsions, measureRooms } from './walking/interactions';
export { findNeighbours } from './walking/neighbours';

/** Replaces the world in hand by an empty one. */
export function createWorld(options: i32, width: f64, height: f64, borderRestitution: f64, borderFriction: f64): void {
  checkBodyLayout();
  checkJointLayout();
  clearBuffers();
  clearWorld();
  world.options = options;
  world.periodX = options & Option.torus ? width : 0;
  world.periodY = options & Option.torus ? height : 0;
  addBodies(Reserved.bodies);
  for (let index = 0; index < Reserved.bodies; index++) {
    bodies.at(index).flags = Flag.fixed;
    bodies.at(index).size = Infinity;
  }
  if (options & (Option.bouncingBorders | Option.haltingBorders))
    raiseBorders(width, height, borderRestitution, borderFriction);
}

/** From now on, whatever the world was created with. */
export function recordTouches(): void {
  world.options |= Option.detect;
}

export function table(which: Table): Buffer {
  if (which === Table.bodies) return bodies;
  if (which === Table.joints) return joints;
  if (which === Table.touches) return touches;
  if (which === Table.earlierTouches) return earlierTouches;
  if (which === Table.borderHits) return borderHits;
  if (which === Table.doomed) return doomed;
  if (which === Table.admitted) return admitted;
  if (which === Table.views) return views;
  if (which === Table.roles) return roles;
  if (which === Table.marks) return marks;
  if (which === Table.blocks) return blocks;
  if (which === Table.members) return members;
  if (which === Table.neighbours) return neighbours;
  return which === Table.sighted ? sighted : sightedEnds;
}

export function addressOf(buffer: Buffer): usize {
  return buffer.base;
}

export function bytesOf(buffer: Buffer): usize {
  return buffer.end - buffer.base;
}

/** Whether the table lies at this address and has so many bytes. */
export function liesAt(which: Table, address: usize, bytes: usize): bool {
  const buffer = table(which);
  return buffer.base === address && bytesOf(buffer) === bytes;
}

export function resize(buffer: Buffer, bytes: usize): void {
  buffer.resize(<i32>(bytes / <usize>buffer.stride));
}

export function contactCount(): i32 {
  return contacts.length;
}

/** The index of body A, or with `isSecond` that of body B. */
export function contactBody(index: i32, isSecond: bool): i32 {
  return isSecond ? contactAt(index).b : contactAt(index).a;
}
