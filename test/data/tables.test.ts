// Tables: the forms in which programs save them, the objects that they make, and their mistakes.
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { Report } from '../../src/diagnostics/report.ts';
import { readTable } from '../../src/scenario/tables/read.ts';
import { loggedBy, modelWith, problemsWith } from '../support/files.ts';
import { eachStep } from '../support/scenario.ts';

const PERSON = `<ObjectType name="Person"><Attribute name="age" type="Integer" minValue="0"/>
  <Attribute name="weight" type="Float" initialValue="70"/><Attribute name="immune" type="Boolean"/>
  <Attribute name="home" type="String"/><ReferenceProperty name="boss" type="Person"/></ObjectType>`;
const people = ({ table = '', initial = '<Objects type="Person" from="people"/>', ...parts } = {}) => ({
  ...{ model: `<Table name="people" file="p.csv" ${table}/>`, types: PERSON, initial, ...parts },
});
const objectsOf = (text, parts) => modelWith(people(parts), { 'p.csv': text }).createSimulation().objects();
const problemsIn = (text, parts) => problemsWith(people(parts), { 'p.csv': text });
const rowsOf = (text) =>
  loggedBy(modelWith(people({ initial: '', rules: eachStep('Sim.log(Table.people)') }), { 'p.csv': text }))[0];
const PLAIN = 'id,age,weight,immune,home\n1,30,1061.5,true,007\n2,4,,false,"Köln, Süd"\n';

test.each(
  Object.entries({
    plain: [PLAIN],
    'semicolons and decimal commas': [
      '\uFEFFid;age;weight;immune;home\r\n1;30;1.061,5;WAHR;007\r\n2;4;;FALSCH;Köln, Süd\r\n;;;;',
    ],
    'a sep line': ['sep=|\nid|age|weight|immune|home\n1|30|1061.5|1|007\n2|4|#N/A|0|Köln, Süd\n'],
    'titles with commas': [
      'Survey, 2024\nMade by: us\n\nID\t Age \tWEIGHT\tImmune\tHome\n1\t30\t1,061.5\tyes\t007\n\n2\t4\t\tno\tKöln, Süd',
    ],
    'write.csv of R': [
      '"","id","age","weight","immune","home"\n"1",1,30,1061.5,TRUE,"007"\n"2",2,4,NA,FALSE,"Köln, Süd"\n',
    ],
    'write.table of R': [
      '"id"\t"age"\t"weight"\t"immune"\t"home"\n"1"\t1\t30\t1061.5\tTRUE\t"007"\n"2"\t2\t4\tNA\tFALSE\t"Köln, Süd"\n',
    ],
    pandas: [',id,age,weight,immune,home\n0,1,30.0,1.0615e3,True,007\n1,2,4.0,nan,False,"Köln, Süd"\n'],
    'UTF-16': [Buffer.from(`\uFEFF${PLAIN}`, 'utf16le')],
    'a named encoding': [Buffer.from(PLAIN, 'latin1'), { table: 'encoding="windows-1252"' }],
  }),
)('a table makes the same objects: %s', (_, [text, parts]) => {
  expect(problemsIn(text, parts)).toEqual([]);
  expect(objectsOf(text, parts).map(({ id, age, weight, immune, home }) => [id, age, weight, immune, home])).toEqual([
    [1, 30, 1061.5, true, '007'],
    [2, 4, 70, false, 'Köln, Süd'],
  ]);
});

test('the reader gives back whatever a CSV writer was given', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab1,;."\t\né'), maxLength: 5 }).map((text) => `x${text}y`);
  const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 6 });
  const holds = (data, delimiter, quoted) => {
    const text = stringify([['one', 'two', 'three'], ...data], { delimiter, quoted });
    const { columns } = readTable(Buffer.from(text), 't.csv', new Report());
    expect(columns).toEqual(['one', 'two', 'three'].map((name, i) => ({ name, cells: data.map((row) => row[i]) })));
  };
  fc.assert(fc.property(rows, fc.constantFrom(',', ';', '\t'), fc.boolean(), holds), { seed: 1, numRuns: 400 });
});

test('rows hold numbers, Booleans, text and null, and cannot be changed', () => {
  expect(rowsOf('n;zip;ok;land\n1,5;007;TRUE;"NA"\nNA;120;no;NA\n')).toEqual([
    { n: 1.5, zip: '007', ok: true, land: 'NA' },
    { n: null, zip: '120', ok: false, land: null },
  ]);
  expect(rowsOf('n\n1,5\n2,25\n')).toEqual([{ n: 1.5 }, { n: 2.25 }]);
  const writing = people({ rules: eachStep('Table.people[0].age = 1') });
  expect(() => loggedBy(modelWith(writing, { 'p.csv': PLAIN }))).toThrow(/read only/);
});

