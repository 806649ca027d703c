// The default view of a scenario that has no space and no views: a card for each object, under its type. Objects of
// a numerous type are dots, and so are the members of a list, which makes a queue look like one.
import { readProperty } from '../aor/entities/entity.ts';
import type { AorObject, ObjectType } from '../aor/entities/object.ts';
import type { Run } from '../aor/run.ts';
import type { Box, Extent } from './camera.ts';
import { FONT_FAMILY, type Frame } from './frame.ts';
import { formatValue, isObject, nameOf } from './texts.ts';

/** Lengths are on the stage, and y counts down from the top of the board. */
const [LEAST_CARD_WIDTH, GAP, PADDING, ROW, HEADING, DOT] = [210, 12, 12, 20, 30, 13];
const [MOST_CARDS, MOST_ROWS] = [12, 10];
/** Dots shrink to this, so that all fit. */
const LEAST_DOT = 2;
/** The board shrinks to fit the screen, but its text cannot be read at less than this. */
const LEAST_SCALE = 0.55;

type ColorOf = (object: AorObject) => string;

export class Board {
  private readonly run: Run;
  /** The most objects that each type has had. The layout goes by it, so that it does not jump from step to step. */
  private readonly peaks = new Map<ObjectType, number>();
  /** The types whose cards would make the board too tall to read. */
  private readonly dotted = new Set<ObjectType>();
  private width = 0;
  /** The height that the dots of one type may take. */
  private dotRoom = 0;

  constructor(run: Run) {
    this.run = run;
  }

  /** Lays the board out for a screen: as wide as that, and at least as high. */
  boundsOn(screen: Extent): Box {
    for (const [type, { length }] of this.groups()) this.peaks.set(type, Math.max(length, this.peaks.get(type) ?? 0));
    this.width = screen.width - 2 * GAP;
    this.dotRoom = Math.max(4 * DOT, (screen.height - 2 * GAP) / this.peaks.size - HEADING - GAP);
    const total = (): number => [...this.peaks.keys()].reduce((sum, type) => sum + this.heightOf(type), 0);
    this.dotted.clear();
    const tallestFirst = [...this.peaks.keys()].sort((a, b) => this.heightOf(b) - this.heightOf(a));
    for (const type of tallestFirst.slice(0, -1)) if (total() * LEAST_SCALE > screen.height) this.dotted.add(type);
    const height = total();
    return { left: 0, right: this.width, top: 0, bottom: -Math.max(height, screen.height - 2 * GAP) };
  }

  draw(frame: Frame, colorOf: ColorOf): void {
    const { context, theme } = frame;
    const groups = this.groups();
    context.scale(1, -1);
    context.textBaseline = 'middle';
    if (this.peaks.size === 0) this.write(frame, 'There are no objects to show.', 0, ROW, theme.faintInk);
    for (const type of this.peaks.keys()) {
      const objects = groups.get(type) ?? [];
      const width = this.write(frame, type.name, 0, HEADING / 2, theme.ink, '600 14px');
      const { pitch, columns, rows } = this.dotsOf(type);
      const shown = this.hasCards(type) ? objects : objects.slice(0, rows * columns);
      const leftOut = shown.length < objects.length ? `, of which ${objects.length - shown.length} are not drawn` : '';
      this.write(frame, `${objects.length}${leftOut}`, width + 8, HEADING / 2, theme.faintInk, '14px');
      if (this.hasCards(type)) objects.forEach((object, index) => this.drawCard(frame, object, index, colorOf));
      else this.drawDots(frame, shown, 0, HEADING + pitch / 2, colorOf, pitch);
      context.translate(0, this.heightOf(type));
    }
  }

  objectAt(x: number, y: number): AorObject | null {
    let below = y;
    for (const type of this.peaks.keys()) {
      if (below < this.heightOf(type)) {
        const dots = this.dotsOf(type);
        const [columns, width, height] = this.hasCards(type)
          ? [this.columns, (this.width + GAP) / this.columns, this.cardHeight(type) + GAP]
          : [dots.columns, dots.pitch, dots.pitch];
        const [column, row] = [Math.floor(x / width), Math.floor((below - HEADING) / height)];
        return column < 0 || column >= columns ? null : (this.groups().get(type)?.[row * columns + column] ?? null);
      }
      below -= this.heightOf(type);
    }
    return null;
  }

