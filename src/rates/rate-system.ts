// The properties that have rates, as the unknowns of a system of differential equations, with the stages of a tick.
import { Fault, locate } from '../aor/common/fault.ts';
import type { AorObject } from '../aor/entities/object.ts';
import type { ModuleHost } from '../aor/modules.ts';
import { withRoom } from '../math/int-list.ts';
import type { HeldDraws } from './held-draws.ts';
import { roughness, type ErrorTest } from './error-test.ts';
import { STAGE_SHARES, type Culprit } from './ticks.ts';

/** What a force or a rate depends on. Each includes those before it; `motion` is that of its own object. */
export type Reads = 'settings' | 'time' | 'motion' | 'anything';

export interface Rate {
  readonly property: string;
  readonly place: number;
  readonly reads: Reads;
  readonly read: (object: AorObject) => number;
  readonly write: (object: AorObject, value: number) => void;
  /** The change in `seconds`. */
  readonly evaluate: (this: AorObject) => unknown;
  readonly seconds: number;
}

const STAGES = STAGE_SHARES.length;
/** Roughness as a share of the slope. It allows λh = 0.2, which is wrong by 1e-5 for each time constant. */
const TOLERANCE = 0.01;
/** Roughness that changes a value by less than this share of it in a tick does not count. */
const NEGLIGIBLE = 1e-7;

/** Its methods work on the unknowns from `first` up to `end`. */
export class RateSystem {
  /** By unknown. Those of one object are neighbours. */
  readonly objects: AorObject[] = [];
  readonly rates: Rate[] = [];
  /** Four for each unknown. */
  slopes = new Float64Array(0);
  draws: HeldDraws | null = null;
  private starts = new Float64Array(0);
  private readonly host: ModuleHost;
  /** By the name of a type, own and inherited. */
  private readonly byType: ReadonlyMap<string, readonly Rate[]>;

  constructor(host: ModuleHost, byType: ReadonlyMap<string, readonly Rate[]>) {
    this.host = host;
    this.byType = byType;
  }

  get count(): number {
    return this.rates.length;
  }

  beginStep(): void {
    const { objects, rates } = this;
    objects.length = rates.length = 0;
    for (const [typeName, ownRates] of this.byType) {
      for (const object of this.host.population.ofType(typeName)) {
        if (object.$type.name !== typeName) continue;
        for (const rate of ownRates) {
          objects.push(object);
          rates.push(rate);
        }
      }
    }
    this.starts = withRoom(this.starts, rates.length);
    this.slopes = withRoom(this.slopes, STAGES * rates.length);
    for (let i = 0; i < rates.length; i++) this.starts[i] = rates[i].read(objects[i]);
  }

  /** Positions are wrapped only now, so that no stage sees a jump. */
  endStep(): void {
    if (this.host.spaceModel.geometry !== 'Toroidal') return;
    this.rates.forEach(({ property }, i) => {
      const body = this.objects[i].$state;
      if (body && (property === 'x' || property === 'y')) body.owner.$moveTo(body.x, body.y);
    });
  }

  /** Gives the objects the values of a stage, each of which looks ahead along the slopes of the one before. */
  show(first: number, end: number, stage: number, span: number): void {
    const { starts, slopes } = this;
    const time = STAGE_SHARES[stage] * span;
    for (let i = first; i < end; i++) {
      if (stage > 0) this.write(i, starts[i] + slopes[STAGES * i + stage - 1] * time);
      else if (this.rates[i].read(this.objects[i]) !== starts[i]) this.write(i, starts[i]);
    }
  }

  evaluate(first: number, end: number, stage: number): void {
    const { objects, rates, slopes, draws } = this;
    for (let i = first; i < end; i++) {
      draws?.restart(rates[i].place, objects[i].$id);
      slopes[STAGES * i + stage] =
        this.checked(i, rates[i].evaluate.call(objects[i]), 'The rate of') / rates[i].seconds;
    }
  }

  test(first: number, end: number, span: number, errorTest: ErrorTest): void {
    for (let i = first; i < end; i++) errorTest.add(this.slopes, STAGES * i, this.toleranceOf(i, span));
  }

  /** Moves on by the slopes of the stages, in these proportions. */
  commit(first: number, end: number, span: number, weights: readonly number[]): void {
    const { starts, slopes } = this;
    for (let i = first; i < end; i++) {
      let slope = 0;
      for (let stage = 0; stage < weights.length; stage++) slope += weights[stage] * slopes[STAGES * i + stage];
      this.write(i, starts[i] + slope * span);
      // A bound may have held it back.
      starts[i] = this.rates[i].read(this.objects[i]);
    }
  }

  /** The rate that was roughest in the last attempt. */
  culprit(first: number, end: number, span: number): Culprit {
    const excess = (i: number): number => roughness(this.slopes, STAGES * i) / this.toleranceOf(i, span);
    let worst = first;
    for (let i = first; i < end; i++) if (excess(i) > (excess(worst) || 0)) worst = i;
    const { property, place } = this.rates[worst];
    return { name: `The rate of ${property} of ${this.objects[worst].toString()}`, place };
  }

  private toleranceOf(i: number, span: number): number {
    const { slopes } = this;
    const at = STAGES * i;
    const steepest = Math.max(Math.abs(slopes[at]), Math.abs(slopes[at + 1]), Math.abs(slopes[at + 3]));
    // Below 1e-290 a number has too few bits left for differences to mean anything.
    return TOLERANCE * steepest + (NEGLIGIBLE * Math.abs(this.starts[i]) + 1e-290) / span;
  }

  private write(i: number, value: number): void {
    try {
      this.rates[i].write(this.objects[i], this.checked(i, value, 'The value of'));
    } catch (error) {
      throw locate(error, this.rates[i].place);
    }
  }

  private checked(i: number, value: unknown, what: string): number {
    if (Number.isFinite(value)) return value as number;
    const { property, place } = this.rates[i];
    const hint = 'If it has grown without bound, the equation may need a shorter step.';
    const message = `${what} ${property} of ${this.objects[i].toString()} is ${String(value)}, not a finite number`;
    throw new Fault('wrong-value', message, { place, hint });
  }
}
