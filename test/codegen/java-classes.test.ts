// Complex datatypes that a Java class body defines.
import { output, problemOf, snippet } from '../support/parts.ts';

const javaClass = (name, body, more = '') =>
  `<ComplexDataType name="${name}" ${more}>${snippet('ClassDef', body, 'Java')}</ComplexDataType>`;
const run = async (dataTypes, statements) =>
  (await output(statements.replaceAll('print(', 'System.out.println('), 'Java', { dataTypes })).join(' ');

test('fields have their initialisers, bare names reach members, and parameters hide them', async () => {
  const body =
    'private int n = 7, m; double[] xs = new double[n]; public C() {} public C(int n) { this.n = n; } int half() { return n / 2 + m; } int all() { return half() + xs.length; }';
  expect(
    await run(javaClass('C', body), 'print(new C().all()); print(new C(21).all()); print(new C().half() / 2);'),
  ).toBe('10 17 1');
});

test('a field and a method may share a name', async () => {
  const body = 'int size = 2; int size() { return size + this.size; } void grow() { size++; }';
  expect(await run(javaClass('C', body), 'C c = new C(); c.grow(); print(c.size() + " " + c.size);')).toBe('6 3');
});

test('a subclass overrides, and overloads by the number of arguments across generations', async () => {
  const classes = [
    javaClass('A', 'int n; A() { n = 1; } int f() { return n; } String who() { return "a"; }'),
    javaClass('B', 'String who() { return "b" + super.who(); }', 'superType="A"'),
    javaClass('C', 'C() { super(); n += 10; } int f(int more) { return f() + more; }', 'superType="B"'),
  ];
  expect(await run(classes, 'A a = new C(); print(((C) a).f(100) + a.who() + (a instanceof B));')).toBe('111batrue');
});

test('static members belong to the class, however they are reached', async () => {
  const classes = [
    javaClass(
      'A',
      'static int made = 0; static final A FIRST = new A(); A() { made++; } static int count() { return made; }',
    ),
    javaClass('B', 'int seen() { return made + this.made + count(); }', 'superType="A"'),
  ];
  expect(await run(classes, 'B b = new B(); print(A.made + " " + b.made + " " + b.count() + " " + b.seen());')).toBe(
    '2 2 2 6',
  );
});

test("a class's own equals decides what a list holds, and leaves strings alone", async () => {
  const body = 'int n; C(int n) { this.n = n; } public boolean equals(Object other) { return ((C) other).n == n; }';
  const statements =
    'List<C> all = new ArrayList<C>(); all.add(new C(1)); print(all.contains(new C(1))); all.remove(new C(1)); print(all.size()); Object s = "a"; print(s.equals("a"));';
  expect(await run(javaClass('C', body), statements)).toBe('true 0 true');
});

test.each([
  ['int f(int a) { return 1; }\nint f(String a) { return 2; }', /overloading of f/, /^int f\(String/],
  ['C() {}\nC(int a) { this(); }', /constructor invocation/, /^this\(\)/],
  ['int n;\nenum E { A }', /enum/, /^enum/],
  ['int n;\nvoid constructor() {}', /constructor/, /^void/],
])('%j is refused at its line', async (body, message, source) => {
  expect(await problemOf({ dataTypes: javaClass('C', body) })).toMatchObject({
    severity: 'error',
    message: expect.stringMatching(message),
    source: expect.stringMatching(source),
  });
});
