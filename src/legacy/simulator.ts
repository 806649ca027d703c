// What old code knows as `Simulator` and `System`.
import { mindOf } from '../aor/agents/mind.ts';
import { Fault } from '../aor/common/fault.ts';
import { clamp } from '../aor/entities/entity.ts';
import { listOf, type List } from '../aor/entities/list.ts';
import type { AorObject } from '../aor/entities/object.ts';
import type { PhysicalObject } from '../aor/entities/physical-object.ts';
import type { Run } from '../aor/run.ts';
import type { Cell } from '../aor/space/grid.ts';
import { wrap } from '../math/angles.ts';
import type { Collection } from './collection.ts';
import { format } from './format.ts';

class SpaceModel {
  private readonly run: Run;

  constructor(run: Run) {
    this.run = run;
  }

  getGridCell(x: number, y: number): Cell | null {
    if (this.run.space.grid) return this.run.space.grid.cell(x, y);
    throw new Fault('no-grid', 'getGridCell needs a grid');
  }

  getXMax(): number {
    return this.run.spaceModel.xMax;
  }

  getYMax(): number {
    return this.run.spaceModel.yMax;
  }

  getZMax(): number {
    return this.run.spaceModel.zMax;
  }

  newX({ $state }: PhysicalObject, dx: number): number {
    return this.confine($state.x + dx, $state.traits.width, this.getXMax());
  }

  newY({ $state }: PhysicalObject, dy: number): number {
    return this.confine($state.y + dy, $state.traits.height, this.getYMax());
  }

  newZ({ $state }: PhysicalObject, dz: number): number {
    return this.confine($state.traits.z + dz, $state.traits.depth, this.getZMax());
  }

  /** Where a body of that size ends up when it heads for `target`. */
  private confine(target: number, size: number, length: number): number {
    const { geometry, origin } = this.run.spaceModel;
    const { isDiscrete } = this.run.definition.space;
    const first = isDiscrete ? origin : 0;
    if (geometry === 'Toroidal') return first + wrap(target - first, length);
    return isDiscrete ? clamp(target, first, first + length - 1) : clamp(target, size / 2, length - size / 2);
  }
}

class EnvironmentSimulator {
  private readonly run: Run;

  constructor(run: Run) {
    this.run = run;
  }

  getObjectById(id: number): AorObject | null {
    return this.run.population.withId(Number(id));
  }

  getAgentById(id: number): AorObject | null {
    return mindOf(this.getObjectById(id))?.agent ?? null;
  }

  getPhysAgentById(id: number): AorObject | null {
    return this.getAgentById(id)?.$state?.owner ?? null;
  }

  getObjectByName(name: string): AorObject | null {
    return this.run.population.withName(name);
  }

  getObjectsByType(typeName: string): List<AorObject> {
    return listOf(this.run.population.ofType(typeName));
  }

  getInstancesNumberForType(typeName: string): number {
    return this.run.population.count(typeName);
  }

  getCollectionById(id: number): Collection | null {
    return this.collections().find((collection) => collection.id === id) ?? null;
  }

  getCollectionByName(name: string): Collection | null {
    return this.collections().find((collection) => collection.name === name) ?? null;
  }

  private collections(): Collection[] {
    return (this.run.shared.collections ?? []) as Collection[];
  }
}

export class Simulator {
  readonly spaceModel: SpaceModel;
  readonly envSim: EnvironmentSimulator;
  private readonly run: Run;

  constructor(run: Run) {
    this.run = run;
    this.spaceModel = new SpaceModel(run);
    this.envSim = new EnvironmentSimulator(run);
  }

  getCurrentSimulationStep(): number {
    return this.run.step;
  }

  getEnvironmentSimulator(): EnvironmentSimulator {
    return this.envSim;
  }

  getSpaceModel(): SpaceModel {
    return this.spaceModel;
  }
}

/** Prints whole lines, as a run's log takes them. */
class PrintStream {
  private readonly run: Run;
  private unfinished = '';

  constructor(run: Run) {
    this.run = run;
  }

  print(value: unknown = ''): void {
    const lines = (this.unfinished + String(value)).split('\n');
    this.unfinished = lines.pop() ?? '';
    for (const line of lines) this.run.print(line);
  }

  println(value: unknown = ''): void {
    this.print(`${String(value)}\n`);
  }

  format(pattern: string, ...values: unknown[]): void {
    this.print(format(pattern, ...values));
  }

  printf(pattern: string, ...values: unknown[]): void {
    this.format(pattern, ...values);
  }

  flush(): void {
    if (this.unfinished !== '') this.println();
  }
}

/** Its clock is simulated time, so that runs repeat. */
export class System {
  readonly out: PrintStream;
  readonly err: PrintStream;
  private readonly run: Run;

  constructor(run: Run) {
    this.run = run;
    this.out = this.err = new PrintStream(run);
    run.modules.add({ notifySimStepEnd: () => this.out.flush() });
  }

  currentTimeMillis(): number {
    return Math.round(this.run.sim.time * 1e3);
  }

  nanoTime(): number {
    return Math.round(this.run.sim.time * 1e9);
  }
}

/** For the compiler, which checks the methods that Java calls. */
export const SIMULATOR_CLASSES = [Simulator, SpaceModel, EnvironmentSimulator, System, PrintStream];

/** A condition of a reaction rule in old code, where a fault counts as false. */
export function holdsUnlessFaulty(run: Run, place: number, condition: () => unknown): unknown {
  try {
    return condition();
  } catch (error) {
    if (error instanceof Fault && error.code === 'limit') throw error;
    run.warnings.warn(place, 'condition-failed', `This condition counts as false: ${(error as Error).message}`);
    return false;
  }
}
