// Java expressions and statements. The expected values are what Java gives.
import { MANY, attribute, declaredFunction, enumeration, global, output, problemOf, slot } from '../support/parts.ts';
import { doing, eachStep, faultOf, printedBy, reaction } from '../support/scenario.ts';

const BUG = [
  attribute('legs'),
  attribute('weight', 'Float'),
  attribute('marks', 'Integer', MANY),
  declaredFunction('half(n:long):long', 'return n / 2 + legs / 4;', 'Java'),
];
const WORLD = {
  space:
    '<TwoDimensionalGrid xMax="7" yMax="7"><GridCellProperty name="food" type="Integer" initialValue="5"/></TwoDimensionalGrid>',
  dataTypes: enumeration('Way', 'UP', 'DOWN'),
  globals: [global('whole', 'Integer', 'initialValue="7"'), global('real', 'Float', 'initialValue="7"')],
  types: [
    `<PhysicalObjectType name="Bug">${BUG.join('')}</PhysicalObjectType>`,
    '<PhysicalObjectType name="Ant" superType="Bug"/><ObjectType name="Queue"/>',
  ],
  initial: `<PhysicalObject type="Ant" id="1" x="3" y="3">${slot('legs', 7)}${slot('weight', 7)}</PhysicalObject><Object type="Queue" id="2"/>`,
};
const PRELUDE = 'int N = 3; Bug bug = (Bug) getEnvironmentSimulator().getObjectById(1);';
const printing = (statements) => `${PRELUDE} ${statements.replace(/(?<!\.)print\(/g, 'System.out.println(')}`;
const java = async (statements) => (await output(printing(statements), 'Java', WORLD)).join(' ');

test.each([
  ['7 / 2', '3'],
  ['-7 / 2', '-3'],
  ['2 / 3 * 9.5', '0'],
  ['7 / 2.0', '3.5'],
  ['7 / 2f + 7L / 2 + 7 / 2d', '10'],
  ['-7 % 3', '-1'],
  ['20 / (N) - 1', '5'],
  ['(N) - 5 / 2', '1'],
  ['(int) 2.9 + (long) -2.9', '0'],
  ['(int) 7.9 / 2', '3'],
  ['(double) 7 / 2', '3.5'],
  ['(double) (7 / 2) + 0.5', '3.5'],
  ['(int) (0.0 / 0)', '0'],
  ['(int) 1e20', '2147483647'],
  ['(float) 0.1 == 0.1', 'false'],
  ['(N > 1 ? 7 : 9) / 2', '3'],
  ['(N > 1 ? 7 : 9.0) / 2', '3.5'],
  ["Math.max('a', 1) + (N > 1 ? 'b' : 0.5)", '195'],
  ['010 + 0x10 + 1_000', '1024'],
  ['1L << 40 | 6 & 3', '1099511627778'],
  ['Math.round(7.4) / 2', '3'],
  ['Math.floor(7.4) / 2', '3.5'],
  ['Math.abs(-7) / Math.max(1, 2)', '3'],
  ['Math.min(7, 8.0) / 2', '3.5'],
  ['Math.round(-2.5) + Math.signum(-4.0)', '-3'],
  ['Double.NEGATIVE_INFINITY < -1e300', 'true'],
  ['Global.getWhole() / 2 + Global.getReal() / 2', '6.5'],
  ['bug.getLegs() / 2 + bug.getWeight() / 2', '6.5'],
  ['bug.getX() / 2 + bug.getId() / 2', '1.5'],
  ['bug.half(9) / 2', '2'],
  ['Simulator.spaceModel.getGridCell(1, 1).getFood() / 2 + Simulator.spaceModel.getXMax() / 2', '5'],
  ['Random.uniformInt(7, 7) / 2 + Random.uniform(7, 7) / 2', '6.5'],
  ['new aors.util.economics.DiscreteQuantity("nail", 7).getQuantity() / 2', '3'],
  ['1 + 2 + "x" + 1 + 2', '3x12'],
  ['Long.parseLong((long) bug.getX() + "" + (long) 4.5) / 4', '8'],
  ['Integer.parseInt("-7") / new Long(2)', '-3'],
  ['String.valueOf(12).length() + Character.toString("abc".charAt(1))', '2b'],
  ['"a7".charAt(1) - \'0\' + (int) "A".charAt(0)', '72'],
  ['"hello".substring(1, 3) + "hello".indexOf("l") + "hello".endsWith("lo")', 'el2true'],
  ['"a.b".replace(".", "-") + "a1b22".replaceAll("[0-9]+", "")', 'a-bab'],
  ['"a".equals("a") && bug.getType() == "Ant" && Way.UP.equals(Way.UP) && Way.UP != Way.DOWN', 'true'],
  ['"List<List<T>> sim.model.T\\t\\u0041"', 'List<List<T>> sim.model.T\tA'],
  [
    '(bug instanceof Bug) + " " + (bug instanceof Queue) + " " + (getEnvironmentSimulator().getObjectById(2) instanceof Queue)',
    'true false true',
  ],
  ['String.format("%5.2f|%03d", Math.PI, 7)', ' 3.14|007'],
  ['String.format("%06.1f|%+d|%,.2f|%-3d|", -2.5, 7, 1234567.891, -1)', '-002.5|+7|1,234,567.89|-1 |'],
  ['String.format("%.2e|%x|%.2s", 1500.0, 255, "abc")', '1.50e+03|ff|ab'],
])('%s is %s', async (expression, expected) => {
  expect(await java(`print(${expression});`)).toBe(expected);
});

