// Every command in the manual that is not aorsim's own is run: here, or by .ci/run. Of a benchmark's figures, all that is
// asked is that they are there.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { describeWithChromium } from './support/browser.ts';
import { scratchFolder } from './support/command.ts';
import { PAGES, commandsOf, isAorsim, proseOf } from './support/manual.ts';
import { describeWithRedis } from './support/redis.ts';

const PATIENCE_MS = 300_000;
const folder = scratchFolder();
const read = (path) => readFileSync(path, 'utf8');
const tested = new Set();

/** Returns the lines that it prints. npm leaves out its `pre` scripts, which would rebuild dist/ under the other tests. */
function linesOf(command, more = [], cwd = '.') {
  const [program, ...words] = command.split(' ');
  const env = { ...process.env, npm_config_ignore_scripts: 'true', npm_config_loglevel: 'silent' };
  const dashes = program === 'npm' && !words.includes('--') ? ['--'] : [];
  const options = { cwd, env, encoding: 'utf8', timeout: PATIENCE_MS } as const;
  const { status, stdout, stderr } = spawnSync(program, [...words, ...dashes, ...more], options);
  expect({ status, stderr }).toMatchObject({ status: 0 });
  return stdout.trim().split('\n');
}

/** `check` is given a function that runs the command, with more arguments or in another folder. */
function testCommand(command, claim, check) {
  tested.add(command);
  test(`${command} ${claim}`, () => check((more, cwd) => linesOf(command, more, cwd)), PATIENCE_MS);
}

/** Each # of a form stands for a finite figure above 0. */
function expectRows(lines, forms) {
  const hidden = (line) => line.replace(/(?<![\w.-]|-e )\d([\d,.]*\d)?/g, (text) => (/[1-9]/.test(text) ? '#' : text));
  expect(lines.map((line) => hidden(line).replace(/ +/g, ' '))).toEqual(forms);
}

describe('the benchmarks', () => {
  const engines = (name) => `${name} # ms a step; #× the speed of Box2D v3, #× the speed of engine="p2"`;
  const withHeight = (name) => `${engines(name)}; mean height #× that in Box2D v3`;
  const byHand = (name) =>
    ['small', 'large'].map((size) => `${name}-${size} # ms a run; #× the time by hand (outcome #, by hand #)`);

  testCommand('npm run bench', 'gives figures for each case', (run) => {
    expectRows(run(['--quick']).slice(1), [
      ...['gas', 'crowd'].map(engines),
      ...['pile', 'rubble', 'pyramid', 'net'].map(withHeight),
      'robots # ms a step; #× the time without sensors',
      ...['flocking', 'schelling', 'wolfsheep'].flatMap(byHand),
      'walkers # ms a step; #× the step of crowd, #× real time',
      'field # ms a step; #× the time by hand (outcome #, by hand #)',
      'environment #× the time of a plain run',
      'vector-env left out: it needs Gymnasium, and is not quick',
      'epidemic # ms a run; #× the time by hand (outcome #, by hand #)',
      'table # ms for # agents; #× the time of count and a parse by Papa Parse',
      'start-up #× the time of node -e 0',
      'memory # kB for each of # agents that see',
      'long-run # MB of heap at first, # MB after # steps and # MB of log',
    ]);
  });
  // The one above is this very command, and its case `start-up` runs the other.
  tested.add('npm run bench -- --quick').add('node -e 0');

  testCommand('npm run bench -- gas pile', 'gives only those', (run) => {
    expectRows(run(['--quick']).slice(1), [engines('gas'), withHeight('pile')]);
  });

  testCommand('npm run bench:scaling', 'gives figures for as many scenes as the manual says', (run) => {
    const count = Number(/times (\d+) scenes/.exec(proseOf('docs/performance.md'))[1]);
    const rows = run(['--quick']).map((line) => line.replace(/^[a-z-]+ +/, ''));
    expectRows(rows, Array(count).fill('# ms for #, # ms for #: #×'));
  });

  test('refuse a word that they do not know', () => {
    const { status, stderr } = spawnSync(process.execPath, ['bench/scaling.mjs', '--quik'], { encoding: 'utf8' });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^The cases are discs, .*--quick/)]);
  });
});

describeWithRedis('the benchmark of sweeps', () => {
  testCommand('node bench/sweep.mjs', 'gives figures for threads, workers and a killed worker', (run) => {
    expectRows(run(['--quick']).slice(2), [
      'threads: one # s, two # s, throughput # times',
      'workers: one # s, two # s, throughput # times',
      'killed worker: its run of # s was done again # s later',
    ]);
  });
});

