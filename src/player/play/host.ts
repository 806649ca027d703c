// What the parts of a game need of the player around them.
import type { AorObject } from '../../aor/entities/object.ts';
import type { UserAction } from '../../aor/input/user-actions.ts';
import type { Run } from '../../aor/run.ts';
import type { Focus } from '../input/focus.ts';
import type { Quantity } from '../records/quantities.ts';

/** What lies under the pointer. `x` and `y` are in space units. */
export interface Target {
  readonly x: number;
  readonly y: number;
  readonly object: AorObject | null;
}

export interface Host {
  readonly root: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  readonly focus: Focus;
  /** Aborted when the player is destroyed. */
  readonly signal: AbortSignal;
  /** Going back and a reset replace it. Null if the initial state could not be built. */
  readonly run: Run | null;
  /** The same for all runs of one timeline. */
  readonly story: object | null;
  readonly isPlaying: boolean;
  /** Later steps have been played already, and an action now would discard them. */
  readonly isInPast: boolean;
  /** The present step is only one on the way to another. */
  readonly isRushing: boolean;
  /** In the scene as it stands. */
  valueOf(quantity: Quantity): number;
  act(action: UserAction): void;
  setPlaying(isPlaying: boolean): void;
  targetAt(event: MouseEvent, wantsObject: boolean): Target | null;
  /** Something that is shown has changed. */
  invalidate(): void;
  /** The same, where it must show at once. */
  refresh(): void;
}
