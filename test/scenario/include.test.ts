// XInclude.
import { diagnose, link, translate } from '../../src/compiler/compile.ts';
import { XI, filesOf, readXml } from '../support/xml.ts';

const include = (attributes, children = '') => `<xi:include ${XI} ${attributes}>${children}</xi:include>`;
const scenario = (model) =>
  `<SimulationScenario><SimulationParameters simulationSteps="1"/>\n${model}</SimulationScenario>`;
const model = (expr, more = '') =>
  `<SimulationModel ${more}>\n<Statistics><Variable name="v" expr="${expr}"/></Statistics></SimulationModel>`;

const source = (content, texts) => ({ content: scenario(content), fileName: 'main.xml', files: filesOf(texts) });

function valueOf(content, texts) {
  const sim = link(translate(source(content, texts))).createSimulation();
  sim.run();
  return sim.summary().statistics.v;
}

test('a whole file is included, and its own includes are found from its folder', () => {
  const texts = {
    'lib/model.xml': `<SimulationModel>${include('href="figures.xml"')}</SimulationModel>`,
    'lib/figures.xml': '<Statistics><Variable name="v" expr="1"/></Statistics>',
  };
  expect(valueOf(include('href="lib/model.xml"'), texts)).toBe(1);
});

test.each(['core', 'element(core)', 'element(/1/2)'])(
  'the pointer %s takes the model out of another scenario',
  (pointer) => {
    expect(
      valueOf(include(`href="other.xml" xpointer="${pointer}"`), {
        'other.xml': scenario(model('2', 'xml:id="core"')),
      }),
    ).toBe(2);
  },
);

test('a fallback stands in for a file that is missing', () => {
  expect(valueOf(include('href="gone.xml"', `<xi:fallback>${model('3')}</xi:fallback>`), {})).toBe(3);
});

test('a mistake in an included file is reported there', () => {
  expect(diagnose(source(include('href="model.xml"'), { 'model.xml': model('1 +') }))).toMatchObject([
    { file: 'model.xml', line: 2 },
  ]);
});

test.each([
  ['href="gone.xml"', 'main.xml', /no such file/],
  ['href="model.xml" xpointer="other"', 'main.xml', /no element "other"/],
  ['href="model.xml" parse="text"', 'main.xml', /Only XML/],
  ['href="https://example.invalid/model.xml"', 'main.xml', /Only local files/],
  ['href="model.xml" xml:base="https://example.invalid/"', 'main.xml', /Only local files/],
  ['href="model.xml#core"', 'main.xml', /has a "#"/],
  ['href="model.xml" xpointer="xpointer(/*)"', 'main.xml', /is not supported/],
  ['xpointer="core"', 'main.xml', /needs the attribute href/],
  ['href="a.xml"', 'b.xml', /main.xml > a.xml > b.xml > a.xml/],
])('the include %s is refused in %s', (attributes, file, message) => {
  const texts = { 'model.xml': model('1'), 'a.xml': include('href="b.xml"'), 'b.xml': include('href="a.xml"') };
  expect(diagnose(source(include(attributes), texts))).toMatchObject([
    { severity: 'error', file, message: expect.stringMatching(message) },
  ]);
});

const fallback = (children) => `<xi:fallback>${children}</xi:fallback>`;
const PARTS = {
  'b.xml': '<wrong/>',
  'lib/b.xml': '<b/>',
  'lib/two.xml': `<two>${include('href="gone.xml"', fallback('<c/><d/>'))}<e/>${include('href="named.xml"')}</two>`,
  'lib/named.xml': '<f xml:id="deep"/>',
  'lib/based.xml': `<based xml:base="../"><g xml:id="g">${include('href="lib/b.xml"')}</g></based>`,
};

test.each([
  ['xml:base on the include', include('xml:base="lib/" href="b.xml"'), 'b'],
  ['xml:base that names a file', `<c xml:base="lib/other.xml">${include('href="b.xml"')}</c>`, 'c b'],
  ['xml:base within xml:base', `<c xml:base="lib/deep/">${include('xml:base=".." href="b.xml"')}</c>`, 'c b'],
  ['xml:base above what a pointer takes', include('href="lib/based.xml" xpointer="g"'), 'g b'],
  ['a fallback for a pointer that finds nothing', include('href="b.xml" xpointer="no"', fallback('<c/>')), 'c'],
  [
    'a fallback that names the same file',
    include('href="lib/b.xml" xpointer="no"', fallback(include('href="lib/b.xml"'))),
    'b',
  ],
  ['a fallback for a path that leads nowhere', include('href="b.xml" xpointer="element(/1/3)"', fallback('<c/>')), 'c'],
  ['a path that counts included elements', include('href="lib/two.xml" xpointer="element(/1/2)"'), 'd'],
  ['an id that an inner include brings', include('href="lib/two.xml" xpointer="deep"'), 'f'],
])('%s', (_, content, expected) => {
  const names = [];
  readXml(`<a>${content}</a>`, PARTS).root.walk(({ name }) => names.push(name));
  expect(names.join(' ')).toBe(`a ${expected}`);
});

test('an include may be the root, or stand in documentation, and its elements know their file', () => {
  const { root } = readXml(include('href="p.xml"'), {
    'p.xml': `<p>A ${include('href="b.xml"')} C</p>`,
    'b.xml': '<b>B</b>',
  });
  expect([root.plainText(), root.at.file.name, root.children[0].at.file.name]).toEqual(['A B C', 'p.xml', 'b.xml']);
});

test('a file that the pointer cannot need is not read, and so is no part of the identity of checkpoints', () => {
  const texts = { 'b.xml': `<b>${include('href="c.xml"')}<d xml:id="d"/></b>`, 'c.xml': '<c/>' };
  for (const pointer of ['d', 'element(/1/2)'])
    expect(readXml(`<a>${include(`href="b.xml" xpointer="${pointer}"`)}</a>`, texts).files).toEqual([
      'main.xml',
      'b.xml',
    ]);
});

test.each([
  [include('href="b.xml"', fallback('') + fallback('')), 'error', /one <xi:fallback>/],
  [include('href="gone.xml"', fallback('1 + 1')), 'error', /Text in <xi:fallback>/],
  [fallback(''), 'error', /belongs in an <xi:include>/],
  [include('href="b.xml" xpoiner="x"'), 'warning', /no attribute xpoiner/],
  [include('href="b.xml"', '<Slot/>'), 'warning', /<Slot> has no effect/],
])('%s gets its %s', (content, severity, message) => {
  expect(readXml(`<a>\n${content}</a>`, PARTS).diagnostics).toMatchObject([
    { severity, line: 2, message: expect.stringMatching(message) },
  ]);
});
