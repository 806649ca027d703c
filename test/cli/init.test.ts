import { readFileSync } from 'node:fs';
import { scratchFolder } from '../support/command.ts';

const folder = scratchFolder();
const hashOf = (file) => JSON.parse(folder.run('run', file, '--seed', '1', '--steps', '20', '--json').stdout).stateHash;

test('a new scenario names the schema beside it, and runs as the shipped one does', () => {
  expect(folder.run('init', 'my lab/first', '--from', 'Galton').stdout).toContain('aorsim serve "my lab/first"');
  const [, schema] = /xsi:noNamespaceSchemaLocation="(.*?)"/.exec(folder.read('my lab/first/scenario.xml'));
  expect(folder.read(`my lab/first/${schema}`)).toBe(readFileSync('schema/aorsl.xsd', 'utf8'));
  expect(folder.run('validate', 'my lab/first', '--json').stdout.trim()).toBe('[]');
  expect(hashOf('my lab/first')).toBe(hashOf('galton'));
});

test('nothing is overwritten', () => {
  folder.write('scenario.xml', 'mine');
  expect(folder.run('init')).toMatchObject({ status: 1, stderr: expect.stringContaining('is there already') });
  expect([folder.list(), folder.read('scenario.xml')]).toEqual([['scenario.xml'], 'mine']);
  folder.write('lab/aorsl.xsd', 'mine');
  expect([folder.run('init', 'lab').status, folder.read('lab/aorsl.xsd')]).toEqual([0, 'mine']);
  expect(folder.run('init', 'scenario.xml').stderr).toContain('a part of its path is not a folder');
});

test('an unknown name is a wrong command line', () => {
  expect(folder.run('init', '--from', 'galtn')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"galton"'),
  });
  expect(folder.list()).toEqual([]);
});
