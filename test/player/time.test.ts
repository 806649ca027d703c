// Going back in a run, and what is recorded of it, without a page.
import { readFileSync } from 'node:fs';
import { compile } from '../../src/index.ts';
import { Playback } from '../../src/player/playback.ts';
import { energyOf } from '../../src/player/records/energy.ts';
import { Track } from '../../src/player/records/track.ts';
import { rowsIn } from '../../src/player/settings/tables.ts';
import { Snapshots } from '../../src/player/time/snapshots.ts';
import { doing, eachStep, reaction, rule, scenario } from '../support/scenario.ts';

async function playbackOf(text, setup = { seed: 1 }) {
  const playback = new Playback(await compile(text), setup, 'en', () => {});
  const goTo = (step) => {
    playback.seek(step, Infinity);
    expect(playback.fault).toBeNull();
    return playback.session.simulation.summary();
  };
  return { playback, goTo };
}

const BOXES = readFileSync('test/browser/boxes.xml', 'utf8');

/** Every step seems to take 10 ms, so snapshots are taken at the same steps on any machine. */
function slowClock() {
  let now = 0;
  jest.spyOn(performance, 'now').mockImplementation(() => (now += 5));
}

afterEach(() => jest.restoreAllMocks());

describe('a run with actions in it', () => {
  async function played() {
    slowClock();
    const { playback, goTo } = await playbackOf(BOXES);
    const actions = {
      40: () => playback.form.set('g', 3),
      90: () => playback.session.act({ kind: 'hold', id: -3, x: 6, y: 9 }),
      110: () => playback.session.act({ kind: 'release', id: -3, vx: 5, vy: -2 }),
    };
    const states = Array.from({ length: 201 }, (_, step) => {
      goTo(step);
      actions[step]?.();
      return playback.session.simulation.summary();
    });
    return { playback, goTo, states };
  }

  test('is the same at each step, in whatever order the steps are visited, and comes from snapshots', async () => {
    const { playback, goTo, states } = await played();
    const restore = jest.spyOn(playback.model, 'restore');
    for (const step of [199, 110, 109, 0, 200, 90, 40, 39, 150, 151]) expect(goTo(step)).toEqual(states[step]);
    expect(restore).toHaveBeenCalled();
  });

  test('loses its future to a new action, and lets go of a body that was held at that step', async () => {
    const { playback, goTo, states } = await played();
    goTo(100);
    playback.form.set('g', 8);
    const { session } = playback;
    const [track] = session.tracks.values();
    expect([session.timeline.furthest, track.steps.at(-1), session.run.user.held]).toEqual([100, 100, []]);
    expect(session.feed.entries.every(({ step }) => step <= 100)).toBe(true);
    const other = goTo(200);
    expect(other.stateHash).not.toBe(states[200].stateHash);
    expect([goTo(95), goTo(200)]).toEqual([states[95], other]);
    expect(track.steps).toEqual(Array.from({ length: 200 }, (_, index) => index + 1));
  });
});

test('a state that cannot be saved is reached from step 0', async () => {
  slowClock();
  const { playback, goTo } = await playbackOf(
    scenario({
      steps: 200,
      globals: '<GlobalVariable name="count" initialValue="0"/><GlobalVariable name="kept" dataType="String"/>',
      rules: eachStep('let own = Math.random(); Global.count += own; Global.kept = () => own;'),
    }),
  );
  const before = goTo(150);
  expect(() => playback.session.simulation.snapshot()).toThrow();
  goTo(200);
  expect(goTo(150)).toEqual(before);
});

test('a run with engine="p2" goes back by replaying from step 0, with its actions', async () => {
  slowClock();
  const { playback, goTo } = await playbackOf(BOXES.replace('physics="true"', '$& engine="p2"'));
  const restore = jest.spyOn(playback.model, 'restore');
  goTo(20);
  playback.form.set('g', 3);
  const [before, last] = [goTo(59), goTo(60)];
  expect([goTo(59), goTo(60)]).toEqual([before, last]);
  expect(() => playback.session.simulation.snapshot()).toThrow(/engine="p2"/);
  expect(restore).not.toHaveBeenCalled();
});

test('snapshots stay within their memory, and keep the newest and some of every part of the run', () => {
  const snapshots = new Snapshots();
  const bytes = new Uint8Array(2 ** 21);
  for (let step = 10; step <= 20_000; step += 10) snapshots.add({ step, applied: 0, bytes });
  expect(snapshots.bytes).toBeLessThanOrEqual(64 * 2 ** 20);
  expect(snapshots.latestUpTo(20_000).step).toBe(20_000);
  for (let step = 4000; step < 20_000; step += 1000) expect(step - snapshots.latestUpTo(step).step).toBeLessThan(2500);
});

test('the track of a long run stays small and whole, and keeps a spike and the height of a fast swing', () => {
  const swing = (step) => (step === 123_457 ? 9 : Math.sin((step * Math.PI) / 2));
  const track = new Track([({ step }) => swing(step)]);
  for (let step = 1; step <= 500_000; step++) track.note({ step });
  const { steps, columns } = track;
  expect(steps.length).toBeLessThan(4100);
  expect([steps[0], steps.at(-1)]).toEqual([1, 500_000]);
  expect(columns[0]).toEqual(steps.map(swing));
  expect(steps).toContain(123_457);
  for (let from = 0; from < 500_000; from += 5000)
    expect(columns[0].filter((_, row) => steps[row] >= from && steps[row] < from + 5000)).toContain(-1);
});

