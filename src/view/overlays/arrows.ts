// A vector at each body, all to one scale, and a key that states it.
import type { PhysicalState } from '../../aor/entities/physical-state.ts';
import type { Frame } from '../frame.ts';
import type { Layout } from '../space/layout.ts';
import { roundLength } from '../space/lines.ts';
import { formatNumber } from '../texts.ts';
import { writeNote } from './notes.ts';

export interface Vector {
  readonly body: PhysicalState;
  readonly x: number;
  readonly y: number;
}

/** Screen pixels: the length in the key, the longest arrow, and the length of a head. */
const [KEY, LONGEST, HEAD] = [48, 200, 7];

/** Steps for which arrows may be short, as at the end of a swing, before the scale follows them. */
const PATIENCE = 60;

export class Arrows {
  private readonly unit: string;
  /** What the key stands for. It changes only once it is far off, so that arrows can be compared over time. */
  private reference = 0;
  /** The last step at which the arrows were long enough to read. */
  private fittedAt = 0;

  constructor(unit: string) {
    this.unit = unit;
  }

  /** Needs screen coordinates. The key is in `row`, counted from the top left corner. */
  draw(frame: Frame, layout: Layout, vectors: readonly Vector[], color: string, row: number): void {
    const { context } = frame;
    if (this.reference === 0) return;
    context.strokeStyle = color;
    context.lineWidth = vectors.length > 50 ? 1.2 : 2;
    context.lineCap = 'round';
    context.beginPath();
    for (const { body, x, y } of vectors) {
      const pose = layout.poseOf(body);
      const length = Math.min(LONGEST, (KEY * Math.hypot(x, y)) / this.reference);
      if (length < 2 || !frame.shows(pose.x, pose.y, length * frame.pixel)) continue;
      traceArrow(frame, frame.screenX(pose.x), frame.screenY(pose.y), directionOf(layout, body, x, y), length);
    }
    context.stroke();
    const y = 18 + 22 * row;
    context.fillStyle = frame.backdrop;
    context.beginPath();
    context.roundRect(6, y - 10, KEY + 84, 20, 6);
    context.fill();
    context.beginPath();
    traceArrow(frame, 14, y, 0, KEY);
    context.stroke();
    writeNote(frame, `${formatNumber(this.reference)} ${this.unit}`, 22 + KEY, y, 'left');
  }

  /** Before `draw`. The longest tenth does not count, since a blow is many times any steady force. */
  fitScale(vectors: readonly Vector[], step: number): void {
    const sizes = Float64Array.from(vectors, ({ x, y }) => Math.hypot(x, y)).filter((size) => size > 1e-9);
    if (sizes.length === 0) return;
    const usual = sizes.sort()[Math.floor(0.9 * sizes.length)];
    const hasShrunk = usual < this.reference / 25 || (usual < this.reference / 5 && step > this.fittedAt + PATIENCE);
    if (usual > 3 * this.reference || hasShrunk) this.reference = roundLength(usual / 1.5);
    if (usual >= this.reference / 5) this.fittedAt = step;
  }
}

/** On the stage. A lane may bend, or run upward. */
function directionOf(layout: Layout, body: PhysicalState, dx: number, dy: number): number {
  const { x, y, traits, owner } = body;
  if (owner.$run.spaceModel.kind !== 'lanes') return Math.atan2(dy, dx);
  const [from, to] = [0, Math.sign(dx) / layout.scale].map((way) => layout.poseOf({ x: x + way, y, rotZ: 0, traits }));
  return Math.atan2(to.y - from.y, to.x - from.x);
}

function traceArrow({ context }: Frame, x: number, y: number, angle: number, length: number): void {
  const [tipX, tipY] = [x + length * Math.cos(angle), y - length * Math.sin(angle)];
  const head = Math.min(HEAD, length / 2);
  context.moveTo(x, y);
  context.lineTo(tipX, tipY);
  for (const turn of [-0.45, 0.45]) {
    context.moveTo(tipX, tipY);
    context.lineTo(tipX - head * Math.cos(angle + turn), tipY + head * Math.sin(angle + turn));
  }
}
