// The console under the scene: what has been asked, and the line that is being typed.
import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Completions } from '../console/completion.ts';
import type { Exchange } from '../console/console.ts';
import type { Player } from '../player.ts';
import { Button } from './buttons.tsx';

interface Draft {
  readonly text: string;
  readonly cursor: number;
  readonly offer?: Completions;
  /** The option that the arrows have picked, or -1. */
  readonly picked: number;
  /** How many lines back in the history it is, with what had been typed before going there. */
  readonly recalled?: { readonly back: number; readonly typed: string };
}

const draftOf = (text: string, cursor = text.length): Draft => ({ text, cursor, picked: -1 });

function accepted({ text, cursor, offer }: Draft, option: string): Draft {
  const before = text.slice(0, offer?.from) + option;
  return draftOf(before + text.slice(cursor), before.length);
}

/** The arrows go through the options if there are any, and else through the history. */
function moved(draft: Draft, by: 1 | -1, history: readonly string[]): Draft {
  const { offer, picked, recalled = { back: 0, typed: draft.text } } = draft;
  const count = offer?.options.length ?? 0;
  if (count > 0) return { ...draft, picked: (Math.max(picked, by < 0 ? 0 : -1) + by + count) % count };
  const back = Math.max(0, Math.min(history.length, recalled.back - by));
  return { ...draftOf(back === 0 ? recalled.typed : history[history.length - back]), recalled: { ...recalled, back } };
}

function ExchangeView({ exchange: { source, step, printed, result, fault, remarks } }: { exchange: Exchange }): VNode {
  return (
    <div>
      <p class="aorsim-asked">
        <span>{source}</span> <small>step {step}</small>
      </p>
      {printed.map((text) => (
        <p>{text}</p>
      ))}
      {fault === undefined ? <p class="aorsim-result">{result}</p> : <p class="aorsim-refused">{fault}</p>}
      {remarks.map((text) => (
        <small>{text}</small>
      ))}
    </div>
  );
}

function Prompt({ player }: { player: Player }): VNode {
  const { console } = player;
  const [draft, setDraft] = useState(draftOf(''));
  const [input, list, id] = [useRef<HTMLInputElement>(null), useRef<HTMLUListElement>(null), useId()];
  const { text, picked, offer } = draft;
  const options = offer?.options ?? [];
  useLayoutEffect(() => input.current?.focus({ preventScroll: true }), []);
  useLayoutEffect(() => {
    if (!offer) input.current?.setSelectionRange(draft.cursor, draft.cursor);
    list.current?.children[picked]?.scrollIntoView({ block: 'nearest' });
  }, [draft]);
  const follow = ({ value, selectionStart }: HTMLInputElement): void => {
    const cursor = selectionStart ?? value.length;
    setDraft({ ...draftOf(value, cursor), offer: console.complete(value.slice(0, cursor)) });
  };
  const run = (): void => {
    if (text.trim() !== '') player.act(() => console.enter(text.trim()));
    setDraft(draftOf(''));
  };
  const close = (): void => player.act(() => (console.isOpen = false));
  const keys: Partial<Record<string, false | (() => void)>> = {
    Enter: picked < 0 ? run : () => setDraft(accepted(draft, options[picked])),
    Tab: options.length > 0 && (() => setDraft(accepted(draft, options[Math.max(0, picked)]))),
    Escape: options.length > 0 ? () => setDraft(draftOf(text, draft.cursor)) : close,
    ArrowUp: () => setDraft(moved(draft, -1, console.history)),
    ArrowDown: () => setDraft(moved(draft, 1, console.history)),
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const handle = !event.isComposing && !event.shiftKey && keys[event.key];
    if (!handle) return;
    event.preventDefault();
    event.stopPropagation();
    handle();
  };
  return (
    <div class="aorsim-prompt">
      <ul
        ref={list}
        id={id}
        role="listbox"
        aria-label="Completions"
        hidden={options.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {options.map((option, index) => (
          <li
            key={option}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === picked}
            onClick={() => setDraft(accepted(draft, option))}
          >
            {option}
          </li>
        ))}
      </ul>
      <input
        ref={input}
        role="combobox"
        aria-label="Line of code"
        aria-autocomplete="list"
        aria-controls={id}
        aria-expanded={options.length > 0}
        aria-activedescendant={picked < 0 ? undefined : `${id}-${picked}`}
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        enterkeyhint="go"
        value={text}
        onInput={({ currentTarget }) => follow(currentTarget)}
        onKeyDown={onKeyDown}
        onBlur={() => setDraft(draftOf(text))}
      />
      <Button look="tiny" name="Close console" icon="close" shortcut="Esc" onClick={close} />
    </div>
  );
}

export function ConsolePanel({ player }: { player: Player }): VNode {
  const { exchanges } = player.console;
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [exchanges]);
  const type = player.playback.model.definition.objectTypes.at(0)?.name;
  return (
    <section class="aorsim-console" aria-label="Console">
      <div ref={log} role="log" tabIndex={0}>
        {exchanges.length === 0 && (
          <small>
            Type a line, such as {type ? `Sim.all('${type}').length` : 'Sim.time'}. The object in the inspector is
            called selected. Tab completes.
          </small>
        )}
        {exchanges.map((exchange) => (
          <ExchangeView key={exchange} exchange={exchange} />
        ))}
      </div>
      <Prompt player={player} />
    </section>
  );
}
