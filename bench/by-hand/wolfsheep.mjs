// Wolves and sheep on typed arrays, with the dead swept out once a step. Returns the sheep at the end.
import { Dice } from './dice.mjs';

const DEAD = -1;

class Species {
  constructor(room, side, dice) {
    Object.assign(this, { side, dice, count: 0 });
    this.cells = new Int32Array(room);
    this.energies = new Float64Array(room);
  }

  add(cell, energy) {
    this.cells[this.count] = cell;
    this.energies[this.count++] = energy;
  }

  roam(beast) {
    const { side, dice, cells } = this;
    for (;;) {
      const move = dice.below(9);
      const x = ((cells[beast] / side) | 0) + ((move / 3) | 0) - 1;
      const y = (cells[beast] % side) + (move % 3) - 1;
      if (move === 4 || x < 0 || y < 0 || x >= side || y >= side) continue;
      this.energies[beast]--;
      return (cells[beast] = x * side + y);
    }
  }

  dieOrBreed(beast, least, chance) {
    if (this.energies[beast] < least) this.cells[beast] = DEAD;
    else if (this.dice.next() < chance) this.add(this.cells[beast], (this.energies[beast] /= 2));
  }

  sweep() {
    const { cells, energies, count } = this;
    this.count = 0;
    for (let beast = 0; beast < count; beast++) if (cells[beast] !== DEAD) this.add(cells[beast], energies[beast]);
  }
}

export function wolfsheep({ side, sheep: sheepCount, wolves: wolfCount, regrowth, lambs, cubs }, seed) {
  const dice = new Dice(seed);
  const area = side * side;
  const room = 3 * area;
  const grownIn = new Int32Array(area).map(() => (dice.next() < 0.5 ? 0 : 2 + dice.below(regrowth)));
  const [sheep, wolves] = [new Species(room, side, dice), new Species(room, side, dice)];
  while (sheep.count < sheepCount) sheep.add(dice.below(area), 1 + dice.below(10));
  while (wolves.count < wolfCount) wolves.add(dice.below(area), 1 + dice.below(26));
  const [order, firstSheep, nextSheep] = [new Int32Array(room), new Int32Array(area), new Int32Array(room)];

  for (let step = 1; step <= 100; step++) {
    dice.deal(order, sheep.count);
    for (let turn = 0, { count } = sheep; turn < count; turn++) {
      const cell = sheep.roam(order[turn]);
      if (step >= grownIn[cell]) {
        grownIn[cell] = step + regrowth;
        sheep.energies[order[turn]] += 5;
      }
      sheep.dieOrBreed(order[turn], 1, lambs);
    }
    // Filed in a random order, so that the first sheep of a cell is a random one.
    firstSheep.fill(DEAD);
    dice.deal(order, sheep.count);
    for (let turn = 0; turn < sheep.count; turn++) {
      const cell = sheep.cells[order[turn]];
      if (cell === DEAD) continue;
      nextSheep[order[turn]] = firstSheep[cell];
      firstSheep[cell] = order[turn];
    }
    dice.deal(order, wolves.count);
    for (let turn = 0, { count } = wolves; turn < count; turn++) {
      const cell = wolves.roam(order[turn]);
      const prey = firstSheep[cell];
      if (prey !== DEAD) {
        firstSheep[cell] = nextSheep[prey];
        sheep.cells[prey] = DEAD;
        wolves.energies[order[turn]] += 13;
      }
      wolves.dieOrBreed(order[turn], 0, cubs);
    }
    sheep.sweep();
    wolves.sweep();
  }
  return sheep.count;
}
