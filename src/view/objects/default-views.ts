// How a body looks if the scenario gives it no shape: its true outline in its own or its type's colour, with a mark
// for its heading. Bodies are gathered by colour and drawn many to a path, which keeps large crowds quick.
import type { ObjectType } from '../../aor/entities/object.ts';
import { isGround, isSolid, type PhysicalState } from '../../aor/entities/physical-state.ts';
import type { Run } from '../../aor/run.ts';
import { RADIANS_PER_DEGREE } from '../../math/angles.ts';
import type { Point } from '../../math/points.ts';
import type { Context, Frame } from '../frame.ts';
import type { Layout, Pose } from '../space/layout.ts';
import { paletteColor, type Theme } from '../theme.ts';
import { capsule, curvePoints, drawLine, outlinesOfParts } from './lines.ts';
import { rectangle, type Corners } from './outline.ts';

interface Placed {
  readonly body: PhysicalState;
  readonly pose: Pose;
  /** Null for a disc. */
  readonly corners: readonly Point[] | null;
  readonly radius: number;
  /** The first part of a compound body bears its marks. */
  readonly isLaterPart?: boolean;
}

/** Radii in screen pixels: of a body with no size, below which a body is a speck, and from which it has details. */
const [POINT_RADIUS, SPECK_RADIUS, DETAIL_RADIUS] = [4, 1.25, 3.5];
/** Among this many bodies all without details are specks, since a square is far quicker to fill than a disc. */
export const CROWD = 2000;
/** Rasterisers slow down on paths much longer than this. */
const BODIES_TO_A_PATH = 48;
/** The inner radius of a hoop, as a share of the outer. */
const HOLE = 0.78;
const CHEVRON: readonly Point[] = [
  [0.68, 0],
  [-0.38, 0.5],
  [-0.12, 0],
  [-0.38, -0.5],
];

/** Walls and floors are grey, so that the palette is left for what moves. */
function isFixture(run: Run, { behaviour, traits }: ObjectType): boolean {
  const isFixed = traits.physicsType === 'INFINITE_MASS' && ['plane', 'volume'].includes(run.spaceModel.kind);
  return (isFixed && behaviour === null) || isGround(traits.shape2D);
}

/** By type index. A type keeps its colour whichever objects exist. */
export function typeColors(run: Run, theme: Theme): string[] {
  const { objectTypes } = run.definition;
  const rivals = objectTypes
    .filter((type) => !type.traits.color && !isFixture(run, type))
    .sort((a, b) => Number(b.isPhysical) - Number(a.isPhysical));
  return objectTypes.map(
    (type) => type.traits.color || (rivals.includes(type) ? paletteColor(theme, rivals.indexOf(type)) : theme.fixture),
  );
}

function tracePolygon(context: Context, corners: readonly Point[], { x, y }: Pose, angle: number, scale = 1): void {
  const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
  // Going round to the first corner again is far cheaper than closePath on a long path.
  for (let index = 0; index <= corners.length; index++) {
    const [along, left] = corners[index % corners.length];
    context[index === 0 ? 'moveTo' : 'lineTo'](x + along * cos - left * sin, y + along * sin + left * cos);
  }
}

/** Wound against the rim, it stays unfilled. */
function traceHole(context: Context, { x, y }: Pose, radius: number): void {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 2 * Math.PI, 0, true);
}

export class DefaultViews {
  private readonly frame: Frame;
  private readonly layout: Layout;
  private readonly corners: Corners;
  /** How far a belt of 1 m/s has run on the stage. */
  private readonly beltTravel: number;
  private readonly isGrid: boolean;
  private readonly isCrowded: boolean;
  /** Solid bodies, then those that others pass through, by colour. */
  private readonly waiting = [new Map<string, Placed[]>(), new Map<string, Placed[]>()];

  constructor(frame: Frame, layout: Layout, run: Run, corners: Corners) {
    this.frame = frame;
    this.layout = layout;
    this.corners = corners;
    this.beltTravel = (run.step * run.clock.dt * layout.scale) / run.spaceModel.metresPerUnit;
    this.isGrid = run.spaceModel.kind === 'grid';
    this.isCrowded = run.population.bodies().length > CROWD;
  }

  /** It is drawn by the next `flush`. */
  add(body: PhysicalState, pose: Pose, color: string): void {
    if (body.traits.shape2D === 'plane') return this.drawPlane(body, pose);
    if (isGround(body.traits.shape2D)) return this.drawThin(body, pose);
    const { behaviour } = body.type;
    const isGhost = !this.isGrid && behaviour === null && !isSolid(body.traits);
    const byColor = this.waiting[Number(isGhost)];
    if (!byColor.has(color)) byColor.set(color, []);
    const others = byColor.get(color)!;
    if (body.traits.parts === null) others.push(this.place(body, pose));
    else
      outlinesOfParts(body.traits.parts).forEach((outline, index) =>
        others.push({ ...this.placePolygon(body, pose, outline), isLaterPart: index > 0 }),
      );
  }

  flush(): void {
    const [solid, ghostly] = this.waiting;
    if (ghostly.size > 0) this.drawAll(ghostly, 0.55);
    if (solid.size > 0) this.drawAll(solid, 1);
  }

