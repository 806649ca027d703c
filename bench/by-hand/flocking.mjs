// Flocking on typed arrays. Returns the mean number of neighbours at the end.
import { Dice } from './dice.mjs';

export function flocking({ side, count, vision }, seed) {
  const dice = new Dice(seed);
  const draws = (low, high) => new Float64Array(count).map(() => low + (high - low) * dice.next());
  const [x, y, vx, vy] = [draws(0, side), draws(0, side), draws(-1, 1), draws(-1, 1)];
  // Birds are filed once a step, so a cell is as wide as the vision and one move.
  const cells = Math.floor(side / (vision + 1));
  const [first, next, order] = [new Int32Array(cells * cells), new Int32Array(count), new Int32Array(count)];
  const strip = (coordinate) => Math.min(cells - 1, ((coordinate * cells) / side) | 0);
  const short = (delta) => (2 * delta > side ? delta - side : 2 * delta < -side ? delta + side : delta);
  const wrap = (value, length) => (value < 0 ? value + length : value >= length ? value - length : value);

  function steer(bird) {
    const column = strip(x[bird]);
    const row = strip(y[bird]);
    let mates = 0;
    let pullX = 0;
    let pullY = 0;
    for (let near = 0; near < 9; near++) {
      const cell = wrap(column + ((near / 3) | 0) - 1, cells) * cells + wrap(row + (near % 3) - 1, cells);
      for (let mate = first[cell]; mate >= 0; mate = next[mate]) {
        const dx = short(x[mate] - x[bird]);
        const dy = short(y[mate] - y[bird]);
        if (dx * dx + dy * dy > vision * vision || mate === bird) continue;
        const attraction = dx * dx + dy * dy >= 1 ? 0.03 : 0.015;
        pullX += attraction * dx + 0.05 * vx[mate];
        pullY += attraction * dy + 0.05 * vy[mate];
        mates++;
      }
    }
    const wishX = vx[bird] + pullX / (mates || 1);
    const wishY = vy[bird] + pullY / (mates || 1);
    const speed = Math.sqrt(wishX * wishX + wishY * wishY);
    x[bird] = wrap(x[bird] + (vx[bird] = wishX / speed), side);
    y[bird] = wrap(y[bird] + (vy[bird] = wishY / speed), side);
    return mates;
  }

  let mates = 0;
  for (let step = 0; step < 100; step++) {
    first.fill(-1);
    for (let bird = 0; bird < count; bird++) {
      const cell = strip(x[bird]) * cells + strip(y[bird]);
      next[bird] = first[cell];
      first[cell] = bird;
    }
    dice.deal(order);
    mates = 0;
    for (let turn = 0; turn < count; turn++) mates += steer(order[turn]);
  }
  return mates / count;
}
