// Draws the links of networks between the points at which their objects stand.
import type { AorObject } from '../../aor/entities/object.ts';
import type { Extent } from '../camera.ts';
import type { Frame } from '../frame.ts';
import { blend, paletteColor } from '../theme.ts';

/** What a picture needs of a network. */
export interface Linked {
  readonly size: number;
  readonly isDirected: boolean;
  neighbors(object: AorObject): readonly AorObject[];
}

export interface Spot {
  readonly x: number;
  readonly y: number;
}

/** More would be a grey blur, and slow. */
const MOST_LINES = 30_000;
/** In pixels. */
const ARROW = 5;

function traceLine({ context, pixel }: Frame, from: Spot, dx: number, dy: number, isDirected: boolean): void {
  context.moveTo(from.x, from.y);
  context.lineTo(from.x + dx, from.y + dy);
  if (!isDirected) return;
  // Short of the end, where the object would hide it.
  const [x, y, share] = [from.x + 0.7 * dx, from.y + 0.7 * dy, (ARROW * pixel) / (Math.hypot(dx, dy) || 1)];
  context.moveTo(x - share * (dx + dy / 2), y - share * (dy - dx / 2));
  context.lineTo(x, y);
  context.lineTo(x - share * (dx - dy / 2), y - share * (dy + dx / 2));
}

/** On a torus a link takes the short way, and so leaves on one side and comes back on the other. */
function traceLink(frame: Frame, from: Spot, to: Spot, isDirected: boolean, torus: Extent | undefined): void {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const shiftX = torus ? torus.width * Math.round(dx / torus.width) : 0;
  const shiftY = torus ? torus.height * Math.round(dy / torus.height) : 0;
  traceLine(frame, from, dx - shiftX, dy - shiftY, isDirected);
  if (shiftX !== 0 || shiftY !== 0)
    traceLine(frame, { x: from.x + shiftX, y: from.y + shiftY }, dx - shiftX, dy - shiftY, isDirected);
}

/** Needs stage coordinates. Returns how many links it has left out. */
export function drawLinks(
  frame: Frame,
  networks: readonly Linked[],
  objects: readonly AorObject[],
  spotOf: (object: AorObject) => Spot | undefined,
  torus?: Extent,
): number {
  const { context, theme } = frame;
  let room = MOST_LINES;
  networks.forEach((network, index) => {
    context.beginPath();
    for (const object of objects) {
      const from = room > 0 ? spotOf(object) : undefined;
      if (!from) continue;
      for (const other of network.neighbors(object)) {
        const to = room > 0 && (network.isDirected || object.$birth < other.$birth) && spotOf(other);
        if (!to) continue;
        traceLink(frame, from, to, network.isDirected, torus);
        room--;
      }
    }
    const ink = index === 0 ? theme.faintInk : paletteColor(theme, index + 2);
    context.strokeStyle = blend(frame.backdrop, ink, network.size > 500 ? 0.35 : 0.6);
    context.lineWidth = frame.pixel * (network.size > 5000 ? 0.5 : 1);
    context.stroke();
  });
  return networks.reduce((sum, { size }) => sum + size, 0) - (MOST_LINES - room);
}
