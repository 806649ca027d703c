// The statistics of a sweep over time, with their confidence bands.
import { grouped } from '../../diagnostics/counts.ts';
import type { Plan } from '../plan.ts';
import { momentsAt, type Moment } from '../studies/series.ts';
import type { StoredDetails } from '../studies/stored-details.ts';
import { axesOf, drawLine, drawSeries, drawSign, type Axes, type Mark, type Series } from './lines.ts';
import { markup, type Markup } from './markup.ts';
import { estimateWriter, figure } from './numbers.ts';
import { timeScale } from './scales.ts';
import { settingTitle, statisticTitle } from './titles.ts';

const [LINES_IN_PLOT, MOST_LINES, MOST_MOMENTS] = [6, 24, 200];

interface Curve {
  readonly label: string;
  readonly moments: readonly Moment[];
}

/** Where runs have ended or failed, the mean is that of the others, and is drawn dotted. */
function drawCurve({ label, moments }: Curve, statistic: number, plan: Plan, { frame, x, y }: Axes): Series {
  const { dt } = plan.model.definition;
  const write = estimateWriter(moments.map(({ estimates }) => estimates[statistic]));
  const [whole, partial, signs] = [[] as Mark[], [] as Mark[], [] as Markup[]];
  moments.forEach(({ step, n, estimates }, bin) => {
    const { mean = NaN, ci95 = 0 } = estimates[statistic];
    const tip = `${label}, step ${step}: ${write(estimates[statistic])}, from ${n} of ${plan.design.seeds} runs`;
    const [across, isWhole] = [x(step * dt), n === plan.design.seeds];
    if (!Number.isFinite(mean))
      signs.push(drawSign(frame, across, Number.isNaN(mean) ? '×' : mean > 0 ? '∞' : '−∞', tip));
    else if (isWhole) whole.push({ bin, x: across, y: y(mean), low: y(mean - ci95), high: y(mean + ci95), tip });
    else partial.push({ bin, x: across, y: y(mean), low: y(mean), high: y(mean), tip });
  });
  const drawing = markup`${drawLine(whole, true)}<g class="survivors">${drawLine(partial, true)}</g>${signs}`;
  return { marks: [...whole, ...partial], drawing };
}

function curvePlot(curves: readonly Curve[], all: readonly Curve[], statistic: number, plan: Plan): Markup {
  const name = statisticTitle(plan, plan.statistics[statistic]);
  const moments = all.flatMap((curve) => curve.moments);
  const extremes = moments.flatMap(({ n, estimates }) => {
    const { mean = NaN, ci95 = 0 } = estimates[statistic];
    return (n === plan.design.seeds ? [mean - ci95, mean + ci95] : [mean]).filter(Number.isFinite);
  });
  const time = timeScale(plan.model.definition.dt * moments.reduce((last, { step }) => Math.max(last, step), 0));
  const axes = axesOf(time, extremes);
  const lines = drawSeries(curves.map((curve) => drawCurve(curve, statistic, plan, axes)));
  const legend = curves.map(
    ({ label, moments: own }, line) =>
      markup`<span class="key series-${line}"><span>${label}${own.length === 0 && ' (no result)'}</span></span>`,
  );
  const shown = curves.flatMap((curve) => curve.moments);
  const notes = [
    shown.some(({ n }) => n < plan.design.seeds) &&
      ' Dotted: some runs have ended or failed, and the mean of the rest may be biased.',
    shown.some(({ estimates }) => !Number.isFinite(estimates[statistic].mean)) &&
      ' Signs above it mark a mean that is NaN (×) or infinite.',
  ];
  const picture = axes.frame.svg(`${name} over time`, time.name, name, markup`${axes.frame.rules()}${lines}`);
  return markup`<figure class="plot">${picture}<figcaption>${legend}<span class="danger">${notes}</span></figcaption></figure>`;
}

export function curvesSection(plan: Plan, details: StoredDetails): Markup {
  const { design, identity } = plan;
  const count = Math.min(design.points, MOST_LINES);
  let widestStride = 1;
  const curves = Array.from({ length: count }, (_, index): Curve => {
    const point = Math.round((index * (design.points - 1)) / Math.max(1, count - 1));
    const settings = Object.entries(design.settingsAt(point)).map(
      ([name, value]) => `${settingTitle(plan, name)} = ${typeof value === 'number' ? figure(value, 15) : value}`,
    );
    const moments = momentsAt(plan, details, point);
    const stride = Math.ceil(moments.length / MOST_MOMENTS);
    widestStride = Math.max(widestStride, stride);
    return { label: settings.join(', ') || 'Mean', moments: moments.filter((_moment, row) => row % stride === 0) };
  });
  const groups = Array.from({ length: Math.ceil(count / LINES_IN_PLOT) }, (_, group) =>
    curves.slice(group * LINES_IN_PLOT, (group + 1) * LINES_IN_PLOT),
  );
  const plots = plan.statistics.flatMap((_, statistic) =>
    groups.map((group) => curvePlot(group, curves, statistic, plan)),
  );
  const notes = [
    count < design.points && `${count} of the ${grouped(design.points)} parameter sets are shown. `,
    widestStride > 1 && `The plots have a value at least every ${widestStride * (identity.study?.series ?? 1)} steps. `,
  ];
  return markup`<section><h2>Over time</h2>
    <p class="faint">${notes}All of it is in <a href="series-summary.csv">series-summary.csv</a>.</p>
    <div class="figures">${plots}</div></section>`;
}
