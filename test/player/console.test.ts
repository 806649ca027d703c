// Lines of the console that set what a control shows.
import { compileFile } from '../../src/index.ts';
import { Console } from '../../src/player/console/console.ts';
import { Playback } from '../../src/player/playback.ts';

async function consoleOf(name) {
  const playback = new Playback(await compileFile(name), { seed: 1 }, 'en', () => {});
  const console = new Console(playback, (code) => (0, eval)(code));
  const hashAt = (step) => (playback.seek(step, Infinity), playback.session.simulation.summary().stateHash);
  return { playback, form: playback.form, enter: (line) => console.enter(line), hashAt };
}

test.each([
  [0, 'angle', 20],
  [30, 'angle', 20],
  [0, 'g', 12],
  [30, 'g', 12],
])('at step %i, a line that sets %s does what its control does', async (step, name, value) => {
  const [typed, moved] = [await consoleOf('projectile'), await consoleOf('projectile')];
  for (const each of [typed, moved]) each.hashAt(step);
  const { remarks } = typed.enter(`Global.${name} = ${value}`);
  moved.form.set(name, value);
  expect([typed.hashAt(60), typed.form.setup]).toEqual([moved.hashAt(60), moved.form.setup]);
  expect(remarks.join().includes('Waits for Reset')).toBe(step > 0 && name === 'angle');
});

test('all of a line at step 0 outlasts the move of a control, and is done once', async () => {
  const { form, enter } = await consoleOf('projectile');
  enter("Global.g += 2; Sim.get('air').y += 8");
  form.set('drag', 0.1);
  expect(enter("[Global.g, Sim.get('air').y]").result).toBe('[11.81, 9.4]');
});

test.each([
  ["Sim.get('air').y = 9; Global.drag = 0 / 0", /drag must be a number/],
  ["Sim.get('air').y = 9; Sim.get('air').speed = 3", /^speed cannot be assigned/],
  ['Math.PI = 3', /^PI cannot be assigned/],
  ['Sim.step = 3', /^step cannot be assigned/],
])('%s is refused whole', async (line, message) => {
  const { form, enter, hashAt } = await consoleOf('projectile');
  const before = hashAt(10);
  expect([enter(line).fault, hashAt(10), form.setup.set ?? {}]).toEqual([expect.stringMatching(message), before, {}]);
});

test('it reads a record, and says what it cannot keep or find', async () => {
  const { enter } = await consoleOf('projectile');
  expect(enter('{x: 1, y: 2}').result).toBe('{ x: 1, y: 2 }');
  expect(enter('[3].map(function (a) { return(a + 1) ** 2; })[0]').result).toBe('16');
  expect(enter('function f() {}').remarks).toEqual([expect.stringContaining('f lasts only for this line')]);
  expect(enter('Global.angel').remarks).toEqual(['Did you mean "angle"?']);
});

test('the read-outs of schelling are true at step 0', async () => {
  const { playback } = await consoleOf('schelling');
  expect(playback.valueOf(playback.instruments.statistics[0].quantities[0])).toBeCloseTo(0.5, 1);
});
