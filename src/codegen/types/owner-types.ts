// The owner types of a scenario, by type and by name.
import type { ObjectType } from '../../scenario/object-types.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { BUILT_IN_EVENTS, BUILT_IN_OBJECT_TYPES, CONNECTOR_TYPES, type DeclaredType } from '../../scenario/types.ts';
import { OwnerType } from './owner-type.ts';
import type { Namer } from '../lines.ts';
import type { Base } from './members.ts';

const EVENT_BASES: Readonly<Record<string, Base>> = {
  ExogenousEventType: 'RecurringEvent',
  CausedEventType: 'AorEvent',
  ActionEventType: 'ActionEvent',
  PerceptionEventType: 'PerceptionEvent',
};

export class OwnerTypes {
  readonly globals: OwnerType;
  readonly parameters: OwnerType;
  readonly cell: OwnerType | null;
  private readonly scenario: Scenario;
  private readonly names: Namer;
  private readonly byType = new Map<DeclaredType, OwnerType>();
  private readonly builtIn = new Map<string, OwnerType>();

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
    for (const name of BUILT_IN_EVENTS) this.builtIn.set(name, new OwnerType(name, `$${name}`, name as Base, null));
    for (const name of BUILT_IN_OBJECT_TYPES) {
      const plain = name.startsWith('Physical') ? 'PhysicalObject' : 'AorObject';
      const ownerType = new OwnerType(name, '', CONNECTOR_TYPES.includes(name) ? (name as Base) : plain, null);
      const kin = [...scenario.objectTypes.values()].filter(({ lineage }) => lineage.includes(name));
      ownerType.subtypes.push(...kin.map(({ declared }) => this.of(declared)));
      if (name !== 'Connector' && CONNECTOR_TYPES.includes(name))
        this.builtIn.get('Connector')?.subtypes.push(ownerType);
      this.builtIn.set(name, ownerType);
    }
  }

  get all(): OwnerType[] {
    return [...this.byType.values()];
  }

  get allWithBuiltIn(): OwnerType[] {
    return [...this.all, ...this.builtIn.values()];
  }

  of(type: DeclaredType): OwnerType {
    return this.byType.get(type) as OwnerType;
  }

  object(name: string | undefined): OwnerType | undefined {
    const type = this.scenario.objectTypes.get(name ?? '');
    return type ? this.of(type.declared) : this.builtInAmong(BUILT_IN_OBJECT_TYPES, name);
  }

  /** `agent` brings the types of its own internal events. */
  event(name: string | undefined, agent?: ObjectType | null): OwnerType | undefined {
    const type = agent?.internalEventTypes.get(name ?? '') ?? this.scenario.eventTypes.get(name ?? '');
    return type ? this.of(type) : this.builtInAmong(BUILT_IN_EVENTS, name);
  }

  message(name: string | undefined): OwnerType | undefined {
    const type = this.scenario.messageTypes.get(name ?? '');
    return type && this.of(type);
  }

  data(name: string | undefined): OwnerType | undefined {
    const type = this.scenario.dataTypes.get(name ?? '');
    return type && this.of(type);
  }

  /** What an agent's rules know as their agent. */
  self(agent: ObjectType): OwnerType {
    return this.of(agent.subject ?? agent.declared);
  }

  /** Of any kind, for a type name that does not say which. */
  named(name: string | undefined): OwnerType | undefined {
    if (name === 'GridCell' || name === 'SimGridCell') return this.object(name) ?? this.cell ?? undefined;
    const beliefs = (): OwnerType | undefined =>
      this.all.find((ownerType) => ownerType.base === 'Belief' && ownerType.name === name);
    return this.data(name) ?? this.object(name) ?? this.message(name) ?? this.event(name) ?? beliefs();
  }

  private builtInAmong(names: readonly string[], name = ''): OwnerType | undefined {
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
  private add(type: DeclaredType, base: Base, wish = type.name): OwnerType {
    if (this.byType.has(type)) return this.of(type);
    const ownerType = new OwnerType(type.name, this.names.fresh(`${wish}$`), base, type);
    ownerType.supertype = type.supertype && this.of(type.supertype);
    for (const above of type.lineage.slice(1)) this.of(above).subtypes.push(ownerType);
    this.byType.set(type, ownerType);
    return ownerType;
  }
}
