// A checked scenario, with its types resolved: what the analysis and the generator work from.
import type { Element } from './element.ts';
import type { FloorPlan } from './floor-plans.ts';
import type { ObjectType } from './object-types.ts';
import type { Scripts } from './scripts/modules.ts';
import type { Space } from './space.ts';
import type { Table } from './tables/read.ts';
import type { DeclaredType, EVENT_TYPE_KINDS, TypeTable } from './types.ts';

export interface Scenario {
  /** Tells its text from any other, wherever its files lie and however they are encoded. */
  readonly identity: string;
  /** The names of its own file, of the included ones, and of its tables and scripts. */
  readonly files: readonly string[];
  readonly root: Element<'SimulationScenario'>;
  readonly model: Element<'SimulationModel'> | undefined;
  /** A file that states a version of AORSL keeps that language's defaults, and what its simulators let pass. */
  readonly hasVersion: boolean;
  readonly space: Space;
  /** By the `Walls` that name their files. */
  readonly floorPlans: ReadonlyMap<Element, FloorPlan>;
  readonly objectTypes: ReadonlyMap<string, ObjectType>;
  readonly eventTypes: TypeTable<Element<(typeof EVENT_TYPE_KINDS)[number]>>;
  readonly messageTypes: TypeTable<Element<'MessageType'>>;
  readonly activityTypes: TypeTable<Element<'ActivityType'>>;
  readonly dataTypes: TypeTable<Element<'ComplexDataType'>>;
  /** The literals of each enumeration, in order. */
  readonly enumerations: ReadonlyMap<string, readonly string[]>;
  readonly globals: DeclaredType;
  readonly parameters: DeclaredType;
  readonly statistics: readonly Element<'Variable'>[];
  /** By name. One that has errors is null. */
  readonly tables: ReadonlyMap<string, Table | null>;
  readonly scripts: Scripts;
  readonly networks: readonly Element<'Network'>[];
}
