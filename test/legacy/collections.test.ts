// The collections of AORSL 0.8.
import { always, log, updates } from '../support/parts.ts';
import { play, rule } from '../support/scenario.ts';

const TAKE = '<RemoveObjectFromCollection collectionName="line" itemObjectVariable="item"/>';
const run = (type, statements, steps = 1) =>
  play({
    steps,
    model: `<Collections><Collection id="1" name="line" itemType="Job" type="${type}"/></Collections>`,
    types: '<ObjectType name="Job"/>',
    initial: '<Objects type="Job" rangeStartID="1" rangeEndID="3" addToCollection="line"/>',
    rules: rule(
      null,
      `<FOR objectVariable="line" objectType="Collection" objectIdRef="1"/>${always(updates(...statements))}`,
    ),
  });

test.each([
  ['FIFO_QUEUE', ['1', '2', '3']],
  ['List', ['1', '2', '3']],
  ['LIFO_QUEUE', ['3', '2', '1']],
])('a %s shows and gives up its items in the order %j, and then null', async (type, ids) => {
  const { printed } = await run(type, [log('line.getItem()?.id'), TAKE, log('item?.id')], 4);
  expect(printed).toEqual([...ids, 'undefined'].flatMap((id) => [id, id]));
});

test('a set gives up each item once, and cannot show the next', async () => {
  const { printed } = await run('SET', [TAKE, log('item.id, line.getItem()')], 3);
  expect(printed.sort()).toEqual(['1 null', '2 null', '3 null']);
});

test('adding appends, and allows an item twice', async () => {
  const add = (how) => `<AddObjectToCollection ${how} itemObjectVariable="item"/>`;
  const { printed } = await run('List', [
    TAKE,
    add('collectionID="1"'),
    add('collectionObjectVariable="line"'),
    log('line.size(), line.getItem(3).id'),
  ]);
  expect(printed).toEqual(['4 1']);
});

test('a destroyed object stays in it unless it is told to leave, and a removed one is destroyed last', async () => {
  const destructions = [
    '<DestroyObject objectIdRef="3"/>',
    '<DestroyObject objectIdRef="2" removeFromCollection="line"/>',
    '<RemoveObjectFromCollection collectionName="line" destroyObject="true"/>',
  ];
  const { printed, sim } = await run('FIFO_QUEUE', [...destructions, log('line.size(), Sim.count("Job")')]);
  expect([printed, sim.objects()]).toEqual([['1 1'], []]);
});
