// Everything that changes in one simulation, and the order of a step. Generated code knows it as `$`.
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { Random, seededGenerator, type Generator } from '../math/random.ts';
import type { Activities } from './activities.ts';
import { Agents } from './agents.ts';
import type { Connector } from './connectors.ts';
import type { ModelDefinition, ObjectType } from './definition.ts';
import type { Fields } from './entity.ts';
import { Environment } from './environment.ts';
import { EventLog } from './event-log.ts';
import type { AorEvent, InternalEvent } from './events.ts';
import { Fault } from './fault.ts';
import { Grid } from './grid.ts';
import type { HeldWrites } from './held-writes.ts';
import { Mind } from './mind.ts';
import type { InitialState, LiveObject, SimulationModule } from './api.ts';
import type { PhysicsHost, PhysicsModule, PhysicsTables, SpaceModel } from './modules.ts';
import type { AorObject } from './object.ts';
import { Percepts } from './percepts.ts';
import type { PhysicalState } from './physical-state.ts';
import { Placement, type PlacementRules } from './placement.ts';
import { Population } from './population.ts';
import { EventQueue, wholeSteps } from './queue.ts';
import type { RateSystem } from './rate-system.ts';
import { ScriptApi } from './script-api.ts';
import type { Settings } from './settings.ts';
import { givenFunctions } from './snapshot/catalog.ts';
import { Space } from './space.ts';
import { Statistics } from './statistics.ts';
import { Input, idleUser } from './user-state.ts';
import { forgetStrokes, keepHeldBodies, runCommands } from './user-turn.ts';

export interface RunOptions {
  readonly seed: number;
  readonly steps: number;
  readonly settings: Settings;
  readonly modules: readonly SimulationModule[];
  readonly onLog: (text: string) => void;
  readonly maxObjects: number;
  readonly maxEvents: number;
}

const AS_STATED: PlacementRules = {};

export class Run implements PhysicsHost {
  readonly definition: ModelDefinition;
  readonly seed: number;
  readonly dt: number;
  readonly lastStep: number;
  readonly settings: Settings;
  readonly limits: Pick<RunOptions, 'maxObjects' | 'maxEvents'>;
  print: (text: string) => void;
  step = 0;
  /** The share of the step that is still ahead, while physics or rates evaluate code within it. */
  stepAhead = 0;
  /** Code has asked that the present step be the last. */
  isStopping = false;
  isOver = false;

  readonly random: Random;
  /** What statistics draw from, so that watching never changes a run. */
  observersGenerator: Generator;
  readonly population: Population;
  readonly queue: EventQueue;
  readonly statistics: Statistics;
  readonly log = new EventLog();
  readonly percepts = new Percepts();
  readonly connectors = new Set<Connector>();
  connectorsVersion = 0;
  readonly agents = new Agents(this);
  readonly sim = new ScriptApi(this);
  readonly input = new Input(this);
  /** One a place, in the order in which they arose. */
  readonly warnings = new Map<number, Diagnostic>();
  /** All that the user's actions leave behind besides the objects and variables that they change. Plain data. */
  user = idleUser();

  // These are made in turn while the initial state is built.
  parameters: Fields = {};
  globals: Fields = {};
  /** What belongs to this scenario alone: its datatypes, static properties, collections and stray variables. */
  shared: Fields = {};
  /** The functions that a snapshot may name, since every run has them. */
  givenFunctions: ReadonlyMap<string, object> = new Map();
  readonly spaceModel: { -readonly [K in keyof SpaceModel]: SpaceModel[K] };
  space: Space;
  grid: Grid | null = null;
  /** Told of each write to a cell, while code runs in a synchronous loop. */
  cellWatch: HeldWrites | null = null;
  activities: Activities | null = null;
  physics: PhysicsModule | null = null;
  ratesOfBodies: RateSystem | null = null;

  private readonly environment = new Environment(this);
  private readonly placement = new Placement(this);
  private modules: readonly SimulationModule[];
  /** Whether a perception with no delay can still reach its agent in this step. */
  private isEnvironmentsTurn = false;

