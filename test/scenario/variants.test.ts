// Which of a snippet's variants runs.
import { always, events, problemOf, snippet } from '../support/parts.ts';
import { play, rule } from '../support/scenario.ts';

/** Each site is a statistic, given as pairs of a language and code. Java makes 3 of `7 / 2`. */
const sites = (...all) => ({
  statistics: all.map(
    (variants, index) =>
      `<Variable name="v${index}"><Source>${variants.map(([language, text]) => snippet('ValueExpr', text, language)).join('')}</Source></Variable>`,
  ),
});
const values = async (...all) => Object.values((await play(sites(...all))).statistics());
const [JAVA, SCRIPT] = [
  ['Java', '7 / 2'],
  ['JavaScript', '7 / 2'],
];

test('JavaScript is preferred if more than half of the sites have it, and Java fills the gaps', async () => {
  expect(await values([JAVA, SCRIPT], [SCRIPT], [JAVA])).toEqual([3.5, 3.5, 3]);
});

test('otherwise Java is preferred, and a placeholder beside it is not even parsed', async () => {
  expect(await values([['JavaScript', 'to do'], JAVA], [SCRIPT], [JAVA], [JAVA])).toEqual([3, 3.5, 3, 3]);
});

test('empty variants and PHP are passed over', async () => {
  expect(await values([['JavaScript', ' '], ['PHP', '$x'], JAVA], [SCRIPT], [SCRIPT])).toEqual([3, 3.5, 3.5]);
});

test('text for both languages runs as JavaScript, and of two such the last', async () => {
  expect(
    await values(
      [
        ['Java JavaScript', '1'],
        ['Java JavaScript', '1 === 1 ? 7 / 2 : 0;'],
      ],
      [JAVA],
      [JAVA],
    ),
  ).toEqual([3.5, 3, 3]);
});

test('a site with only PHP is refused', async () => {
  expect(await problemOf(sites([['PHP', '$x']]))).toMatchObject({
    severity: 'error',
    message: expect.stringContaining('PHP'),
  });
});

test('every receiver in the chosen language counts, and none in the other', async () => {
  const receivers = [
    ['1', 'Java'],
    ['2', 'JavaScript'],
    ['3', 'JavaScript'],
  ].map(([id, language]) => snippet('ReceiverIdRef', id, language));
  const run = await play({
    types: '<MessageType name="M"/><AgentType name="A"/>',
    rules: rule(
      null,
      always(events(`<InMessageEventExpr messageType="M" delay="0">${receivers.join('')}</InMessageEventExpr>`)),
    ),
    initial: '<Agents type="A" rangeStartID="1" rangeEndID="3"/>',
  });
  expect(run.events('InMessageEvent').map(({ receiver }) => receiver)).toEqual([2, 3]);
});
