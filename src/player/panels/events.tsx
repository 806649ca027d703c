// The event log, newest first, and the choice of what it lists.
import type { VNode } from 'preact';
import type { EventFeed } from '../event-feed.ts';

interface EventsProps {
  readonly feed: EventFeed;
  readonly act: (change: () => void) => void;
}

function TypeChoice({ feed, act }: EventsProps): VNode {
  const heard = feed.types.filter((type) => feed.hears(type));
  return (
    <details>
      <summary>
        {heard.length} of {feed.types.length} types
      </summary>
      {feed.types.map((type) => (
        <label key={type}>
          <input
            type="checkbox"
            checked={heard.includes(type)}
            onChange={({ currentTarget }) => act(() => feed.choose(type, currentTarget.checked))}
          />
          {type}
        </label>
      ))}
    </details>
  );
}

export function Events({ feed, act }: EventsProps): VNode | null {
  const { types, entries } = feed;
  if (types.length === 0 && entries.length === 0) return null;
  return (
    <section class="aorsim-events" aria-label="Events">
      <h2>Events</h2>
      {types.length > 0 && <TypeChoice feed={feed} act={act} />}
      <ol aria-label="Event log" tabIndex={0}>
        {entries.toReversed().map(({ serial, step, title, detail }) => (
          <li key={serial}>
            <time>{step}</time>
            <p>
              {title && <b>{title}</b>} {detail}
            </p>
          </li>
        ))}
        {entries.length === 0 && <li>Nothing has happened yet.</li>}
      </ol>
    </section>
  );
}
