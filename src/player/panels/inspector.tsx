// All about the selected object: its properties, what it perceives, and what has happened to it.
import type { VNode } from 'preact';
import type { AorObject } from '../../aor/entities/object.ts';
import { formatValue, isObject, nameOf } from '../../view/texts.ts';
import type { Player } from '../player.ts';
import {
  fieldsToInspect,
  formatQuantity,
  isPlottable,
  propertyQuantity,
  shownValue,
  type Field,
} from '../records/quantities.ts';
import { Button } from './buttons.tsx';
import { EntryList } from './events.tsx';
import { Panel, type SessionProps } from './panel.tsx';

const [MOST_PERCEIVED, MOST_EVENTS] = [12, 20];

interface ObjectProps {
  readonly player: Player;
  readonly object: AorObject;
}

function Link({ player, object }: ObjectProps): VNode {
  const select = (): void => player.act(() => player.playback.instruments.select(object.$id));
  return (
    <button type="button" class="aorsim-name" onClick={select}>
      {nameOf(object)}
    </button>
  );
}

function PropertyRow({ player, object, field }: ObjectProps & { field: Field }): VNode {
  const { instruments } = player.playback;
  const value = shownValue(object, field.field);
  const quantity = propertyQuantity(object, field);
  const graph = instruments.ownGraphs.find(({ quantities, against }) => !against && quantities[0].key === quantity.key);
  const plot = (): void => (graph ? instruments.removeGraph(graph) : instruments.addGraph({ quantities: [quantity] }));
  const text = typeof value === 'number' ? formatQuantity(field, value) : formatValue(value);
  return (
    <tr>
      <th scope="row">{field.name}</th>
      <td>{isObject(value) ? <Link player={player} object={value} /> : text}</td>
      <td>
        {isPlottable(value) && (
          <Button
            look="tiny"
            name={`Plot ${field.name}`}
            icon="graph"
            isPressed={!!graph}
            onClick={() => player.act(plot)}
          />
        )}
      </td>
    </tr>
  );
}

function Perceived({ player, object }: ObjectProps): VNode | null {
  if (!object.$state || !object.$type.senses) return null;
  const seen = object.$state.owner.$run.percepts.of(object.$state).filter(({ isAlive }) => isAlive);
  return (
    <>
      <h3>Perceives</h3>
      <div class="aorsim-perceived" role="group" aria-label="Perceives">
        {seen.slice(0, MOST_PERCEIVED).map(({ owner }) => (
          <Link key={owner.$id} player={player} object={owner} />
        ))}
        {seen.length > MOST_PERCEIVED && `and ${seen.length - MOST_PERCEIVED} more`}
        {seen.length === 0 && 'Nothing.'}
      </div>
    </>
  );
}

function Heading({ player, session, object }: SessionProps & ObjectProps): VNode {
  const turn = (by: number) => (): void => {
    const kin = session.run.population.objects().filter(({ $type }) => $type === object.$type);
    player.act(() => player.playback.instruments.select(kin[(kin.indexOf(object) + by + kin.length) % kin.length].$id));
  };
  return (
    <div class="aorsim-row">
      <i style={{ backgroundColor: session.scene.colorOf(object, player.theme) }} />
      <span>
        <b>{nameOf(object)}</b> {object.$name && <small>{object.$type.name}</small>}
      </span>
      <Button look="tiny" name={`Previous ${object.$type.name}`} icon="left" onClick={turn(-1)} />
      <Button look="tiny" name={`Next ${object.$type.name}`} icon="right" onClick={turn(1)} />
    </div>
  );
}

export function Inspector({ player, session }: SessionProps): VNode | null {
  const { instruments } = player.playback;
  const { selected: object, diary, run, scene } = session;
  if (instruments.selected === null) return null;
  const follow = (): void => player.act(() => (instruments.follows = !instruments.follows));
  const close = (): void => {
    player.act(() => instruments.select(null));
    player.canvas.focus({ preventScroll: true });
  };
  const tools = (
    <>
      {object?.$state && scene.hasPlaces && (
        <Button look="link" name="Follow" icon="follow" isPressed={instruments.follows} onClick={follow} />
      )}
      <Button look="tiny" name="Close inspector" icon="close" shortcut="Esc" onClick={close} />
    </>
  );
  const entries = diary?.entries.filter(({ step }) => step <= run.step).slice(-MOST_EVENTS) ?? [];
  return (
    <Panel title="Inspector" tools={tools}>
      {!object && <p class="aorsim-note">The object does not exist at this step.</p>}
      {object && (
        <>
          <Heading player={player} session={session} object={object} />
          <table>
            <tbody>
              {fieldsToInspect(object).map((field) => (
                <PropertyRow key={field.name} player={player} object={object} field={field} />
              ))}
            </tbody>
          </table>
          <Perceived player={player} object={object} />
        </>
      )}
      {entries.length > 0 && <h3>Recent events</h3>}
      {entries.length > 0 && (
        <div class="aorsim-diary">
          <EntryList player={player} name="Recent events" entries={entries} />
        </div>
      )}
    </Panel>
  );
}