  constructor(definition: ModelDefinition, options: RunOptions) {
    this.definition = definition;
    this.seed = options.seed;
    this.dt = definition.dt;
    this.lastStep = options.steps;
    this.settings = options.settings;
    this.limits = { maxObjects: options.maxObjects, maxEvents: options.maxEvents };
    this.print = options.onLog;
    this.modules = options.modules;
    this.random = new Random(seededGenerator(options.seed, 'run'));
    this.observersGenerator = seededGenerator(options.seed, 'observers');
    this.population = new Population(definition, options.maxObjects);
    this.queue = new EventQueue(options.maxEvents);
    this.statistics = new Statistics(this);
    // V8 gives a new layout to each object that starts as a spread and then grows, so the spread comes last.
    this.spaceModel = { xMax: 0, yMax: 0, zMax: 0, gravity: 0, ...definition.space.model };
    this.space = new Space(this, this.spaceModel);
  }

  initialize(): void {
    const { definition } = this;
    this.buildGlobals();
    this.buildSpace();
    this.activities = definition.createActivities?.(this) ?? null;
    definition.buildInitialState(this);
    this.settings.finish(this);
    this.spaceModel.gravity = definition.space.gravity(this);
    this.startModules();
    if (this.lastStep > 0 && !this.isStopping) return;
    this.statistics.sample(true);
    this.end();
  }

  buildGlobals(): void {
    this.definition.watchdog?.beginStep(0);
    this.definition.buildGlobals(this);
    this.givenFunctions = givenFunctions(this);
  }

  /** A restored run gives what its physics had saved, and what must be done before the user's modules see it. */
  startModules(saved?: PhysicsTables, afterLoading?: () => void): void {
    const { definition } = this;
    const rates = definition.createRates?.(this);
    this.physics = definition.createPhysics?.(this) ?? null;
    if (saved) this.physics?.load(saved);
    afterLoading?.();
    if (this.physics) this.addModule(this.physics);
    if (rates) this.addModule(rates);
    const initialState = this.initialState();
    for (const module of this.modules)
      if (!saved || module !== this.physics) module.simulationInitialize?.(initialState);
    this.physics?.collectOutsideWrites?.();
  }

  /** The physics learns from the getters that somebody watches its world. */
  private initialState(): InitialState {
    const { population, physics, spaceModel } = this;
    const objects = { [Symbol.iterator]: () => population.objects().slice().values() as Iterator<unknown> };
    return {
      spaceModel,
      objects: objects as Iterable<LiveObject>,
      get world() {
        return physics?.bridge?.().world;
      },
      get p2() {
        return physics?.bridge?.().p2;
      },
    };
  }

  setSize(size: readonly number[]): void {
    [this.spaceModel.xMax, this.spaceModel.yMax, this.spaceModel.zMax] = size;
    this.space.noteSize();
  }

  private buildSpace(): void {
    const { spaceModel } = this;
    const { size, buildCell, cellProperties, place } = this.definition.space;
    this.setSize(size(this));
    const isSize = (length: number): boolean =>
      (buildCell ? Number.isInteger(length) : length < Infinity) && length > 0;
    if (spaceModel.kind !== 'none' && !(isSize(spaceModel.xMax) && isSize(spaceModel.yMax))) {
      const needed = buildCell ? 'whole numbers' : 'numbers';
      const message = `The size of the space must be ${needed} above 0, but is ${spaceModel.xMax} by ${spaceModel.yMax}`;
      throw new Fault('wrong-value', message, { place });
    }
    this.grid = buildCell ? new Grid(this, spaceModel, buildCell) : null;
    // Initial values may be random, so such cells are built now, and not in the order in which code asks for them.
    if (cellProperties.length > 0) this.grid?.region();
  }

