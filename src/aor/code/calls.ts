// What lets code treat the functions of the API and of a scenario as values, and keeps it from giving them too much.
import { Subject } from '../agents/beliefs.ts';
import { Fault } from '../common/fault.ts';
import { Entity, type Fields } from '../entities/entity.ts';

type Method = (...operands: unknown[]) => unknown;

/** By owner and method, so that a function is equal to itself however often code reads it. */
const boundMethods = new WeakMap<object, Map<Method, Method>>();

/** `member` has been read from `owner`, and is not called at once. */
export function bound(member: unknown, owner: unknown): unknown {
  if (typeof member !== 'function' || typeof owner !== 'object' || owner === null) return member;
  const methods = boundMethods.get(owner) ?? new Map<Method, Method>();
  const method = member as Method;
  if (!methods.has(method)) boundMethods.set(owner, methods.set(method, method.bind(owner)));
  return methods.get(method);
}

/** For code that takes its functions out of `owner`, as in `const { uniform } = Random`. */
export function withBoundFunctions(owner: object): object {
  return new Proxy(owner, { get: (_, key): unknown => bound(Reflect.get(owner, key), owner) });
}

/** For a call with more arguments than any entity's function of that name takes. Other objects may take what they like. */
export function refuseIfEntity(owner: unknown, message: string): unknown {
  if (owner instanceof Entity || owner instanceof Subject) throw new Fault('too-many-arguments', message);
  return owner;
}

/** An object with just these members of `owner`. `others` gives those that are found elsewhere. */
export function facade(owner: Fields, members: readonly string[], others: Record<string, () => unknown>): object {
  const getter = (name: string) => (): unknown =>
    Object.hasOwn(others, name) ? others[name]() : bound(owner[name], owner);
  const descriptors = members.map((name) => [name, { enumerable: true, get: getter(name) }] as const);
  return Object.freeze(Object.defineProperties({}, Object.fromEntries(descriptors)));
}
