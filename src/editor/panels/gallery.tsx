// The first page: the user's drafts, and the scenarios to start from.
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { addressOf, type App } from '../app.ts';
import type { Draft } from '../drafts.ts';
import { shortName, type Exhibit } from '../project.ts';
import { Button, OpenButtons } from './parts.tsx';

interface CardProps {
  readonly app: App;
  readonly exhibit: Exhibit;
  readonly isDark: boolean;
}

function Picture({ app, exhibit, isDark }: CardProps): VNode {
  const holder = useRef<HTMLDivElement>(null);
  /** Undefined while it is being drawn, and null if there is none. */
  const [address, setAddress] = useState<string | null>();
  useEffect(() => {
    const wish = new AbortController();
    const show = (picture: Blob | null): void => {
      if (wish.signal.aborted) return;
      const url = picture && URL.createObjectURL(picture);
      if (url) wish.signal.onabort = () => setTimeout(() => URL.revokeObjectURL(url), 10_000);
      setAddress(url);
    };
    const onSight = (entries: IntersectionObserverEntry[]): void => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      sight.disconnect();
      void app.pictures.of(exhibit, isDark, wish.signal).then(show);
    };
    const sight = new IntersectionObserver(onSight, { rootMargin: '400px' });
    if (holder.current) sight.observe(holder.current);
    return () => {
      sight.disconnect();
      wish.abort();
    };
  }, [exhibit, isDark]);
  return (
    <div class="picture" ref={holder}>
      {address && <img src={address} alt="" />}
      {!address && (address === null ? 'It does not run' : <span aria-hidden="true">Drawing…</span>)}
    </div>
  );
}

function Card(props: CardProps): VNode {
  const { path, title, description } = props.exhibit;
  return (
    <li>
      <a class="card" href={addressOf('scenario', path)}>
        <Picture {...props} />
        <h3>{title}</h3>
        <p>{description || path}</p>
      </a>
    </li>
  );
}

function DraftRow({ app, draft }: { app: App; draft: Draft }): VNode {
  const name = `${shortName(draft.path)}.xml`;
  const title = /\sscenarioTitle\s*=\s*(["'])([^&]+?)\1/.exec(draft.text)?.[2] ?? name;
  const when = new Date(draft.changedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const remove = (): void => {
    if (confirm(`Delete the draft "${title}" of ${when}? This cannot be undone.`)) app.removeDraft(draft.id);
  };
  return (
    <li>
      <a href={addressOf('draft', draft.id)}>
        <b>{title}</b>
        <span>{`${name} · ${when}`}</span>
      </a>
      <Button name={`Delete ${title}`} icon="remove" look="quiet" onClick={remove} />
    </li>
  );
}

export function Gallery({ app, isDark }: { app: App; isDark: boolean }): VNode {
  const drafts = app.drafts.all();
  return (
    <main class="gallery">
      <header>
        <div>
          <h1>aorsim</h1>
          <p>Simulations with real bodies and real eyes. Pick one to play with and change, or write your own.</p>
        </div>
        <div class="buttons">
          <OpenButtons app={app} />
          <Button name="New scenario" icon="plus" look="primary" onClick={() => app.createScenario()} />
        </div>
      </header>
      {drafts.length > 0 && (
        <section aria-labelledby="drafts">
          <h2 id="drafts">Your drafts</h2>
          <ul class="drafts">
            {drafts.map((draft) => (
              <DraftRow key={draft.id} app={app} draft={draft} />
            ))}
          </ul>
        </section>
      )}
      <section aria-labelledby="scenarios">
        <h2 id="scenarios">Scenarios</h2>
        <ul class="cards">
          {app.exhibits.map((exhibit) => (
            <Card key={exhibit.path} app={app} exhibit={exhibit} isDark={isDark} />
          ))}
        </ul>
      </section>
    </main>
  );
}
