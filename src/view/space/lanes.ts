// A one-dimensional space: lanes side by side, straight or as a stadium.
import type { PhysicalState } from '../../aor/entities/physical-state.ts';
import type { Run } from '../../aor/run.ts';
import { RADIANS_PER_DEGREE, wrap } from '../../math/angles.ts';
import type { LanesView } from '../../scenario/user-interface/types.ts';
import type { Box, Extent } from '../camera.ts';
import type { Frame } from '../frame.ts';
import { toPixels } from '../maps.ts';
import { boxOf, type Layout, type Placeable, type Pose } from './layout.ts';

type Spot = Pick<Pose, 'x' | 'y' | 'angle'>;

/** All on the stage. On a road of kilometres, a car at its true size would not be seen. */
const LEAST_BODY = 7;
const DEFAULT_TRACK_WIDTH = 30;
const LEAST_LANE_SPACING = 36;
const PIECES_OF_A_LAP = 240;

/** The point a `share` of the way round a stadium about the origin, counter-clockwise from the lower straight. */
export function alongStadium(share: number, straight: number, radius: number): Spot {
  const halfLap = straight + Math.PI * radius;
  const way = wrap(share, 1) * 2 * halfLap;
  const side = way < halfLap ? 1 : -1;
  const rest = way % halfLap;
  const turn = Math.max(0, rest - straight) / radius;
  const x = Math.min(rest, straight) - straight / 2 + radius * Math.sin(turn);
  return { x: side * x, y: -side * radius * Math.cos(turn), angle: turn + (side === 1 ? 0 : Math.PI) };
}

export class LanesLayout implements Layout {
  readonly area: Extent;
  readonly bounds: Box;
  readonly scale: number;
  readonly wraps = false;
  private readonly run: Run;
  private readonly view: LanesView;
  private readonly trackWidth: number;
  private readonly spacing: number;
  /** That of the outermost lane of a stadium. */
  private readonly radius: number;

  constructor(run: Run, view: LanesView | undefined, room: Extent) {
    const { xMax, yMax: lanes } = run.spaceModel;
    const { width, height } = room;
    const { mode } = (this.view = view ?? { mode: 'horizontal' });
    const lap = width + 2 * Math.PI * (this.radius = Math.min(height / 2, width / 4));
    this.run = run;
    this.area = room;
    this.scale = { horizontal: width, vertical: height, circular: lap }[mode] / xMax;
    const byDefault = view?.trackColor ? 1 : DEFAULT_TRACK_WIDTH;
    this.trackWidth = toPixels(view?.trackWidth ?? byDefault, mode === 'vertical' ? width : height);
    const spacing = Math.max(LEAST_LANE_SPACING, this.trackWidth + 6);
    this.spacing = mode === 'circular' ? Math.min(spacing, this.radius / lanes) : spacing;
    this.bounds = boxOf(room, mode === 'circular' ? this.trackWidth / 2 : LEAST_BODY);
  }

  paint(frame: Frame): void {
    const { context, theme } = frame;
    const { xMax, yMax: lanes } = this.run.spaceModel;
    frame.useStageCoordinates();
    context.beginPath();
    for (let lane = 0; lane < lanes; lane++) {
      this.traceLane(frame, lane, 0, xMax, 'moveTo');
      if (this.view.mode === 'circular') context.closePath();
    }
    context.strokeStyle = this.view.trackColor ?? theme.rule;
    context.lineWidth = Math.max(this.trackWidth, frame.pixel);
    context.stroke();
  }

  poseOf({ x, y, rotZ, traits }: Placeable): Pose {
    const { origin, yMax } = this.run.spaceModel;
    const spot = this.spotAt(x, Math.min(Math.max(0, y - origin), yMax - 1));
    const width = Math.max(traits.width * this.scale, LEAST_BODY);
    const height = traits.height > 0 ? Math.max(traits.height * this.scale, LEAST_BODY) : Math.min(width, 20);
    return { ...spot, angle: spot.angle + rotZ * RADIANS_PER_DEGREE, width, height };
  }

  traceRange(frame: Frame, { x, traits }: PhysicalState): void {
    const { xMax, yMax: lanes } = this.run.spaceModel;
    const reach = Math.min(traits.perceptionRadius, xMax / 2);
    const isLoop = this.view.mode === 'circular';
    const [from, to] = isLoop ? [x - reach, x + reach] : [Math.max(0, x - reach), Math.min(xMax, x + reach)];
    this.traceLane(frame, -0.5, from, to, 'moveTo');
    this.traceLane(frame, lanes - 0.5, to, from, 'lineTo');
    frame.context.closePath();
  }

  /** `lane` counts from 0, and may lie between two. */
  private spotAt(distance: number, lane: number): Spot {
    const { width, height } = this.area;
    const { xMax, yMax: lanes } = this.run.spaceModel;
    const aside = (lane - (lanes - 1) / 2) * this.spacing;
    if (this.view.mode === 'horizontal') return { x: distance * this.scale, y: height / 2 + aside, angle: 0 };
    if (this.view.mode === 'vertical') return { x: width / 2 - aside, y: distance * this.scale, angle: 0 };
    const { x, y, angle } = alongStadium(distance / xMax, width / 2, this.radius - lane * this.spacing);
    return { x: width / 2 + x, y: height / 2 + y, angle };
  }

  private traceLane({ context }: Frame, lane: number, from: number, to: number, start: 'moveTo' | 'lineTo'): void {
    const laps = Math.abs(to - from) / this.run.spaceModel.xMax;
    const pieces = this.view.mode === 'circular' ? Math.ceil(PIECES_OF_A_LAP * laps) : 1;
    for (let piece = 0; piece <= pieces; piece++) {
      const { x, y } = this.spotAt(from + ((to - from) * piece) / pieces, lane);
      context[piece === 0 ? start : 'lineTo'](x, y);
    }
  }
}
