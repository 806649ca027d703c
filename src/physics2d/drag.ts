// How one body moves under drag and a constant acceleration. It is solved over the whole of a span, so no drag is too
// strong for a step, and a body stops where it should.
import { exp, pow } from '../math/portable.ts';

const MOST_ROUNDS = 60;
const TOLERANCE = 1e-14;
/** Drag that is not linear is followed in strides of at most this share of its time constant, and at most so many. */
const LONGEST_STRIDE = 0.25;
const MOST_STRIDES = 200;
/** A body has reached its last speed, or is about to stop, when what is left to change is this share of the speed. */
const SETTLED = 1e-4;

function power(speed: number, exponent: number): number {
  return exponent === 0 ? 1 : exponent === 1 ? speed : exponent === 2 ? speed * speed : pow(speed, exponent);
}

export class DragSum {
  /** `solve` takes the velocity, and moves it on. As arguments or results, each would be an allocation. */
  vx = 0.5;
  vy = 0.5;
  /** The acceleration from all else. */
  otherX = 0.5;
  otherY = 0.5;
  /** Set by `solve`: the way that it went. */
  dx = 0.5;
  dy = 0.5;
  /** The terms of the deceleration, each a strength times a power of the speed. */
  private readonly strengths: number[] = [];
  private readonly exponents: number[] = [];
  private count = 0;
  /** The sums of the strengths with exponent 0, and with exponent 1. */
  private restingStrength = 0.5;
  private linearStrength = 0.5;
  private isLinear = true;
  /** Set by `measure`: the deceleration, and its derivative by the speed, times the speed. */
  private deceleration = 0.5;
  private growth = 0.5;
  /** For the last exponent z of a linear decay: (1 - e^-z) / z, and (z - 1 + e^-z) / z². Most bodies share them. */
  private readonly decay = new Float64Array([0, 1, 1 / 2]);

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

  /** The deceleration over the speed. */
  resistanceAt(speed: number): number {
    if (this.isLinear || speed === 0) return this.linearStrength;
    this.measure(speed);
    return this.deceleration / speed;
  }

  /** How fast it changes a velocity of this size, in 1/s. */
  rateAt(speed: number): number {
    if (this.isLinear) return this.linearStrength;
    if (speed === 0) return this.restingStrength > 0 ? Infinity : this.linearStrength;
    this.measure(speed);
    return Math.max(this.deceleration, this.growth) / speed;
  }

  solve(span: number): void {
    this.dx = this.dy = 0;
    if (this.isLinear) return this.solveLinear(span);
    const scale = Math.sqrt(this.vx * this.vx + this.vy * this.vy);
    const push = Math.sqrt(this.otherX * this.otherX + this.otherY * this.otherY);
    let left = span;
    for (let stride = 0; stride < MOST_STRIDES && left > 0; stride++) {
      const time = this.strideFor(scale, push, left);
      if (time === 0) break;
      this.stride(time);
      left -= time;
    }
    if (left > 0) this.settle(left);
  }

  /** For the Euler method: the new velocity by the drag at the old one, unless that would overshoot. */
  solvePlainly(span: number): void {
    const speed = Math.sqrt(this.vx * this.vx + this.vy * this.vy);
    if (this.rateAt(speed) * span > 1) return this.settle(span);
    const resistance = this.resistanceAt(speed);
    this.vx += (this.otherX - resistance * this.vx) * span;
    this.vy += (this.otherY - resistance * this.vy) * span;
  }

  private solveLinear(span: number): void {
    const { decay, linearStrength } = this;
    const z = linearStrength * span;
    if (z !== decay[0]) {
      // For a small z the closed form cancels its own digits.
      decay[2] = z < 0.01 ? 1 / 2 - z * (1 / 6 - z * (1 / 24 - z * (1 / 120 - z / 720))) : (z - 1 + exp(-z)) / (z * z);
      decay[1] = z < 1 ? 1 - z * decay[2] : (1 - exp(-z)) / z;
      decay[0] = z;
    }
    this.dx = (this.vx * decay[1] + this.otherX * span * decay[2]) * span;
    this.dy = (this.vy * decay[1] + this.otherY * span * decay[2]) * span;
    this.vx += (this.otherX - linearStrength * this.vx) * span * decay[1];
    this.vy += (this.otherY - linearStrength * this.vy) * span * decay[1];
  }

  /** 0 where the rest is for `settle`. `scale` is the speed at the start, and `push` the size of the other acceleration. */
  private strideFor(scale: number, push: number, left: number): number {
    const speed = Math.sqrt(this.vx * this.vx + this.vy * this.vy);
    const rate = this.rateAt(speed);
    if (Math.max(rate, this.rateAt(speed + push * left)) * left <= LONGEST_STRIDE) return left;
    if (speed < SETTLED * scale || rate === Infinity) return 0;
    const resistance = this.resistanceAt(speed);
    const net = Math.abs(this.otherX - resistance * this.vx) + Math.abs(this.otherY - resistance * this.vy);
    if (net < SETTLED * speed * rate) return 0;
    return Math.min(left, LONGEST_STRIDE / Math.max(rate, this.rateAt(this.slowed(speed + push * left, left))));
  }

  /** One step of the classical Runge-Kutta method. */
  private stride(time: number): void {
    const { vx, vy, otherX, otherY } = this;
    let [ax, ay] = [0, 0];
    this.dx += vx * time;
    this.dy += vy * time;
    for (let stage = 0; stage < 4; stage++) {
      const ahead = stage === 3 ? time : time / 2;
      const x = vx + ax * ahead;
      const y = vy + ay * ahead;
      const resistance = this.resistanceAt(Math.sqrt(x * x + y * y));
      ax = otherX - resistance * x;
      ay = otherY - resistance * y;
      const weight = stage === 0 || stage === 3 ? time / 6 : time / 3;
      this.vx += ax * weight;
      this.vy += ay * weight;
      if (stage === 3) break;
      this.dx += (ax * time * time) / 6;
      this.dy += (ay * time * time) / 6;
    }
  }

  /** With the drag at the velocity of the end, which is exact for a body that stops or keeps its terminal speed. */
  private settle(time: number): void {
    const x = this.vx + this.otherX * time;
    const y = this.vy + this.otherY * time;
    const free = Math.sqrt(x * x + y * y);
    const share = free > 0 ? this.slowed(free, time) / free : 0;
    this.dx += share === 0 ? 0 : ((this.vx + share * x) * time) / 2;
    this.dy += share === 0 ? 0 : ((this.vy + share * y) * time) / 2;
    this.vx = share * x;
    this.vy = share * y;
  }

  /** The speed that is `free` less what its own drag takes in `time`: Newton's method, kept within a bracket. */
  private slowed(free: number, time: number): number {
    if (time * this.restingStrength >= free) return 0;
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

  private measure(speed: number): void {
    const { strengths, exponents } = this;
    this.deceleration = this.growth = 0;
    for (let i = 0; i < this.count; i++) {
      const term = strengths[i] * power(speed, exponents[i]);
      this.deceleration += term;
      this.growth += exponents[i] * term;
    }
  }
}
