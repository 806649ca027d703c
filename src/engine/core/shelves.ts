// Worlds that are not in hand, but stay where they lie in memory. A shelf holds the headers of a world's buffers.
import { Buffer, Pool, copyRecord, scratch, worldBuffers } from './pool';
import { World, world } from './world';

const buffers = new Pool<Buffer>();
/** These are copied, since the one in hand has a constant address. */
const worlds = new Pool<World>();
const spare = scratch<usize>(offsetof<World>());

function swapWorlds(shelved: usize): void {
  copyRecord(spare, shelved, offsetof<World>());
  copyRecord(shelved, changetype<usize>(world), offsetof<World>());
  copyRecord(changetype<usize>(world), spare, offsetof<World>());
}

/** Puts the world in hand on the shelf, and takes what was there. A new shelf has empty buffers. */
export function swapWithShelf(shelf: i32): void {
  while (worlds.length <= shelf) worlds.add();
  while (buffers.length < worlds.length * worldBuffers.length) buffers.add();
  for (let index = 0; index < worldBuffers.length; index++) {
    const buffer = changetype<Buffer>(worldBuffers.get(index));
    if (buffer.base === changetype<usize>(world)) swapWorlds(changetype<usize>(worlds.at(shelf)));
    else buffer.swapWith(buffers.at(shelf * worldBuffers.length + index));
  }
}
