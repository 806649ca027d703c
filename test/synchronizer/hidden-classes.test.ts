// A loop over records of thousands of hidden classes is several times as slow as one over records that share theirs.
import { setFlagsFromString } from 'node:v8';
import { runInThisContext } from 'node:vm';
import { Synchronizer } from '../../src/synchronizer/synchronizer.ts';
import { partsOf } from '../support/mechanics.ts';
import { code, start } from '../support/scenario.ts';

setFlagsFromString('--allow-natives-syntax');
const haveSameClass = runInThisContext('(a, b) => %HaveSameMap(a, b)') as (a: object, b: object) => boolean;

const COUNT = 200;
/** V8 makes a new one when a field first holds a fraction. */
const MOST_CLASSES = 10;

const BUILD = `let last = null;
  for (let i = 0; i < ${COUNT}; i++) {
    const next = Sim.create('Body', { x: i, y: 50.5, radius: 0.1 + i / 1000, friction: i / ${COUNT} });
    if (last) for (const type of ['Pivot', 'Rod', 'Slider', 'Gear']) Sim.create(type, { a: next, b: last });
    if (last) Sim.create('Spring', { a: next, b: last, stiffness: i });
    last = next;
  }`;

/** All the records that can be reached from `root`, by their class and the names of their fields. */
function recordsByFields(root: object): Map<string, object[]> {
  const groups = new Map<string, object[]>();
  const reached = new Set<unknown>([root]);
  for (const value of reached) {
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) continue;
    const isCollection = Array.isArray(value) || value instanceof Set || value instanceof Map;
    for (const part of isCollection ? value : Object.values(value)) reached.add(part);
    if (isCollection) continue;
    const key = `${value.constructor?.name}: ${Object.keys(value).join(' ')}`;
    groups.set(key, [...(groups.get(key) ?? []), value]);
  }
  return groups;
}

function countClasses(records: readonly object[]): number {
  const samples: object[] = [];
  for (const record of records) if (!samples.some((sample) => haveSameClass(sample, record))) samples.push(record);
  return samples.length;
}

test.each(['new', 'restored'])(
  'the records of the bodies and connectors of a %s run share hidden classes',
  async (age) => {
    const writeBack = jest.spyOn(Synchronizer.prototype, 'fromP2ToAor');
    const initial = `<InitializationRule name="Build">${code(BUILD)}</InitializationRule>`;
    const { model, sim } = await start(partsOf({ initial }));
    sim.step();
    if (age === 'restored') model.restore(sim.snapshot()).step();
    const groups = [...recordsByFields(writeBack.mock.contexts.at(-1) as object)];
    writeBack.mockRestore();
    expect(groups.filter(([, records]) => records.length >= COUNT - 1).length).toBeGreaterThan(8);
    expect(groups.filter(([, records]) => countClasses(records) > MOST_CLASSES).map(([key]) => key)).toEqual([]);
  },
);
