// All that the instruments of a player draw on a scene: trails, arrows, names, a scale, and the selection.
import type { AorObject } from '../../aor/entities/object.ts';
import { isGround, type PhysicalState } from '../../aor/entities/physical-state.ts';
import type { Run } from '../../aor/run.ts';
import { parsePoints } from '../../math/points.ts';
import type { Frame } from '../frame.ts';
import type { Overlay } from '../scene.ts';
import type { Layout, Pose } from '../space/layout.ts';
import { nameOf } from '../texts.ts';
import { inkOn } from '../theme.ts';
import { Arrows } from './arrows.ts';
import { MOST_WATCHED, canMove, type Motion } from './motion.ts';
import { writeNote } from './notes.ts';
import { drawScaleGrid } from './scale-grid.ts';
import { drawTrails } from './trails.ts';

export interface MarkOptions {
  readonly run: Run;
  readonly motion: Motion;
  readonly layers: Readonly<Record<'trails' | 'velocities' | 'forces' | 'labels' | 'grid', boolean>>;
  readonly selected: PhysicalState | null;
  readonly lengthUnit: string | undefined;
  readonly colorOf: (object: AorObject) => string;
}

const MOST_LABELS = 150;
/** Screen pixels between a selected body and its ring. */
const RING_GAP = 4;

export class Marks {
  private velocities: Arrows | null = null;
  private readonly forces = new Arrows('N');

  overlay(options: MarkOptions): Overlay {
    const { layers, motion, colorOf } = options;
    return {
      under(frame, layout) {
        if (layers.trails) drawTrails(frame, layout, motion, ({ owner }) => colorOf(owner));
      },
      over: (frame, layout) => this.drawOver(frame, layout, options),
    };
  }

  private drawOver(frame: Frame, layout: Layout, { run, layers, motion, selected, lengthUnit }: MarkOptions): void {
    const { palette } = frame.theme;
    if (layers.grid) drawScaleGrid(frame, layout, run.spaceModel, lengthUnit);
    if (layers.velocities) {
      const bodies = new Set([
        ...run.population.bodies().filter(canMove).slice(0, MOST_WATCHED),
        ...(selected ? [selected] : []),
      ]);
      const vectors = [...bodies].map((body) => ({ body, x: body.vx, y: body.vy }));
      this.velocities ??= new Arrows(run.space.grid ? 'cells a step' : 'm/s');
      this.velocities.fitScale(vectors, run.step);
      this.velocities.draw(frame, layout, vectors, palette[2], 0);
    }
    if (layers.forces) {
      const vectors = [...motion.pasts].map(([body, { fx, fy }]) => ({ body, x: fx, y: fy }));
      this.forces.fitScale(vectors, run.step);
      this.forces.draw(frame, layout, vectors, palette[5], Number(layers.velocities));
    }
    if (layers.labels) drawLabels(frame, layout, run);
    if (selected && !isGround(selected.traits.shape2D)) drawSelection(frame, layout, selected);
  }
}

/** That of a circle around the body, in screen pixels. */
function radiusOf(frame: Frame, layout: Layout, { traits }: PhysicalState, { width, height }: Pose): number {
  const corners = traits.shape2D === 'polygon' ? (parsePoints(traits.points) ?? []) : [];
  const ofCorners = Math.max(0, ...corners.map(([x, y]) => Math.hypot(x, y) * layout.scale));
  return (ofCorners || (traits.shape2D === 'circle' ? width : Math.hypot(width, height)) / 2) / frame.pixel;
}

/** Under each body, since its own `label` stands above it. One that would cover another is left out. */
function drawLabels(frame: Frame, layout: Layout, run: Run): void {
  const written: { x: number; y: number; half: number }[] = [];
  for (const body of run.population.bodies()) {
    const pose = layout.poseOf(body);
    const isWorthNaming = canMove(body) || (body.owner.$name !== '' && !isGround(body.traits.shape2D));
    if (!isWorthNaming || !frame.shows(pose.x, pose.y, 0)) continue;
    const text = nameOf(body.owner);
    const drop = Math.min(radiusOf(frame, layout, body, pose), (pose.height || Infinity) / frame.pixel);
    const [x, y, half] = [frame.screenX(pose.x), frame.screenY(pose.y) + drop + 13, 3.4 * text.length];
    if (written.some((other) => Math.abs(other.y - y) < 13 && Math.abs(other.x - x) < half + other.half)) continue;
    writeNote(frame, text, x, y, 'center');
    if (written.push({ x, y, half }) >= MOST_LABELS) return;
  }
}

function drawSelection(frame: Frame, layout: Layout, body: PhysicalState): void {
  const { context, backdrop } = frame;
  const pose = layout.poseOf(body);
  context.save();
  context.translate(frame.screenX(pose.x), frame.screenY(pose.y));
  context.rotate(-pose.angle);
  context.beginPath();
  if (body.traits.shape2D === 'rectangle' || body.traits.shape2D === 'capsule') {
    const [width, height] = [pose.width, pose.height].map((length) => length / frame.pixel + 2 * RING_GAP);
    context.roundRect(-width / 2, -height / 2, width, height, RING_GAP);
  } else context.arc(0, 0, radiusOf(frame, layout, body, pose) + RING_GAP, 0, 2 * Math.PI);
  for (const [color, width] of [
    [backdrop, 4],
    [inkOn(backdrop), 1.8],
  ] as const) {
    context.strokeStyle = color;
    context.lineWidth = width;
    context.stroke();
  }
  context.restore();
}
