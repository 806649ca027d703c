// The part of `aorsim types` that is the same for every scenario.

export const API_DECLARATIONS = `export interface Place { readonly x: number; readonly y: number }
export interface Cell extends Place {}
type TypeName = keyof ObjectTypes;
type Bodies = { [Name in TypeName as ObjectTypes[Name] extends Place ? Name : never]: ObjectTypes[Name] };
type Body<Name> = Name extends keyof Bodies ? Bodies[Name] : AnyBody;
type AnyBody = PhysicalObject & Record<string, any>;

export const Sim: {
  readonly step: number;
  /** In seconds. */
  readonly time: number;
  readonly dt: number;
  get<T extends AorObject = AorObject & Record<string, any>>(idOrName: number | string): T | null;
  all<Name extends TypeName>(type: Name): ObjectTypes[Name][];
  all(): AorObject[];
  count(type?: TypeName): number;
  create<Name extends TypeName>(type: Name, properties?: Partial<ObjectTypes[Name]> & { hasRandomPosition?: boolean }): ObjectTypes[Name];
  destroy(object: AorObject | null): void;
  /** \`delay\` counts steps. */
  schedule<Name extends keyof EventTypes>(type: Name, properties?: Partial<EventTypes[Name]> & Partial<Record<'actor' | 'agent' | 'perceiver', AorObject | number>>, delay?: number): void;
  stop(): void;
  readonly energy: { readonly kinetic: number; readonly potential: number; readonly total: number };
  log(...values: unknown[]): void;
};

export const Space: {
  readonly xMax: number;
  readonly yMax: number;
  dx(from: Place, to: Place): number;
  dy(from: Place, to: Place): number;
  distance(from: Place, to: Place): number;
  near<Name extends keyof Bodies | undefined = undefined>(place: Place, radius: number, type?: Name): Body<Name>[];
  nearest<Name extends keyof Bodies | undefined = undefined>(place: Place, type?: Name): Body<Name> | null;
  at<Name extends keyof Bodies | undefined = undefined>(x: number, y: number, type?: Name): Body<Name>[];
  cell(x: number, y: number): Cell;
  cells(): Cell[];
  randomEmptyCell(): Cell | null;
  raycast(from: Place, degrees: number, length?: number, type?: string): (Place & { object: AnyBody; distance: number }) | null;
  nearestPoint(place: Place, type?: keyof Bodies): (Place & { object: AnyBody; distance: number }) | null;
  path(from: Place, to: Place, clearance?: number): Place[] | null;
};

export const Input: { isDown(key: string): boolean; readonly pointer: any };

interface RandomChoices {
  bernoulli(probability: number): boolean;
  uniformBoolean(): boolean;
  /** Null for an empty list. */
  pick<T>(list: readonly T[], weights?: readonly number[]): T | null;
  /** In place. */
  shuffle<T>(list: T[]): T[];
}

export interface NetworkOf<T> {
  readonly size: number;
  neighbors(a: T): T[];
  link(a: T, b: T, weight?: number): void;
  unlink(a: T, b: T): void;
  weight(a: T, b: T): number | null;
  distance(a: T, b: T): number;
}

export interface ScalarField {
  readonly total: number;
  readonly max: number;
  at(place: Place): number;
  gradient(place: Place): Place;
  add(place: Place, amount: number): void;
  set(place: Place, value: number): void;
}

export interface RouteTo {
  distance(place: Place): number;
  /** In degrees. */
  direction(place: Place): number | null;
}`;
