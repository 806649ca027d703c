// Property maps, the choice of a view, and text.
import type { ObjectView, PropertyMap } from '../../src/scenario/user-interface/types.ts';
import { applyMaps, evaluate } from '../../src/view/maps.ts';
import { chooseView } from '../../src/view/objects/view-choice.ts';
import { formatNumber, translate } from '../../src/view/texts.ts';

function map(mapType: PropertyMap['mapType'], a: PropertyMap['a'], v: PropertyMap['v'], target = 'fill'): PropertyMap {
  return { mapType, a, v, target, property: 'level' };
}

describe('a map', () => {
  test('by polynomial counts a missing coefficient as 0', () => {
    expect(evaluate(map('polynomial', ['1', null, '3'], []), 2)).toBe(13);
  });

  test('by cases gives a threshold to the case above it', () => {
    const steps = map('caseWise', ['0', '10'], ['low', 'middle', 'high']);
    expect([-1, 0, 9.9, 10].map((x) => evaluate(steps, x))).toEqual(['low', 'middle', 'middle', 'high']);
  });

  test('by equality reads what is written as the type of the value', () => {
    const equal = map('equalityCaseWise', ['1.0', 'false', 'idle'], ['one', 'no', 'rest']);
    expect([1, false, 'idle', '1', 2].map((x) => evaluate(equal, x))).toEqual(['one', 'no', 'rest', null, null]);
  });

  test('of an enumeration goes by name where it has names, else by position', () => {
    const literals = ['RED', 'GREEN'];
    expect(evaluate(map('enumerationMap', ['Light.GREEN', 'RED'], ['go', 'stop']), 'GREEN', literals)).toBe('go');
    expect(evaluate(map('enumerationMap', [], ['stop', 'go']), 'GREEN', literals)).toBe('go');
  });

  const subject = { $type: { name: 'Tank', properties: [{ name: 'level', type: 'Float' }] }, level: 3 };

  test('with nothing to say leaves what an earlier one has set', () => {
    const look = {};
    applyMaps(
      [map('equalityCaseWise', ['3'], ['#111111']), map('equalityCaseWise', ['4'], ['#222222'])],
      subject,
      look,
    );
    expect(look).toEqual({ fill: '#111111' });
  });

  test('to one channel keeps the others, and stops at 255', () => {
    const look = { fill: '#102030' };
    applyMaps([map('polynomial', ['0', '100'], [], 'fillG')], subject, look);
    expect(look.fill).toBe('#10ff30');
  });
});

test('an object gets the view for its id, else the last one for its nearest type', () => {
  const view = (subjects: Partial<ObjectView>): ObjectView => ({
    isPhysical: true,
    cases: [],
    attached: [],
    displayID: false,
    displayName: false,
    ...subjects,
  });
  const views = [view({ ids: [5, 7] }), view({ type: 'Fox' }), view({ type: 'Fox' }), view({ type: 'Animal' })];
  const choice = ($id: number, ...lineage: string[]): number =>
    views.indexOf(chooseView(views, { $id, $type: { lineage, isPhysical: true } })!);
  expect([choice(7, 'Fox'), choice(8, 'Fox', 'Animal'), choice(8, 'Hen', 'Animal'), choice(8, 'Rock')]).toEqual([
    0, 2, 3, -1,
  ]);
});

test("text is in the reader's language, else in none, else in English, else in any", () => {
  expect(translate({ en: 'desk', de: 'Schalter' }, 'de-AT')).toBe('Schalter');
  expect(translate({ en: 'desk', '': 'counter' }, 'fr')).toBe('counter');
  expect(translate({ de: 'Schalter', en: 'desk' }, 'fr')).toBe('desk');
  expect(translate({ de: 'Schalter' }, 'fr')).toBe('Schalter');
});

test('a number is shortened, but keeps every digit before its point', () => {
  expect([0.1 + 0.2, -0, 123456.7, 2 / 3, 1e-7].map(formatNumber)).toEqual(['0.3', '0', '123457', '0.6667', '1.00e-7']);
});
