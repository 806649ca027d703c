// Marks a function that generated code can make again, with its place in the scenario.

export function madeAt<F extends object>(place: number, made: F): F {
  return Object.assign(made, { $place: place });
}

export function originOf(made: unknown): number | undefined {
  return typeof made === 'function' ? (made as { $place?: number }).$place : undefined;
}
