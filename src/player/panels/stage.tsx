// The canvas, with its tools and the messages that float over it.
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Place } from '../../aor/common/warnings.ts';
import { ScenarioError, type Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { Player } from '../player.ts';
import { ConsolePanel } from './console.tsx';
import { Tools } from './tools.tsx';

export function placeOf({ file, line, column, rule, step }: Diagnostic): string {
  const parts = [`${file}:${line}:${column}`, rule && `rule ${rule}`, step !== undefined && `step ${step}`];
  return parts.filter(Boolean).join(' · ');
}

function FaultMessage({
  fault,
  places,
  mayRetry,
}: {
  fault: Error;
  places: readonly Place[];
  mayRetry: boolean;
}): VNode {
  const diagnostic = fault instanceof ScenarioError ? fault.diagnostics[0] : undefined;
  const quoted = places.find(([file, line, , text]) => text && file === diagnostic?.file && line === diagnostic.line);
  return (
    <div class="aorsim-message aorsim-fault" role="alert">
      <strong>The run has stopped</strong>
      <p>{diagnostic?.message ?? fault.message}</p>
      {diagnostic?.hint && <p>{diagnostic.hint}</p>}
      {quoted && <pre data-line={quoted[1]}>{quoted[3]}</pre>}
      {diagnostic && <code>{placeOf(diagnostic)}</code>}
      {mayRetry && <p class="aorsim-note">Your change comes before this step. Play tries it again.</p>}
    </div>
  );
}

export function Stage({ player }: { player: Player }): VNode {
  const { canvas, notice } = player;
  const { fault, session, model, mayRetry } = player.playback;
  // A scene may grow, and the page should not move with it.
  const proportions = useMemo(() => (session?.scene.hasPlaces ? session.scene.proportions : 1), [session]);
  const holdCanvas = (holder: HTMLElement | null): void => {
    if (holder && canvas.parentNode !== holder) holder.append(canvas);
  };
  return (
    <div class="aorsim-stage">
      <div class="aorsim-canvas" style={{ '--aorsim-proportions': proportions }} ref={holdCanvas} />
      <Tools player={player} />
      {player.console.isOpen && <ConsolePanel player={player} />}
      {fault && <FaultMessage fault={fault} places={model.definition.places} mayRetry={mayRetry} />}
      {notice && session?.run.step === 0 && (
        <div class="aorsim-message" role="alert">
          {notice}
        </div>
      )}
    </div>
  );
}
