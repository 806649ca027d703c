// What code knows as `Sim`.
import { suggest } from '../diagnostics/suggest.ts';
import { fieldsOf, type Fields } from './entity.ts';
import {
  ActionEvent,
  InternalEvent,
  PerceptionEvent,
  ReminderEvent,
  StopSimulationEvent,
  type AorEvent,
} from './events.ts';
import { Fault } from './fault.ts';
import type { AorObject } from './object.ts';
import { plainValue } from './records.ts';
import type { Run } from './run.ts';

/** What `Sim.create` takes besides properties. */
export const CREATION_OPTIONS = ['id', 'hasRandomPosition'];

/** `Sim`, `Space` or `Random`, for code that takes it apart. */
export function withBoundFunctions(api: object): object {
  return new Proxy(api, {
    get(_, key): unknown {
      const member: unknown = Reflect.get(api, key);
      return typeof member === 'function' ? member.bind(api) : member;
    },
  });
}

export class ScriptApi {
  private readonly run: Run;

  constructor(run: Run) {
    this.run = run;
  }

  get step(): number {
    return this.run.step;
  }

  get time(): number {
    return (this.run.step - this.run.stepAhead) * this.run.dt;
  }

  get dt(): number {
    return this.run.dt;
  }

  get(idOrName: number | string): AorObject | null {
    const { population } = this.run;
    return typeof idOrName === 'string' ? population.withName(idOrName) : population.withId(idOrName);
  }

  all(typeName?: string): AorObject[] {
    const { population } = this.run;
    return (typeName === undefined ? population.objects() : population.ofType(typeName)).slice();
  }

  count(typeName?: string): number {
    const { population } = this.run;
    return typeName === undefined ? population.size : population.count(typeName);
  }

  /** Null, with a warning, if the id is in use. */
  create(typeName: string, properties: Fields = {}): AorObject | null {
    const { run } = this;
    const type = run.population.typeNamed(typeName);
    const object = run.build(type, properties.id as number | undefined);
    for (const name in properties) if (!CREATION_OPTIONS.includes(name)) fieldsOf(object)[name] = properties[name];
    return run.admit(object, type.place, { isRandom: properties.hasRandomPosition === true }) ? object : null;
  }

  destroy(object: AorObject | null): void {
    if (object !== null && object?.$object === undefined) {
      throw new Fault('wrong-value', `Sim.destroy needs an object, but got ${String(object)}`);
    }
    this.run.destroy(object);
  }

  /** The `actor` of an action, the `perceiver` of a perception and the `agent` of a reminder default to whose turn it is. */
  schedule(typeName: string, properties: Fields = {}, delay = 1): void {
    const event = this.buildEvent(typeName);
    const role = roleIn(event);
    for (const name in properties) if (name !== role) fieldsOf(event)[name] = properties[name];
    if (role !== null) this.address(event, role, properties[role]);
    this.run.schedule(event, delay);
  }

  stop(): void {
    this.run.stop();
  }

  log(...values: unknown[]): void {
    const show = (value: unknown): string =>
      Array.isArray(value) || (typeof value === 'object' && value !== null && !('$id' in value))
        ? JSON.stringify(plainValue(value))
        : String(value);
    this.run.print(values.map(show).join(' '));
  }

  private buildEvent(typeName: string): AorEvent {
    const { run } = this;
    if (typeName === 'StopSimulationEvent') return new StopSimulationEvent(run);
    if (typeName === 'ReminderEvent') return new ReminderEvent(run);
    const declared = run.definition.eventTypes.filter((type) => type.isDeclared);
    const event = declared.find((type) => type.name === typeName)?.build?.(run);
    if (event) return event;
    const hint = suggest(String(typeName), [
      ...declared.map(({ name }) => name),
      'StopSimulationEvent',
      'ReminderEvent',
    ]);
    throw new Fault('unknown-type', `There is no event type ${typeName} to schedule`, { hint });
  }

  private address(event: AorEvent, role: string, stated: unknown): void {
    const named = typeof stated === 'number' ? this.get(stated) : (stated as AorObject | undefined)?.$object;
    const agent = stated === undefined ? (this.run.agents.current?.agent ?? null) : (named ?? null);
    if (event instanceof ActionEvent) event.$actor = agent;
    else if (stated === undefined && agent === null) {
      throw new Fault('wrong-value', `A ${event.$type.name} needs its ${role}`, {
        hint: `Pass { ${role}: someAgent }.`,
      });
    } else if (event instanceof InternalEvent) event.$agent = agent;
    else if (event instanceof PerceptionEvent) event.$perceiverId = agent?.$id ?? 0;
  }
}

function roleIn(event: AorEvent): string | null {
  if (event instanceof ActionEvent) return 'actor';
  if (event instanceof InternalEvent) return 'agent';
  return event instanceof PerceptionEvent ? 'perceiver' : null;
}
