import { readFileSync, readdirSync } from 'node:fs';
import fc from 'fast-check';
import { LANGUAGE } from '../../src/scenario/language/index.ts';
import { outcomeOf, tries } from '../support/outcome.ts';

const SHIPPED = readdirSync('scenarios').map((name) => [name, readFileSync(`scenarios/${name}/scenario.xml`, 'utf8')]);
const ODD_VALUES = [
  '',
  ' ',
  '0',
  '-1',
  '0.5',
  '1e308',
  'NaN',
  '1/0',
  'null',
  'undefined',
  '[]',
  '({})',
  'true',
  "'a'",
  '1 2',
  'é',
];
const ODD_NAMES = ['constructor', '__proto__', 'toString', 'class', 'Math', 'x', 'id', 'Agent', 'CollisionEvent'];
const ATTRIBUTE = / [\w:]+="[^"]*"/g;
const VALUE = /(?<==")[^"]*(?=")/g;
const ELEMENT = /<(\w[\w-]*)[^<>]*\/>|<(\w[\w-]*)[^<>]*>[^<]*<\/\2>/g;

/** Each is given a text and a source of choices. */
const MUTATIONS = {
  'an odd value': (text, pick) => replaced(text, pick, VALUE, () => pick([...ODD_VALUES, ...ODD_NAMES])),
  "another's value": (text, pick) => replaced(text, pick, VALUE, () => pick(text.match(VALUE))),
  'an attribute less': (text, pick) => replaced(text, pick, ATTRIBUTE, () => ''),
  'an attribute more': (text, pick) =>
    replaced(text, pick, /<\w+(?= )/g, (tag) => {
      const name = pick(['name', ...Object.keys(LANGUAGE[tag.slice(1)]?.attributes ?? {})]);
      return `${tag} ${name}="${pick([...ODD_VALUES, ...text.match(VALUE)])}"`;
    }),
  'an element less': (text, pick) => replaced(text, pick, ELEMENT, () => ''),
  'an element twice': (text, pick) => replaced(text, pick, ELEMENT, (element) => element + element),
  'an empty child': (text, pick) =>
    replaced(text, pick, /<\w[\w-]*( [^<>]*[^/])?>/g, (tag) => {
      const kind = pick(['Code', ...Object.keys(LANGUAGE[/[\w-]+/.exec(tag)[0]]?.children ?? {})]);
      return `${tag}<${kind.split('/')[0]}/>`;
    }),
  'a name changed throughout': (text, pick) =>
    text.replace(new RegExp(`\\b${pick(text.match(/(?<=(name|ariable)=")\w+/g))}\\b`, 'g'), pick(ODD_NAMES)),
  'a word changed': (text, pick) => replaced(text, pick, /\w+/g, () => pick(text.match(/\w+/g))),
  'a character less': (text, pick) => replaced(text, pick, /[^\w\s]/g, () => ''),
};

function replaced(text, pick, pattern, replacement) {
  const { 0: found, index } = pick([...text.matchAll(pattern)]);
  return text.slice(0, index) + replacement(found) + text.slice(index + found.length);
}

test.each(SHIPPED)('%s, changed at random, runs or is refused at a line', (_, original) => {
  const choices = fc.noBias(fc.infiniteStream(fc.nat()));
  const mutants = fc
    .tuple(fc.noBias(fc.constantFrom(...Object.values(MUTATIONS))), choices)
    .map(([mutate, stream]) => mutate(original, (items) => items[stream.next().value % items.length]));
  const check = (text) => {
    try {
      outcomeOf(text);
    } catch (error) {
      const changed = text.split('\n').filter((line) => !original.includes(line));
      throw new Error(`${error.stack}\nwith ${changed.join('\n')}`, { cause: error });
    }
  };
  // The whole text as a counterexample would hide the line that matters.
  fc.assert(
    fc.property(
      mutants.map((text) => () => text),
      (mutant) => check(mutant()),
    ),
    tries(20),
  );
});
