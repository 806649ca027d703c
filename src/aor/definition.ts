// What generated code hands to the kernel. All of it is constant, and shared by every simulation of a model.
import type { Activities, Activity } from './activities.ts';
import type { SimulationModule } from './api.ts';
import type { AorEvent } from './events.ts';
import type { Cell } from './grid.ts';
import type { Belief } from './mind.ts';
import type { PhysicsHost, PhysicsModule, SpaceModel } from './modules.ts';
import type { AorObject } from './object.ts';
import type { PerceptTable } from './percepts.ts';
import type { Traits } from './physical-state.ts';
import type { Run } from './run.ts';
import type { StatisticsVariable } from './statistics.ts';
import type { Watchdog } from './watchdog.ts';

/** Where in the XML a piece of generated code came from. In a page, the first place on a line has its text. */
export type Place = readonly [file: string, line: number, column: number, text?: string];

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

export interface EntityType {
  readonly name: string;
  /** The declared ones, own and inherited. */
  readonly properties: readonly Property[];
}

export interface MessageType extends EntityType {
  /** Its own name, then those of its supertypes. */
  readonly lineage: readonly string[];
  /** An environment rule takes such messages, so they are not delivered by themselves. */
  readonly isIntercepted: boolean;
}

export interface BeliefType extends EntityType {
  readonly build: (run: Run) => Belief;
}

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
  /** Runs the rules for `PhysicalObjectPerceptionEvent` on the percepts `from` up to `to`, making events only if read. */
  readonly perceive?: (run: Run, agent: AorObject, seen: PerceptTable, from: number, to: number) => void;
  /** Runs the `ON-EACH-SIMULATION-STEP` rules. */
  readonly eachStep?: (run: Run, agent: AorObject) => void;
  /** Runs the `ActualPerceptionRule`s, which add to `actual`; true if one of them consumes the event. */
  readonly distort?: (run: Run, agent: AorObject, event: AorEvent, actual: AorEvent[]) => boolean;
  /** Makes what the rules above get as `agent`, if that is not the object itself. */
  readonly buildSubject?: (object: AorObject) => AorObject;
  /** Whether a rule waits for `PerceptionStartEvent` or `PerceptionEndEvent`. */
  readonly hearsSightChanges?: boolean;
  /** How many events it remembers; -1 for all. */
  readonly memorySize?: number;
  /** The `ActionRule`s by name. Only a user's action runs one. */
  readonly actions?: Readonly<Record<string, (run: Run, agent: AorObject, parameters: object) => void>>;
}

export interface ObjectType extends EntityType {
  /** Its position in `ModelDefinition.objectTypes`. */
  readonly index: number;
  readonly place: number;
  /** Its own name, then those of its supertypes, nearest first, built-in ones last. */
  readonly lineage: readonly string[];
  readonly isPhysical: boolean;

  readonly traits: Readonly<Traits>;
  /** Whether `minValue` or `maxValue` limits a built-in attribute; see `PhysicalObject.$clamp`. */
  readonly hasBounds: boolean;
  readonly bounds?: Readonly<Record<string, readonly [min: number, max: number]>>;
  /** Null without `autoPerception`. */
  readonly senses: Senses | null;
  /** Null unless it is an agent type. */
  readonly behaviour: Behaviour | null;
  readonly instantiate: (run: Run, id: number) => AorObject;
}

export interface EventType extends EntityType {
  /** `time` is for every event that stays within an agent. */
  readonly kind: 'exogenous' | 'caused' | 'action' | 'perception' | 'time';
  /** Whether the scenario declares it; the others are built in. */
  readonly isDeclared: boolean;
  readonly build?: (run: Run) => AorEvent;
}

export interface ActivityType extends EntityType {
  readonly startEventType?: string;
  readonly endEventTypes: readonly string[];
  /** The properties of those events whose values pair an end with its start. */
  readonly startCorrelation?: string;
  readonly endCorrelation?: string;
  readonly build: (run: Run) => Activity;
  /** Takes the resources and runs the start effect. Returns the duration in steps, if it has one. */
  readonly start: (run: Run, activity: Activity) => number | undefined;
  /** Runs the end effect and schedules the successors. */
  readonly end: (run: Run, activity: Activity, event: AorEvent) => void;
}

