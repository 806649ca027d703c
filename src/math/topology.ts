// How a plane is joined up: not at all, or into a torus, where everything has an image in each period.
import { wrap } from './angles.ts';

/** The lowest image of the offset `delta` that is not below `-reach`; `delta` itself for an infinite period. */
export function firstImage(delta: number, reach: number, period: number): number {
  return period === Infinity ? delta : delta + period * Math.ceil((-reach - delta) / period);
}

export class Topology {
  /** Both are infinite unless this is a torus. */
  readonly periodX: number;
  readonly periodY: number;
  readonly isTorus: boolean;

  constructor(periodX = Infinity, periodY = Infinity) {
    this.periodX = periodX;
    this.periodY = periodY;
    this.isTorus = periodX < Infinity;
  }

  wrapX(x: number): number {
    return this.isTorus ? wrap(x, this.periodX) : x;
  }

  wrapY(y: number): number {
    return this.isTorus ? wrap(y, this.periodY) : y;
  }
}
