// Statistics over time, on any Canvas 2D context: for pictures that are made without a page.
import { scaleLinear, type ScaleLinear } from 'd3-scale';
import { FONT_FAMILY, type Context } from './frame.ts';
import { titleOf, type Label } from './labels.ts';
import { formatNumber } from './texts.ts';
import { paletteColor, type Theme } from './theme.ts';

export interface Series extends Label {
  /** One for each of the graph's times. */
  readonly values: readonly number[];
}

/** Its series have one unit. */
export interface StillGraph {
  readonly times: readonly number[];
  readonly timeTitle: string;
  /** The ends of the time axis. */
  readonly span: readonly [number, number];
  readonly series: readonly Series[];
}

type Scale = ScaleLinear<number, number>;

/** Pixels around the plot. The key stands above it. */
const MARGIN = { left: 58, right: 20, top: 30, bottom: 40 };
const KEY_LINE = 18;

function rangeOf(series: readonly Series[]): [number, number] {
  const values = series.flatMap((each) => each.values.filter(Number.isFinite));
  const [least, most] = [
    values.reduce((a, b) => Math.min(a, b), Infinity),
    values.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
  // A conserved quantity is to look flat, and not like the swings of its rounding errors.
  const margin = Math.max(0, 0.01 * Math.max(-least, most) - (most - least));
  return least < most || margin > 0 ? [least - margin, most + margin] : [0, 1];
}

function write(context: Context, text: string, x: number, y: number, align: CanvasTextAlign): void {
  context.textAlign = align;
  context.fillText(text, x, y);
}

function drawAxes(context: Context, { timeTitle }: StillGraph, x: Scale, y: Scale, theme: Theme): void {
  const [[left, right], [bottom, top]] = [x.range(), y.range()];
  const [across, up] = [x.ticks((right - left) / 90), y.ticks(Math.max(3, (bottom - top) / 36))];
  context.fillStyle = theme.rule;
  for (const tick of across) context.fillRect(Math.round(x(tick)), top, 1, bottom - top);
  for (const tick of up) context.fillRect(left, Math.round(y(tick)), right - left, 1);
  context.fillStyle = theme.faintInk;
  for (const tick of across) write(context, formatNumber(tick), x(tick), bottom + 12, 'center');
  for (const tick of up) write(context, formatNumber(tick), left - 6, y(tick), 'right');
  write(context, timeTitle, (left + right) / 2, bottom + 29, 'center');
}

/** A line breaks where a value is missing. */
function drawLine(context: Context, times: readonly number[], { values }: Series, x: Scale, y: Scale): void {
  context.beginPath();
  values.forEach((value, row) => {
    if (Number.isFinite(value))
      context[Number.isFinite(values[row - 1]) ? 'lineTo' : 'moveTo'](x(times[row]), y(value));
  });
  context.stroke();
}

/** Within a box of the screen, from its top left corner. */
export function drawGraph(
  context: Context,
  graph: StillGraph,
  { top, width, height }: Record<'top' | 'width' | 'height', number>,
  theme: Theme,
): void {
  const x = scaleLinear(graph.span, [MARGIN.left, width - MARGIN.right]);
  const y = scaleLinear(rangeOf(graph.series), [top + height - MARGIN.bottom, top + MARGIN.top]).nice(4);
  context.save();
  context.fillStyle = theme.paper;
  context.fillRect(0, top, width, height);
  Object.assign(context, { font: `12px ${FONT_FAMILY}`, textBaseline: 'middle', lineWidth: 2, lineJoin: 'round' });
  drawAxes(context, graph, x, y, theme);
  let keyX = MARGIN.left;
  graph.series.forEach((series, index) => {
    context.strokeStyle = context.fillStyle = paletteColor(theme, index);
    drawLine(context, graph.times, series, x, y);
    context.fillRect(keyX, top + 14, KEY_LINE, 2);
    context.fillStyle = theme.ink;
    write(context, titleOf(series), keyX + KEY_LINE + 5, top + 15, 'left');
    keyX += 2 * KEY_LINE + context.measureText(titleOf(series)).width;
  });
  context.restore();
}
