// What plots are drawn with: axes, lines with their bands, and the signs of what is missing.
import { Frame } from './frame.ts';
import { markup, type Markup } from './markup.ts';
import { linearScale, type Scale } from './scales.ts';

const MOST_MARKED = 40;

export interface Mark {
  readonly bin: number;
  readonly x: number;
  readonly y: number;
  readonly low: number;
  readonly high: number;
  readonly tip: string;
  /** Some of its runs are missing from it. */
  readonly isPartial?: boolean;
}

export interface Axes {
  readonly frame: Frame;
  readonly x: (position: number) => number;
  readonly y: (value: number) => number;
}

/** `extremes` are the values that must fit upward. With none, that axis is bare. */
export function axesOf(across: Scale, extremes: readonly number[]): Axes {
  const [least, most] = [
    extremes.reduce((a, b) => Math.min(a, b), Infinity),
    extremes.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
  const up = extremes.length > 0 ? linearScale(least, most, true) : { ticks: [], shareOf: (): number => 0 };
  const [xTicks, yTicks] = [across, up].map(({ ticks, shareOf }) =>
    ticks.map(({ value, ...tick }) => ({ ...tick, share: shareOf(value) })),
  );
  const frame = new Frame(xTicks, yTicks);
  return { frame, x: (position) => frame.x(across.shareOf(position)), y: (value) => frame.y(up.shareOf(value)) };
}

/** Above the plot, where no value could be read from it. */
export function drawSign({ top }: Frame, x: number, sign: string, tip: string): Markup {
  return markup`<text class="sign" x="${x}" y="${top - 8}">${sign}<title>${tip}</title></text>`;
}

/** A line breaks where a bin has no result, or only a part of it. */
function stretchesOf(marks: readonly Mark[]): Mark[][] {
  const stretches: Mark[][] = [];
  marks.forEach((mark, index) => {
    const before = marks[index - 1] as Mark | undefined;
    if (before?.bin !== mark.bin - 1 || before.isPartial || mark.isPartial) stretches.push([]);
    stretches[stretches.length - 1].push(mark);
  });
  return stretches;
}

function drawStretch(marks: readonly Mark[]): Markup {
  const [{ x, low, high }] = marks;
  if (marks.length === 1)
    return markup`${low !== high && markup`<path class="bar" d="M${x} ${low}V${high}m-4 0h8M${x - 4} ${low}h8"/>`}`;
  const edge = (side: 'y' | 'low' | 'high'): Markup[] => marks.map((mark) => markup`${mark.x},${mark[side]} `);
  const hasBand = marks.some((mark) => mark.low !== mark.high);
  return markup`${hasBand && markup`<polygon class="band" points="${edge('high')}${edge('low').reverse()}"/>`}
    <polyline class="line" points="${edge('y')}"/>`;
}

export function drawLine(marks: readonly Mark[], isJoinedUp: boolean): Markup {
  const stretches = isJoinedUp ? stretchesOf(marks) : marks.map((mark) => [mark]);
  const dots = stretches.flatMap((stretch) =>
    stretch.map(({ x, y, tip, isPartial }) => {
      const kind = isPartial
        ? 'dot partial'
        : marks.length <= MOST_MARKED || stretch.length === 1
          ? 'dot'
          : 'dot unseen';
      return markup`<circle class="${kind}" cx="${x}" cy="${y}" r="2.8"><title>${tip}</title></circle>`;
    }),
  );
  return markup`${stretches.map(drawStretch)}${dots}`;
}

export interface Series {
  readonly marks: readonly Mark[];
  readonly drawing: Markup;
}

/** Whether all marks of one series lie under marks of another, to within the width of a line. */
function isCoveredBy({ marks }: Series, other: Series): boolean {
  return marks.every(({ x, y }) => other.marks.some((mark) => Math.abs(mark.x - x) < 1 && Math.abs(mark.y - y) < 1));
}

/** Each in its colour. One that later ones would hide is drawn wider, and shows as their border. */
export function drawSeries(all: readonly Series[]): Markup[] {
  return all.map((series, index) => {
    const covers = all.slice(index + 1).filter((later) => isCoveredBy(series, later)).length;
    return markup`<g class="series-${index}" style="--covers:${covers}">${series.drawing}</g>`;
  });
}
