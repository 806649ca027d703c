// What generated code tells a snapshot of its classes, and of what a run has once.
import type { Property } from '../entities/types.ts';

/** By the name of a property, the field that stores it, where the two differ. */
export type Stores = Readonly<Record<string, string>>;

type Constructor = new (...operands: never[]) => object;

/** `Base` is the kernel's class that it extends; `operands` are for that, if it takes others than a run. */
export type StoredClass = readonly [
  name: string,
  Class: Constructor,
  Base: Constructor,
  stores: Stores,
  operands?: readonly unknown[],
];

/** What a snapshot may meet in a run, each under its name in the format. */
export interface StoredParts {
  readonly classes: readonly StoredClass[];
  /** Those whose instances are no more than their fields. */
  readonly plainClasses: readonly (readonly [name: string, Class: { readonly prototype: object }])[];
  /** The entities that a run has once. */
  readonly singletons: readonly (readonly [name: string, entity: object, stores: Stores])[];
  /** Other holders of state that it has once, and which of their fields that is, if not all. */
  readonly variables: readonly (readonly [name: string, holder: object, only?: readonly string[]])[];
  /** What code can refer to, but has no state. */
  readonly services: readonly (readonly [name: string, service: object])[];
  /** What makes each function that is known by its place. */
  readonly functions: readonly (readonly [place: number, make: () => object])[];
  /** By the name of a class or a singleton, the properties that its instances store. */
  readonly properties: () => Readonly<Record<string, readonly Property[]>>;
  /** The names of variables that hold state inside a class script, out of any snapshot's reach. */
  readonly unreachable: readonly string[];
}

/** By name, the functions that the scenario has put into variables while its globals were made, as each run does. */
export function givenFunctions({ singletons, variables }: StoredParts): Map<string, object> {
  const functions = new Map<string, object>();
  for (const [name, holder] of [...singletons, ...variables]) {
    for (const key of Object.keys(holder)) {
      const value = (holder as Record<string, unknown>)[key];
      if (typeof value === 'function') functions.set(`function ${key} of ${name}`, value);
    }
  }
  return functions;
}
