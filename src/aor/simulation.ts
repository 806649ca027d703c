// One run of a model, as its user sees it.
import { ScenarioError, type Diagnostic } from '../diagnostics/diagnostic.ts';
import { suggest } from '../diagnostics/suggest.ts';
import { Fault } from './fault.ts';
import { objectRecord, stateHash, type EventRecord, type ObjectRecord } from './records.ts';
import type { Run } from './run.ts';
import { SettingError } from './settings.ts';

export interface Summary {
  scenario: string;
  seed: number;
  /** The steps done. */
  steps: number;
  /** In seconds. */
  time: number;
  statistics: Record<string, number>;
  /** Live objects by exact type. */
  counts: Record<string, number>;
  /** Occurrences by type. */
  events: Record<string, number>;
  /** A digest of every object's properties, the globals and the random generator. */
  stateHash: string;
}

export interface Simulation {
  /** What went wrong without stopping the run, once for each place. */
  readonly warnings: Diagnostic[];
  /** True if a step ran, false once the run has ended. */
  step(): boolean;
  /** At most `steps` more steps; with no argument, to the end. */
  run(steps?: number): void;
  /** Returns a function that ends the listening. */
  onEvent(listener: (record: EventRecord) => void, options?: { types?: readonly string[] }): () => void;
  summary(): Summary;
  /** In creation order. */
  objects(): ObjectRecord[];
}

class RunningSimulation implements Simulation {
  readonly state: Run;
  private isBusy = false;

  constructor(run: Run) {
    this.state = run;
    this.guard(() => run.initialize());
  }

  get warnings(): Diagnostic[] {
    return [...this.state.warnings.values()];
  }

  step(): boolean {
    const isRunning = !this.state.isOver;
    this.run(1);
    return isRunning;
  }

  run(steps = Infinity): void {
    const run = this.state;
    this.guard(() => {
      for (let done = 0; done < steps && !run.isOver; done++) run.advance();
    });
  }

  onEvent(listener: (record: EventRecord) => void, { types }: { types?: readonly string[] } = {}): () => void {
    const known = this.state.definition.eventTypes.map(({ name }) => name);
    for (const type of types ?? []) {
      if (!known.includes(type))
        throw new SettingError(`There is no event type ${type}. ${suggest(type, known) ?? ''}`.trim());
    }
    return this.state.log.listen(listener, types);
  }

  summary(): Summary {
    const run = this.state;
    const counts = new Map<string, number>();
    for (const { $type } of run.population.objects()) counts.set($type.name, (counts.get($type.name) ?? 0) + 1);
    return {
      scenario: run.definition.name,
      seed: run.seed,
      steps: run.step,
      time: run.step * run.dt,
      statistics: run.statistics.results(),
      counts: Object.fromEntries(counts),
      events: Object.fromEntries(run.log.counts),
      stateHash: stateHash(run),
    };
  }

  objects(): ObjectRecord[] {
    return this.state.population.objects().map(objectRecord);
  }

  /** A step that fails is half done, so the run ends there. */
  private guard(work: () => void): void {
    if (this.isBusy) throw new Error('A simulation cannot be stepped from within one of its own steps.');
    this.isBusy = true;
    try {
      work();
    } catch (error) {
      this.state.isOver = true;
      if (!(error instanceof Fault)) throw error;
      if (error.cause instanceof SettingError) throw error.cause;
      throw new ScenarioError([this.state.diagnose('error', error)], { cause: error.cause });
    } finally {
      this.isBusy = false;
    }
  }
}

/** @internal */
export function startSimulation(run: Run): Simulation {
  return new RunningSimulation(run);
}

/** @internal The state behind a simulation, for the rooms that draw and record it. */
export function runOf(simulation: Simulation): Run {
  return (simulation as RunningSimulation).state;
}
