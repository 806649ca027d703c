// A button for each key of a game. It tells a reader which keys there are, and stands in for them under a finger.
import type { VNode } from 'preact';
import type { Listener } from '../../scenario/user-interface/presentation-types.ts';
import type { Play } from './play.ts';

const SIGNS: Partial<Record<string, string>> = {
  ArrowLeft: '←',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowRight: '→',
  ' ': 'Space',
};
const ORDER = Object.keys(SIGNS);
/** Milliseconds before a held button repeats, and between repeats. */
const [DELAY, INTERVAL] = [250, 70];

interface Pad {
  readonly key: string;
  readonly sign: string;
  readonly name: string;
  /** Returns what ends the press. */
  readonly press: () => () => void;
}

const signOf = (key: string): string => SIGNS[key] ?? (key.length === 1 ? key.toUpperCase() : key);
const rankOf = (key: string): number => (ORDER.includes(key) ? ORDER.indexOf(key) : ORDER.length);

/** `MoveLeft_ActionRule` is "Move left". */
function wordsOf(rule: string): string {
  const name = rule.replace(/_?(Action_?)?Rule_?|_AR$/g, '') || rule;
  const words = name.replace(/([a-z\d])([A-Z])/g, '$1 $2').replaceAll('_', ' ');
  return words[0].toUpperCase() + words.slice(1).toLowerCase();
}

function padOfListener({ keys }: Play, listener: Listener): Pad {
  const sorted = listener.keys.toSorted((a, b) => rankOf(a.key) - rankOf(b.key));
  const chords = sorted.map(({ key, ctrlKey, altKey, shiftKey }) =>
    [ctrlKey && 'Ctrl', altKey && 'Alt', shiftKey && 'Shift', signOf(key)].filter(Boolean).join('+'),
  );
  const press = (): (() => void) => {
    let timer: ReturnType<typeof setTimeout>;
    const fire = (isRepeat: boolean): void => {
      keys.fire(listener, isRepeat);
      timer = setTimeout(() => fire(true), isRepeat ? INTERVAL : DELAY);
    };
    fire(false);
    return () => clearTimeout(timer);
  };
  return { key: sorted[0].key, sign: chords[0], name: `${wordsOf(listener.rule)} (${chords.join(' or ')})`, press };
}

function padOfKey({ keys }: Play, key: string): Pad {
  const press = (): (() => void) => {
    keys.set(key, true);
    return () => keys.set(key, false);
  };
  return { key, sign: signOf(key), name: `Key ${key === ' ' ? 'Space' : key}`, press };
}

function PadButton({ play, pad: { key, sign, name, press } }: { play: Play; pad: Pad }): VNode {
  const onPointerDown = (event: PointerEvent): void => {
    const button = event.currentTarget as HTMLElement;
    const ending = new AbortController();
    button.setPointerCapture(event.pointerId);
    ending.signal.addEventListener('abort', press());
    // The document hears of the end also if the button has gone by then.
    for (const type of ['pointerup', 'pointercancel'] as const) {
      const onEnd = ({ pointerId }: PointerEvent): unknown => pointerId === event.pointerId && ending.abort();
      button.ownerDocument.addEventListener(type, onEnd, { signal: ending.signal, capture: true });
    }
    play.host.signal.addEventListener('abort', () => ending.abort(), { signal: ending.signal });
  };
  // A click with no count comes from the keyboard or a screen reader.
  const onClick = ({ detail }: MouseEvent): unknown => detail === 0 && press()();
  const onContextMenu = (event: Event): void => event.preventDefault();
  return (
    <button
      type="button"
      aria-label={name}
      title={name}
      data-down={play.host.run?.user.keys.includes(key)}
      {...{ onPointerDown, onClick, onContextMenu }}
    >
      {sign}
    </button>
  );
}

export function Keypad({ play }: { play: Play }): VNode | null {
  const listeners = (play.seat?.role?.listeners ?? []).filter(({ keys }) => keys.length > 0);
  const { keys, readsAnyKey } = play.presentation.input;
  const pads = [
    ...listeners.map((listener) => padOfListener(play, listener)),
    ...[...new Set([...keys, ...(readsAnyKey ? ORDER : [])])].map((key) => padOfKey(play, key)),
  ];
  if (pads.length === 0) return null;
  return (
    <div class="aorsim-keypad" role="group" aria-label="Keys">
      {pads
        .sort((a, b) => rankOf(a.key) - rankOf(b.key))
        .map((pad) => (
          <PadButton play={play} pad={pad} />
        ))}
    </div>
  );
}
