// The `report.html` of a sweep.
import { counted, grouped } from '../../diagnostics/counts.ts';
import { headline } from '../../diagnostics/diagnostic.ts';

import type { Contents } from '../contents.ts';
import type { Factor } from '../design.ts';
import { FILES } from '../folder.ts';
import type { Plan } from '../plan.ts';
import type { Results, Trouble } from '../results.ts';
import { estimatesAt } from '../tables.ts';
import { designText, runCommandLine, sweepCommandLine, troubleText } from '../wording.ts';
import type { Subject } from './bins.ts';
import { heatMap } from './heat-map.ts';
import { markup, type Markup } from './markup.ts';
import { estimateWriter } from './numbers.ts';
import { plot } from './plot.ts';
import { documentOf } from './document.ts';
import { settingTitle, statisticTitle } from './titles.ts';

const MOST_ROWS = 200;
const MOST_TROUBLES = 20;
/** Each pair of so many names gets a heat map. */
const MOST_PAIRED = 4;

function leftOutNote({ design, results, statistic }: Subject): Markup | false {
  let count = 0;
  for (let run = 0; run < design.runs; run++)
    if (results.isOk(run) && !Number.isFinite(results.statistics[statistic][run])) count++;
  const note = `In ${counted(count, 'run')} it is NaN or infinite. The plots mark where.`;
  return count > 0 && markup`<p class="danger">${note}</p>`;
}

function statisticSection(subject: Subject): Markup {
  const paired = subject.factors.slice(0, MOST_PAIRED);
  const maps = paired.flatMap((first, index) =>
    paired.slice(index + 1).map((second) => heatMap(subject, first, second)),
  );
  return markup`<section><h2>${subject.name}</h2>${leftOutNote(subject)}
    <div class="figures">${subject.factors.map((factor) => plot(subject, factor))}${maps}</div></section>`;
}

function troubleSection(file: string, plan: Plan, troubles: readonly Trouble[]): Markup {
  const items = troubles.slice(0, MOST_TROUBLES).map(
    (trouble) => markup`<li>
      <b>${troubleText(trouble)}:</b> ${headline(trouble.fault)}
      <pre>${runCommandLine(file, plan, trouble.firstRuns[0])}</pre></li>`,
  );
  return markup`<section class="troubles"><h2>Runs with no result</h2>
    <p>The plots mark where they are missing. A mean without them may be biased. <a href="${FILES.failures}">${FILES.failures}</a> lists them all.</p>
    <ul>${items}</ul></section>`;
}

function tableSection(plan: Plan, results: Results): Markup {
  const { design, statistics } = plan;
  const points = Array.from({ length: Math.min(design.points, MOST_ROWS) }, (_, point) =>
    estimatesAt(design, results, point),
  );
  const writers = statistics.map((_, index) => estimateWriter(points.map(({ estimates }) => estimates[index])));
  const rows = points.map(({ n, estimates }, point) => {
    const settings = design.valuesAt(point).map((value) => markup`<th scope="row">${String(value)}</th>`);
    const count =
      n < design.seeds
        ? markup`<td class="danger">${grouped(n)} of ${grouped(design.seeds)}</td>`
        : markup`<td>${grouped(n)}</td>`;
    return markup`<tr>${settings}${count}${estimates.map((each, index) => markup`<td>${writers[index](each)}</td>`)}</tr>\n`;
  });
  const columns = [
    ...design.factors.map(({ name }) => settingTitle(plan, name)),
    'n',
    ...statistics.map((name) => statisticTitle(plan, name)),
  ];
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

/** `studies` are the sections of series and of sensitivity. */
export function reportPage(
  file: string,
  contents: Contents,
  troubles: readonly Trouble[],
  studies: readonly Markup[],
): string {
  const { plan, results } = contents;
  const provenance = contents.provenance();
  const { design, statistics } = plan;
  // The points of Saltelli's design are not independent, so the intervals of plots would be too narrow.
  const factors = plan.identity.study?.sobol ? [] : design.factors.filter(({ count }) => count > 1);
  const titleOf = ({ name }: Factor): string => settingTitle(plan, name);
  const subjects = statistics.map((name, statistic) => ({
    design,
    results,
    statistic,
    name: statisticTitle(plan, name),
    titleOf,
    factors,
  }));
  const lost = troubles.reduce((sum, { count }) => sum + count, 0);
  const header = markup`<p><b>${counted(design.runs, 'run')}</b>: ${designText(design)}.
    ${lost > 0 && markup`<b class="danger">${grouped(lost)} gave no result.</b>`}</p>
    <pre>${sweepCommandLine(file, plan)}</pre>${provenance && markup`<p><b>${provenance}</b></p>`}
    <p class="faint">${howToRead(plan, factors.length)}</p>`;
  const body = markup`${lost > 0 && troubleSection(file, plan, troubles)}${studies}
    ${factors.length > 0 && subjects.map(statisticSection)}
    ${!plan.identity.study?.sobol && tableSection(plan, results)}`;
  return documentOf(plan.model.definition, header, body);
}
