// The kinds of nodes for what has declared properties. A property is saved under its name, however generated code
// stores it, and what is built in under a name with `$`. None of the scenario's code runs to make such a node.
import { behaviourOf } from '../agents/behaviour.ts';
import { Mind, mindOf } from '../agents/mind.ts';
import type { Connector } from '../entities/connectors.ts';
import { fieldsOf, type Fields } from '../entities/entity.ts';
import { AorObject } from '../entities/object.ts';
import type { AorEvent } from '../events/events.ts';
import type { Run } from '../run.ts';
import { Cell } from '../space/grid.ts';
import type { Bodies } from './bodies.ts';
import { NOTHING, defineField } from './data.ts';
import { Unsavable, type Contents, type Kind } from './graph.ts';
import type { Places } from './places.ts';
import type { Stores } from './stored-parts.ts';

/** The kernel's fields that the format has under their own names. */
const BUILT_IN = new Set([
  ...['$id', '$x', '$y', '$object', '$beliefs'],
  ...['$step', '$order', '$interval', '$agent', '$actor', '$perceiverId'],
  ...['$startEvent', '$startStep', '$resources', '$duration', '$force', '$torque', '$startDeg'],
]);
/** Those that follow from the rest, or are saved in another form. */
const OTHERWISE = new Set([
  ...['$run', '$name', '$isAlive', '$birth', '$place', '$state', '$mind', '$beliefTypes'],
  ...['$settings', '$a', '$b', '$statedAt', '$isChanged'],
]);

export interface Context {
  readonly run: Run;
  readonly bodies: Bodies;
  readonly places: Places;
}

const isConnector = (object: AorObject): object is Connector => '$settings' in object;

function saveObject(object: AorObject, { bodies, places }: Context, names: string[], values: unknown[]): void {
  const add = (name: string, value: unknown): void => void (names.push(name) && values.push(value));
  const [body, mind] = [object.$state, mindOf(object)];
  add('$name', object.$name);
  add('$place', places.nameOf(object.$place));
  if (body) bodies.save(body, names, values);
  if (mind) {
    add('$rank', mind.rank);
    if (mind.self !== object) add('$self', mind.self);
    if (mind.memory.length > 0) add('$memory', mind.memory);
    if (mind.recalled.length > 0) add('$recalled', mind.recalled);
  }
  if (!isConnector(object)) return;
  add('$a', object.a);
  add('$b', object.b);
  add('$settings', object.$settings);
}

function loadObject(object: AorObject, { bodies, places }: Context, saved: Fields): void {
  const [body, behaviour] = [object.$state, behaviourOf(object.$type)];
  if (saved.$name) object.$name = saved.$name as string;
  object.$place = places.numberOf(saved.$place as string);
  if (body) bodies.load(body, saved);
  if (behaviour) {
    const mind = (object.$mind = new Mind(object, behaviour));
    mind.rank = saved.$rank as number;
    mind.self = (saved.$self ?? object) as AorObject;
    if (saved.$memory) mind.remember(saved.$memory as AorEvent[], -1);
    if (saved.$recalled) mind.recalled = saved.$recalled as AorEvent[];
  }
  if (!isConnector(object)) return;
  object.$a = (saved.$a as Connector['a'])?.$state ?? null;
  object.$b = (saved.$b as Connector['b'])?.$state ?? null;
  Object.assign(object.$settings, saved.$settings);
}

/** `create` gives an instance without its declared properties, or the only instance that there is. */
export function entityKind(name: string, create: () => object, stores: Stores, context: Context): Kind {
  const storeOf = new Map(Object.entries(stores));
  const nameOf = new Map([...storeOf].map(([property, store]) => [store, property]));

  function save(entity: object): Contents {
    const [names, values]: [string[], unknown[]] = [[], []];
    for (const key of Object.keys(entity)) {
      if (OTHERWISE.has(key)) continue;
      if (key[0] === '$' && !BUILT_IN.has(key)) throw new Unsavable(`something with a field named ${key}`);
      names.push(nameOf.get(key) ?? key);
      values.push(fieldsOf(entity)[key]);
    }
    if (entity instanceof AorObject) saveObject(entity, context, names, values);
    return { items: NOTHING, names, values };
  }

  function load(entity: object, { names, values }: Contents): void {
    const others: Fields = {};
    const isObject = entity instanceof AorObject;
    for (let i = 0; i < names.length; i++) {
      const key = storeOf.get(names[i]) ?? names[i];
      if (isObject && key[0] === '$' && !(BUILT_IN.has(key) && Object.hasOwn(entity, key))) others[key] = values[i];
      else if (!Object.hasOwn(entity, key)) defineField(entity, key, values[i]);
      // A parameter is not writable, and must stay so.
      else if (entity === context.run.parameters) Reflect.defineProperty(entity, key, { value: values[i] });
      else fieldsOf(entity)[key] = values[i];
    }
    if (isObject) loadObject(entity, context, others);
    if (entity instanceof Cell) context.run.space.grid?.adopt(entity);
  }

  return { name, create, save, load, isLate: true };
}
