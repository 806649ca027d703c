// Draws the objects of a run in their order, each by its own view or by the default one.
import type { AorObject } from '../../aor/entities/object.ts';
import { isGround, type PhysicalState, type Traits } from '../../aor/entities/physical-state.ts';
import type { Run } from '../../aor/run.ts';
import type { Point } from '../../math/points.ts';
import type { ObjectView } from '../../scenario/user-interface/types.ts';
import type { Frame } from '../frame.ts';
import { drawRays } from '../overlays/rays.ts';
import { forEachImage, type Layout, type Pose } from '../space/layout.ts';
import type { Theme } from '../theme.ts';
import type { Caption } from './captions.ts';
import { ConnectorViews } from './connectors.ts';
import { CROWD, DefaultViews, typeColors } from './default-views.ts';
import { rectangle, type Corners } from './outline.ts';
import { Specks } from './specks.ts';
import { StatedView, type Easel } from './stated-view.ts';
import { chooseView } from './view-choice.ts';

const depthOf = ({ $state }: AorObject): number => $state?.traits.z ?? 0;
const isActor = ({ $state, $mind }: AorObject): boolean => $state !== null && $mind !== null;

/** An object with no body has a colour only if its type declares one. */
function declaredColor(object: AorObject): string {
  const { color } = object as { color?: unknown };
  return typeof color === 'string' ? color : '';
}

export class Objects {
  private readonly run: Run;
  private readonly layout: Layout;
  private readonly views: readonly ObjectView[];
  private readonly corners: Corners;
  /** The direction along z toward the reader. */
  private readonly nearness: 1 | -1;
  private readonly statedViews = new WeakMap<AorObject, StatedView | null>();
  private readonly palettes = new Map<Theme, readonly string[]>();

  constructor(run: Run, layout: Layout, views: readonly ObjectView[], corners: Corners, nearness: 1 | -1) {
    this.nearness = nearness;
    this.run = run;
    this.layout = layout;
    this.views = views;
    this.corners = corners;
  }

  /** The colour by which a reader knows the object. */
  colorOf(object: AorObject, theme: Theme): string {
    const own =
      this.statedViewOf(object)?.color ?? (object.$state ? object.$state.traits.color : declaredColor(object));
    return own || (this.paletteOf(theme)[object.$type.index] ?? theme.fixture);
  }

  bodilessAt(x: number, y: number): AorObject | null {
    const covers = (object: AorObject): boolean => {
      const box = object.$state ? undefined : this.statedViewOf(object)?.box;
      return box !== undefined && x >= box.left && x <= box.right && y >= box.bottom && y <= box.top;
    };
    return this.inOrder().findLast(covers) ?? null;
  }

  /** Returns their text, to be written over everything else. */
  draw(frame: Frame, language: string): Caption[] {
    const easel: Easel = { frame, area: this.layout.area, captions: [], language };
    const defaults = new DefaultViews(frame, this.layout, this.run, this.corners);
    const connectors = new ConnectorViews(this.run, this.layout);
    drawRays(frame, this.layout, this.run, ({ owner }) => this.colorOf(owner, frame.theme));
    connectors.drawLines(frame);
    const { kind } = this.run.spaceModel;
    const isCrowd = (kind === 'plane' || kind === 'volume') && this.run.population.bodies().length > CROWD;
    const specks = isCrowd ? new Specks(frame, this.layout.scale) : null;
    const palette = this.paletteOf(frame.theme);
    let depth = 0;
    for (const object of this.inOrder()) {
      const body = object.$state;
      const stated = this.statedViewOf(object);
      if (body === null && stated === null) continue;
      const z = body?.traits.z ?? 0;
      if (stated !== null || z !== depth) defaults.flush();
      depth = z;
      const isSpeck = body !== null && specks?.fits(body) === true;
      const color =
        isSpeck && (stated ? stated.speckColor(frame, body) : body.traits.color || palette[body.type.index]);
      if (color) specks.add(body, color);
      else if (stated?.view.isPhysical === false) stated.drawInArea(easel);
      else if (body) this.drawBody(easel, defaults, body, stated);
    }
    defaults.flush();
    specks?.draw();
    connectors.drawPins(frame);
    return easel.captions;
  }

  private paletteOf(theme: Theme): readonly string[] {
    const palette = this.palettes.get(theme) ?? typeColors(this.run, theme);
    this.palettes.set(theme, palette);
    return palette;
  }

  private drawBody(easel: Easel, defaults: DefaultViews, body: PhysicalState, stated: StatedView | null): void {
    const { frame } = easel;
    const { shape2D, label, points: written } = body.traits;
    const { scale } = this.layout;
    const pose = this.layout.poseOf(body);
    const points = written ? this.corners.of(body.traits).map(([x, y]): Point => [x * scale, y * scale]) : [];
    const radius = points.reduce((most, [x, y]) => Math.max(most, Math.hypot(x, y)), (pose.width + pose.height) / 2);
    const hasOwnShape = stated !== null && stated.view.cases.length > 0 && shape2D !== 'plane';
    forEachImage(this.layout, pose, radius, (image) => {
      // A view may attach shapes at any distance, and ground need not be near its position.
      const isLocal = !isGround(shape2D) && (!stated || (stated.isPlain && radius > 0));
      if (isLocal && !frame.shows(image.x, image.y, 2 * radius + 4 * frame.pixel)) return;
      if (!hasOwnShape) defaults.add(body, image, this.colorOf(body.owner, frame.theme));
      if (stated && shape2D !== 'plane') {
        defaults.flush();
        stated.drawOnBody(easel, image, { width: pose.width, height: pose.height, points });
      }
      if (label && image === pose) easel.captions.push(captionOf(body.traits, pose, points));
    });
  }

  private statedViewOf(object: AorObject): StatedView | null {
    if (this.views.length === 0) return null;
    const known = this.statedViews.get(object);
    if (known !== undefined) return known;
    const view = chooseView(this.views, object);
    const stated = view && new StatedView(view, object);
    this.statedViews.set(object, stated);
    return stated;
  }

  /** By `z`, then physical agents over the rest, then by stated id. Objects with automatic ids come last, in creation order. */
  private inOrder(): readonly AorObject[] {
    const objects = this.run.population.objects();
    if (this.views.length === 0 && this.run.population.bodies().every(({ traits }) => traits.z === 0)) return objects;
    const rank = ({ $id }: AorObject): number => ($id < 0 ? Number.MAX_SAFE_INTEGER : $id);
    return objects.toSorted(
      (a, b) =>
        this.nearness * (depthOf(a) - depthOf(b)) || Number(isActor(a)) - Number(isActor(b)) || rank(a) - rank(b),
    );
  }
}

function captionOf(
  { label, shape2D }: Traits,
  { x, y, angle, width, height }: Pose,
  points: readonly Point[],
): Caption {
  const corners = points.length > 0 ? points : rectangle(width, height);
  const rises = corners.map(([along, left]) => along * Math.sin(angle) + left * Math.cos(angle));
  const top = y + (shape2D === 'circle' ? width / 2 : Math.max(...rises));
  return { lines: [label], box: { left: x, right: x, bottom: y, top }, side: 'Top' };
}