  advance(): void {
    const step = ++this.step;
    this.definition.watchdog?.beginStep(step);
    this.spaceModel.gravity = this.definition.space.gravity(this);
    this.percepts.beginStep();
    for (const module of this.modules) module.notifySimStepStart?.(step);
    this.physics?.collectOutsideWrites?.();
    keepHeldBodies(this);
    this.isEnvironmentsTurn = true;
    this.environment.process(this.queue.take(step));
    this.isEnvironmentsTurn = false;
    runCommands(this);
    this.agents.takeTurns();
    keepHeldBodies(this);
    this.environment.requeueRecurring();
    this.statistics.sample(false);
    forgetStrokes(this);
    const isLast = this.isStopping || step >= this.lastStep;
    if (isLast) this.statistics.sample(true);
    for (const module of this.modules) module.notifySimStepEnd?.(step);
    this.physics?.collectOutsideWrites?.();
    if (isLast) this.end();
  }

  end(): void {
    this.isOver = true;
    for (const module of this.modules) module.simulationEnd?.();
  }

  /** While the initial state is built. */
  addModule(module: SimulationModule): void {
    this.modules = [module, ...this.modules];
  }

  /** What code knows as `Math.random`. */
  readonly draw = (): number => this.random.next();

  /** Ends the run after the present step. */
  stop(): void {
    this.isStopping = true;
  }

  /** A new object with its type's initial values. It exists only once it has been admitted. */
  build(type: ObjectType, id?: number | null): AorObject {
    const object = type.instantiate(this, this.population.idFor(id));
    if (type.behaviour) {
      object.$mind = new Mind(object, type.behaviour);
      object.$mind.self = type.behaviour.buildSubject?.(object) ?? object;
    }
    return object;
  }

  /** False, with a warning, if its id or its cell is taken. */
  admit(object: AorObject, place: number, rules = AS_STATED): boolean {
    const body = object.$state;
    const isIdTaken = this.population.isTaken(object.$id);
    const obstacle = isIdTaken ? 'its id is in use' : body && this.placement.place(body.owner, rules);
    if (obstacle !== null) {
      this.warn(place, 'not-created', `${object.toString()} is not created, because ${obstacle}`);
      return false;
    }
    if (this.step === 0) this.settings.applyTo(object);
    object.$place = place;
    object.$complete();
    this.population.add(object);
    if (body) this.space.noteBirth(body);
    if (object.$mind) this.agents.add(object.$mind);
    return true;
  }

  /** One that is already gone is ignored. */
  destroy(objectOrSubject: AorObject | null): void {
    const object = objectOrSubject?.$object;
    if (!object?.$isAlive) return;
    this.population.remove(object);
    if (object.$state) this.space.noteDeath(object.$state);
    if (object.$mind) this.agents.remove(object.$mind);
    object.$depart();
  }

  /** Only a perception can occur in the step that schedules it. */
  schedule(event: AorEvent, delay: number): void {
    const steps = wholeSteps(delay, this.isEnvironmentsTurn && event.$type.kind === 'perception' ? 0 : 1);
    event.$step = this.step;
    if (steps === 0) this.agents.postAtOnce(event);
    else this.queue.add(event, this.step + steps);
  }

  /** For the events of the initial state, and those that a new agent starts with. */
  scheduleInitial(event: AorEvent | InternalEvent, delay: number): void {
    const steps = wholeSteps(delay, this.step === 0 ? 0 : 1);
    if (steps === 0) return;
    this.queue.add(event, this.step === 0 ? this.settings.applyToEvent(event, steps) : this.step + steps, true);
  }

  warn(place: number, code: string, message: string): void {
    if (!this.warnings.has(place))
      this.warnings.set(place, this.diagnose('warning', new Fault(code, message, { place })));
  }

  diagnose(severity: Diagnostic['severity'], { code, message, hint, place = 0, rule }: Fault): Diagnostic {
    const [file, line, column] = this.definition.places[place];
    const details = { ...(hint ? { hint } : {}), step: this.step, ...(rule ? { rule } : {}) };
    return { severity, code, message, file, line, column, ...details };
  }

  bodies(): readonly PhysicalState[] {
    return this.population.bodies();
  }

  get bodiesVersion(): number {
    return this.population.bodiesVersion;
  }

  bodiesNear(body: PhysicalState, radius: number): PhysicalState[] {
    return this.space.near(body.owner, radius).map(({ $state }) => $state);
  }

  bodiesMoved(): void {
    this.space.forgetPositions();
  }
}
