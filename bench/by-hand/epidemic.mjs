// scenarios/epidemic.xml as a loop over adjacency arrays.
import { Dice } from './dice.mjs';

const [DEGREE, REWIRE, TRANSMISSION, RECOVERY, STEPS] = [10, 0.1, 0.05, 0.1, 100];

function smallWorld(count, dice) {
  const neighbors = Array.from({ length: count }, () => []);
  for (let reach = 1; reach <= DEGREE / 2; reach++) {
    for (let a = 0; a < count; a++) {
      let b = dice.next() < REWIRE ? dice.below(count) : (a + reach) % count;
      while (b === a || neighbors[a].includes(b)) b = dice.below(count);
      neighbors[a].push(b);
      neighbors[b].push(a);
    }
  }
  return neighbors;
}

/** Returns how many have been ill. */
export function epidemic({ count }, seed) {
  const dice = new Dice(seed);
  const neighbors = smallWorld(count, dice);
  const states = Uint8Array.from({ length: count }, (_, i) => (i % 1000 === 0 ? 1 : 0));
  for (let step = 0; step < STEPS; step++) {
    const ill = [];
    for (let i = 0; i < count; i++) if (states[i] === 1) ill.push(i);
    for (const person of ill) {
      for (const other of neighbors[person]) if (states[other] === 0 && dice.next() < TRANSMISSION) states[other] = 1;
      if (dice.next() < RECOVERY) states[person] = 2;
    }
  }
  return states.filter((state) => state > 0).length;
}
