// The default integrator. The core moves bodies on paths of constant acceleration; this gives each path the load and the
// kick that make it one step of the Runge-Kutta-Nyström method, in ticks as short as the forces on that body need.
import { MOST_DEPTH, STAGE_SHARES, Ticks, tooStiff, type TickedSystem } from '../rates/ticks.ts';
import { ErrorTest, Smoothness } from '../rates/error-test.ts';
import { WEIGHTS } from '../rates/rates.ts';
import { Field, Flag, Reserved } from '../engine/core/layout.ts';
import { flagsAt, offsetOf } from '../engine/rigid-body.ts';
import { withRoom, type IntList } from '../math/int-list.ts';
import { Integrator, type Mechanics } from './integrator.ts';
import { appliesTo, varies, type ForceLaw } from './laws.ts';
import { Paths } from './paths.ts';
import { addRatedMotion, listRatedMotions, type RatedMotion } from './rated-motion.ts';
import { BROAD, FINE, accelerationScale, testBody, type Strictness } from './smoothness.ts';
import { FEW_BODIES } from './units.ts';

/** Past the shortest tick, springs may swing by this many radians in one before the run stops. */
const WIDEST_SWING = 0.5;
/** A damper may take this many times as much of a velocity in a tick as a spring may turn its phase. */
const DECAY_PER_SWING = 4;
/** As a share of its size: how far strong drag may take a solid body's path from the true one. */
const MOST_STRAY = 0.01;

export class VerletIntegrator extends Integrator implements TickedSystem {
  private readonly ticks = new Ticks(this);
  private readonly paths: Paths;
  private readonly doLawsVary: boolean;
  private ratedMotions: readonly RatedMotion[] = [];
  /** By unit, for its springs. */
  private leastDepths = new Uint8Array(0);
  /** By slot, from the last attempt: how far its path strays. */
  private strays = new Float64Array(0);
  private duration = 0;

  constructor(mechanics: Mechanics, laws: readonly ForceLaw[]) {
    super(mechanics, laws);
    const { rates } = this;
    this.paths = new Paths(this.forces.trials, this.forces.drags, this.world.topology);
    this.doLawsVary = laws.some(varies) || rates !== null;
    if (rates !== null) rates.draws = this.forces.draws;
  }

  override advance(): void {
    const { rates } = this;
    rates?.beginStep();
    if (rates !== null) this.ratedMotions = listRatedMotions(rates);
    super.advance();
    rates?.endStep();
  }

  leastDepth(unit: number): number {
    return this.leastDepths[unit];
  }

  attempt({ items, length }: IntList, from: number, span: number): void {
    const { forces, paths } = this;
    forces.clearChoice();
    for (let i = 0; i < length; i++) this.choose(items[i], this.world.core.bodyFlags);
    const isSteady = !this.doLawsVary && forces.springIndices.length === 0;
    for (let stage = 0; stage < (isSteady ? 1 : STAGE_SHARES.length); stage++) this.evaluate(stage, from, span);
    const { bodies: records, bodyFlags } = this.world.core;
    for (let i = 0; i < forces.slots.length; i++) {
      const slot = forces.slots.items[i];
      if (isSteady) paths.repeatFirstStage(slot);
      if (!isStill(bodyFlags[flagsAt(offsetOf(slot))])) paths.lay(slot, span, records);
    }
    if (forces.drags.laws.length === 0) return;
    for (let i = 0; i < forces.movable.length; i++)
      this.strays[forces.movable.items[i]] = paths.layDragged(forces.movable.items[i], span, records, bodyFlags);
  }

  test(unit: number, span: number, errorTest: ErrorTest): void {
    const { springs } = this.units;
    this.testBodies(unit, span, errorTest);
    this.rates?.test(0, this.rates.count, span, errorTest);
    for (let at = springs.starts[unit]; at < springs.starts[unit + 1]; at++)
      if (this.forces.springs.areStrained[springs.items[at]] === 1) errorTest.addJump();
  }

