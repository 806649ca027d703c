// The cheapest generator that will do, for the models written by hand: Marsaglia's 32-bit xorshift.
export class Dice {
  constructor(seed) {
    this.state = Int32Array.of(Math.imul(seed, 0x9e3779b1) | 1);
  }

  /** In [0, 1). */
  next() {
    let word = this.state[0];
    word ^= word << 13;
    word ^= word >>> 17;
    this.state[0] = word ^= word << 5;
    return (word >>> 0) / 0x100000000;
  }

  below(count) {
    return (this.next() * count) | 0;
  }

  /** Fills the start of `order` with the numbers below `count`, shuffled. */
  deal(order, count = order.length) {
    for (let item = 0; item < count; item++) {
      const place = this.below(item + 1);
      order[item] = order[place];
      order[place] = item;
    }
    return order;
  }
}
