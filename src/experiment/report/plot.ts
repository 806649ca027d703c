// A statistic against one varied name: means, with their confidence band.
import type { Factor } from '../design.ts';
import type { Estimate } from '../student.ts';
import { Bins, binsForSample, estimatesBy, type Subject } from './bins.ts';
import { Frame } from './frame.ts';
import { markup, type Markup } from './markup.ts';
import { estimateText, linearScale, logarithmicScale, type Scale } from './numbers.ts';

const MOST_BINS = 200;
const MOST_LINES = 6;
const MOST_MARKED = 40;
const MOST_DOTS = 400;
/** Room at both ends of the horizontal axis, as a share of it. */
const MARGIN = 0.03;

interface Mark {
  readonly bin: number;
  readonly x: number;
  readonly y: number;
  readonly low: number;
  readonly high: number;
  readonly tip: string;
}

interface Axes {
  readonly frame: Frame;
  readonly x: (position: number) => number;
  readonly y: (value: number) => number;
}

function scaleAcross(bins: Bins): Scale {
  const { count, factor } = bins;
  if (!bins.isNumeric) {
    const ticks = Array.from({ length: count }, (_, bin) => ({ value: bin, label: bins.tickOf(bin) }));
    return { ticks, shareOf: (bin) => (bin + 0.5) / count };
  }
  const [least, most] = [Number(bins.endsOf(0)[0]), Number(bins.endsOf(count - 1)[1])];
  // Such as 1, 10, 100, 1000.
  const isSpreadOut = factor.isList && least > 0 && most >= 100 * least && bins.positionOf((count - 1) >> 1) < most / 8;
  const { ticks, shareOf } = isSpreadOut ? logarithmicScale(least, most) : linearScale(least, most, false);
  const isWhole =
    !bins.isJoined && Array.from({ length: count }, (_, bin) => bins.positionOf(bin)).every(Number.isInteger);
  return {
    ticks: ticks.filter(({ value }) => !isWhole || Math.abs(value - Math.round(value)) < 1e-9),
    shareOf: (value) => MARGIN + (1 - 2 * MARGIN) * shareOf(value),
  };
}

