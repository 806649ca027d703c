// The limit on percepts in one step. Filling a table that far takes half a gigabyte, so the tests go round that.
import { Percepts } from '../../src/aor/agents/percepts.ts';
import { CoreState } from '../../src/engine/core-state.ts';
import { Overflow } from '../../src/math/int-list.ts';
import { doing, faultOf, play, reaction } from '../support/scenario.ts';

afterEach(() => jest.restoreAllMocks());

test('the table of each step refuses to grow past 100,000,000 percepts', () => {
  const percepts = new Percepts();
  // Two tables take turns.
  for (let step = 0; step < 2; step++) {
    percepts.beginStep();
    const { slots } = percepts.open([]);
    slots.length = 100_000_001;
    expect(slots.limit).toBe(100_000_000);
    expect(() => slots.reserve(1)).toThrow(Overflow);
  }
});

describe.each([
  ['a plane', '<TwoDimensional xMax="100" yMax="100" physics="true"/>', 'y="5"'],
  ['a grid', '<TwoDimensionalGrid xMax="100" yMax="100" autoKinematics="true"/>', 'y="5"'],
  ['a lane', '<OneDimensional xMax="100" autoKinematics="true"/>', ''],
])('on %s, with the limit lowered to 1,000,', (_, space, row) => {
  const crowd = (count) => ({
    space,
    types: `<PhysicalAgentType name="Owl" autoPerception="true" perceptionRadius="200">
      ${reaction('PhysicalObjectPerceptionEvent', doing('console.log(me.id)'))}
    </PhysicalAgentType>`,
    initial: `<PhysicalAgents type="Owl" count="${count}" x="2 + i" ${row}/>`,
  });

  beforeEach(() => {
    const { open } = Percepts.prototype;
    jest.spyOn(Percepts.prototype, 'open').mockImplementation(function (roster) {
      const table = open.call(this, roster);
      table.slots.limit = 1000;
      return table;
    });
    // On a plane the table is filled by the core, which is told the limit.
    const exportsOf = Object.getOwnPropertyDescriptor(CoreState.prototype, 'exports').get;
    jest.spyOn(CoreState.prototype, 'exports', 'get').mockImplementation(function () {
      const core = exportsOf.call(this);
      return {
        ...core,
        searchViews: (range, occlusion, skin, limit) => core.searchViews(range, occlusion, skin, limit / 100_000),
      };
    });
  });

  test('30 agents all see each other', async () => {
    expect((await play(crowd(30))).printed).toHaveLength(30 * 29);
  });

  test('90 agents end the run, at the line that makes them', async () => {
    expect(await faultOf(crowd(90))).toMatchObject({
      code: 'limit',
      message: expect.stringMatching(/^Of 90 bodies, so many overlap or see each other/),
      hint: expect.stringContaining('perceptionRadius'),
      source: expect.stringMatching(/^<PhysicalAgents /),
    });
  });
});
