import { csvLines } from '../../src/record/table.ts';

test.each([
  ['Booleans', [true, false], 'TRUE,FALSE'],
  ['numbers', [-3, 0.1 + 0.2, NaN, -Infinity], '-3,0.30000000000000004,NaN,-Infinity'],
  ['nothing', [null, undefined, ''], ',,'],
  ['separators', ['a,b', 'a"b', 'a\nb', 'a\rb'], '"a,b","a""b","a\nb","a\rb"'],
  ['formulas', ['=1', '+1', '-1', '@a', '\ta', '＝1', '=1,2'], `'=1,'+1,'-1,'@a,'\ta,'＝1,"'=1,2"`],
  ['lists', [[1, true, 'a']], '"[1,true,""a""]"'],
])('%s in CSV', (_, row, line) => expect(csvLines([row])).toBe(`${line}\r\n`));

test('no rows are no text', () => expect(csvLines([])).toBe(''));
