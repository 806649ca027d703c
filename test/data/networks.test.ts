// Networks against plain models of them, and their pictures.
import { createCanvas } from '@napi-rs/canvas';
import fc from 'fast-check';
import { runOf } from '../../src/aor/simulation.ts';
import { compileFile } from '../../src/index.ts';
import { Random, seededGenerator } from '../../src/math/random.ts';
import { Camera } from '../../src/view/camera.ts';
import { Scene } from '../../src/view/scene.ts';
import { LIGHT } from '../../src/view/theme.ts';
import { loggedBy, modelWith, problemsWith } from '../support/files.ts';
import { hex } from '../support/pictures.ts';
import { eachStep } from '../support/scenario.ts';

const network = (attributes, count, code = '', more = {}) => ({
  model: `<Network name="net" of="Person" ${attributes}/>${attributes.includes('from') ? '<Table name="t" file="t.csv"/>' : ''}`,
  types: `<ObjectType name="Person"><Attribute name="team" type="Integer"/>
    <Attribute name="color" type="String" initialValue="red"/></ObjectType><ObjectType name="Dog"/>`,
  rules: eachStep(`const all = Sim.all('Person'), net = Network.net; ${code}`),
  initial: `<Objects type="Person" rangeStartID="1" rangeEndID="${count}"><Slot property="team" expr="i % 3"/></Objects>`,
  ...more,
});
const LISTS = 'Sim.log([net.size, all.map((p) => net.neighbors(p))])';
const listsOf = (attributes, count, files) => loggedBy(modelWith(network(attributes, count, LISTS), files))[0];

describe.each(['random', 'smallWorld', 'scaleFree'])('the model %s', (model) => {
  test.each([
    [60, 4, false],
    [60, 3, false],
    [61, 2.5, false],
    [10, 9, false],
    [11, 10, false],
    [60, 3, true],
    [9, 4, true],
  ])('links %i objects at the mean degree %d, with no loop or repeat (directed: %s)', (count, degree, directed) => {
    const [size, lists] = listsOf(`model="${model}" degree="${degree}" directed="${directed}"`, count);
    expect(size).toBe(Math.round((count * degree) / (directed ? 1 : 2)));
    expect(lists.flat()).toHaveLength(directed ? size : 2 * size);
    lists.forEach((list, i) => expect(new Set([...list, i + 1]).size).toBe(list.length + 1));
  });
});

test('a ring links each to its nearest, and groups link equals', () => {
  expect(listsOf('model="smallWorld" degree="4" rewire="0"', 9)[1][0].toSorted()).toEqual([2, 3, 8, 9]);
  expect(listsOf('groupBy="team"', 7)).toEqual([5, [[4, 7], [5], [6], [1, 7], [2], [3], [1, 4]]]);
});

test('a table gives links in its order, with their weights, before the initialisation rules', () => {
  const parts = network(
    'from="t" directed="true"',
    3,
    'Sim.log([net.weight(all[0], all[2]), net.weight(all[0], all[1]), net.weight(all[1], all[0])])',
  );
  parts.initial +=
    '<InitializationRule name="R"><Code>Sim.log(Network.net.neighbors(Sim.get(1)))</Code></InitializationRule>';
  expect(loggedBy(modelWith(parts, { 't.csv': 'A;B;Weight\n1;3;0,5\n1;2;\n' }))).toEqual([
    [3, 2],
    [0.5, 1, null],
  ]);
  expect(() => listsOf('from="t"', 3, { 't.csv': 'a,b\n1,2\n1,9\n' })).toThrow(/t.csv:3: The column b has 9/);
});

const TEAMS = [
  [1, 4, 7],
  [2, 5],
  [3, 6],
];
const teamLinks = (directed) =>
  TEAMS.flatMap((team) => team.flatMap((a) => team.flatMap((b) => (a < b || (directed && a > b) ? [[a, b, 1]] : []))));

test.each([
  [false, ''],
  [true, ''],
  [false, 'groupBy="team"'],
  [true, 'groupBy="team"'],
])('any edits agree with a list of links, also across checkpoints (directed: %s %s)', (directed, start) => {
  const model = modelWith(network(`directed="${directed}" ${start}`, 7));
  const id = fc.integer({ min: 1, max: 7 });
  const kinds = fc.constantFrom(...'link link link link link unlink destroy save'.split(' '));
  const holds = (edits) => {
    let [sim, links, alive] = [model.createSimulation(), start ? teamLinks(directed) : [], [1, 2, 3, 4, 5, 6, 7]];
    const [net, get] = [() => runOf(sim).shared.Network.net, (each) => runOf(sim).sim.get(each)];
    const find = (a, b) => links.find(([x, y]) => (x === a && y === b) || (!directed && x === b && y === a));
    for (const [kind, a, b, weight] of edits.filter(([, a, b]) => a !== b)) {
      if (!alive.includes(a) || !alive.includes(b)) continue;
      if (kind === 'save') sim = model.restore(sim.snapshot());
      else if (kind === 'destroy') runOf(sim).sim.destroy(get(a));
      else net()[kind](get(a), get(b), weight);
      if (kind === 'destroy')
        [links, alive] = [links.filter(([x, y]) => x !== a && y !== a), alive.filter((x) => x !== a)];
      if (kind === 'unlink') links = links.filter((link) => link !== find(a, b));
      if (kind === 'link') (find(a, b) ?? links[links.push([a, b]) - 1])[2] = weight;
    }
    const next = (a) => links.flatMap(([x, y]) => (x === a ? y : !directed && y === a ? x : []));
    expect(net().size).toBe(links.length);
    for (const a of alive) {
      expect(
        net()
          .neighbors(get(a))
          .map((each) => each.id),
      ).toEqual(next(a));
      const steps = new Map([[a, 0]]);
      for (const [x, length] of steps) for (const y of next(x)) if (!steps.has(y)) steps.set(y, length + 1);
      expect(alive.map((b) => [net().weight(get(a), get(b)), net().distance(get(a), get(b))])).toEqual(
        alive.map((b) => [find(a, b)?.[2] ?? null, steps.get(b) ?? Infinity]),
      );
    }
  };
  const edits = fc.array(fc.tuple(kinds, id, id, fc.constantFrom(1, 1, 2.5)), { minLength: 2, maxLength: 30 });
  fc.assert(fc.property(edits, holds), { seed: 1, numRuns: 60 });
});

