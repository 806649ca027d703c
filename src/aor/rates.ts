// Properties that change continuously: all of them together are one system of differential equations.
import { withRoom } from '../math/int-list.ts';
import type { SimulationModule } from './api.ts';
import { Fault, locate } from './fault.ts';
import type { AorObject } from './object.ts';
import type { Run } from './run.ts';

export interface Rate {
  readonly property: string;
  readonly place: number;
  readonly read: (object: AorObject) => number;
  readonly write: (object: AorObject, value: number) => void;
  /** The change per second. */
  readonly evaluate: (this: AorObject) => unknown;
}

/** For each stage: the share of the step by which it looks ahead along the slope before it, and its weight. */
const STAGES = {
  euler: [[0, 1]],
  midpoint: [
    [0, 0],
    [1 / 2, 1],
  ],
  rk4: [
    [0, 1 / 6],
    [1 / 2, 1 / 3],
    [1 / 2, 1 / 3],
    [1, 1 / 6],
  ],
} as const;

export class Rates implements SimulationModule {
  private readonly run: Run;
  private readonly stages: (typeof STAGES)[keyof typeof STAGES];
  /** By the name of a type, own and inherited. */
  private readonly byType: ReadonlyMap<string, readonly Rate[]>;
  // The unknowns of the step that is running.
  private readonly objects: AorObject[] = [];
  private readonly rates: Rate[] = [];
  private starts = new Float64Array(0);
  private slopes = new Float64Array(0);
  private meanSlopes = new Float64Array(0);

  constructor(run: Run, solver: keyof typeof STAGES, byType: ReadonlyMap<string, readonly Rate[]>) {
    this.run = run;
    this.stages = STAGES[solver];
    this.byType = byType;
  }

  notifySimStepStart(): void {
    const { run } = this;
    const { substeps } = run.spaceModel;
    this.listUnknowns();
    for (let substep = 0; substep < substeps; substep++) this.advance(substep, substeps);
    run.stepAhead = 0;
    if (run.spaceModel.geometry === 'Toroidal') this.wrapPositions();
  }

  private listUnknowns(): void {
    const { objects, rates } = this;
    objects.length = rates.length = 0;
    for (const [typeName, ownRates] of this.byType) {
      for (const object of this.run.population.ofType(typeName)) {
        if (object.$type.name !== typeName) continue;
        for (const rate of ownRates) {
          objects.push(object);
          rates.push(rate);
        }
      }
    }
    this.starts = withRoom(this.starts, rates.length);
    this.slopes = withRoom(this.slopes, rates.length);
    this.meanSlopes = withRoom(this.meanSlopes, rates.length);
  }

  private advance(substep: number, substeps: number): void {
    const { run, objects, rates, starts, slopes, meanSlopes } = this;
    const dt = run.dt / substeps;
    for (let i = 0; i < rates.length; i++) starts[i] = rates[i].read(objects[i]);
    meanSlopes.fill(0);
    for (const [share, weight] of this.stages) {
      if (share > 0) this.moveAlong(slopes, share * dt);
      run.stepAhead = 1 - (substep + share) / substeps;
      for (let i = 0; i < rates.length; i++) {
        slopes[i] = this.checked(i, rates[i].evaluate.call(objects[i]), 'The rate of');
        meanSlopes[i] += weight * slopes[i];
      }
    }
    this.moveAlong(meanSlopes, dt);
  }

  private moveAlong(slopes: Float64Array, time: number): void {
    const { objects, rates, starts } = this;
    let i = 0;
    try {
      for (; i < rates.length; i++)
        rates[i].write(objects[i], this.checked(i, starts[i] + slopes[i] * time, 'The value of'));
    } catch (error) {
      throw locate(error, rates[i].place);
    }
  }

  private checked(i: number, value: unknown, what: string): number {
    if (Number.isFinite(value)) return value as number;
    const { property, place } = this.rates[i];
    const hint = 'If it has grown without bound, the equation may need a shorter step.';
    const message = `${what} ${property} of ${this.objects[i].toString()} is ${String(value)}, not a finite number`;
    throw new Fault('wrong-value', message, { place, hint });
  }

  /** Only now, so that no stage sees a jump. */
  private wrapPositions(): void {
    this.rates.forEach(({ property }, i) => {
      const body = this.objects[i].$state;
      if (body && (property === 'x' || property === 'y')) body.owner.$moveTo(body.x, body.y);
    });
  }
}
