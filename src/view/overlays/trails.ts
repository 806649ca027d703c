// A line behind each body, fading toward its old end.
import type { PhysicalState } from '../../aor/entities/physical-state.ts';
import type { Frame } from '../frame.ts';
import type { Layout } from '../space/layout.ts';
import type { Motion } from './motion.ts';

const SHADES = 4;

export function drawTrails(
  frame: Frame,
  layout: Layout,
  motion: Motion,
  colorOf: (body: PhysicalState) => string,
): void {
  const { context, pixel } = frame;
  const { width, height } = layout.area;
  context.save();
  context.lineWidth = (motion.pasts.size > 20 ? 1 : 1.8) * pixel;
  for (const [body, { trail }] of motion.pasts) {
    const points = [];
    for (let index = 0; index < trail.length; index += 2)
      points.push(layout.poseOf({ x: trail[index], y: trail[index + 1], rotZ: 0, traits: body.traits }));
    points.push(layout.poseOf(body));
    context.strokeStyle = colorOf(body);
    const piece = Math.ceil((points.length - 1) / SHADES);
    for (let end = points.length - 1, shade = SHADES; end > 0; end -= piece, shade--) {
      context.globalAlpha = (0.7 * shade) / SHADES;
      context.beginPath();
      context.moveTo(points[end].x, points[end].y);
      for (let index = end - 1; index >= Math.max(0, end - piece); index--) {
        const [{ x, y }, later] = [points[index], points[index + 1]];
        // It has left on one side and come back on the other.
        if (Math.abs(x - later.x) > width / 2 || Math.abs(y - later.y) > height / 2) context.moveTo(x, y);
        else context.lineTo(x, y);
      }
      context.stroke();
    }
  }
  context.restore();
}
