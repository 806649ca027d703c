// A grid: square cells, and bodies that share the cell they are on.
import type { PhysicalState } from '../../aor/entities/physical-state.ts';
import type { Run } from '../../aor/run.ts';
import { RADIANS_PER_DEGREE } from '../../math/angles.ts';
import type { GridView } from '../../scenario/user-interface/types.ts';
import type { Box, Extent } from '../camera.ts';
import type { Frame } from '../frame.ts';
import { toPixels } from '../maps.ts';
import { blend } from '../theme.ts';
import { defaultColoring, mappedColoring, type CellColoring, type CellLook } from './cell-colors.ts';
import { boxOf, fitInto, type Layout, type Placeable, type Pose } from './layout.ts';
import { drawBorder, drawLattice, fillBox } from './lines.ts';

/** Cells smaller than this many screen pixels would be all lines. */
const LEAST_RULED_CELL = 6;
/** Past this many cells on the screen, only every second, third... is looked at. */
const MOST_SAMPLED_CELLS = 250_000;

export class GridLayout implements Layout {
  readonly area: Extent;
  readonly bounds: Box;
  readonly scale: number;
  readonly wraps: boolean;
  private readonly run: Run;
  private readonly view: GridView | undefined;
  private readonly coloring: CellColoring | null;
  /** The bodies on each cell that has any. */
  private readonly occupants = new Map<number, Placeable[]>();

  constructor(run: Run, view: GridView | undefined, room: Extent) {
    const { xMax, yMax, geometry } = run.spaceModel;
    this.run = run;
    this.view = view;
    this.area = fitInto(room, { width: xMax, height: yMax });
    this.bounds = boxOf(this.area);
    this.scale = this.area.width / xMax;
    this.wraps = geometry === 'Toroidal';
    if (view) this.coloring = view.maps.length > 0 ? mappedColoring(view.maps) : null;
    else this.coloring = defaultColoring(run.definition.space.cellProperties);
  }

  paint(frame: Frame): void {
    const { view, bounds, scale } = this;
    const { theme } = frame;
    const isPictured = view?.backgroundImage !== undefined || view?.maps.some(({ target }) => target === 'texture');
    const background = view?.backgroundColor ?? (view && !isPictured ? '#000000' : theme.paper);
    frame.context.fillStyle = background;
    frame.backdrop = view?.fill1 ?? background;
    fillBox(frame, bounds);
    const picture = frame.picture(view?.backgroundImage);
    if (picture) frame.cover(bounds, picture);
    if (this.coloring ?? view?.fill1 ?? view?.fill2) this.paintCells(frame);
    const width = Math.min(toPixels(view?.strokeWidth ?? 0.01, scale), scale / 2) / frame.pixel;
    if (width > 0 && scale / frame.pixel >= LEAST_RULED_CELL) {
      frame.context.globalAlpha = view?.strokeWidth === undefined ? 0.35 : Math.min(1, width);
      const color = view?.stroke ?? (background === theme.paper ? blend(theme.rule, theme.fixture, 0.3) : '#ffffff');
      drawLattice(frame, { box: bounds, cellWidth: scale, cellHeight: scale }, color, width);
      frame.context.globalAlpha = 1;
    }
    drawBorder(frame, bounds, view?.stroke ?? theme.rule);
    this.findOccupants();
  }

  poseOf(body: Placeable): Pose {
    const { scale } = this;
    const [x, y] = [this.centreOf(body.x), this.centreOf(body.y)];
    const sharers = this.occupants.get(this.keyOf(body)) ?? [body];
    const size = Math.max(scale - 4, 0.8 * scale) / Math.min(sharers.length, 4);
    const angle = body.rotZ * RADIANS_PER_DEGREE;
    if (sharers.length === 1) return { x, y, angle, width: size, height: size };
    // Searching a crowd for each of its members would take quadratic time.
    const seat = sharers.length > 32 ? (body as PhysicalState).serial : sharers.indexOf(body);
    const around = ((seat + 0.5) * 2 * Math.PI) / sharers.length;
    const [dx, dy] = [(scale / 4) * Math.cos(around), (scale / 4) * Math.sin(around)];
    return { x: x + dx, y: y + dy, angle, width: size, height: size };
  }

  traceRange(frame: Frame, agent: PhysicalState): void {
    const half = (Math.floor(agent.traits.perceptionRadius) + 0.5) * this.scale;
    frame.context.rect(this.centreOf(agent.x) - half, this.centreOf(agent.y) - half, 2 * half, 2 * half);
  }

  private centreOf(coordinate: number): number {
    return (Math.floor(coordinate) - this.run.spaceModel.origin + 0.5) * this.scale;
  }

  private keyOf({ x, y }: Placeable): number {
    return Math.floor(x) * (this.run.spaceModel.yMax + 2) + Math.floor(y);
  }

  private findOccupants(): void {
    this.occupants.clear();
    for (const body of this.run.population.bodies()) {
      const sharers = this.occupants.get(this.keyOf(body));
      if (sharers) sharers.push(body);
      else this.occupants.set(this.keyOf(body), [body]);
    }
  }

  /** Cells of one colour that lie above each other are filled at once. */
  private paintCells(frame: Frame): void {
    const { scale } = this;
    const { left, bottom, right, top } = frame.visible;
    const { xMax, yMax } = this.run.spaceModel;
    const [firstColumn, endColumn] = [Math.max(0, Math.floor(left / scale)), Math.min(xMax, Math.ceil(right / scale))];
    const [firstRow, endRow] = [Math.max(0, Math.floor(bottom / scale)), Math.min(yMax, Math.ceil(top / scale))];
    const stride = Math.ceil(Math.sqrt(((endColumn - firstColumn) * (endRow - firstRow)) / MOST_SAMPLED_CELLS));
    for (let column = firstColumn; column < endColumn && firstRow < endRow; column += stride) {
      const strip = { left: column * scale, right: Math.min(column + stride, xMax) * scale };
      let start = firstRow;
      let color = this.colorAt(frame, column, start);
      for (let row = firstRow + stride; start < endRow; row += stride) {
        const next = row < endRow ? this.colorAt(frame, column, row) : null;
        if (next === color && typeof color !== 'object') continue;
        const box = { left: strip.left, right: strip.right, bottom: start * scale, top: Math.min(row, endRow) * scale };
        if (typeof color === 'object') frame.cover(box, color);
        else if (color) {
          frame.context.fillStyle = color;
          fillBox(frame, box);
        }
        [start, color] = [row, next ?? undefined];
      }
    }
  }

  private colorAt(frame: Frame, column: number, row: number): CellLook {
    const { origin } = this.run.spaceModel;
    const cell = this.coloring && this.run.space.grid?.cell(column + origin, row + origin);
    const own = cell ? this.coloring?.(cell, frame) : undefined;
    return own ?? ((column + row) % 2 === 0 ? this.view?.fill1 : this.view?.fill2);
  }
}
