// A learner that has not ended, with what it is about to do and what it has last seen.
import type { Action } from '../api/simulation.ts';
import { fieldsOf } from '../entities/entity.ts';
import { readAction, type Control } from './actions.ts';
import type { Learner } from './feedback.ts';

export class ActiveLearner {
  readonly agent: Learner;
  observation: number[];
  private readonly controls: readonly Control[];
  /** For each control, the value that `act` will set. */
  private readonly values: unknown[];

  constructor(agent: Learner, controls: readonly Control[], observation: number[]) {
    this.agent = agent;
    this.controls = controls;
    this.values = controls.map(() => null);
    this.observation = observation;
  }

  /** Checks the action and keeps it. The agent knows nothing of it yet. */
  accept(action: Action | undefined): void {
    readAction(this.controls, this.agent.$id, action, this.values);
  }

  act(): void {
    const { agent, controls, values } = this;
    for (let index = 0; index < controls.length; index++) fieldsOf(agent)[controls[index].field] = values[index];
  }
}