test.each([
  ['locals', 'final int a = 7, b = a / 2; double c = b; long d; d = 9; print(c / 2); print(d / 2);', '1.5 4'],
  [
    'compound assignments',
    'int a = 7; a /= 2; a *= 1.5; a += bug.getX() / 2; double b = 7; b /= 2; print(a); print(b);',
    '5 3.5',
  ],
  ['Boolean assignments', 'boolean a = true; a &= N > 1; print(a == true);', 'true'],
  ['increments', 'int a = 1; int b = a++ + ++a; a--; print(a + " " + b);', '2 4'],
  ['branches', 'if (N > 5) print(1); else if (N > 2) { print(2); } else print(3); if (N > 5); else print(4);', '2 4'],
  [
    'loops',
    'for (int i = 0, j = 5; i < j; i++, j--) print(i); while (N > 1) N--; do { print(N); } while (N > 1); for (;;) break;',
    '0 1 2 1',
  ],
  [
    'labels',
    'outer: for (int i = 0; i < 3; i++) for (int j = 0; j < 3; j++) { if (j > i) continue outer; if (i == 2) break outer; print(i + j); }',
    '0 1 2',
  ],
  [
    'switches',
    'Way w = Way.DOWN; switch (w) { case UP: int k = 1; break; case DOWN: k = 2; print(k); default: print("on"); } switch (N) { case 3: print(3); break; default: print(0); }',
    '2 on 3',
  ],
  ['returns', 'print(1); if (N > 0) return; print(2);', '1'],
  [
    'arrays',
    'double[][] a = new double[2][3]; a[0][1] = 7; int b[] = {7, 8}; int[][] c = {{1}, {2, 3}}; print(a[1][1] + a[0][1] / 2); print(b[0] / a.length); for (int n : c[1]) print(n / 2);',
    '3.5 3 1 1',
  ],
  [
    'lists',
    'java.util.List<Long> a = new java.util.ArrayList<Long>(10); a.add(7L); a.add(0, 9L); List<Long> b = new ArrayList<Long>(a); a.clear(); b.set(0, 5L); print(b.get(1) / 2 + " " + b.remove(0) + " " + b.size() + " " + a.isEmpty());',
    '3 5 1 true',
  ],
  [
    'nested lists',
    'List<List<Long>>a = new ArrayList<List<Long>>(); a.add(new ArrayList<Long>() {{ add(7L); add(8L); }}); print(a.get(0).get(0) / 2);',
    '3',
  ],
  [
    'iterators',
    'bug.addMarks(1); bug.addMarks(2); java.util.Iterator<Long> it = bug.getMarks().iterator(); while (it.hasNext()) if (it.next() / 2 == 0) it.remove(); print(bug.getMarks().size());',
    '1',
  ],
  [
    'comparators',
    'List<Long> a = Arrays.asList(1L, 5L, 3L); java.util.Comparator<Long> down = new java.util.Comparator<Long>() { public int compare(Long x, Long y) { return (int) (y - x); } }; java.util.Collections.sort(a, down); print(a.get(0)); print(Collections.binarySearch(a, 3L, down)); print(Collections.binarySearch(a, 2L, down)); Collections.shuffle(a); print(a.size());',
    '5 1 -3 3',
  ],
  [
    'maps',
    'Map<String, Long> m = new HashMap<String, Long>(); m.put("a", 7L); print(m.get("a") / 2 + " " + m.get("b"));',
    '3 null',
  ],
  [
    'exceptions',
    'Bug none = null; try { none.getLegs(); } catch (ArithmeticException e) { print("no"); } catch (NullPointerException e) { print("null"); } finally { print("end"); }',
    'null end',
  ],
  [
    'names that JavaScript reserves',
    'int function = 7, let = 2, Math = 1, $ = 1; print(function / let + (float) Math + $);',
    '5',
  ],
  ['output', 'System.out.print("a"); System.out.format("%d%n", 1); System.out.print("b");', 'a1 b'],
])('%s work as in Java', async (_, statements, expected) => {
  expect(await java(statements)).toBe(expected);
});

