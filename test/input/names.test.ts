import { readFileSync, readdirSync } from 'node:fs';
import { parse } from 'acorn';
import fc from 'fast-check';
import { translate } from '../../src/compiler/compile.ts';
import { ScenarioError } from '../../src/diagnostics/diagnostic.ts';
import { LANGUAGE } from '../../src/scenario/language/index.ts';
import { outcomeOf, tries } from '../support/outcome.ts';
import { FILE, play, scenario } from '../support/scenario.ts';

const NAMES =
  'constructor __proto__ prototype toString valueOf hasOwnProperty then class await arguments undefined Math Object Sim'.split(
    ' ',
  );
const PLAIN = {
  type: 'Thing',
  event: 'Tick',
  property: 'amount',
  global: 'total',
  variable: 'it',
  statistic: 'sum',
  method: 'twice',
};

/** Two things hold 3, which each of two ticks doubles and adds to a total: 2 * 6 + 2 * 12. */
const counting = ({ type, event, property, global, variable, statistic, method }) =>
  scenario({
    steps: 2,
    globals: `<GlobalVariable name="${global}" dataType="Integer" initialValue="0"/>`,
    statistics: `<Variable name="${statistic}" expr="Global.${global}"/>`,
    types: [
      `<ObjectType name="${type}"><Attribute name="${property}" type="Integer" initialValue="3"/>`,
      `<Function name="${method}" resultType="Integer"><Body>return 2 * this.${property};</Body></Function></ObjectType>`,
      `<ExogenousEventType name="${event}" periodicity="1"/>`,
    ],
    rules: `<EnvironmentRule name="Add"><WHEN eventType="${event}"/>
      <FOR-ObjectVariable variable="${variable}" objectType="${type}"/>
      <DO><Code>${variable}.${property} = ${variable}.${method}(); Global.${global} += ${variable}.${property};</Code></DO>
    </EnvironmentRule>`,
    initial: `<Objects type="${type}" count="2"/><ExogenousEvent type="${event}" occurrenceTime="1"/>`,
  });

test.each(Object.keys(PLAIN))("JavaScript's own names work as the %s, or are refused before the run", (role) => {
  const wrong = [PLAIN[role], ...NAMES].flatMap((name) => {
    const names = { ...PLAIN, [role]: name };
    const text = counting(names);
    const { summary, errors } = outcomeOf(text);
    if (errors) {
      const [{ line, step, message }] = errors;
      const isAtName = name !== PLAIN[role] && step === undefined && text.split('\n')[line - 1].includes(name);
      return isAtName ? [] : `${name}: ${message}`;
    }
    const found = JSON.stringify([summary.statistics, summary.counts, summary.events[names.event]]);
    return found === `[{"${names.statistic}":36},{"${names.type}":2},2]` ? [] : `${name}: ${found}`;
  });
  expect(wrong).toEqual([]);
});

describe('an attribute that is not code', () => {
  const ESCAPES = [
    '"+MARK+"',
    "'+MARK+'",
    '`${MARK}`',
    '\\"+MARK//',
    '*/MARK/*',
    '\nMARK\n',
    '\u2028MARK',
    ']);MARK;([',
    '1+MARK',
  ];
  const asXml = (text) => text.replace(/["<&\n]/g, (character) => `&#${character.charCodeAt(0)};`);
  const isCode = (tag, name) =>
    Object.entries(LANGUAGE).some(
      ([kind, { attributes }]) =>
        kind.split('/')[0] === tag && /expression/.test(`${attributes[name]?.type.name} ${attributes[name]?.doc}`),
    );

  /** One for each pair of a tag and an attribute that the shipped scenarios have. */
  const sites = new Map();
  for (const name of readdirSync('scenarios')) {
    const text = readFileSync(`scenarios/${name}/scenario.xml`, 'utf8');
    for (const { 0: whole, 1: attribute, 2: value, index } of text.matchAll(/ (\w+)="([^"]*)(?=")/g)) {
      const [tag] = /[\w-]+/.exec(text.slice(text.lastIndexOf('<', index)));
      if (isCode(tag, attribute)) continue;
      sites.set(`${tag} ${attribute}`, { text, index: index + whole.length - value.length, value });
    }
  }

  function wordsOfCode(content) {
    const words = new Set();
    try {
      const { code } = translate({ content, fileName: FILE });
      parse(code, {
        ecmaVersion: 2022,
        sourceType: 'module',
        onToken: ({ type, value }) => type.label === 'name' && words.add(value),
      });
    } catch (error) {
      if (!(error instanceof ScenarioError)) throw error;
    }
    return words;
  }

  test('is kept as it is written, where it is the value of a text', async () => {
    for (const text of ESCAPES) {
      const { object } = await play({
        types: `<ObjectType name="T"><Attribute name="a" type="String" initialValue="${asXml(text)}"/><Attribute name="b" type="String"/></ObjectType>`,
        initial: `<Object type="T" id="1"><Slot property="b" value="${asXml(text)}"/></Object>`,
      });
      expect(object(1)).toMatchObject({ a: text, b: text });
    }
  });

  test('never becomes code', () => {
    expect(sites.size).toBeGreaterThan(80);
    const escapes = fc.noBias(fc.constantFrom(...ESCAPES));
    const leaks = new Set();
    for (const [site, { text, index, value }] of sites) {
      const check = (escape) => {
        // A name that is known to every snippet passes the compiler's check of names, were it to become code.
        const written = asXml(escape.replace('MARK', 'Uint16Array'));
        const alone = text.slice(0, index) + written + text.slice(index + value.length);
        const throughout = text.replaceAll(`"${value}"`, () => `"${written}"`);
        for (const mutant of /^[A-Za-z]\w*$/.test(value) && !text.includes(`expr="${value}"`)
          ? [alone, throughout]
          : [alone])
          if (wordsOfCode(mutant).has('Uint16Array')) leaks.add(`${site}: ${escape}`);
      };
      fc.assert(fc.property(escapes, check), { ...tries(1), seed: index });
    }
    expect([...leaks]).toEqual([]);
  });
});
