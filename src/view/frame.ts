// One picture in the making: the context, and how the stage lies on it.
import type { Box, Extent, Projection } from './camera.ts';
import { paletteColor, type Theme } from './theme.ts';

/** By the name that the scenario writes: those that are ready to be drawn. */
export type Pictures = ReadonlyMap<string, CanvasImageSource>;

/** The part of Canvas 2D that every implementation has. */
export type Context = CanvasState &
  CanvasTransform &
  CanvasCompositing &
  CanvasFillStrokeStyles &
  CanvasRect &
  CanvasDrawImage &
  CanvasDrawPath &
  CanvasPath &
  CanvasPathDrawingStyles &
  CanvasText &
  CanvasTextDrawingStyles;

export interface Screen extends Extent {
  /** Device pixels to a CSS pixel. */
  readonly pixelRatio: number;
}

export const FONT_FAMILY = 'system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif';

export class Frame {
  readonly context: Context;
  readonly screen: Screen;
  readonly projection: Projection;
  readonly theme: Theme;
  /** A screen pixel's length on the stage. */
  readonly pixel: number;
  /** The part of the stage that is on the screen. */
  readonly visible: Box;
  /** The colour that objects are drawn on. Whoever paints the space keeps it true. */
  backdrop: string;
  pictures: Pictures | undefined;
  /** The names of all the scenario's pictures. */
  pictureNames: readonly string[] = [];

  constructor(context: Context, screen: Screen, projection: Projection, theme: Theme) {
    const { scale, x, y } = projection;
    this.context = context;
    this.screen = screen;
    this.projection = projection;
    this.theme = theme;
    this.pixel = 1 / scale;
    this.backdrop = theme.canvas;
    this.visible = {
      left: -x / scale,
      right: (screen.width - x) / scale,
      bottom: (y - screen.height) / scale,
      top: y / scale,
    };
  }

  picture(name: string | undefined): CanvasImageSource | undefined {
    return name === undefined ? undefined : this.pictures?.get(name);
  }

  /** The colour for a picture that cannot be had. Those that are named one after the other differ. */
  standInFor(name: string): string {
    return paletteColor(this.theme, Math.max(0, this.pictureNames.indexOf(name)));
  }

  /** Stretches a picture over a box of the stage, to whole device pixels. Needs screen coordinates. */
  cover({ left, bottom, right, top }: Box, picture: CanvasImageSource): void {
    const [x, y] = [this.screenX(left), this.screenY(top)];
    this.context.drawImage(picture, x, y, this.screenX(right) - x, this.screenY(bottom) - y);
  }

  useStageCoordinates(): void {
    const { scale, x, y } = this.projection;
    const ratio = this.screen.pixelRatio;
    this.context.setTransform(ratio * scale, 0, 0, -ratio * scale, ratio * x, ratio * y);
  }

  useScreenCoordinates(): void {
    const ratio = this.screen.pixelRatio;
    this.context.setTransform(ratio, 0, 0, ratio, 0, 0);
  }

  /** On the screen, and on the edge of a device pixel. */
  screenX(stageX: number): number {
    return this.snap(this.projection.x + this.projection.scale * stageX);
  }

  screenY(stageY: number): number {
    return this.snap(this.projection.y - this.projection.scale * stageY);
  }

  /** Whether anything within `reach` of a point of the stage can be on the screen. */
  shows(x: number, y: number, reach: number): boolean {
    const { left, bottom, right, top } = this.visible;
    return x + reach >= left && x - reach <= right && y + reach >= bottom && y - reach <= top;
  }

  /** Lasts until the context is restored. */
  clipTo({ width, height }: Extent): void {
    this.context.beginPath();
    this.context.rect(0, 0, width, height);
    this.context.clip();
  }

  private snap(length: number): number {
    return Math.round(length * this.screen.pixelRatio) / this.screen.pixelRatio;
  }
}
