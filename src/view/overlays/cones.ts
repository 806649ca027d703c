// What each agent can see, and a line to each thing that it does see.
import { isSolid, type PhysicalState } from '../../aor/entities/physical-state.ts';
import type { Run } from '../../aor/run.ts';
import { RADIANS_PER_DEGREE } from '../../math/angles.ts';
import { parseColor } from '../../math/color.ts';
import type { Point } from '../../math/points.ts';
import type { Frame } from '../frame.ts';
import { capsule, curvePoints, outlinesOfParts } from '../objects/lines.ts';
import { rectangle, regularPolygon, type Corners } from '../objects/outline.ts';
import { forEachImage, type Layout } from '../space/layout.ts';
import { horizon, type Edge, type Sector } from './sight.ts';

/** More cones on the screen than this would be a fog, and slow; they come back when one zooms in. */
const MOST_CONES = 250;
const MOST_SIGHT_LINES = 6;
/** The nearest ones cast nearly all of the shadow. */
const MOST_OBSTACLES = 40;
const SIDES_OF_A_DISC = 12;

const perceives = ({ type, traits }: PhysicalState): boolean => type.senses !== null && traits.perceptionRadius > 0;

function edgesOfCurve({ traits }: PhysicalState, eye: PhysicalState): Edge[] {
  const points = curvePoints(traits.profile).map(([x, y]): Point => [x - eye.x, y - eye.y]);
  return points.slice(1).map((point, index) => [points[index], point]);
}

export class Cones {
  private readonly run: Run;
  private readonly layout: Layout;
  private readonly corners: Corners;

  constructor(run: Run, layout: Layout, corners: Corners) {
    this.run = run;
    this.layout = layout;
    this.corners = corners;
  }

  draw(frame: Frame, colorOf: (agent: PhysicalState) => string): void {
    const { layout } = this;
    const agents = this.run.population.bodies().filter((body) => {
      if (!perceives(body)) return false;
      const { x, y } = layout.poseOf(body);
      return frame.shows(x, y, body.traits.perceptionRadius * layout.scale);
    });
    if (agents.length > MOST_CONES) return;
    // The more there are, the more they overlap.
    const reachOf = ({ traits }: PhysicalState): number =>
      (traits.perceptionRadius * layout.scale) ** 2 * Math.PI * (traits.perceptionAngle / 360);
    const layers = agents.reduce(
      (sum, agent) => sum + Math.min(1, reachOf(agent) / (layout.area.width * layout.area.height)),
      0,
    );
    const opacity = Math.min(0.36, 1.05 / Math.sqrt(agents.length), layout.traceRange ? 1 : 0.25 / layers);
    frame.context.save();
    if (['plane', 'grid', 'volume'].includes(this.run.spaceModel.kind)) frame.clipTo(layout.area);
    frame.context.lineWidth = frame.pixel;
    for (const agent of agents) {
      const color = colorOf(agent);
      frame.context.fillStyle = frame.context.strokeStyle = color;
      // Stretches of one road overlap far more than sectors on a plane do.
      if (layout.traceRange) this.drawRange(frame, agent, Math.min(opacity / 2, 0.7 / agents.length));
      else this.drawSector(frame, agent, color, opacity);
    }
    frame.context.restore();
  }

  private drawRange(frame: Frame, agent: PhysicalState, opacity: number): void {
    frame.context.globalAlpha = opacity;
    frame.context.beginPath();
    this.layout.traceRange?.(frame, agent);
    frame.context.fill();
  }

