// What generated code hands to the kernel. All of it is constant, and shared by every simulation of a model.
import type { AgentOrder } from './agents/turn-order.ts';
import type { Energy } from './common/space-model.ts';
import type { Place } from './common/warnings.ts';
import type { Watchdog } from './common/watchdog.ts';
import type { EntityHost, Fields } from './entities/entity.ts';
import type { ObjectType } from './entities/object.ts';
import type { Activities } from './events/activities.ts';
import type { EnvironmentRules } from './events/environment.ts';
import type { EventType, MessageType } from './events/events.ts';
import type { ModuleFactories } from './modules.ts';
import type { Settable } from './settings.ts';
import type { StoredParts } from './snapshot/stored-parts.ts';
import type { FreePlaces } from './space/placement.ts';
import type { SpaceDefinition } from './space/space-definition.ts';
import type { Statistic } from './statistics/variable.ts';

/** Its functions take the run. */
export interface ModelDefinition extends EnvironmentRules, Settable {
  /** Follows from the text of the scenario's files, and from nothing else. */
  readonly identity: string;
  /** The name by which a shipped scenario was asked for. */
  shippedAs?: string;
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
  readonly agentOrder: AgentOrder;

  readonly allowsUndeclaredWrites: boolean;
  readonly space: SpaceDefinition;

  readonly objectTypes: readonly ObjectType[];
  /** Those of `objectTypes`, and the built-in ones. */
  readonly objectTypeNames: readonly string[];
  /** The declared ones, and the built-in ones. */
  readonly eventTypes: readonly EventType[];
  readonly messageTypes: readonly MessageType[];
  readonly statistics: readonly Statistic[];
  /** Fills in the run's `shared`, `parameters` and `globals`. */
  readonly buildGlobals: (run: EntityHost) => void;
  /** After `buildGlobals`. */
  readonly stored: (run: EntityHost) => StoredParts;
  /** What a line of a console can name, besides JavaScript's own. */
  readonly names: (run: EntityHost) => Fields;
  readonly buildInitialState: (run: EntityHost) => void;
  readonly createActivities?: (run: EntityHost) => Activities;

  /** Only where a random position must be a free one. */
  readonly createFreePlaces?: (run: EntityHost) => FreePlaces;
  readonly modules: ModuleFactories;
  /** Only where physics moves bodies on a plane. */
  readonly energy?: (run: EntityHost) => Energy;
  /** Only if it was compiled with `guardLoops`. */
  readonly watchdog?: Watchdog;
  /** What `UserInterface` says, as plain data. The kernel never reads it. */
  readonly userInterface: unknown;
}
