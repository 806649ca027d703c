// The canvas, with the buttons and messages that float over it.
import type { VNode } from 'preact';
import { ScenarioError, type Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { Player } from '../player.tsx';
import { ZOOM_STEP } from '../shortcuts.ts';
import { Button } from './buttons.tsx';

function placeOf({ file, line, column, rule, step }: Diagnostic): string {
  const parts = [`${file}:${line}:${column}`, rule && `rule ${rule}`, step !== undefined && `step ${step}`];
  return parts.filter(Boolean).join(' · ');
}

function FaultMessage({ fault }: { fault: Error }): VNode {
  const diagnostic = fault instanceof ScenarioError ? fault.diagnostics[0] : undefined;
  return (
    <div class="aorsim-message aorsim-fault" role="alert">
      <strong>The run has stopped</strong>
      <p>{diagnostic?.message ?? fault.message}</p>
      {diagnostic?.hint && <p>{diagnostic.hint}</p>}
      {diagnostic && <code>{placeOf(diagnostic)}</code>}
    </div>
  );
}

function Overlays({ player }: { player: Player }): VNode | null {
  const { playback } = player;
  const { objectTypes, space } = playback.model.definition;
  const hasSenses = objectTypes.some(({ senses }) => senses !== null);
  const hasContacts = space.model.autoCollisionDetection;
  const toggle = (name: string, icon: 'eye' | 'spark', setting: 'showsPerception' | 'showsContacts'): VNode => (
    <Button
      name={name}
      icon={icon}
      isPressed={playback[setting]}
      onClick={() => player.act(() => (playback[setting] = !playback[setting]))}
    />
  );
  if (!hasSenses && !hasContacts) return null;
  return (
    <div class="aorsim-tool-group">
      {hasSenses && toggle('Perception', 'eye', 'showsPerception')}
      {hasContacts && toggle('Contacts', 'spark', 'showsContacts')}
    </div>
  );
}

export function Stage({ player }: { player: Player }): VNode {
  const { canvas, camera, notice } = player;
  const { fault, session } = player.playback;
  const holdCanvas = (holder: HTMLElement | null): void => {
    if (holder && canvas.parentNode !== holder) holder.append(canvas);
  };
  return (
    <div class="aorsim-stage">
      <div class="aorsim-canvas" ref={holdCanvas} />
      <div class="aorsim-tools">
        <Overlays player={player} />
        <div class="aorsim-tool-group">
          <Button name="Zoom in" icon="plus" shortcut="+" onClick={() => player.act(() => camera.zoomBy(ZOOM_STEP))} />
          <Button
            name="Zoom out"
            icon="minus"
            shortcut="-"
            onClick={() => player.act(() => camera.zoomBy(1 / ZOOM_STEP))}
          />
          <Button
            name="Whole scene"
            icon="whole"
            shortcut="0"
            onClick={() => player.act(() => camera.showWholeScene())}
          />
        </div>
      </div>
      {fault && <FaultMessage fault={fault} />}
      {notice && session?.run.step === 0 && (
        <div class="aorsim-message" role="alert">
          {notice}
        </div>
      )}
    </div>
  );
}
