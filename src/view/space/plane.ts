// A continuous space from above or from the side. A 3D space is seen from the front.
import type { Run } from '../../aor/run.ts';
import { RADIANS_PER_DEGREE } from '../../math/angles.ts';
import type { PlaneView } from '../../scenario/user-interface/types.ts';
import type { Box, Extent } from '../camera.ts';
import type { Frame } from '../frame.ts';
import { Background } from './background.ts';
import { boxOf, fitInto, type Layout, type Placeable, type Pose } from './layout.ts';
import { roundLength } from './lines.ts';

/** The least distance between the lines of the default background, in screen pixels. */
const RULING = 44;

export class PlaneLayout implements Layout {
  readonly area: Extent;
  readonly bounds: Box;
  readonly scale: number;
  readonly wraps: boolean;
  private readonly background: Background;

  constructor(run: Run, view: PlaneView | undefined, room: Extent) {
    const { xMax, yMax, geometry } = run.spaceModel;
    this.background = new Background(run, view);
    this.area = fitInto(room, { width: xMax, height: yMax });
    this.bounds = boxOf(this.area);
    this.scale = this.area.width / xMax;
    this.wraps = geometry === 'Toroidal';
  }

  paint(frame: Frame): void {
    this.background.paint(frame, this.bounds, roundLength((RULING * frame.pixel) / this.scale) * this.scale);
  }

  poseOf(body: Placeable): Pose {
    return scaledPose(body, this.scale);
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
