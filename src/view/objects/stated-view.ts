// One object as a view of its scenario describes it: a main shape, the shapes attached to that, and text.
import type { AorObject } from '../../aor/entities/object.ts';
import type { PhysicalState } from '../../aor/entities/physical-state.ts';
import { RADIANS_PER_DEGREE } from '../../math/angles.ts';
import type { Figure, ObjectView, ShapeKind, ShapeProperties, ShapeView } from '../../scenario/user-interface/types.ts';
import type { Box, Extent } from '../camera.ts';
import type { Frame } from '../frame.ts';
import { applyMaps, declarationOf, spells, toPixels, valueOf } from '../maps.ts';
import { drawPicture } from '../pictures.ts';
import type { Pose } from '../space/layout.ts';
import { formatValue, translate } from '../texts.ts';
import { blend, inkOn } from '../theme.ts';
import type { Caption } from './captions.ts';
import { boundsOf, outlineOf, trace, type BodySize, type Outline } from './outline.ts';

type Anchor = Pick<Pose, 'x' | 'y' | 'angle'>;

interface Shown {
  readonly kind: ShapeKind;
  readonly properties: ShapeProperties;
}

/** What drawing a view needs, beside the object. */
export interface Easel {
  readonly frame: Frame;
  readonly area: Extent;
  readonly captions: Caption[];
  readonly language: string;
}

/** On the stage, for a body when neither it nor its shape has a size. */
const POINT_SIZE: BodySize = { width: 10, height: 10, points: [] };

/** In screen pixels. */
const LEAST_SIZE = 2;

const extentOf = ({ left, bottom, right, top }: Box): Extent => ({ width: right - left, height: top - bottom });

/** The upright box around `box` once that is turned and moved to `anchor`. */
function around(box: Box, { x, y, angle }: Anchor, isRound: boolean): Box {
  const [cos, sin] = isRound ? [1, 0] : [Math.cos(angle), Math.sin(angle)];
  const [along, left] = [(box.left + box.right) / 2, (box.bottom + box.top) / 2];
  const [centreX, centreY] = [x + along * cos - left * sin, y + along * sin + left * cos];
  const { width, height } = extentOf(box);
  const dx = (Math.abs(width * cos) + Math.abs(height * sin)) / 2;
  const dy = (Math.abs(width * sin) + Math.abs(height * cos)) / 2;
  return { left: centreX - dx, bottom: centreY - dy, right: centreX + dx, top: centreY + dy };
}

export class StatedView {
  readonly view: ObjectView;
  /** The fill of its main shape when that was last drawn. */
  color: string | undefined;
  /** Where that was, if the shape places itself. */
  box: Box | undefined;
  /** It is one shape on a body, with nothing beside it. */
  readonly isPlain: boolean;
  private readonly object: AorObject;
  /** Maps and cases leave things as they are when they have nothing to say, so each object remembers its own. */
  private readonly properties = new Map<ShapeView, ShapeProperties>();
  private readonly shapes = new Map<Figure, ShapeView>();

  constructor(view: ObjectView, object: AorObject) {
    this.view = view;
    this.object = object;
    this.color = view.cases[0]?.shape.properties.fill;
    this.isPlain =
      view.isPhysical && view.attached.length === 0 && !view.displayInfo && !view.displayID && !view.displayName;
  }

  /** The one colour that it comes to when it is very small, if it does. */
  speckColor(frame: Frame, { traits }: PhysicalState): string | undefined {
    const properties = this.isPlain && traits.width > 0 ? this.update(this.view)?.properties : undefined;
    if (!properties || (properties.opacity ?? 1) * (properties.fillOpacity ?? 1) < 1) return undefined;
    return frame.picture(properties.texture) ? undefined : (this.color = this.fillOf(frame, properties));
  }

  /** For an object that its shape places in the drawing area. */
  drawInArea(easel: Easel): void {
    const { width, height } = easel.area;
    const shown = this.update(this.view);
    if (!shown) return;
    const [x, y] = [toPixels(shown.properties.x ?? 0, width), toPixels(shown.properties.y ?? 0, height)];
    if (x < 0 || x > width || y < 0 || y > height) return;
    const outline = outlineOf(shown.kind, shown.properties, easel.area);
    this.box = around(boundsOf(outline), { x, y, angle: 0 }, true);
    this.drawMain(easel, shown, outline, { x, y, angle: 0 });
  }

  drawOnBody(easel: Easel, pose: Pose, size: BodySize): void {
    const shown = this.update(this.view);
    if (!shown && this.view.cases.length > 0) return;
    const { kind, properties } = shown ?? { kind: size.points.length > 0 ? 'Polygon' : 'Rectangle', properties: {} };
    const outline = outlineOf(kind, properties, easel.area, size);
    const { width, height } = extentOf(boundsOf(outline));
    // A body would be lost to sight below a pixel or two.
    const least = LEAST_SIZE * easel.frame.pixel;
    const dot = width === 0 && height === 0 ? POINT_SIZE : { width: least, height: least, points: [] };
    const isPoint = Math.max(width, height) < least;
    this.drawMain(easel, shown, isPoint ? outlineOf(kind, properties, easel.area, dot) : outline, pose);
  }

