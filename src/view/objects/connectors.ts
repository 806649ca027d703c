// The default views of connectors: lines behind the bodies, and pins in front of them.
import { Pulley, Rod, Spring, type Connector } from '../../aor/entities/connectors.ts';
import { Gear, Pivot, Slider, Weld } from '../../aor/entities/joints.ts';
import type { Run } from '../../aor/run.ts';
import type { Point } from '../../math/points.ts';
import type { Frame } from '../frame.ts';
import { forEachImage, type Layout } from '../space/layout.ts';
import { traceLine } from './lines.ts';

/** Sizes in screen pixels. */
const [ROD, ROPE, WIRE, COIL, PIN, WHEEL, RAIL] = [3.5, 1.5, 1.5, 6, 3.5, 9, 20];
const ZIGS = 14;
/** The share of a spring at each end that is straight. */
const LEAD = 0.12;
const PIECES_OF_A_SAG = 16;

function between([x0, y0]: Point, [x1, y1]: Point, share: number, aside: Point = [0, 0]): Point {
  return [x0 + share * (x1 - x0) + aside[0], y0 + share * (y1 - y0) + aside[1]];
}

const distance = (from: Point, to: Point): number => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** The vector of length `size` across the line, on its lower side. */
function across(from: Point, to: Point, size: number): Point {
  const scale = (to[0] < from[0] ? -size : size) / (distance(from, to) || 1);
  return [(to[1] - from[1]) * scale, (from[0] - to[0]) * scale];
}

function coil(from: Point, to: Point, width: number): Point[] {
  const zigs = Array.from({ length: ZIGS }, (_, zig) =>
    between(from, to, LEAD + ((1 - 2 * LEAD) * (zig + 0.5)) / ZIGS, across(from, to, zig % 2 ? width : -width)),
  );
  return [from, between(from, to, LEAD), ...zigs, between(from, to, 1 - LEAD), to];
}

/** A parabola that is about `slack` longer than the straight line. */
function sag(from: Point, to: Point, slack: number): Point[] {
  const depth = Math.sqrt((3 * distance(from, to) * slack) / 8);
  return Array.from({ length: PIECES_OF_A_SAG + 1 }, (_, piece) => {
    const share = piece / PIECES_OF_A_SAG;
    return between(from, to, share, across(from, to, 4 * share * (1 - share) * depth));
  });
}

export class ConnectorViews {
  private readonly run: Run;
  private readonly layout: Layout;

  constructor(run: Run, layout: Layout) {
    this.run = run;
    this.layout = layout;
  }

  drawLines(frame: Frame): void {
    const { context, pixel } = frame;
    this.forEachPath(frame, (connector, path) => {
      if (connector instanceof Slider) return this.drawSlider(frame, connector, path);
      if (connector instanceof Gear || connector instanceof Weld) return this.drawTie(frame, connector, path[0]);
      if (connector instanceof Pivot) return;
      traceLine(context, this.lineOf(connector, path, pixel));
      context.lineWidth = (connector instanceof Rod ? ROD : connector instanceof Spring ? WIRE : ROPE) * pixel;
      context.stroke();
      if (connector instanceof Pulley) for (const wheel of path.slice(1, 3)) this.drawPin(frame, wheel, WHEEL);
    });
  }

  drawPins(frame: Frame): void {
    frame.context.lineWidth = WIRE * frame.pixel;
    this.forEachPath(frame, (connector, path) => {
      if (connector instanceof Weld)
        frame.context.strokeRect(
          path[0][0] - PIN * frame.pixel,
          path[0][1] - PIN * frame.pixel,
          2 * PIN * frame.pixel,
          2 * PIN * frame.pixel,
        );
      else if (connector instanceof Slider || connector instanceof Gear) this.drawPin(frame, path[0], PIN);
      else if (connector instanceof Pivot || connector.$b === null) this.drawPin(frame, path[path.length - 1], PIN);
      if (connector instanceof Pulley) for (const wheel of path.slice(1, 3)) this.drawPin(frame, wheel, PIN / 2);
    });
  }

