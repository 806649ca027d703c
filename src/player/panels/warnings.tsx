// What has gone wrong in the run without stopping it.
import type { VNode } from 'preact';
import { Panel, type SessionProps } from './panel.tsx';
import { placeOf } from './stage.tsx';

const MOST_WARNINGS = 20;

export function Warnings({ session }: SessionProps): VNode | null {
  const { warnings } = session.simulation;
  if (warnings.length === 0) return null;
  return (
    <Panel title="Warnings">
      {warnings.slice(0, MOST_WARNINGS).map((warning, index) => (
        <p key={index} class="aorsim-note">
          {warning.message} ({placeOf(warning)})
        </p>
      ))}
      {warnings.length > MOST_WARNINGS && <p class="aorsim-note">and {warnings.length - MOST_WARNINGS} more</p>}
    </Panel>
  );
}
