// The files of a project, without a page.
import { posix } from 'node:path';
import fc from 'fast-check';
import { contentOf, editOfText } from '../../src/editor/files/content.ts';
import { projectsIn } from '../../src/editor/files/open.ts';
import { flawOfName, relativePath, resolvePath } from '../../src/editor/files/paths.ts';
import { placed } from '../../src/editor/files/places.ts';
import { looksLikeScenario } from '../../src/editor/project.ts';

const path = fc.array(fc.constantFrom('a', 'b', 'é c'), { maxLength: 3 }).map((parts) => [...parts, 'f.xml'].join('/'));

test('paths agree with those of Node', () => {
  fc.assert(
    fc.property(path, path, fc.constantFrom('', '../', './'), (to, from, start) => {
      const name = relativePath(to, from);
      expect(name).toBe(posix.relative(`/${posix.dirname(from)}`, `/${to}`));
      expect(resolvePath(name, from)).toBe(to);
      expect(resolvePath(start + to, from)).toBe(posix.join(posix.dirname(from), start + to));
    }),
    { seed: 1 },
  );
});

test.each(['', '.', 'a/', '/a', 'a/..', 'C:\\a', 'A.JS', './a.js', 'a.js/b', 'media'])(
  'a new file cannot be named "%s"',
  (name) => {
    expect(flawOfName(name, ['a.js', 'media/b.png'])).not.toBeNull();
  },
);

test.each([
  ['<?xml version="1.0"?>\n<!-- <A/> -->\n<!DOCTYPE a [<!ENTITY b "<c>">]>\n<a:SimulationScenario', true],
  ['oops <SimulationScenario>', true],
  ['<!-- <SimulationScenario> --><EntityTypes/>', false],
  ['<Library><SimulationScenario/></Library>', false],
  ['<SimulationScenarios/>', false],
])('%j is a scenario: %s', (text, is) => expect(looksLikeScenario(text)).toBe(is));

test("each scenario of a folder gets its own files and the common ones, and none of another's", () => {
  const scenario = '<SimulationScenario/>';
  const files = {
    'c/a/scenario.xml': scenario,
    'c/a/x.csv': 'x',
    'c/b/scenario.xml': scenario,
    'c/b/x.csv': 'y',
    'c/lib.js': '',
    'c/README.md': `See ${scenario}`,
  };
  const projects = projectsIn(new Map(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
  expect(projects.map(({ path, attachments }) => [path, Object.keys(attachments)])).toEqual([
    ['c/a/scenario.xml', ['c/a/x.csv', 'c/lib.js', 'c/README.md']],
    ['c/b/scenario.xml', ['c/b/x.csv', 'c/lib.js', 'c/README.md']],
  ]);
});

test('a loose file that could replace two replaces neither', () => {
  const project = { path: 'p/s.xml', text: '', attachments: { 'p/day/sky.png': '', 'p/night/sky.png': '' } };
  expect(() => placed({ 'sky.png': 'new' }, project)).toThrow('day/sky.png or night/sky.png');
  expect(placed({ 'night/sky.png': 'new', 'sun.png': 'new' }, project)).toEqual({
    'p/night/sky.png': 'new',
    'p/sun.png': 'new',
  });
});

test('a file in UTF-16 is edited as text, and one in an unknown encoding is left alone', () => {
  const content = contentOf(Buffer.from('\uFEFFname\r\nZoë', 'utf16le').toString('base64'));
  expect(content).toEqual({ kind: 'text', text: 'name\nZoë' });
  expect(Buffer.from(editOfText({ path: 's.xml' }, 'a.csv', content.text).files['a.csv'], 'base64').toString()).toBe(
    '\uFEFFname\nZoë',
  );
  expect(contentOf(Buffer.from('Zoë', 'latin1').toString('base64')).kind).toBe('other');
});
