// One run of a model, as its user sees it.
import { ScenarioError, type Diagnostic } from '../diagnostics/diagnostic.ts';
import { suggest } from '../diagnostics/suggest.ts';
import { Overflow } from '../math/int-list.ts';
import type { Simulation, Summary } from './api/simulation.ts';
import type { EventRecord, LiveObject, ObjectRecord } from './api/values.ts';
import { Fault, SettingError } from './common/fault.ts';
import type { Run } from './run.ts';
import { snapshotOf } from './snapshot/save.ts';
import { stateHash } from './state-hash.ts';
import { liveGlobals } from './code/live-globals.ts';

/** Laid where the newest body was made. */
function crowdFault(run: Run): Fault {
  const bodies = run.population.bodies();
  const message = `Of ${bodies.length} bodies, so many overlap or see each other that their pairs pass the limit`;
  return new Fault('limit', message, {
    hint: 'Are they all made at one place, or is a perceptionRadius too large?',
    place: bodies.at(-1)?.owner.$place,
  });
}

class RunningSimulation implements Simulation {
  readonly state: Run;
  private isBusy = false;
  private hasFailed = false;
  private liveGlobals: Record<string, unknown> | undefined;

  constructor(run: Run, begin: () => void) {
    this.state = run;
    this.guard(begin);
  }

  get warnings(): Diagnostic[] {
    return [...this.state.warnings.list(), ...this.state.warnings.notices];
  }

  get globals(): Record<string, unknown> {
    return (this.liveGlobals ??= liveGlobals(this.state.globals, this.state.definition.globals));
  }

  get statistics(): Record<string, number> {
    return this.state.statistics.results();
  }

  get(idOrName: number | string): LiveObject | null {
    return this.state.sim.get(idOrName) as LiveObject | null;
  }

  all(type?: string): LiveObject[] {
    const known = this.state.definition.objectTypeNames;
    if (type !== undefined && !known.includes(type))
      throw new SettingError(`There is no object type ${type}. ${suggest(type, known) ?? ''}`.trim());
    return this.state.sim.all(type) as unknown[] as LiveObject[];
  }

  step(): boolean {
    const isRunning = !this.state.clock.isOver;
    this.run(1);
    return isRunning;
  }

  run(steps = Infinity): void {
    const run = this.state;
    this.guard(() => {
      for (let done = 0; done < steps && !run.clock.isOver; done++) run.advance();
    });
  }

  onEvent(listener: (record: EventRecord) => void, { types }: { types?: readonly string[] } = {}): () => void {
    const known = this.state.definition.eventTypes.map(({ name }) => name);
    for (const type of types ?? []) {
      if (!known.includes(type))
        throw new SettingError(`There is no event type ${type}. ${suggest(type, known) ?? ''}`.trim());
    }
    return this.state.log.listen((record) => listener(record), types);
  }

  summary(): Summary {
    const run = this.state;
    const counts = new Map<string, number>();
    for (const { $type } of run.population.objects()) counts.set($type.name, (counts.get($type.name) ?? 0) + 1);
    return {
      scenario: run.definition.name,
      seed: run.seed,
      steps: run.step,
      time: run.step * run.clock.dt,
      statistics: run.statistics.results(),
      counts: Object.fromEntries(counts),
      events: Object.fromEntries(run.log.counts),
      stateHash: stateHash(run),
    };
  }

  objects(): ObjectRecord[] {
    return this.state.population.objects().map((object) => object.$record());
  }

  snapshot(): Uint8Array {
    if (this.isBusy || this.state.isAtTurns) throw new Error('A snapshot can be taken only between two steps.');
    if (this.hasFailed) throw new Error('A run that has failed is halfway through a step, so it has no snapshot.');
    return snapshotOf(this.state);
  }

  /** A step that fails is half done, so the run ends there. */
  guard<T>(work: () => T): T {
    if (this.isBusy) throw new Error('A simulation cannot be stepped from within one of its own steps.');
    this.isBusy = true;
    try {
      const result = work();
      this.state.definition.watchdog?.demandNoAlarm();
      return result;
    } catch (error) {
      this.state.clock.isOver = this.hasFailed = true;
      if (error instanceof Overflow)
        throw new ScenarioError([this.state.warnings.diagnose('error', crowdFault(this.state))]);
      if (!(error instanceof Fault)) throw error;
      if (error.cause instanceof SettingError) throw error.cause;
      throw new ScenarioError([this.state.warnings.diagnose('error', error)], { cause: error.cause });
    } finally {
      this.isBusy = false;
    }
  }
}

export function startSimulation(run: Run, begin = (): void => run.initialize()): Simulation {
  return new RunningSimulation(run, begin);
}

/** The state behind a simulation, for the modules that draw and record it. */
export function runOf(simulation: Simulation): Run {
  return (simulation as RunningSimulation).state;
}

/** Does `work` on the run of a simulation, with its faults as `ScenarioError`s. */
export function guarded<T>(simulation: Simulation, work: () => T): T {
  return (simulation as RunningSimulation).guard(work);
}
