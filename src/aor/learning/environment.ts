// Episodes as a user of the library sees them.
import type { Environment, Transition } from '../api/simulation.ts';
import type { Episodes } from './episodes.ts';
import type { Feedback } from './feedback.ts';

function transitionOf(feedback: readonly Feedback[]): Transition {
  const transition: Transition = { observations: {}, rewards: {}, terminated: {}, truncated: {} };
  for (const { id, observation, reward, terminated, truncated } of feedback) {
    transition.observations[id] = observation;
    transition.rewards[id] = reward;
    transition.terminated[id] = terminated;
    transition.truncated[id] = truncated;
  }
  return transition;
}

export function environmentOf(episodes: Episodes): Environment {
  return {
    get agents() {
      return episodes.agents;
    },
    get simulation() {
      return episodes.simulation;
    },
    reset: (seed) => transitionOf(episodes.reset(seed)).observations,
    step(actions) {
      episodes.accept(actions);
      return transitionOf(episodes.step());
    },
  };
}
