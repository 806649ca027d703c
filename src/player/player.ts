// What the panels, the keys and a game may use of the player that they belong to.
import type { Camera } from '../view/camera.ts';
import type { Theme } from '../view/theme.ts';
import type { Console } from './console/console.ts';
import type { Downloads } from './downloads.ts';
import type { Focus } from './input/focus.ts';
import type { Hand } from './input/hand.ts';
import type { Game } from './play/game.ts';
import type { Playback } from './playback.ts';

export interface Player {
  readonly playback: Playback;
  readonly camera: Camera;
  readonly hand: Hand;
  readonly downloads: Downloads;
  readonly console: Console;
  readonly focus: Focus;
  readonly canvas: HTMLCanvasElement;
  /** Absent from a page whose scenario has no media, input or panels of its own. */
  readonly game: Game | undefined;
  readonly notice: string | undefined;
  readonly theme: Theme;
  /** Null follows the system. */
  chosenTheme: Theme | null;
  language: string;
  /** Makes a change, and shows it. */
  act(change: () => void): void;
  showWholeScene(): void;
}
