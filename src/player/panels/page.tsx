// The whole of a player: its heading, the scene, the controls under it, and the panels beside it.
import type { VNode } from 'preact';
import { DARK, LIGHT } from '../../view/theme.ts';
import type { Player } from '../player.tsx';
import { Button } from './buttons.tsx';
import { Census } from './census.tsx';
import controlStyles from './controls.css';
import { Events } from './events.tsx';
import pageStyles from './page.css';
import panelStyles from './panels.css';
import { Stage } from './stage.tsx';
import { Statistics } from './statistics.tsx';
import { Transport } from './transport.tsx';

const STYLES = [pageStyles, controlStyles, panelStyles].join('\n');

export function Page({ player }: { player: Player }): VNode {
  const { playback, theme, language } = player;
  const { title, name, description } = playback.model.definition;
  const { session } = playback;
  const switchTheme = (): void => player.act(() => (player.chosenTheme = theme === DARK ? LIGHT : DARK));
  return (
    <div class="aorsim-page">
      <style>{STYLES}</style>
      <header class="aorsim-heading">
        <div>
          <h1>{title || name}</h1>
          {description && <p tabIndex={0}>{description}</p>}
        </div>
        <Button name="Dark colours" icon="moon" isPressed={theme === DARK} onClick={switchTheme} />
      </header>
      <Stage player={player} />
      <Transport player={player} />
      <aside class="aorsim-panels">
        {session && <Statistics session={session} theme={theme} language={language} />}
        {session && <Census session={session} theme={theme} />}
        {session && <Events feed={session.feed} act={(change) => player.act(change)} />}
      </aside>
    </div>
  );
}
