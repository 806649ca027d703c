// `report.html`: one page with no script, that needs nothing else.
import { counted, grouped } from '../../diagnostics/counts.ts';
import { headline } from '../../diagnostics/diagnostic.ts';
import { RELEASE } from '../../diagnostics/release.ts';
import { FILES } from '../folder.ts';
import type { Plan } from '../plan.ts';
import type { Results, Trouble } from '../results.ts';
import { estimatesAt } from '../tables.ts';
import { designText, runCommandLine, sweepCommandLine, troubleText } from '../wording.ts';
import type { Subject } from './bins.ts';
import { heatMap } from './heat-map.ts';
import { Markup, markup } from './markup.ts';
import { estimateText } from './numbers.ts';
import { plot } from './plot.ts';
import STYLE from './style.css';

const MOST_ROWS = 200;
const MOST_TROUBLES = 20;
/** Each pair of so many names gets a heat map. */
const MOST_PAIRED = 4;

function statisticSection(subject: Subject): Markup {
  const paired = subject.factors.slice(0, MOST_PAIRED);
  const maps = paired.flatMap((first, index) =>
    paired.slice(index + 1).map((second) => heatMap(subject, first, second)),
  );
  return markup`<section><h2>${subject.name}</h2>
    <div class="figures">${subject.factors.map((factor) => plot(subject, factor))}${maps}</div></section>`;
}

function troubleSection(file: string, plan: Plan, troubles: readonly Trouble[]): Markup {
  const items = troubles.slice(0, MOST_TROUBLES).map(
    (trouble) => markup`<li>
      <b>${troubleText(trouble)}:</b> ${headline(trouble.fault)}
      <pre>${runCommandLine(file, plan, trouble.firstRuns[0])}</pre></li>`,
  );
  return markup`<section class="troubles"><h2>Runs with no result</h2>
    <p>These are left out of every mean, which may bias it. <a href="${FILES.failures}">${FILES.failures}</a> lists them all.</p>
    <ul>${items}</ul></section>`;
}

function tableSection({ design, statistics }: Plan, results: Results): Markup {
  const rows = Array.from({ length: Math.min(design.points, MOST_ROWS) }, (_, point) => {
    const { n, estimates } = estimatesAt(design, results, point);
    const settings = design.valuesAt(point).map((value) => markup`<th scope="row">${String(value)}</th>`);
    return markup`<tr>${settings}<td>${grouped(n)}</td>${estimates.map((each) => markup`<td>${estimateText(each)}</td>`)}</tr>\n`;
  });
  const columns = [...design.factors.map(({ name }) => name), 'n', ...statistics];
  const part = design.points > MOST_ROWS && `The first ${MOST_ROWS} of ${grouped(design.points)} parameter sets. `;
  return markup`<section><h2>Means</h2>
    <p class="faint">${part}At full precision: <a href="${FILES.summary}">${FILES.summary}</a>, and a row a run in <a href="${FILES.runs}">${FILES.runs}</a>.</p>
    <div class="table" tabindex="0" role="region" aria-label="Means"><table>
    <thead><tr>${columns.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead><tbody>${rows}</tbody></table></div></section>`;
}

function howToRead({ design, statistics }: Plan, varied: number): string {
  if (statistics.length === 0) return 'The scenario has no statistics variables, so there is nothing to plot.';
  const intervals =
    design.seeds > 1 || design.isSample
      ? 'Bands, bars and ± are 95% confidence intervals of the mean, by Student’s t.'
      : 'With one seed there are no confidence intervals: raise --seeds to get them.';
  const maps = varied > MOST_PAIRED ? ` Heat maps pair the first ${MOST_PAIRED} names.` : '';
  return `Each statistic is taken at the end of a run. ${intervals}${maps}`;
}

export function reportPage(file: string, plan: Plan, results: Results, troubles: readonly Trouble[]): string {
  const { design, statistics } = plan;
  const { title, description } = plan.model.definition;
  const factors = design.factors.filter(({ count }) => count > 1);
  const subjects = statistics.map((name, statistic) => ({ design, results, statistic, name, factors }));
  const lost = troubles.reduce((sum, { count }) => sum + count, 0);
  return markup`<!doctype html>
    <html lang="en"><head><meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
    <link rel="icon" href="data:,">
    <title>${title}</title>
    <style>${new Markup(STYLE)}</style></head>
    <body><main><header><h1>${title}</h1>${description !== '' && markup`<p>${description}</p>`}
    <p><b>${counted(design.runs, 'run')}</b>: ${designText(design)}.
    ${lost > 0 && markup`<b class="danger">${grouped(lost)} gave no result.</b>`}</p>
    <pre>${sweepCommandLine(file, plan)}</pre>
    <p class="faint">${howToRead(plan, factors.length)}</p></header>
    ${lost > 0 && troubleSection(file, plan, troubles)}
    ${factors.length > 0 && subjects.map(statisticSection)}
    ${tableSection(plan, results)}
    <footer class="faint">Made with aorsim ${RELEASE}.</footer></main></body></html>\n`.source;
}