  accept({ items, length }: IntList, from: number, to: number): void {
    const { bodies, springs } = this.units;
    const { tensions } = this.forces.springs;
    const records = this.world.core.bodies;
    for (let i = 0; i < length; i++) {
      for (let at = bodies.starts[items[i]]; at < bodies.starts[items[i] + 1]; at++)
        records[offsetOf(bodies.items[at]) + Field.loadEnd] = to;
      for (let at = springs.starts[items[i]]; at < springs.starts[items[i] + 1]; at++) {
        const first = 4 * springs.items[at];
        const sum = tensions[first] + 2 * (tensions[first + 1] + tensions[first + 2]) + tensions[first + 3];
        this.world.dampedSprings[springs.items[at]].carried += (sum * (to - from)) / 6;
      }
    }
    this.rates?.commit(0, this.rates.count, to - from, WEIGHTS.rk4);
  }

  runUntil(time: number): void {
    this.world.runUntil(time);
  }

  finish({ items, length }: IntList, from: number, to: number): void {
    const { bodies } = this.units;
    const { exports } = this.world.core;
    if (!(this.forces.readsOthers && this.units.slots.length > FEW_BODIES))
      for (let i = 0; i < length; i++) this.mendAfterImpact(items[i], from, to);
    if (to === this.duration) return;
    for (let i = 0; i < length; i++)
      for (let at = bodies.starts[items[i]]; at < bodies.starts[items[i] + 1]; at++)
        exports.finishLoad(bodies.items[at] + Reserved.bodies);
  }

  /** Attraction grows without bound where two bodies meet, which no step would cure. */
  failOn(unit: number, longestTick: number): void {
    const [{ dt }, { spaceModel }, { rates }] = [this.host.clock, this.host, this];
    const { starts, items } = this.units.bodies;
    const states = [...items.subarray(starts[unit], starts[unit + 1])].map((slot) => this.synchronizer.states[slot]);
    const acting = this.forces.laws.filter((law) => varies(law) && states.some((state) => appliesTo(law, state)));
    const force = acting.find(({ kind, reads }) => kind === 'Force' && reads !== 'settings');
    const span = this.duration / 2 ** MOST_DEPTH;
    const errorTest = new ErrorTest();
    rates?.test(0, rates.count, span, errorTest);
    if (rates !== null && errorTest.smoothness !== Smoothness.smooth)
      throw tooStiff(rates.culprit(0, rates.count, span), dt, spaceModel.substeps, longestTick);
    if (force) throw tooStiff({ name: 'This force', place: force.place }, dt, spaceModel.substeps, longestTick);
    for (const { kind, place } of acting)
      if (kind === 'Attraction')
        this.host.warnings.warn(
          place,
          'too-stiff',
          'Two bodies came too close for their paths to be followed. A minDistance would prevent that.',
        );
  }

  protected beginStep(): void {
    const { units } = this;
    this.leastDepths = withRoom(this.leastDepths, units.count).fill(0);
    this.strays = withRoom(this.strays, this.world.bodies.length).fill(0);
    if (this.world.dampedSprings.length === 0) return;
    for (let unit = 0; unit < units.count; unit++) this.leastDepths[unit] = this.depthForSprings(unit);
  }

  protected driveSubstep(duration: number): void {
    this.duration = duration;
    this.ticks.run(this.units.count, duration);
  }

  protected override isDriven(slot: number): boolean {
    if (this.rates === null) return super.isDriven(slot);
    return !this.world.bodies[slot].isAtRest;
  }

  private strictnessFor(unit: number): Strictness {
    const count = this.forces.readsOthers ? this.units.slots.length : this.units.sizeOf(unit);
    return count > FEW_BODIES ? BROAD : FINE;
  }

  private depthForSprings(unit: number): number {
    const { stiffness, host } = this;
    const { starts, items } = this.units.springs;
    let [stiffest, frequency] = [items[starts[unit]], 0];
    for (let at = starts[unit]; at < starts[unit + 1]; at++) {
      stiffest = stiffness.stifferOf(stiffest, items[at]);
      frequency = Math.max(frequency, stiffness.frequencies[items[at]], stiffness.decays[items[at]] / DECAY_PER_SWING);
    }
    const swing = (frequency * host.clock.dt) / host.spaceModel.substeps;
    const widest = 2 * Math.sqrt(this.strictnessFor(unit).share);
    let depth = 0;
    while (depth < MOST_DEPTH && swing > widest * (1 << depth)) depth++;
    if (swing <= WIDEST_SWING * 1000) return depth;
    const spring = this.connections.springs[stiffest];
    throw tooStiff(
      { name: spring.toString(), place: spring.$place },
      host.clock.dt,
      host.spaceModel.substeps,
      widest / frequency,
    );
  }