  private groups(): Map<ObjectType, AorObject[]> {
    const groups = new Map<ObjectType, AorObject[]>();
    for (const object of this.run.population.objects()) {
      if (!groups.has(object.$type)) groups.set(object.$type, []);
      groups.get(object.$type)?.push(object);
    }
    return groups;
  }

  private get columns(): number {
    return Math.max(1, Math.floor((this.width + GAP) / (LEAST_CARD_WIDTH + GAP)));
  }

  private dotsToARow(pitch: number): number {
    return Math.max(1, Math.floor(this.width / pitch));
  }

  /** The largest dots with which all objects of a type fit, or else the smallest. */
  private dotsOf(type: ObjectType): { pitch: number; columns: number; rows: number } {
    for (let pitch = DOT; ; pitch--) {
      const [columns, room] = [this.dotsToARow(pitch), Math.floor(this.dotRoom / pitch)];
      const rows = Math.ceil((this.peaks.get(type) ?? 0) / columns);
      if (rows <= room || pitch === LEAST_DOT) return { pitch, columns, rows: Math.min(rows, room) };
    }
  }

  private hasCards(type: ObjectType): boolean {
    return !this.dotted.has(type) && (this.peaks.get(type) ?? 0) <= Math.min(MOST_CARDS, 3 * this.columns);
  }

  private cardHeight({ properties }: ObjectType): number {
    return (1 + Math.min(properties.length, MOST_ROWS)) * ROW + 1.5 * PADDING;
  }

  private heightOf(type: ObjectType): number {
    const peak = this.peaks.get(type) ?? 0;
    if (this.hasCards(type)) return HEADING + Math.ceil(peak / this.columns) * (this.cardHeight(type) + GAP);
    const { pitch, rows } = this.dotsOf(type);
    return HEADING + rows * pitch + GAP;
  }

  private drawCard(frame: Frame, object: AorObject, index: number, colorOf: ColorOf): void {
    const { context, theme } = frame;
    const [width, height] = [(this.width + GAP) / this.columns - GAP, this.cardHeight(object.$type)];
    context.save();
    context.translate(
      (index % this.columns) * (width + GAP),
      HEADING + Math.floor(index / this.columns) * (height + GAP),
    );
    context.beginPath();
    context.roundRect(0, 0, width, height, 8);
    context.fillStyle = theme.paper;
    context.strokeStyle = theme.rule;
    context.lineWidth = frame.pixel;
    context.fill();
    context.stroke();
    context.clip();
    context.translate(PADDING, 0.75 * PADDING + ROW / 2);
    this.drawDots(frame, [object], 0, 0, colorOf);
    this.write(frame, nameOf(object), DOT + 5, 0, theme.ink, '600 13px');
    for (const property of object.$type.properties.slice(0, MOST_ROWS)) {
      context.translate(0, ROW);
      const start = this.write(frame, property.name, 0, 0, theme.faintInk) + 8;
      this.drawValue(frame, readProperty(object, property), start, width - 2 * PADDING, colorOf);
    }
    context.restore();
  }

  private drawValue(frame: Frame, value: unknown, start: number, end: number, colorOf: ColorOf): void {
    const isQueue = Array.isArray(value) && (value.length === 0 || isObject(value[0]));
    const text = isQueue ? String(value.length) : formatValue(value);
    const x = Math.max(start, end - frame.context.measureText(text).width);
    this.write(frame, text, x, 0, frame.theme.ink);
    const room = Math.max(0, Math.floor((x - start - 4) / DOT));
    if (isQueue) this.drawDots(frame, value.slice(0, room).filter(isObject), start, 0, colorOf);
  }

  private drawDots(
    { context }: Frame,
    objects: readonly AorObject[],
    x: number,
    y: number,
    colorOf: ColorOf,
    pitch = DOT,
  ): void {
    const columns = this.dotsToARow(pitch);
    objects.forEach((object, index) => {
      const [column, row] = [index % columns, Math.floor(index / columns)];
      context.beginPath();
      context.arc(x + (column + 0.5) * pitch, y + row * pitch, 0.38 * pitch, 0, 2 * Math.PI);
      context.fillStyle = colorOf(object);
      context.fill();
    });
  }

  /** Returns the width of the text. */
  private write({ context }: Frame, text: string, x: number, y: number, color: string, font = '12.5px'): number {
    context.font = `${font} ${FONT_FAMILY}`;
    context.fillStyle = color;
    context.fillText(text, x, y);
    return context.measureText(text).width;
  }
}
