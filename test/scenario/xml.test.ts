// XML 1.0: values, positions, refusals and encodings.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { diagnose } from '../../src/compiler/compile.ts';
import { Report } from '../../src/diagnostics/report.ts';
import { projectsIn } from '../../src/editor/files/open.ts';
import { collectionIn } from '../../src/node/collection.ts';
import { walk } from '../../src/scenario/element.ts';
import { readScenario } from '../../src/scenario/read.ts';
import { readXml } from '../support/xml.ts';

const doctype = (subset) => `<!DOCTYPE a [${subset}]>`;
const placeOf = ({ file, offset }) => Object.values(file.lineAndColumn(offset));
const scenario = (root = '', model = '', rest = '') =>
  `<SimulationScenario ${root}><SimulationParameters simulationSteps="1"/>\n<SimulationModel>${model}</SimulationModel>${rest}</SimulationScenario>`;
const problemsOf = (content) => diagnose({ content, fileName: 'main.xml' });

test.each([
  ['an entity in a comment', doctype('<!-- <!ENTITY g "1.62"> --><!ENTITY g "9.81">'), '&g;', '9.81', '9.81'],
  ['an entity in an instruction', doctype('<?old <!ENTITY g "1"> ?><!ENTITY g "2">'), '&g;', '2', '2'],
  ['an entity in a parameter entity', doctype(`<!ENTITY % g "<!ENTITY g '1'>"><!ENTITY g "2">`), '&g;', '2', '2'],
  ['the first of two declarations', doctype('<!ENTITY g "1"><!ENTITY g "2">'), '&g;', '1', '1'],
  [']> in an entity', doctype('<!ENTITY g "v[0]>1">'), '&g;', 'v[0]>1', 'v[0]>1'],
  ['an inner entity', doctype('<!ENTITY g "&größe;&lt;"><!ENTITY größe "1">'), '&g;', '1<', '1<'],
  ['a reference that an entity makes', doctype('<!ENTITY g "&#38;#60;">'), '&g;', '<', '<'],
  ['white space in an entity', doctype('<!ENTITY g "a&#10;b&#38;#10;">'), '&g;', 'a b\n', 'a\nb\n'],
  ['declarations with no effect', doctype('<!ELEMENT a ANY><!ATTLIST a v CDATA #IMPLIED>'), '1', '1', '1'],
  ['line breaks and tabs', '', 'a\r\n\tb', 'a  b', 'a\n\tb'],
  ['references to line breaks and tabs', '', '&#10;&#9;&#13;', '\n\t\r', '\n\t\r'],
])('%s means what XML says, in an attribute and in text', (_, prolog, written, attribute, text) => {
  const { root, diagnostics } = readXml(`${prolog}<a v="${written}">${written}</a>`);
  expect([diagnostics, root.get('v'), root.text.value]).toEqual([[], attribute, text]);
});

test('quotes in processing instructions hide no element', () => {
  const { root } = readXml(`<?a it's?><a><?b it's?><b/><?c it's "?><c/></a><?d '?>`);
  expect(root.children.map(({ name }) => name)).toEqual(['b', 'c']);
});

test('the names that JavaScript reserves are names like any other', () => {
  const { root } = readXml('<constructor __proto__="1" constructor="2"><toString/><__proto__ /></constructor>');
  expect([root.name, ...root.attributes.keys(), ...root.children.map(({ name }) => name)]).toEqual(
    'constructor __proto__ constructor toString __proto__'.split(' '),
  );
});

