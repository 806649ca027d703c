// The holders of a scenario, by type and by name.
import type { ObjectType } from '../scenario/object-types.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { BUILT_IN_EVENTS, BUILT_IN_OBJECT_TYPES, CONNECTOR_TYPES, type DeclaredType } from '../scenario/types.ts';
import { Holder } from './holder.ts';
import type { Namer } from './lines.ts';
import type { Base } from './members.ts';

const EVENT_BASES: Readonly<Record<string, Base>> = {
  ExogenousEventType: 'RecurringEvent',
  CausedEventType: 'AorEvent',
  ActionEventType: 'ActionEvent',
  PerceptionEventType: 'PerceptionEvent',
};

export class Holders {
  readonly globals: Holder;
  readonly parameters: Holder;
  readonly cell: Holder | null;
  private readonly scenario: Scenario;
  private readonly names: Namer;
  private readonly byType = new Map<DeclaredType, Holder>();
  private readonly builtIn = new Map<string, Holder>();

  constructor(scenario: Scenario, names: Namer) {
    this.scenario = scenario;
    this.names = names;
    this.globals = this.add(scenario.globals, 'Entity');
    this.parameters = this.add(scenario.parameters, 'Entity');
    this.cell = scenario.space.cell && this.add(scenario.space.cell, 'Cell');
    for (const type of scenario.objectTypes.values()) this.addObjectType(type);
    for (const type of scenario.eventTypes.values()) this.add(type, EVENT_BASES[type.element.kind]);
    for (const type of scenario.messageTypes.values()) this.add(type, 'Message');
    for (const type of scenario.activityTypes.values()) this.add(type, 'Activity');
    for (const type of scenario.dataTypes.values()) this.add(type, 'Entity');
    for (const name of BUILT_IN_EVENTS) this.builtIn.set(name, new Holder(name, `$${name}`, name as Base, null));
    for (const name of BUILT_IN_OBJECT_TYPES) {
      const plain = name.startsWith('Physical') ? 'PhysicalObject' : 'AorObject';
      const holder = new Holder(name, '', CONNECTOR_TYPES.includes(name) ? (name as Base) : plain, null);
      const kin = [...scenario.objectTypes.values()].filter(({ lineage }) => lineage.includes(name));
      holder.subtypes.push(...kin.map(({ declared }) => this.of(declared)));
      if (name !== 'Connector' && CONNECTOR_TYPES.includes(name)) this.builtIn.get('Connector')?.subtypes.push(holder);
      this.builtIn.set(name, holder);
    }
  }

  get all(): Holder[] {
    return [...this.byType.values()];
  }

  get allWithBuiltIn(): Holder[] {
    return [...this.all, ...this.builtIn.values()];
  }

  of(type: DeclaredType): Holder {
    return this.byType.get(type) as Holder;
  }

  object(name: string | undefined): Holder | undefined {
    const type = this.scenario.objectTypes.get(name ?? '');
    return type ? this.of(type.declared) : this.builtInAmong(BUILT_IN_OBJECT_TYPES, name);
  }

  /** `agent` brings the types of its own internal events. */
  event(name: string | undefined, agent?: ObjectType | null): Holder | undefined {
    const type = agent?.internalEventTypes.get(name ?? '') ?? this.scenario.eventTypes.get(name ?? '');
    return type ? this.of(type) : this.builtInAmong(BUILT_IN_EVENTS, name);
  }

  message(name: string | undefined): Holder | undefined {
    const type = this.scenario.messageTypes.get(name ?? '');
    return type && this.of(type);
  }

  data(name: string | undefined): Holder | undefined {
    const type = this.scenario.dataTypes.get(name ?? '');
    return type && this.of(type);
  }

  /** What an agent's rules know as their agent. */
  self(agent: ObjectType): Holder {
    return this.of(agent.subject ?? agent.declared);
  }

  /** Of any kind, for a type name that does not say which. */
  named(name: string | undefined): Holder | undefined {
    if (name === 'GridCell' || name === 'SimGridCell') return this.object(name) ?? this.cell ?? undefined;
    const beliefs = (): Holder | undefined =>
      this.all.find((holder) => holder.base === 'Belief' && holder.name === name);
    return this.data(name) ?? this.object(name) ?? this.message(name) ?? this.event(name) ?? beliefs();
  }

  private builtInAmong(names: readonly string[], name = ''): Holder | undefined {
    return names.includes(name) ? this.builtIn.get(name) : undefined;
  }

  private addObjectType(type: ObjectType): void {
    const object = this.add(type.declared, type.isPhysical ? 'PhysicalObject' : 'AorObject');
    object.subject = type.subject && this.add(type.subject, 'Subject', `${type.name}$Subject`);
    if (object.subject) object.subject.fallback = object;
    for (const each of type.beliefTypes.values()) this.add(each, 'Belief', `${type.name}$${each.name}`);
    for (const each of type.internalEventTypes.values()) this.add(each, 'InternalEvent', `${type.name}$${each.name}`);
  }

  /** Supertypes come first. */
  private add(type: DeclaredType, base: Base, wish = type.name): Holder {
    if (this.byType.has(type)) return this.of(type);
    const holder = new Holder(type.name, this.names.fresh(`${wish}$`), base, type);
    holder.supertype = type.supertype && this.of(type.supertype);
    for (const above of type.lineage.slice(1)) this.of(above).subtypes.push(holder);
    this.byType.set(type, holder);
    return holder;
  }
}