  private drawSector(frame: Frame, agent: PhysicalState, color: string, opacity: number): void {
    const { context } = frame;
    const { scale } = this.layout;
    const { perceptionRadius: radius, perceptionAngle, perceptionDirectionDeg } = agent.traits;
    const from = (agent.rotZ + perceptionDirectionDeg - perceptionAngle / 2) * RADIANS_PER_DEGREE;
    const sector: Sector = { radius, from, sweep: perceptionAngle * RADIANS_PER_DEGREE };
    const rim = agent.type.senses?.occlusion ? horizon(sector, this.edgesAround(agent)) : null;
    const rgb = parseColor(color)?.join(', ');
    forEachImage(this.layout, this.layout.poseOf(agent), radius * scale, ({ x, y }) => {
      if (rgb) {
        const glow = context.createRadialGradient(x, y, 0, x, y, radius * scale);
        glow.addColorStop(0, `rgba(${rgb}, 1)`);
        glow.addColorStop(1, `rgba(${rgb}, 0.35)`);
        context.fillStyle = glow;
      }
      context.beginPath();
      context.moveTo(x, y);
      if (rim) for (const [dx, dy] of rim) context.lineTo(x + dx * scale, y + dy * scale);
      else context.arc(x, y, radius * scale, from, from + sector.sweep);
      context.globalAlpha = opacity;
      context.fill();
      context.globalAlpha = Math.min(1, 3 * opacity);
      this.drawSightLines(frame, agent, x, y);
    });
  }

  private drawSightLines({ context }: Frame, agent: PhysicalState, x: number, y: number): void {
    const { space, percepts } = this.run;
    const { scale } = this.layout;
    const seen = percepts.of(agent).filter(({ isAlive, traits }) => isAlive && traits.physicsType !== 'INFINITE_MASS');
    if (seen.length === 0 || seen.length > MOST_SIGHT_LINES) return;
    context.beginPath();
    for (const body of seen) {
      context.moveTo(x, y);
      context.lineTo(x + space.dx(agent, body) * scale, y + space.dy(agent, body) * scale);
    }
    context.stroke();
  }

  /** Those of the solid bodies within its sight, relative to the agent and in space units. */
  private edgesAround(agent: PhysicalState): Edge[] {
    const { space } = this.run;
    const { perceptionRadius } = agent.traits;
    const obstacles: { body: PhysicalState; dx: number; dy: number; gap: number }[] = [];
    for (const body of this.run.population.bodies()) {
      if (body === agent || !isSolid(body.traits)) continue;
      const [dx, dy] = [space.dx(agent, body), space.dy(agent, body)];
      const gap = Math.sqrt(dx * dx + dy * dy) - this.reachOf(body);
      if (gap < perceptionRadius) obstacles.push({ body, dx, dy, gap });
    }
    const nearest = obstacles.sort((a, b) => a.gap - b.gap || 0).slice(0, MOST_OBSTACLES);
    return nearest.flatMap(({ body, dx, dy }) => {
      if (body.traits.shape2D === 'curve') return edgesOfCurve(body, agent);
      const [cos, sin] = [Math.cos(body.rotZ * RADIANS_PER_DEGREE), Math.sin(body.rotZ * RADIANS_PER_DEGREE)];
      const { parts } = body.traits;
      const outlines = parts ? outlinesOfParts(parts) : [this.cornersOf(body, Math.hypot(dx, dy) + perceptionRadius)];
      return outlines.flatMap((outline) => {
        const points = outline.map(([x, y]): Point => [dx + x * cos - y * sin, dy + x * sin + y * cos]);
        return points.map((point, index): Edge => [point, points[(index + 1) % points.length]]);
      });
    });
  }

  private reachOf({ traits }: PhysicalState): number {
    if (traits.shape2D === 'plane' || traits.shape2D === 'curve') return Infinity;
    if (traits.shape2D !== 'polygon' && traits.shape2D !== 'segment') return (traits.width + traits.height) / 2;
    return this.corners.of(traits).reduce((most, [x, y]) => Math.max(most, Math.hypot(x, y)), 0);
  }

  /** `far` is as much of a plane as can matter. */
  private cornersOf({ traits }: PhysicalState, far: number): readonly Point[] {
    if (traits.shape2D === 'circle') return regularPolygon(SIDES_OF_A_DISC, traits.width / 2);
    if (traits.shape2D === 'polygon' || traits.shape2D === 'segment') return this.corners.of(traits);
    if (traits.shape2D === 'capsule') return capsule(traits.width, traits.height);
    return traits.shape2D === 'plane' ? rectangle(2 * far, far, 'CenterTop') : rectangle(traits.width, traits.height);
  }
}
