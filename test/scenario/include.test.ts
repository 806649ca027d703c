// XInclude.
import { posix } from 'node:path';
import { diagnose, link, translate } from '../../src/compiler/compile.ts';

const XI = 'xmlns:xi="http://www.w3.org/2001/XInclude"';
const include = (attributes, children = '') => `<xi:include ${XI} ${attributes}>${children}</xi:include>`;
const scenario = (model) =>
  `<SimulationScenario><SimulationParameters simulationSteps="1"/>\n${model}</SimulationScenario>`;
const model = (expr, more = '') =>
  `<SimulationModel ${more}>\n<Statistics><Variable name="v" expr="${expr}"/></Statistics></SimulationModel>`;

function source(content, texts) {
  const read = (name) => {
    if (!(name in texts)) throw new Error('there is no such file');
    return new TextEncoder().encode(texts[name]);
  };
  return {
    content: scenario(content),
    fileName: 'main.xml',
    files: { resolve: (href, from) => posix.join(posix.dirname(from), href), read },
  };
}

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
  ['href="a.xml"', 'b.xml', /main.xml > a.xml > b.xml > a.xml/],
])('the include %s is refused in %s', (attributes, file, message) => {
  const texts = { 'model.xml': model('1'), 'a.xml': include('href="b.xml"'), 'b.xml': include('href="a.xml"') };
  expect(diagnose(source(include(attributes), texts))).toMatchObject([
    { severity: 'error', file, message: expect.stringMatching(message) },
  ]);
});
