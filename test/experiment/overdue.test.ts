import { OverdueWatch } from '../../src/experiment/overdue.ts';

const POSITION = { file: 'dice.xml', line: 7, column: 1 };
const orderOf = (seed) => ({ point: 0, seed, set: {} });

/** The seconds at which each of the runs 2 and 3 is named, when run 1 has taken `finished` seconds. */
async function namings(finished, position) {
  const clock = jest.spyOn(performance, 'now');
  const locate = async () => position;
  const named = [];
  const watch = new OverdueWatch(locate, (run) => named.push([run.order.seed, run.seconds, run.position]));
  if (finished) watch.finished([{ point: 0, seed: 1, seconds: finished, result: { status: 'ok' } as never }]);
  for (let second = 0; second < 1000; second++) {
    clock.mockReturnValue(1000 * second);
    watch.running([orderOf(2), orderOf(3)]);
    await Promise.resolve();
  }
  clock.mockRestore();
  return named;
}

test.each([
  ['after ten times the slowest, once each', 30, POSITION, [301, 302]],
  ['after four seconds at least', 0.01, POSITION, [5, 6]],
  ['by its oldest alone while none has finished', undefined, POSITION, [21]],
  ['later, and with no line, if a copy ends', 0.01, undefined, [29, 29]],
  ['never, if the others take as long', 200, POSITION, []],
])('a slow run is named %s', async (_, finished, position, seconds) => {
  expect(await namings(finished, position)).toEqual(seconds.map((second, index) => [2 + index, second, position]));
});
