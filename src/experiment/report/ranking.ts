// The varied names, ranked by their share in the variance of a statistic.
import { counted } from '../../diagnostics/counts.ts';
import type { Plan } from '../plan.ts';
import type { Sensitivity, Share } from '../studies/sobol.ts';
import { markup, type Markup } from './markup.ts';
import { settingTitle, statisticTitle } from './titles.ts';

const percent = (share: number): string => `${(100 * Math.min(1, Math.max(0, share))).toFixed(1)}%`;

function bar(kind: string, { value, ci95 }: Share): Markup {
  const [low, high] = [percent(value - ci95), percent(1 - value - ci95)];
  return markup`<div class="share series-${kind === 'total' ? 0 : 1}"><span>${kind}</span>
    <i><b style="width:${percent(value)}"></b><u style="left:${low};right:${high}"></u></i>
    <span>${[value.toFixed(3).replace('-', '−'), ci95.toFixed(3)].join(' ± ')}</span></div>`;
}

function chanceText({ chance }: Sensitivity): string {
  if (!chance)
    return 'With one seed, chance cannot be told from the effect of a name: a random model needs --seeds of 2 or more.';
  const floor =
    chance.floor >= 0.005
      ? ` It still adds about ${chance.floor.toFixed(2)} to each total index; more seeds lower that.`
      : '';
  return `${percent(chance.share)} of the variance between runs is chance.${floor}`;
}

function ranking(plan: Plan, sensitivity: Sensitivity): Markup {
  const { statistic, lacking, indices } = sensitivity;
  const ranked = indices?.toSorted((a, b) => b.total.value - a.total.value);
  const absence =
    lacking > 0
      ? markup`<p class="danger">No indices: ${counted(lacking, 'run')} gave no finite value. Narrow the ranges to where it has one.</p>`
      : markup`<p>No varied name changes it.</p>`;
  const rows = ranked?.map(
    ({ name, first, total }) =>
      markup`<li><b>${settingTitle(plan, name)}</b>${bar('total', total)}${bar('first', first)}</li>`,
  );
  return markup`<figure><h3>${statisticTitle(plan, statistic)}</h3>${rows ? markup`<ol class="ranking">${rows}</ol>` : absence}
    <figcaption>${lacking === 0 && chanceText(sensitivity)}</figcaption></figure>`;
}

export function rankingSection(plan: Plan, sensitivities: readonly Sensitivity[]): Markup {
  return markup`<section><h2>Which names matter</h2>
    <p class="faint">The first index is the share of the variance that a name causes alone, and the total index includes what it
    causes together with others. Where the intervals of two names overlap, their order is open: raise --sobol.
    At full precision: <a href="sensitivity.csv">sensitivity.csv</a>.</p>
    <div class="figures">${sensitivities.map((each) => ranking(plan, each))}</div></section>`;
}
