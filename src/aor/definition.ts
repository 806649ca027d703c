// What generated code hands to the kernel. All of it is constant, and shared by every simulation of a model.
import type { AorEvent } from './events.ts';
import type { PhysicsHost, PhysicsModule, SpaceModel } from './modules.ts';
import type { AorObject } from './object.ts';
import type { PhysicalState, Traits } from './physical-state.ts';
import type { Run } from './run.ts';

/** Where in the XML a piece of generated code came from. */
export type Place = readonly [file: string, line: number, column: number];

export interface Property {
  readonly name: string;
  /** The field that holds it, where a function has taken its name. */
  readonly field?: string;
  /** A primitive datatype such as `Float`, or a declared name. */
  readonly type: string;
  readonly isList?: boolean;
  readonly min?: number;
  readonly max?: number;
  /** An enumeration's literals, in order. */
  readonly literals?: readonly string[];
}

export type PhysicsType = 'NORMAL' | 'INFINITE_MASS' | 'IMMATERIAL' | 'PHANTOM';

/** How an agent type perceives. Radius, angle and direction are traits of each agent. */
export interface Senses {
  /** By type index, whether it perceives objects of that type; null for every type. */
  readonly perceives: readonly boolean[] | null;
  readonly occlusion: boolean;
  /** It is solid only to what it perceives. */
  readonly collidesWithPerceived: boolean;
}

/** The rules of an agent type, own and inherited. A part that no rule needs is absent. */
export interface Behaviour {
  /** Offers an event to the reaction rules. */
  readonly react?: (run: Run, agent: AorObject, event: AorEvent) => void;
  /** Runs the rules for `PhysicalObjectPerceptionEvent` on `seen[from]` up to `seen[to]`, making events only if read. */
  readonly perceive?: (run: Run, agent: AorObject, seen: readonly PhysicalState[], from: number, to: number) => void;
  /** Runs the `ON-EACH-SIMULATION-STEP` rules. */
  readonly eachStep?: (run: Run, agent: AorObject) => void;
  /** Runs the `ActualPerceptionRule`s; true if one of them consumes the event. */
  readonly distort?: (run: Run, agent: AorObject, event: AorEvent) => boolean;
  /** Whether a rule waits for `PerceptionStartEvent` or `PerceptionEndEvent`. */
  readonly hearsSightChanges?: boolean;
  /** How many events it remembers; -1 for all. */
  readonly memorySize?: number;
  /** The `ActionRule`s by name. Only a user's action runs one. */
  readonly actions?: Readonly<Record<string, (run: Run, agent: AorObject, parameters: object) => void>>;
}

export interface ObjectType {
  readonly name: string;
  /** Its position in `ModelDefinition.objectTypes`. */
  readonly index: number;
  readonly place: number;
  /** Its own name, then those of its supertypes, nearest first. */
  readonly lineage: readonly string[];
  /** Declared ones, own and inherited. */
  readonly properties: readonly Property[];
  readonly isPhysical: boolean;
  readonly physicsType: PhysicsType;
  readonly traits: Readonly<Traits>;
  /** Whether `minValue` or `maxValue` limits a built-in attribute; see `PhysicalObject.$clamp`. */
  readonly hasBounds: boolean;
  /** Null without `autoPerception`. */
  readonly senses: Senses | null;
  /** Null unless it is an agent type. */
  readonly behaviour: Behaviour | null;
  /** A new instance with the type's initial values, not yet in the population. */
  readonly build: (run: Run, id: number) => AorObject;
}

export interface EventType {
  readonly name: string;
  readonly kind: 'exogenous' | 'caused' | 'action' | 'perception' | 'time' | 'periodic' | 'actualPerception';
  readonly properties: readonly Property[];
  /** Whether the scenario declares it; the others are built in. */
  readonly isDeclared: boolean;
  readonly build?: (run: Run) => AorEvent;
}

export interface Statistic {
  readonly name: string;
  readonly place: number;
  readonly isInteger: boolean;
  readonly initialValue: number;
  /** Over time. */
  readonly aggregation?: 'min' | 'max' | 'sum' | 'avg';
  readonly onlyAtEnd?: boolean;
  /** Null leaves the value as it was. Absent where only rules assign the variable. */
  readonly sample?: (run: Run) => number | null;
}

export interface SpaceDefinition extends Omit<SpaceModel, 'xMax' | 'yMax' | 'zMax' | 'gravity'> {
  /** Evaluated once, after the globals. */
  readonly size: (run: Run) => readonly [xMax: number, yMax: number, zMax: number];
  /** Evaluated in every step. */
  readonly gravity: (run: Run) => number;
  readonly place: number;
  readonly maxOccupancy: number;
  readonly cellProperties: readonly Property[];
  readonly buildCell?: (run: Run, x: number, y: number) => object;
}

export interface ModelDefinition {
  readonly name: string;
  readonly title: string;
  /** Plain text from the scenario's documentation. */
  readonly description: string;
  readonly places: readonly Place[];
  readonly steps: number;
  /** The length of a step in seconds. */
  readonly dt: number;
  /** The least wall time of a step in a player, in milliseconds. */
  readonly stepTimeDelay: number | null;
  readonly seed: number | null;
  readonly randomAgentOrder: boolean;
  readonly space: SpaceDefinition;
  readonly globals: readonly Property[];
  readonly parameters: readonly Property[];
  readonly objectTypes: readonly ObjectType[];
  readonly eventTypes: readonly EventType[];
  readonly statistics: readonly Statistic[];
  readonly createPhysics: ((host: PhysicsHost) => PhysicsModule) | null;
  /** What `UserInterface` says, as plain data. The kernel never reads it. */
  readonly userInterface: unknown;
}
