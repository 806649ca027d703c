// One run after another, each of which waits at the agents' turns for the actions of its learners.
import { Random, seededGenerator } from '../../math/random.ts';
import type { Action, Simulation } from '../api/simulation.ts';
import { SettingError } from '../common/fault.ts';
import type { ModelDefinition } from '../definition.ts';
import type { ObjectType } from '../entities/object.ts';
import type { Run } from '../run.ts';
import { guarded, runOf } from '../simulation.ts';
import { controlsOf, type Control } from './actions.ts';
import { ActiveLearner } from './active-learner.ts';
import { observationOf, rewardOf, type Feedback, type Learner } from './feedback.ts';

const SEEDS = 2 ** 48;

const hasTwoSteps = ({ clock }: Run): boolean => !clock.isLastStep && clock.lastStep >= 2;
const isFinal = ({ terminated, truncated }: Feedback): boolean => terminated || truncated;

export class Episodes {
  /** Without a seed, it takes the one that a plain run would. */
  private readonly start: (seed?: number) => Simulation;
  private readonly controls: ReadonlyMap<ObjectType, readonly Control[]>;
  private readonly lengths = new Map<ObjectType, number>();
  private seeds: Random | undefined;
  /** The seed of the next episode, once it has been drawn, and its run, if `prepareNext` has begun that. */
  private next: { readonly seed: number; simulation?: Simulation } | undefined;
  private present: Simulation | undefined;
  private active: ActiveLearner[] = [];
  /** The population's `births` when newcomers were last looked for. */
  private knownBirths = 0;

  constructor({ objectTypes }: ModelDefinition, start: (seed?: number) => Simulation) {
    this.start = start;
    this.controls = new Map(objectTypes.filter(({ learner }) => learner).map((type) => [type, controlsOf(type)]));
    if (this.controls.size === 0) throw new SettingError('No agent type of this scenario has a <Learner>.');
  }

  get simulation(): Simulation {
    if (!this.present) throw new SettingError('There is no episode yet. Call reset first.');
    return this.present;
  }

  get warnings(): Simulation['warnings'] {
    return this.present?.warnings ?? [];
  }

  get agents(): number[] {
    return this.active.map(({ agent }) => agent.$id);
  }

  /** Whether an episode has begun, and all its learners have ended. */
  get hasEnded(): boolean {
    return this.active.length === 0 && this.present !== undefined;
  }

  /** The learners that must each accept an action before the next `step`. */
  get pending(): readonly ActiveLearner[] {
    if (runOf(this.simulation).clock.isOver) throw new SettingError('This episode has ended. Call reset.');
    return this.active;
  }

  reset(seed?: number): Feedback[] {
    const next = seed === undefined ? this.drawNext() : undefined;
    if (next !== undefined) this.next = undefined;
    const simulation = next?.simulation ?? this.start(seed ?? next?.seed);
    const run = runOf(simulation);
    if (!run.isAtTurns && !hasTwoSteps(run)) throw new SettingError('An episode needs at least two steps.');
    if (next === undefined) {
      this.seeds = new Random(seededGenerator(run.seed, 'episodes'));
      this.next = undefined;
    }
    this.present = simulation;
    this.knownBirths = 0;
    this.active = [];
    return guarded(simulation, () => {
      if (!run.isAtTurns) run.advanceToTurns();
      return this.meetNewcomers(false, false);
    });
  }

  /** As `reset`, but the last simulation must not be used again. */
  resetAndDiscard(seed?: number): Feedback[] {
    const last = this.present;
    const feedback = this.reset(seed);
    if (last !== undefined) runOf(last).physics?.discard?.();
    return feedback;
  }

  /** Does most of the work of the next `reset` without a seed, for a caller that has time to spare now. */
  prepareNext(): void {
    const next = this.drawNext();
    if (next === undefined || next.simulation !== undefined) return;
    try {
      const simulation = this.start(next.seed);
      const run = runOf(simulation);
      if (hasTwoSteps(run)) guarded(simulation, () => run.advanceToTurns());
      next.simulation = simulation;
    } catch {
      // `reset` starts from the same seed, and so meets the same fault and reports it.
    }
  }

  /** Checks the actions and keeps them for the next `step`. Nothing moves. */
  accept(actions: Readonly<Record<number, Action>>): void {
    const { pending } = this;
    for (const learner of pending) learner.accept(actions?.[learner.agent.$id]);
    const ids = Object.keys(actions ?? {});
    if (ids.length <= pending.length) return;
    const known = new Set(this.agents.map(String));
    throw new SettingError(
      `There is an action for ${ids.find((id) => !known.has(id))}, which is no learner, or has ended.`,
    );
  }

  step(): Feedback[] {
    return guarded(this.simulation, this.advance);
  }

  private readonly advance = (): Feedback[] => {
    const run = runOf(this.simulation);
    const { clock } = run;
    for (const learner of this.active) learner.act();
    run.advance();
    if (!clock.isOver) run.advanceToTurns();
    const { isStopping } = clock;
    const truncated = clock.step >= clock.lastStep;
    let feedback = this.active.map((learner) => this.feedbackFor(learner, isStopping, truncated));
    if (feedback.some(isFinal)) this.active = this.active.filter((_, index) => !isFinal(feedback[index]));
    if (run.population.births > this.knownBirths) feedback = feedback.concat(this.meetNewcomers(isStopping, truncated));
    // No action could show any more, so the run is brought to its end, with its final statistics.
    if (clock.isLastStep && !clock.isOver) run.advance();
    return feedback;
  };

  /** Undefined before the first episode. */
  private drawNext(): Episodes['next'] {
    return (this.next ??= this.seeds && { seed: this.seeds.below(SEEDS) });
  }

  private feedbackFor(learner: ActiveLearner, isStopped: boolean, truncated: boolean): Feedback {
    const { agent } = learner;
    if (agent.$isAlive) learner.observation = observationOf(agent, this.lengths);
    const { observation } = learner;
    const terminated = isStopped || !agent.$isAlive || Boolean(agent.$done());
    return { id: agent.$id, type: agent.$type, observation, reward: rewardOf(agent), terminated, truncated };
  }

  /** They have not acted yet, so they have earned nothing. */
  private meetNewcomers(terminated: boolean, truncated: boolean): Feedback[] {
    const { population } = runOf(this.simulation);
    const newcomers: Learner[] = [];
    for (const type of this.controls.keys()) {
      const objects = population.ofType(type.name);
      for (let index = objects.length - 1; index >= 0 && objects[index].$birth > this.knownBirths; index--)
        if (objects[index].$type === type) newcomers.push(objects[index] as Learner);
    }
    this.knownBirths = population.births;
    if (newcomers.length > 1) newcomers.sort((a, b) => a.$birth - b.$birth);
    return newcomers.map((agent) => {
      const observation = observationOf(agent, this.lengths);
      if (!terminated && !truncated)
        this.active.push(new ActiveLearner(agent, this.controls.get(agent.$type)!, observation));
      return { id: agent.$id, type: agent.$type, observation, reward: 0, terminated, truncated };
    });
  }
}
