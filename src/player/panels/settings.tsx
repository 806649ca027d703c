// The controls of a scenario's values, and of its seed.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ControlTable } from '../controls.ts';
import type { Player } from '../player.ts';
import { Button } from './buttons.tsx';
import { Field } from './field.tsx';
import { Panel } from './panel.tsx';

/** With more rows than this, one is shown at a time. */
const MOST_ROWS = 3;

function Table({ player, table: { type, count, rows } }: { player: Player; table: ControlTable }): VNode {
  const [chosen, choose] = useState(0);
  const isLong = rows.length > MOST_ROWS;
  const choice = (
    <select aria-label={`Which ${type}`} onChange={({ currentTarget }) => choose(currentTarget.selectedIndex)}>
      {rows.map(({ title }, index) => (
        <option key={index}>{title}</option>
      ))}
    </select>
  );
  return (
    <>
      {(isLong ? [rows[chosen] ?? rows[0]] : rows).map(({ title, controls }, index) => (
        <div key={index} class="aorsim-group" role="group" aria-label={title}>
          {isLong ? choice : <h3>{title}</h3>}
          {controls.map((control) => (
            <Field key={control.name} player={player} control={control} />
          ))}
        </div>
      ))}
      {count > rows.length && (
        <p class="aorsim-note">
          Only the first {rows.length} of {count} have controls.
        </p>
      )}
    </>
  );
}

export function Settings({ player }: { player: Player }): VNode {
  const { playback } = player;
  const { variables, tables, setup, differsFromStart } = playback;
  const names = Object.keys(setup.set ?? {});
  const restore = (): void => player.act(() => playback.unset(names));
  return (
    <Panel
      title="Controls"
      tools={names.length > 0 && <Button look="link" name="Restore all" icon="reset" onClick={restore} />}
    >
      {variables.map((control) => (
        <Field key={control.name} player={player} control={control} />
      ))}
      {tables.map((table, index) => (
        <Table key={index} player={player} table={table} />
      ))}
      <div class="aorsim-row aorsim-seed">
        <span>{setup.seed !== undefined && `seed ${setup.seed}`}</span>
        <Button look="link" name="New seed" icon="seed" onClick={() => player.act(() => playback.reseed())} />
      </div>
      {differsFromStart && (
        <p class="aorsim-note">Changed during the run. What is only read at the start waits for a reset.</p>
      )}
    </Panel>
  );
}
