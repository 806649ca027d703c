// Bodies too small to have a shape, as squares of whole device pixels. Those need neither smoothing nor a
// path, which is what makes a crowd of thousands cheap.
import { isGround, type PhysicalState } from '../../aor/entities/physical-state.ts';
import type { Frame } from '../frame.ts';

/** In screen pixels: the least side of a speck, and the greatest size of a body that is one. */
const [LEAST_SIDE, GREATEST_SIZE] = [2, 5];
/** A square of this side has about the area of a disc. */
const DISC_SIDE = 0.886;

export class Specks {
  private readonly frame: Frame;
  /** Device pixels to a space unit, and those of the origin. */
  private readonly scale: number;
  private readonly left: number;
  private readonly bottom: number;
  private readonly ratio: number;
  /** By colour: left, top and side of each. Changing the colour costs far more than a square. */
  private readonly squares = new Map<string, number[]>();

  /** For a space whose unit is `scale` long on the stage, everywhere. */
  constructor(frame: Frame, scale: number) {
    const { projection, screen } = frame;
    this.frame = frame;
    this.ratio = screen.pixelRatio;
    this.scale = scale * projection.scale * this.ratio;
    this.left = projection.x * this.ratio;
    this.bottom = projection.y * this.ratio;
  }

  fits({ traits: { width, height, shape2D, label } }: PhysicalState): boolean {
    const isSmall = Math.max(width, height) * this.scale < GREATEST_SIZE * this.ratio;
    return isSmall && label === '' && shape2D !== 'polygon' && !isGround(shape2D);
  }

  add({ x, y, traits: { width, height } }: PhysicalState, color: string): void {
    const { screen } = this.frame;
    const { scale, ratio } = this;
    const side = Math.round(Math.max(DISC_SIDE * Math.max(width, height) * scale, LEAST_SIDE * ratio));
    const left = Math.floor(this.left + x * scale - side / 2 + 0.5);
    const top = Math.floor(this.bottom - y * scale - side / 2 + 0.5);
    if (left < -side || top < -side || left > screen.width * ratio || top > screen.height * ratio) return;
    const others = this.squares.get(color);
    if (others) others.push(left, top, side);
    else this.squares.set(color, [left, top, side]);
  }

  /** Over all else, which could only hide them. Leaves the context in the coordinates of the stage. */
  draw(): void {
    const { context, theme } = this.frame;
    context.resetTransform();
    for (const [color, squares] of this.squares) {
      // A context ignores a colour that it cannot read, and would go on with the last one.
      context.fillStyle = theme.fixture;
      context.fillStyle = color;
      for (let at = 0; at < squares.length; at += 3)
        context.fillRect(squares[at], squares[at + 1], squares[at + 2], squares[at + 2]);
    }
    this.frame.useStageCoordinates();
  }
}
