// Appends some of the four numbers of a vector to a list, without a branch.

/** For each set of four lanes, the swizzle that brings those to the front. */
const packings = memory.data(16 * 16);
for (let lanes = 0; lanes < 16; lanes++) {
  for (let rest = lanes, to = packings + <usize>lanes * 16; rest !== 0; rest &= rest - 1, to += 4)
    store<i32>(to, 0x03020100 + 0x04040404 * <i32>ctz(rest));
}

/** Stores those of four numbers that have their bit in `lanes`, and whatever fills up 16 bytes. Returns the address behind them. */
// @inline
export function storeLanes(to: usize, numbers: v128, lanes: i32): usize {
  v128.store(to, i8x16.swizzle(numbers, v128.load(packings + <usize>lanes * 16)));
  return to + <usize>popcnt(lanes) * 4;
}
