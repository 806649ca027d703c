// The structures that keep large models cheap, each against the plain way to the same answer.
import fc from 'fast-check';
import { TimingWheel } from '../../src/aor/events/timing-wheel.ts';
import { translate } from '../../src/compiler/compile.ts';
import { FreeCells } from '../../src/spatial/free-cells.ts';
import { eachStep, faultOf, play, printedBy, scenario, start } from '../support/scenario.ts';

test.each([0, 65_000, 2 ** 24 - 300, 2 ** 32 - 300])(
  'events that are pending at step %d come in their steps',
  (from) => {
    const wheel = new TimingWheel();
    const steps = [1, 2, 255, 256, 257, 299, 300, 301, 511, 512, 536, 65_535, 65_536, 65_537, 69_999].map(
      (n) => from + n,
    );
    for (const $step of [...steps, Infinity]) wheel.add({ $step });
    const taken = [];
    for (let step = from + 1; step < from + 70_000; step++)
      for (const { $step } of wheel.take(step)) taken.push([step, $step]);
    expect(taken).toEqual(steps.map((step) => [step, step]));
    expect(wheel.all()).toEqual([{ $step: Infinity }]);
  },
);

test('the n-th free cell is the one that a pass over all finds', () => {
  const cases = [fc.array(fc.boolean(), { minLength: 1, maxLength: 300, size: 'max' }), fc.array(fc.nat())];
  const holds = (isFree, flips) => {
    const free = new FreeCells({ isFree: (index) => isFree[index] }, isFree.length);
    for (const index of flips.map((flip) => flip % isFree.length)) {
      isFree[index] = !isFree[index];
      free.change(index, isFree[index] ? 1 : -1);
    }
    const expected = [...isFree.keys()].filter((index) => isFree[index]);
    expect(Array.from({ length: free.count + 1 }, (_, rank) => free.at(rank))).toEqual([...expected, -1]);
  };
  fc.assert(fc.property(...cases, holds), { seed: 1, numRuns: 50 });
});

test('the last empty cell of a grid is found through moves, births and deaths', async () => {
  const printed = await printedBy({
    space: '<TwoDimensionalGrid xMax="40" yMax="40" gridCellMaxOccupancy="1"/>',
    types: '<PhysicalObjectType name="Ant"/>',
    initial: '<PhysicalObjects type="Ant" count="1599" hasRandomPosition="true"/>',
    rules: eachStep(`let [left, wrong] = [Space.randomEmptyCell(), 0];
      for (const ant of Sim.all().slice(0, 100)) {
        const cell = Space.randomEmptyCell();
        if (cell !== left) wrong++;
        left = Space.cell(ant.x, ant.y);
        if (ant.id % 2) ant.moveTo(cell.x, cell.y);
        else { Sim.destroy(ant); Sim.create('Ant', { x: cell.x, y: cell.y }); }
      }
      Sim.create('Ant', { x: left.x, y: left.y });
      console.log(wrong, Space.randomEmptyCell(), new Set(Sim.all().map((ant) => 100 * ant.x + ant.y)).size);`),
  });
  expect(printed).toEqual(['0 null 1600']);
});

describe('initial objects with constant values', () => {
  const world = (initial) => ({
    space: '<TwoDimensional xMax="10" yMax="10"/>',
    dataTypes:
      '<Enumeration name="Mood"><EnumerationLiteral>CALM</EnumerationLiteral><EnumerationLiteral>WILD</EnumerationLiteral></Enumeration>',
    types: `<PhysicalAgentType name="Ant"><Attribute name="age" type="Integer" maxValue="9"/><Attribute name="word" type="String"/>
      <Attribute name="fed" type="Boolean"/><EnumerationProperty name="mood" type="Mood"/><ReferenceProperty name="friend" type="Ant"/></PhysicalAgentType>`,
    // A few objects would be made by code.
    initial: [...initial, ...Array(20).fill('<PhysicalAgent type="Ant" x="9"/>')],
  });
  const ant = (attributes, slots = {}) =>
    `<PhysicalAgent type="Ant" ${attributes}>${Object.entries(slots)
      .map(([name, value]) => `<Slot property="${name}" value="${value}"/>`)
      .join('')}</PhysicalAgent>`;

  test('take no code of their own', () => {
    const linesFor = (count) =>
      translate({
        content: scenario(world(Array(count).fill(ant('x="1"', { age: 2 })))),
        fileName: 'a.xml',
      }).code.split('\n').length;
    expect(linesFor(500)).toBe(linesFor(50));
  });

  test('are what code makes, in the order written', async () => {
    const ants = (more) => [
      ant(`${more} id="7" name="a" radius="2" width="1" y="-0" color="red" perceptionDirection="0 1"`, {
        age: 12,
        mood: 'wild',
      }),
      ant('x="Random.uniform(9)"', { friend: 7 }),
      ant(`${more} hasRandomPosition="true"`, { word: '&quot;\\&lt;/script>\u2028$subjectiveSides', fed: 1, x: 3 }),
    ];
    // A variable for the object takes code.
    const [data, code] = [await start(world(ants(''))), await start(world(ants('objectVariable="it"')))];
    expect(data.sim.objects()).toEqual(code.sim.objects());
    expect(data.sim.summary().stateHash).toBe(code.sim.summary().stateHash);
    expect(data.object(7)).toMatchObject({ name: 'a', age: 9, mood: 'WILD' });
  });

  test('have their faults and warnings at their lines', async () => {
    const fault = await faultOf(world([ant('id="1"'), ant('id="2"'), ant('id="3"')]), { maxObjects: 2 });
    expect(fault).toMatchObject({ code: 'limit', source: ant('id="3"') });
    const twins = world([ant('id="1"'), ant('id="1" x="2"')]);
    const { warnings } = (await play(twins)).sim;
    expect(scenario(twins).split('\n')[warnings.find(({ code }) => code === 'not-created').line - 1]).toBe(
      ant('id="1" x="2"'),
    );
  });
});
