// Lays a scenario's own panels, forms and keys around the scene. A scenario that has none gets the bare scene.
import type { ComponentChildren, VNode } from 'preact';
import { nameOf } from '../../view/texts.ts';
import { Panel } from '../panels/panel.tsx';
import { Forms } from './forms.tsx';
import { Keypad } from './keypad.tsx';
import { PassageText, type Shown } from './passage.tsx';
import type { Play } from './play.ts';
import styles from './play.css';
import { ReadOuts } from './read-outs.tsx';
import type { Seat } from './seat.ts';

const MOST_CHOICES = 200;

type Props = Shown & { readonly onLanguage: (language: string) => void };

function AgentChoice({ play, seat }: { play: Play; seat: Seat }): VNode {
  const { agent } = seat;
  const agents = [...new Set([...seat.playableAgents().slice(0, MOST_CHOICES), ...(agent ? [agent] : [])])];
  if (agents.length === 0) return <small>There is no agent to play.</small>;
  const choose = (event: Event): void => {
    const { value } = event.currentTarget as HTMLSelectElement;
    seat.choose(agents.find(({ $id }) => String($id) === value) ?? null);
    play.host.refresh();
    // The arrow keys are now the game's, and not the list's.
    if (seat.role?.listeners.length) play.host.root.focus({ preventScroll: true });
  };
  const isAmbiguous = (name: string): boolean => name !== '' && agents.filter(({ $name }) => $name === name).length > 1;
  return (
    <label>
      You are
      <select value={agent ? String(agent.$id) : ''} onChange={choose} disabled={play.host.run?.clock.isOver}>
        <option value="">watching</option>
        {agents.map((each) => (
          <option value={String(each.$id)}>
            {isAmbiguous(each.$name) ? `${each.$name} ${each.$id}` : nameOf(each)}
          </option>
        ))}
      </select>
    </label>
  );
}

function nameOfLanguage(tag: string): string {
  try {
    return new Intl.DisplayNames([tag], { type: 'language' }).of(tag) ?? tag;
  } catch {
    return tag;
  }
}

function LanguageChoice({ play, language, onLanguage }: Props): VNode {
  const { languages } = play.presentation;
  const value = [language, language.split('-')[0], 'en'].find((tag) => languages.includes(tag)) ?? languages[0];
  return (
    <select aria-label="Language" value={value} onChange={(event) => onLanguage(event.currentTarget.value)}>
      {languages.map((tag) => (
        <option value={tag}>{nameOfLanguage(tag)}</option>
      ))}
    </select>
  );
}

function SoundChoice({ play: { sounds, host } }: { play: Play }): VNode {
  const toggle = (): void => {
    sounds.setOn(!sounds.isOn);
    host.refresh();
  };
  return (
    <label>
      <input type="checkbox" checked={sounds.isOn} onChange={toggle} />
      Sound
    </label>
  );
}

export function Playground({ children, onLanguage, ...shown }: Props & { children: ComponentChildren }): VNode {
  const { play } = shown;
  const { seat, sounds, presentation } = play;
  const { input, languages } = presentation;
  const hasBar = seat !== null || sounds.exist || languages.length > 1 || input.keys.length > 0 || input.readsAnyKey;
  if (!hasBar && presentation.panels.length === 0)
    return (
      <>
        <style>{styles}</style>
        {children}
      </>
    );
  const panels = [...presentation.panels, ...(seat?.role?.panels ?? [])];
  return (
    <div class="aorsim-playground">
      <style>{styles}</style>
      <div class="aorsim-arena">
        {children}
        <Forms {...shown} />
      </div>
      <ReadOuts {...shown} panels={panels} side="Top" />
      {panels.some(({ side }) => side === 'Left' || side === 'Right') && (
        <div class="aorsim-sides">
          <ReadOuts {...shown} panels={panels} side="Left" />
          <ReadOuts {...shown} panels={panels} side="Right" />
        </div>
      )}
      <ReadOuts {...shown} panels={panels} side="Bottom" />
      {hasBar && (
        <div class="aorsim-play-bar">
          {seat && <AgentChoice play={play} seat={seat} />}
          {seat && <strong role="status">{seat.isWaiting && 'Your move'}</strong>}
          <Keypad play={play} />
          <div class="aorsim-play-options">
            {sounds.exist && <SoundChoice play={play} />}
            {languages.length > 1 && <LanguageChoice {...shown} onLanguage={onLanguage} />}
          </div>
        </div>
      )}
    </div>
  );
}

/** For a column of panels. */
export function PassagePanel({ title, ...shown }: Shown & { title: 'Introduction' | 'Help' }): VNode | null {
  const { introduction, help } = shown.play.presentation;
  const passage = title === 'Help' ? help : introduction;
  if (Object.keys(passage).length === 0) return null;
  return (
    <Panel title={title} isFolded={title === 'Help' && Object.keys(introduction).length > 0}>
      <PassageText {...shown} passage={passage} />
    </Panel>
  );
}
