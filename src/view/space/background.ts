// What lies behind the objects in a continuous space, or where there is no space: a colour, a picture, a grid.
import type { Run } from '../../aor/run.ts';
import type { OverlayGrid, PlaneView } from '../../scenario/user-interface/types.ts';
import type { Box } from '../camera.ts';
import type { Frame } from '../frame.ts';
import { applyMaps, toPixels, type Subject } from '../maps.ts';
import { blend } from '../theme.ts';
import { drawBorder, drawLattice, fillBox } from './lines.ts';

export class Background {
  private readonly run: Run;
  private readonly view: PlaneView | undefined;
  private readonly look: Pick<PlaneView, 'backgroundColor' | 'backgroundImage'>;

  constructor(run: Run, view: PlaneView | undefined) {
    this.run = run;
    this.view = view;
    this.look = { backgroundColor: view?.backgroundColor, backgroundImage: view?.backgroundImage };
  }

  /** `ruling` is the distance on the stage between the faint lines of a background that the scenario leaves open. */
  paint(frame: Frame, box: Box, ruling?: number): void {
    const { view, look } = this;
    const { theme, context } = frame;
    applyMaps(view?.maps ?? [], this.run.globals as unknown as Subject, look);
    const stated = look.backgroundColor ?? (view && !look.backgroundImage ? '#000000' : undefined);
    const picture = frame.picture(look.backgroundImage);
    context.fillStyle = frame.backdrop = stated ?? theme.paper;
    fillBox(frame, box);
    if (picture) frame.cover(box, picture);
    if (view?.overlayGrid) paintOverlayGrid(frame, view.overlayGrid, box);
    else if (ruling && stated === undefined && !picture)
      drawLattice(frame, { box, cellWidth: ruling, cellHeight: ruling }, blend(theme.paper, theme.rule, 0.3));
    drawBorder(frame, box, view?.borderColor ?? (stated === undefined ? theme.rule : '#ffffff'));
  }
}

function paintOverlayGrid(frame: Frame, grid: OverlayGrid, { right, top }: Box): void {
  const { x, y, columns, rows } = grid;
  const { cellWidth = (right - x) / columns, cellHeight = (top - y) / rows } = grid;
  if (cellWidth <= 0 || cellHeight <= 0) return;
  const box = { left: x, bottom: y, right: x + columns * cellWidth, top: y + rows * cellHeight };
  const width = toPixels(grid.strokeWidth ?? 1, cellWidth) / frame.pixel;
  drawLattice(frame, { box, cellWidth, cellHeight }, grid.stroke ?? '#ffffff', width);
}
