// What the keys do while the focus is inside a player.
import type { Camera } from '../view/camera.ts';
import type { Playback } from './playback.ts';

export const ZOOM_STEP = 1.4;
/** Screen pixels. */
const PAN_STEP = 60;

type Shortcut = (playback: Playback, camera: Camera) => void;

const SHORTCUTS = new Map<string, Shortcut>([
  [' ', (playback) => playback.toggle()],
  ['.', (playback) => playback.step()],
  ['r', (playback) => playback.reset()],
  ['+', (_, camera) => camera.zoomBy(ZOOM_STEP)],
  ['=', (_, camera) => camera.zoomBy(ZOOM_STEP)],
  ['-', (_, camera) => camera.zoomBy(1 / ZOOM_STEP)],
  ['0', (_, camera) => camera.showWholeScene()],
  ['ArrowLeft', (_, camera) => camera.pan(PAN_STEP, 0)],
  ['ArrowRight', (_, camera) => camera.pan(-PAN_STEP, 0)],
  ['ArrowUp', (_, camera) => camera.pan(0, PAN_STEP)],
  ['ArrowDown', (_, camera) => camera.pan(0, -PAN_STEP)],
]);

/** Undefined for a key that the browser or the focused control has a use for. */
export function shortcutFor(event: KeyboardEvent): Shortcut | undefined {
  const target = event.target as Element;
  const isTaken = target.closest(event.key === ' ' ? 'aside, select, button' : 'aside, select') !== null;
  return isTaken || event.ctrlKey || event.metaKey || event.altKey ? undefined : SHORTCUTS.get(event.key);
}
