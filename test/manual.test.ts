// The scenarios, commands and programs printed in the manual work as printed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchFolder } from './support/command.ts';

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const SWEEP_PROGRESS = /^[\d,]+ (runs: |already done|of [\d,]+ runs done).*\n/gm;
const folder = scratchFolder();

const blocksOf = (text) =>
  Array.from(text.matchAll(/^```(\w+)\n([^]*?)^```/gm), ([, language, code]) => ({ language, code }));

describe.each(PAGES)('%s', (page) => {
  const text = readFileSync(page, 'utf8');

  test('its examples run, without a warning', () => {
    // A page's whole scenarios go by the one file name that its commands use.
    const file = /npx aorsim \w+ (\w+\.xml)/.exec(text)?.[1] ?? 'scenario.xml';
    const results = blocksOf(text).flatMap(({ language, code }) => {
      if (language === 'js')
        return [spawnSync(process.execPath, ['--input-type=module', '-e', code], { encoding: 'utf8' })];
      if (language === 'xml' && code.startsWith('<SimulationScenario')) {
        folder.write(file, code);
        return [folder.run('run', file, '--seed', '1')];
      }
      const commands = language === 'sh' ? Array.from(code.matchAll(/^npx aorsim (?!serve)([^#\n]*)/gm)) : [];
      return commands.map(([, words]) => folder.run(...words.trim().split(/ +/)));
    });
    const complains = ({ status, stderr }) => status !== 0 || stderr.replace(SWEEP_PROGRESS, '') !== '';
    expect(results.filter(complains).map(({ stderr }) => stderr)).toEqual([]);
  });

  test('its links lead somewhere', () => {
    const targets = Array.from(text.matchAll(/\]\((?!https?:)([^)#]+)/g), ([, target]) => join(dirname(page), target));
    expect(targets.filter((target) => !existsSync(target))).toEqual([]);
  });
});
