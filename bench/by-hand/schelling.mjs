// Schelling's model on a byte for each cell, with a margin so that no scan leaves the array. Returns the moves made.
import { Dice } from './dice.mjs';

export function schelling({ side, count, radius, wanted }, seed) {
  const dice = new Dice(seed);
  const stride = side + 2 * radius;
  // The first `count` places are the residents', and the rest are vacant.
  const places = dice
    .deal(new Int32Array(side * side))
    .map((cell) => (((cell / side) | 0) + radius) * stride + (cell % side) + radius);
  const groups = new Uint8Array(stride * stride);
  for (let resident = 0; resident < count; resident++) groups[places[resident]] = 1 + (resident & 1);
  const order = new Int32Array(count);
  let moves = 0;
  for (let step = 0; step < 20; step++) {
    dice.deal(order);
    for (let turn = 0; turn < count; turn++) {
      const home = places[order[turn]];
      const group = groups[home];
      let sum = -group;
      for (let middle = home - radius * stride; middle <= home + radius * stride; middle += stride) {
        for (let cell = middle - radius; cell <= middle + radius; cell++) sum += groups[cell] & group;
      }
      if (sum >= wanted * group) continue;
      const vacancy = count + dice.below(places.length - count);
      groups[home] = 0;
      groups[(places[order[turn]] = places[vacancy])] = group;
      places[vacancy] = home;
      moves++;
    }
  }
  return moves;
}
