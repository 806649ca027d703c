// What every kind of space offers to those who draw in it.
import type { PhysicalState } from '../../aor/entities/physical-state.ts';
import type { Box, Extent } from '../camera.ts';
import type { Frame } from '../frame.ts';

/** A body, or a point that is to be placed as a body would be. */
export type Placeable = Pick<PhysicalState, 'x' | 'y' | 'rotZ' | 'traits'>;

/** Where a body is on the stage. */
export interface Pose extends Extent {
  readonly x: number;
  readonly y: number;
  /** Radians, counter-clockwise. */
  readonly angle: number;
}

export interface Layout {
  /** The drawing area. Its bottom left corner is the origin of the stage. */
  readonly area: Extent;
  /** The part of the stage that the space takes up. */
  readonly bounds: Box;
  /** The length of a space unit on the stage. */
  readonly scale: number;
  /** Whether what leaves the area on one side comes back on the other. */
  readonly wraps: boolean;
  /** Draws the space. It comes first in each frame. */
  paint(frame: Frame): void;
  poseOf(body: Placeable): Pose;
  /** Adds to the path what an agent perceives, in a space where that is not a sector. */
  traceRange?(frame: Frame, agent: PhysicalState): void;
}

/** What a module shows over all of the space, below the objects. Both need screen coordinates. */
export interface SpaceLayer {
  paint(frame: Frame, layout: Layout): void;
  /** After the objects. */
  drawKey(frame: Frame, layout: Layout): void;
}

/** The largest extent of the proportions of `shape` that fits in `room`. */
export function fitInto(room: Extent, shape: Extent): Extent {
  const scale = Math.min(room.width / shape.width, room.height / shape.height);
  return { width: shape.width * scale, height: shape.height * scale };
}

export function boxOf({ width, height }: Extent, margin = 0): Box {
  return { left: -margin, bottom: -margin, right: width + margin, top: height + margin };
}

/** Calls `visit` for a point and, where the space wraps, for each image of it whose surroundings reach into it. */
export function forEachImage(layout: Layout, pose: Pose, reach: number, visit: (pose: Pose) => void): void {
  visit(pose);
  if (!layout.wraps) return;
  const { width, height } = layout.area;
  const dx = pose.x < reach ? width : pose.x > width - reach ? -width : 0;
  const dy = pose.y < reach ? height : pose.y > height - reach ? -height : 0;
  if (dx !== 0) visit({ ...pose, x: pose.x + dx });
  if (dy !== 0) visit({ ...pose, y: pose.y + dy });
  if (dx !== 0 && dy !== 0) visit({ ...pose, x: pose.x + dx, y: pose.y + dy });
}
