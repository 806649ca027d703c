// What drag does to one body in one step. It is solved for the velocity that it acts at, so the terminal speed is
// exact, and no step is so long that a body is thrown back.
import { pow } from '../math/portable.ts';

const MOST_ROUNDS = 60;
const TOLERANCE = 1e-14;

export class DragSum {
  /** For `solve`: the velocity, and the acceleration from all else. As arguments, each would be an allocation. */
  vx = 0;
  vy = 0;
  otherX = 0;
  otherY = 0;
  /** Set by `solve`: the acceleration. */
  x = 0;
  y = 0;
  /** The terms of the deceleration, each a strength times a power of the speed. */
  private readonly strengths: number[] = [];
  private readonly exponents: number[] = [];
  private count = 0;
  /** The sums of the strengths with exponent 0, and with exponent 1. */
  private restingStrength = 0;
  private linearStrength = 0;
  private isLinear = true;
  /** Set by `measure`: the deceleration, and its derivative by the speed, times the speed. */
  private deceleration = 0;
  private growth = 0;

  get isEmpty(): boolean {
    return this.count === 0;
  }

  clear(): void {
    this.count = this.restingStrength = this.linearStrength = 0;
    this.isLinear = true;
  }

  add(strength: number, exponent: number): void {
    if (strength === 0) return;
    if (exponent === 0) this.restingStrength += strength;
    if (exponent === 1) this.linearStrength += strength;
    else this.isLinear = false;
    this.strengths[this.count] = strength;
    this.exponents[this.count++] = exponent;
  }

  /** Drag acts at the velocity of the middle of the step or, where it is so strong as to overshoot, of its end. */
  solve(dt: number): void {
    const speed = this.solveAt(dt / 2);
    if (speed === 0 || dt * Math.max(this.deceleration, this.growth) > speed) this.solveAt(dt);
  }

  /** For drag that acts at the velocity after `time`. Returns that speed. */
  private solveAt(time: number): number {
    const x = this.vx + this.otherX * time;
    const y = this.vy + this.otherY * time;
    const free = Math.sqrt(x * x + y * y);
    const speed = this.slowed(free, time);
    const share = speed > 0 ? this.deceleration / free : 1 / time;
    this.x = -share * x;
    this.y = -share * y;
    return speed;
  }

  /** The speed that is `free` less what its own drag takes in `time`: Newton's method, kept within a bracket. */
  private slowed(free: number, time: number): number {
    if (time * this.restingStrength >= free) return 0;
    if (this.isLinear) return this.slowedLinearly(free, time);
    let low = 0;
    let high = free;
    let speed = free;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      this.measure(speed);
      const excess = speed + time * this.deceleration - free;
      if (Math.abs(excess) <= TOLERANCE * free) break;
      if (excess > 0) high = speed;
      else low = speed;
      const next = speed - excess / (1 + (time * this.growth) / speed);
      speed = next > low && next < high ? next : (low + high) / 2;
    }
    return speed;
  }

  private slowedLinearly(free: number, time: number): number {
    const speed = free / (1 + time * this.linearStrength);
    this.deceleration = this.growth = this.linearStrength * speed;
    return speed;
  }

  private measure(speed: number): void {
    const { strengths, exponents } = this;
    this.deceleration = this.growth = 0;
    for (let i = 0; i < this.count; i++) {
      const term = strengths[i] * (exponents[i] === 1 ? speed : pow(speed, exponents[i]));
      this.deceleration += term;
      this.growth += exponents[i] * term;
    }
  }
}
