// The modules of a run: what the kernel offers them, what it tells them, and in which order.
import type { Random } from '../math/random.ts';
import type { Percepts } from './agents/percepts.ts';
import type { InitialState, SimulationModule } from './api/modules.ts';
import type { LiveObject } from './api/values.ts';
import type { Clock } from './common/clock.ts';
import type { SpaceModel } from './common/space-model.ts';
import type { Warnings } from './common/warnings.ts';
import type { Connectors } from './entities/connectors.ts';
import type { Population } from './entities/population.ts';
import type { PhysicsReport } from './events/physics-events.ts';
import type { Lifecycle } from './lifecycle.ts';
import type { Space } from './space/space.ts';

/** By name, lists of records with the same fields. Names and fields are part of the snapshot format. */
export type Tables = Readonly<Record<string, object[]>>;

/** What a module may use of a run. */
export interface ModuleHost {
  readonly clock: Clock;
  readonly warnings: Pick<Warnings, 'warn'>;
  readonly random: Random;
  readonly spaceModel: SpaceModel;
  readonly space: Space;
  readonly population: Population;
  readonly connectors: Connectors;
  readonly lifecycle: Pick<Lifecycle, 'destroy'>;
  /** For the physics to fill in each `notifySimStepStart`, after the bodies have moved. */
  readonly percepts: Percepts;
}

/** Between `notifySimStepStart` and `notifySimStepEnd`, in this order. */
export interface StepHooks extends SimulationModule {
  /** Before the environment's rules. */
  notifyRulesStart?(): void;
  /** Between those and the agents' turns: carries out what somebody outside the model has asked for. */
  actFromOutside?(): void;
  /** Before the statistics. */
  notifyRulesEnd?(): void;
}

/** A module that the scenario calls for. */
export interface ScenarioModule extends StepHooks {
  /** All that it carries from one step into the next. To refuse, it throws a `Fault`. */
  save?(): Tables;
  /** In place of `simulationInitialize`. */
  load?(tables: Tables): void;
}

/** The module that moves bodies, in `notifySimStepStart`. */
export interface PhysicsModule extends ScenarioModule, PhysicsReport {
  /** For a library module, where there is a p2 World. */
  bridge?(): Bridge;
  /** When all modules have had their turn: gives the objects what those have written to p2's bodies. */
  collectOutsideWrites?(): void;
  /** Gives up its memory for later runs. This run must not be stepped, read or saved afterwards. */
  discard?(): void;
}

export type Bridge = Required<Pick<InitialState, 'world' | 'p2'>>;

/** In the order of a step, each under the name that its state has in a snapshot. That of the `PhysicsModule` is `physics`. */
export type ModuleFactories = Readonly<Record<string, (host: ModuleHost) => ScenarioModule>>;

/** Each loop goes through those that there are at its start. */
class LiveObjects implements Iterable<LiveObject> {
  readonly #population: Population;

  constructor(population: Population) {
    this.#population = population;
  }

  [Symbol.iterator](): Iterator<LiveObject> {
    return this.#population.objects().slice().values() as Iterator<unknown> as Iterator<LiveObject>;
  }
}

/** The physics learns from the getters that somebody watches its world. */
class InitialStateView implements InitialState {
  readonly spaceModel: SpaceModel;
  readonly objects: Iterable<LiveObject>;
  readonly #physics: PhysicsModule | null;

  constructor({ spaceModel, population }: ModuleHost, physics: PhysicsModule | null) {
    this.spaceModel = spaceModel;
    this.objects = new LiveObjects(population);
    this.#physics = physics;
  }

  get world(): InitialState['world'] {
    return this.#physics?.bridge?.().world;
  }

  get p2(): InitialState['p2'] {
    return this.#physics?.bridge?.().p2;
  }
}

export class Modules {
  physics: PhysicsModule | null = null;
  private readonly host: ModuleHost;
  private readonly named = new Map<string, ScenarioModule>();
  private all: readonly StepHooks[];

  /** `outside` are the user's part, and those of the caller. They come last. */
  constructor(host: ModuleHost, outside: readonly StepHooks[]) {
    this.host = host;
    this.all = outside;
  }

  /** While the initial state is built. */
  add(module: StepHooks): void {
    this.all = [module, ...this.all];
  }

  /** Makes the scenario's modules, once its objects exist. */
  create(factories: ModuleFactories): void {
    for (const name in factories) this.named.set(name, factories[name](this.host));
    this.physics = (this.named.get('physics') as PhysicsModule | undefined) ?? null;
    this.all = [...this.named.values(), ...this.all];
  }

  save(): Record<string, Tables> {
    return Object.fromEntries(
      [...this.named].flatMap(([name, module]) => (module.save ? [[name, module.save()]] : [])),
    );
  }

  /** Returns the modules that it has loaded. One that an edit has added has no tables, and starts as in a new run. */
  load(tablesOf: (name: string) => Tables): StepHooks[] {
    const loaded = [...this.named].filter(([name]) => Object.keys(tablesOf(name)).length > 0);
    for (const [name, module] of loaded) module.load?.(tablesOf(name));
    return loaded.map(([, module]) => module);
  }

  initialize(loaded: readonly StepHooks[] = []): void {
    const initialState = new InitialStateView(this.host, this.physics);
    for (const module of this.all) if (!loaded.includes(module)) module.simulationInitialize?.(initialState);
    this.physics?.collectOutsideWrites?.();
  }

  startStep(): void {
    this.host.percepts.beginStep();
    for (const module of this.all) module.notifySimStepStart?.(this.host.clock.step);
    this.physics?.collectOutsideWrites?.();
    for (const module of this.all) module.notifyRulesStart?.();
  }

  actFromOutside(): void {
    for (const module of this.all) module.actFromOutside?.();
  }

  endRules(): void {
    for (const module of this.all) module.notifyRulesEnd?.();
  }

  endStep(): void {
    for (const module of this.all) module.notifySimStepEnd?.(this.host.clock.step);
    this.physics?.collectOutsideWrites?.();
  }

  end(): void {
    for (const module of this.all) module.simulationEnd?.();
  }
}