/** What a `ResourceUtilization` measures. */
export interface UtilizationMeter {
  readonly activityType: string;
  readonly resourceType: string;
  readonly id?: number;
}

export type Aggregation = 'min' | 'max' | 'sum' | 'avg';

export interface Statistic {
  readonly name: string;
  readonly isInteger: boolean;
  readonly initialValue: number;
  /** Over time. */
  readonly aggregation?: Aggregation;
  readonly onlyAtEnd?: boolean;
  /** Assigns the variable from its source. Absent where only rules assign it. */
  readonly sample?: (run: Run, variable: StatisticsVariable) => void;
}

export interface SpaceDefinition {
  readonly model: Omit<SpaceModel, 'xMax' | 'yMax' | 'zMax' | 'gravity'>;
  readonly place: number;
  /** Whether it is seen from the side. */
  readonly isLateral: boolean;
  /** Whether positions count cells, in any number of dimensions. */
  readonly isDiscrete: boolean;
  /** Evaluated once, after the globals. */
  readonly size: (run: Run) => readonly [xMax: number, yMax: number, zMax: number];
  /** Evaluated in every step. */
  readonly gravity: (run: Run) => number;
  readonly maxOccupancy: number;
  readonly cellProperties: readonly Property[];
  /** Absent unless it is a grid. */
  readonly buildCell?: (run: Run, x: number, y: number) => Cell;
}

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
  /** The names of variables that hold state inside a class script, out of any snapshot's reach. */
  readonly unreachable: readonly string[];
}

export interface ModelDefinition {
  /** Follows from the text of the scenario's files, and from nothing else. */
  readonly identity: string;
  readonly name: string;
  readonly title: string;
  /** Plain text from the scenario's documentation. */
  readonly description: string;
  /** The first is the scenario's root element. */
  readonly places: readonly Place[];
  readonly steps: number;
  /** The length of a step in seconds. */
  readonly dt: number;
  /** The least wall time of a step in a player, in milliseconds. */
  readonly stepTimeDelay: number | null;
  readonly seed: number | null;
  readonly randomAgentOrder: boolean;
  /** Old JavaScript may store what it likes on an object. */
  readonly allowsUndeclaredWrites: boolean;
  readonly space: SpaceDefinition;
  readonly globals: readonly Property[];
  readonly parameters: readonly Property[];
  readonly objectTypes: readonly ObjectType[];
  /** Those of `objectTypes`, and the built-in ones. */
  readonly objectTypeNames: readonly string[];
  /** The declared ones, and the built-in ones. */
  readonly eventTypes: readonly EventType[];
  readonly messageTypes: readonly MessageType[];
  readonly statistics: readonly Statistic[];
  /** Fills in the run's `shared`, `parameters` and `globals`. */
  readonly buildGlobals: (run: Run) => void;
  /** After `buildGlobals`. */
  readonly stored: (run: Run) => StoredParts;
  readonly buildInitialState: (run: Run) => void;
  /** By the exact name of an event type. */
  readonly environmentRules: ReadonlyMap<string, (run: Run, event: AorEvent) => void>;
  readonly eachStep?: (run: Run) => void;
  readonly createActivities?: (run: Run) => Activities;
  readonly createPhysics?: (host: PhysicsHost) => PhysicsModule;
  readonly createRates?: (run: Run) => SimulationModule;
  /** Only if it was compiled with `guardLoops`. */
  readonly watchdog?: Watchdog;
  /** What `UserInterface` says, as plain data. The kernel never reads it. */
  readonly userInterface: unknown;
}

/** What a force or a rate depends on. Each includes those before it; `motion` is that of its own object. */
export type Reads = 'settings' | 'time' | 'motion' | 'anything';
