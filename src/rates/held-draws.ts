// The random numbers of a force or a rate. It is evaluated many times in a step, and must draw the same each time. So
// each expression has a stream for each object, which starts anew with each evaluation and changes with each step.
import type { Generator, Random } from '../math/random.ts';

/** A bijection of 32-bit words in which each bit of the input flips about half of the output's. */
function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  word = Math.imul(word ^ (word >>> 15), 0x846ca68b);
  return word ^ (word >>> 16);
}

export class HeldDraws {
  private readonly random: Random;
  private source: Generator;
  /** Drawn from the run's generator, but only in a step that needs them. */
  private seeds: readonly [number, number] | null = null;
  private expression = 0;
  private object = 0;
  private drawn = 0;

  constructor(random: Random) {
    this.random = random;
    this.source = random.generator;
  }

  /** Does the work of a step or a substep, in which `restart` must come before each evaluation. */
  during(work: () => void, isNewStep = true): void {
    this.source = this.random.generator;
    if (isNewStep) this.seeds = null;
    // Distributions use nothing of a generator but `next`.
    this.random.generator = this as unknown as Generator;
    try {
      work();
    } finally {
      this.random.generator = this.source;
    }
  }

  /** Takes whole numbers that tell expressions apart, and objects. */
  restart(expression: number, object: number): void {
    this.expression = expression;
    this.object = object;
    this.drawn = 0;
  }

  next(): number {
    const seeds = (this.seeds ??= [this.source.next(), this.source.next()]);
    const stream = scramble(scramble(seeds[0] ^ this.object) + this.expression);
    return scramble(stream ^ scramble(seeds[1] + this.drawn++));
  }
}
