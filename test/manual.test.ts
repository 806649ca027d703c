// The scenarios, commands and programs printed in the manual work as printed, and its links lead somewhere.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join, resolve } from 'node:path';
import { describeInBrowser } from './support/browser.ts';
import { CLI, scratchFolder } from './support/command.ts';
import { PAGES, anchorsOf, blocksOf, framed, isAorsim, looseCommandsOf, proseOf } from './support/manual.ts';
import { describeUnless, findProgram } from './support/programs.ts';
import { describeWithRedis } from './support/redis.ts';

const SWEEP_PROGRESS = /^[\d,]+ (runs: |already done|of [\d,]+ runs done).*\n/gm;
const EXPERIMENTS = 'docs/experiments.md';
const RUN_IN_ORDER = ['sh', 'xml', 'js', 'ts', 'csv', 'text', ''];
/** The other blocks of a page. Each has a test of its own below. */
const APART = {
  [EXPERIMENTS]: ['python', 'r', 'bash', 'bash', 'bash'],
  'docs/player.md': ['html'],
  // python/tests runs it.
  'docs/learning.md': ['python'],
};
const folder = scratchFolder();

const codeIn = (page, wanted) => blocksOf(page).flatMap(({ language, code }) => (language === wanted ? [code] : []));
const wordsOf = (line) => line.replace(/#.*/, '').trim().split(/ +/);
const argumentsOf = (line) => wordsOf(line.replace(/^(npx )?aorsim/, '')).filter(Boolean);
const shell = (script) => spawnSync('bash', ['-ec', script], { cwd: folder.path(''), encoding: 'utf8' });
const expectQuiet = ({ status, stderr }) => expect([stderr.replace(SWEEP_PROGRESS, ''), status]).toEqual(['', 0]);
const withFewRuns = (text) => text.replace('--seeds 1000', '--seeds 1 --steps 20');
const rowsOf = (name) => folder.read(name).trim().split(/\r?\n/);

async function runCommand(line) {
  // test/manual-scripts.test.ts answers for the others.
  if (!isAorsim(line)) return;
  const words = argumentsOf(line);
  if (words[0] !== 'serve') return expectQuiet(folder.run(...words));
  const server = folder.start(...words, '--port', '0');
  const [address] = await server.said(/http:\S+\//);
  expect(await (await fetch(address)).text()).toMatch(/^<!doctype html>/i);
  server.child.kill();
  expect((await server.status, await server.said(/[^]*/))[0]).not.toMatch(/error|warning/);
}

/** A command's bare name, or its form with words in capitals for the reader to fill in. */
const isSynopsis = (line) => argumentsOf(line).length < 2 || /[ []([A-Z]{3,})\b/.test(line);

function expectInHelp(synopsis) {
  const [name = 'help', ...words] = argumentsOf(synopsis);
  const { stdout } = folder.run(name, '--help');
  const flags = words.join(' ').match(/(?<![\w-])--?[a-z][\w-]*/g) ?? [];
  expect(stdout).toContain(name === 'help' ? 'Usage: aorsim' : `Usage: aorsim ${name} `);
  expect(flags.filter((flag) => !stdout.split(/[\s,]+/).includes(flag))).toEqual([]);
}

function runScenario(file, xml) {
  for (const [, picture] of xml.matchAll(/"(\w+\.(?:png|jpg))"/g))
    folder.write(picture, readFileSync('docs/player.png'));
  folder.write(file, xml);
  expectQuiet(folder.run('run', file, '--seed', '1'));
}

describe.each(PAGES)('%s', (page) => {
  test('its examples run, without a warning', async () => {
    // A page's whole scenarios go by the one file name that its commands use.
    const file = /npx aorsim \w+ (\w+\.xml)/.exec(readFileSync(page, 'utf8'))?.[1] ?? 'scenario.xml';
    // A page that prints none speaks of the reader's own.
    if (page.endsWith('old-files.md')) folder.write(file, framed('<Code language="Java">int n = 7 / 2;</Code>'));
    for (const { language, code } of blocksOf(page)) {
      // A block may be a file: one whose first line names it, or the page's table.
      const [, named] = /^(?:\/\/|<!--) (\w+\.(?:ts|xml))\b/.exec(code) ?? [];
      if (language === 'csv') folder.write(/file="(\w+\.csv)"/.exec(readFileSync(page, 'utf8'))[1], code);
      else if (named) folder.write(named, code);
      else if (language === 'sh') for (const line of code.trim().split('\n')) await runCommand(line);
      else if (language === 'xml' && code.startsWith('<SimulationScenario')) runScenario(file, code);
      else if (language === 'xml') runScenario('piece.xml', framed(code));
      else if (language === 'js')
        expectQuiet(spawnSync(process.execPath, ['--input-type=module', '-e', code], { encoding: 'utf8' }));
    }
    for (const line of new Set(looseCommandsOf(page).filter(isAorsim))) {
      if (isSynopsis(line)) expectInHelp(line);
      else await runCommand(line);
    }
    const languages = blocksOf(page).map(({ language }) => language);
    expect(languages.filter((language) => !RUN_IN_ORDER.includes(language))).toEqual(APART[page] ?? []);
  }, 180_000);

  test('its blocks all stand at the margin, where these tests find them', () => {
    expect(proseOf(page)).not.toMatch(/```|~~~/);
  });

  test('its links lead somewhere', () => {
    const links = Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g));
    const anchors = new Map();
    const broken = links.filter(([, path, anchor]) => {
      const target = path === '' ? page : join(dirname(page), path);
      if (!existsSync(target) || anchor === undefined) return !existsSync(target);
      if (!anchors.has(target)) anchors.set(target, anchorsOf(target));
      return !anchors.get(target).includes(anchor);
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

test('the README names every page of the manual, every shipped scenario and every command', () => {
  const commands = Array.from(folder.run('--help').stdout.matchAll(/^ {2}(\w+) \[options\]/gm), ([, name]) => name);
  expect(commands).toContain('run');
  const wanted = [
    ...PAGES.slice(1).map((page) => `(${page})`),
    ...readdirSync('scenarios').map((name) => `\`${name}\``),
    ...commands.map((name) => `aorsim ${name}`),
  ];
  const readme = readFileSync('README.md', 'utf8');
  expect(wanted.filter((text) => !readme.includes(text))).toEqual([]);
});

test('npm start, once all is installed, writes the files that the README names', () => {
  symlinkSync(resolve('dist'), folder.path('dist'));
  expectQuiet(shell(JSON.parse(readFileSync('package.json', 'utf8')).scripts.start));
  const named = /^npm start.*/m.exec(readFileSync('README.md', 'utf8'))[0].match(/out\/[\w.]+/g);
  expect(named.filter((name) => !existsSync(folder.path(name)))).toEqual([]);
});

test('the Slurm script does its shards and then the tables', () => {
  const [script, submission] = codeIn(EXPERIMENTS, 'bash').map((code) => code.replace(/(\/|1-)20\b/, '$12'));
  folder.write('bank.sbatch', withFewRuns(script));
  const standIns = `
    aorsim() { "${process.execPath}" "${CLI}" "$@"; }
    sbatch() {
      SLURM_CPUS_PER_TASK=1 SLURM_ARRAY_TASK_COUNT=1 # As when each task is submitted again by itself.
      if [[ $2 != --array=* ]]; then test ! -e bank/runs.csv; source "$2"; return; fi
      for SLURM_ARRAY_TASK_ID in $(seq "\${2##*-}"); do source "$3"; done
    }`;
  const { status, stderr } = shell(`${standIns}\n${submission}`);
  expect([status, stderr]).toEqual([0, expect.stringContaining('108 already done')]);
  expect(rowsOf('bank/runs.csv')).toHaveLength(1 + 36 * 3);
});

const hasPandas = (program) => spawnSync(program, ['-c', 'import pandas, matplotlib']).status === 0;
const [python, r] = [findProgram(['python3'], hasPandas), findProgram(['Rscript'])];

describeUnless(!(python && r) && 'Put Rscript, and python3 with pandas and matplotlib, on PATH.', 'the plots', () => {
  test("are drawn by pandas and by R from the first sweep's tables", () => {
    const sweep = codeIn(EXPERIMENTS, 'sh')
      .join('')
      .match(/npx aorsim sweep .*/)[0];
    expectQuiet(folder.run(...wordsOf(sweep).slice(2)));
    const run = (program, ...words) => spawnSync(program, words, { cwd: folder.path(''), encoding: 'utf8' });
    const save = 'import matplotlib.pyplot; matplotlib.pyplot.savefig("plot.svg")';
    expect(run(python, '-c', `${codeIn(EXPERIMENTS, 'python')[0]}\n${save}`)).toMatchObject({ status: 0 });
    expect(folder.read('plot.svg')).toContain('meanWait.mean');
    folder.write('plot.r', codeIn(EXPERIMENTS, 'r')[0]);
    expectQuiet(run(r, 'plot.r'));
    expect(folder.read('Rplots.pdf')).toContain('/Count 1');
  }, 180_000);
});

describeWithRedis('the commands for many machines', (startRedis) => {
  test("run against the test's own server", async () => {
    const redis = await startRedis({ password: 'secret' });
    const [worker, sweep] = withFewRuns(codeIn(EXPERIMENTS, 'bash')[2])
      .trim()
      .split('\n')
      .map((line) => wordsOf(line).map((word) => (word.includes('://') ? redis.url : word)));
    expect([worker, sweep].map((words) => words.includes(redis.url))).toEqual([true, true]);
    const working = folder.start(...worker.slice(1));
    expect(await folder.start(...sweep.slice(1)).status).toBe(0);
    expect(rowsOf('bank/runs.csv')).toHaveLength(1 + 3);
    working.child.kill();
    await working.status;
  });
});

describeInBrowser('the page with a player of its own', (open) => {
  test('plays the module that its comment builds', async () => {
    const [html] = codeIn('docs/player.md', 'html');
    const words = wordsOf(/aorsim (build .*)/.exec(html)[1]);
    expectQuiet(folder.run(...words));
    const server = createServer(({ url }, response) => {
      const isModule = url === `/${words.at(-1)}`;
      response.setHeader('content-type', isModule ? 'text/javascript' : 'text/html');
      response.end(isModule ? folder.read(words.at(-1)) : html);
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    try {
      const page = await open(`http://127.0.0.1:${server.address().port}/`);
      await page.getByRole('button', { name: 'Pause' }).click();
      expect(await page.locator('canvas').first().isVisible()).toBe(true);
    } finally {
      server.close().closeAllConnections();
    }
  });
});
