import { runOf } from '../../src/aor/simulation.ts';
import { G, ball, body, partsOf } from '../support/mechanics.ts';
import { code, eachStep, start } from '../support/scenario.ts';

async function handled(parts) {
  const run = await start(parts);
  return { ...run, act: (action) => runOf(run.sim).user.apply(action) };
}
const scene = (...initial) => handled(partsOf({ gravity: G, seconds: 10, ms: 2, initial }));
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

describe('settings in a running simulation', () => {
  const parts = {
    steps: 5,
    space: '<TwoDimensional xMax="10" yMax="10"/>',
    model: '<SimulationParameterDeclaration name="gain" type="Float"/>',
    globals: '<GlobalVariable name="wind" dataType="Float" initialValue="2" minValue="0" maxValue="9"/>',
    types: '<PhysicalObjectType name="Body"/>',
    initial: ball(1, 'm="3"'),
    rules: eachStep('Sim.log(Global.wind * SimParameter.gain * Sim.get(1).m)'),
  };

  test('a global, a parameter and a property count from the next step on', async () => {
    const { sim, act, printed } = await handled(parts);
    sim.step();
    for (const [name, value] of Object.entries({ wind: 5, gain: '7', '1.m': 11 })) act({ kind: 'set', name, value });
    sim.step();
    expect(printed).toEqual(['0', '385']);
  });

  test.each([
    ['wind', 10, /from 0 to 9/],
    ['wnd', 1, /wind/],
    ['1.m', -1, /at least 0/],
    ['2.m', 1, /No object has the id 2/],
  ])('%s = %s is refused and changes nothing', async (name, value, message) => {
    const { sim, act } = await handled(parts);
    const before = sim.summary().stateHash;
    expect(() => act({ kind: 'set', name, value })).toThrow(message);
    expect(sim.summary().stateHash).toBe(before);
  });
});

describe('a body in the hand', () => {
  test('stays there against gravity, and flies as thrown', async () => {
    const { sim, act, object } = await scene(ball(1, 'x="5" y="5" vx="3"'));
    act({ kind: 'hold', id: 1, x: 20, y: 30 });
    expect(object(1)).toMatchObject({ x: 20, y: 30 });
    sim.run(100);
    expect(object(1)).toMatchObject({ x: 20, y: 30, vx: 0, vy: 0 });
    act({ kind: 'release', id: 1, vx: 4, vy: G });
    sim.run(500);
    expect(object(1).x).toBeCloseTo(24, 9);
    expect(object(1).y).toBeCloseTo(30 + G / 2, 1);
  });

  test('on a rod goes to the nearest point of its circle, and swings from there', async () => {
    const { sim, act, object } = await scene(ball(1, 'x="50" y="48"'), '<Rod a="1" anchorB="50 50"/>');
    act({ kind: 'hold', id: 1, x: 60, y: 50 });
    expect(distance(object(1), { x: 52, y: 50 })).toBeLessThan(1e-3);
    sim.run(200);
    expect(distance(object(1), { x: 52, y: 50 })).toBeLessThan(1e-3);
    act({ kind: 'release', id: 1 });
    while (object(1).x > 50) sim.step();
    expect(-object(1).vx).toBeCloseTo(Math.sqrt(2 * G * 2), 1);
  });

  test('on a rope goes anywhere within its reach', async () => {
    const { act, object } = await scene(ball(1, 'x="50" y="48"'), '<Rope a="1" anchorB="50 50"/>');
    act({ kind: 'hold', id: 1, x: 51, y: 50.5 });
    expect(object(1)).toMatchObject({ x: 51, y: 50.5 });
  });

  test('takes a chain along, and gives it no speed', async () => {
    const links = ['<Rod a="1" anchorB="50 50"/>', '<Rod a="2" b="1"/>'];
    const { sim, act, object } = await scene(ball(1, 'x="50" y="48"'), ball(2, 'x="50" y="46"'), ...links);
    act({ kind: 'hold', id: 2, x: 53, y: 49 });
    sim.run(300);
    expect(distance(object(2), { x: 53, y: 49 })).toBeLessThan(1e-3);
    expect(distance(object(1), object(2))).toBeCloseTo(2, 6);
    expect(distance(object(1), { x: 50, y: 50 })).toBeCloseTo(2, 6);
    expect(Math.hypot(object(1).vx, object(1).vy)).toBeLessThan(0.1);
  });

  test('turns a plank about its pivot', async () => {
    const plank = body(1, 'x="52" y="50" width="4" height="0.2"');
    const { act, object } = await scene(plank, '<Pivot a="1" at="50 50"/>');
    act({ kind: 'hold', id: 1, x: 50, y: 53 });
    expect(object(1).rotZ).toBeCloseTo(90, 0);
    expect(distance(object(1), { x: 50, y: 52 })).toBeLessThan(0.02);
  });

  test.each([
    ['<TwoDimensionalGrid xMax="8" yMax="8"/>', { x: 3, y: 8 }],
    ['<OneDimensional xMax="8" multiplicity="2" autoKinematics="true"/>', { x: 3.4, y: 2 }],
  ])('keeps to the cells or lanes of %s', async (space, place) => {
    const initial = body(1, 'x="1" y="1" vx="1" width="1"');
    const { sim, act, object } = await handled({
      steps: 5,
      space,
      types: '<PhysicalObjectType name="Body"/>',
      initial,
    });
    act({ kind: 'hold', id: 1, x: 3.4, y: 20 });
    sim.run(3);
    expect(object(1)).toMatchObject(place);
  });
});