describe('a bob on a spring', () => {
  const bobWith = (integrator, parameters) =>
    playbackOf(
      scenario({
        steps: 500,
        parameters,
        space: `<TwoDimensional_LateralView xMax="10" yMax="10" physics="true" gravity="10" integrator="${integrator}"/>`,
        types: '<PhysicalObjectType name="Bob" radius="0.1" m="2"/>',
        initial: [
          '<PhysicalObject type="Bob" id="1" x="5" y="5"/>',
          '<Spring a="1" anchorB="5 9" stiffness="50" restLength="3"/>',
        ],
      }),
    );
  const USUAL_STEP = 'stepDuration="1/60" timeUnit="s"';

  test.each([
    ['verlet', USUAL_STEP],
    ['euler', 'stepDuration="2" timeUnit="ms"'],
  ])('keeps its energy with the %s integrator', async (integrator, parameters) => {
    const { playback, goTo } = await bobWith(integrator, parameters);
    expect(energyOf(playback.session.run)).toEqual({ kinetic: 0, height: 2 * 10 * 5, springs: 50 / 2, attraction: 0 });
    for (const step of [100, 400, 250]) {
      goTo(step);
      const { kinetic, height, springs } = energyOf(playback.session.run);
      expect(kinetic + height + springs).toBeCloseTo(125, 2);
    }
  });

  test('has as its force arrow the mean over the step of its weight plus the pull of the spring', async () => {
    const { playback, goTo } = await bobWith('verlet', USUAL_STEP);
    // It swings by 0.6 m at 5 radians a second, so the force is 30 cos(5 t).
    const impulseBy = (step) => 6 * Math.sin((5 * step) / 60);
    playback.toggleLayer('forces');
    for (const step of [100, 400, 250]) {
      goTo(step);
      const { run, motion } = playback.session;
      expect(motion.pasts.get(run.population.bodies()[0]).fy).toBeCloseTo(
        60 * (impulseBy(step) - impulseBy(step - 1)),
        3,
      );
    }
  });
});

test('the form sets what an agent believes at once, and an initial event for the next start', async () => {
  const text = scenario({
    steps: 20,
    globals: '<GlobalVariable name="rangAt" initialValue="0"/><GlobalVariable name="sum" initialValue="0"/>',
    types: [
      '<ExogenousEventType name="Bell"><Attribute name="loudness" type="Float"/></ExogenousEventType>',
      '<AgentType name="Monk"><SelfBeliefAttribute name="faith" type="Float" initialValue="1"/>',
      '<BeliefEntityType name="Demon"><BeliefAttribute name="size" type="Integer"/></BeliefEntityType>',
      reaction(null, doing('Global.sum = me.faith + me.getBeliefEntityById(7).size')),
      '</AgentType>',
    ],
    rules: rule('Bell', doing('Global.rangAt = Sim.step * e.loudness')),
    initial: [
      '<Agent type="Monk" id="1"><BeliefEntity type="Demon" idRef="7"/></Agent>',
      '<ExogenousEvent type="Bell" occurrenceTime="3"/><ExogenousEvent type="Bell" occurrenceTime="2"/>',
    ],
  });
  const form = `<UserInterface><InitialStateUI>
    <EventUI eventType="Bell"><PropertyUI property="occurrenceTime"/><PropertyUI property="loudness"/></EventUI>
    <AgentUI agentType="Monk"><SelfBeliefPropertyUI property="faith"/>
      <BeliefEntityUI beliefEntityType="Demon"><BeliefPropertyUI property="size"/></BeliefEntityUI></AgentUI>
  </InitialStateUI></UserInterface></SimulationScenario>`;
  const { playback, goTo } = await playbackOf(text.replace('</SimulationScenario>', form));
  const shown = () =>
    rowsIn(playback.form.tables).flatMap(({ controls }) =>
      controls.map((each) => `${each.name}=${playback.form.valueOf(each)}`),
    );
  goTo(5);
  const settings = {
    '1.self.faith': 0.5,
    '1.7.size': 4,
    'Bell.1.occurrenceTime': 3,
    'Bell.1.loudness': 0,
    'Bell.2.occurrenceTime': 9,
    'Bell.2.loudness': 2,
  };
  for (const [name, value] of Object.entries(settings)) playback.form.set(name, value);
  expect(() => playback.form.set('Bell.2.occurrenceTime', 0)).toThrow('a whole number of at least 1');
  expect(() => playback.form.set('Bell.3.loudness', 1)).toThrow('no property of an initial event');
  expect(shown()).toEqual(Object.entries(settings).map((pair) => pair.join('=')));
  goTo(20);
  expect(playback.session.run.globals).toMatchObject({ sum: 4.5, rangAt: 0 });
  playback.reset();
  goTo(20);
  expect(playback.session.run.globals).toMatchObject({ sum: 4.5, rangAt: 18 });
});
