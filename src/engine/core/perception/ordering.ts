// Puts what one agent sees into the order of creation.
import { List } from '../pool';

/** Up to this many, counting the smaller ones for each is quickest. It has no branch that could be mispredicted. */
const FEW = 24;
/** `appendInOrder` writes so many numbers behind those that it is given. */
export const PADDING = 4;

/** A bit for each slot, and one for each word of those. Both are all 0 between two calls. */
const slotBits = new List<u64>();
const wordBits = new List<u64>();

export function prepareOrdering(slotCount: i32): void {
  slotBits.reset((slotCount >> 6) + 1, 0);
  wordBits.reset((slotCount >> 12) + 1, 0);
}

// @inline
function rankFew(from: usize, count: i32, to: usize): void {
  const end = from + <usize>count * 4;
  v128.store(end, i32x4.splat(i32.MAX_VALUE));
  for (let at = from; at < end; at += 4) {
    const slot = v128.load32_splat(at);
    let rank = 0;
    for (let other = from; other < end; other += 16) rank += popcnt(i32x4.bitmask(i32x4.lt_s(v128.load(other), slot)));
    store<i32>(to + <usize>rank * 4, load<i32>(at));
  }
}

function orderMany(from: usize, count: i32, to: usize): void {
  for (let index = 0; index < count; index++) {
    const slot = load<i32>(from + <usize>index * 4);
    slotBits.set(slot >> 6, slotBits.get(slot >> 6) | ((<u64>1) << slot));
    wordBits.set(slot >> 12, wordBits.get(slot >> 12) | ((<u64>1) << (slot >> 6)));
  }
  let at = to;
  for (let group = 0; group < wordBits.length; group++) {
    for (let words = wordBits.get(group); words !== 0; words &= words - 1) {
      const word = (group << 6) + <i32>ctz(words);
      for (let bits = slotBits.get(word); bits !== 0; bits &= bits - 1, at += 4)
        store<i32>(at, (word << 6) + <i32>ctz(bits));
      slotBits.set(word, 0);
    }
    wordBits.set(group, 0);
  }
}

/** Appends `count` different slots from the address `from` to `list`, ascending. */
// @inline
export function appendInOrder(from: usize, count: i32, list: List<i32>): void {
  list.resize(list.length + count);
  const to = list.end - <usize>count * 4;
  if (count <= FEW) rankFew(from, count, to);
  else orderMany(from, count, to);
}
