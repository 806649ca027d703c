// What a player shows of a game.
import type { ComponentChildren, VNode } from 'preact';
import type { Play } from './play.ts';

export interface Game {
  readonly play: Play;
  around(stage: ComponentChildren): VNode;
  passages(): VNode;
}