test.each([
  [doctype('<!ENTITY g "<b/>">'), '<a>&g;</a>', /&g; holds markup/],
  [doctype('<!ENTITY g "&#60;">'), '<a v="&g;"/>', /&g; holds markup/],
  [doctype('<!ENTITY g "&h;">'), '<a>&g;</a>', /&h;, in &g;, is not declared/],
  [doctype('<!ENTITY g "&#38;">'), '<a>&g;</a>', /bare "&", in &g;/],
  [doctype('<!ENTITY g "&h;"><!ENTITY h "&g;">'), '<a>&g;</a>', /refers to itself/],
  [doctype('<!ENTITY g SYSTEM "g.xml">'), '<a>&g;</a>', /&g; is external/],
  [doctype('<!ENTITY g "1 < 2">'), '<a><b></a>', /<b> of line 2 is not closed/],
  ['<a><!-- & -->', '&nbsp;</a>', /&nbsp; is not declared/],
  ['<a><![CDATA[&]]>', 'a && b\n;</a>', /bare "&"/],
  ['<a>', '1 < 2</a>', /bare "<"/],
  ['<a>', '<b v=“1”/></a>', /typographic quotes/],
  ['<a>', '<b v="1" <c/></a>', /no end/],
  ['<a>', '<?p?x?></a>', /space must follow/],
  ['<a>', '<my:b/></a>', /unbound namespace prefix: "my"/],
  ['<a>', '<b \uFEFFv="1"/></a>', /invisible/],
  ['<!DOCTYPE a [', '<!ATTLIST a v CDATA "1">]><a/>', /ATTLIST defaults/],
  ['<!DOCTYPE a [', '<!ATTLIST a v NMTOKENS #IMPLIED>]><a/>', /ATTLIST defaults and types/],
  ['<!DOCTYPE a [<!ENTITY % p "">', '%p;]><a/>', /Parameter entities/],
  ['<!DOCTYPE a [', '<!ENTITY g "5%">]><a/>', /bare "%"/],
  ['<!DOCTYPE a [', '<!ENTITY g "&#0;">]><a/>', /&#0; is no character/],
  ['<!DOCTYPE a [', '<!ENTITY g 1>]><a/>', /not well-formed/],
  ['<?xml version="1.0"', 'encoding="IBM850"?><a/>', /IBM850 is not supported/],
  ['<?xml version="1.0" encoding="us-ascii"?>', '<a>é</a>', /not us-ascii/],
])('after %s, the line %s is refused by name', (first, second, message) => {
  expect(readXml(`${first}\n${second}`).diagnostics).toMatchObject([
    { severity: 'error', line: 2, message: expect.stringMatching(message) },
  ]);
});

test.each([
  ['\n<!DOCTYPE a SYSTEM "a.dtd"><a/>', /external DTD is not read/],
  ['<a expr="\n1 // one\n + 2" url="http://a\nb" v="1 // one\n"/>', /comment runs to the end/],
])('%j gets a warning', (xml, message) => {
  expect(readXml(xml).diagnostics).toMatchObject([
    { severity: 'warning', line: 2, message: expect.stringMatching(message) },
  ]);
});

test('the limit on entities holds for a scenario and its includes together', () => {
  const part = `${doctype(`<!ENTITY g "${'x'.repeat(1000)}">`)}<b>${'&g;'.repeat(600)}</b>`;
  const problems = (count) => readXml(`<a>${'<xi:include href="b"/>'.repeat(count)}</a>`, { b: part }).diagnostics;
  expect([problems(1), problems(2)]).toMatchObject([[], [{ code: 'limit' }]]);
});

test('elements, attributes and code know their line and column', () => {
  const lines = [
    `${doctype('<!ENTITY long "a text that is longer than its line: #">')}<?p '?>`,
    `<a  a = 'v' v="&lt;`,
    `\tX"><!-- c --><?p '?>&amp;Y<b/><![CDATA[`,
    ' Z]]>&long;',
    'W</a>',
  ];
  const { root } = readXml(lines.join('\r\n'));
  const find = (text, letter) => placeOf(text.positionOf(text.value.indexOf(letter)));
  expect([root, ...root.attributes.values(), ...root.children].map(({ at }) => placeOf(at))).toEqual([
    [2, 1],
    [2, 5],
    [2, 13],
    [3, 28],
  ]);
  expect(find(root.attributes.get('v').text, 'X')).toEqual([3, 2]);
  expect([...'YZ#W'].map((letter) => find(root.text, letter))).toEqual([
    [3, 27],
    [4, 2],
    [4, 11],
    [5, 1],
  ]);
});

describe('namespaces', () => {
  test("other programs' attributes and XML's own may stand anywhere", () => {
    const extras = 'xmlns:my="urn:mine" my:note="x" xml:lang="en" xml:space="preserve" xml:base="a/"';
    expect(problemsOf(scenario(extras, `<Statistics ${extras} xml:id="s"/>`))).toEqual([]);
  });

  test.each([
    ['<Statistics xmlns:a="http://aor-simulation.org" a:name="x"/>', /no attribute a:name/],
    ['<Statistics xml:lnag="en"/>', /no attribute xml:lnag/],
    ['<my:Statistics xmlns:my="urn:mine"/>', /namespace urn:mine/],
  ])('%s is refused', (model, message) => {
    expect(problemsOf(scenario('', model))).toMatchObject([{ line: 2, message: expect.stringMatching(message) }]);
  });

  test('a text has the language of the nearest element that states one', () => {
    const label = '<Label><Text>Zahl</Text><Text xml:lang="fr">Nombre</Text></Label>';
    const ui = `<UserInterface><StatisticsUI><StatisticsVariableUI variable="v">${label}</StatisticsVariableUI></StatisticsUI></UserInterface>`;
    const xml = scenario('xml:lang="de"', '<Statistics><Variable name="v" expr="1"/></Statistics>', ui);
    const languages = [];
    walk(readScenario(xml, 'main.xml', new Report()).root, ({ attributes }) => languages.push(attributes['xml:lang']));
    expect(languages.filter(Boolean)).toEqual(['de', 'fr']);
  });
});

describe('bytes', () => {
  const declared = (encoding, text) => `<?xml version="1.0" encoding="${encoding}"?>\n<a>${text}</a>`;
  const latin1 = (text) => Buffer.from(text, 'latin1');

  test.each([
    ['UTF-8 by default', Buffer.from('<a>é€</a>'), 'é€'],
    ['a byte order mark', Buffer.from('\uFEFF<a>é€</a>', 'utf16le').swap16(), 'é€'],
    ['a byte order mark before the declaration', Buffer.from(`\uFEFF${declared('ISO-8859-1', 'é')}`), 'é'],
    ['a declaration in UTF-16', Buffer.from(declared('UTF-16', 'é€'), 'utf16le'), 'é€'],
    ['Windows-1252', latin1(declared('windows-1252', '\xe9\x80')), 'é€'],
    ['Shift_JIS', latin1(declared('Shift_JIS', '\x93\xfa')), '日'],
    ['a declaration after white space', latin1(`\r\n ${declared('ISO-8859-1', 'é')}`), 'é'],
    ['a declaration, though they would fit UTF-8', latin1(declared('ISO-8859-1', 'Ã©')), 'Ã©'],
    ["UTF-8, whatever HTML's meta says", Buffer.from('<a><meta charset="latin1"/>é</a>'), 'é'],
  ])('are read by %s', (_, bytes, text) => {
    expect(readXml(bytes).root.text.value).toBe(text);
  });

  test.each([
    [/not UTF-8/, latin1(declared('UTF-8', 'é')), 2, 4],
    [/not UTF-8/, latin1('<a>\r\né</a>'), 2, 1],
    [/not Shift_JIS/, latin1(declared('Shift_JIS', '\x93')), 2, 4],
    [/not UTF-16LE/, Buffer.from('\uFEFF<a>\ud800</a>', 'utf16le'), 1, 4],
    [/no byte order mark/, Buffer.from('<a/>', 'utf16le'), 1, 1],
    [/is a checkpoint/, latin1('\x89aorsim\n\x01'), 1, 1],
  ])('get the error %s at their place', (message, bytes, line, column) => {
    expect(readXml(bytes).diagnostics).toMatchObject([{ line, column, message: expect.stringMatching(message) }]);
  });

  test('that do not fit are named in an included file, and by the editor', () => {
    const { diagnostics } = readXml('<a><xi:include href="b"/></a>', { b: latin1('<b>\né</b>') });
    expect(diagnostics).toMatchObject([{ file: 'b', line: 2, code: 'encoding' }]);
    expect(() => projectsIn(new Map([['mine.xml', latin1(scenario('', 'é'))]]))).toThrow(
      /mine.xml, line 2: .* not UTF-8/,
    );
  });

  test('that do not fit are named in the gallery', () => {
    const folder = mkdtempSync(join(tmpdir(), 'aorsim-'));
    writeFileSync(join(folder, 'mine.xml'), latin1(scenario('', 'é')));
    const listings = collectionIn(folder);
    rmSync(folder, { recursive: true });
    expect(listings).toMatchObject([{ path: 'mine.xml', description: expect.stringMatching(/line 2: .* not UTF-8/) }]);
  });
});
