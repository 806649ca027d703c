// Joins a game to the player: what the game may do to the player, and what the player shows of it.

import { DEFAULT_TRAITS } from '../../aor/entities/physical-state.ts';
import type { UserAction } from '../../aor/input/user-actions.ts';
import { placeAt } from '../../view/overlays/picking.ts';
import { touchOf } from '../input/gestures.ts';
import type { Player } from '../player.ts';
import { statisticsGraphs } from '../records/quantities.ts';
import type { Game } from './game.ts';
import type { Host, Target } from './host.ts';
import { Play } from './play.ts';
import { PassagePanel, Playground } from './playground.tsx';

/** Defined when a page is linked whose scenario has no use for this folder, which then drops out of the page. */
declare const AORSIM_WITHOUT_PLAY: true | undefined;

function targetAt({ playback, canvas, camera, hand }: Player, event: MouseEvent, wantsObject: boolean): Target | null {
  const { session } = playback;
  if (!session) return null;
  const touch = touchOf(canvas, camera, event as PointerEvent);
  const point = { x: 0, y: 0, rotZ: 0, traits: DEFAULT_TRAITS };
  const [x, y] = placeAt(session.run, session.scene.layout, point, [touch.x, touch.y]);
  return { x, y, object: wantsObject ? hand.objectAt(touch) : null };
}

function hostOf(player: Player, { root, signal, invalidate }: Pick<Host, 'root' | 'signal' | 'invalidate'>): Host {
  const { playback, canvas, focus } = player;
  const act = (action: UserAction): void => {
    playback.session?.act(action);
    invalidate();
  };
  const setPlaying = (isPlaying: boolean): void => {
    if (isPlaying) playback.play();
    else playback.pause();
    invalidate();
  };
  return {
    root,
    canvas,
    focus,
    signal,
    invalidate,
    act,
    setPlaying,
    valueOf: (quantity) => playback.valueOf(quantity),
    refresh: () => player.act(() => {}),
    targetAt: (event, wantsObject) => targetAt(player, event, wantsObject),
    get run() {
      return playback.session?.run ?? null;
    },
    get story() {
      return playback.session;
    },
    get isPlaying() {
      return playback.isPlaying;
    },
    get isInPast() {
      return playback.session !== null && playback.session.run.step < playback.session.timeline.furthest;
    },
    get isRushing() {
      const { session } = playback;
      const target = session?.timeline.target ?? null;
      return session !== null && target !== null && (target > session.run.step || target <= session.timeline.furthest);
    },
  };
}

function createGame(player: Player, surroundings: Parameters<typeof hostOf>[1]): Game {
  const { model, instruments } = player.playback;
  const play = new Play(hostOf(player, surroundings), model.definition);
  const setLanguage = (language: string): void =>
    player.act(() => {
      player.language = language;
      instruments.statistics = statisticsGraphs(model.definition, language);
    });
  return {
    play,
    around: (stage) => (
      <Playground play={play} language={player.language} onLanguage={setLanguage}>
        {stage}
      </Playground>
    ),
    passages: () => (
      <>
        <PassagePanel play={play} language={player.language} title="Introduction" />
        <PassagePanel play={play} language={player.language} title="Help" />
      </>
    ),
  };
}

export const gameFor: typeof createGame | null = typeof AORSIM_WITHOUT_PLAY === 'undefined' ? createGame : null;
