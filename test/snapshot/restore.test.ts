// The options of `restore`, and when a snapshot can be taken.
import { runOf } from '../../src/aor/simulation.ts';
import { ball, partsOf } from '../support/mechanics.ts';
import { attribute } from '../support/parts.ts';
import { eachStep, play, start } from '../support/scenario.ts';

const SAVINGS = {
  steps: 10,
  model: '<SimulationParameterDeclaration name="bonus" type="Integer"/>',
  globals: '<GlobalVariable name="rate" initialValue="1" maxValue="50"/><GlobalVariable name="luck"/>',
  statistics: [
    '<Variable name="cash" expr="Sim.get(1).cash"/>',
    '<Variable name="noise" expr="Math.random()"/>',
    '<Variable name="last"><Source computeOnlyAtEnd="true"><ValueExpr>SimStatistics.last.value + 1 + Math.random()</ValueExpr></Source></Variable>',
  ],
  types: `<ObjectType name="Saver">${attribute('cash')}</ObjectType>`,
  initial: '<Object type="Saver" id="1"/>',
  rules: eachStep('Sim.get(1).cash += Global.rate + SimParameter.bonus; Global.luck += Math.random()'),
};

async function savedAt(step, options = {}, parts = SAVINGS) {
  const { model, sim } = await start(parts, options);
  sim.run(step);
  const snapshot = sim.snapshot();
  const finish = (changes) => {
    const restored = model.restore(snapshot, changes);
    restored.run();
    return restored.summary();
  };
  return { model, sim, snapshot, finish };
}

test('it keeps the seed, the settings and the last step of its run', async () => {
  const options = { seed: 9, steps: 7, set: { rate: 2, bonus: 10 } };
  expect((await savedAt(3, options)).finish()).toEqual((await play(SAVINGS, options)).sim.summary());
});

test('a run that has ended stays so, or with more steps goes on as if it had not', async () => {
  const { model, sim, snapshot, finish } = await savedAt(4, { steps: 4 });
  expect([model.restore(snapshot).step(), finish()]).toEqual([false, sim.summary()]);
  expect(finish({ steps: 10 })).toEqual((await play(SAVINGS)).sim.summary());
});

test('it can end at its own step, but not before', async () => {
  const { finish } = await savedAt(4);
  expect(finish({ steps: 4 })).toEqual((await play(SAVINGS, { steps: 4 })).sim.summary());
  expect(() => finish({ steps: 3 })).toThrow('The checkpoint is at step 4, so the last step cannot be 3.');
});

test('a run that the scenario has stopped stays stopped', async () => {
  const { finish } = await savedAt(9, {}, { steps: 9, rules: eachStep('if (Sim.step === 2) Sim.stop()') });
  expect(finish({ steps: 20 }).steps).toBe(2);
});

test('settings take effect from the saved step on', async () => {
  const { finish } = await savedAt(4);
  const cashWith = (set) => finish({ set }).statistics.cash;
  expect([{ rate: 5 }, { bonus: 100 }, { '1.cash': 1000 }].map(cashWith)).toEqual([4 + 30, 10 + 600, 1000 + 6]);
  expect(() => cashWith({ rate: 51 })).toThrow(/at most 50/);
  expect(() => cashWith({ '2.cash': 1 })).toThrow(/No object has the id 2/);
});

test('another seed gives a branch of its own, which repeats, and its own seed changes nothing', async () => {
  const { finish } = await savedAt(4);
  const [plain, own, second, secondAgain, third] = [undefined, 1, 2, 2, 3].map((seed) => finish({ seed }));
  expect([own, secondAgain, second.seed]).toEqual([plain, second, 2]);
  expect(new Set([plain, second, third].map(({ stateHash }) => stateHash)).size).toBe(3);
});

test('modules meet the restored state, and none of the initial state runs again', async () => {
  const noisy = {
    ...SAVINGS,
    globals: `${SAVINGS.globals}<GlobalVariable name="n" initialValue="(Sim.log('made'), 1)"/>`,
  };
  const { finish } = await savedAt(8, {}, noisy);
  const heard = [];
  const module = {
    simulationInitialize: ({ objects }) => heard.push([...objects][0].cash),
    notifySimStepEnd: (step) => heard.push(step),
    simulationEnd: () => heard.push('end'),
  };
  finish({ modules: [module], onLog: (line) => heard.push(line) });
  expect(heard).toEqual([8, 9, 10, 'end']);
});

test("the user's keys and the body in their hand are kept", async () => {
  const rules = eachStep('Sim.log(Input.isDown("a"), Sim.get(1).y)');
  const { model, sim } = await start(partsOf({ gravity: 10, initial: ball(1, 'x="5" y="5"'), rules }));
  runOf(sim).user.apply({ kind: 'key', key: 'a', isDown: true });
  runOf(sim).user.apply({ kind: 'hold', id: 1, x: 5, y: 8 });
  const printed = [];
  model.restore(sim.snapshot(), { onLog: (line) => printed.push(line) }).run(2);
  expect(printed).toEqual(['true 8', 'true 8']);
});

test('there is no snapshot of half a step', async () => {
  const failing = (await start({ steps: 2, rules: eachStep('null.x') })).sim;
  expect(() => failing.step()).toThrow();
  expect(() => failing.snapshot()).toThrow(/has failed/);
  const { sim } = await start(SAVINGS, { modules: [{ notifySimStepStart: () => sim.snapshot() }] });
  expect(() => sim.step()).toThrow(/only between two steps/);
});
