// The rays of range sensors, with a dot where one has hit.
import type { PhysicalState } from '../../aor/entities/physical-state.ts';
import type { RangeSensing } from '../../aor/entities/range-sensing.ts';
import type { Run } from '../../aor/run.ts';
import type { Frame } from '../frame.ts';
import { forEachImage, type Layout } from '../space/layout.ts';

/** In screen pixels. */
const DOT = 3;

export function drawRays(frame: Frame, layout: Layout, run: Run, colorOf: (body: PhysicalState) => string): void {
  const sensors = run.shared.rangeSensors as RangeSensing | undefined;
  if (!sensors) return;
  const [{ context, pixel }, { scale }] = [frame, layout];
  context.lineWidth = pixel;
  context.globalAlpha = 0.5;
  for (const body of run.population.bodies().filter(({ type }) => type.sensorNames)) {
    context.strokeStyle = context.fillStyle = colorOf(body);
    context.beginPath();
    for (const { x, y, dx, dy, hasHit } of sensors.raysOf(body)) {
      const start = { x: x * scale, y: y * scale, angle: 0, width: 0, height: 0 };
      forEachImage(layout, start, Math.hypot(dx, dy) * scale, (from) => {
        const [toX, toY] = [from.x + dx * scale, from.y + dy * scale];
        context.moveTo(from.x, from.y);
        context.lineTo(toX, toY);
        if (hasHit) context.fillRect(toX - DOT * pixel, toY - DOT * pixel, 2 * DOT * pixel, 2 * DOT * pixel);
      });
    }
    context.stroke();
  }
  context.globalAlpha = 1;
}
