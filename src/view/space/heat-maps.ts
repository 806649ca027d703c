// Fields as heat maps, with their keys. Generated code makes this, so that only pages with a field carry it.
import type { Field } from '../../fields/field.ts';
import { parseColor, toCss } from '../../math/color.ts';
import type { Frame } from '../frame.ts';
import { writeNote } from '../overlays/notes.ts';
import { paletteColor } from '../theme.ts';
import type { Layout, SpaceLayer } from './layout.ts';
import { fillBox } from './lines.ts';

const SHADES = 32;
const MOST_OPACITY = 0.85;
/** Of the theme's palette. Bodies take its first colours, and must stand out. */
const FIRST_COLOR = 2;
/** In screen pixels. Smaller cells are drawn in blocks, each by the greatest value in it. */
const LEAST_BLOCK = 3;
const KEY = { width: 96, height: 8, margin: 12, pitch: 34 };

/** The least of 1, 2, 5, 10... that is not below the value, so that the key does not flicker. */
function roundUp(value: number): number {
  if (!(value > 0 && value < Infinity)) return 1;
  const [digits, exponent] = value.toExponential(6).split('e');
  return Number(`${[1, 2, 5, 10].find((step) => step >= Number(digits))}e${exponent}`);
}

/** By the square root, since most of a trail or a plume is faint beside its source. */
const shadeOf = (share: number): number => Math.round(SHADES * Math.sqrt(share));

function greatestIn(field: Field, columns: number, column: number, row: number, side: number): number {
  const values = field.$values;
  const width = Math.min(side, columns - column);
  let most = 0;
  for (let first = row * columns + column, up = 0; up < side && first < values.length; up++, first += columns)
    for (let cell = first; cell < first + width; cell++) if (values[cell] > most) most = values[cell];
  return most;
}

/** By shade, the runs of blocks that have it: column, row and end column of each. */
function runsOf(field: Field, [left, bottom, right, top]: readonly number[], side: number): number[][] {
  const [{ columns }, full] = [field.$lattice(), roundUp(field.max)];
  const runs = Array.from({ length: SHADES + 1 }, (): number[] => []);
  for (let row = bottom; row < top; row += side) {
    for (let [column, start, shade] = [left, left, 0]; start < right; column += side) {
      const next = column < right ? shadeOf(greatestIn(field, columns, column, row, side) / full) : -1;
      if (next === shade) continue;
      if (shade > 0) runs[shade].push(start, row, column);
      [start, shade] = [column, next];
    }
  }
  return runs;
}

export class HeatMaps implements SpaceLayer {
  private readonly fields: readonly Field[];

  constructor(byName: Readonly<Record<string, Field>>) {
    this.fields = Object.values(byName);
  }

  paint(frame: Frame, layout: Layout): void {
    frame.context.save();
    for (const field of this.fields) this.paintField(frame, layout, field);
    frame.context.restore();
  }

  drawKey(frame: Frame, { bounds }: Layout): void {
    const { context, screen } = frame;
    const left = Math.min(screen.width, frame.screenX(bounds.right)) - KEY.margin - KEY.width;
    this.fields.forEach((field, index) => {
      const top = Math.max(0, frame.screenY(bounds.top)) + KEY.margin + 12 + index * KEY.pitch;
      context.fillStyle = frame.backdrop;
      context.fillRect(left - 1, top - 1, KEY.width + 2, KEY.height + 2);
      context.fillStyle = this.colorOf(frame, field);
      for (let x = 0; x < KEY.width; x += 2) {
        context.globalAlpha = (MOST_OPACITY * shadeOf((x + 1) / KEY.width)) / SHADES;
        context.fillRect(left + x, top, 2, KEY.height);
      }
      context.globalAlpha = 1;
      writeNote(frame, field.$definition.name, left + KEY.width / 2, top - 8, 'center');
      writeNote(frame, '0', left, top - 8, 'left');
      writeNote(frame, String(roundUp(field.max)), left + KEY.width, top - 8, 'right');
    });
  }

  private colorOf({ theme }: Frame, field: Field): string {
    const stated = parseColor(field.$definition.color ?? '');
    return stated ? toCss(stated) : paletteColor(theme, FIRST_COLOR + this.fields.indexOf(field));
  }

  private paintField(frame: Frame, { scale, bounds }: Layout, field: Field): void {
    const { columns, rows, cellWidth, cellHeight } = field.$lattice();
    const [width, height] = [cellWidth * scale, cellHeight * scale];
    const side = Math.ceil((LEAST_BLOCK * frame.pixel) / width);
    const first = (at: number): number => Math.max(0, Math.floor(at / side) * side);
    const { left, bottom, right, top } = frame.visible;
    const ends = [Math.min(columns, right / width), Math.min(rows, top / height)];
    frame.context.fillStyle = this.colorOf(frame, field);
    runsOf(field, [first(left / width), first(bottom / height), ...ends], side).forEach((runs, shade) => {
      frame.context.globalAlpha = (MOST_OPACITY * shade) / SHADES;
      for (let at = 0; at < runs.length; at += 3) {
        const [start, row, end] = [runs[at], runs[at + 1], runs[at + 2]];
        const [toX, toY] = [Math.min(bounds.right, end * width), Math.min(bounds.top, (row + side) * height)];
        fillBox(frame, { left: start * width, bottom: row * height, right: toX, top: toY });
      }
    });
  }
}
