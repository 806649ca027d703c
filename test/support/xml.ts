// Reads XML from files that are given as text or bytes, by name. `main.xml` is the one that is read.
import { posix } from 'node:path';
import { Report } from '../../src/diagnostics/report.ts';
import { Reader } from '../../src/scenario/include.ts';

export const XI = 'xmlns:xi="http://www.w3.org/2001/XInclude"';

export function filesOf(contents) {
  const read = (name) => {
    if (!(name in contents)) throw new Error('there is no such file');
    return Buffer.from(contents[name]);
  };
  return { resolve: (href, from) => posix.join(posix.dirname(from), href), read };
}

export function readXml(main, others = {}) {
  const report = new Report();
  const reader = new Reader(report, filesOf(others));
  const root = reader.read(main, 'main.xml');
  return { root, diagnostics: report.diagnostics(), files: reader.sources.map(({ name }) => name) };
}
