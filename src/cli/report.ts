// The short report of a run.
import type { Summary } from '../aor/api/simulation.ts';
import type { ModelDefinition } from '../aor/definition.ts';
import { counted, grouped } from '../diagnostics/counts.ts';
import { statisticLabel, withUnit } from '../view/labels.ts';

function figure(value: number): string {
  return Number.isInteger(value) && Math.abs(value) < 1e15 ? grouped(value) : String(Number(value.toPrecision(6)));
}

/** The name stays first, since flags and files go by it. */
function remarkOn(definition: ModelDefinition, statistic: string): string {
  const { label, unit } = statisticLabel(definition, statistic);
  return `${withUnit('', unit)}${label === statistic ? '' : `  (${label})`}`;
}

export function reportOf(summary: Summary, definition: ModelDefinition, wallSeconds: number): string {
  const sections = Object.entries({ Objects: summary.counts, Events: summary.events, Statistics: summary.statistics })
    .map(([heading, values]) => ({
      heading,
      rows: Object.entries(values).map(([name, value]) => [
        name,
        figure(value),
        heading === 'Statistics' ? remarkOn(definition, name) : '',
      ]),
    }))
    .filter(({ rows }) => rows.length > 0);
  const widthOf = (column: number): number =>
    Math.max(...sections.flatMap(({ rows }) => rows.map((row) => row[column].length)));
  const [nameWidth, valueWidth] = [widthOf(0), widthOf(1)];
  return [
    definition.title,
    `${counted(summary.steps, 'step')}, ${figure(summary.time)} s of simulated time, in ${wallSeconds.toFixed(2)} s`,
    `Seed ${summary.seed}, state hash ${summary.stateHash}`,
    ...sections.flatMap(({ heading, rows }) => [
      '',
      heading,
      ...rows.map(([name, value, remark]) => `  ${name.padEnd(nameWidth)}  ${value.padStart(valueWidth)}${remark}`),
    ]),
  ].join('\n');
}
