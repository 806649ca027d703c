// The reader and the XSD, with xmllint as the second opinion.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { diagnose } from '../../src/compiler/compile.ts';
import { shippedScenarios } from '../../src/node/files.ts';
import { describeUnless, findProgram } from '../support/programs.ts';
import { XI, filesOf, readXml } from '../support/xml.ts';

const XMLLINT = findProgram(['xmllint']);
const { constantFrom: oneOf } = fc;
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(''));
const some = (part, maxLength = 4) => fc.array(part, { maxLength }).map((all) => all.join(''));

const PLAIN = [
  'x',
  'é😀',
  ' ',
  '\t',
  '\n',
  '\r\n',
  "'",
  '>',
  ']',
  '/',
  '=',
  '&lt;',
  '&amp;',
  '&quot;',
  '&#10;',
  '&#x9;',
];
const value = some(oneOf(...PLAIN, '&e;', '&f;', '&#13;', '&#60;'));
const aside = oneOf('<!---->', '<!-- <a> & " -->', '<?p?>', "<?p it's?>", '<?p " > ? ?>', '\n');
// Left out: `&#38;#10;`, which libxml2 2.9 turns into a space in an attribute, against section 3.3.3 of XML.
const entity = (name, ...more) => joined(`<!ENTITY ${name} "`, some(oneOf(...PLAIN, ']>', '&#38;#60;', ...more)), '">');
const unused = oneOf('<!-- <!ENTITY e "no"> -->', "<?p it's ?>", '<!ELEMENT a (b|c)*>', '<!ENTITY % e "no">', '\n');
const prolog = joined(
  oneOf('', '<?xml version="1.0"?>'),
  some(aside, 2),
  '<!DOCTYPE a [',
  some(unused),
  entity('e', '&f;'),
  entity('f'),
  some(entity('e'), 1),
  ']>',
  some(aside, 2),
);
const attribute = (name) => some(joined(oneOf(' ', '\n\t'), name, oneOf('=', ' = '), '"', value, '"'), 1);
const element = fc.memo((depth) =>
  oneOf('a', 'b', 'constructor', 'größe').chain((name) => {
    const parts = [value, aside, joined('<![CDATA[', some(oneOf('<', '&e;', ']', '\n')), ']]>')];
    const content = some(fc.oneof(...parts, ...(depth > 1 ? [element(), element()] : [])), 5);
    return joined(
      `<${name}`,
      attribute('v'),
      attribute('a'),
      fc.oneof(oneOf('/>', ' />'), joined('>', content, `</${name} >`), joined('>', content, `</${name}>`)),
    );
  }),
);
const document = joined(prolog, element(3), some(aside, 2));
const damaged = fc
  .tuple(document, fc.nat(), oneOf('', '<', '>', '&', '"', "'", ']]>', '--', '%', '\x01'))
  .map(([text, at, mark]) => {
    const characters = [...text];
    return characters.with(at % characters.length, mark).join('');
  });

const include = fc.memo((depth) => {
  const target = oneOf(
    'href="p.xml"',
    'href="lib/p.xml"',
    'href="lib/q.xml"',
    'href="gone.xml"',
    'href="p.xml" xml:base="lib/"',
  );
  const pointer = oneOf('', '', 'x', 'y', 'none', 'element(/1/2)', 'element(/1/3)', 'element(x/1)').map(
    (each) => each && ` xpointer="${each}"`,
  );
  const fallback = joined(
    '<xi:fallback>',
    some(depth > 1 ? fc.oneof(oneOf('<f/>'), include()) : oneOf('<f/>'), 2),
    '</xi:fallback>',
  );
  return joined('<xi:include ', target, pointer, '>', fc.oneof(oneOf(''), fallback, fallback), '</xi:include>');
});
const PARTS = {
  'p.xml': '<p><p1 xml:id="x"><p11/></p1><p2/></p>',
  'lib/p.xml': '<l><l1/><l2 xml:id="y"/></l>',
  'lib/q.xml': `<q ${XI}><xi:include href="gone.xml"><xi:fallback><q1/><q2/></xi:fallback></xi:include><xi:include href="p.xml"/></q>`,
};

const shapeOf = ({ name, attributes, markup }) => ({
  name,
  attributes: Object.fromEntries([...attributes].map(([key, { text }]) => [key, text.value])),
  content: markup.filter((part) => part !== '').map((part) => (typeof part === 'string' ? part : shapeOf(part))),
});

