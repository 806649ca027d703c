// What code knows as `Sim`.
import { suggest } from '../../diagnostics/suggest.ts';
import type { Agents } from '../agents/agents.ts';
import { Fault } from '../common/fault.ts';
import { totalsOf, type Energy } from '../common/space-model.ts';
import { fieldsOf, type EntityHost, type Fields } from '../entities/entity.ts';
import type { AorObject } from '../entities/object.ts';
import { plainValue } from '../entities/records.ts';
import {
  ReminderEvent,
  StopSimulationEvent,
  type ActionEvent,
  type AorEvent,
  type EventHost,
  type EventType,
  type InternalEvent,
  type PerceptionEvent,
} from '../events/events.ts';
import type { Scheduler } from '../events/scheduler.ts';
import type { Lifecycle } from '../lifecycle.ts';
import { vetWrite } from './writes.ts';

/** What `Sim.create` takes besides properties. */
export const CREATION_OPTIONS = ['id', 'hasRandomPosition'];

/** By the kind of an event, the property that names its agent. */
const ROLES = { exogenous: null, caused: null, action: 'actor', perception: 'perceiver', time: 'agent' } as const;

export interface ScriptHost extends EventHost {
  readonly print: (text: string) => void;
  readonly definition: { readonly energy?: (run: EntityHost) => Energy };
}

export interface ScriptParts {
  readonly lifecycle: Lifecycle;
  readonly scheduler: Scheduler;
  readonly agents: Pick<Agents, 'current'>;
}

export class ScriptApi {
  private readonly host: ScriptHost;
  private readonly eventTypes: readonly EventType[];
  private readonly parts: ScriptParts;

  constructor(host: ScriptHost, eventTypes: readonly EventType[], parts: ScriptParts) {
    this.host = host;
    this.eventTypes = eventTypes;
    this.parts = parts;
  }

  get step(): number {
    return this.host.clock.step;
  }

  get time(): number {
    return this.host.clock.time;
  }

  get dt(): number {
    return this.host.clock.dt;
  }

  get energy(): ReturnType<typeof totalsOf> {
    const { energy } = this.host.definition;
    if (!energy) throw new Fault('no-physics', 'Sim.energy needs a two-dimensional space with physics="true"');
    return totalsOf(energy(this.host));
  }

  get(idOrName: number | string): AorObject | null {
    return this.host.population.find(idOrName);
  }

  all(typeName?: string): AorObject[] {
    return this.host.population.copyOf(typeName);
  }

  count(typeName?: string): number {
    const { population } = this.host;
    return typeName === undefined ? population.size : population.count(typeName);
  }

  /** Null, with a warning, if the id is in use. */
  create(typeName: string, properties: Fields = {}): AorObject | null {
    const { lifecycle } = this.parts;
    const type = this.host.population.typeNamed(typeName);
    const object = lifecycle.build(type, properties.id as number | undefined);
    const isRandom = properties.hasRandomPosition === true;
    // A property that the type declares under that name wins.
    const region = isRandom && !('region' in object) ? properties.region : undefined;
    for (const name in properties) {
      const isOption = CREATION_OPTIONS.includes(name) || (name === 'region' && region !== undefined);
      if (!isOption) fieldsOf(object)[name] = vetWrite(object, name, properties[name]);
    }
    return lifecycle.admit(object, type.place, { isRandom, region }) ? object : null;
  }

  destroy(object: AorObject | null): void {
    if (object !== null && object?.$object === undefined) {
      throw new Fault('wrong-value', `Sim.destroy needs an object, but got ${String(object)}`);
    }
    this.parts.lifecycle.destroy(object);
  }

  /** The `actor` of an action, the `perceiver` of a perception and the `agent` of a reminder default to whose turn it is. */
  schedule(typeName: string, properties: Fields = {}, delay = 1): void {
    const event = this.buildEvent(typeName);
    const role = ROLES[event.$type.kind];
    for (const name in properties) if (name !== role) fieldsOf(event)[name] = vetWrite(event, name, properties[name]);
    if (role !== null) this.address(event, role, properties[role]);
    this.parts.scheduler.schedule(event, delay);
  }

  stop(): void {
    this.host.clock.isStopping = true;
  }

  log(...values: unknown[]): void {
    const show = (value: unknown): string =>
      Array.isArray(value) || (typeof value === 'object' && value !== null && !('$id' in value))
        ? JSON.stringify(plainValue(value))
        : String(value);
    this.host.print(values.map(show).join(' '));
  }

  private buildEvent(typeName: string): AorEvent {
    const { host } = this;
    if (typeName === 'StopSimulationEvent') return new StopSimulationEvent(host);
    if (typeName === 'ReminderEvent') return new ReminderEvent(host);
    const event = this.eventTypes.find((type) => type.isDeclared && type.name === typeName)?.build?.(host);
    if (event) return event;
    const declared = this.eventTypes.filter((type) => type.isDeclared);
    const hint = suggest(String(typeName), [
      ...declared.map(({ name }) => name),
      'StopSimulationEvent',
      'ReminderEvent',
    ]);
    throw new Fault('unknown-type', `There is no event type ${typeName} to schedule`, { hint });
  }

  private address(event: AorEvent, role: string, stated: unknown): void {
    const named = typeof stated === 'number' ? this.get(stated) : (stated as AorObject | undefined)?.$object;
    const agent = stated === undefined ? (this.parts.agents.current?.agent ?? null) : (named ?? null);
    if (role === 'actor') (event as ActionEvent).$actor = agent;
    else if (stated === undefined && agent === null) {
      throw new Fault('wrong-value', `A ${event.$type.name} needs its ${role}`, {
        hint: `Pass { ${role}: someAgent }.`,
      });
    } else if (role === 'agent') (event as InternalEvent).$agent = agent;
    else (event as PerceptionEvent).$perceiverId = agent?.$id ?? 0;
  }
}
