// The two ways to show a model: inside an element of any page, or as a page of its own.
import type { Model, Simulation } from '../aor/api/simulation.ts';
import { SettingError } from '../aor/common/fault.ts';
import { readAddress, writeAddress } from './settings/address.ts';
import { MountedPlayer } from './mounted-player.tsx';
import type { Setup } from './session.ts';

export interface PlayerOptions extends Setup {
  /** Starts playing at once. */
  autoplay?: boolean;
}

export interface PlayerHandle {
  /** The present one: a reset, or going back, makes another. If the initial state could not be built, reading this throws why. */
  readonly simulation: Simulation;
  play(): void;
  pause(): void;
  /** Stops the run, and leaves the element as it was found. */
  destroy(): void;
}

function handleOf(player: MountedPlayer): PlayerHandle {
  const { playback } = player;
  return {
    get simulation(): Simulation {
      if (playback.session) return playback.session.simulation;
      throw playback.fault as Error;
    },
    play: () => player.act(() => playback.play()),
    pause: () => player.act(() => playback.pause()),
    destroy: () => player.destroy(),
  };
}

/** Throws a `RangeError` if `seed` or `set` is wrong. */
export function mountPlayer(model: Model, element: HTMLElement, options: PlayerOptions = {}): PlayerHandle {
  const handle = handleOf(new MountedPlayer(model, element, { seed: options.seed, set: options.set }));
  if (options.autoplay) handle.play();
  return handle;
}

/** Milliseconds between two changes of the address. Browsers refuse them at the rate of a slider. */
const ADDRESS_INTERVAL = 350;

/** Returns a function that puts a setup in the address: at once or, in a burst, after a short while. */
function addressKeeper(): (setup: Setup) => void {
  let [wanted, written, isResting] = ['', location.hash, false];
  const write = (): void => {
    // If the address is not the last one written, the reader has gone to another.
    isResting = location.hash === written && written !== wanted;
    if (!isResting) return;
    try {
      history.replaceState(history.state, '', `${location.href.split('#')[0]}${wanted}`);
      written = wanted = location.hash;
      setTimeout(write, ADDRESS_INTERVAL);
    } catch {
      // A page in a sandboxed frame has no address of its own to keep.
    }
  };
  return (setup) => {
    wanted = writeAddress(setup);
    if (!isResting) write();
  };
}

/** A reader who was sent a faulty link still gets the scenario, and is told. */
function playerForAddress(model: Model): MountedPlayer {
  const surroundings = { isWholePage: true, onSetup: addressKeeper() };
  try {
    const setup = readAddress(location.hash);
    const player = new MountedPlayer(model, document.body, setup, surroundings);
    const isSeedDrawn = (setup.seed ?? model.definition.seed) === null;
    if (isSeedDrawn) surroundings.onSetup(player.playback.form.setup);
    return player;
  } catch (error) {
    if (!(error instanceof SettingError)) throw error;
    const notice = `The settings in the address were not used. ${error.message}`;
    return new MountedPlayer(model, document.body, {}, { ...surroundings, notice });
  }
}

/** Seconds that one step may keep a page from answering. */
const STEP_PATIENCE = 10;

/** Fills the window, follows the address, and keeps the handle in `window.aorsim`. */
export function startPage(model: Model): void {
  const page = window as Window & { aorsim?: PlayerHandle };
  const show = (): void => {
    page.aorsim = handleOf(playerForAddress(model));
  };
  model.definition.watchdog?.limitEachStep(STEP_PATIENCE);
  Object.assign(document.body.style, { margin: '0', height: '100dvh' });
  show();
  addEventListener('hashchange', () => {
    page.aorsim?.destroy();
    show();
  });
}
