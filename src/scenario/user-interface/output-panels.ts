// Reads the read-outs around the picture, and the list of what a played agent perceives.
import type { Report } from '../../diagnostics/report.ts';
import { childOf, childrenOf, type Element } from '../element.ts';
import { readCaptions } from './forms.ts';
import type { Caption, EventEntry, OutputField, OutputGroup, OutputPanel } from './presentation-types.ts';
import type { Texts } from './types.ts';
import { readSize, readTexts } from './values.ts';

type Labelled = Element & { readonly attributes: { readonly label?: string } };

export function readLabel(element: Labelled): Texts {
  return readTexts(childOf(element, 'Label'), element.attributes.label);
}

export function readCaption(element: Labelled): Caption {
  return readCaptions(element, element.attributes.label);
}

function sourceOf(field: Element<'OutputField'>): Pick<OutputField, 'source' | 'name' | 'id'> | null {
  const source = childOf(field, 'Source/output')?.children[0];
  if (source?.kind === 'GlobalVariable/output') return { source: 'global', name: source.attributes.name };
  if (source?.kind === 'StatisticsVariable/output') return { source: 'statistic', name: source.attributes.name };
  if (source?.kind === 'ObjectAttribute')
    return { source: 'object', name: source.attributes.attribute, id: source.attributes.objectIdRef };
  const name = field.attributes.agentAttribute;
  return name === undefined ? null : { source: 'agent', name };
}

function readGroup(group: Element<'OutputFieldGroup'>, report: Report): OutputGroup {
  const fields = childrenOf(group, 'OutputField').flatMap((field) => {
    const source = sourceOf(field);
    if (source) return [{ ...readCaption(field), ...source }];
    const hint = 'Give it a <Source> or an agentAttribute.';
    report.warning(field.at, { code: 'missing-attribute', message: '<OutputField> has nothing to show', hint });
    return [];
  });
  return { ...group.attributes, label: readLabel(group), fields };
}

const ENTRY_KINDS = [
  'PerceptionEventView',
  'PhysicalObjectPerceptionEventView',
  'InMessageEventView',
  'PeriodicTimeEventView',
] as const;
type EntryElement = Element<(typeof ENTRY_KINDS)[number]>;

function occasionOf({ kind, attributes }: EntryElement): Omit<EventEntry, 'label' | 'steps' | 'details'> {
  switch (kind) {
    case 'PerceptionEventView':
      return { eventType: attributes.perceptionEventType, extras: [] };
    case 'PeriodicTimeEventView':
      return { eventType: attributes.periodicTimeEventType, extras: [] };
    case 'InMessageEventView': {
      const { messageType, showSender = true } = attributes;
      return { eventType: 'InMessageEvent', messageType, extras: showSender ? ['sender'] : [] };
    }
    case 'PhysicalObjectPerceptionEventView': {
      const { objectType, showObjectId, showObjectName, showDistance, showPerceptionAngle } = attributes;
      const shown = [showObjectId, showObjectName, showDistance, showPerceptionAngle];
      const extras = (['id', 'name', 'distance', 'angle'] as const).filter((_, index) => shown[index]);
      return { eventType: 'PhysicalObjectPerceptionEvent', objectType, extras };
    }
  }
}

function readEventList(list: Element<'EventList'>): EventEntry[] {
  const entries = childrenOf(list, ...ENTRY_KINDS).map((view): EventEntry => {
    const details = childrenOf(view, 'EventProperty', 'ObjectProperty/event', 'MessageProperty');
    return {
      ...occasionOf(view),
      label: readLabel(view),
      icon: view.attributes.icon,
      steps: view.attributes.keepInListTime ?? 1,
      details: details.map((detail) => ({ ...readCaption(detail), name: detail.attributes.name })),
    };
  });
  const reminder = { eventType: 'ReminderEvent', label: { '': 'Reminder' }, steps: 1, details: [] };
  return list.attributes.showReminderEvents ? [...entries, { ...reminder, extras: ['reminderMsg'] }] : entries;
}

export function readOutputPanels(parent: Element | undefined, report: Report): OutputPanel[] {
  const panels = childrenOf(parent, 'TopOutputPanel', 'LeftOutputPanel', 'RightOutputPanel', 'BottomOutputPanel');
  return panels.map((panel) => {
    const list = childOf(panel, 'EventList');
    return {
      side: panel.kind.replace('OutputPanel', '') as OutputPanel['side'],
      width: readSize((panel.attributes as { width?: string }).width),
      groups: childrenOf(panel, 'OutputFieldGroup').map((group) => readGroup(group, report)),
      events: list && readEventList(list),
    };
  });
}
