// Hands the keys that a scenario reads, or that the played agent listens to, to the run in place of the player.
import { keyName } from '../../aor/input/user-state.ts';
import type { InputUse, Listener, Modifiers } from '../../scenario/user-interface/presentation-types.ts';
import { slotValue } from './arguments.ts';
import type { Host } from './host.ts';
import type { Seat } from './seat.ts';

/** Even code that may read any key leaves these alone, so that a keyboard can still work the page. */
const KEPT_BY_THE_PAGE = /^(Tab|Escape|Enter|F\d+|Meta)$/;

/** Ctrl and Alt must be asked for, since the browser has its own uses for them. */
export function fitsModifiers(wanted: Modifiers, event: Modifiers): boolean {
  const { shiftKey = false, ctrlKey = false, altKey = false } = event;
  return (wanted.shiftKey ?? shiftKey) === shiftKey && !!wanted.ctrlKey === ctrlKey && !!wanted.altKey === altKey;
}

export class Keys {
  private readonly host: Host;
  private readonly input: InputUse;
  private readonly seat: Seat | null;
  /** By `KeyboardEvent.code`, since Shift may change a key's name between its press and its release. */
  private readonly taken = new Map<string, string>();

  constructor(host: Host, input: InputUse, seat: Seat | null) {
    const options = { capture: true, signal: host.signal };
    this.host = host;
    this.input = input;
    this.seat = seat;
    host.root.addEventListener('keydown', (event) => this.onDown(event), options);
    host.root.addEventListener('keyup', (event) => this.onUp(event), options);
    host.root.addEventListener('focusout', (event) => this.onLeave(event), options);
  }

  /** For code that reads `Input`. */
  set(key: string, isDown: boolean): void {
    const { run } = this.host;
    if (run && !run.clock.isOver && run.user.keys.includes(key) !== isDown) this.host.act({ kind: 'key', key, isDown });
  }

  /** A held key repeats, but not while the run stands still, where the commands would pile up. */
  fire(listener: Listener, isRepeat: boolean): void {
    const { run, isPlaying } = this.host;
    if (!run || (isRepeat && (!isPlaying || run.user.commands.length > 0))) return;
    this.seat?.command(listener.rule, new Map(listener.slots.map((slot) => [slot.parameter, slotValue(run, slot)])));
  }

  private onDown(event: KeyboardEvent): void {
    if (event.metaKey || this.host.focus.keepsFromGame(event.target as Element)) return;
    const key = keyName(event.key);
    const { keys, readsAnyKey } = this.input;
    const isChord = (event.ctrlKey && key !== 'Control') || (event.altKey && key !== 'Alt');
    const isRead = !isChord && (keys.includes(key) || (readsAnyKey && !KEPT_BY_THE_PAGE.test(key)));
    const listeners = (this.seat?.role?.listeners ?? []).filter((listener) =>
      listener.keys.some((wanted) => wanted.key === key && fitsModifiers(wanted, event)),
    );
    if (!isRead && listeners.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    this.host.focus.takeFrom(event.target as Element);
    this.taken.set(event.code || key, this.taken.get(event.code || key) ?? key);
    if (isRead) this.set(this.taken.get(event.code || key) ?? key, true);
    for (const listener of listeners) this.fire(listener, event.repeat);
  }

  private onUp(event: KeyboardEvent): void {
    const code = event.code || keyName(event.key);
    const key = this.taken.get(code);
    if (key === undefined) return;
    // Firefox presses a focused button when the space bar comes up.
    event.preventDefault();
    this.taken.delete(code);
    this.set(key, false);
  }

  /** A key that is let go elsewhere would stay down for ever. */
  private onLeave({ relatedTarget }: FocusEvent): void {
    if (relatedTarget instanceof Node && this.host.root.contains(relatedTarget)) return;
    for (const key of this.taken.values()) this.set(key, false);
    this.taken.clear();
  }
}
