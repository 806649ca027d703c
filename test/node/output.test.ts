import { mkdirSync, readFileSync } from 'node:fs';
import { Output, writeWhole } from '../../src/node/output.ts';
import { scratchFolder } from '../support/command.ts';

const folder = scratchFolder();

test('a finished draft that cannot take its place is kept, and the error names it', () => {
  const output = new Output(folder.path('a.csv'), 'whole');
  output.write('hours of work\n');
  mkdirSync(folder.path('a.csv'));
  const draft = folder.path(`a.csv.${process.pid}.part`);
  expect(() => output.finish()).toThrow(
    `a.csv cannot be written: it is a folder. What was meant for it is kept as ${draft}`,
  );
  output.abandon();
  expect(readFileSync(draft, 'utf8')).toBe('hours of work\n');
});

test('text for a Windows console goes through process.stdout', () => {
  const [{ platform }, { isTTY }] = [process, process.stdout];
  const write = jest.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    Object.defineProperty(process, 'platform', { value: 'win32' });
    process.stdout.isTTY = true;
    writeWhole('-', 'Zoë\n');
    expect(write.mock.calls.map(String)).toEqual(['Zoë\n']);
  } finally {
    Object.defineProperty(process, 'platform', { value: platform });
    process.stdout.isTTY = isTTY;
    write.mockRestore();
  }
});
