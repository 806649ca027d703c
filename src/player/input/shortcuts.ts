// What the keys do while the focus is inside a player.
import { keyName } from '../../aor/input/user-state.ts';
import type { Player } from '../player.ts';
import type { Focus } from './focus.ts';

export const ZOOM_STEP = 1.4;
/** Screen pixels. */
const PAN_STEP = 60;

type Shortcut = (player: Player) => void;

/** With Shift it moves the selected body, and otherwise the view. */
const arrow = (key: string, dx: number, dy: number): [string, Shortcut][] => [
  [`Shift+${key}`, ({ hand }) => hand.nudge(dx, dy)],
  [
    key,
    ({ camera, playback }) => {
      playback.instruments.follows = false;
      camera.pan(-dx * PAN_STEP, dy * PAN_STEP);
    },
  ],
];

const SHORTCUTS = new Map<string, Shortcut>([
  [' ', ({ playback }) => playback.toggle()],
  ['.', ({ playback }) => playback.step()],
  [',', ({ playback }) => playback.stepBack()],
  ['r', ({ playback }) => playback.reset()],
  ['Escape', ({ playback }) => playback.instruments.select(null)],
  ['+', ({ camera }) => camera.zoomBy(ZOOM_STEP)],
  ['=', ({ camera }) => camera.zoomBy(ZOOM_STEP)],
  ['-', ({ camera }) => camera.zoomBy(1 / ZOOM_STEP)],
  ['0', (player) => player.showWholeScene()],
  ...arrow('ArrowLeft', -1, 0),
  ...arrow('ArrowRight', 1, 0),
  ...arrow('ArrowUp', 0, 1),
  ...arrow('ArrowDown', 0, -1),
]);

/** Undefined for a key that the browser or the focused control has a use for. */
export function shortcutFor(event: KeyboardEvent, focus: Focus): Shortcut | undefined {
  const { shiftKey, ctrlKey, metaKey, altKey } = event;
  const key = keyName(event.key);
  if (ctrlKey || metaKey || altKey || focus.keepsFromShortcuts(event.target as Element, key)) return undefined;
  return (shiftKey && SHORTCUTS.get(`Shift+${key}`)) || SHORTCUTS.get(key);
}
