// The `report.html` of a fit: the values, and the data over the band of the accepted runs.
import { counted } from '../../diagnostics/counts.ts';
import { quantileOf, type Findings, type FittedName } from '../fit/findings.ts';
import type { Fit } from '../fit/fit.ts';
import { countOf, type ObservedColumn } from '../fit/observed.ts';
import { resampled } from '../fit/sampler.ts';
import type { StoredDetails } from '../studies/stored-details.ts';
import { documentOf } from './document.ts';
import { axesOf, drawLine } from './lines.ts';
import { markup, type Markup } from './markup.ts';
import { digitsFor, figure } from './numbers.ts';
import { timeScale } from './scales.ts';
import { settingTitle, statisticTitle } from './titles.ts';

type Curves = readonly (readonly number[])[];

/** The best value, and the ends of its interval. */
export function fittedTexts({ best, interval: [low, high] }: FittedName): string[] {
  return [best, low, high].map((value) => figure(value, digitsFor(best, high - low, 3)));
}

function bandPlot({ plan, observed }: Fit, { statistic, values }: ObservedColumn, accepted: readonly Curves[]): Markup {
  const name = statisticTitle(plan, plan.statistics[statistic]);
  const timeAt = (row: number): number => observed.steps[row] * plan.model.definition.dt;
  const band = [...new Set(values.map(({ row }) => row))].map((row) => {
    const sorted = Float64Array.from(accepted, (curves) => curves[row][statistic]).sort();
    return { row, heights: [0.05, 0.5, 0.95].map((share) => quantileOf(sorted, share)) };
  });
  const time = timeScale(timeAt(observed.steps.length - 1));
  const { frame, x, y } = axesOf(time, [
    ...band.flatMap(({ heights }) => heights),
    ...values.map(({ value }) => value),
  ]);
  const marks = band.map(({ row, heights: [low, median, high] }, bin) => {
    const tip = `step ${observed.steps[row]}: ${figure(median)}, from ${figure(low)} to ${figure(high)}`;
    return { bin, x: x(timeAt(row)), y: y(median), low: y(low), high: y(high), tip };
  });
  const dots = values.map(
    ({ row, value }) =>
      markup`<circle class="observed" cx="${x(timeAt(row))}" cy="${y(value)}" r="2.4"><title>Observed in step ${observed.steps[row]}: ${String(value)}</title></circle>`,
  );
  const content = markup`${frame.rules()}<g class="series-0 fitted">${drawLine(marks, true)}</g>${dots}`;
  return markup`<figure class="plot">${frame.svg(`${name}, observed and fitted`, time.name, name, content)}
    <figcaption>Dots are the data. The line is the median of the accepted runs, and the band holds 90% of them.</figcaption></figure>`;
}

export function fitPage(
  commandLine: string,
  fit: Fit,
  { posterior, names, loss, cautions }: Findings,
  details: StoredDetails,
): string {
  const { plan, observed, sampler } = fit;
  const accepted = resampled(posterior).map((point) => fit.curvesAt(point, details) ?? []);
  const rows = names.map((fitted) => {
    const [[best, low, high], { name, from, to }] = [fittedTexts(fitted), fitted.range];
    return markup`<tr><th scope="row">${settingTitle(plan, name)}</th><td>${best}</td><td>${low} to ${high}</td><td>${String(from)} to ${String(to)}</td></tr>`;
  });
  const header = markup`<p><b>${counted(sampler.points.length * fit.seeds, 'run')}</b> against ${counted(countOf(observed), 'observed value')}, by sequential approximate Bayesian computation.</p>
    <pre>${commandLine}</pre>${cautions.map((caution) => markup`<p class="danger"><b>${caution}</b></p>`)}`;
  const body = markup`<section><h2>Fitted values</h2>
    <div class="table" tabindex="0" role="region" aria-label="Fitted values"><table>
    <thead><tr>${['name', 'best', '90% interval', 'range'].map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead><tbody>${rows}</tbody></table></div>
    <p class="faint">The loss is ${figure(loss, 3)}: the root mean square of the differences, in standard deviations of their column.
    At full precision: <a href="fit.json">fit.json</a>, and a row a parameter set in <a href="runs.csv">runs.csv</a>.</p></section>
    <section><h2>Data and fit</h2><div class="figures">${observed.columns.map((column) => bandPlot(fit, column, accepted))}</div></section>`;
  return documentOf(plan.model.definition, header, body);
}
