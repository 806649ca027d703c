// The modules that solve rates: with the method that a scenario states, or with rk4 in ticks as short as they need.
import type { SimulationModule } from '../aor/api/modules.ts';
import type { ModuleHost } from '../aor/modules.ts';
import { IntList } from '../math/int-list.ts';
import { HeldDraws } from './held-draws.ts';
import type { ErrorTest } from './error-test.ts';
import { RateSystem, type Rate } from './rate-system.ts';
import { STAGE_SHARES, Ticks, tooStiff, type TickedSystem } from './ticks.ts';

/** The weights of the stages that each method uses. */
export const WEIGHTS = { euler: [1], midpoint: [0, 1], rk4: [1 / 6, 1 / 3, 1 / 3, 1 / 6] } as const;

type RatesByType = ReadonlyMap<string, readonly Rate[]>;

/** A stated solver is there to be compared, so it keeps its plain method and the plain step. */
export class PlainRates implements SimulationModule {
  private readonly host: ModuleHost;
  private readonly system: RateSystem;
  private readonly weights: readonly number[];

  constructor(host: ModuleHost, byType: RatesByType, solver: keyof typeof WEIGHTS) {
    this.host = host;
    this.system = new RateSystem(host, byType);
    this.weights = WEIGHTS[solver];
  }

  notifySimStepStart(): void {
    const { host, system, weights } = this;
    const { substeps } = host.spaceModel;
    system.beginStep();
    for (let substep = 0; substep < substeps; substep++) {
      for (let stage = 0; stage < weights.length; stage++) {
        if (stage > 0) system.show(0, system.count, stage, host.clock.dt / substeps);
        host.clock.stepAhead = 1 - (substep + STAGE_SHARES[stage]) / substeps;
        system.evaluate(0, system.count, stage);
      }
      system.commit(0, system.count, host.clock.dt / substeps, weights);
    }
    host.clock.stepAhead = 0;
    system.endStep();
  }
}

/** Each object is a unit, unless a rate may read another object. */
export class Rates implements SimulationModule, TickedSystem {
  private readonly host: ModuleHost;
  private readonly system: RateSystem;
  private readonly draws: HeldDraws;
  private readonly areAllOne: boolean;
  private readonly ticks = new Ticks(this);
  /** Each unit's first unknown, and then their number. */
  private readonly firsts = new IntList();
  private substep = 0;

  constructor(host: ModuleHost, byType: RatesByType) {
    this.host = host;
    this.system = new RateSystem(host, byType);
    this.draws = this.system.draws = new HeldDraws(host.random);
    this.areAllOne = [...byType.values()].flat().some(({ reads }) => reads === 'anything');
  }

  notifySimStepStart(): void {
    const { host, system, firsts } = this;
    const { substeps } = host.spaceModel;
    system.beginStep();
    firsts.length = 0;
    for (let i = 0; i < system.count; i++)
      if (i === 0 || (!this.areAllOne && system.objects[i] !== system.objects[i - 1])) firsts.push(i);
    firsts.push(system.count);
    this.draws.during(() => {
      for (this.substep = 0; this.substep < substeps; this.substep++)
        this.ticks.run(firsts.length - 1, host.clock.dt / substeps);
    });
    host.clock.stepAhead = 0;
    system.endStep();
  }

  leastDepth(): number {
    return 0;
  }

  attempt({ items: units, length }: IntList, from: number, span: number): void {
    const { host, system } = this;
    const firsts = this.firsts.items;
    for (let stage = 0; stage < STAGE_SHARES.length; stage++) {
      host.clock.stepAhead =
        1 - this.substep / host.spaceModel.substeps - (from + STAGE_SHARES[stage] * span) / host.clock.dt;
      for (let i = 0; i < length; i++) {
        system.show(firsts[units[i]], firsts[units[i] + 1], stage, span);
        system.evaluate(firsts[units[i]], firsts[units[i] + 1], stage);
      }
    }
  }

  test(unit: number, span: number, errorTest: ErrorTest): void {
    this.system.test(this.firsts.items[unit], this.firsts.items[unit + 1], span, errorTest);
  }

  accept({ items: units, length }: IntList, from: number, to: number): void {
    const firsts = this.firsts.items;
    for (let i = 0; i < length; i++) this.system.commit(firsts[units[i]], firsts[units[i] + 1], to - from, WEIGHTS.rk4);
  }

  runUntil(): void {}

  finish(): void {}

  failOn(unit: number, longestTick: number): never {
    const [{ dt }, { spaceModel }] = [this.host.clock, this.host];
    const culprit = this.system.culprit(this.firsts.items[unit], this.firsts.items[unit + 1], longestTick);
    throw tooStiff(culprit, dt, spaceModel.substeps, longestTick);
  }
}
