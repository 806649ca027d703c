// One simulation: it builds its parts, hands each what that needs, and takes them through the phases of a step.
// Generated code knows it as `$`. No part imports it.
import { Random, seededGenerator } from '../math/random.ts';
import { Agents } from './agents/agents.ts';
import { Percepts } from './agents/percepts.ts';
import { TurnOrder } from './agents/turn-order.ts';
import type { SimulationModule } from './api/modules.ts';
import { ScriptApi } from './code/script-api.ts';
import { Clock } from './common/clock.ts';
import type { SpaceModel } from './common/space-model.ts';
import { Warnings } from './common/warnings.ts';
import type { ModelDefinition } from './definition.ts';
import { Connectors, type ConnectorHost } from './entities/connectors.ts';
import type { Fields } from './entities/entity.ts';
import type { BodyHost } from './entities/physical-object.ts';
import { Population } from './entities/population.ts';
import type { Activities } from './events/activities.ts';
import { Environment, type Deliveries } from './events/environment.ts';
import { EventLog } from './events/event-log.ts';
import type { PhysicsEventHost } from './events/physics-events.ts';
import { EventQueue } from './events/queue.ts';
import { Scheduler } from './events/scheduler.ts';
import { editRows } from './initial-rows.ts';
import { Input } from './input/user-state.ts';
import { User } from './input/user.ts';
import { Lifecycle } from './lifecycle.ts';
import { Modules, type ModuleHost, type PhysicsModule } from './modules.ts';
import type { Settings } from './settings.ts';
import { givenFunctions } from './snapshot/stored-parts.ts';
import type { CellHost } from './space/grid.ts';
import { Placement } from './space/placement.ts';
import { Space } from './space/space.ts';
import { Statistics } from './statistics/statistics.ts';

export interface RunOptions {
  readonly seed: number;
  readonly steps: number;
  readonly settings: Settings;
  readonly modules: readonly SimulationModule[];
  readonly onLog: (text: string) => void;
  readonly maxObjects: number;
  readonly maxEvents: number;
}

export class Run implements BodyHost, ConnectorHost, CellHost, PhysicsEventHost, ModuleHost {
  readonly definition: ModelDefinition;
  readonly allowsUndeclaredWrites: boolean;
  readonly seed: number;
  readonly settings: Settings;
  readonly limits: Pick<RunOptions, 'maxObjects' | 'maxEvents'>;
  print: (text: string) => void;

  readonly clock: Clock;
  readonly warnings: Warnings;
  readonly random: Random;
  readonly population: Population;
  readonly connectors = new Connectors();
  readonly space: Space;
  readonly spaceModel: SpaceModel;
  readonly hasMotion: boolean;
  readonly placement: Placement;
  readonly lifecycle: Lifecycle;
  readonly queue: EventQueue;
  readonly scheduler: Scheduler;
  readonly log = new EventLog();
  readonly activities: Activities | null;
  readonly percepts = new Percepts();
  readonly user: User;
  readonly statistics: Statistics;
  readonly modules: Modules;
  private readonly environment: Environment;
  private readonly agents: Agents;
  /** What the agents are to meet, while a step waits for their turns. */
  private deliveries: Deliveries | null = null;

  // What code knows as `Sim`, `Input` and `Math.random`.
  readonly sim: ScriptApi;
  readonly input: Input;
  readonly draw: () => number;

  // Generated code makes these.
  parameters: Fields = {};
  globals: Fields = {};
  /** What belongs to this scenario alone: its datatypes, static properties, collections and stray variables. */
  readonly shared: Fields = {};
  /** The functions that a snapshot may name, since every run has them. */
  givenFunctions: ReadonlyMap<string, object> = new Map();

