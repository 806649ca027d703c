// A statistic against one varied name: means, with their confidence band.
import type { Factor } from '../design.ts';

import { Bins, binsForSample, type Subject } from './bins.ts';
import { cellText, estimatesBy, type Cell } from './cells.ts';
import { axesOf, drawLine, drawSeries, drawSign, type Axes, type Mark } from './lines.ts';
import { markup, type Markup } from './markup.ts';
import { estimateWriter } from './numbers.ts';
import { linearScale, logarithmicScale, type Scale } from './scales.ts';

const MOST_BINS = 200;
const MOST_LINES = 6;

const MOST_DOTS = 400;
const GAPS =
  '∞ stands for an infinite mean. At ×, runs failed or gave NaN; a ring is the mean of the rest, and may be biased.';
/** Room at both ends of the horizontal axis, as a share of it. */
const MARGIN = 0.03;

function scaleAcross(bins: Bins): Scale {
  const { count, factor } = bins;
  if (!bins.isNumeric) {
    const ticks = Array.from({ length: count }, (_, bin) => ({ value: bin, label: bins.tickOf(bin), isListed: true }));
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

function captionOf({ design, titleOf }: Subject, bins: Bins, pooled: readonly Factor[]): string {
  if (design.isSample) {
    const which = design.points > MOST_DOTS ? ` (the first ${MOST_DOTS})` : '';
    return `Grey dots are parameter sets${which}. The interval is that of their mean${bins.isJoined ? ` in each of ${bins.count} bins` : ''}.`;
  }
  const over = pooled.length > 0 ? `Averaged over ${pooled.map(titleOf).join(', ')}. ` : '';
  return `${over}${bins.isJoined ? `Neighbouring values are joined into ${bins.count} bins.` : ''}`;
}

/** If there is one other name with few values, each of those gets a line. Otherwise the others are averaged over. */
function splitBy({ design, titleOf }: Subject, others: readonly Factor[]): Bins | null {
  const isSplit = !design.isSample && others.length === 1 && others[0].count <= MOST_LINES;
  return isSplit ? new Bins(others[0], MOST_LINES, titleOf(others[0])) : null;
}

/** `estimates` are those of all bins, line after line. */
function drawLines(estimates: readonly Cell[], bins: Bins, split: Bins | null, { frame, x, y }: Axes): Markup[] {
  const [lines, write] = [split?.count ?? 1, estimateWriter(estimates)];
  // What several lines have at one place stands side by side, and a value that is no number keeps to its own strip.
  const pitch = Math.min(9, bins.isNumeric ? Infinity : (0.7 * (frame.right - frame.left)) / bins.count / lines);
  const series = Array.from({ length: lines }, (_, line) => {
    const [marks, signs] = [[] as Mark[], [] as Markup[]];
    const shift = pitch * (line - (lines - 1) / 2);
    estimates.slice(line * bins.count, (line + 1) * bins.count).forEach((cell, bin) => {
      const { mean, ci95 = 0, gap } = cell;
      const tip = `${[bins.labelOf(bin), ...(split ? [split.labelOf(line)] : [])].join(', ')}: ${cellText(cell, write)}`;
      const across = x(bins.positionOf(bin));
      if (gap) signs.push(drawSign(frame, across + shift, gap.sign, tip));
      if (mean === undefined) return;
      const heights = { y: y(mean), low: y(mean - ci95), high: y(mean + ci95) };
      marks.push({ bin, x: across + (bins.isNumeric ? 0 : shift), ...heights, tip, isPartial: gap !== undefined });
    });
    return { marks, drawing: markup`${drawLine(marks, bins.isNumeric)}${signs}` };
  });
  return drawSeries(series);
}

export function plot(subject: Subject, factor: Factor): Markup {
  const { design, results, statistic, name } = subject;
  const others = subject.factors.filter((other) => other !== factor);
  const split = splitBy(subject, others);
  const bins = new Bins(
    factor,
    design.isSample ? binsForSample(design.points / 2) : MOST_BINS,
    subject.titleOf(factor),
  );
  const cellOf = (point: number): number => (split?.binOf(point) ?? 0) * bins.count + bins.binOf(point);
  const estimates = estimatesBy(design, results, statistic, (split?.count ?? 1) * bins.count, cellOf);
  const extremes = estimates.flatMap(({ mean, ci95 = 0 }) => (mean === undefined ? [] : [mean - ci95, mean + ci95]));
  const key = estimates.some(({ gap }) => gap) && markup` <span class="danger">${GAPS}</span>`;

  const cloud = cloudOf(subject, bins);
  const axes = axesOf(scaleAcross(bins), [...extremes, ...cloud.map(([, mean]) => mean)]);
  const { frame, x, y } = axes;
  const lines = drawLines(estimates, bins, split, axes);
  const dots = cloud.map(
    ([position, mean]) => markup`<circle class="cloud" cx="${x(position)}" cy="${y(mean)}" r="1.8"/>`,
  );
  const legend =
    split &&
    lines.map((_, line) => markup`<span class="key series-${line}"><span>${split.labelOf(line)}</span></span>`);
  const content = markup`${frame.rules()}${dots}${lines}`;
  const picture = frame.svg(`${name} against ${subject.titleOf(factor)}`, subject.titleOf(factor), name, content);
  return markup`<figure class="plot">${picture}<figcaption>${legend ?? ''}${captionOf(subject, bins, split ? [] : others)}${key}</figcaption></figure>`;
}
