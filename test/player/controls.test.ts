// When a control acts, and the rows of the initial state.
import { compile } from '../../src/index.ts';
import { userInterfaceOf } from '../../src/view/user-interface.ts';
import { eachStep, play, scenario, start } from '../support/scenario.ts';

const globals = '<GlobalVariable name="n" dataType="Integer" initialValue="2"/>';
const types = (more = '') => `<ObjectType name="Box"><Attribute name="size" type="Float" ${more}/></ObjectType>`;
const initial = '<Objects type="Box" count="Global.n"/>';

test.each([
  ['start', 'the initial state', { types: types(), initial }],
  ['start', 'that and a statistic', { types: types(), initial, statistics: '<Variable name="s" expr="Global.n"/>' }],
  ['start', 'a type that no rule makes', { types: types('initialValue="Global.n"'), initial: '<Object type="Box"/>' }],
  ['steps', 'a rule', { rules: eachStep('Sim.log(Global.n)') }],
  ['steps', 'only a statistic', { statistics: '<Variable name="s" expr="Global.n"/>' }],
  ['both', 'the initial state and a rule', { types: types(), initial, rules: eachStep('Sim.log(Global.n)') }],
  [
    'both',
    'a rule under another name',
    { types: types(), initial, rules: eachStep('const all = Global; Sim.log(all.n)') },
  ],
  [
    'both',
    'a type that a rule makes',
    { types: types('initialValue="Global.n"'), initial, rules: eachStep("Sim.create('Box')") },
  ],
])('a global acts at "%s" if it is read by %s', async (timing, _, parts) => {
  const { definition } = await compile(scenario({ globals, ...parts }));
  expect(userInterfaceOf(definition).declared.variables).toMatchObject([{ name: 'n', timing }]);
});

describe('rows of the initial state', () => {
  const parts = {
    steps: 9,
    types: `${types()}<ExogenousEventType name="Bell"><Attribute name="pitch" type="Integer"/></ExogenousEventType>`,
    initial: [
      ...[1, 2].map((id) => `<Object type="Box" id="${id}"><Slot property="size" value="${10 * id}"/></Object>`),
      ...[1, 2].map(
        (n) =>
          `<ExogenousEvent type="Bell" occurrenceTime="${2 * n}"><Slot property="pitch" value="${n}"/></ExogenousEvent>`,
      ),
    ],
  };

  test('are added as copies of the last, take settings, and are deleted', async () => {
    const set = { 'add.3': 'Box', 'add.4': 'Box', '4.size': 7, 'delete.1': true };
    const { sim } = await start(parts, { set });
    expect(sim.objects().map(({ id, size }) => [id, size])).toEqual([
      [2, 20],
      [3, 20],
      [4, 7],
    ]);
  });

  test('may be events, which keep their numbers', async () => {
    const set = {
      'delete.Bell.1': true,
      'Bell.2.pitch': 5,
      'add.Bell.3': 'Bell',
      'Bell.3.occurrenceTime': 8,
      'Bell.3.pitch': 6,
    };
    expect((await play(parts, { set })).events('Bell').map(({ step, pitch }) => [step, pitch])).toEqual([
      [4, 5],
      [8, 6],
    ]);
  });

  test.each([
    [{ 'add.2': 'Box' }, /free id/],
    [{ 'add.3': 'Bax' }, /no object type Bax/],
    [{ 'delete.9': true }, /no row 9/],
    [{ 'add.Bell.2': 'Bell' }, /is taken/],
  ])('refuse %j', (set, message) => expect(start(parts, { set })).rejects.toThrow(message));
});