  private drawMain(easel: Easel, shown: Shown | null, outline: Outline, anchor: Anchor): void {
    const bounds = boundsOf(outline);
    if (shown) this.color = this.paint(easel.frame, shown, outline, anchor);
    this.drawAttached(easel, this.view, extentOf(bounds), anchor);
    const lines = this.lines(easel.language);
    if (lines.length === 0) return;
    const { positioning: side = 'Top', stroke: color } = this.view.displayInfo ?? {};
    easel.captions.push({ lines, box: around(bounds, anchor, shown?.kind === 'Circle'), side, color });
  }

  private drawAttached(easel: Easel, parent: Figure, whole: Extent, { x, y, angle }: Anchor): void {
    for (const attachment of parent.attached) {
      const [along, left] = [toPixels(attachment.offsetX, whole.width), toPixels(attachment.offsetY, whole.height)];
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const anchor = { x: x + along * cos - left * sin, y: y + along * sin + left * cos, angle };
      const shown = this.update(attachment);
      const outline = outlineOf(shown?.kind ?? 'Rectangle', shown?.properties ?? {}, whole);
      const bounds = boundsOf(outline);
      if (shown) this.paint(easel.frame, shown, outline, anchor);
      const { label } = attachment;
      if (label) easel.captions.push({ lines: [label], box: around(bounds, anchor, false), side: 'Bottom' });
      this.drawAttached(easel, attachment, extentOf(bounds), anchor);
    }
  }

  /** The figure's shape as it is now, or null while none of its cases has held. */
  private update(figure: Figure): Shown | null {
    const { property, cases } = figure;
    const value = property === undefined ? undefined : valueOf(this.object, property);
    const match = cases.find((each) => property === undefined || spells(each.value.trim(), value));
    const shape = match?.shape ?? this.shapes.get(figure);
    if (!shape) return null;
    const properties = this.properties.get(shape) ?? { ...shape.properties };
    this.shapes.set(figure, shape);
    this.properties.set(shape, properties);
    applyMaps(shape.maps, this.object, properties);
    return { kind: shape.kind, properties };
  }

  private fillOf(frame: Frame, { fill, texture }: ShapeProperties): string {
    return fill ?? (texture ? frame.standInFor(texture) : this.object.$state?.traits.color || '#000000');
  }

  /** Returns the colour that the shape is known by. */
  private paint(frame: Frame, { properties }: Shown, outline: Outline, { x, y, angle }: Anchor): string {
    const { context } = frame;
    const {
      texture,
      stroke = '#ffffff',
      strokeWidth = 0,
      opacity = 1,
      fillOpacity = 1,
      strokeOpacity = 1,
    } = properties;
    const fill = this.fillOf(frame, properties);
    context.save();
    context.translate(x, y);
    context.rotate(angle + (properties.rot ?? 0) * RADIANS_PER_DEGREE);
    if (properties.horizontalFlip) context.scale(-1, 1);
    trace(context, outline);
    const isLine = outline.kind === 'line';
    context.globalAlpha = Math.min(1, Math.max(0, opacity * fillOpacity));
    context.fillStyle = fill;
    const picture = isLine ? undefined : frame.picture(texture);
    if (!isLine && !picture) context.fill();
    if (picture) {
      context.clip();
      drawPicture(context, picture, boundsOf(outline));
    } else if (isLine || strokeWidth > 0) {
      // Half of a line twice as wide is an outline that lies inside the shape.
      if (!isLine) context.clip();
      context.globalAlpha = Math.min(1, Math.max(0, opacity * strokeOpacity));
      context.strokeStyle = stroke;
      context.lineWidth = isLine ? Math.max(strokeWidth, frame.pixel) : 2 * strokeWidth;
      context.stroke();
    } else if (isLostOn(frame, fill) || (texture !== undefined && fill === frame.backdrop)) {
      context.strokeStyle = blend(frame.backdrop, inkOn(frame.backdrop), 0.4);
      context.lineWidth = frame.pixel;
      context.stroke();
    }
    context.restore();
    return isLine ? stroke : fill;
  }

  private lines(language: string): string[] {
    const { object } = this;
    const { displayName, displayID, displayInfo } = this.view;
    const info = displayInfo ? [this.valueText(displayInfo.property), translate(displayInfo.content, language)] : [];
    const lines = [displayName ? object.$name : '', displayID ? `ID: ${object.$id}` : '', info.join(' ').trim()];
    return lines.filter((line) => line !== '');
  }

  private valueText(property: string | undefined): string {
    const value = property === undefined ? undefined : valueOf(this.object, property);
    if (property === undefined || value === undefined) return '';
    const isPhysical = typeof value === 'number' && !declarationOf(this.object, property);
    return formatValue(isPhysical ? Math.round(value * 10) / 10 : value);
  }
}

/** Black and white shapes would vanish in one theme or the other, on a background that the author did not choose. */
function isLostOn({ backdrop, theme }: Frame, fill: string): boolean {
  const isOurs = backdrop === theme.paper || backdrop === theme.canvas;
  return isOurs && (fill === '#000000' || fill === '#ffffff');
}
