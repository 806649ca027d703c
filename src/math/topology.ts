// How a plane is joined up: not at all, or into a torus, where everything has an image in each period.
import { wrap } from './angles.ts';
import { Box, type BoxIndex } from './box.ts';
import type { IntList } from './int-list.ts';

/** The lowest image of the offset `delta` that is not below `-reach`; `delta` itself for an infinite period. */
export function firstImage(delta: number, reach: number, period: number): number {
  return period === Infinity ? delta : delta + period * Math.ceil((-reach - delta) / period);
}

export class Topology {
  /** Both are infinite unless this is a torus. */
  readonly periodX: number;
  readonly periodY: number;
  readonly isTorus: boolean;
  private readonly image = new Box();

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

  isNearSeam(box: Box, reach: number): boolean {
    if (!this.isTorus) return false;
    return (
      box.minX <= reach || box.minY <= reach || box.maxX + reach >= this.periodX || box.maxY + reach >= this.periodY
    );
  }

  /** Appends the items of `index` that overlap `box` or one of its images. On a torus an item may come twice. */
  search(index: BoxIndex, box: Box, found: IntList): void {
    if (this.isTorus) this.searchImages(index, box, found);
    else if (index.bounds.overlaps(box)) index.collect(box, found);
  }

  private searchImages(index: BoxIndex, box: Box, found: IntList): void {
    const { periodX, periodY, image } = this;
    const { bounds } = index;
    // Along an axis where the box spans a whole period, one search of everything replaces all of its images.
    const alongX = box.maxX - box.minX < periodX ? box : bounds;
    const alongY = box.maxY - box.minY < periodY ? box : bounds;
    const firstX = alongX === box ? Math.ceil((bounds.minX - box.maxX) / periodX) : 0;
    const firstY = alongY === box ? Math.ceil((bounds.minY - box.maxY) / periodY) : 0;
    const countX = alongX === box ? Math.floor((bounds.maxX - box.minX) / periodX) - firstX + 1 : 1;
    const countY = alongY === box ? Math.floor((bounds.maxY - box.minY) / periodY) - firstY + 1 : 1;
    for (let column = 0; column < countX; column++) {
      for (let row = 0; row < countY; row++) {
        const shiftX = (firstX + column) * periodX;
        const shiftY = (firstY + row) * periodY;
        image.set(alongX.minX + shiftX, alongY.minY + shiftY, alongX.maxX + shiftX, alongY.maxY + shiftY);
        if (bounds.overlaps(image)) index.collect(image, found);
      }
    }
  }
}
