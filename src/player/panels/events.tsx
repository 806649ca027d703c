// The event log, newest first, and the choice of what it lists.
import type { VNode } from 'preact';
import { grouped } from '../../diagnostics/counts.ts';
import { nameOf } from '../../view/texts.ts';
import type { Player } from '../player.ts';
import type { Entry } from '../records/event-feed.ts';
import { eventTypesOf } from '../records/event-types.ts';
import { Button } from './buttons.tsx';
import { Panel, type SessionProps } from './panel.tsx';

/** So many entries are shown up to the present step, and after it. A jump to one at either end brings more. */
const [EARLIER, LATER] = [60, 4];

interface ListProps {
  readonly player: Player;
  readonly name: string;
  /** Oldest first. */
  readonly entries: readonly Entry[];
}

export function EntryList({ player, name, entries }: ListProps): VNode {
  const { playback } = player;
  return (
    <ol class="aorsim-entries" aria-label={name}>
      {entries.toReversed().map(({ serial, step, title, detail }) => (
        <li key={serial} class={step > playback.position ? 'aorsim-later' : undefined}>
          <button
            type="button"
            title={`Go to step ${step}`}
            aria-current={step === playback.position && !playback.isPlaying}
            // The list moves on while the run plays, and a click would end on another entry.
            onPointerDown={({ pointerType }) => pointerType === 'mouse' && player.act(() => playback.pause())}
            onClick={() => player.act(() => playback.seek(step))}
          >
            <time>{step}</time>{' '}
            <span>
              {title && <b>{title}</b>} {detail}
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}

function Check({ label, isOn, onToggle }: { label: string; isOn: boolean; onToggle: () => void }): VNode {
  return (
    <label class="aorsim-check">
      <input type="checkbox" checked={isOn} onChange={onToggle} />
      {label}
    </label>
  );
}

function Filters({ player, session: { feed, run, selected } }: SessionProps): VNode {
  const { instruments } = player.playback;
  const [types, heard] = [eventTypesOf(run), feed.types];
  const choose = (type: string): void => player.act(() => instruments.eventChoices.set(type, !heard.includes(type)));
  return (
    <>
      {types.length > 0 && (
        <details>
          <summary>
            {heard.length} of {types.length} types
          </summary>
          {types.map((type) => (
            <Check key={type} label={type} isOn={heard.includes(type)} onToggle={() => choose(type)} />
          ))}
        </details>
      )}
      {instruments.selected !== null && (
        <Check
          label={`Only ${selected ? nameOf(selected) : 'the selected object'}`}
          isOn={instruments.filtersByObject}
          onToggle={() => player.act(() => (instruments.filtersByObject = !instruments.filtersByObject))}
        />
      )}
    </>
  );
}

export function Events({ player, session }: SessionProps): VNode | null {
  const { feed, run, timeline } = session;
  const { entries, since } = feed;
  if (eventTypesOf(run).length === 0 && entries.length === 0) return null;
  const end = entries.findLastIndex(({ step }) => step <= player.playback.position) + 1;
  const save = (): void => player.act(() => player.downloads.saveEvents());
  const tools = (
    <Button look="tiny" name="Download events" icon="download" isDisabled={timeline.furthest === 0} onClick={save} />
  );
  return (
    <Panel title="Events" tools={tools}>
      <Filters player={player} session={session} />
      <div class="aorsim-log">
        <EntryList player={player} name="Event log" entries={entries.slice(Math.max(0, end - EARLIER), end + LATER)} />
        {since > 0 && end <= EARLIER && (
          <p class="aorsim-note">Events before step {grouped(since + 1)} are in the download.</p>
        )}
        {since === 0 && entries.length === 0 && <p class="aorsim-note">Nothing has happened yet.</p>}
      </div>
    </Panel>
  );
}
