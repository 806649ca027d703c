// A small plot of some statistics over the run so far, all on one scale.
import type { VNode } from 'preact';
import { formatNumber } from '../../view/texts.ts';
import type { Sample } from '../history.ts';

export interface Series {
  readonly name: string;
  readonly color: string;
}

/** The drawing is stretched from a square of this side. */
const SIDE = 1000;

const axisLabel = (value: number): string => formatNumber(Number(value.toPrecision(3)));

export function Plot({ series, samples }: { series: readonly Series[]; samples: readonly Sample[] }): VNode {
  const all = series.flatMap(({ name }) => samples.map(({ values }) => values[name])).filter(Number.isFinite);
  const [least, most] = [all.reduce((a, b) => Math.min(a, b), 0), all.reduce((a, b) => Math.max(a, b), 0)];
  const [first, last] = [samples[0]?.step ?? 0, samples.at(-1)?.step ?? 0];
  const xOf = (step: number): number => Math.round((SIDE * (step - first)) / (last - first || 1));
  const yOf = (value: number): number => Math.round(SIDE - (SIDE * (value - least)) / (most - least || 1));
  const pointsOf = (name: string): string =>
    samples
      .filter(({ values }) => Number.isFinite(values[name]))
      .map(({ step, values }) => `${xOf(step)},${yOf(values[name])}`)
      .join(' ');
  return (
    <div class="aorsim-plot" aria-hidden="true" style={{ height: series.length > 1 ? '76px' : '38px' }}>
      <svg viewBox={`0 0 ${SIDE} ${SIDE}`} preserveAspectRatio="none">
        {series.map(({ name, color }) => {
          const points = pointsOf(name);
          return (
            <g key={name}>
              {series.length === 1 && <polygon points={`0,${yOf(0)} ${points} ${xOf(last)},${yOf(0)}`} fill={color} />}
              <polyline points={points} stroke={color} />
            </g>
          );
        })}
      </svg>
      <div>
        <span>{most > least ? axisLabel(most) : ''}</span>
        <span>{axisLabel(least)}</span>
      </div>
    </div>
  );
}