test.each([
  ['model="random"', '', /needs degree/],
  ['model="random" degree="2" groupBy="team"', '', /either model or groupBy/],
  ['model="random" degree="2" rewire="0.1"', '', /rewire is for/],
  ['groupBy="taem"', '', /no property taem/],
  ['', 'Network.net.neighbours(all[0])', /no member neighbours/],
  ['', 'Network.net.unlink(all[0], all[1], 2)', /at most 2 arguments/],
])('<Network %s> with "%s" is refused', (attributes, code, expected) => {
  expect(problemsWith(network(attributes, 3, code))).toEqual([expect.stringMatching(expected)]);
});

test.each([
  ['model="random" degree="5"', 3, '', /degree must be from 0 to 2/],
  ['model="random" degree="6999"', 7000, '', /at most 20000000 links/],
  ['', 3, 'net.link(all[0], all[0])', /itself/],
  ['', 3, "net.link(all[0], Sim.create('Dog'))", /type Person, but got Dog/],
  ['', 3, 'Sim.destroy(all[1]); net.link(all[0], all[1])', /does not exist/],
])('<Network %s> of %i with "%s" fails', (attributes, count, code, expected) => {
  expect(() => loggedBy(modelWith(network(attributes, count, code)))).toThrow(expected);
});

test('picks and coins follow their chances', () => {
  const random = new Random(seededGenerator(1, 'run'));
  const shareOf = (draw) => Array.from({ length: 10_000 }, draw).filter(Boolean).length / 10_000;
  expect(shareOf(() => random.bernoulli(0.2))).toBeCloseTo(0.2, 1.5);
  expect(shareOf(() => random.pick('a b c d'.split(' ')) === 'd')).toBeCloseTo(0.25, 1.5);
  expect(shareOf(() => random.pick([0, 1, 2], [1, 0, 3]) === 2)).toBeCloseTo(0.75, 1.5);
  expect([random.pick([]), random.pick([], [])]).toEqual([null, null]);
  for (const wrong of [() => random.bernoulli(20), () => random.pick([1], [0]), () => random.pick([1, 2], [1])])
    expect(wrong).toThrow(RangeError);
});

test('the shipped epidemic reaches most of the town, and nobody without transmission', async () => {
  const model = await compileFile('epidemic');
  const recovered = (set) => {
    const sim = model.createSimulation({ seed: 1, set });
    sim.run();
    return sim.summary().statistics.recovered;
  };
  expect(recovered({})).toBeGreaterThan(250);
  expect(recovered({ transmission: 0 })).toBe(3);
});

describe('pictures', () => {
  function draw(parts) {
    const context = createCanvas(400, 400).getContext('2d');
    const spies = Object.fromEntries(['arc', 'lineTo', 'fillText'].map((name) => [name, jest.spyOn(context, name)]));
    const scene = new Scene(runOf(modelWith(parts).createSimulation()));
    const screen = { width: 400, height: 400, pixelRatio: 1 };
    scene.draw(context, { screen, camera: new Camera(), theme: LIGHT, language: 'en', flashSteps: 0 });
    const calls = (name) => spies[name].mock.calls;
    return { scene, calls, colorAt: (x, y) => hex(context.getImageData(x, y, 1, 1).data) };
  }

  test('without a space, each object is a node in its colour, and each link a line', () => {
    const { calls, scene } = draw(network('model="random" degree="4"', 30));
    expect([calls('arc').length, calls('lineTo').length]).toEqual([30, 60]);
    expect(scene.bodilessAt(...calls('arc')[4].slice(0, 2)).id).toBe(5);
    expect(draw(network('', 1)).colorAt(200, 200)).toBe('#ff0000');
  });

  test('in a space, a link runs between its bodies', () => {
    const parts = (attributes) =>
      network(attributes, 0, '', {
        space: '<TwoDimensional xMax="10" yMax="10"/>',
        types: '<PhysicalObjectType name="Person" radius="0.2"/>',
        initial: '<PhysicalObjects type="Person" count="2" x="1 + 8 * i" y="5"/>',
      });
    expect(draw(parts('groupBy="y"')).colorAt(200, 200)).not.toBe(draw(parts('')).colorAt(200, 200));
  });

  test.each([1000, 50_000])('a board of %i objects draws them all, or says how many it leaves out', (count) => {
    const { calls } = draw(network('', count, '', { model: '', rules: '' }));
    const leftOut = Number(/(\d+) are not drawn/.exec(calls('fillText').join())?.[1] ?? 0);
    expect([calls('arc').length + leftOut, leftOut > 0]).toEqual([count, count > 1000]);
  });
});
