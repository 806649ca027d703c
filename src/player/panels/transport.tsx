// The controls of time, and where the run stands.
import type { VNode } from 'preact';
import { grouped } from '../../diagnostics/counts.ts';
import { SPEEDS } from '../playback.ts';
import type { Player } from '../player.ts';
import { Button } from './buttons.tsx';
import { formatTime } from './clock.ts';
import type { SessionProps } from './panel.tsx';

/** Milliseconds that one move of the thumb may take at once. */
const SCRUB_TIME = 30;

function Scrubber({ player, session: { run, timeline } }: SessionProps): VNode {
  const { playback } = player;
  const { position } = playback;
  const shareOf = (step: number): number => step / (run.clock.lastStep || 1);
  return (
    <div class="aorsim-clock">
      <span>
        step <b>{grouped(position)}</b> of {grouped(run.clock.lastStep)}
      </span>
      <span>{timeline.target === null ? formatTime(position, run.clock.dt) : `at ${grouped(run.step)}…`}</span>
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={`step ${position}`}
        min={0}
        max={run.clock.lastStep}
        value={position}
        style={{ '--aorsim-filled': shareOf(run.step), '--aorsim-played': shareOf(timeline.furthest) }}
        onInput={({ currentTarget }) => player.act(() => playback.seek(currentTarget.valueAsNumber, SCRUB_TIME))}
      />
    </div>
  );
}

function Speed({ player }: { player: Player }): VNode {
  const { playback } = player;
  return (
    <select
      class="aorsim-speed"
      aria-label="Speed"
      title="Speed"
      onChange={({ currentTarget }) => player.act(() => (playback.speed = Number(currentTarget.value)))}
    >
      {SPEEDS.map((speed) => (
        <option key={speed} value={speed} selected={speed === playback.speed}>
          {speed === Infinity ? 'Max' : `${speed}×`}
        </option>
      ))}
    </select>
  );
}

export function Transport({ player }: { player: Player }): VNode {
  const { playback } = player;
  const { isMoving, canAdvance, position, fault, session } = playback;
  const on = (command: 'toggle' | 'step' | 'stepBack' | 'reset') => (): void => player.act(() => playback[command]());
  return (
    <div class="aorsim-transport">
      <Button
        look="primary"
        name={isMoving ? 'Pause' : 'Play'}
        icon={isMoving ? 'pause' : 'play'}
        shortcut="Space"
        isDisabled={fault !== null && !playback.mayRetry}
        onClick={on('toggle')}
      />
      <Button
        look="square"
        name="Step back"
        icon="back"
        shortcut=","
        isDisabled={position === 0}
        onClick={on('stepBack')}
      />
      <Button look="square" name="Step" icon="step" shortcut="." isDisabled={!canAdvance} onClick={on('step')} />
      <Button look="square" name="Reset" icon="reset" shortcut="R" onClick={on('reset')} />
      <Speed player={player} />
      {session && <Scrubber player={player} session={session} />}
    </div>
  );
}