/** A line breaks where a bin has no result. */
function stretchesOf(marks: readonly Mark[]): Mark[][] {
  const stretches: Mark[][] = [];
  marks.forEach((mark, index) => {
    if (marks[index - 1]?.bin !== mark.bin - 1) stretches.push([]);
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

function drawLine(marks: readonly Mark[], isJoinedUp: boolean): Markup {
  const stretches = isJoinedUp ? stretchesOf(marks) : marks.map((mark) => [mark]);
  const dots = stretches.flatMap((stretch) =>
    stretch.map(({ x, y, tip }) => {
      const kind = marks.length <= MOST_MARKED || stretch.length === 1 ? 'dot' : 'dot unseen';
      return markup`<circle class="${kind}" cx="${x}" cy="${y}" r="2.8"><title>${tip}</title></circle>`;
    }),
  );
  return markup`${stretches.map(drawStretch)}${dots}`;
}

/** Of a sample, the means of its first points. They are in random order, so these stand for all. */
function cloudOf({ design, results, statistic }: Subject, bins: Bins): [position: number, mean: number][] {
  const shown = design.isSample ? Math.min(design.points, MOST_DOTS) : 0;
  if (shown === 0) return [];
  const estimates = estimatesBy(design, results, statistic, shown + 1, (point) => Math.min(point, shown));
  const { factor } = bins;
  return estimates.slice(0, shown).flatMap(({ mean }, point) => {
    const position = bins.isNumeric ? Number(factor.valueAt(factor.levelAt(point))) : bins.binOf(point);
    return mean === undefined ? [] : [[position, mean] as [number, number]];
  });
}

function captionOf({ design }: Subject, bins: Bins, pooled: readonly Factor[]): string {
  if (design.isSample) {
    const which = design.points > MOST_DOTS ? ` (the first ${MOST_DOTS})` : '';
    return `Grey dots are parameter sets${which}. The interval is that of their mean${bins.isJoined ? ` in each of ${bins.count} bins` : ''}.`;
  }
  const over = pooled.length > 0 ? `Averaged over ${pooled.map(({ name }) => name).join(', ')}. ` : '';
  return `${over}${bins.isJoined ? `Neighbouring values are joined into ${bins.count} bins.` : ''}`;
}

/** If there is one other name with few values, each of those gets a line. Otherwise the others are averaged over. */
function splitBy({ design }: Subject, others: readonly Factor[]): Bins | null {
  const isSplit = !design.isSample && others.length === 1 && others[0].count <= MOST_LINES;
  return isSplit ? new Bins(others[0], MOST_LINES) : null;
}

/** For the positions of `bins` across, and `extremes` up. */
function axesFor(bins: Bins, extremes: readonly number[]): Axes {
  const [across, up] = [scaleAcross(bins), linearScale(Math.min(...extremes), Math.max(...extremes), true)];
  const [xTicks, yTicks] = [across, up].map(({ ticks, shareOf }) =>
    ticks.map(({ value, label }) => ({ share: shareOf(value), label })),
  );
  const frame = new Frame(xTicks, yTicks);
  return { frame, x: (position) => frame.x(across.shareOf(position)), y: (value) => frame.y(up.shareOf(value)) };
}

/** `estimates` are those of all bins, line after line. */
function drawLines(estimates: readonly Estimate[], bins: Bins, split: Bins | null, { x, y }: Axes): Markup[] {
  const lines = split?.count ?? 1;
  const markOf = (estimate: Estimate, bin: number, line: number): Mark[] => {
    const { mean, ci95 = 0 } = estimate;
    if (mean === undefined) return [];
    const tip = `${[bins.labelOf(bin), ...(split ? [split.labelOf(line)] : [])].join(', ')}: ${estimateText(estimate)}`;
    // Bars at one place stand side by side.
    const shift = bins.isNumeric ? 0 : 9 * (line - (lines - 1) / 2);
    return [{ bin, x: x(bins.positionOf(bin)) + shift, y: y(mean), low: y(mean - ci95), high: y(mean + ci95), tip }];
  };
  return Array.from({ length: lines }, (_, line) => {
    const marks = estimates
      .slice(line * bins.count, (line + 1) * bins.count)
      .flatMap((each, bin) => markOf(each, bin, line));
    return markup`<g class="series-${line}">${drawLine(marks, bins.isNumeric)}</g>`;
  });
}

export function plot(subject: Subject, factor: Factor): Markup {
  const { design, results, statistic, name } = subject;
  const others = subject.factors.filter((other) => other !== factor);
  const split = splitBy(subject, others);
  const bins = new Bins(factor, design.isSample ? binsForSample(design.points / 2) : MOST_BINS);
  const cellOf = (point: number): number => (split?.binOf(point) ?? 0) * bins.count + bins.binOf(point);
  const estimates = estimatesBy(design, results, statistic, (split?.count ?? 1) * bins.count, cellOf);
  const extremes = estimates.flatMap(({ mean, ci95 = 0 }) => (mean === undefined ? [] : [mean - ci95, mean + ci95]));
  if (extremes.length === 0) return markup`<figure><p class="faint">No run gave a finite ${name}.</p></figure>`;

  const cloud = cloudOf(subject, bins);
  const axes = axesFor(bins, [...extremes, ...cloud.map(([, mean]) => mean)]);
  const { frame, x, y } = axes;
  const lines = drawLines(estimates, bins, split, axes);
  const dots = cloud.map(
    ([position, mean]) => markup`<circle class="cloud" cx="${x(position)}" cy="${y(mean)}" r="1.8"/>`,
  );
  const legend =
    split &&
    lines.map((_, line) => markup`<span class="key series-${line}"><span>${split.labelOf(line)}</span></span>`);
  const content = markup`${frame.rules()}${dots}${lines}`;
  const picture = frame.svg(`${name} against ${factor.name}`, factor.name, name, content);
  return markup`<figure class="plot">${picture}<figcaption>${legend ?? ''}${captionOf(subject, bins, split ? [] : others)}</figcaption></figure>`;
}
