// The output panels of a scenario: values that are kept up to date, and what the played agent has perceived.
import type { VNode } from 'preact';
import { mindOf } from '../../aor/agents/mind.ts';
import { fieldsOf } from '../../aor/entities/entity.ts';
import type { Run } from '../../aor/run.ts';
import type {
  EventEntry,
  OutputField,
  OutputGroup,
  OutputPanel,
} from '../../scenario/user-interface/presentation-types.ts';
import { labelOf, statisticLabel, variableLabel, withUnit, type Label } from '../../view/labels.ts';
import { valueOf, type Subject } from '../../view/maps.ts';
import { formatValue, translate } from '../../view/texts.ts';
import { formatQuantity, shownValue, statisticQuantity } from '../records/quantities.ts';
import type { Item } from './news.ts';
import { Picture, type Shown } from './passage.tsx';

const MOST_LISTED = 12;
const EXTRAS = { sender: 'From', id: 'Id', name: 'Name', distance: 'Distance', angle: 'Angle', reminderMsg: 'About' };

function readField({ play, language }: Shown, run: Run, { source, name, id }: OutputField): unknown {
  if (source === 'statistic') return play.host.valueOf(statisticQuantity(run.definition, name, language));
  if (source === 'global') return valueOf(run.globals as unknown as Subject, name);
  const wanted = source === 'object' ? id : run.user.played?.id;
  const object = wanted === undefined ? null : run.population.withId(wanted);
  if (!object) return null;
  const value = valueOf(mindOf(object)?.self ?? object, name);
  return value === fieldsOf(object)[name] ? shownValue(object, name) : value;
}

/** What the field leaves open is as its variable has it. */
function labelOfField({ definition }: Run, field: OutputField, language: string): Label {
  const { source, name } = field;
  const of = source === 'statistic' ? statisticLabel : source === 'global' ? variableLabel : null;
  return labelOf(name, language, field, of?.(definition, name, language));
}

function written(value: unknown, caption: Pick<Label, 'unit' | 'decimalPlaces'>): string {
  if (typeof value === 'number') return formatQuantity(caption, value);
  return withUnit(formatValue(value), value == null ? undefined : caption.unit);
}

function Value({ label, hint, text }: { label: string; hint?: string; text: string }): VNode {
  return (
    <div title={hint || undefined}>
      <dt>{label}</dt>
      <dd>{text}</dd>
    </div>
  );
}

function Group({ play, language, run, group }: Shown & { run: Run; group: OutputGroup }): VNode {
  const label = translate(group.label, language);
  const backdrop = play.media.get(group.backgroundImage ?? '');
  return (
    <section aria-label={label || 'Read-outs'} style={backdrop && { backgroundImage: `url("${backdrop}")` }}>
      <Picture play={play} name={group.image} />
      {label && <h2>{label}</h2>}
      <dl>
        {group.fields.map((field) => {
          const caption = labelOfField(run, field, language);
          return <Value {...caption} text={written(readField({ play, language }, run, field), caption)} />;
        })}
      </dl>
    </section>
  );
}

function Entry({ play, language, item: { entry, details, extras } }: Shown & { item: Item }): VNode {
  const name = entry.messageType ?? entry.objectType ?? entry.eventType;
  const label = translate(entry.label, language);
  // The icon may be all that tells two entries apart.
  const lacksIcon = entry.icon !== undefined && !play.media.has(entry.icon) && details.length === 0;
  return (
    <li>
      <Picture play={play} name={entry.icon} />
      <strong>{label || name}</strong>
      {label && lacksIcon && <small>{name}</small>}
      <dl>
        {entry.details.map((detail, index) => (
          <Value label={translate(detail.label, language) || detail.name} text={written(details[index], detail)} />
        ))}
        {entry.extras.map((extra, index) => (
          <Value label={EXTRAS[extra]} text={written(extras[index], {})} />
        ))}
      </dl>
    </li>
  );
}

function EventList({ run, entries, ...shown }: Shown & { run: Run; entries: readonly EventEntry[] }): VNode {
  const items = shown.play.news.itemsOf(run, entries).slice(0, MOST_LISTED);
  return (
    <section aria-label="What you perceive" class="aorsim-news">
      <h2>What you perceive</h2>
      <ul>
        {items.map((item) => (
          <Entry {...shown} item={item} />
        ))}
        {items.length === 0 && <small>Nothing just now</small>}
      </ul>
    </section>
  );
}

type Props = Shown & { readonly panels: readonly OutputPanel[]; readonly side: OutputPanel['side'] };

export function ReadOuts({ panels, side, ...shown }: Props): VNode | null {
  const { run } = shown.play.host;
  const here = panels.filter((panel) => panel.side === side);
  const width = here.find((panel) => panel.width !== undefined)?.width;
  if (!run || here.length === 0) return null;
  const style =
    width === undefined ? {} : { '--aorsim-column': typeof width === 'number' ? `${width}px` : `${width.percent}cqw` };
  return (
    <div class="aorsim-read-outs" data-side={side} style={style}>
      {here
        .flatMap(({ groups }) => groups)
        .map((group) => (
          <Group {...shown} run={run} group={group} />
        ))}
      {here.map(({ events }) => events && <EventList {...shown} run={run} entries={events} />)}
    </div>
  );
}
