// What the keys do while the focus is inside a player.
import type { Player } from './player.ts';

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
export function shortcutFor(event: KeyboardEvent): Shortcut | undefined {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  const users = key === ' ' ? ', button, summary, [type=checkbox]' : key.startsWith('Arrow') ? ', aside, input' : '';
  const isTaken = (event.target as Element).closest(
    `select, textarea, input:not([type=range], [type=checkbox])${users}`,
  );
  if (isTaken || ctrlKey || metaKey || altKey) return undefined;
  return (shiftKey && SHORTCUTS.get(`Shift+${key}`)) || SHORTCUTS.get(key);
}