/** Canonical XML has no DOCTYPE, entities or includes, and escapes whatever a parser would change. */
function shapeOfCanonical(xml) {
  const parser = new SaxesParser();
  const open = [{ content: [] }];
  parser.on('opentag', ({ name, attributes }) => {
    const own = Object.entries(attributes).filter(([key]) => !key.startsWith('xml'));
    const shape = { name, attributes: Object.fromEntries(own), content: [] };
    open.at(-1).content.push(shape);
    open.push(shape);
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', (text) => {
    const { content } = open.at(-1);
    if (open.length > 1) content.push(typeof content.at(-1) === 'string' ? content.pop() + text : text);
  });
  parser.write(xml).close();
  return open[0].content[0];
}

describeUnless(!XMLLINT && 'It needs xmllint.', 'as xmllint does', () => {
  let folder;
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'aorsim-'));
    for (const [name, text] of Object.entries(PARTS)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  function xmllint(xml, ...flags) {
    writeFileSync(join(folder, 'main.xml'), xml);
    return spawnSync(XMLLINT, ['--nonet', ...flags, 'main.xml'], { cwd: folder, encoding: 'utf8' });
  }

  /** Returns how many of the documents both read. */
  function compare(documents, count, ...flags) {
    return fc.sample(documents, { seed: 1, numRuns: count }).filter((xml) => {
      const { status, stdout, stderr } = xmllint(xml, '--c14n', ...flags);
      // libxml2 fails at an element() that finds nothing even where there is a fallback, against section 4.2 of XInclude.
      if (xml.includes('<xi:fallback>') && stderr.includes('evaluation failed: #element')) return false;
      const { root, diagnostics } = readXml(Buffer.from(xml), PARTS);
      if (!root && /not supported/.test(diagnostics[0].message)) return false;
      // An include that fails inside a fallback is left in place, with status 0.
      const isRead = status === 0 && !stdout.includes('<xi:include');
      expect([xml, root && shapeOf(root)]).toEqual([xml, isRead ? shapeOfCanonical(stdout) : null]);
      return root;
    }).length;
  }

  test('the reader gives the elements, attributes and text of random documents', () => {
    expect(compare(document, 200)).toBeGreaterThan(150);
  });

  test('the reader refuses a damaged document, or reads it alike', () => {
    expect(compare(damaged, 300)).toBeLessThan(150);
  });

  test('the reader resolves includes, pointers, fallbacks and bases', () => {
    const holder = joined('<b', oneOf('', ' xml:base="lib/"', ' xml:base="lib/../other.xml"'), '>', include(2), '</b>');
    expect(compare(joined(`<a ${XI}>`, holder, '</a>'), 150, '--xinclude')).toBeGreaterThan(75);
  });

  const SCHEMA = ['--noout', '--schema', resolve('schema/aorsl.xsd')];

  test.each(shippedScenarios())('the XSD accepts %s', (name) => {
    expect(xmllint(readFileSync(`scenarios/${name}/scenario.xml`), ...SCHEMA).stderr).toBe('main.xml validates\n');
  });

  test.each([
    ['<TwoDimensional xMax="9" yMax="9" physics="1"/>', true],
    ['<TwoDimensional xMax="9" yMax="9" physics=" False "/>', true],
    ['<TwoDimensional xMax="9" yMax="9" physics="yes"/>', false],
    ['<TwoDimensional xMax="9" yMax="9" border="Bounce"/>', true],
    ['<TwoDimensional xMax="9" yMax="9" border="bouncy"/>', false],
    ['<TwoDimensional xMax="9" yMax="9">\n</TwoDimensional>', true],
    ['<TwoDimensional xMax="9" yMax="9">9</TwoDimensional>', false],
    ['<TwoDimensional xMax="9" yMax="9" my:note="x" xml:lang="en" xml:space="preserve"/>', true],
    ['<TwoDimensional xMax="9" yMax="9" note="x"/>', false],
    ['<my:TwoDimensional xMax="9" yMax="9"/>', false],
    ['<xi:include href="space.xml"/>', true],
  ])('the XSD and aorsim agree on %s', (space, isValid) => {
    const content = `<SimulationScenario ${XI} xmlns:my="urn:mine"><SimulationParameters simulationSteps="1">
      </SimulationParameters><SimulationModel><SpaceModel>${space}</SpaceModel></SimulationModel></SimulationScenario>`;
    const files = filesOf({ 'space.xml': '<TwoDimensional xMax="9" yMax="9"/>' });
    const errors = diagnose({ content, fileName: 'main.xml', files }).filter(({ severity }) => severity === 'error');
    expect([xmllint(content, ...SCHEMA).status === 0, errors.length === 0]).toEqual([isValid, isValid]);
  });
});