test('a whole number divided by zero stops the run at its statement', async () => {
  expect((await faultOf({ rules: eachStep('int a = 0;\nint b = 1 / a;', 'Java') })).source).toMatch(/^int b/);
});

test.each([
  ['Runnable r = () -> {};', /lambda/, '() ->'],
  ['Object r = String::valueOf;', /method reference/, 'String::'],
  ['class Inner {}', /class declaration/, 'class Inner'],
  ['synchronized (Global) {}', /synchronized/, 'synchronized'],
  ['assert true;', /assert/, 'assert'],
  ['Object t = new Thread();', /new Thread/, 'new Thread'],
  ['Object t = new TreeMap<Long, Long>();', /new TreeMap/, 'new TreeMap'],
  ['Object c = "a".getClass();', /reflection/, '"a".getClass'],
  ['int h = "a".hashCode();', /hashCode/, 'hashCode'],
  ['new ArrayList<Long>().push(1L);', /push/, 'push'],
  ['int a = -8 >>> 1;', />>>/, '-8'],
  ['int a = (byte) 300;', /byte/, '(byte)'],
  ['Way w = Way.valueOf("UP");', /valueOf/, 'Way.valueOf'],
  ['Object r = Simulator.envSim.executeQuery("");', /SPARQL/, 'Simulator'],
  ['List<List<Long>> a = null; int b = 1 +;', /Unexpected ";"/, ';'],
  ['int a = 1; int a = 2;', /not valid Java/, 'int a = 1'],
  ['int count = 1; cuont++;', /cuont/, 'cuont'],
])('%s is refused where it stands', async (statements, message, source) => {
  const problem = await problemOf({ dataTypes: WORLD.dataTypes, rules: eachStep(`\n${statements}`, 'Java') });
  expect(problem).toMatchObject({ severity: 'error', message: expect.stringMatching(message) });
  expect(problem.source.slice(0, source.length)).toBe(source);
});

describe('where two types declare one name differently', () => {
  const dividing = (operand) => ({
    types: [
      `<ObjectType name="Rock">${attribute('size', 'Float')}</ObjectType>`,
      `<AgentType name="A">${attribute('size', 'Integer', 'initialValue="7"')}${reaction(null, doing(`System.out.println(${operand} / 2);`, 'Java'))}</AgentType>`,
    ],
    initial: '<Agent type="A" id="1"/>',
  });

  test.each(['me.getSize()', 'getAgentObject().getSize()', '((A) Simulator.envSim.getObjectById(1)).getSize()'])(
    'the type of the receiver decides: %s',
    async (operand) => {
      expect(await printedBy(dividing(operand))).toEqual(['3']);
    },
  );

  test('a division that cannot be decided gets a warning', async () => {
    expect(await problemOf(dividing('Simulator.envSim.getObjectById(1).getSize()'))).toMatchObject({
      severity: 'warning',
      message: expect.stringMatching(/whole numbers/),
    });
  });
});