  private evaluate(stage: number, from: number, span: number): void {
    const { forces, paths, host } = this;
    const { rates } = this;
    const elapsed = STAGE_SHARES[stage] * span;
    const records = this.world.core.bodies;
    for (let i = 0; i < forces.slots.length; i++) forces.trials.place(forces.slots.items[i], stage, elapsed, records);
    if (stage > 0 && forces.drags.laws.length > 0)
      for (let i = 0; i < forces.movable.length; i++)
        paths.placeDragged(forces.movable.items[i], stage, elapsed, records);
    forces.show(from + elapsed);
    rates?.show(0, rates.count, stage, span);
    forces.add(stage, span);
    if (rates === null) return;
    rates.evaluate(0, rates.count, stage);
    const tables = { numbers: forces.trials.numbers, records, metresPerUnit: host.spaceModel.metresPerUnit };
    for (const motion of this.ratedMotions) addRatedMotion(motion, rates, stage, tables);
  }

  /** In a large unit, each body is held against the greatest acceleration of all. */
  private testBodies(unit: number, span: number, errorTest: ErrorTest): void {
    const { starts, items } = this.units.bodies;
    const { numbers } = this.forces.trials;
    const { bodies: records, bodyFlags } = this.world.core;
    const strictness = this.strictnessFor(unit);
    const isJudged = this.doLawsVary || this.units.springs.starts[unit] < this.units.springs.starts[unit + 1];
    let scale = 0;
    if (this.units.sizeOf(unit) > FEW_BODIES)
      for (let at = starts[unit]; at < starts[unit + 1]; at++)
        scale = Math.max(scale, accelerationScale(items[at], numbers, records) || 0);
    for (let at = starts[unit]; at < starts[unit + 1] && errorTest.smoothness !== Smoothness.rough; at++) {
      const slot = items[at];
      if (isStill(bodyFlags[flagsAt(offsetOf(slot))])) continue;
      if (this.strays[slot] > MOST_STRAY * records[offsetOf(slot) + Field.size]) errorTest.addJump();
      if (!isJudged) continue;
      const own = Math.max(scale, accelerationScale(slot, numbers, records));
      testBody(errorTest, slot, own, span, strictness, numbers, records);
    }
  }

  /** All of a unit are mended from its last impact on, so that forces between them keep their momentum. */
  private mendAfterImpact(unit: number, from: number, to: number): void {
    const { forces } = this;
    const { starts, items } = this.units.bodies;
    const { bodies: records, bodyFlags } = this.world.core;
    let struckAt = -Infinity;
    for (let at = starts[unit]; at < starts[unit + 1]; at++) {
      const flags = bodyFlags[flagsAt(offsetOf(items[at]))];
      if (flags & (Flag.held | Flag.bulk | Flag.kinematic)) return;
      if (flags & Flag.struck) struckAt = Math.max(struckAt, records[offsetOf(items[at]) + Field.since]);
    }
    if (struckAt < from || this.units.sizeOf(unit) > FEW_BODIES || this.ratedMotions.length > 0) return;
    forces.clearChoice();
    this.choose(unit, bodyFlags);
    forces.trials.time = (struckAt + to) / 2;
    for (let i = 0; i < forces.slots.length; i++) forces.trials.foresee(forces.slots.items[i], records, bodyFlags);
    forces.show(forces.trials.time);
    forces.add(0, to - struckAt);
    for (let i = 0; i < forces.movable.length; i++)
      this.paths.mendAfterImpact(forces.movable.items[i], to, to - struckAt, records);
  }
}

const isStill = (flags: number): boolean => (flags & Flag.immovable) !== 0 && !(flags & Flag.kinematic);
