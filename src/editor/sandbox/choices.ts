// What the user has set in the scene outlasts an edit of the text, unless that edit gives the same thing another value.
import type { SettingValue } from '../../aor/api/values.ts';
import { SettingError } from '../../aor/common/fault.ts';
import type { MountedPlayer } from '../../player/mounted-player.tsx';
import type { Playback } from '../../player/playback.ts';
import type { Setup } from '../../player/session.ts';

type Settings = NonNullable<Setup['set']>;

/** Returns false, with nothing changed, if the new text does not allow them. */
function tryRestart(playback: Playback, set: Settings): boolean {
  try {
    playback.restart({ seed: playback.form.setup.seed, set });
    return true;
  } catch (error) {
    if (error instanceof SettingError) return false;
    throw error;
  }
}

export class Choices {
  private previous: MountedPlayer | null = null;
  private seed: number | undefined;
  private settings: Settings = {};
  /** What the text states: its seed, and by name the values of the controls. */
  private statedSeed: number | undefined;
  private stated = new Map<string, SettingValue | undefined>();
  /** The last player could not start, so it never got the settings. */
  private areWaiting = false;

  takeFrom(player: MountedPlayer): void {
    const { seed, set = {} } = player.playback.form.setup;
    this.previous = player;
    this.seed = seed;
    this.settings = this.areWaiting ? { ...this.settings, ...set } : set;
  }

  seedFor(stated: number): number {
    const seed = stated === this.statedSeed ? this.seed : stated;
    this.statedSeed = stated;
    return seed ?? stated;
  }

  /** `player` has started with no settings. */
  giveTo(player: MountedPlayer): void {
    const { previous } = this;
    this.previous = null;
    player.act(() => {
      this.giveSettings(player.playback);
      if (previous) player.lookLike(previous);
    });
  }

  private giveSettings(playback: Playback): void {
    this.areWaiting = playback.session === null;
    if (this.areWaiting) return;
    const stated = new Map(playback.form.controls().map((control) => [control.name, playback.form.valueOf(control)]));
    const kept = Object.entries(this.settings).filter(([name]) => Object.is(stated.get(name), this.stated.get(name)));
    this.stated = stated;
    if (kept.length === 0 || tryRestart(playback, Object.fromEntries(kept))) return;
    for (const [name, value] of kept) tryRestart(playback, { ...playback.form.setup.set, [name]: value });
  }
}