  constructor(
    definition: ModelDefinition,
    { seed, steps, settings, modules, onLog, maxObjects, maxEvents }: RunOptions,
  ) {
    this.definition = definition;
    this.allowsUndeclaredWrites = definition.allowsUndeclaredWrites;
    this.seed = seed;
    this.settings = settings;
    this.limits = { maxObjects, maxEvents };
    this.print = onLog;
    const { log, percepts } = this;

    const clock = (this.clock = new Clock(definition.dt, steps));
    const warnings = (this.warnings = new Warnings(definition.places, clock));
    const random = (this.random = new Random(seededGenerator(seed, 'run')));
    // Bound, since V8 puts a function that is assigned to a property in old memory, where it would hold the ended run.
    this.draw = random.next.bind(random);

    const population = (this.population = new Population(
      definition.objectTypes,
      definition.objectTypeNames,
      maxObjects,
    ));
    const space = (this.space = new Space(this, definition.space, population, random));
    this.spaceModel = space.model;
    this.hasMotion = space.model.kind !== 'grid' || space.model.autoKinematics;
    const placement = (this.placement = new Placement(
      space,
      population,
      random,
      definition.createFreePlaces?.bind(null, this),
    ));
    const order = new TurnOrder(definition.agentOrder, random);
    const lifecycle = (this.lifecycle = new Lifecycle(this, {
      clock,
      warnings,
      settings,
      population,
      space,
      placement,
      order,
    }));

    const queue = (this.queue = new EventQueue(maxEvents));
    const scheduler = (this.scheduler = new Scheduler(clock, queue, warnings, settings.applyToEvent.bind(settings)));
    const activities = (this.activities = definition.createActivities?.(this) ?? null);
    this.environment = new Environment(this, definition, { queue, scheduler, log, activities });
    const agents = (this.agents = new Agents(this, { order, percepts, queue, log }));
    this.statistics = new Statistics(this, definition.statistics, random, seededGenerator(seed, 'observers'));

    this.user = new User({ population, space, agents, set: settings.setLive.bind(settings, this) });
    // The user's part ends a step first, since a module may then hand it the actions for the next.
    this.modules = new Modules(this, [this.user, ...modules]);
    this.input = new Input(this.user);
    this.sim = new ScriptApi(this, definition.eventTypes, { lifecycle, scheduler, agents });
  }

  get step(): number {
    return this.clock.step;
  }

  get physics(): PhysicsModule | null {
    return this.modules.physics;
  }

  initialize(): void {
    this.buildGlobals();
    this.space.build();
    this.definition.buildInitialState(this);
    this.editRows(true);
    this.placement.finish();
    this.settings.finish(this);
    this.space.updateGravity();
    this.modules.create(this.definition.modules);
    this.modules.initialize();
    this.placement.warnOfBuried(this.warnings);
    if (!this.clock.isLastStep) return;
    this.statistics.sample(true, 0);
    this.end();
  }

  editRows(isLastChance = false): void {
    editRows(this, isLastChance);
  }

  buildGlobals(): void {
    this.definition.watchdog?.beginStep(0);
    this.definition.buildGlobals(this);
    this.givenFunctions = givenFunctions(this.definition.stored(this));
  }

  get isAtTurns(): boolean {
    return this.deliveries !== null;
  }

  /** One step or the rest of one, in the phases of docs/rules.md. */
  advance(): void {
    const deliveries = this.deliveries ?? this.advanceToTurns();
    this.deliveries = null;
    this.finishStep(deliveries);
  }

  /** The first part of a step. Learners choose their actions after it. */
  advanceToTurns(): Deliveries {
    const { clock, modules, environment } = this;
    clock.step++;
    this.definition.watchdog?.beginStep(clock.step);

    // 1. Modules: rates and physics.
    this.space.startStep();
    modules.startStep();
    // 2. Environment.
    const deliveries = environment.runRules();
    // 3. The outside.
    modules.actFromOutside();
    return (this.deliveries = deliveries);
  }

  private finishStep(deliveries: Deliveries): void {
    const { clock, modules, environment, statistics } = this;
    // 4. Agents.
    this.agents.takeTurns(deliveries);
    modules.endRules();
    environment.requeueRecurring();
    // 5. Statistics.
    statistics.sample(false, clock.step);
    const { isLastStep } = clock;
    if (isLastStep) statistics.sample(true, clock.step);
    // 6. Modules again.
    modules.endStep();
    if (isLastStep) this.end();
  }

  end(): void {
    this.clock.isOver = true;
    this.modules.end();
  }
}