  private drawAll(byColor: Map<string, Placed[]>, opacity: number): void {
    const { context, theme } = this.frame;
    context.globalAlpha = opacity;
    for (const [color, all] of byColor) {
      for (let from = 0; from < all.length; from += BODIES_TO_A_PATH) {
        // A context ignores a colour that it cannot read, and would go on with the last one.
        context.fillStyle = theme.fixture;
        context.fillStyle = color;
        this.drawSome(all.slice(from, from + BODIES_TO_A_PATH));
      }
    }
    context.globalAlpha = 1;
    byColor.clear();
  }

  private place(body: PhysicalState, pose: Pose): Placed {
    const { shape2D, shapeIsStated } = body.traits;
    const { pixel } = this.frame;
    const outline = shape2D === 'polygon' ? this.corners.of(body.traits) : [];
    if (outline.length > 2) return this.placePolygon(body, pose, outline);
    const [width, height] = [Math.max(pose.width, pixel), Math.max(pose.height, pixel)];
    if (pose.width === 0 && pose.height === 0) return { body, pose, corners: null, radius: POINT_RADIUS * pixel };
    const isDisc = shape2D === 'circle' || (this.isGrid && !shapeIsStated && body.type.behaviour !== null);
    if (isDisc) return { body, pose, corners: null, radius: width / 2 };
    const corners = shape2D === 'capsule' ? capsule(width, height) : rectangle(width, height);
    return { body, pose, corners, radius: Math.max(width, height) / 2 };
  }

  private placePolygon(body: PhysicalState, pose: Pose, outline: readonly Point[]): Placed {
    const { scale } = this.layout;
    const corners = outline.map(([x, y]): Point => [x * scale, y * scale]);
    return { body, pose, corners, radius: corners.reduce((most, [x, y]) => Math.max(most, Math.hypot(x, y)), 0) };
  }

  private drawSome(some: readonly Placed[]): void {
    const { context, pixel } = this.frame;
    const greatestSpeck = (this.isCrowded ? DETAIL_RADIUS : SPECK_RADIUS) * pixel;
    context.beginPath();
    for (const { body, pose, corners, radius } of some) {
      const half = Math.max(0.85 * radius, SPECK_RADIUS * pixel);
      if (radius < greatestSpeck) context.fillRect(pose.x - half, pose.y - half, 2 * half, 2 * half);
      else if (corners) tracePolygon(context, corners, pose, pose.angle);
      else {
        context.moveTo(pose.x + radius, pose.y);
        context.arc(pose.x, pose.y, radius, 0, 2 * Math.PI);
        if (body.traits.inertia === 'hoop') traceHole(context, pose, HOLE * radius);
      }
    }
    context.fill();
    const large = some.filter(({ radius }) => radius >= DETAIL_RADIUS * pixel);
    if (large.length === 0) return;
    for (const placed of large) this.traceSpoke(placed);
    context.lineWidth = pixel;
    context.strokeStyle = 'rgba(10, 16, 28, 0.28)';
    context.stroke();
    context.beginPath();
    for (const placed of large) this.traceHeading(placed);
    context.fillStyle = 'rgba(255, 255, 255, 0.92)';
    context.fill();
  }

  /** Without one, nobody could see a ball spin. */
  private traceSpoke({ body, pose, corners, radius }: Placed): void {
    const { context, pixel } = this.frame;
    if (corners || body.type.behaviour || body.traits.physicsType !== 'NORMAL' || radius < 2 * DETAIL_RADIUS * pixel)
      return;
    context.moveTo(pose.x, pose.y);
    context.lineTo(pose.x + radius * Math.cos(pose.angle), pose.y + radius * Math.sin(pose.angle));
  }

  private traceHeading({ body, pose, corners, radius, isLaterPart }: Placed): void {
    if (body.type.behaviour === null || isLaterPart) return;
    const size =
      body.traits.shape2D === 'polygon' || body.traits.parts
        ? radius / 3
        : corners
          ? Math.min(pose.width, pose.height) / 2
          : radius;
    const angle = pose.angle + body.traits.perceptionDirectionDeg * RADIANS_PER_DEGREE;
    tracePolygon(this.frame.context, CHEVRON, pose, angle, size);
  }

  /** A curve is where its expression says, whatever the pose. */
  private drawThin(body: PhysicalState, { x, y, angle }: Pose): void {
    const { traits } = body;
    const { scale } = this.layout;
    const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
    const points =
      traits.shape2D === 'curve'
        ? curvePoints(traits.profile).map(([along, up]): Point => [along * scale, up * scale])
        : this.corners.of(traits).map(([along, up]): Point => [x + along * cos - up * sin, y + along * sin + up * cos]);
    drawLine(
      this.frame,
      body,
      points.sort(([one], [other]) => one - other),
      traits.belt * this.beltTravel,
    );
  }

  private drawPlane({ traits }: PhysicalState, { x, y, angle }: Pose): void {
    const { context, theme, pixel } = this.frame;
    const { area } = this.layout;
    const far = area.width + area.height + Math.abs(x) + Math.abs(y);
    context.save();
    this.frame.clipTo(area);
    context.translate(x, y);
    context.rotate(angle);
    context.fillStyle = traits.color || theme.fixture;
    context.fillRect(-far, -2 * pixel, 2 * far, 2 * pixel);
    context.globalAlpha = 0.35;
    context.fillRect(-far, -far, 2 * far, far);
    context.restore();
  }
}