test('the decimal mark of one column holds for the others, and can be stated', () => {
  expect(rowsOf('a;b\n1.234;0,5\n')).toEqual([{ a: 1234, b: 0.5 }]);
  expect(objectsOf('id;weight\n1;1.234\n', { table: 'decimal="point"' })[0].weight).toBe(1.234);
});

test.each([
  ['id,age\n1,30\n\n2,four\n', /^p.csv:4 error: The column age has "four"/],
  ['home,age\n"two\nlines",3\nx,2.5\n', /^p.csv:4 error: The column age .* no whole number/],
  ['id,age\n1,-1\n', /^p.csv:2 error: .*age.* below/],
  ['id;weight\n1;1.234\n', /^p.csv:2 error: The column weight .* may be 1.234 or 1234/],
  ['id;weight\n1;1,5\n2;2,5\n3;3.5\n', /^p.csv:4 error: The column weight .* decimal comma/],
  ['id,immune\n1,maybe\n', /^p.csv:2 error: The column immune/],
  ['id,age\n1,3\n1,4\n', /^p.csv:3 error: The column id .* earlier row/],
  ['id,age\n0,3\n', /^p.csv:2 error: The column id/],
  ['id,age\n1,3,4\n', /^p.csv:2 error: This row has 3 cells/],
  ['id,home\n1,"open\n2,b\n', /^p.csv:2 error: The quotes/],
  ['age,Age\n1,2\n', /^p.csv:1 error: Two columns/],
  ['', /^p.csv:1 error: This table is empty/],
  [Buffer.from(PLAIN, 'latin1'), /^p.csv:3 error: The column home has bytes that are not UTF-8/],
  ['id,wieght\n1,3\n', /^p.csv:1 warning: The column wieght fills no property/],
  ['id,Age (years)\n1,3\n', /^p.csv:1 warning: The column Age \(years\)/],
  ['id,age\n1,3\n2\n3,4\n', /^p.csv:3 warning: This row has 1 cell/],
])('%j is named at its line', (text, expected) => {
  expect(problemsIn(text)).toEqual([expect.stringMatching(expected)]);
});

test('expressions see the row, a stated value serves for empty cells, and a row may refer to a later one', () => {
  const initial = `<Objects type="Person" from="people"><Slot property="age" expr="2024 - row.born + i"/>
    <Slot property="weight" value="5"/></Objects>`;
  const objects = objectsOf('id,name,born,weight,boss\n7,Ann,2000,,8\n8,Bo,2010,60,\n', { initial });
  expect(objects).toMatchObject([
    { name: 'Ann', age: 24, weight: 5, boss: 8 },
    { name: 'Bo', age: 15, weight: 60, boss: null },
  ]);
  expect(problemsIn('bron\n1\n', { initial })).toEqual([expect.stringMatching(/row has no member born/)]);
});

test('columns fill physical attributes, with no warning of a missing size', () => {
  const parts = {
    parameters: 'stepDuration="0.01"',
    space: '<TwoDimensional_LateralView xMax="9" yMax="9" physics="true"/>',
    types: '<PhysicalAgentType name="Ball"/>',
    initial: '<PhysicalAgents type="Ball" from="people"/>',
  };
  const text = 'X,y,Radius,color\n1,2,0.5,red\n';
  expect(problemsIn(text, parts)).toEqual([]);
  expect(objectsOf(text, parts)).toMatchObject([{ x: 1, y: 2, width: 1, shape2D: 'circle' }]);
  expect(problemsIn('radius\n-1\n', parts)).toEqual([expect.stringMatching(/^p.csv:2 error/)]);
});

test('a checkpoint belongs to its table, and a row that it holds stays that row', () => {
  const parts = people({
    steps: 2,
    globals: '<GlobalVariable name="kept" dataType="String" upperMultiplicity="unbounded"/>',
    rules: eachStep('Global.kept.push(Table.people[1]); Sim.log(Table.people.indexOf(Global.kept[0]))'),
  });
  const model = modelWith(parts, { 'p.csv': PLAIN });
  const [first, lines] = [model.createSimulation({ onLog() {} }), []];
  first.step();
  model.restore(first.snapshot(), { onLog: (line) => lines.push(line) }).run();
  expect(lines).toEqual(['1']);
  const edited = modelWith(parts, { 'p.csv': PLAIN.replace('30', '31') });
  expect(() => edited.restore(first.snapshot())).toThrow(/--edited/);
});
