// Compiles a scenario whose files are in memory.
import { posix } from 'node:path';
import { diagnose, link, translate } from '../../src/compiler/compile.ts';
import { findSyntaxError } from '../../src/node/packages.ts';
import { scenario } from './scenario.ts';

/** `contents` has a text or bytes for each name. */
export function sourceWith(parts, contents) {
  const read = (name) => {
    if (!Object.hasOwn(contents, name)) throw new Error('there is no such file');
    return Buffer.from(contents[name]);
  };
  const resolve = (href, from) => posix.join(posix.dirname(from), href);
  return { content: scenario(parts), fileName: 's.xml', files: { resolve, read, findSyntaxError } };
}

export const modelWith = (parts, contents = {}) => link(translate(sourceWith(parts, contents)));

/** Each as `file:line severity: message`. */
export const problemsWith = (parts, contents = {}) =>
  diagnose(sourceWith(parts, contents)).map(
    ({ file, line, severity, message }) => `${file}:${line} ${severity}: ${message}`,
  );

/** What a run logs, each line read as JSON. */
export function loggedBy(model, options = {}) {
  const lines = [];
  model.createSimulation({ onLog: (line) => lines.push(JSON.parse(line)), ...options }).run();
  return lines;
}
