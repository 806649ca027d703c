// The cases of `npm run bench` for fields and walkers. Each takes turns with its baseline, so both meet the same machine.
import { isQuick } from './options.mjs';

const [ROUNDS, STEPS, SETTLING_STEPS] = isQuick ? [1, 5, 5] : [7, 20, 100];

/** The model of scenarios/field.xml, by the same method. */
function fieldByHand(side) {
  let from = Float64Array.from(
    { length: side * side },
    (_, cell) => ((cell % side) + 2 * Math.floor(cell / side) + 1.5) % 7,
  );
  let to = new Float64Array(from.length);
  const pass = (old, next, share, kept) => {
    for (let row = 0; row < side; row++) {
      const below = row > 0 ? -side : 0;
      const above = row < side - 1 ? side : 0;
      for (let column = 0, cell = row * side; column < side; column++, cell++) {
        const sides = old[column > 0 ? cell - 1 : cell] + old[column < side - 1 ? cell + 1 : cell];
        next[cell] = kept * (old[cell] + share * (sides + old[cell + below] + old[cell + above] - 4 * old[cell]));
      }
    }
  };
  return {
    step() {
      pass(from, to, 0.15, Math.exp(-0.01));
      [from, to] = [to, from];
    },
    max: () => from.reduce((most, value) => Math.max(most, value)),
  };
}

export function fieldAndWalkerCases({ modelOf, millisecondsOf, median, figure }) {
  const inTurns = (ours, theirs) => {
    const round = (steps) => [ours, theirs].map((each) => millisecondsOf(() => each.step(), steps));
    round(SETTLING_STEPS);
    const rounds = Array.from({ length: ROUNDS }, () => round(STEPS));
    return [median(rounds.map(([ms]) => ms)), median(rounds.map(([ms, baseline]) => ms / baseline))];
  };
  const start = async (name, options) => (await modelOf(name)).createSimulation({ seed: 1, ...options });
  return {
    async walkers() {
      const side = isQuick ? 15 : 100;
      const crowd = await start('discs', { set: { side, speed: 1.5, sight: 6.5 } });
      const [ms, ratio] = inTurns(await start('walkers', { set: { side } }), crowd);
      return `${figure(ms)} ms a step; ${figure(ratio)}× the step of crowd, ${figure(50 / ms)}× real time`;
    },
    async field() {
      const side = isQuick ? 100 : 1000;
      const ours = await start('field', { set: { side }, steps: SETTLING_STEPS + ROUNDS * STEPS });
      const byHand = fieldByHand(side);
      const [ms, ratio] = inTurns(ours, byHand);
      const outcomes = `outcome ${figure(ours.summary().statistics.outcome)}, by hand ${figure(byHand.max())}`;
      return `${figure(ms)} ms a step; ${figure(ratio)}× the time by hand (${outcomes})`;
    },
  };
}
