// The statistics variables: each with its caption and value, and a plot for each comparison group.
import type { VNode } from 'preact';
import type { Statistic } from '../../aor/definition.ts';
import type { Run } from '../../aor/run.ts';
import type { StatisticsVariableUI } from '../../scenario/user-interface/types.ts';
import { userInterfaceOf } from '../../view/scene.ts';
import { formatNumber, translate } from '../../view/texts.ts';
import { paletteColor, type Theme } from '../../view/theme.ts';
import type { Session } from '../session.ts';
import { Plot } from './plot.tsx';

interface Variable {
  readonly statistic: Statistic;
  readonly ui: StatisticsVariableUI | undefined;
}

interface StatisticsProps {
  readonly session: Session;
  readonly theme: Theme;
  readonly language: string;
}

const isPlotted = ({ statistic, ui }: Variable): boolean => !statistic.onlyAtEnd && ui?.showChart !== false;

function groupsOf(run: Run): Variable[][] {
  const groups = new Map<unknown, Variable[]>();
  for (const statistic of run.definition.statistics) {
    const ui = userInterfaceOf(run).statistics.findLast(({ variable }) => variable === statistic.name);
    const key = ui?.comparisonGroup ?? statistic;
    groups.set(key, [...(groups.get(key) ?? []), { statistic, ui }]);
  }
  return [...groups.values()];
}

function valueText(run: Run, { statistic, ui }: Variable, value: number): string {
  const isKnown = statistic.onlyAtEnd ? run.isOver : run.step > 0 || !statistic.sample;
  if (!isKnown) return '–';
  const number = ui?.decimalPlaces === undefined ? formatNumber(value) : value.toFixed(ui.decimalPlaces);
  return ui?.unit ? `${number} ${ui.unit}` : number;
}

export function Statistics({ session: { run, history }, theme, language }: StatisticsProps): VNode | null {
  const results = run.statistics.results();
  const samples = run.step > 0 ? [...history.samples, { step: run.step, values: results }] : [];
  const groups = groupsOf(run);
  if (groups.length === 0) return null;
  return (
    <section aria-label="Statistics">
      <h2>Statistics</h2>
      {groups.map((group, index) => {
        const series = group
          .filter(isPlotted)
          .map(({ statistic: { name } }, place) => ({ name, color: paletteColor(theme, place) }));
        return (
          <div key={index} class="aorsim-statistic">
            {group.map((variable) => {
              const { name } = variable.statistic;
              const color = series.length > 1 && series.find((each) => each.name === name)?.color;
              return (
                <div key={name} class="aorsim-row" title={translate(variable.ui?.hint ?? {}, language) || name}>
                  {color && <i style={{ background: color }} />}
                  <span>{translate(variable.ui?.label ?? {}, language) || name}</span>
                  <b>{valueText(run, variable, results[name])}</b>
                </div>
              );
            })}
            {series.length > 0 && <Plot series={series} samples={samples} />}
          </div>
        );
      })}
    </section>
  );
}
