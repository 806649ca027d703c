// One run after another, each of which waits at the agents' turns for the actions of its learners.
import { Random, seededGenerator } from '../../math/random.ts';
import type { Action, Simulation } from '../api/simulation.ts';
import { SettingError } from '../common/fault.ts';
import type { ModelDefinition } from '../definition.ts';
import { fieldsOf } from '../entities/entity.ts';
import type { ObjectType } from '../entities/object.ts';
import { guarded, runOf } from '../simulation.ts';
import { controlsOf, readAction, type Control } from './actions.ts';
import { observationOf, rewardOf, type Feedback, type Learner } from './feedback.ts';

const SEEDS = 2 ** 48;

export class Episodes {
  /** Without a seed, it takes the one that a plain run would. */
  private readonly start: (seed?: number) => Simulation;
  private readonly controls: ReadonlyMap<ObjectType, readonly Control[]>;
  private readonly lengths = new Map<ObjectType, number>();
  private seeds: Random | undefined;
  private present: Simulation | undefined;
  /** Those that have not ended, with their last observations. */
  private readonly active = new Map<Learner, number[]>();
  /** The `$birth` of the youngest that has been met. */
  private youngest = -Infinity;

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
    return Array.from(this.active.keys(), ({ $id }) => $id);
  }

  reset(seed?: number): Feedback[] {
    const next = seed ?? this.seeds?.below(SEEDS);
    const simulation = this.start(next);
    const run = runOf(simulation);
    if (run.clock.isLastStep || run.clock.lastStep < 2) throw new SettingError('An episode needs at least two steps.');
    if (seed !== undefined || !this.seeds) this.seeds = new Random(seededGenerator(run.seed, 'episodes'));
    this.present = simulation;
    this.youngest = -Infinity;
    this.active.clear();
    let feedback: Feedback[] = [];
    guarded(simulation, () => {
      run.advanceToTurns();
      feedback = this.meetNewcomers(false, false);
    });
    return feedback;
  }

  /** Checks the actions and changes nothing. The function that it returns does the step. */
  prepare(actions: Readonly<Record<number, Action>>): () => Feedback[] {
    if (runOf(this.simulation).clock.isOver) throw new SettingError('This episode has ended. Call reset.');
    const orders = Array.from(this.active.keys(), (learner) => {
      const controls = this.controls.get(learner.$type) ?? [];
      return { learner, controls, values: readAction(controls, learner.$id, actions?.[learner.$id]) };
    });
    const ids = Object.keys(actions ?? {});
    if (ids.length > orders.length) {
      const known = new Set(this.agents.map(String));
      throw new SettingError(
        `There is an action for ${ids.find((id) => !known.has(id))}, which is no learner, or has ended.`,
      );
    }
    return () => {
      let feedback: Feedback[] = [];
      guarded(this.simulation, () => {
        for (const { learner, controls, values } of orders)
          controls.forEach(({ field }, index) => (fieldsOf(learner)[field] = values[index]));
        feedback = this.advance();
      });
      return feedback;
    };
  }

  private advance(): Feedback[] {
    const run = runOf(this.simulation);
    const { clock } = run;
    run.advance();
    if (!clock.isOver) run.advanceToTurns();
    const [isStopped, truncated] = [clock.isStopping, clock.step >= clock.lastStep];
    const feedback: Feedback[] = [];
    for (const [learner, last] of this.active) {
      const observation = learner.$isAlive ? observationOf(learner, this.lengths) : last;
      const terminated = isStopped || !learner.$isAlive || Boolean(learner.$done());
      feedback.push({
        id: learner.$id,
        type: learner.$type,
        observation,
        reward: rewardOf(learner),
        terminated,
        truncated,
      });
      if (terminated || truncated) this.active.delete(learner);
      else this.active.set(learner, observation);
    }
    const newcomers = this.meetNewcomers(isStopped, truncated);
    // No action could show any more, so the run is brought to its end, with its final statistics.
    if (clock.isLastStep && !clock.isOver) run.advance();
    return newcomers.length === 0 ? feedback : feedback.concat(newcomers);
  }

  /** They have not acted yet, so they have earned nothing. */
  private meetNewcomers(terminated: boolean, truncated: boolean): Feedback[] {
    const { population } = runOf(this.simulation);
    const newcomers: Learner[] = [];
    for (const type of this.controls.keys()) {
      const objects = population.ofType(type.name);
      for (let index = objects.length - 1; index >= 0 && objects[index].$birth > this.youngest; index--)
        if (objects[index].$type === type) newcomers.push(objects[index] as Learner);
    }
    return newcomers
      .sort((a, b) => a.$birth - b.$birth)
      .map((learner) => {
        const observation = observationOf(learner, this.lengths);
        this.youngest = learner.$birth;
        if (!terminated && !truncated) this.active.set(learner, observation);
        return { id: learner.$id, type: learner.$type, observation, reward: 0, terminated, truncated };
      });
  }
}
