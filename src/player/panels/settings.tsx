// The controls of a scenario's values, and of its seed.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Player } from '../player.ts';
import type { Setup } from '../session.ts';
import type { Row, Table } from '../settings/tables.ts';
import { Button } from './buttons.tsx';
import { Field, Refusal, tryChange } from './field.tsx';
import { Panel } from './panel.tsx';

/** With more rows than this, one is shown at a time. */
const MOST_ROWS = 3;

interface TableProps {
  readonly player: Player;
  readonly table: Table;
  readonly set: Setup['set'];
}

/** Under which its refusals are shown. */
const keyOf = ({ type, next }: Table): string => `${type} ${next.name}`;

function RowView({ player, table, set, row, heading }: TableProps & { row: Row; heading: VNode }): VNode {
  const remove = (): void => tryChange(player, keyOf(table), (form) => form.deleteRow(row));
  return (
    <div class="aorsim-group" role="group" aria-label={row.title}>
      <header class="aorsim-row">
        {heading}
        {table.count > (table.least ?? 0) && (
          <Button look="tiny" name={`Delete ${row.title}`} icon="close" onClick={remove} />
        )}
      </header>
      {row.controls.map((control) => (
        <Field key={control.name} player={player} control={control} set={set} />
      ))}
      {row.tables.map((beliefs) => (
        <TableView key={beliefs.type} player={player} table={beliefs} set={set} />
      ))}
    </div>
  );
}

function TableView(props: TableProps): VNode {
  const { player, table } = props;
  const { type, count, rows, most = Infinity, next } = table;
  const [chosen, choose] = useState('');
  const shown = rows.find(({ name }) => name === chosen) ?? rows[0];
  const choice = (
    <select aria-label={`Which ${type}`} onChange={({ currentTarget }) => choose(currentTarget.value)}>
      {rows.map(({ name, title }) => (
        <option key={name} value={name} selected={name === shown.name}>
          {title}
        </option>
      ))}
    </select>
  );
  const add = (): void => {
    tryChange(player, keyOf(table), (form) => form.addRow(table));
    choose(next.name);
  };
  return (
    <>
      {rows.length > MOST_ROWS ? (
        <RowView {...props} row={shown} heading={choice} />
      ) : (
        rows.map((row) => <RowView key={row.name} {...props} row={row} heading={<h3>{row.title}</h3>} />)
      )}
      {count < most && <Button look="link" name={`Add ${type}`} icon="plus" onClick={add} />}
      <Refusal player={player} name={keyOf(table)} />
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
  const { variables, tables, setup, hasWaitingRows } = playback.form;
  const names = Object.keys(setup.set ?? {});
  const restore = (): void => tryChange(player, '', (form) => form.unset(names));
  return (
    <Panel
      title="Controls"
      tools={names.length > 0 && <Button look="link" name="Restore all" icon="reset" onClick={restore} />}
    >
      <Refusal player={player} name="" />
      {variables.map((control) => (
        <Field key={control.name} player={player} control={control} set={setup.set} />
      ))}
      {tables.map((table, index) => (
        <TableView key={index} player={player} table={table} set={setup.set} />
      ))}
      {hasWaitingRows && <p class="aorsim-remark">Added and deleted rows wait for Reset.</p>}
      <div class="aorsim-row aorsim-seed">
        <span>{setup.seed !== undefined && `seed ${setup.seed}`}</span>
        <Button look="link" name="New seed" icon="seed" onClick={() => player.act(() => playback.reseed())} />
      </div>
    </Panel>
  );
}