describeWithChromium('the scripts that use the player', (executablePath) => {
  beforeAll(() => Object.assign(process.env, { AORSIM_CHROMIUM: executablePath }));

  testCommand('node bench/player.mjs', 'gives figures for playing and for going back', (run) => {
    expectRows(run(['--quick']), [
      'processor ms a step, alone: # (#)',
      'player over alone, processor: # (#)',
      'player over alone, clock: # (#)',
      'processor ms, a step back: # (#)',
      'processor ms, the next: # (#)',
    ]);
  });

  testCommand('node scripts/player-pictures.mjs', 'takes the pictures that the manual has', async (run) => {
    run([folder.path('')]);
    expect(folder.list()).toEqual(readdirSync('docs').filter((name) => /^(player|editor).*\.(png|webp)$/.test(name)));
    const { loadImage } = await import('@napi-rs/canvas');
    const sizeOf = (path) => loadImage(readFileSync(path)).then(({ width, height }) => [width, height]);
    for (const name of folder.list()) expect(await sizeOf(folder.path(name))).toEqual(await sizeOf(`docs/${name}`));
  });
});

describe('the table of accuracy', () => {
  const squeezed = (lines) => lines.map((line) => line.replace(/ +/g, ' '));
  const [table] = /^\| Case +\| Textbook[^]*?(?=\n\n)/m.exec(read('docs/physics.md'));
  const rows = squeezed(table.split('\n').slice(2));

  testCommand('npm run accuracy', 'prints the rows that the manual has', (run) => {
    expect(squeezed(run().slice(2))).toEqual(rows);
  });

  testCommand('npm run accuracy -- pendulum', 'prints those with that word', (run) => {
    expect(squeezed(run().slice(2))).toEqual(rows.filter((row) => /pendulum/i.test(row)));
  });
});

describe('the table of crowds', () => {
  testCommand('npm run crowds', 'prints the figures that the manual has', (run) => {
    const figures = run().map((line) => line.replace(/^\w+ +/, ''));
    expect(figures).toHaveLength(7);
    expect(figures.filter((figure) => !read('docs/crowds.md').includes(figure))).toEqual([]);
  });

  testCommand('npm run crowds -- density --plot=crowds.svg', "draws the manual's plot", (run) => {
    run([`--plot=${folder.path('crowds.svg')}`]);
    expect(folder.read('crowds.svg')).toBe(read('docs/crowds.svg'));
  });
});

describe('the scripts that rewrite files, in a folder of their own', () => {
  beforeEach(() => {
    copyFileSync('package.json', folder.path('package.json'));
    symlinkSync(resolve('node_modules'), folder.path('node_modules'));
  });

  testCommand('npm run generate', 'writes schema/ and docs/language.md as they are', (run) => {
    for (const name of ['src', 'scripts']) symlinkSync(resolve(name), folder.path(name));
    for (const name of ['schema', 'docs']) mkdirSync(folder.path(name));
    run([], folder.path(''));
    const files = ['docs/language.md', ...readdirSync('schema').map((name) => `schema/${name}`)];
    expect(files.filter((name) => folder.read(name) !== read(name))).toEqual([]);
  });

  testCommand('npm run format', 'mends the format', (run) => {
    folder.write('untidy.ts', 'const word="a"');
    run([], folder.path(''));
    expect(folder.read('untidy.ts')).toBe("const word = 'a';\n");
  });
});

test('the manual prints no command that nothing runs', () => {
  // These run the tests, build or install, so no test can run them.
  const steps = read('.ci/run')
    .split('\n')
    .map((line) => line.replace(/^\w+=\S+ /, ''));
  const installs = Array.from(read('scripts/try-package.mjs').matchAll(/`(npm \w+) /g), ([, command]) => command);
  // test/manual.test.ts runs `npm start` and aorsim's commands.
  const known = new Set([
    ...tested,
    '.ci/run',
    ...steps,
    ...installs,
    'npm start',
    'npm run test:unit',
    'npm run build',
  ]);
  const printed = PAGES.flatMap(commandsOf).filter((command) => !isAorsim(command));
  expect(printed.filter((command) => !known.has(command))).toEqual([]);
  expect([...tested].filter((command) => !printed.includes(command))).toEqual([]);
});
