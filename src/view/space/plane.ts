// A continuous space from above or from the side. A 3D space is seen from the front.
import type { Run } from '../../aor/run.ts';
import { RADIANS_PER_DEGREE } from '../../math/angles.ts';
import type { OverlayGrid, PlaneView } from '../../scenario/user-interface/types.ts';
import type { Box, Extent } from '../camera.ts';
import type { Frame } from '../frame.ts';
import { applyMaps, toPixels, type Subject } from '../maps.ts';
import { blend } from '../theme.ts';
import { boxOf, fitInto, type Layout, type Placeable, type Pose } from './layout.ts';
import { drawBorder, drawLattice, fillBox, roundLength } from './lines.ts';

/** The least distance between the lines of the default background, in screen pixels. */
const RULING = 44;

export class PlaneLayout implements Layout {
  readonly area: Extent;
  readonly bounds: Box;
  readonly scale: number;
  readonly wraps: boolean;
  private readonly run: Run;
  private readonly view: PlaneView | undefined;
  private readonly background: Pick<PlaneView, 'backgroundColor' | 'backgroundImage'>;

  constructor(run: Run, view: PlaneView | undefined, room: Extent) {
    const { xMax, yMax, geometry } = run.spaceModel;
    this.run = run;
    this.view = view;
    this.background = { backgroundColor: view?.backgroundColor, backgroundImage: view?.backgroundImage };
    this.area = fitInto(room, { width: xMax, height: yMax });
    this.bounds = boxOf(this.area);
    this.scale = this.area.width / xMax;
    this.wraps = geometry === 'Toroidal';
  }

  paint(frame: Frame): void {
    const { view, background, bounds } = this;
    const { theme, context } = frame;
    applyMaps(view?.maps ?? [], this.run.globals as unknown as Subject, background);
    const stated = background.backgroundColor ?? (view && !background.backgroundImage ? '#000000' : undefined);
    context.fillStyle = frame.backdrop = stated ?? theme.paper;
    fillBox(frame, bounds);
    if (view?.overlayGrid) this.paintOverlayGrid(frame, view.overlayGrid);
    else if (stated === undefined) {
      const spacing = roundLength((RULING * frame.pixel) / this.scale) * this.scale;
      drawLattice(frame, { box: bounds, cellWidth: spacing, cellHeight: spacing }, blend(theme.paper, theme.rule, 0.3));
    }
    drawBorder(frame, bounds, view?.borderColor ?? (stated === undefined ? theme.rule : '#ffffff'));
  }

  poseOf(body: Placeable): Pose {
    return scaledPose(body, this.scale);
  }

  private paintOverlayGrid(frame: Frame, grid: OverlayGrid): void {
    const { x, y, columns, rows } = grid;
    const { cellWidth = (this.area.width - x) / columns, cellHeight = (this.area.height - y) / rows } = grid;
    if (cellWidth <= 0 || cellHeight <= 0) return;
    const box = { left: x, bottom: y, right: x + columns * cellWidth, top: y + rows * cellHeight };
    const width = toPixels(grid.strokeWidth ?? 1, cellWidth) / frame.pixel;
    drawLattice(frame, { box, cellWidth, cellHeight }, grid.stroke ?? '#ffffff', width);
  }
}

export function scaledPose({ x, y, rotZ, traits }: Placeable, scale: number): Pose {
  const height = traits.shape2D === 'circle' && traits.height === 0 ? traits.width : traits.height;
  return {
    x: x * scale,
    y: y * scale,
    angle: rotZ * RADIANS_PER_DEGREE,
    width: traits.width * scale,
    height: height * scale,
  };
}
