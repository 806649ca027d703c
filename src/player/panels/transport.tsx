// The controls of time, and where the run stands.
import type { VNode } from 'preact';
import type { Run } from '../../aor/run.ts';
import { SPEEDS } from '../playback.ts';
import type { Player } from '../player.tsx';
import { Button } from './buttons.tsx';

const TIME_UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
] as const;

/** In the unit of a step, with the digits that a step can change. Steps of several seconds are read off a clock. */
function formatTime({ step, dt }: Run): string {
  if (dt > 1 && dt < 60) {
    const [hours, minutes, rest] = [3600, 60, 1].map((length) => Math.floor((step * dt) / length));
    return `${hours}:${[minutes, rest].map((part) => String(part % 60).padStart(2, '0')).join(':')} h`;
  }
  const [unit, seconds] = TIME_UNITS.find(([, length]) => dt >= length) ?? ['s', 1];
  const decimals = Number.isInteger(dt / seconds) ? 0 : Math.min(9, Math.max(1, Math.ceil(-Math.log10(dt / seconds))));
  return `${((step * dt) / seconds).toFixed(decimals)} ${unit}`;
}

function Clock({ run }: { run: Run }): VNode {
  return (
    <div class="aorsim-clock">
      <span>
        step <b>{run.step.toLocaleString('en')}</b> of {run.lastStep.toLocaleString('en')}
      </span>
      <span>{formatTime(run)}</span>
      <progress aria-label="Progress" max={Math.max(1, run.lastStep)} value={run.step} />
    </div>
  );
}

function Speed({ player }: { player: Player }): VNode {
  const { playback } = player;
  return (
    <select
      class="aorsim-button aorsim-plain"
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
  const { isPlaying, canAdvance, fault, session } = playback;
  const on = (command: 'toggle' | 'step' | 'reset' | 'reseed') => (): void => player.act(() => playback[command]());
  return (
    <div class="aorsim-transport">
      <Button
        look="primary"
        name={isPlaying ? 'Pause' : 'Play'}
        icon={isPlaying ? 'pause' : 'play'}
        shortcut="Space"
        isDisabled={fault !== null}
        onClick={on('toggle')}
      />
      <Button look="plain" name="Step" icon="step" shortcut="." isDisabled={!canAdvance} onClick={on('step')} />
      <Button look="plain" name="Reset" icon="reset" shortcut="R" onClick={on('reset')} />
      <Speed player={player} />
      {session && <Clock run={session.run} />}
      <div class="aorsim-seed">
        {session && <span>seed {session.run.seed}</span>}
        <Button name="New seed" icon="seed" onClick={on('reseed')} />
      </div>
    </div>
  );
}
