// One run with all that watches it. A reset makes a new session.
import type { Model, Simulation, SimulationOptions } from '../aor/api.ts';
import type { Run } from '../aor/run.ts';
import { runOf } from '../aor/simulation.ts';
import { applyUserAction, type UserAction } from '../aor/user-actions.ts';
import { Scene } from '../view/scene.ts';
import { EventFeed } from './event-feed.ts';
import { History } from './history.ts';

export type Setup = Pick<SimulationOptions, 'seed' | 'set'>;

export class Session {
  readonly simulation: Simulation;
  readonly run: Run;
  readonly scene: Scene;
  readonly history = new History();
  readonly feed: EventFeed;
  /** In order, each with the step after which it was taken. */
  readonly actions: { readonly step: number; readonly action: UserAction }[] = [];

  /** `onStep` is called after every step, also one that the page's own code makes through `simulation`. */
  constructor(model: Model, setup: Setup, eventChoices: Map<string, boolean>, onStep: (session: Session) => void) {
    const notifySimStepEnd = (step: number): void => {
      this.history.note(step, () => this.run.statistics.results());
      onStep(this);
    };
    this.feed = new EventFeed(eventChoices);
    this.simulation = model.createSimulation({
      ...setup,
      modules: [{ notifySimStepEnd }],
      onLog: (text) => this.feed.print(text),
    });
    this.run = runOf(this.simulation);
    this.scene = new Scene(this.run);
    this.feed.follow(this.run);
  }

  /** Applies an action and records it. Going back replaces `run` and `scene`, so a caller must keep neither. */
  act(action: UserAction): void {
    applyUserAction(this.run, action);
    this.actions.push({ step: this.run.step, action });
  }
}
