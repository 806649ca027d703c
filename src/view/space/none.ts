// No space at all: a bare canvas for views that place themselves. Bodies, if there are any, lie where their
// coordinates say, and the scene grows to hold them.
import type { PhysicalState } from '../../aor/entities/physical-state.ts';
import type { Run } from '../../aor/run.ts';
import type { PlaneView } from '../../scenario/user-interface/types.ts';
import type { Box, Extent } from '../camera.ts';
import type { Frame } from '../frame.ts';
import { Background } from './background.ts';
import { boxOf, type Layout, type Placeable, type Pose } from './layout.ts';
import { drawBorder, fillBox } from './lines.ts';
import { scaledPose } from './plane.ts';

export class BareLayout implements Layout {
  readonly area: Extent;
  readonly scale: number;
  readonly wraps = false;
  bounds: Box;
  private readonly run: Run;
  private readonly background: Background | undefined;

  constructor(run: Run, view: PlaneView | undefined, room: Extent) {
    const reach = (of: (body: PhysicalState) => number): number =>
      run.population.bodies().reduce((most, body) => Math.max(most, Math.abs(of(body)) + body.traits.width), 10);
    this.run = run;
    this.background = view && new Background(run, view);
    this.area = room;
    this.bounds = boxOf(room);
    this.scale = Math.min(room.width / reach(({ x }) => x), room.height / reach(({ y }) => y));
    this.growBounds();
  }

  paint(frame: Frame): void {
    this.growBounds();
    if (this.background) return this.background.paint(frame, boxOf(this.area));
    if (frame.backdrop !== frame.theme.canvas) return;
    frame.context.fillStyle = frame.backdrop = frame.theme.paper;
    fillBox(frame, this.bounds);
    drawBorder(frame, this.bounds, frame.theme.rule);
  }

  private growBounds(): void {
    let { left, bottom, right, top } = this.bounds;
    for (const body of this.run.population.bodies()) {
      const { x, y, width, height } = this.poseOf(body);
      [left, right] = [Math.min(left, x - width), Math.max(right, x + width)];
      [bottom, top] = [Math.min(bottom, y - height), Math.max(top, y + height)];
    }
    this.bounds = { left, bottom, right, top };
  }

  poseOf(body: Placeable): Pose {
    return scaledPose(body, this.scale);
  }
}