test('code sees keys and the pointer, and a stroke between two steps lasts one step', async () => {
  const rules = eachStep("Sim.log(Input.isDown('a'), Input.isDown('ArrowUp'), Input.pointer.x, Input.pointer.isDown)");
  const { sim, act, printed } = await handled({ steps: 3, rules });
  sim.step();
  act({ kind: 'key', key: 'ArrowUp', isDown: true });
  for (const isDown of [true, false]) {
    act({ kind: 'key', key: isDown ? 'A' : 'a', isDown });
    act({ kind: 'pointer', x: 4, y: 2, isDown });
  }
  sim.run();
  expect(printed).toEqual(['false false 0 false', 'true true 4 true', 'false true 4 false']);
});

test('the played agent runs an action rule once, in the next step', async () => {
  const types = `<AgentType name="Clerk"><ActionRule name="Say" agentVariable="me">
    <RuleParameter name="word" type="String"/><DO>${code('Sim.log(Sim.step, me.id, word)')}</DO></ActionRule></AgentType>`;
  const { sim, act, printed } = await handled({ steps: 3, types, initial: '<Agent type="Clerk" id="4"/>' });
  sim.step();
  act({ kind: 'play', id: 4 });
  act({ kind: 'command', rule: 'Say', parameters: { word: 'hello' } });
  expect(() => act({ kind: 'command', rule: 'Shout' })).toThrow(/no action rule Shout/);
  sim.run();
  expect(printed).toEqual(['2 4 hello']);
});

test('a snapshot keeps what is held and pressed', async () => {
  const rules = eachStep("if (Input.isDown('a')) Sim.get(2).applyForce(1, 0)");
  const { model, sim, act } = await handled(partsOf({ gravity: G, initial: [ball(1), ball(2, 'x="9"')], rules }));
  act({ kind: 'hold', id: 1, x: 5, y: 5 });
  act({ kind: 'key', key: 'a', isDown: true });
  sim.run(3);
  const later = model.restore(sim.snapshot());
  for (const each of [sim, later]) each.run();
  expect(later.objects()[0]).toMatchObject({ x: 5, y: 5 });
  expect(later.summary()).toEqual(sim.summary());
});
