// The whole of a player: its heading, the scene, the controls under it, and the panels beside it.
import type { VNode } from 'preact';
import { translate } from '../../view/texts.ts';
import { DARK, LIGHT } from '../../view/theme.ts';
import { presentationOf } from '../../view/user-interface.ts';
import type { Player } from '../player.ts';
import { Button } from './buttons.tsx';
import { Census } from './census.tsx';
import { Events } from './events.tsx';
import { Graphs } from './graphs.tsx';
import { Inspector } from './inspector.tsx';
import { Settings } from './settings.tsx';
import { Stage } from './stage.tsx';
import { Transport } from './transport.tsx';
import { Warnings } from './warnings.tsx';
import consoleStyles from './console.css';
import controlStyles from './controls.css';
import graphStyles from './graphs.css';
import inputStyles from './inputs.css';
import pageStyles from './page.css';
import panelStyles from './panels.css';

const STYLES = [pageStyles, controlStyles, inputStyles, panelStyles, graphStyles, consoleStyles].join('\n');

function DownloadProgress({ player }: { player: Player }): VNode | null {
  const { pending } = player.downloads;
  const cancel = (): void => player.act(() => (player.downloads.pending = null));
  return (
    pending && (
      <div class="aorsim-row" role="status">
        <small>Writing {Math.floor(100 * pending.progress)} %</small>
        <Button look="tiny" name="Cancel download" icon="close" onClick={cancel} />
      </div>
    )
  );
}

export function Page({ player }: { player: Player }): VNode {
  const { playback, theme, console } = player;
  const { definition } = playback.model;
  const { title, name } = definition;
  const description = translate(
    { en: definition.description, ...presentationOf(definition).descriptions },
    player.language,
  );
  const { session } = playback;
  const switchConsole = (): void => player.act(() => (console.isOpen = !console.isOpen));
  const switchTheme = (): void => player.act(() => (player.chosenTheme = theme === DARK ? LIGHT : DARK));
  return (
    <div class="aorsim-page">
      <style>{STYLES}</style>
      <header class="aorsim-heading">
        <div>
          <h1>{title || name}</h1>
          {description && <p tabIndex={0}>{description}</p>}
        </div>
        <DownloadProgress player={player} />
        <Button look="link" name="Console" icon="console" isPressed={console.isOpen} onClick={switchConsole} />
        <Button name="Dark colours" icon="moon" isPressed={theme === DARK} onClick={switchTheme} />
      </header>
      {player.game?.around(<Stage player={player} />) ?? <Stage player={player} />}
      <Transport player={player} />
      <aside class="aorsim-panels">
        <div class="aorsim-column aorsim-left">
          {session && <Inspector player={player} session={session} />}
          {player.game?.passages()}
          <Settings player={player} />
          {session && <Census player={player} session={session} />}
          {session && <Warnings player={player} session={session} />}
        </div>
        <div class="aorsim-column aorsim-right">
          {session && <Graphs player={player} session={session} />}
          {session && <Events player={player} session={session} />}
        </div>
      </aside>
    </div>
  );
}