  /** A rail, with a bar across it at each stop, and a coil behind the body if it has a spring. */
  private drawSlider({ context, pixel }: Frame, slider: Slider, [now, start]: readonly Point[]): void {
    const { min, max, stiffness } = slider.$settings;
    const [[x, y], { scale }] = [slider.$direction, this.layout];
    const at = (travel: number): Point => [start[0] + travel * x, start[1] + travel * y];
    const [travel, beyond] = [slider.position * scale, Math.max(RAIL * pixel, (slider.$a?.traits.width ?? 0) * scale)];
    const ends = [
      min === null ? Math.min(0, travel) - beyond : min * scale,
      max === null ? Math.max(0, travel) + beyond : max * scale,
    ];
    const bars = ends
      .filter((_, end) => [min, max][end] !== null)
      .map((stop) =>
        [-COIL, COIL].map((side): Point => [at(stop)[0] - side * pixel * y, at(stop)[1] + side * pixel * x]),
      );
    const spring = stiffness ? [coil(at(slider.$b ? Math.max(...ends) : Math.min(...ends)), now, COIL * pixel)] : [];
    context.lineWidth = WIRE * pixel;
    for (const line of [ends.map(at), ...bars, ...spring]) {
      traceLine(context, line);
      context.stroke();
    }
  }

  /** From body to body: solid for a weld, and dashed for a gear. */
  private drawTie({ context, pixel }: Frame, connector: Connector, [x, y]: Point): void {
    const [{ $a, $b }, { space }, { scale }] = [connector, this.run, this.layout];
    if (!$a || !$b) return;
    traceLine(context, [
      [x, y],
      [x + space.dx($a, $b) * scale, y + space.dy($a, $b) * scale],
    ]);
    context.lineWidth = (connector instanceof Weld ? ROD : WIRE) * pixel;
    context.setLineDash(connector instanceof Gear ? [COIL * pixel, PIN * pixel] : []);
    context.stroke();
    context.setLineDash([]);
  }

  private lineOf(connector: Connector, path: readonly Point[], pixel: number): readonly Point[] {
    const [from, to] = path;
    if (connector instanceof Spring) return coil(from, to, COIL * pixel);
    if (connector instanceof Rod || connector instanceof Pulley) return path;
    const slack = (connector.$settings.length ?? 0) * this.layout.scale - distance(from, to);
    return slack > pixel / 100 ? sag(from, to, slack) : path;
  }

  private drawPin({ context, pixel, theme }: Frame, [x, y]: Point, radius: number): void {
    context.beginPath();
    context.arc(x, y, radius * pixel, 0, 2 * Math.PI);
    context.fillStyle = theme.paper;
    context.fill();
    context.lineWidth = WIRE * pixel;
    context.stroke();
  }

  /** With the colour set, and the path on the stage; across the seam of a torus, once for each side. */
  private forEachPath({ context, theme }: Frame, visit: (connector: Connector, path: Point[]) => void): void {
    for (const connector of this.run.connectors) {
      const path = this.unwrapped(connector.$path());
      const [x, y] = path[0];
      const reach = Math.max(...path.map((point) => distance(path[0], point)));
      context.strokeStyle = theme.faintInk;
      context.strokeStyle = connector.$settings.color || theme.faintInk;
      forEachImage(this.layout, { x, y, angle: 0, width: 0, height: 0 }, reach, (image) =>
        visit(
          connector,
          path.map((point) => [point[0] + image.x - x, point[1] + image.y - y]),
        ),
      );
    }
  }

  private unwrapped(path: readonly Point[]): Point[] {
    const { space } = this.run;
    const { scale } = this.layout;
    let last = { x: path[0][0], y: path[0][1] };
    return path.map(([x, y]) => {
      last = { x: last.x + space.dx(last, { x, y }), y: last.y + space.dy(last, { x, y }) };
      return [last.x * scale, last.y * scale];
    });
  }
}
