// A statistic's mean over two varied names, in colour.
import { mix, toCss, type Rgb } from '../../math/color.ts';
import type { Factor } from '../design.ts';
import { Bins, binsForSample, type Subject } from './bins.ts';
import { cellText, estimatesBy } from './cells.ts';
import { Frame, type Tick } from './frame.ts';
import { markup, type Markup } from './markup.ts';
import { digitsFor, digitsToTell, estimateWriter, figure } from './numbers.ts';
import { linearScale } from './scales.ts';

const MOST_BINS = 41;
/** The width of a digit in a cell. */
const DIGIT = 6.8;
/** From dark to light, so that the order survives grey print and colour blindness. */
const RAMP: readonly Rgb[] = [
  [44, 28, 104],
  [44, 96, 160],
  [32, 152, 146],
  [122, 200, 104],
  [250, 230, 84],
];

function colorAt(share: number): string {
  const position = share * (RAMP.length - 1);
  const index = Math.min(Math.floor(position), RAMP.length - 2);
  return toCss(mix(RAMP[index], RAMP[index + 1], position - index));
}

function ticksOf(bins: Bins): Tick[] {
  if (bins.isJoined && !bins.factor.isList) {
    // The values of a range are evenly spaced, so its axis can have round ticks.
    const [least, most] = [Number(bins.endsOf(0)[0]), Number(bins.endsOf(bins.count - 1)[1])];
    const half = (most - least) / (bins.factor.count - 1) / 2;
    const scale = linearScale(least - half, most + half, false);
    return scale.ticks.map(({ value, label }) => ({ share: scale.shareOf(value), label }));
  }
  const { count, factor } = bins;
  return Array.from({ length: count }, (_, bin) => ({
    share: (bin + 0.5) / count,
    label: bins.tickOf(bin),
    isListed: factor.isList,
  }));
}

export function heatMap(subject: Subject, first: Factor, second: Factor): Markup {
  const { design, results, statistic, name, titleOf } = subject;
  const most = design.isSample ? binsForSample(design.points / 4) : MOST_BINS;
  const [across, up] = [first, second].map((factor) => new Bins(factor, most, titleOf(factor)));
  const cellOf = (point: number): number => up.binOf(point) * across.count + across.binOf(point);
  const estimates = estimatesBy(design, results, statistic, across.count * up.count, cellOf);
  const means = estimates.flatMap(({ mean }) => mean ?? []);
  if (means.length === 0) return markup``;

  const [least, greatest] = [Math.min(...means), Math.max(...means)];
  const rampDigits = digitsFor(Math.max(-least, greatest), greatest - least, 3);
  const [digits, write] = [digitsToTell(means, rampDigits), estimateWriter(estimates)];
  const frame = new Frame(ticksOf(across), ticksOf(up));
  const [width, height] = [(frame.right - frame.left) / across.count, (frame.bottom - frame.top) / up.count];
  const hasRoom = height >= 15 && means.every((mean) => DIGIT * figure(mean, digits).length < width);
  const cells = estimates.map((estimate, cell) => {
    const [column, row] = [cell % across.count, Math.floor(cell / across.count)];
    const [x, y] = [frame.left + column * width, frame.bottom - (row + 1) * height];
    const { mean, gap } = estimate;
    const share = ((mean ?? NaN) - least) / (greatest - least) || 0;
    const paint = mean === undefined ? markup`class="void"` : markup`fill="${colorAt(share)}"`;
    const tip = `${across.labelOf(column)}, ${up.labelOf(row)}: ${cellText(estimate, write)}`;
    const label = gap?.sign ?? (mean === undefined ? '–' : figure(mean, digits));
    const ink = mean === undefined ? 'danger-ink' : share < 0.42 ? 'on-dark' : 'on-light';
    return markup`<rect x="${x}" y="${y}" width="${width + 0.2}" height="${height + 0.2}" ${paint}><title>${tip}</title></rect>${
      (hasRoom || gap !== undefined) &&
      markup`<text class="${ink}" x="${x + width / 2}" y="${y + height / 2 + 4}">${label}</text>`
    }`;
  });

  const description = `${name} over ${across.title} and ${up.title}`;
  const picture = frame.svg(description, across.title, up.title, markup`<g class="cells">${cells}</g>`);
  const pooled = subject.factors.filter((other) => other !== first && other !== second).map(titleOf);
  const ramp = `background:linear-gradient(to right,${(least < greatest ? [0, 0.25, 0.5, 0.75, 1] : [0, 0]).map(colorAt).join()})`;
  const notes = [
    pooled.length > 0 && `Averaged over ${pooled.join(', ')}. `,
    (across.isJoined || up.isJoined) && 'Neighbouring values are joined into bins. ',
    means.length < estimates.length && 'Blank cells have no mean. ',
    estimates.some(({ gap }) => gap) && '∞ stands for an infinite mean. At ×, runs failed or gave NaN.',
  ];
  return markup`<figure class="heat-map">${picture}<figcaption>
    <span class="ramp"><b>${name}</b>${figure(least, rampDigits)}<i style="${ramp}"></i>${figure(greatest, rampDigits)}</span>${notes}
    </figcaption></figure>`;
}
