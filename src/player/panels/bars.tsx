// The two graphs that are bars: the energy, and a frequency distribution.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { totalsOf } from '../../aor/common/space-model.ts';
import { formatNumber } from '../../view/texts.ts';
import { paletteColor } from '../../view/theme.ts';
import type { Distribution } from '../records/distribution.ts';
import { hasPotentialEnergy, shownEnergyOf } from '../records/energy.ts';
import { formatQuantity } from '../records/quantities.ts';
import type { SessionProps } from './panel.tsx';

const joules = (value: number): string => formatQuantity({ unit: 'J' }, value);

export function EnergyBar({ player, session }: SessionProps): VNode {
  const energy = shownEnergyOf(session.run);
  const isOnlyKinetic = !hasPotentialEnergy(session.run);
  const parts = [
    { name: 'kinetic', value: energy.kinetic, color: paletteColor(player.theme, 1) },
    { name: 'height', value: energy.height, color: paletteColor(player.theme, 0) },
    { name: 'springs', value: energy.springs, color: paletteColor(player.theme, 2) },
    { name: 'attraction', value: energy.attraction, color: paletteColor(player.theme, 3) },
  ].filter(({ value }, index) => index === 0 || value !== 0);
  // The full bar is the most that was seen in this run, so a loss shows as a gap.
  const scale = useMemo(() => ({ most: 0 }), [session]);
  const length = parts.reduce((sum, { value }) => sum + Math.max(0, value), 0);
  if (length > scale.most) scale.most = length;
  return (
    <div class="aorsim-graph aorsim-energy" role="group" aria-label="Energy">
      <div class="aorsim-row" title="Of motion, of height above y = 0, of springs, and of attraction">
        <span>{isOnlyKinetic ? 'Kinetic energy' : 'Energy'}</span>
        <b>{joules(totalsOf(energy).total)}</b>
      </div>
      <div class="aorsim-bar">
        {parts.map(({ name, value, color }) => (
          <i key={name} style={{ width: `${(100 * Math.max(0, value)) / (scale.most || 1)}%`, background: color }} />
        ))}
      </div>
      <div class="aorsim-key">
        {(isOnlyKinetic ? [] : parts).map(({ name, value, color }) => (
          <small key={name} class="aorsim-row">
            <i style={{ background: color }} />
            {name} {joules(value)}
          </small>
        ))}
      </div>
    </div>
  );
}

export function Histogram({ session, distribution }: SessionProps & { distribution: Distribution }): VNode {
  const { objectType, property } = distribution.chart;
  const bins = distribution.bins(session.run);
  const [pointed, setPointed] = useState(-1);
  const most = Math.max(0, ...bins.map(({ share }) => share));
  const texts = bins.map(({ label, share }) => `${label}: ${formatNumber(100 * share)} %`);
  return (
    <div class="aorsim-graph" role="group" aria-label={`Distribution of ${property}`}>
      <div class="aorsim-row">
        <span>{`${objectType}: ${property}`}</span>
        <b>{texts[pointed]}</b>
      </div>
      <div class="aorsim-histogram" onPointerLeave={() => setPointed(-1)}>
        {bins.map(({ share }, index) => (
          <div key={index} role="img" aria-label={texts[index]} onPointerEnter={() => setPointed(index)}>
            <i style={{ height: `${(100 * share) / (most || 1)}%` }} />
          </div>
        ))}
      </div>
      <div class="aorsim-key">
        <small>{bins[0]?.label}</small>
        <small>{bins.length > 1 && bins.at(-1)?.label}</small>
      </div>
    </div>
  );
}
