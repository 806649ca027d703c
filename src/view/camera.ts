// Which part of the stage is in the picture. The stage is where views are laid out: its unit is the pixel of the
// scenario's own canvas, and its y points up. The screen is in CSS pixels, and its y points down.

export interface Box {
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  readonly top: number;
}

export interface Extent {
  readonly width: number;
  readonly height: number;
}

/** A point of the stage is on the screen at `(x + scale * stageX, y - scale * stageY)`. */
export interface Projection {
  readonly scale: number;
  readonly x: number;
  readonly y: number;
}

const [LEAST_ZOOM, GREATEST_ZOOM] = [0.25, 400];
/** The room around the whole scene, as a share of the screen's shorter side. */
const MARGIN = 0.035;

/** Its state is relative to the view of the whole scene, so it holds when the screen changes size. */
export class Camera {
  private zoom = 1;
  /** From the middle of the scene to the point in the middle of the screen, on the stage. */
  private offsetX = 0;
  private offsetY = 0;
  /** That of the last projection. */
  private scale = 1;
  private middle = { x: 0, y: 0 };

  get showsWholeScene(): boolean {
    return this.zoom === 1 && this.offsetX === 0 && this.offsetY === 0;
  }

  project(scene: Box, { width, height }: Extent): Projection {
    const margins = 2 * MARGIN * Math.min(width, height);
    const fit = Math.min(
      (width - margins) / (scene.right - scene.left),
      (height - margins) / (scene.top - scene.bottom),
    );
    const scale = (this.scale = fit * this.zoom);
    const { x, y } = (this.middle = { x: (scene.left + scene.right) / 2, y: (scene.bottom + scene.top) / 2 });
    return { scale, x: width / 2 - scale * (x + this.offsetX), y: height / 2 + scale * (y + this.offsetY) };
  }

  /** The point of the stage that lies so many screen pixels from the middle, and the length of such a pixel. */
  stageAt(dx: number, dy: number): { x: number; y: number; pixel: number } {
    const { middle, scale } = this;
    return { x: middle.x + this.offsetX + dx / scale, y: middle.y + this.offsetY - dy / scale, pixel: 1 / scale };
  }

  centreOn(stageX: number, stageY: number): void {
    this.offsetX = stageX - this.middle.x;
    this.offsetY = stageY - this.middle.y;
  }

  /** Drags the scene by so many screen pixels. */
  pan(dx: number, dy: number): void {
    this.offsetX -= dx / this.scale;
    this.offsetY += dy / this.scale;
  }

  /** What lies `dx` and `dy` screen pixels from the middle stays where it is. */
  zoomBy(factor: number, dx = 0, dy = 0): void {
    const zoom = Math.min(GREATEST_ZOOM, Math.max(LEAST_ZOOM, this.zoom * factor));
    this.pan(-dx, -dy);
    this.scale *= zoom / this.zoom;
    this.zoom = zoom;
    this.pan(dx, dy);
  }

  showWholeScene(): void {
    this.zoom = 1;
    this.offsetX = this.offsetY = 0;
  }
}
